use std::sync::Arc;

use proptest::prelude::*;

use super::{Assignment, Player, READY_MADE};
use crate::dice::Seed;
use crate::outcome::{Outcome, Progress};
use crate::render;
use crate::session::Session;
use crate::testing::{run, seeded};
use crate::text::Source;
use crate::work::Meter;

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
    let (met, text) = (progress.goals[0].met, render::plain(&Outcome::Goals(Box::new(progress))));
    (met, text.split_whitespace().collect::<Vec<&str>>().join(" "))
}

#[test]
fn a_function_may_print_import_and_have_helpers() {
    for code in [
        "def double(n):\n    print('hi', unknown)\n    return 2 * n",
        "import math\ndef double(n):\n    return math.floor(n * math.e * 0.8)",
        "def double(n):\n    return twice(n)\ndef twice(n):\n    return n + n",
        "def double(n):\n    return 0\ndef double(n):\n    assert n > 0\n    return n * 2",
        "def len(n):\n    return 7\ndef double(n):\n    return n * 2",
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
        ("return len(math.encode('d'))", "there is no function called `math.encode`"),
        ("return count(roll) + 4", "it uses Fairground's `count`"),
        ("source x.fair", "it uses Fairground's `source`"),
        ("return int(input())", "it asks for `input`"),
        ("m = n\n    return m / 0", "`double(2)` stopped at line 3 of `double` (`return m / 0`)"),
        ("print(n * 2)", "`null` means that the function gave nothing back"),
        ("return double(n)", "the recursion is past the limit"),
        ("big = [n] * 1000000\n    return double(n)", "variables is past the limit of 64 MiB"),
        ("while True:\n        print(n)", "`double(2)` was still running"),
    ] {
        let (met, text) =
            shown_after(&format!("import math\nfactor = 2\ndef double(n):\n    {body}"));
        assert!(!met && text.contains(told), "{body}: {text}");
    }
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
    assert!(progress(&session).goals[0].met);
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
    assert!(progress(&session).goals[0].met);
}

#[test]
fn a_flood_of_print_costs_no_goal() {
    let mut session = playing(&with_goal("expect = ['count(roll) == 1']"));
    session.quiet = true;
    run(&mut session, "roll; x = 'x' * 10000000; repeat 30; print x; end");
    assert!(progress(&session).goals[0].met);
}

#[test]
fn the_ready_made_goals_hold_no_solution() {
    let example = read(READY_MADE).unwrap();
    assert!(
        example.content.goals.iter().all(|goal| goal.solution.is_none() && !goal.advice.is_empty())
    );
    assert_eq!(progress(&playing(READY_MADE)).met(), 0);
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
