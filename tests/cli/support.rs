use std::cell::RefCell;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_fairground");

pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

/// Without the tool its tests are skipped, and that is said. CI allows no skipping.
pub fn is_installed(tool: &str) -> bool {
    let flag = if tool == "pdftotext" { "-v" } else { "--version" };
    let is_there =
        Command::new(tool).arg(flag).output().is_ok_and(|output| output.status.success());
    is_there || skip(&format!("{tool}, which is not installed"))
}

/// Always false.
fn skip(need: &str) -> bool {
    assert!(std::env::var_os("FAIRGROUND_NEEDS_COMPILERS").is_none(), "a test needs {need}");
    // The test harness hides `eprintln!`.
    let notice = format!("skipped: a test that needs {need}\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
    false
}

/// Whether `check` can run a program of this kind here, confined.
pub fn can_check(extension: &str) -> bool {
    static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
        !Desk::new()
            .run(&["check", "coupons", "nowhere", "--run", "{}"])
            .err
            .contains("--unconfined")
    });
    let tool = match extension {
        "py" => PYTHON,
        "java" => "javac",
        "c" => "cc",
        _ => "c++",
    };
    is_installed(tool) && (*CAN_CONFINE || skip("a system that can confine programs"))
}

/// A scratch folder to run the program in. It is the home folder too.
pub struct Desk {
    folder: TempDir,
    transcript: RefCell<String>,
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), transcript: RefCell::default() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn zip(&self, name: &str, entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) {
        let mut zip = zip::ZipWriter::new(fs::File::create(self.path(name)).unwrap());
        for (name, content) in entries {
            zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_ref()).unwrap();
        }
        zip.finish().unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(args)
            .current_dir(self.folder.path())
            .env("XDG_STATE_HOME", self.path("state"))
            .env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let ran = finish(self.command(args), input.as_ref());
        // Tests compare JSON fact by fact.
        let out = if args.contains(&"--json") { "" } else { &ran.out };
        let err = if ran.err.is_empty() {
            String::new()
        } else {
            format!("--- standard error\n{}", ran.err)
        };
        let call = shlex::try_join(args.iter().copied()).unwrap();
        *self.transcript.borrow_mut() +=
            &format!("$ fairground {call}\n{out}{err}--- status {}\n\n", ran.status);
        ran
    }

    /// All that a user has read so far: each call with its two streams and its status.
    pub fn transcript(&self) -> String {
        self.transcript.take()
    }

    /// Copies a file or folder of the project here, so that no output depends on where that lies.
    pub fn copy<'a>(&self, path: &'a str) -> &'a str {
        for entry in walkdir::WalkDir::new(project(path))
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            self.write(
                entry.path().strip_prefix(project("")).unwrap(),
                fs::read(entry.path()).unwrap(),
            );
        }
        path
    }

    /// The text of a recording of these lines.
    pub fn recording(&self, flags: &[&str], lines: &str) -> String {
        finish(self.command(&[flags, &["--record", "scratch.jsonl", "-e", lines]].concat()), b"")
            .ends(0);
        let text = self.read("scratch.jsonl");
        fs::remove_file(self.path("scratch.jsonl")).unwrap();
        text
    }
}

pub fn finish(command: Command, input: &[u8]) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Ran {
    #[track_caller]
    pub fn ends(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One fact of every JSON object, as a JSON list.
    pub fn each(&self, fact: &str) -> Value {
        self.json().iter().map(|object| object[fact].clone()).collect()
    }
}
