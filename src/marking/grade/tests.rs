use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::{Grader, Scheme};
use crate::dice::Seed;
use crate::homework::{Assignment, Player};
use crate::marking::roster::{Content, Foreknowledge, Holds, Roster, Stored, Upload};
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

impl Stored for String {
    fn open(&self) -> io::Result<Box<dyn Content>> {
        Ok(Box::new(Cursor::new(self.clone())))
    }
}

fn assignment() -> Arc<Assignment> {
    let goals = GOALS
        .iter()
        .enumerate()
        .map(|(at, keys)| format!("[[goals]]\ntitle = '{at}'\nworth = {}\n{keys}\n", 1 << at));
    let text = format!("version = 1\ntitle = 'T'\nseed = 't'\n{}", goals.collect::<String>());
    Arc::new(Assignment::read(Source::new("", text), &Meter::free()).ok().unwrap())
}

fn some_work() -> impl Strategy<Value = Vec<&'static str>> {
    let line = prop_oneof![2 => prop::sample::select(lines()), 1 => prop::sample::select(CODE)];
    prop::collection::vec(line, 0..40)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn goals_and_grade_agree(player in "[a-z]{3}", work in some_work()) {
        let (assignment, mut disk) = (assignment(), Disk::with_room(usize::MAX));
        let mut session = assignment.begin(Player::new(&player).ok().as_ref(), Seed::from_number(0), Meter::free());
        session.record(Path::new("game"), &mut disk).unwrap();
        let mut seen = 0.0;
        for line in ["status"].iter().chain(&work) {
            run(&mut session, line);
            seen = session.progress().unwrap().unwrap().score;
        }

        let holds = Holds::Bytes { folder: String::new(), stored: Arc::new(disk.text()) };
        let upload = Upload { path: "game.jsonl".into(), name: "game.jsonl".into(), holds };
        let known = Foreknowledge { gradebook: None, system: None, only: None, assignment: Some(&assignment) };
        let roster = Roster::gather(&[upload], known).unwrap();
        let grader = Grader::new(Scheme::Assignment(Arc::clone(&assignment)));
        let (marks, _) = grader.grade(&roster.students, None, &Meter::free()).unwrap();
        prop_assert_eq!((&marks[0].student.id, marks[0].earned), (&player, Some(seen)));
    }
}
