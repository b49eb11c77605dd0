//! Fairground against plain C, Python and Lua, as whole processes in the same run.
//!
//! `cargo bench` runs every group, and `cargo bench -- craps` one. It needs `cc`, `python3` and
//! `lua5.4`, and for the page Node.js, npm and Chromium. Memory is measured on Linux only.

mod harness;
mod homework;
mod language;
mod prices;

use std::fs;

use harness::Target::{self, AtLeast, Between};
use harness::*;

const GAME: &str = "while not over; roll until points >= 50; bank; end; buy 1";
const PYTHON_PARSE: &str = "import json, os, sys\nfor entry in os.scandir(sys.argv[1]):\n  with \
     open(entry) as file:\n    for line in file: json.loads(line)";

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let groups = [
        ("craps", craps as fn(&Bench)),
        ("puzzles", puzzles),
        ("simulate", simulate),
        ("language", language::scripts),
        ("python", language::programs),
        ("pyodide", language::on_the_page),
        ("growth", growth),
        ("prices", prices::prices),
        ("grade", grade),
        ("homework", homework::homework),
        ("check", check),
        ("gradebook", gradebook),
        ("overrides", overrides),
        ("file overrides", file_overrides),
        ("culminating", homework::culminating),
        ("goals", homework::goals),
        ("sheets", sheets),
        ("page", homework::page),
    ];
    let bench = Bench::new();
    groups.iter().filter(|(name, _)| name.contains(&filter)).for_each(|(_, run)| run(&bench));
}

fn craps(bench: &Bench) {
    let (ours, baseline) = (one_thread("craps 1e9"), bench.compile("craps"));
    compare("craps 1e9 / craps.c", 3, &ours, &[&baseline, "1000000000"], AtLeast(25.0));
    let two_threads = [FAIRGROUND, "--seed", "1", "--threads", "2", "-e", "craps 1e9"];
    compare("craps 1e9, two threads / one", 15, &two_threads, &ours, AtLeast(1.7));
    measure("craps 1e10");
}

fn sheets(bench: &Bench) {
    let [pdf, word] = ["ten.pdf", "ten.docx"].map(|name| bench.path(name));
    let [pdf, word] = [&pdf, &word].map(|file| {
        let ten = ["coupons", "weight", "craps"].into_iter().cycle().take(10);
        [FAIRGROUND, "sheet", "--force", "-o", file].into_iter().chain(ten).collect::<Vec<&str>>()
    });
    compare("ten sheets, PDF / Word", 7, &pdf, &word, Target::None);
}

fn puzzles(bench: &Bench) {
    let (ours, baseline) = (one_thread("emilia count 1..1e12"), bench.compile("emilia"));
    compare(
        "emilia count 1..1e12 / emilia.c",
        5,
        &ours,
        &[&baseline, "1000000000000"],
        AtLeast(4.0),
    );
    measure("emilia count 1..1e14");
    measure("emilia 9223372021822390277");
    measure("emilia 897612484786617600");
    measure("emilia 1e18..1000000000000001000");
    measure("odds 1000d6");
}

fn simulate(bench: &Bench) {
    let baseline = bench.compile("multiplier");
    for (condition, target) in [
        ("points >= 50", AtLeast(1.0)),
        ("points * 2 + rolls % 1 >= 100", AtLeast(0.25)),
        ("points + account % 1 >= 50", AtLeast(0.4)),
    ] {
        let line = format!("simulate 1e6 bank when {condition}");
        compare(
            &format!("{condition} / multiplier.c"),
            5,
            &one_thread(&line),
            &[&baseline, "1000000"],
            target,
        );
    }
}

/// Ten times the work should take about ten times as long.
fn growth(_: &Bench) {
    for (name, passes, pass) in [
        ("xs += [i]", 100_000, "xs += [i]"),
        ("text += \"ab\"", 800_000, "text += 'ab'"),
        ("xs = push(xs, i)", 100_000, "xs = push(xs, i)"),
        ("text = text + str(i) + \", \"", 100_000, "text = text + str(i) + ', '"),
        ("s[i] and s[i:i + 2] with an é", 100_000, "x = s[i]; x = s[i:i + 2]"),
        ("xs.pop(0) from a long list", 100_000, "xs += [i, i]; xs.pop(0)"),
        ("seen[i] = str(i)", 100_000, "seen[i] = str(i)"),
        ("load 1", 1_000, "load 1"),
    ] {
        let [small, large] = [passes, 10 * passes].map(|passes| {
            format!("def push(xs, x); xs.append(x); return xs; end; s = 'é' + 'a' * {passes}; repeat 10; xs = []; seen = {{}}; text = ''; quiet load none; quiet for i in 1..{passes}; {pass}; end; end")
        });
        compare(
            &format!("{name} / ten times as many"),
            5,
            &one_thread(&small),
            &one_thread(&large),
            Between(4.0, 13.0),
        );
    }
    measure("quiet repeat 5000; roll; sevens = count(roll where sum == 7); end");
}

