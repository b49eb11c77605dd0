//! Fairground against plain C and Python, as whole processes in the same run.
//!
//! `cargo bench` runs everything, and `cargo bench -- craps` the rows that match.
//! It needs `cc` and `python3`. Memory is measured on Linux only.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const FAIRGROUND: &str = env!("CARGO_BIN_EXE_fairground");
const GAME: &str = "while not over; roll until points >= 50; bank; end; buy 1";
const LOOP: &str = "total = 0\nfor n in 1..1000000\n  if n % 3 == 0\n    total = total + \
     n\n  end\nend\nprint total";
const PYTHON_LOOP: &str =
    "total = 0\nfor n in range(1, 1000001):\n  if n % 3 == 0:\n    total = total + n\nprint(total)";
const PYTHON_PARSE: &str = "import json, os, sys\nfor entry in os.scandir(sys.argv[1]):\n  with \
     open(entry) as file:\n    for line in file: json.loads(line)";

/// What a ratio of the baseline's time to ours has to be.
#[derive(Clone, Copy)]
enum Target {
    AtLeast(f64),
    Between(f64, f64),
}

struct Bench {
    filter: String,
    scratch: tempfile::TempDir,
}

fn start(words: &[&str]) -> std::process::Child {
    let started = Command::new(words[0]).args(&words[1..]).stdout(Stdio::null()).spawn();
    started.unwrap_or_else(|error| panic!("{} cannot be run: {error}", words[0]))
}

fn seconds(words: &[&str]) -> f64 {
    let began = Instant::now();
    assert!(start(words).wait().unwrap().success(), "{words:?} failed");
    began.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn peak_mebibytes(words: &[&str]) -> Option<f64> {
    let (mut child, mut peak) = (start(words), None);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kibibytes = status
            .split_once("VmHWM:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
        peak = kibibytes.map(|size| size / 1024.0).or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    child.wait().unwrap();
    peak
}

fn one_thread(line: &str) -> [&str; 7] {
    [FAIRGROUND, "--seed", "1", "--threads", "1", "-e", line]
}

impl Bench {
    fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    fn compile(&self, name: &str) -> String {
        let source =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/baselines/{name}.c"));
        seconds(&[
            "cc",
            "-O3",
            "-march=native",
            &source.display().to_string(),
            "-o",
            &self.path(name),
        ]);
        self.path(name)
    }

    /// The two take turns, so that a busy moment slows both.
    fn compare(&self, name: &str, runs: usize, ours: &[&str], baseline: &[&str], target: Target) {
        if !name.contains(&self.filter) {
            return;
        }
        let (ours, theirs): (Vec<f64>, Vec<f64>) =
            (0..runs).map(|_| (seconds(ours), seconds(baseline))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        let (wanted, is_met) = match target {
            Target::AtLeast(least) => (format!("at least {least:.2}"), theirs / ours >= least),
            Target::Between(least, most) => {
                (format!("{least} to {most}"), (least..=most).contains(&(theirs / ours)))
            }
        };
        let verdict = if is_met { "met" } else { "MISSED" };
        println!(
            "{name:<40} {ours:>8.4} s  baseline {theirs:>8.4} s  ratio {:>6.2}  \
                 ({wanted}: {verdict})",
            theirs / ours
        );
    }

    fn measure(&self, line: &str) {
        if line.contains(&self.filter) {
            let time = median((0..3).map(|_| seconds(&one_thread(line))).collect());
            let memory = peak_mebibytes(&one_thread(line))
                .filter(|_| time > 0.01)
                .map(|size| format!("peak {size:.0} MiB"));
            println!("{line:<40} {time:>8.4} s  {}", memory.unwrap_or_default());
        }
    }

    /// A folder of different games, recorded by the product itself.
    fn class(&self, students: usize) -> String {
        let folder = self.path(&format!("class-{students}"));
        fs::create_dir(&folder).unwrap();
        for id in 0..students {
            seconds(&[
                FAIRGROUND,
                "--seed",
                &format!("week3-{id}"),
                "--record",
                &format!("{folder}/{id}.jsonl"),
                "-e",
                GAME,
            ]);
        }
        folder
    }
}

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let bench = Bench { filter, scratch: tempfile::tempdir().unwrap() };
    // The interpreter itself, not a version manager's shim. `-S` spares it any installed packages.
    let python = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .expect("python3 is needed");
    let python = String::from_utf8(python.stdout).unwrap();
    let python = python.trim();

    let craps = one_thread("craps 1e9");
    bench.compare(
        "craps 1e9 / craps.c",
        3,
        &craps,
        &[&bench.compile("craps"), "1000000000"],
        Target::AtLeast(25.0),
    );
    let two_threads = [FAIRGROUND, "--seed", "1", "--threads", "2", "-e", "craps 1e9"];
    bench.compare("craps 1e9, two threads / one", 15, &two_threads, &craps, Target::AtLeast(1.7));
    let emilia = [&bench.compile("emilia"), "1000000000000"];
    bench.compare(
        "emilia count 1..1e12 / emilia.c",
        5,
        &one_thread("emilia count 1..1e12"),
        &emilia,
        Target::AtLeast(4.0),
    );
    let (simulate, multiplier) = (
        one_thread("simulate 1e6 bank when points >= 50"),
        [&bench.compile("multiplier"), "1000000"],
    );
    bench.compare("simulate 1e6 / multiplier.c", 7, &simulate, &multiplier, Target::AtLeast(0.8));
    bench.compare(
        "loop to a million / Python",
        15,
        &[FAIRGROUND, "-e", LOOP],
        &[python, "-S", "-c", PYTHON_LOOP],
        Target::AtLeast(1.0),
    );
    bench.compare(
        "start-up / Python",
        101,
        &[FAIRGROUND, "-e", "coupons 25"],
        &[python, "-S", "-c", "pass"],
        Target::AtLeast(3.0),
    );

    if "grade".contains(&bench.filter) {
        let rubric = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/grading/week.rubric");
        let (small, large) = (bench.class(1_000), bench.class(10_000));
        let grade = |class| [FAIRGROUND, "grade", "--threads", "1", "--rubric", rubric, class];
        bench.compare(
            "grade 1,000 / Python's JSON parsing",
            7,
            &grade(&small),
            &[python, "-S", "-c", PYTHON_PARSE, &small],
            Target::AtLeast(1.0 / 3.0),
        );
        bench.compare(
            "grade 1,000 / grade 10,000",
            3,
            &grade(&small),
            &grade(&large),
            Target::Between(8.0, 12.0),
        );
    }
    for line in [
        "craps 1e9",
        "craps 1e10",
        "emilia count 1..1e12",
        "emilia count 1..1e14",
        "emilia 9223372021822390277",
        "emilia 897612484786617600",
        "emilia 1e18..1000000000000001000",
        "odds 1000d6",
    ] {
        bench.measure(line);
    }
}
