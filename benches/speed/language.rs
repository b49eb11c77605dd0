//! The interpreter against Lua, CPython and Pyodide.

use std::fs;

use crate::harness::Target::{self, AtLeast};
use crate::harness::*;

/// Each is Python once its `end` lines are dropped, and has a twin in Lua.
const SCRIPTS: [&str; 9] =
    ["cipher", "calls", "collatz", "decimals", "emilia", "grid", "sieve", "sort", "top-level"];
/// Each is a `.py` file.
const PROGRAMS: [&str; 7] =
    ["words", "objects", "trees", "exceptions", "texts", "methods", "callbacks"];
const PYODIDE: &str = "pyodide@314.0.8";
const MANY_OBJECTS: &str = "class Point:\n  def __init__(self, x, y): self.x = x; self.y = y\n\
    points = [Point(n, n / 2) for n in range(1000000)]\n\
    for turn in range(9): total = sum(point.x for point in points)";

fn baseline(name: &str, extension: &str) -> String {
    format!("{PROJECT}/benches/baselines/language/{name}.{extension}")
}

/// Writes a script as a `.py` file, and gives its path.
fn as_python(bench: &Bench, name: &str) -> String {
    let text = fs::read_to_string(baseline(name, "fair")).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| line.trim() != "end").collect();
    let path = bench.path(&format!("{name}.py"));
    fs::write(&path, lines.join("\n")).unwrap();
    path
}

fn report_mean(name: &str, ratios: &[f64], target: Target) {
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("geometric mean {name}: {}", verdict(mean, target));
}

pub fn scripts(bench: &Bench) {
    let (mut against_python, mut against_lua) = (Vec::new(), Vec::new());
    for name in SCRIPTS {
        let (script, in_lua) = (baseline(name, "fair"), baseline(name, "lua"));
        let in_python = as_python(bench, name);
        let (ours, python, lua) =
            ([FAIRGROUND, &script], [&bench.python, "-S", &in_python], ["lua5.4", &in_lua]);
        assert_eq!([output(&ours), output(&lua)], [output(&python), output(&python)]);
        against_python.push(compare(&format!("{name} / Python"), 7, &ours, &python, AtLeast(1.0)));
        let least = if name == "calls" { 1.0 } else { 0.9 };
        against_lua.push(compare(&format!("{name} / Lua"), 15, &ours, &lua, AtLeast(least)));
    }
    // `cipher` would flatter us, because Lua has no quick way to add to a text.
    report_mean("without cipher / Python", &against_python[1..], AtLeast(1.5));
    report_mean("without cipher / Lua", &against_lua[1..], AtLeast(1.3));

    let [whole, decimal] = ["1", "1.0"]
        .map(|one| format!("x = 0.5; n = 0; repeat 1e7; if x < {one}; n += 1; end; end"));
    compare("x < 1 / x < 1.0", 15, &one_thread(&whole), &one_thread(&decimal), AtLeast(0.7));
    let python = [&bench.python, "-S", "-c", "pass"];
    compare("start-up / Python", 101, &[FAIRGROUND, "-e", "coupons 25"], &python, AtLeast(3.0));
}

pub fn programs(bench: &Bench) {
    for name in PROGRAMS {
        let program = baseline(name, "py");
        let (ours, python) = ([FAIRGROUND, &program], [&bench.python, "-S", &program]);
        assert_eq!(output(&ours), output(&python));
        compare(&format!("{name} / Python"), 7, &ours, &python, AtLeast(1.2));
    }
    let program = bench.path("many_objects.py");
    fs::write(&program, MANY_OBJECTS).unwrap();
    let ours = peak_mebibytes(&[FAIRGROUND, &program]);
    if let Some((ours, python)) = ours.zip(peak_mebibytes(&[&bench.python, "-S", &program])) {
        let ratio = verdict(python / ours, AtLeast(1.0 / 1.5));
        println!(
            "{:<44} {ours:>6.0} MiB  baseline {python:>6.0} MiB  {ratio}",
            "a million objects"
        );
    }
}

/// The page's WebAssembly and Pyodide's, both in Node.js. Neither's start-up is timed.
pub fn on_the_page(bench: &Bench) {
    let (tools, runner) =
        (format!("{PROJECT}/target/tools/pyodide"), format!("{PROJECT}/src/web/tests/pyodide.js"));
    seconds(&[&format!("{PROJECT}/scripts/build-page")]);
    seconds(&["npm", "install", "--prefix", &tools, "--ignore-scripts", PYODIDE]);
    let scripts = SCRIPTS.map(|name| (name, as_python(bench, name)));
    let programs = PROGRAMS.map(|name| (name, baseline(name, "py")));
    let mut ratios = Vec::new();
    for (name, path) in scripts.iter().chain(&programs) {
        let times = output(&["node", &runner, &format!("{PROJECT}/target/page"), &tools, path]);
        let (ours, theirs) = times.split_once(' ').expect("both print the same");
        let [ours, theirs] = [ours, theirs].map(|time| time.parse::<f64>().unwrap());
        let ratio = verdict(theirs / ours, Target::None);
        println!(
            "{:<44} {ours:>8.4} s  baseline {theirs:>8.4} s  {ratio}",
            format!("{name} / Pyodide")
        );
        ratios.push(theirs / ours);
    }
    report_mean("/ Pyodide", &ratios, AtLeast(4.0));
}