/// A folder of different games, recorded by the product itself.
fn class(bench: &Bench, students: usize) -> String {
    let folder = bench.path(&format!("class-{students}"));
    fs::create_dir(&folder).unwrap();
    for id in 0..students {
        let (seed, file) = (format!("week3-{id}"), format!("{folder}/{id}.jsonl"));
        seconds(&[FAIRGROUND, "--seed", &seed, "--record", &file, "-e", GAME]);
    }
    folder
}

fn grade(bench: &Bench) {
    let rubric = format!("{PROJECT}/scripts/grading/week.rubric");
    let (small, large) = (class(bench, 1_000), class(bench, 10_000));
    let grade = |class| [FAIRGROUND, "grade", "--threads", "1", "--rubric", &rubric, class];
    let python = [&bench.python, "-S", "-c", PYTHON_PARSE, &small];
    compare("grade 1,000 / Python's JSON parsing", 7, &grade(&small), &python, AtLeast(1.0 / 3.0));
    compare("grade 1,000 / grade 10,000", 3, &grade(&small), &grade(&large), Between(8.0, 12.0));
}

/// One student's mark goes into a gradebook of 1,000 columns.
fn gradebook(bench: &Bench) {
    let (game, rubric, out) = (
        bench.path("s1.jsonl"),
        format!("{PROJECT}/scripts/grading/week.rubric"),
        bench.path("out.csv"),
    );
    seconds(&[FAIRGROUND, "--record", &game, "-e", GAME]);
    let [small, large] = [200, 2_000].map(|students| {
        let headings: String = (0..1_000).map(|week| format!(",Week {week}")).collect();
        let rows: String = (0..students)
            .map(|id| format!("Student {id},{id},s{id}{}\n", ",7".repeat(1_000)))
            .collect();
        let path = bench.path(&format!("{students}.csv"));
        fs::write(&path, format!("Student,ID,Username{headings}\n{rows}")).unwrap();
        path
    });
    let fill = |book| {
        [
            FAIRGROUND,
            "grade",
            &game,
            "--rubric",
            &rubric,
            "--gradebook",
            book,
            "--column",
            "Week 3",
            "-o",
            &out,
            "--force",
            "--json",
        ]
    };
    compare("200 rows / 2,000 rows", 3, &fill(&small), &fill(&large), Between(4.0, 13.0));
}

/// Each student in a gradebook gets a score.
fn overrides(bench: &Bench) {
    let game = bench.path("game.jsonl");
    seconds(&[FAIRGROUND, "--record", &game, "-e", GAME]);
    let [small, large] = [500, 5_000].map(|students| {
        let rows: String = (0..students).map(|id| format!("s{id},7\n")).collect();
        ["Username,Week 3", "student,score"].map(|headings| {
            let path = bench.path(&format!("{}{students}.csv", &headings[..1]));
            fs::write(&path, format!("{headings}\n{rows}")).unwrap();
            path
        })
    });
    let [small, large] = [&small, &large].map(|[book, scores]| {
        [FAIRGROUND, "grade", &game, "--gradebook", book, "--overrides", scores, "--json"]
    });
    compare("500 overrides / 5,000", 5, &small, &large, Between(2.0, 13.0));
}

/// Each student in a gradebook is given a file that names nobody.
fn file_overrides(bench: &Bench) {
    let [small, large] = [200, 2_000].map(|students| {
        let [folder, book, owners] = ["strays", "book.csv", "owners.csv"]
            .map(|name| bench.path(&format!("{students}{name}")));
        fs::create_dir(&folder).unwrap();
        let (mut rows, mut given) = ("Username,Mark\n".to_owned(), "student,file\n".to_owned());
        for id in 0..students {
            fs::write(format!("{folder}/game({id}).txt"), id.to_string()).unwrap();
            rows += &format!("s{id},\n");
            given += &format!("s{id},game({id}).txt\n");
        }
        fs::write(&book, rows).unwrap();
        fs::write(&owners, given).unwrap();
        [folder, book, owners]
    });
    let [small, large] = [&small, &large].map(|[folder, book, owners]| {
        [FAIRGROUND, "grade", folder, "--gradebook", book, "--overrides", owners, "--json"]
    });
    compare("200 `file` overrides / 2,000", 5, &small, &large, Between(2.0, 13.0));
}

fn check(bench: &Bench) {
    let samples = format!("{PROJECT}/tests/data/programs");
    let programs = fs::read_dir(format!("{samples}/multiplier")).unwrap();
    let paths = programs.map(|entry| entry.unwrap().path().display().to_string());
    let time =
        median(paths.map(|path| seconds(&[FAIRGROUND, "check", "multiplier", &path])).collect());
    let start_up = median((0..21).map(|_| seconds(&[&bench.python, "-c", "pass"])).collect());
    println!(
        "check multiplier, median {time:>8.4} s  which is {:.1} starts of Python  (aim: under 0.12 s)",
        time / start_up
    );
    let (program, python) =
        (format!("{samples}/craps/right_percent.py"), format!("{} {{}}", bench.python));
    let ours = [FAIRGROUND, "check", "craps", &program];
    let through_cpython = [&ours[..], &["--run", &python]].concat();
    compare("check craps / through CPython", 5, &ours, &through_cpython, AtLeast(1.0));
}
