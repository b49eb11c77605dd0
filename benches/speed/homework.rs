//! Judging goals as a student plays, and marking a class's functions.

use std::fs;

use crate::harness::*;

/// Each pass is five commands.
const PLAY: [&str; 5] = ["roll", "roll", "bank", "if over; new; else; look; end", "craps 10"];
const TIMED_PASSES: usize = 40;
const CLASS: usize = 150;

fn report(name: &str, time: f64, baseline: f64, (most, unit): (f64, &str)) {
    let met = if time < most { "met" } else { "MISSED" };
    let ratio = verdict(baseline / time, Target::None);
    println!(
        "{name:<44} {time:>8.4} {unit}  baseline {baseline:>8.4} {unit}  {ratio}  (under {most:.3} {unit}: {met})"
    );
}

fn time(words: &[&str]) -> f64 {
    median((0..7).map(|_| seconds(words)).collect())
}

/// The solutions of the ready-made goals.
fn functions() -> String {
    let script = fs::read_to_string(format!("{PROJECT}/tests/data/ready-made.fair")).unwrap();
    script.split_once("\ngoals\n").unwrap().0.to_owned()
}

/// An assignment with three function goals, and a folder of recordings that meet them.
fn class(bench: &Bench) -> [String; 2] {
    let (file, folder) = (bench.path("three.toml"), bench.path("functions"));
    let all = output(&[FAIRGROUND, "assign", "--example"]);
    let parts: Vec<&str> = all.split("[[goals]]").collect();
    fs::write(&file, [&parts[..2], &parts[8..11]].concat().join("[[goals]]")).unwrap();
    fs::create_dir_all(&folder).unwrap();
    let work = format!("{}\nwhile not over; roll until points >= 30; bank; end", functions());
    for id in 0..CLASS {
        let (player, recording) = (format!("s{id}"), format!("{folder}/game({id}).jsonl"));
        fs::remove_file(&recording).ok();
        seconds(&[
            FAIRGROUND,
            "--assignment",
            &file,
            "--player",
            &player,
            "--record",
            &recording,
            "-e",
            &work,
        ]);
    }
    [file, folder]
}

pub fn homework(bench: &Bench) {
    let all = bench.path("all.toml");
    seconds(&[FAIRGROUND, "assign", "--example", "-o", &all]);
    let start = format!("{}\nadventure; repeat 100; {}; end; goals", functions(), PLAY.join("; "));
    let after_500_commands = |between: &str| {
        let more = format!("repeat {TIMED_PASSES}; {}{between}end", PLAY.join(between));
        time(&[FAIRGROUND, "-q", "--assignment", &all, "--player", "a", "-e", &start, "-e", &more])
    };
    let (judged, plain) = (after_500_commands("; goals; "), after_500_commands("; "));
    let each = 1000.0 / (TIMED_PASSES * PLAY.len()) as f64;
    report(
        "21 goals after a command / the plain run",
        (judged - plain) * each,
        plain * each,
        (5.0, "ms"),
    );

    let [file, folder] = class(bench);
    let marked = time(&[FAIRGROUND, "grade", &folder, "--assignment", &file]);
    report(
        "150 with three functions / replayed only",
        marked,
        time(&[FAIRGROUND, "grade", &folder]),
        (3.0, "s"),
    );
}

const CULMINATING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/culminating");

/// A folder with each student's three programs, no two of which have the same text.
fn programmers(bench: &Bench) -> String {
    let folder = bench.path("programmers");
    for (id, author) in ["ana", "ben", "cleo"].iter().cycle().take(CLASS).enumerate() {
        fs::create_dir_all(format!("{folder}/s{id}")).unwrap();
        for file in fs::read_dir(format!("{CULMINATING}/{author}")).unwrap().flatten() {
            let text = format!("# s{id}\n{}", fs::read_to_string(file.path()).unwrap());
            fs::write(format!("{folder}/s{id}/{}", file.file_name().display()), text).unwrap();
        }
    }
    folder
}

pub fn culminating(bench: &Bench) {
    let (folder, file) = (programmers(bench), format!("{CULMINATING}.toml"));
    let on = |threads| [FAIRGROUND, "grade", &folder, "--assignment", &file, "--threads", threads];
    report(
        "150 with three programs, one thread / two",
        seconds(&on("1")),
        seconds(&on("2")),
        (30.0, "s"),
    );
    println!("its peak is {:.0} MiB  (aim: under 500)", peak_mebibytes(&on("2")).unwrap_or(0.0));
}

/// Ten times the commands or the functions, with `goals` after each.
pub fn goals(bench: &Bench) {
    let all = bench.path("goals.toml");
    seconds(&[FAIRGROUND, "assign", "--example", "-o", &all]);
    for (name, count, line) in
        [("commands", 500, "roll; coupons NUMBER"), ("`def`s", 100, "def fNUMBER(): return 1")]
    {
        let [small, large] = [count, 10 * count].map(|count| {
            let lines = (0..count).map(|at| line.replace("NUMBER", &at.to_string()) + "\ngoals\n");
            let path = bench.path(&format!("{count}.fair"));
            fs::write(&path, functions() + "\n" + &lines.collect::<String>()).unwrap();
            path
        });
        let [small, large] = [&small, &large]
            .map(|path| [FAIRGROUND, "-q", "--assignment", &all, "--player", "a", path]);
        let name = format!("{count} {name} with `goals` / ten times as many");
        compare(&name, 3, &small, &large, Target::Between(1.0, 13.0));
    }
}

/// The times include the browser driver's own.
pub fn page(bench: &Bench) {
    seconds(&[&format!("{PROJECT}/scripts/build-page")]);
    let ([file, folder], program) = (class(bench), format!("FAIRGROUND={FAIRGROUND}"));
    let lines = output(&[
        "env",
        &program,
        "node",
        &format!("{PROJECT}/src/web/tests/timing.js"),
        &file,
        &folder,
        &programmers(bench),
    ]);
    assert_eq!(lines.lines().count(), 8, "timing.js stopped early");
    for line in lines.lines() {
        let cells: Vec<&str> = line.split('\t').collect();
        let [time, baseline, most] = [1, 2, 3].map(|at| cells[at].parse::<f64>().unwrap());
        report(cells[0], time, baseline, (most, "s"));
    }
}
