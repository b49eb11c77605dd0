use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::games::adventure::lint::lint;
use crate::homework::{Assignment, ready_made};
use crate::language::Kind;
use crate::language::table::COMMANDS;
use crate::outcome::Error;
use crate::puzzles::sheet::Sheet;
use crate::render::{self, Page};
use crate::testing::{lines, run, seeded, session, some_lines, token_soup};
use crate::text::Source;

#[test]
fn the_examples_in_help_run() {
    for spec in crate::language::table::COMMANDS.iter().filter(|spec| spec.word != "record") {
        assert!(
            run(&mut session(0), spec.example).iter().all(|outcome| !outcome.is_failure()),
            "{}",
            spec.example
        );
    }
}

/// A real file, with a few stretches of it moved or replaced.
fn damaged(text: &'static str) -> impl Strategy<Value = String> {
    let scraps = prop::sample::select(vec![
        "",
        "0",
        "-1",
        "99999999999",
        "\"",
        "[",
        "\n",
        "true",
        "é",
        "[]",
    ]);
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, scraps), 1..4).prop_map(
        |edits| {
            let mut characters: Vec<char> = text.chars().collect();
            for (index, length, scrap) in edits {
                let start = index.index(characters.len() - length);
                characters.splice(start..start + length, scrap.chars());
            }
            characters.into_iter().collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_text_makes_a_session_panic(text in token_soup(), width in 0..50usize) {
        for outcome in run(&mut session(0), &text) {
            let mut page = Page::new(width);
            render::outcome(&mut page, &outcome);
            let is_json = serde_json::from_str::<serde_json::Value>(&render::json(&outcome)).is_ok();
            prop_assert!(is_json && !page.plain().contains(char::from(27)));
        }
    }

    #[test]
    fn a_damaged_data_file_is_read_or_refused_with_a_place(
        story in damaged(include_str!("../../scripts/lighthouse.toml")),
        rules in damaged(include_str!("../../scripts/house-rules.toml")),
        sheet in damaged(include_str!("../puzzles/sheet/coupons.toml")),
    ) {
        let source = |text: &String| Source::new("file", text);
        let errors = [
            Story::read_draft(source(&story)).map(|story| drop((lint(&story), render::story::map(&story)))),
            Rules::read(source(&rules)).map(drop),
            Sheet::read(source(&sheet)).map(drop),
        ];
        for error in errors.into_iter().filter_map(Result::err) {
            prop_assert!(render::plain(&Error::unplaced(error).into()).contains("--> file:"));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_refused_command_changes_nothing(lines in some_lines(), seed in 0..100u64) {
        let mut session = session(seed);
        let snapshot = |session: &Session| {
            let State { adventure, .. } = &session.state;
            let rest = State { adventure: None, ..session.state.clone() };
            format!("{rest:?} {:?} {}", adventure.as_ref().map(|game| (game.position, game.fight, game.deaths, game.given)), session.last_facts())
        };
        for line in lines {
            let before = snapshot(&session);
            if let [only] = &run(&mut session, line)[..] && only.is_failure() {
                prop_assert_eq!(snapshot(&session), before);
            }
        }
    }

    #[test]
    fn every_outcome_fits_a_narrow_screen(lines in some_lines(), width in 20..60usize) {
        let mut session = session(1);
        for outcome in lines.into_iter().flat_map(|line| run(&mut session, line)) {
            let mut page = Page::new(width);
            render::outcome(&mut page, &outcome);
            let may_be_copied = matches!(*outcome, Outcome::Print(_) | Outcome::Encode(_));
            prop_assert!(may_be_copied || page.plain().lines().all(|line| line.chars().count() <= width), "{}", page.plain());
        }
    }
}

#[test]
fn each_kind_lists_the_facts_that_it_has() {
    let (mut session, mut found) = (session(1), BTreeMap::<&str, BTreeSet<String>>::new());
    let homework = Assignment::read(Source::new("", ready_made(0, &session.meter)), &session.meter)
        .ok()
        .unwrap();
    session.coursework =
        Arc::new(homework).begin(None, Seed::from_number(1), Meter::free()).coursework;
    for outcome in lines()
        .iter()
        .chain(&["rules", "goals", "new; repeat 5; roll 9 6; bank; end; buy 1"])
        .chain(COMMANDS.iter().map(|spec| &spec.example))
        .flat_map(|line| run(&mut session, line))
    {
        let facts = crate::render::facts(&outcome);
        found
            .entry(outcome.kind().word())
            .or_default()
            .extend(facts.as_object().unwrap().keys().cloned());
    }
    for word in Kind::WORDS {
        let listed = Kind::named(word).unwrap().facts().map(String::from).collect();
        assert_eq!(found.get(word), Some(&listed), "{word}");
    }
}
