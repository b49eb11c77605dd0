use std::sync::Arc;

use crate::homework::Content;
use crate::text::Source;
use crate::web::protocol::{
    Draft, DraftGoal, DraftKind, Proof, TeacherReply as Reply, TeacherRequest as Request,
};
use crate::web::teacher::Office;
use crate::web::tests::FakePage;
use crate::work::Meter;

const WEEK: &str = include_str!("../../../../tests/data/assignment-version-1.toml");
const EVERY_KIND: &str = include_str!("../../../../tests/data/assignment-version-2.toml");
const UNFINISHED: &str = include_str!("../../../../tests/data/unfinished-version-1.json");

fn proof_of(goal: DraftGoal) -> Proof {
    let goals = vec![DraftGoal { worth: "2,5".into(), ..goal }];
    super::check(&Draft { title: "Week".into(), goals, ..Draft::default() }, &Meter::free()).0
}

fn check(function: &str, solution: &str, calls: &str) -> Proof {
    let [function, solution, expect] = [function, solution, calls].map(String::from);
    proof_of(DraftGoal {
        kind: DraftKind::Function,
        function,
        solution,
        expect,
        ..DraftGoal::default()
    })
}

fn opened(page: &Arc<FakePage>, name: &str, text: &str) -> Result<Draft, String> {
    let adopt = Request::Adopt { draft: Draft::default(), file: page.pick(name, text) };
    let Reply::Adopt { draft, .. } = Office::new(page.clone()).asks(adopt)? else { panic!() };
    Ok(draft)
}

#[test]
fn the_solution_gives_each_answer_at_once() {
    let solution = "def f(n):\n    return [n * 2, 'a'] if n > 1 else n / 4";
    let proof = check("def f(n):", solution, "f(3)  # a list\n\n f(1) \nf(0) < 1");
    assert_eq!(proof.expected[0].shown, ["f(3) gives [6, 'a']", "f(1) gives 0.25"]);
    assert_eq!(proof.summary, "1 goal, for 2.5 marks");

    let sum = DraftGoal {
        kind: DraftKind::Program,
        file: "sum.py".into(),
        solution: "print(int(input()) + int(input()))".into(),
        runs: vec!["1\n2".into()],
        hidden_runs: vec!["20\n22".into()],
        ..DraftGoal::default()
    };
    let proof = proof_of(sum.clone());
    assert_eq!([&proof.expected[0].shown[0], &proof.expected[0].hidden[0]], ["3\n", "42\n"]);
    assert!(proof.assignment.is_some());

    let proof = proof_of(DraftGoal { hidden_runs: vec!["20".into()], ..sum });
    assert_eq!(proof.slips[0].field, "hidden_runs");
    assert!(proof.slips[0].message.contains("checks nothing"));
}

#[test]
fn a_mistake_stands_at_its_field() {
    for (function, solution, calls, field, told) in [
        ("f(n)", "", "f(1)", "solution", "solution"),
        ("f(n)", "def f(n):\n    retrun n", "f(1)", "solution", "retrun"),
        ("f(n)", "def f(n)\n    return n", "f(1)", "solution", "`:`"),
        ("f(n)", "def f(n):\n    while True: pass", "f(1)", "solution", ""),
        ("f(n)", "def f(n):\n    return 1 / n", "f(0)", "solution", "zero"),
        ("f(n)", "def f(n):\n    return n", "f(1) == 2", "expect", "gives `1`, and not `2`"),
        ("f(n)", "def f(n):\n    return n", "g(1)", "expect", "`g`"),
        ("f(n)", "def f(n):\n    return n", "", "expect", "at least one"),
        ("g(n)", "def f(n):\n    return n", "f(1)", "function", "the calls use `f`"),
        ("f n", "", "f(1)", "function", "name and parameters"),
    ] {
        let proof = check(function, solution, calls);
        let slip = &proof.slips[0];
        assert_eq!((slip.goal, &*slip.field), (Some(0), field), "{}", slip.message);
        assert!(slip.message.contains(told) && proof.assignment.is_none(), "{}", slip.message);
    }
}

#[test]
fn a_file_goes_through_the_form_unchanged() {
    let rules =
        include_str!("../../../../scripts/house-rules.toml").replace("version = 1", "[rules]");
    let story = include_str!("../../../../scripts/lighthouse.toml");
    let goal = "[[goals]]\ntitle = 'G'\nexpect = ['over']";
    let full = format!("version = 1\ntitle = 'T'\nstory = '''\n{story}'''\n{rules}\n{goal}");
    let read = |text: &str| Content {
        is_version_1: false,
        ..Content::read(Source::new("", text)).unwrap().0
    };
    for text in [WEEK, EVERY_KIND, &full] {
        let page = Arc::new(FakePage::default());
        let draft = opened(&page, "week.toml", text).unwrap();
        Office::new(page.clone()).asks(Request::Publish { draft, page: None }).unwrap();
        assert_eq!(read(&page.downloaded().unwrap().1), read(text));
    }
}

#[test]
fn a_change_that_orphans_work_says_so() {
    let draft = opened(&Arc::default(), "week.toml", WEEK).unwrap();
    let orphans = |draft: Draft| {
        let slips = super::check(&draft, &Meter::free()).0.orphans;
        slips.into_iter().map(|slip| slip.field).collect::<Vec<String>>()
    };
    assert!(orphans(Draft { instructions: "Other words.".into(), ..draft.clone() }).is_empty());
    assert_eq!(orphans(Draft { title: "Another".into(), ..draft.clone() }), ["title"]);
    assert_eq!(orphans(Draft { has_own_dice: !draft.has_own_dice, ..draft }), ["seed"]);
}

#[test]
fn an_unfinished_form_of_version_1_opens() {
    let draft = opened(&Arc::default(), "tax.json", UNFINISHED).unwrap();
    assert_eq!((&*draft.title, &*draft.goals[0].solution), ("Tax", "price = float(input("));
    let cut_off = opened(&Arc::default(), "tax.json", &UNFINISHED[..100]);
    assert!(cut_off.err().unwrap().contains("cut off"));
}
