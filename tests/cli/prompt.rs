//! The prompt, on a real pseudo-terminal.

use std::process::Command;
use std::time::Duration;

use expectrl::session::OsSession;
use expectrl::{Eof, Expect, Session};

use crate::support::Desk;

/// rustyline switches bracketed paste on each time that it is ready for a line.
const READY: &str = "\u{1b}[?2004h";
const CTRL_C: &str = "\u{3}";
const CTRL_D: &str = "\u{4}";
const UP: &str = "\u{1b}[A";

pub struct Terminal(OsSession);

impl Terminal {
    fn open(desk: &Desk, args: &[&str], home: Option<&str>) -> Self {
        let mut command = desk.command(args);
        if let Some(home) = home {
            command.env_remove("XDG_STATE_HOME").env("HOME", home);
        }
        Self::of(command)
    }

    pub fn of(mut command: Command) -> Self {
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        let mut session = Session::spawn(command).unwrap();
        session.set_expect_timeout(Some(Duration::from_secs(300)));
        Self(session)
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.0.expect(text).unwrap_or_else(|error| panic!("{text:?} was not shown: {error}"));
        self
    }

    /// Waits for the prompt, types, and waits for the answer.
    #[track_caller]
    pub fn types(&mut self, keys: &str, answer: &str) -> &mut Self {
        self.0.expect(READY).unwrap();
        self.0.send(keys).unwrap();
        self.0
            .expect(answer)
            .unwrap_or_else(|error| panic!("{keys:?} did not give {answer:?}: {error}"));
        self
    }

    pub fn leaves(&mut self) {
        self.types(CTRL_D, "\n").0.expect(Eof).unwrap();
    }
}

/// What the screen shows of a session. A dumb terminal gets it without any cursor movement.
pub fn on_a_dumb_terminal(desk: &Desk, seed: &str, lines: &[&str]) -> String {
    let mut command = desk.command(&["--seed", seed]);
    command.env("TERM", "dumb");
    let (mut session, mut screen) = (Session::spawn(command).unwrap(), String::new());
    session.set_expect_timeout(Some(Duration::from_secs(300)));
    for line in lines {
        screen += str::from_utf8(session.expect(" > ").unwrap().as_bytes()).unwrap();
        screen += &format!("{line}\n");
        session.send_line(line).unwrap();
    }
    screen + str::from_utf8(session.expect(Eof).unwrap().as_bytes()).unwrap()
}

#[test]
fn a_whole_game_with_completion_and_a_prize() {
    Terminal::open(&Desk::new(), &[], None)
        .types("load 9 6; roll\r", "`bank` to have 15 points")
        .types("ban\t\r", "Banked round 1")
        .types("repeat 4\r", "\n")
        .types("bnak\r", "did you mean `bank`?")
        .types("bank\r", "\n")
        .types("end\r", "Pick a prize with `buy 1`")
        .types("buy sti\t\r", "Bought 1 x Sticker")
        .types("account * 1111\r", "5555")
        .leaves();
}

#[test]
fn the_list_of_offers_keeps_the_quotes_in_a_prizes_name() {
    let desk = Desk::new();
    let prizes = r#"[{ name = 'Pizza 12"', cost = 10 }, { name = '"Pop" gun', cost = 20 }]"#;
    desk.write("rules.toml", format!("version = 1\nprizes = {prizes}"));
    Terminal::open(&desk, &["--rules", "rules.toml"], None)
        .types(&format!("buy \t\t{CTRL_C}"), r#""pop" gun  pizza 12""#)
        .leaves();
}

#[test]
fn a_bare_command_asks_until_the_answer_is_good() {
    Terminal::open(&Desk::new(), &[], None)
        .types("weight\r", "\n")
        .types("6.5\r", "Try again")
        .types("6\r", "\n")
        .types("6\r", "200 pounds")
        .types("coupons\r", "\n")
        .types(CTRL_C, "\n")
        .types("\u{1b}[200~for n in 1..2\n  coupons (n * 10)\nend\u{1b}[201~\r", "2 candy bars")
        .leaves();
}

#[test]
fn ctrl_c_stops_long_work_and_keeps_the_session() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["-i", "--threads", "1", "-e", "roll 9 6"], None);
    terminal.types("craps 1e12\r", "%").0.send(CTRL_C).unwrap();
    terminal.0.expect("interrupted").unwrap();
    terminal.types("half a line\u{3}", "To leave").types("points * 111\r", "1665").leaves();
}

