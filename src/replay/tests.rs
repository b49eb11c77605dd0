use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::testing::{Disk, run, seeded, session, some_lines};

/// Records `lines`, starting only after the first `late` of them.
fn recorded(lines: &[&str], late: usize, room: usize) -> (Session, String) {
    let (mut session, mut disk) = (session(7), Disk::with_room(room));
    let (before, after) = lines.split_at(late.min(lines.len()));
    before.iter().for_each(|line| drop(run(&mut session, line)));
    session.record(Path::new("game"), &mut disk).unwrap();
    after.iter().for_each(|line| drop(run(&mut session, line)));
    (session, disk.text())
}

fn replayed(text: &str) -> Replay {
    replay(text.as_bytes(), session(0).meter, &mut drop)
}

fn verdict(text: &str) -> (&'static str, usize) {
    replayed(text)
        .finding
        .map_or(("consistent", 0), |finding| (finding.status().word(), finding.line))
}

/// Changes the `target`th number, truth or text inside `value`, and counts them down.
fn change(value: &mut Json, target: &mut isize) {
    match value {
        Json::Array(items) => return items.iter_mut().for_each(|item| change(item, target)),
        Json::Object(facts) => {
            let compared =
                facts.iter_mut().filter(|(name, _)| !["input", "story"].contains(&name.as_str()));
            return compared.for_each(|(_, fact)| change(fact, target));
        }
        _ if *target != 0 => {}
        Json::Bool(truth) => *truth = !*truth,
        Json::Number(number) => *value = (number.as_f64().unwrap() + 1.0).into(),
        other => *other = "edited".into(),
    }
    *target -= 1;
}

#[test]
fn a_recording_that_passed_through_other_programs_is_still_consistent() {
    let text = recorded(&["roll 9 6; bank"], 0, usize::MAX).1;
    let rewritten = text.replace(":15,", ":15.0,").replace(":5,", ":5.0,").replace('"', "”");
    for saved in [rewritten, format!("# My game\n```json\n{text}```")] {
        assert!(recording::looks_like_one(&saved));
        assert_eq!((verdict(&saved), replayed(&saved).summary.lines.len()), (("consistent", 0), 2));
    }
}

#[test]
fn a_replay_stops_at_its_allowance() {
    let header = recorded(&[], 0, usize::MAX).1;
    let endless = replayed(&format!("{header}{{\"kind\":\"craps\",\"input\":\"craps 1e12\"}}\n"));
    assert!(matches!(endless.finding.unwrap().fault, ReplayFault::Halt(Halt::OutOfWork)));
}

#[test]
fn a_full_disk_refuses_the_command_and_keeps_the_rest() {
    let (session, text) = recorded(&["repeat 50; roll; end"], 0, 2_000);
    let rolls = session.state.game.score.rolls as usize;
    assert!((5..50).contains(&rolls));
    assert_eq!((verdict(&text), text.lines().count()), (("consistent", 0), rolls + 1));
}

proptest! {
    #![proptest_config(seeded(150))]

    /// This also shows that each canonical command parses back to itself.
    #[test]
    fn any_session_replays_as_consistent(lines in some_lines(), late in 0..30usize) {
        let (session, text) = recorded(&lines, late, usize::MAX);
        let replay = replayed(&text);
        prop_assert!(replay.finding.is_none(), "{:?}", replay.finding);
        prop_assert_eq!(&replay.session.unwrap().state.game, &session.state.game);
        prop_assert_eq!(recorded(&lines, 0, usize::MAX).1, text);
    }

    #[test]
    fn any_changed_fact_is_caught(lines in some_lines(), line in any::<prop::sample::Index>(), fact in any::<prop::sample::Index>()) {
        let text = recorded(&[&lines[..], &["status"]].concat(), 0, usize::MAX).1;
        let mut entries: Vec<Json> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let (index, mut count) = (1 + line.index(entries.len() - 1), -1);
        change(&mut entries[index], &mut count);
        change(&mut entries[index], &mut (fact.index((-count - 1) as usize) as isize));
        let edited: Vec<String> = entries.iter().map(Json::to_string).collect();
        prop_assert_eq!(verdict(&edited.join("\n")), ("mismatch", index + 1));
    }

    #[test]
    fn a_recording_cut_anywhere_keeps_its_whole_lines(lines in some_lines(), cut in any::<prop::sample::Index>()) {
        let text = recorded(&lines, 0, usize::MAX).1;
        let header = text.find('\n').unwrap();
        let kept = &text.as_bytes()[..header + cut.index(text.len() - header)];
        let replay = replay(kept, session(0).meter, &mut drop);
        prop_assert!(replay.finding.is_none(), "{:?}", replay.finding);
        prop_assert!(replay.summary.lines.len() + 1 >= kept.iter().filter(|&&byte| byte == b'\n').count());
    }

    #[test]
    fn no_bytes_make_the_reader_panic(lines in some_lines(), edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = recorded(&lines, 0, usize::MAX).1.into_bytes();
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        let replay = replay(&bytes[..], session(0).meter, &mut drop);
        prop_assert!(replay.verdict()["status"].is_string());
    }
}

#[test]
fn a_function_keeps_its_language_and_its_class() {
    let (mut session, mut disk) = (session(7), Disk::with_room(usize::MAX));
    session.record(Path::new("game"), &mut disk).unwrap();
    let code = "class Bank:\n    pass\ndef points(): return 4\ndef f(): return [points][0](), Bank.__name__";
    session.run_script(&Arc::new(Source::new("mine.py", code)), &mut disk);
    let mut session = replayed(&disk.text()).session.unwrap();
    session.bring_back_functions();
    assert_eq!(crate::render::plain(&run(&mut session, "print f()")[0]), "(4, 'Bank')\n");
}

#[test]
fn a_condition_is_recorded_without_variables() {
    let set = "import math; from math import floor; pair = (3, 4); odd = {5}; r = range(20, 99)";
    for (typed, written) in [
        ("POINTS >= pair[1] * 5", "points >= 20"),
        ("rolls in pair or rolls in odd", "rolls in (3, 4) or rolls in {5}"),
        ("points in r or rolls > 9", "points in range(20, 99) or rolls > 9"),
        ("floor(points / 2) > round(9.9)", "math.floor(points / 2) > 10"),
        ("math.floor(points) > math.floor(math.pi)", "math.floor(points) > 3"),
        ("list(pair).count(rolls) == 1", "[3, 4].count(rolls) == 1"),
        ("any(rolls == a + b for a, b in zip(pair, pair))", "zip((3, 4), (3, 4))"),
    ] {
        let text = recorded(&[set, &format!("simulate 5 bank when {typed}")], 0, usize::MAX).1;
        assert!(text.contains(written), "{typed}: {text}");
        assert_eq!(verdict(&text), ("consistent", 0), "{typed}");
    }
}
