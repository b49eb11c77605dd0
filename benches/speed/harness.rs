//! Timing whole processes against each other.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const FAIRGROUND: &str = env!("CARGO_BIN_EXE_fairground");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// What a ratio of the baseline's time to ours has to be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    Between(f64, f64),
    None,
}

pub struct Bench {
    scratch: tempfile::TempDir,
    /// The interpreter itself, not a version manager's shim.
    pub python: String,
}

fn start(words: &[&str]) -> std::process::Child {
    let started = Command::new(words[0])
        .args(&words[1..])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    started.unwrap_or_else(|error| panic!("{} cannot be run: {error}", words[0]))
}

pub fn seconds(words: &[&str]) -> f64 {
    let began = Instant::now();
    assert!(start(words).wait().unwrap().success(), "{words:?} failed");
    began.elapsed().as_secs_f64()
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn peak_mebibytes(words: &[&str]) -> Option<f64> {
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

pub fn one_thread(line: &str) -> [&str; 7] {
    [FAIRGROUND, "--seed", "1", "--threads", "1", "-e", line]
}

pub fn output(words: &[&str]) -> String {
    let ran = Command::new(words[0]).args(&words[1..]).output();
    let ran = ran.unwrap_or_else(|error| panic!("{} cannot be run: {error}", words[0]));
    String::from_utf8_lossy(&ran.stdout).trim().to_owned()
}

pub fn verdict(ratio: f64, target: Target) -> String {
    let (wanted, is_met) = match target {
        Target::AtLeast(least) => (format!("at least {least:.2}"), ratio >= least),
        Target::Between(least, most) => {
            (format!("{least} to {most}"), (least..=most).contains(&ratio))
        }
        Target::None => return format!("ratio {ratio:>6.2}"),
    };
    format!("ratio {ratio:>6.2}  ({wanted}: {})", if is_met { "met" } else { "MISSED" })
}

/// The two take turns, so that a busy moment slows both. Gives the ratio.
pub fn compare(name: &str, runs: usize, ours: &[&str], baseline: &[&str], target: Target) -> f64 {
    let (ours, theirs): (Vec<f64>, Vec<f64>) =
        (0..runs).map(|_| (seconds(ours), seconds(baseline))).unzip();
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "{name:<44} {ours:>8.4} s  baseline {theirs:>8.4} s  {}",
        verdict(theirs / ours, target)
    );
    theirs / ours
}

pub fn measure(line: &str) {
    let time = median((0..3).map(|_| seconds(&one_thread(line))).collect());
    let memory = peak_mebibytes(&one_thread(line))
        .filter(|_| time > 0.01)
        .map(|size| format!("peak {size:.0} MiB"));
    println!("{line:<44} {time:>8.4} s  {}", memory.unwrap_or_default());
}

impl Bench {
    pub fn new() -> Self {
        let python = output(&["python3", "-c", "import sys; print(sys.executable)"]);
        Self { scratch: tempfile::tempdir().unwrap(), python }
    }

    pub fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    pub fn compile(&self, name: &str) -> String {
        let source = format!("{PROJECT}/benches/baselines/{name}.c");
        seconds(&["cc", "-O3", "-march=native", &source, "-o", &self.path(name)]);
        self.path(name)
    }
}
