use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;

use super::{Assignment, Player, ready_made};
use crate::dice::Seed;
use crate::outcome::{Outcome, Progress};
use crate::render;
use crate::session::Session;
use crate::testing::{run, seeded};
use crate::text::Source;
use crate::work::{Meter, Watch};

fn read(text: &str) -> Result<Assignment, Vec<String>> {
    Assignment::read(Source::new("week.toml", text), &Meter::free()).map_err(|mistakes| {
        mistakes.into_iter().map(|mistake| render::plain(&mistake.error.into())).collect()
    })
}

fn with_goal(keys: &str) -> String {
    format!("version = 1\ntitle = 'Week'\n[[goals]]\ntitle = 'Goal'\n{keys}")
}

fn playing(text: &str) -> Session {
    let player = Player::new("ana").unwrap();
    Arc::new(read(text).unwrap()).begin(Some(&player), Seed::from_number(0), Meter::free())
}

fn progress(session: &Session) -> Progress {
    session.progress().unwrap().unwrap()
}

/// What `goals` shows of `double`, on one line.
fn shown_after(code: &str) -> (bool, String) {
    let mut session = playing(&with_goal(
        "function = 'double(n)'\nexpect = ['double(2) == 4', 'len([double(5)]) == 1']",
    ));
    assert!(!run(&mut session, code).iter().any(|outcome| outcome.is_failure()), "{code}");
    let progress = progress(&session);
    let (met, text) =
        (progress.goals[0].is_met(), render::plain(&Outcome::Goals(Box::new(progress))));
    (met, text.split_whitespace().collect::<Vec<&str>>().join(" "))
}

#[test]
fn a_function_may_print_import_and_have_helpers() {
    for code in [
        "def double(n):\n    print('hi', n)\n    return 2 * n",
        "import math\ndef double(n):\n    return math.floor(n * math.e * 0.8)",
        "def double(n):\n    return twice(n)\ndef twice(n):\n    return n + n",
        "def double(n):\n    return 0\ndef double(n):\n    assert n > 0\n    return n * 2",
        "def len(n):\n    return 7\ndef double(n):\n    return n * 2",
        "def Double(n):\n    return n * 2",
        "def double(n):\n    return n * 2\ndef DOUBLE(n):\n    return 0",
        "class A: k = 1\nclass B(A): pass\nclass A: k = 2\ndef double(n): return n * B.k",
        "k = 1\ndef other(n=k): return n\ndef double(n): return n * 2",
        "import time\ndef double(n):\n    time.sleep(999)\n    return n * 2",
        "quiet def double(n); return n * 2; end",
        "if True:\n    def double(n):\n        return n * 2",
    ] {
        assert!(shown_after(code).0, "{code}");
    }
}

#[test]
fn a_function_runs_alone() {
    for (body, told) in [
        ("return n * factor", "it reads `factor`, which is not set inside the function"),
        ("return n * 2 + account", "it reads `account`"),
        ("coupons 25\n    return n * 2", "it uses Fairground's `coupons`"),
        ("return len(encode('d'))", "it uses Fairground's `encode`"),
        ("return len(math.encode('d'))", "AttributeError"),
        ("return count(roll) + 4", "it uses Fairground's `count`"),
        ("source x.fair", "it uses Fairground's `source`"),
        ("return int(input())", "it asks for `input`"),
        ("m = n\n    return m / 0", "`double(2)` stopped at line 3 of `double` (`return m / 0`)"),
        ("print(n * 2)", "`None` means that the function gave nothing back"),
        ("return double(n)", "the recursion is past the limit"),
        ("big = [n] * 1000000\n    return double(n)", "variables is past the limit of 64 MiB"),
        ("while True:\n        print(n)", "`double(2)` was still running"),
    ] {
        let (met, text) =
            shown_after(&format!("import math\nfactor = 2\ndef double(n):\n    {body}"));
        assert!(!met && text.contains(told), "{body}: {text}");
    }
}

fn is_met(function: &str, condition: &str, name: &str, code: &str) -> bool {
    let mut session =
        playing(&with_goal(&format!("function = '{function}'\nexpect = ['{condition}']")));
    session.run_script(&Arc::new(Source::new(name, code)), &mut Vec::new());
    progress(&session).goals[0].is_met()
}

