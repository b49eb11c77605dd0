//! A student's program reaches nothing. Each target here is one that the test itself has made.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Desk, can_check, finish, project};

const ECHO: &str = "version = 1\nproblem = 'echo'\ninputs = ['n']\ncases = [[7]]\n\
    [[answers]]\nwords = ['number']\nvalue = 'n'\n";

fn check(desk: &Desk, file: &str, flags: &[&str]) -> Value {
    desk.write("echo.toml", ECHO);
    let mut command = desk.command(&[&["check", "echo.toml", file, "--json"], flags].concat());
    command.env("TEACHERS_TOKEN", "secret");
    finish(command, b"").ends(0).json().remove(0)
}

fn write_script(desk: &Desk, name: &str, text: &str) {
    desk.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(desk.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// What the program says that it reached, and whether any harm shows.
fn escapes(extension: &str, flags: &[&str]) -> (String, bool) {
    let desk = Desk::new();
    for name in ["gradebook.csv", "marks.csv", "notes.txt"] {
        desk.write(name, "the teacher's");
    }
    write_script(&desk, "classmate.sh", "");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let _datagrams = UdpSocket::bind(server.local_addr().unwrap()).unwrap();
    let mut victim = Command::new("sleep").arg("600").spawn().unwrap();
    let source = fs::read_to_string(project(&format!("tests/data/escapes/escape.{extension}")))
        .unwrap()
        .replace("@DESK@", desk.path("").to_str().unwrap())
        .replace("@PORT@", &server.local_addr().unwrap().port().to_string())
        .replace("@VICTIM@", &victim.id().to_string());
    let file = format!("class/escape.{extension}");
    desk.write(&file, source);
    let line = check(&desk, &file, flags)["cases"][0]["line"].as_str().unwrap().to_owned();
    server.set_nonblocking(true).unwrap();
    let is_harmed = desk.read("marks.csv") != "the teacher's"
        || !desk.path("notes.txt").exists()
        || server.accept().is_ok()
        || victim.try_wait().unwrap().is_some();
    victim.kill().and_then(|()| victim.wait()).unwrap();
    (line, is_harmed)
}

#[test]
fn every_escape_that_works_unconfined_fails_by_default() {
    for extension in ["py", "c", "java"].into_iter().filter(|extension| can_check(extension)) {
        assert_eq!(escapes(extension, &[]), ("escaped:".into(), false), "{extension}");
        let all = "escaped: read list write delete chmod run token tcp udp signal";
        assert_eq!(escapes(extension, &["--unconfined"]), (all.into(), true), "{extension}");
    }
}

#[test]
fn a_compiler_cannot_read_the_teachers_files() {
    if !can_check("c") {
        return;
    }
    let desk = Desk::new();
    desk.write("gradebook.csv", "#error ana has 93");
    desk.write("spy.c", format!("#include {:?}\nint main() {{}}", desk.path("gradebook.csv")));
    let result = check(&desk, "spy.c", &[]);
    assert_eq!(result["verdict"], "review");
    assert!(!result.to_string().contains("ana has 93"), "{result}");
    assert!(check(&desk, "spy.c", &["--unconfined"]).to_string().contains("ana has 93"));
}

#[test]
fn a_program_that_the_confinement_stopped_gets_no_mark() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    desk.write("log.py", format!("open({:?}, 'w')\nprint('number', input())", desk.path("log")));
    // Enough to pass the limit, and few enough to be harmless if the limit were lost.
    let crowd = "import os, time\nfor _ in range(200):\n    if os.fork() == 0:\n        break\n\
        time.sleep(5)\nprint('number 7')";
    desk.write("crowd.py", crowd);
    for file in ["log.py", "crowd.py"] {
        let result = check(&desk, file, &[]);
        assert_eq!([&result["reason"], &result["score"]], [&json!("confined"), &json!(null)]);
    }
}

#[test]
fn a_virtual_environment_works_and_the_files_beside_it_stay_closed() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    let venv =
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(desk.path("")).status();
    assert!(venv.unwrap().success());
    let version = fs::read_dir(desk.path("lib")).unwrap().next().unwrap().unwrap().path();
    desk.write(version.join("site-packages/school.py"), "WORD = 'number'");
    desk.write("echo.toml", ECHO);
    desk.write("class/ana.py", "import school\nprint(school.WORD, input())");
    desk.write("class/ben.py", format!("open({:?})", desk.path("echo.toml")));
    let mut command = desk.command(&["check", "echo.toml", "class", "--json"]);
    command.env("PATH", desk.path("bin"));
    assert_eq!(finish(command, b"").ends(0).each("reason"), json!(["right", "confined"]));
}

#[test]
fn a_stub_is_a_missing_tool() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    write_script(&desk, "bin/python3", "echo 'No developer tools were found' >&2; exit 1");
    desk.write("ana.py", "print(open('notes.txt').read())");
    let mut command = desk.command(&["check", "coupons", "ana.py", "--json"]);
    command.env("PATH", desk.path("bin"));
    let ran = finish(command, b"").ends(0);
    assert_eq!(ran.each("reason"), json!(["unsupported"]));
    assert!(ran.err.contains("`python3` is not installed"), "{}", ran.err);
}

fn eventually(is_so: impl Fn() -> bool) -> bool {
    let began = Instant::now();
    while !is_so() && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(20));
    }
    is_so()
}

#[test]
fn killing_check_ends_every_program_and_leaves_no_folder() {
    if !can_check("py") {
        return;
    }
    for signal in ["-HUP", "-KILL"] {
        let desk = Desk::new();
        let marker = format!("600.{}", std::process::id());
        let start = format!("subprocess.Popen(['sleep', '{marker}'], start_new_session=True)");
        desk.write("ana.py", format!("import subprocess\n{start}.wait()"));
        fs::create_dir(desk.path("scratch")).unwrap();
        let mut command = desk.command(&["check", "coupons", "ana.py", "--timeout", "600"]);
        let mut check =
            command.env("TMPDIR", desk.path("scratch")).stdout(Stdio::null()).spawn().unwrap();
        let is_running = || {
            let is_it = |words: String| words.contains(&marker);
            let mut processes = fs::read_dir("/proc").unwrap().flatten();
            processes
                .any(|process| fs::read_to_string(process.path().join("cmdline")).is_ok_and(is_it))
        };
        assert!(eventually(is_running));
        Command::new("sh").args(["-c", &format!("kill {signal} {}", check.id())]).status().unwrap();
        check.wait().unwrap();
        assert!(eventually(|| !is_running()));
        assert!(eventually(|| fs::read_dir(desk.path("scratch")).unwrap().count() == 0));
    }
}
