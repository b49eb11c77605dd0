//! Putting outcomes and errors into words. Nothing below this folder does.

mod adventure;
mod bars;
pub mod built_ins;
mod chance;
pub mod errors;
pub mod goals;
pub mod help;
mod multiplier;
mod page;
mod puzzles;
pub mod scripting;
pub mod sheet;
pub mod story;
mod table;
mod theme;
pub mod words;

pub(crate) use page::styled;
pub use page::{DEFAULT_WIDTH, Page, Styled};
pub use table::Table;
pub use theme::{Role, Theme};

use crate::outcome::{Notice, Outcome};
use crate::text::json_line;

pub fn outcome(page: &mut Page, outcome: &Outcome) {
    match outcome {
        Outcome::Roll(roll) => multiplier::roll(page, &roll.facts),
        Outcome::Bank(bank) => multiplier::bank(page, &bank.facts),
        Outcome::Stats(stats) => multiplier::stats(page, stats),
        Outcome::Prizes(shelf) => multiplier::shelf(page, shelf),
        Outcome::Buy(purchase) => multiplier::purchase(page, &purchase.facts),
        Outcome::Status(standing) => multiplier::status(page, standing),
        Outcome::New(standing) => multiplier::new_game(page, standing),
        Outcome::Simulate(simulation) => chance::simulation(page, simulation),
        Outcome::Puzzle(solved) => puzzles::solution(page, &solved.solution),
        Outcome::EmiliaRange(census) => puzzles::census(page, census),
        Outcome::Decode(cipher) => puzzles::decoded(page, cipher),
        Outcome::Encode(cipher) => puzzles::encoded(page, cipher),
        Outcome::Craps(series) => chance::craps(page, &series.facts),
        Outcome::Dice(roll) => chance::dice(page, roll),
        Outcome::Odds(odds) => chance::odds(page, odds),
        Outcome::Adventure(played) => adventure::turn(page, &played.facts),
        Outcome::Sheet(shown) => sheet::show(page, &shown.sheet),
        Outcome::Seed(seeded) => scripting::seed(page, seeded),
        Outcome::Load(queued) => scripting::load(page, queued),
        Outcome::Print(printed) => scripting::print(page, printed),
        Outcome::Expect(checked) => scripting::expect(page, checked),
        Outcome::Error(refused) => errors::show(page, &refused.error),
        Outcome::Goals(progress) => goals::show(page, progress),
        Outcome::Help(helped) => help::show(page, &helped.topic),
        Outcome::Rules(explained) => puzzles::rules(page, explained),
    }
}

pub fn notice(page: &mut Page, notice: &Notice) {
    match notice {
        Notice::Recording(path) => {
            page.say(format!("Recording this session in {}.", path.display()));
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fair")) {
                page.warn(format!("a recording is no script, and its name usually ends in `.jsonl`. It can still be handed in, and `fairground replay {} --as-script` makes a script of it.", words::file_name(&path.to_string_lossy())));
            }
        }
        Notice::NotSaved(cause) => page.warn(format!(
            "this session is not saved by itself: {}. To keep it, type `record game.jsonl`.",
            errors::explain(cause).message
        )),
        Notice::TooLongToGrade => page.warn(
            "this recording now holds more work than `grade` will replay. To hand in a game, \
             start a new session with smaller simulations.",
        ),
        Notice::RunBegins | Notice::RunEnds | Notice::ClearScreen | Notice::Quit(_) => {}
    }
}

/// An outcome as it looks without a terminal.
pub fn plain(shown: &Outcome) -> String {
    if let Outcome::Print(printed) = shown {
        return printed.text.clone();
    }
    let mut page = Page::default();
    outcome(&mut page, shown);
    page.plain()
}

/// The prose among an outcome's facts.
pub fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Error(refused) => errors::explain(&refused.error.cause).in_one_line(),
        _ => plain(outcome).trim().to_owned(),
    }
}

/// What `--json`, `last` and `count` all see.
pub fn facts(outcome: &Outcome) -> serde_json::Value {
    let mut facts = serde_json::to_value(outcome).unwrap_or_default();
    match outcome {
        Outcome::Error(_) => facts["message"] = describe(outcome).into(),
        Outcome::Help(_) | Outcome::Rules(_) => facts["text"] = describe(outcome).into(),
        _ => {}
    }
    facts
}

pub fn json(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Error(_) | Outcome::Help(_) | Outcome::Rules(_) => json_line(&facts(outcome)),
        _ => json_line(outcome),
    }
}
