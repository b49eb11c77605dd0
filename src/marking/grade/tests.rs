use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::{Grader, Scheme};
use crate::dice::Seed;
use crate::homework::{Assignment, Player};
use crate::marking::roster::{Content, Context, Holds, Roster, Stored, Upload};
use crate::outcome::Assessed;
use crate::testing::{Disk, lines, run, seeded};
use crate::text::Source;
use crate::work::Meter;

/// Each reads something that a live session has and a recording might lack.
const GOALS: &[&str] = &[
    "expect = ['count(roll where not given and seed == assigned) > 1']",
    "expect = ['count(bank) > 0', 'account > 0']",
    "expect = ['last.kind in [\"roll\", \"bank\", \"seed\", \"adventure\"]']",
    "expect = ['count(sheet) == 1']",
    "expect = ['scene != null or points > 5']",
    "expect = ['count(emilia where is_emilia) + count(coupons) > 0']",
    "function = 'f(n)'\nexpect = ['f(2) == 4']",
    "function = 'f(n)'\nexpect = ['f(count(roll)) > 2']",
    "function = 'g()'\nexpect = ['g() % 2 == 0']",
    "function = 'f(n)'\nfile = 'a.py'\npartial = true\ncalls = ['f(1)', 'f(2)']\nsolution = 'def f(n): return n * 2'",
    "file = 'b.py'\npartial = true\nruns = ['2', '3']\nsolution = 'print(int(input()) * 2)'",
    "file = 'c.py'\nproblem = 'coupons'",
];

const CODE: &[&str] = &[
    "def f(n); return n * 2; end",
    "def f(n):\n    return g() + n",
    "def f(n):\n    return n * k",
    "def f(n):\n    return floor(n * 2.2)",
    "def g(): return 2",
    "def g(): return randint(1, 4)",
    "def count(kind): return 9",
    "from math import floor",
    "k = 2",
    "x = randint(1, 6)",
    "goals",
    "help",
    "expect error bank 3",
];

const NAMES: &[&str] = &["a.py", "b.py", "c.py", "B (1).py", "helper.py"];

/// A file is some of these, in any order.
const PARTS: &[&str] = &[
    "def f(n):\n    return n * 2",
    "def f(n):\n    return n * n",
    "def f(n):\n    return n * k",
    "def f(n):\n    pass",
    "def g(:\n    return 2",
    "k = 2",
    "from helper import *",
    "import turtle; turtle.done()",
    "n = int(input('Number? '))",
    "print(f(n))",
    "print(int(input()) * 2)",
    "n = int(input()); print(n // 10, 'bars', n % 10 // 3, 'gumballs')",
];

#[derive(Clone, Debug)]
enum Step {
    Types(&'static str),
    Runs(&'static str, Vec<&'static str>),
}

impl Stored for String {
    fn open(&self) -> io::Result<Box<dyn Content>> {
        Ok(Box::new(Cursor::new(self.clone())))
    }

    fn identity(&self) -> u64 {
        0
    }
}

fn assignment() -> Arc<Assignment> {
    let goals = GOALS
        .iter()
        .enumerate()
        .map(|(at, keys)| format!("[[goals]]\ntitle = '{at}'\nworth = {}\n{keys}\n", 1 << at));
    let text = format!("version = 2\ntitle = 'T'\nseed = 't'\n{}", goals.collect::<String>());
    Arc::new(Assignment::read(Source::new("", text), &Meter::free()).ok().unwrap())
}

fn some_work() -> impl Strategy<Value = Vec<Step>> {
    use prop::sample::select;
    let file = (select(NAMES), prop::collection::vec(select(PARTS), 0..4));
    let step = prop_oneof![
        4 => select(lines()).prop_map(Step::Types),
        2 => select(CODE).prop_map(Step::Types),
        2 => file.prop_map(|(name, parts)| Step::Runs(name, parts)),
    ];
    prop::collection::vec(step, 0..40)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn goals_and_grade_agree(player in "[a-z]{3}", work in some_work()) {
        let (assignment, mut disk) = (assignment(), Disk::with_room(usize::MAX));
        let mut session = assignment.begin(Player::new(&player).ok().as_ref(), Seed::from_number(0), Meter::free());
        session.record(Path::new("game"), &mut disk).unwrap();
        let mut seen = Vec::new();
        for step in [Step::Types("status")].iter().chain(&work) {
            match step {
                Step::Types(line) => drop(run(&mut session, line)),
                Step::Runs(name, parts) => {
                    session.run_script(&Arc::new(Source::new(*name, parts.join("\n"))), &mut Vec::new());
                }
            }
            seen = session.progress().unwrap().unwrap().goals.iter().map(Assessed::points).collect();
        }

        let holds = Holds::Bytes { folder: String::new(), stored: Arc::new(disk.text()) };
        let upload = Upload { path: "game.jsonl".into(), name: "game.jsonl".into(), holds };
        let known = Context { gradebook: None, system: None, only: None, assignment: Some(&assignment) };
        let roster = Roster::gather(&[upload], known).unwrap();
        let grader = Grader::new(Scheme::Assignment(Arc::clone(&assignment)));
        let (marks, _) = grader.grade(&roster.students, None, None, &Meter::free()).unwrap();
        let earned: Vec<Option<f64>> = marks[0].criteria.iter().map(|goal| goal.points()).collect();
        prop_assert_eq!((&marks[0].student.id, earned), (&player, seen));
    }
}
