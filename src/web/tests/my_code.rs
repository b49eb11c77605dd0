//! The editor's files: running them, judging them, and carrying them in a recording.

use super::Player;
use crate::text::Source;
use crate::web::protocol::{
    Beginning, Case, CodeFile, Elsewhere, Homework, PageRequest, Tick, View,
};
use crate::web::{code, files, recordings};

const WEEK_3: &str = include_str!("../../../scripts/homework.toml");
const TRIPLE: &str = "def triple(n):\n    return n * 3\n";
const TAX: &str = r#"
version = 2
title = "Tax"

[[goals]]
title = "Add the tax"
file = "tax.py"
starter = "price = 0"
solution = "print('Total:', int(input()) * 2)"
runs = ["5", "0"]
"#;

fn setting(assignment: &str) -> Beginning {
    let (assignment, player) = (Some(assignment.into()), Some("Ana".into()));
    Beginning { assignment, player, ..Beginning::default() }
}

fn doing(assignment: &str) -> Player {
    Player::begins(setting(assignment)).0
}

fn checked(player: &mut Player) -> Homework {
    player.asks(PageRequest::Check).homework.unwrap()
}

fn names(files: &[CodeFile]) -> Vec<&str> {
    files.iter().map(|file| &*file.name).collect()
}

fn output(player: &mut Player, name: &str, text: &str) -> String {
    player.sees();
    player.runs(name, text);
    player.sees()[1..].join("\n")
}

/// As the page does with a recording that is opened, or has a new username.
fn follows(view: View) -> Player {
    let (Some(Elsewhere::Recording { text, files, .. })
    | Some(Elsewhere::Renamed { text, files, .. })) = view.effects.elsewhere
    else {
        panic!("it leads to no other work");
    };
    Player::begins_with(files, Beginning { recording: text, ..Beginning::default() }).0
}

#[test]
fn the_editor_starts_with_what_the_goals_ask_for() {
    assert_eq!(names(&Player::new("1").files), [files::SCRIPT]);
    let first = |assignment| doing(assignment).files.remove(0);
    let (function, program) = (first(WEEK_3), first(TAX));
    assert_eq!((&*function.name, &*function.text), ("main.py", "def triple(n):\n    pass\n"));
    assert_eq!((&*program.name, &*program.text), ("tax.py", "price = 0\n"));
}

#[test]
fn a_run_starts_afresh_and_a_deleted_helper_is_gone() {
    let mut player = doing(WEEK_3);
    let caller = "def triple(n):\n    return helper(n)\nprint(triple(2))\n";
    let whole = format!("def helper(n):\n    return 3 * n\n{caller}");
    assert!(output(&mut player, "main.py", &whole).starts_with('6'));
    assert_eq!(checked(&mut player).goals[1].tick, Tick::Met);
    assert!(output(&mut player, "main.py", caller).contains("NameError"));
    assert_eq!(checked(&mut player).goals[1].tick, Tick::Unmet);
    assert!(!player.download().unwrap().contains("def helper"));
}

#[test]
fn a_stub_does_not_take_the_marks_of_a_typed_function() {
    let mut player = doing(WEEK_3);
    player.types(TRIPLE);
    player.runs("main.py", "def triple(n):\n    pass\n");
    assert_eq!(checked(&mut player).goals[1].tick, Tick::Met);
}

#[test]
fn a_python_file_imports_its_neighbour_and_its_exit_ends_only_itself() {
    let mut player = Player::new("1");
    player.writes("bank.py", "account = 7");
    let program = "import os, sys, bank\nprint(1)\nos.system('clear')\nprint(bank.account)\nsys.exit()\nprint(0)";
    player.runs("main.py", program);
    assert_eq!(player.sees(), ["7", "Your code has run to its end."]);
    player.types("print account");
    assert_eq!(player.sees().pop().unwrap(), "0");
}

#[test]
fn a_program_that_is_stopped_says_where() {
    let mut player = Player::new("1");
    player.runs("main.py", "print(1)\nname = input('Name? ')");
    player.asks(PageRequest::Cancel);
    assert!(player.sees().ends_with(&["Name? ".into(), "Stopped at line 2 of main.py.".into()]));
}

#[test]
fn output_without_end_is_stopped() {
    for endless in ["while True: print(1)", "while True: print('x' * 999, end='')"] {
        let printed = output(&mut Player::new("1"), "main.py", endless);
        assert!(printed.ends_with("look for a loop that never ends"));
    }
}

#[test]
fn variables_that_would_fill_the_browser_are_usable_but_not_saved() {
    let mut player = Player::new("1");
    let view = player.runs("main.py", "texts = [str(n) * 9000000 for n in range(9)]");
    assert!(view.variables.is_empty() && player.sees().concat().contains("too large to be saved"));
    player.types("len(texts)");
    assert_eq!(player.sees()[1], "9");
    assert_eq!(player.types("texts = 1").variables.len(), 1);
}

#[test]
fn an_error_is_blamed_on_its_place_as_the_editor_counts() {
    let mut player = doing(WEEK_3);
    let text = "# é😀\ndef triple(n):\n    return n * three";
    player.writes("main.py", text);
    let blamed = player.asks(PageRequest::Check).failures.remove(0).problem;
    let units: Vec<u16> = text.encode_utf16().collect();
    assert_eq!(String::from_utf16(&units[blamed.from..blamed.to]).unwrap(), "three");
    let typo = code::problems(&Source::new("a.py", "whlie n > 0:\n    pass")).remove(0);
    assert!((typo.from, typo.to) == (0, 5) && typo.message.contains("did you mean `while`"));
}