#[test]
fn a_condition_forgives_letter_case_and_a_tuple_for_a_list() {
    for (condition, result, holds) in [
        ("f(1) == true", "True", true),
        ("F(1) == TRUE and LEN([f(1)]) == 1", "True", true),
        ("f(1) == NONE", "None", true),
        ("f(1).Upper() == \"A\"", "'a'", true),
        ("f(1e3) == 1000", "len(range(n))", true),
        ("f(1) == [1, [2, 3]]", "(1, (2, 3))", true),
        ("f(1) == (1, 2)", "[1, 2]", true),
        ("f(1) == [(1, 2)]", "[[1, 2]]", true),
        ("set(f(1)) == {(1, 2)}", "[(1, 2)]", true),
        ("f(1) == [1, 2]", "(2, 1)", false),
        ("f(1) == \"range(0, 2)\"", "range(2)", false),
        ("f(1) == f(1)", "f", false),
    ] {
        let code = format!("def f(n): return {result}");
        assert_eq!(is_met("f(n)", condition, "", &code), holds, "{condition}");
    }
}

#[test]
fn a_solution_may_write_one_name_in_two_ways() {
    let solution = "solution = 'def F(N): return len(range(n * 1e1))'";
    read(&with_goal(&format!("function = 'f(n)'\nexpect = ['f(1) == 10']\n{solution}"))).unwrap();
}

#[test]
fn a_function_from_a_python_file_has_none_of_fairgrounds_words() {
    let code =
        "def roll(): return 2\ndef points(): return 1\ndef f(n):\n    return roll() * points()";
    assert!(is_met("f(n)", "f(1) == 2", "mine.py", code));
    assert!(!is_met("f(n)", "f(1) == 2.0", "mine.py", "def f(n): return sqrt(4)"));
    assert!(is_met("f(n)", "f(1) == 2.0", "mine.fair", "def f(n): return sqrt(4)"));
}

#[test]
fn random_numbers_start_afresh_for_each_condition() {
    let condition = |wanted: u64| format!("'draw() == {wanted}'");
    let draw = "def draw(); return randint(1, 1000000); end";
    let first = run(&mut crate::testing::session(0), &format!("{draw}; print draw()"));
    let first = condition(render::plain(&first[0]).trim().parse().unwrap());
    let mut session =
        playing(&with_goal(&format!("function = 'draw()'\nexpect = [{first}, {first}]")));
    run(&mut session, &format!("{draw}; x = draw()"));
    assert!(progress(&session).goals[0].is_met());
}

#[test]
fn a_mistake_has_a_caret_under_it() {
    for (keys, marked, told) in [
        ("expect = ['count(bank where ovre) > 0']", "ovre", "did you mean `over`"),
        ("expect = ['count(print) > 0']", "count(print)", "never recorded"),
        ("expect = ['triple(1) == 3']", "triple(1)", "no function called `triple`"),
        ("expect = ['late']", "late", "is called `late`"),
        ("expect = ['over worth 3']", "'over worth 3'", "one condition"),
        ("expect = ['over; roll']", "'over; roll'", "one condition"),
        ("expect = []", "[]", "too few or too many conditions"),
        ("expect = ['over']\nworth = -1", "-1", "out of range"),
        ("expect = ['over']\nadvise = 'x'", "advise", "unknown key"),
        ("expect = ['over']\nfunction = 'f(n)'", "'f(n)'", "no condition of this goal calls"),
        ("expect = ['f(1, 2) == 1']\nfunction = 'f(n)'", "f(1, 2)", "does not fit `f(n)`"),
        ("expect = ['f(1) == 1']\nfunction = 'f n'", "'f n'", "name and parameters"),
        (
            "expect = ['f(1) == 1']\nhidden = ['f(2) == 4']\nfunction = 'f(n)'\nsolution = 'def f(n): return n'",
            "'f(2) == 4'",
            "`f(2)` gives `2`, and not `4`",
        ),
        ("expect = ['over']\n[rules]\nrounds = 0", "0", "out of range"),
    ] {
        let errors = read(&with_goal(keys)).err().unwrap_or_else(|| panic!("{keys}"));
        let lines: Vec<&str> = errors[0].lines().collect();
        let carets = lines.iter().position(|line| line.contains('^')).unwrap();
        let range = lines[carets].find('^').unwrap()..=lines[carets].rfind('^').unwrap();
        assert_eq!(&lines[carets - 1][range], marked, "{}", errors[0]);
        assert!(errors[0].replace("\n      ", "").contains(told), "{}", errors[0]);
    }
}

