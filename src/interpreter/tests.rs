//! What no comparison with CPython shows: limits, the collector, and stopping anywhere.

use std::sync::Arc;

use super::*;
use crate::language::statements;
use crate::limits::Limit;
use crate::text::Source;
use crate::work::{Halt, Unwatched};

struct Empty(Meter);

impl World for Empty {
    fn variable(&self, _: SessionVariable) -> Result<Data, EvalError> {
        Ok(Data::None)
    }

    fn outcomes(&self, _: Kind) -> Result<&[u32], EvalError> {
        Ok(&[])
    }

    fn meter(&self) -> &Meter {
        &self.0
    }
}

/// Gives what it printed. Each `input` is answered with the length of its question.
fn run_in(interpreter: &mut Interpreter, program: &str, meter: Meter) -> Result<String, EvalError> {
    let (source, world) = (Arc::new(Source::new("test.py", program)), Empty(meter));
    let mut printed = String::new();
    for statement in statements(&source).unwrap() {
        let height = interpreter.begin(&statement, &source);
        let ended = loop {
            match interpreter.resume(&world) {
                Ok(Request::Task(Task::Print(more), _)) => printed += &more.text,
                Ok(Request::Task(Task::Input(question), _)) => {
                    // A copy that is made while the program waits can go on in its place.
                    *interpreter = interpreter.clone();
                    interpreter.supply(&Data::text(&question.len().to_string()));
                }
                Ok(Request::Task(Task::Import(_), _)) => interpreter.supply_module(None),
                Ok(Request::Task(..)) => {}
                ended => break ended,
            }
        };
        interpreter.unwind(height);
        ended.map_err(|failure| failure.error)?;
    }
    Ok(printed)
}

/// With the little memory that a marked function has.
fn run(program: &str) -> Result<String, EvalError> {
    run_in(&mut Interpreter::confined(&[], Limit::GoalBytes), program, Meter::free())
}

#[test]
fn a_question_can_be_asked_from_any_function_that_is_called_back() {
    let program = "class Asks:
    def __repr__(self):
        return input('ab')
    def __hash__(self):
        return int(input(''))
print(sorted(['ccc', 'a', 'bb'], key=input), {Asks(): sum(int(input(word)) for word in ('a', 'bcd'))})";
    assert_eq!(run(program).unwrap(), "['a', 'bb', 'ccc'] {2: 4}\n");
}

#[test]
fn rubbish_with_cycles_is_collected_and_what_is_alive_stays() {
    let program = "def chain():
    kept = ['a text that needs a buffer', {1: 2 ** 70}]
    while True:
        yield kept
source = chain()
for n in range(3000):
    ring = [[0] * 5000, next(source), lambda: n]
    ring.append(ring)
print(ring[3][1], ring[2]())";
    assert_eq!(
        run(program).unwrap(),
        "['a text that needs a buffer', {1: 1180591620717411303424}] 2999\n"
    );
}

#[test]
fn no_except_catches_a_limit() {
    let doubled = "a = b = ()\nfor _ in range(99): a, b = (a, a), (b, b)\n";
    let deep = "a = []\nfor _ in range(100000): a = [a]\n";
    for (setup, step) in [
        ("", "9 ** 9 ** 9"),
        ("", "[0] * 10 ** 12"),
        ("", "f'{1:1000000000000}'"),
        ("a = []\n", "while True: a.append([a])"),
        ("a = 'a'\n", "while True: a += a"),
        ("", "while True: eval('1')"),
        (doubled, "hash(a)"),
        (deep, "print(a)"),
    ] {
        let program = format!("{setup}try:\n    {step}\nexcept BaseException:\n    pass");
        assert!(matches!(run(&program), Err(EvalError::Limit(_))), "{step}");
    }
}

#[test]
fn every_kind_of_endless_loop_runs_out_of_work() {
    for program in [
        "while True: pass",
        "while True:\n    try: 1 / 0\n    except: continue",
        "for _ in iter(int, 1): pass",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
        "sorted([1], key=lambda _: any(False for _ in range(10 ** 15)))",
    ] {
        let meter = Meter::new(Arc::new(Unwatched), 1_000_000);
        let ended = run_in(&mut Interpreter::default(), program, meter);
        assert!(matches!(ended, Err(EvalError::Halt(Halt::OutOfWork))), "{program}");
    }
}

#[test]
fn our_gap_is_told_from_the_programs_mistake() {
    let class_of = |program: &str| match run(program) {
        Err(EvalError::Exception(exception)) => exception.class,
        Err(EvalError::Unsupported(_)) => "unsupported".into(),
        other => format!("{other:?}"),
    };
    for (ours, theirs, class) in [
        ("open('a')", "opn('a')", "NameError"),
        ("'a'.encode()", "'a'.push()", "AttributeError"),
        ("import math\nmath.gamma(2)", "import math\nmath.root(2)", "AttributeError"),
        ("import re\nre.match", "import maths", "ModuleNotFoundError"),
        ("from datetime import date\ndate", "from math import root", "ImportError"),
    ] {
        assert_eq!([class_of(ours), class_of(theirs)], ["unsupported", class]);
    }
    assert_eq!(run("import re\nfrom turtle import forward\nprint(1)").unwrap(), "1\n");
}

#[test]
fn saved_variables_come_back_with_what_they_share() {
    let (mut before, mut after) = (Interpreter::default(), Interpreter::default());
    let class = "class Point:\n    pass\n";
    let setup = "a = [1.5, 2 ** 70, (None, True)]\nb = {'k': a, (1, 2): {3}}\na.append(a)
p = Point()\np.row = a\nlazy = [map(abs, a)]";
    run_in(&mut before, &format!("{class}{setup}"), Meter::free()).unwrap();
    run_in(&mut after, class, Meter::free()).unwrap();
    assert!(after.restore(&before.save()) && !after.restore("{\"version\":1}"));
    let printed = run_in(&mut after, "print(b, b['k'] is p.row is a[3])", Meter::free());
    let expected = "{'k': [1.5, 1180591620717411303424, (None, True), [...]], (1, 2): {3}} True\n";
    assert_eq!(printed.unwrap(), expected);
    assert!(!after.has("lazy"));
}
