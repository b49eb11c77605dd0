use proptest::prelude::*;

use super::*;
use crate::games::adventure::lint::lint;
use crate::language::Kind;
use crate::language::table::COMMANDS;
use crate::outcome::Error;
use crate::puzzles::sheet::Sheet;
use crate::render::{self, Page};
use crate::testing::{LINES, run, seeded, session, some_lines, token_soup};
use crate::text::Source;

/// The last outcome's text, or its code if it is an error.
fn result(text: &str) -> String {
    let mut session = session(0);
    session.meter = Meter::free();
    let outcome = run(&mut session, text).pop().unwrap();
    match &*outcome {
        Outcome::Error(refused) => refused.error.cause.code().to_owned(),
        other => render::plain(other).trim().to_owned(),
    }
}

#[test]
fn expressions_agree_with_python() {
    for (expression, value) in [
        ("7 // -2, 7 % -2, -7.5 // 2, -7.5 % 2, 1 // 0.1", "-4 -1 -4.0 0.5 9.0"),
        ("6 / 3, 0.1 + 0.2, 2 - -2, true + true", "2.0 0.30000000000000004 4 2"),
        ("1 < 2 < 2, 1 == 1.0, '1' == 1, [1, [2]] == [1, [2.0]]", "false true false true"),
        ("9007199254740993 == 9007199254740992.0", "false"),
        ("0 or 'x', 1 and [], not 1 == 2, 3 not in [1]", "x [] true true"),
        ("'ab' * 2 + 'c', [0] * 2, 'héllo'[1], [1, 2][-1], len('héllo')", "ababc [0, 0] é 2 5"),
        ("false and 1 // 0, str(1) + lower('A'), ['a\\n']", "false 1a [\"a\\n\"]"),
    ] {
        assert_eq!(result(&format!("print {expression}")), value);
    }
}

#[test]
fn each_refusal_has_its_code() {
    for (text, code) in [
        ("rol", "unknown_command"),
        ("coupons 1 2", "syntax"),
        ("coupons -1", "value"),
        ("print [1][1]", "value"),
        ("print (-9223372036854775807 - 1) // -1", "value"),
        ("load 7; craps 1", "value"),
        ("buy 1", "state"),
        ("cover", "state"),
        ("source nothing.fair", "file"),
        ("record game.jsonl", "file"),
    ] {
        assert_eq!(result(text), code, "{text}");
    }
}

#[test]
fn limits_hold_just_under_and_refuse_just_over() {
    for (under, value, over) in [
        ("x = 'a' * 16777216; print len(x)", "16777216", "x = 'a' * 16777216 + 'a'"),
        (
            "x = 1; repeat 64; x = [x]; end; print len(str(x))",
            "129",
            "x = 1; repeat 65; x = [x]; end",
        ),
        (
            "n = 0; repeat 2; repeat 49999999; n += 1; end; end; print n",
            "99999998",
            "repeat 2; repeat 50000000; end; end",
        ),
        (
            "def f(n); if n > 1; f(n - 1); end; return n; end; print f(1000)",
            "1000",
            "def f(n); if n > 1; f(n - 1); end; end; f(1001)",
        ),
        ("roll until rolls == 100000; print rolls", "100000", "roll until rolls == 100001"),
        (
            "simulate 1 bank when rolls == 100000; print last.mean_rolls",
            "500000.0",
            "simulate 1 bank when rolls == 100001",
        ),
        ("roll 1000d1000; print len(last.dice)", "1000", "roll 1001d2"),
        ("load 1000; roll d1000; print last.total", "1000", "roll d1001"),
        ("odds 101d100; print len(last.outcomes)", "10000", "odds 10d1000+d11"),
        ("emilia 9223372036854775807; print last.is_emilia", "false", "emilia 9223372036854775808"),
        (
            "emilia count 1e14..(100000000099999); print last.to - last.from",
            "99999",
            "emilia count 1e14..(100000000100000)",
        ),
    ] {
        assert_eq!(result(under), value, "{under}");
        assert_eq!(result(over), "limit", "{over}");
    }
    for hopeless in [
        "craps 1000000000001",
        "simulate 100000001 bank when true",
        "emilia 1..1e12",
        "x = 'a'; while true; x = x + x; end",
        "x = [1]; while true; x = [x, x]; end",
    ] {
        assert_eq!(result(hopeless), "limit", "{hopeless}");
    }
}

#[test]
fn past_a_million_outcomes_only_count_is_refused() {
    assert_eq!(result("repeat 1e6; coupons 1; end; print count(coupons)"), "1000000");
    assert_eq!(result("repeat 1000001; coupons 1; end; print count(coupons)"), "limit");
    assert_eq!(result("repeat 1000001; coupons 1; end; coupons 13; print last.gumballs"), "1");
}

#[test]
fn a_mistyped_condition_costs_no_roll() {
    assert_eq!(result("expect error roll until pionts > 5; print rolls"), "0");
}

#[test]
fn every_way_to_write_a_strategy_plays_the_same_games() {
    let mean = |condition: &str| {
        result(&format!("goal = 20; simulate 3000 bank when {condition}; print last.mean"))
    };
    for (fast, general) in [
        ("points >= goal", "points + 0 >= 20"),
        (
            "points > 30 or rolls == 9 and account < 50 or sixes >= 1",
            "not (points <= 30 and not (rolls == 9 and 50 > account) and sixes < 1)",
        ),
        ("round <= 2 or points >= 10", "round in [1, 2] or 10 <= points"),
    ] {
        assert_eq!(mean(fast), mean(general));
        assert!(mean(fast).parse::<f64>().unwrap() > 10.0);
    }
}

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
    let (mut session, mut found) =
        (session(1), std::collections::BTreeMap::<&str, std::collections::BTreeSet<String>>::new());
    for outcome in LINES
        .iter()
        .chain(&["rules", "new; repeat 5; roll 9 6; bank; end; buy 1"])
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