#[test]
fn without_a_prefix_any_seed_will_do() {
    let mut session = playing(&with_goal("expect = ['count(roll where seed == assigned) > 0']"));
    run(&mut session, "seed other; roll");
    assert!(progress(&session).goals[0].is_met());
}

#[test]
fn a_flood_of_print_costs_no_goal() {
    let mut session = playing(&with_goal("expect = ['count(roll) == 1']"));
    session.quiet = true;
    run(&mut session, "roll; x = 'x' * 10000000; repeat 30; print x; end");
    assert!(progress(&session).goals[0].is_met());
}

#[test]
fn the_ready_made_goals_hold_no_solution_and_differ_only_in_what_is_drawn() {
    let [one, other] = [1, 2].map(|random| read(&ready_made(random, &Meter::free())).unwrap());
    assert!(
        one.content.goals.iter().all(|goal| goal.solution.is_none()) && one.objections().is_empty()
    );
    assert_eq!(progress(&playing(&one.content.text())).met(), 0);
    let both = one.content.goals.iter().zip(&other.content.goals);
    let differing: Vec<_> =
        both.filter(|(one, other)| one != other).map(|(one, _)| one.title.clone()).collect();
    assert_eq!(differing.len(), 10, "{differing:?}");
    let all = one.content.goals.iter().flat_map(|goal| &goal.expect);
    let with_dice = all.filter(|line| {
        ["bank", "roll", "buy", "simulate", "craps", "adventure"]
            .iter()
            .any(|kind| line.starts_with(&format!("count({kind} ")))
    });
    assert!(
        with_dice.clone().count() == 7
            && with_dice.into_iter().all(|line| line.contains("seed == assigned"))
    );
}

#[test]
fn a_typed_function_is_told_at_once_of_a_variable_from_outside() {
    for (name, outside) in [("rate", Some("rate")), ("account", Some("account")), ("abs(n)", None)]
    {
        let mut session = playing(&with_goal("function = 'f(n)'\nexpect = ['f(1) == 1']"));
        run(&mut session, &format!("rate = 2\ndef f(n):\n    return {name} if n < 0 else n"));
        assert_eq!(progress(&session).goals[0].reading.outside.as_deref(), outside);
    }
}

struct Polls(AtomicU64);

impl Watch for Polls {
    fn interrupted(&self) -> bool {
        self.0.fetch_add(1, Relaxed) == u64::MAX
    }
}

/// Work looks for Stop as it goes, so the looks count the work.
#[test]
fn a_goal_is_judged_again_only_when_its_own_code_changes() {
    let goals = "file = 'a.py'\nsolution = 'print(1)'\n[[goals]]\ntitle = 'B'\nfile = 'b.py'\nsolution = 'print(2)'";
    let polls = Arc::new(Polls(AtomicU64::new(0)));
    let assignment =
        Arc::new(read(&with_goal(goals).replace("version = 1", "version = 2")).unwrap());
    let mut session = assignment.begin(None, Seed::from_number(0), Meter::unlimited(polls.clone()));
    let mut looks_after = |name: &str, text: &str| {
        session.library.set_file(&Source::new(name, text));
        polls.0.store(0, Relaxed);
        progress(&session);
        polls.0.load(Relaxed)
    };
    looks_after("helper.py", "for n in range(20000): print(end='')");
    assert!(looks_after("a.py", "import helper") > 20_000);
    assert!(looks_after("b.py", "print(2)") < 100);
    assert!(looks_after("helper.py", "for n in range(30000): print(end='')") > 30_000);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_students_copy_keeps_any_text(title in "[a-z][\\PC]{0,30}", advice in "[\"'\\\\\n\t\r <>/a-cé]{0,30}") {
        let mut content = read(&with_goal("expect = ['over']\nhidden = ['account > 7654']")).unwrap().content;
        (content.title, content.goals[0].advice) = (title, advice);
        let copy = read(&content.text()).unwrap().without_secrets(&Meter::free()).unwrap();
        prop_assert_eq!(&copy.content.title, &content.title);
        prop_assert_eq!(&copy.content.goals[0].advice, &content.goals[0].advice);
        prop_assert!(!copy.students_copy.contains("7654") && copy.criteria[0].hidden == 1);
    }
}