#[test]
fn history_lasts_between_runs_and_a_missing_home_does_no_harm() {
    let desk = Desk::new();
    Terminal::open(&desk, &[], None).types("coupons 30\r", "3 candy bars").leaves();
    Terminal::open(&desk, &[], None).types(&format!("{UP}\r"), "3 candy bars").leaves();
    Terminal::open(&desk, &[], Some("/dev/null/nowhere"))
        .types("coupons 30\r", "3 candy bars")
        .leaves();
}

#[test]
fn a_killed_game_is_resumed_and_handed_in_whole() {
    let desk = Desk::new();
    let mut first = Terminal::open(&desk, &[], None);
    first.types("roll 9 6\r", "15 points").types("bank\r", "Banked");
    // While that prompt is open, its game is offered to no other.
    Terminal::open(&desk, &[], None).types("resume\r", "no earlier game").leaves();
    first.0.get_process_mut().kill(expectrl::process::unix::Signal::SIGKILL).unwrap();
    first.0.get_process().wait().unwrap();

    let mut second = Terminal::open(&desk, &[], None);
    second.0.expect("`resume` brings it back").unwrap();
    second
        .types("goal = 7\r", "\n")
        .types("coupons 1\r", "left")
        .types("resume\r", "Your game is back")
        .types("account * goal\r", "105")
        .types("roll 2 3\r", "5 points")
        .types("record game.jsonl\r", "Recording")
        .types("replay game.jsonl\r", "Consistent")
        .leaves();
    let replayed = desk.run(&["replay", "game.jsonl", "--json"]).ends(0);
    assert_eq!(replayed.each("kind"), serde_json::json!(["roll", "bank", "roll", "verdict"]));
}

#[test]
fn only_the_latest_twenty_games_of_the_prompt_are_kept() {
    let desk = Desk::new();
    let saved =
        || std::fs::read_dir(desk.path("state/fairground/games")).into_iter().flatten().count();
    desk.pipe(&["-e", "roll", "-i"], "roll").ends(0);
    Terminal::open(&desk, &[], None).types("help\r", "Scripting").leaves();
    assert_eq!(saved(), 0);
    (0..25).for_each(|old| desk.write(format!("state/fairground/games/{old}.jsonl"), ""));
    Terminal::open(&desk, &[], None).types("coupons 30\r", "3 candy bars").leaves();
    assert_eq!(saved(), 20);
}

#[test]
fn the_prompts_own_words_yield_to_variables() {
    let lines = [
        "6 * 7",
        "_ + 1",
        "w = 'xx'",
        "def f(a); end",
        "vars",
        "decode (w)",
        "help check",
        "vars = 3",
        "vars",
        "_ = 1",
        "9",
        "_",
        "quit",
    ];
    insta::assert_snapshot!(on_a_dumb_terminal(&Desk::new(), "1", &lines).replace('\r', ""));
}

#[test]
fn a_block_is_explained_while_open_and_recalled_whole() {
    Terminal::open(&Desk::new(), &[], None)
        .types("for n in [\r", "\n")
        .types("30]\r", "\n")
        .types("\r", "`end` closes it")
        .types("coupons n\r", "\n")
        .types("end\r", "3 candy bars")
        .types(&format!("{UP}\r"), "3 candy bars")
        .leaves();
}

#[test]
fn right_takes_an_earlier_line_and_tab_completes_a_method() {
    const RIGHT: &str = "\u{1b}[C";
    Terminal::open(&Desk::new(), &["--color", "always"], None)
        .types("myWord = 'dice'; print 1111 * 3\r", "3333")
        .types(&format!("myWord ={RIGHT}0\r"), "33330")
        .types("myWord.up\t)\r", "DICE")
        .types("clear\r", "\u{1b}[2J")
        .leaves();
}