#[test]
fn a_failing_run_comes_first_with_its_difference_and_can_be_watched() {
    let mut player = doing(TAX);
    player.writes("tax.py", "print('Total:', int(input('Price? ')) * 3)");
    let homework = checked(&mut player);
    assert!(!homework.has_play);
    let failing = &homework.goals[0].trials[0];
    let (expected, got) = failing.sides.as_ref().unwrap();
    assert_eq!([&expected.differing, &got.differing], [&Some("10".into()), &Some("15".into())]);
    assert_eq!(failing.case, Some(Case::Typed { lines: "5".into(), draws: Vec::new() }));

    player.sees();
    player.asks(PageRequest::Run { file: "tax.py".into(), case: failing.case.clone() });
    assert_eq!(player.sees()[1..3], ["Price? 5", "Total: 15"]);
}

/// What is shown when the first case that fails is run.
fn watched(problem: &str, code: &str) -> (Player, String) {
    let goal = format!("[[goals]]\ntitle = 'A'\nfile = 'a.py'\nproblem = '{problem}'\n");
    let mut player = doing(&format!("version = 2\ntitle = 'One'\n{goal}"));
    player.writes("a.py", code);
    let case = checked(&mut player).goals.remove(0).trials.remove(0).case;
    assert!(case.is_some());
    player.sees();
    player.asks(PageRequest::Run { file: "a.py".into(), case });
    let shown = player.sees().join("\n");
    (player, shown)
}

#[test]
fn a_case_is_typed_as_the_checker_typed_it() {
    let code = "print('Hi', input('Name? '))\nprint('A' * len(input('Message? ')))";
    let (_, shown) = watched("decode", code);
    assert!(shown.contains("Name? Robin\nHi Robin\nMessage? "), "{shown}");
    assert!(shown.ends_with("Your code has run to its end."), "{shown}");
}

#[test]
fn the_shortest_wrong_game_is_played_on_its_dice_whatever_the_seed() {
    let halves_down = include_str!("../../../scripts/culminating/ben/ICS3UmultiplierGame.py");
    let seeded = halves_down.replace("import random", "import random; random.seed(1)");
    let (mut player, shown) = watched("multiplier", &seeded);
    let rolls: Vec<&str> = shown.lines().filter(|line| line.starts_with("You ")).collect();
    assert_eq!(
        rolls,
        [
            "You rolled a 4 and a 5",
            "You have 9 points",
            "You rolled a 4 and a 3",
            "You have 4 points"
        ]
    );

    player.asks(PageRequest::Cancel);
    player.types("random.seed(1); print(random.randint(1, 100))");
    assert_eq!(player.sees().last().unwrap(), "18");
}

#[test]
fn a_homework_without_play_has_no_dice_or_sheets() {
    let mut player = doing(TAX);
    let view = player.types("sheet craps");
    assert!(view.moves.is_empty() && view.status.is_empty());
    assert!(player.sees().concat().contains("this homework has no sheets"));
}

#[test]
fn a_download_carries_every_file_as_it_stands() {
    let mut player = doing(WEEK_3);
    player.types("roll");
    player.writes("main.py", TRIPLE);
    player.writes("notes.py", "print((");
    let mut elsewhere = follows(doing(WEEK_3).opens("ana.jsonl", player.download().unwrap()));
    assert_eq!(elsewhere.files, player.files);
    assert_eq!(elsewhere.download(), player.download());
    assert_eq!(checked(&mut elsewhere).goals[1].tick, Tick::Met);
}

#[test]
fn a_new_username_takes_the_code_and_leaves_play_on_other_dice() {
    let mut player = doing(WEEK_3);
    player.types("repeat 5; roll; bank; end");
    player.writes("main.py", TRIPLE);
    assert!(checked(&mut player).renaming.contains("has to be played again"));
    let mut renamed = follows(player.asks(PageRequest::Rename { player: "anna".into() }));
    let homework = checked(&mut renamed);
    assert_eq!(homework.player, "anna");
    assert_eq!([homework.goals[0].tick, homework.goals[1].tick], [Tick::Unmet, Tick::Met]);
}

#[test]
fn work_with_one_text_of_code_keeps_that_text_and_its_marks() {
    let mut player = doing(WEEK_3);
    player.types(TRIPLE);
    let recording = player.recording();
    assert_eq!(names(&recordings::files_of_old_work(&recording, TRIPLE)), [files::SCRIPT]);

    let unrun = "def triple(n):\n    return n * 4\n";
    let files = recordings::files_of_old_work(&recording, unrun);
    let (mut back, _) = Player::begins_with(files, Beginning { recording, ..setting(WEEK_3) });
    assert_eq!(back.files[0].text, unrun);
    assert_eq!(checked(&mut back).goals[1].tick, Tick::Met);
}

#[test]
fn a_new_file_needs_a_name_that_python_can_import() {
    let name = |typed| files::new_name(typed, &["main.py".to_owned()]);
    assert_eq!(name(" helpers ").unwrap(), "helpers.py");
    assert!(["", "MAIN", "../a.py", "a b", ".py"].map(name).iter().all(Result::is_err));
}
