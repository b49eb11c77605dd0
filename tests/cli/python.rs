//! Programs must do what they do in CPython.

mod generator;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use generator::Generator;

use crate::support::{Desk, PYTHON, Ran, finish, is_installed, project};

const PROGRAMS_IN_A_PROCESS: usize = 100;
const PRELUDE: &str = include_str!("../data/python/generated/prelude.py");
/// What its `begin` prints.
const MARK: &str = "=== program\n";

fn in_cpython(desk: &Desk, file: &str, input: &[u8]) -> Ran {
    let mut python = Command::new(PYTHON);
    python.args(["-X", "utf8", "-W", "ignore", "-B", file]).current_dir(desk.path(""));
    let ran = finish(python, input);
    Ran { out: ran.out.replace("\r\n", "\n"), ..ran }
}

fn first_difference(ours: &str, pythons: &str) -> String {
    let same = ours.lines().zip(pythons.lines()).take_while(|(a, b)| a == b).count();
    let [ours, pythons] = [ours, pythons].map(|text| text.lines().nth(same).unwrap_or("(nothing)"));
    format!("line {} of the output\n   ours: {ours}\nCPython: {pythons}", same + 1)
}

/// Runs each program under `folder` in both, after `preface`. What is typed to `NAME.py` is `NAME.in`,
/// at the same place under `inputs`.
fn assert_all_agree(folder: &str, inputs: &str, preface: &str) {
    if !is_installed(PYTHON) {
        return;
    }
    let (folder, inputs) = (project(folder), PathBuf::from(project(inputs)));
    let entries =
        walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
    let programs: Vec<PathBuf> =
        entries.filter(|path| path.extension().is_some_and(|ending| ending == "py")).collect();
    assert!(programs.len() >= 9);
    let (desk, mut differences) = (Desk::new(), Vec::new());
    for path in programs {
        desk.write("program.py", preface.to_owned() + &fs::read_to_string(&path).unwrap());
        let typed = inputs.join(path.strip_prefix(&folder).unwrap()).with_extension("in");
        let input = fs::read(typed).unwrap_or_default();
        let (ours, pythons) =
            (desk.pipe(&["program.py"], &input), in_cpython(&desk, "program.py", &input));
        if (ours.status, &ours.out) != (pythons.status, &pythons.out) {
            let difference = first_difference(&ours.out, &pythons.out);
            differences.push(format!("{}: {difference}\n{}", path.display(), ours.err));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_cases_print_what_cpython_prints() {
    let cases = "tests/data/python/cases";
    assert_all_agree(cases, cases, "");
}

#[test]
fn whole_assignments_print_what_cpython_prints() {
    assert_all_agree(
        "scripts/culminating",
        "tests/data/python/culminating",
        "import random; random.seed(3)\n",
    );
}

/// What each program prints. One that stops its process leaves its error, and the rest run afresh.
fn outputs(
    desk: &Desk,
    mut programs: &[String],
    run: impl Fn() -> Ran,
) -> Vec<Result<String, String>> {
    let mut outputs = Vec::new();
    while !programs.is_empty() {
        desk.write("programs.py", PRELUDE.to_owned() + &programs.concat());
        let ran = run();
        let printed: Vec<&str> = ran.out.split(MARK).skip(1).collect();
        assert!(!printed.is_empty(), "{}", ran.err);
        outputs.extend(printed.iter().map(|text| Ok(text.to_string())));
        if ran.status != 0 {
            outputs.pop();
            outputs.push(Err(ran.err));
        }
        programs = &programs[printed.len()..];
    }
    outputs
}

/// `FAIRGROUND_PROGRAMS=20000` runs that many.
#[test]
fn generated_programs_print_what_cpython_prints() {
    if !is_installed(PYTHON) {
        return;
    }
    let count = std::env::var("FAIRGROUND_PROGRAMS").map_or(300, |count| count.parse().unwrap());
    let (generator, seeds) = (Generator::new(), (0..count).collect::<Vec<u64>>());
    let (mut differences, mut refusals) = (Vec::new(), Vec::new());
    for seeds in seeds.chunks(PROGRAMS_IN_A_PROCESS) {
        let desk = Desk::new();
        let programs: Vec<String> = seeds.iter().map(|&seed| generator.program(seed)).collect();
        let ours = outputs(&desk, &programs, || desk.run(&["programs.py"]));
        let pythons = outputs(&desk, &programs, || in_cpython(&desk, "programs.py", b""));
        for (index, (ours, pythons)) in ours.into_iter().zip(pythons).enumerate() {
            let difference = match (ours, pythons.unwrap()) {
                (Ok(ours), pythons) if ours == pythons => continue,
                (Ok(ours), pythons) => first_difference(&ours, &pythons),
                (Err(error), _) if error.contains("a gap in Fairground") => {
                    refusals.push(error.lines().next().unwrap().to_owned());
                    continue;
                }
                (Err(error), _) => error,
            };
            let name = format!("{}/program-{}.py", env!("CARGO_TARGET_TMPDIR"), seeds[index]);
            fs::write(&name, PRELUDE.to_owned() + &programs[index]).unwrap();
            differences.push(format!("{name}: {difference}"));
        }
    }
    println!("{count} programs: {} differ, {} are unsupported", differences.len(), refusals.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(refusals.len() as u64 * 50 <= count, "{}", refusals.join("\n"));
}

/// CPython vouches for each class and line, and the snapshot holds the words and the caret.
#[test]
fn the_mistakes_of_beginners_are_explained() {
    let (desk, has_python) = (Desk::new(), is_installed(PYTHON));
    let mistakes = include_str!("../data/python/mistakes.txt").replace("\r\n", "\n");
    let (mut shown, mut unlike) = (String::new(), Vec::new());
    for program in mistakes.split("---\n") {
        desk.write("mine.py", program);
        let ours = desk.run(&["mine.py"]).ends(1).err;
        shown += &format!("{}\n{ours}\n", program.lines().next().unwrap());
        if has_python {
            let pythons = in_cpython(&desk, "mine.py", b"").err;
            let class = pythons.lines().last().unwrap().split(':').next().unwrap();
            let number =
                |text: &str| text.split([',', ')', '\r', '\n']).next()?.parse::<u32>().ok();
            let line = pythons.rsplit(" line ").find_map(number).unwrap();
            let parts = [format!("({class})"), format!("--> mine.py:{line}\n"), "help: ".into()];
            if !parts.iter().all(|part| ours.contains(part)) {
                unlike.push(format!("{ours}{pythons}"));
            }
        }
    }
    insta::assert_snapshot!(shown);
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
}
