//! How long the allowance of work lasts for each operation, on the input that is worst for it.
//!
//! A sheet's test plan has an allowance, so each operation runs in one until that is used up.

use std::fs;
use std::process::{Command, Output};
use std::time::Instant;

use crate::harness::{Bench, FAIRGROUND, Target, verdict};

/// The values that the operations take.
const SETTING: &str = include_str!("prices/setting.fair");
/// They are parted by ` | ` and by line ends. The first is the plain one.
/// `eval` is left out, because the limit on memory ends it first.
const OPERATIONS: &str = include_str!("prices/operations.txt");

/// These run once for each roll, in what a recording may hold. The first is the plain one.
const STRATEGIES: &[&str] = &[
    "points + account * 0 > 50",
    "round(account + 10.0 ** 308, 300) < points or rolls > 9",
    "len(f'{account / 7:.1100e}') < rolls or rolls > 9",
    "str(account) + 'ab' == 'a' or rolls > 9",
    "len('ab' * (99 + account % 2)) < rolls or rolls > 9",
];

/// The limit on loop passes may end one row first. So many use up any allowance between them.
const ROWS: usize = 8;

/// A long body leaves little of the time to the loop itself.
fn endlessly(operation: &str) -> String {
    format!("{SETTING}\nwhile true; {}end", format!("{operation}; ").repeat(40))
}

fn seconds_until_refused(bench: &Bench, script: &str) -> f64 {
    let example = include_str!("../../src/puzzles/sheet/coupons.toml");
    let path = bench.path("sheet.toml");
    let row = format!("{{ command = {}, inputs = 'a', why = 'b' }},", toml::Value::from(script));
    let plan = format!("negative = [{}", row.repeat(ROWS));
    fs::write(&path, example.replacen("negative = [", &plan, 1)).unwrap();
    let (line, began) = (format!("sheet \"{path}\""), Instant::now());
    let Output { stderr, .. } =
        Command::new(FAIRGROUND).args(["--threads", "1", "-e", &line]).output().unwrap();
    let said = String::from_utf8_lossy(&stderr);
    assert!(said.contains("the work is past"), "{said}");
    began.elapsed().as_secs_f64()
}

fn report(bench: &Bench, all: impl Iterator<Item = (&'static str, String)>) {
    let mut plain = None;
    for (name, script) in all {
        let time = seconds_until_refused(bench, &script);
        let ratio = time / *plain.get_or_insert(time);
        println!("{name:<56} {time:>6.2} s  {}", verdict(ratio, Target::Between(0.0, 4.0)));
    }
}

pub fn prices(bench: &Bench) {
    let operations = OPERATIONS.lines().flat_map(|line| line.split(" | "));
    report(bench, operations.map(|operation| (operation, endlessly(operation))));
    let simulated = |condition| format!("while true; simulate 1e5 bank when {condition}; end");
    report(bench, STRATEGIES.iter().map(|&condition| (condition, simulated(condition))));
}
