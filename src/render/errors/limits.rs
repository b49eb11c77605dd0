//! Words for the limits.

use super::Explanation;
use crate::limits::Limit;
use crate::limits::puzzles::MOST_NEIGHBOURS;
use crate::render::words::{here, number};

pub fn explain(limit: Limit) -> Explanation {
    let (most, size) = (number(limit.max()), format!("{} MiB", limit.max() >> 20));
    let (subject, bound, help) = match limit {
        Limit::ScriptBytes => ("the script", size, "split it, or use a loop"),
        Limit::OpenScriptBytes => {
            ("the size of the running scripts", size, "check that no script sources itself")
        }
        Limit::LineBytes => ("the line", size, "split it into several"),
        Limit::BlockBytes => {
            ("the block", size, "split it into several, and check that no script sources itself")
        }
        Limit::ValueBytes => {
            ("the value to show or keep", size, "use a part of it, such as `items[:10]`")
        }
        Limit::ObjectBytes => (
            "the value",
            size,
            "look for a text, list or number that grows in a loop; `for n in range(...)` needs no list",
        ),
        Limit::StepWork => (
            "the work of this one step",
            "a few seconds' worth".to_owned(),
            "use smaller numbers, or fewer items",
        ),
        Limit::ValueDepth => (
            "the depth of values inside values",
            format!("{most} levels"),
            "look for a loop that wraps a value, such as `items = [items, item]`; `append` adds to a list",
        ),
        Limit::VariableBytes | Limit::GoalBytes => (
            "the size of all variables",
            size,
            "look for something that grows in a loop, and set large ones to `None` when you are done with them",
        ),
        Limit::DataFileBytes => ("the file", size, "check that it is the right file"),
        Limit::PageFileBytes => {
            ("a file in the browser", size, "the installed program takes larger ones")
        }
        Limit::ClassBytes => (
            "the class in the browser",
            size,
            "mark one class at a time, or use the installed program",
        ),
        Limit::GradebookBytes => ("the gradebook", size, "export one class at a time"),
        Limit::RecordingBytes => ("the recording", size, "record a shorter session"),
        Limit::RecordingLineBytes => ("a line of the recording", size, "use a shorter message"),
        Limit::RecordedStoryBytes => {
            ("the size of the recording's stories", size, "go on in a new session")
        }
        Limit::JournalOutcomes => ("the session's history", format!("{most} outcomes"), HISTORY),
        Limit::JournalBytes => ("the session's history", size, HISTORY),
        Limit::Nesting => (
            "the nesting",
            format!("{most} levels"),
            "use fewer levels, and check that no script sources itself",
        ),
        Limit::RollsInARow => ("the round", format!("{most} rolls"), "bank sooner"),
        Limit::LoopPasses => (
            "the number of loop passes and calls",
            most,
            "check that the loop or the recursion can end, or make it shorter",
        ),
        Limit::Calls => (
            "the recursion",
            format!("{most} calls"),
            "check that the function has a case in which it returns without calling itself",
        ),
        Limit::CrapsGames => {
            ("the number of games", most, "`craps 1e9` is already within 0.01% of the exact chance")
        }
        Limit::SimulatedGames => {
            ("the number of games", most, "a million games is plenty for most strategies")
        }
        Limit::WholeNumber => ("the number", most, "use a smaller one"),
        Limit::EmiliaRangeEnd => {
            let help =
                format!("beyond that, a range may hold up to {} numbers", number(MOST_NEIGHBOURS));
            return Explanation::new(format!("the range's end is past the limit of {most}"), help);
        }
        Limit::EmiliaListed => {
            ("the list", format!("{most} numbers"), "`emilia count` counts them without a list")
        }
        Limit::Dice => ("the number of dice", most, "use fewer"),
        Limit::Sides => ("the die", format!("{most} sides"), "use a smaller one"),
        Limit::OddsOutcomes => {
            ("the number of different totals", most, "use fewer dice, or fewer sides")
        }
        Limit::LoadedFaces => (
            "the queue",
            format!("{most} faces"),
            "roll some of them first; `load none` empties it",
        ),
        Limit::SeedCharacters => ("the seed", format!("{most} characters"), "use a shorter one"),
        Limit::TestSeeds => ("the number of seeds", most, "use a shorter range"),
        Limit::ClassFiles => {
            ("the number of files", most, "mark one class at a time, or use the installed program")
        }
        Limit::SubmittedFiles | Limit::SubmittedZips | Limit::SavedGames => {
            ("the number of files", most, "hand in fewer")
        }
        Limit::SubmittedBytes => ("the submission", size, "hand in only the work itself"),
        Limit::TableCells => ("the table", format!("{most} cells"), "export one class at a time"),
        Limit::CodeBytes => ("the code", size, "keep only the code that the goals ask for"),
        Limit::GradedWork | Limit::GoalWork => {
            ("the work", "a few seconds' worth".to_owned(), "use smaller simulations")
        }
    };
    Explanation::new(format!("{subject} is past the limit of {bound}"), help)
}

const HISTORY: &str = here(
    "only `count` and a late `record` need it; use `--record` from the \
     start, or count with a variable",
    "count with a variable",
);

pub fn never_banked() -> Explanation {
    Explanation::new(
        format!(
            "the condition was never met in a round of {} rolls, which is the limit",
            number(Limit::RollsInARow.max())
        ),
        "add a way out, as in `points >= 200 or rolls >= 50`",
    )
}

pub fn never_met() -> Explanation {
    Explanation::new(
        format!(
            "the condition was not met in {} rolls, which is the limit",
            number(Limit::RollsInARow.max())
        ),
        "those rolls stand; try one that is easier to meet, such as `points >= 50`",
    )
}
