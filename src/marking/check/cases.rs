//! The inputs for each problem, with the answers that the rules give.

use super::Problem;
use crate::language::{self, Command, StatementKind};
use crate::puzzles::sheet::Sheet;
use crate::puzzles::{cipher, coupons, emilia, weight};
use crate::render::words::counted;
use crate::system::monitor;
use crate::work::Meter;

const COUPON_BOUNDARIES: [u64; 9] = [0, 2, 3, 9, 10, 12, 13, 21, 147];
const HEIGHTS: [[u64; 2]; 2] = [[5, 1], [7, 6]];
const MESSAGES: [&str; 5] = [
    "********bbbbb&&&&&&&&&&&&999999999999zzzzzzzzzzzzzzz",
    // Runs of 1 and of 26, at both ends, and a character that comes back.
    "++++++++++=@@@@@@@@@@@@@@@@@@@@@@@@@@%%%%%%%%%%%%%%%%%%%%%%%%%%",
    "#$$##$",
    "77777777777777777777777777-----77++++++++++++++++++7",
    "!!!!!!**********!!!!!!!!!!!!!!!@@@@@@@@@@@@@@@@@@****",
];
const EMILIA_END: u64 = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Numbers(Vec<u64>),
    /// The case's `expected` text.
    Text,
    /// Judged over many runs.
    Statistical,
    /// The assignment does not say, so what happens is shown and not marked.
    Undefined,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Typed one to a line.
    pub values: Vec<String>,
    pub answer: Answer,
    pub expected: String,
}

impl Case {
    fn new(values: &[impl ToString], answer: Answer, expected: String) -> Self {
        Self { values: values.iter().map(ToString::to_string).collect(), answer, expected }
    }

    pub fn is_marked(&self) -> bool {
        self.answer != Answer::Undefined
    }
}

/// The arguments of a sheet's one-command tests, as they are written there.
fn arguments<'a>(commands: impl Iterator<Item = &'a String>) -> Vec<Vec<String>> {
    let each = commands.filter_map(|text| {
        let StatementKind::Command(command) = language::statements(text, || true).next()?.kind
        else {
            return None;
        };
        let values = match *command {
            Command::Coupons(value) | Command::Craps(value) => vec![value],
            Command::Weight { feet, inches } => [feet].into_iter().chain(inches).collect(),
            _ => return None,
        };
        Some(
            values
                .iter()
                .map(|value| text[value.span.range()].trim_matches('\'').to_owned())
                .collect(),
        )
    });
    each.collect()
}

pub fn of(problem: Problem) -> Vec<Case> {
    let sheet = Sheet::built_in(problem.name())
        .and_then(|source| Sheet::read(source).ok())
        .map(|(sheet, _)| sheet)
        .unwrap_or_default();
    let with_the_sheets = |own: Vec<Vec<u64>>| {
        let positive = arguments(sheet.positive.iter().map(|test| &test.command)).into_iter();
        let mut all: Vec<Vec<u64>> = positive
            .map(|values| values.iter().flat_map(|value| value.parse()).collect())
            .chain(own)
            .collect();
        all.sort();
        all.dedup();
        all.into_iter()
    };
    let mut cases: Vec<Case> = match problem {
        Problem::Coupons => with_the_sheets(COUPON_BOUNDARIES.map(|count| vec![count]).into())
            .map(|values| coupon_case(values[0]))
            .collect(),
        Problem::Weight => with_the_sheets(HEIGHTS.map(Vec::from).into())
            .filter_map(|values| weight_case(&values))
            .collect(),
        Problem::Decode => MESSAGES.into_iter().filter_map(decode_case).collect(),
        Problem::Emilia => emilia_case().into_iter().collect(),
        Problem::Craps => {
            vec![Case::new(&["many games"], Answer::Statistical, "about 49.29% won".into())]
        }
    };
    let mut undefined = arguments(sheet.negative.iter().map(|test| &test.command));
    if problem == Problem::Decode {
        // The assignment is silent on a run past Z, on spaces and on letter case.
        undefined.extend(["*".repeat(27), "##   $".into(), "aaA".into()].map(|text| vec![text]));
    }
    cases.extend(
        undefined.iter().map(|values| Case::new(values, Answer::Undefined, "not defined".into())),
    );
    cases
}

fn coupon_case(count: u64) -> Case {
    let trade = coupons::redeem(count);
    let expected = format!(
        "{}, {}, {} left",
        counted(trade.candy_bars, "candy bar"),
        counted(trade.gumballs, "gumball"),
        trade.left
    );
    Case::new(
        &[count],
        Answer::Numbers(vec![trade.candy_bars, trade.gumballs, trade.left]),
        expected,
    )
}

fn weight_case(height: &[u64]) -> Option<Case> {
    let pounds = weight::ideal(height[0], height[1]).ok()?.pounds;
    Some(Case::new(height, Answer::Numbers(vec![pounds]), counted(pounds, "pound")))
}

fn decode_case(message: &str) -> Option<Case> {
    let text = cipher::decode(message).ok()?;
    Some(Case::new(&[message], Answer::Text, text))
}

/// The program needs no input. One that asks for the end of the range gets it.
fn emilia_case() -> Option<Case> {
    let count =
        emilia::census(1, EMILIA_END, false, &Meter::unlimited(monitor::silent())).ok()?.count;
    Some(Case::new(&[EMILIA_END], Answer::Numbers(vec![count]), counted(count, "Emilia number")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cases_hold_the_boundaries_and_the_sheets_tests() {
        let inputs = |problem| {
            of(problem).iter().map(|case| case.values.join(" ")).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(inputs(Problem::Coupons), "0, 2, 3, 9, 10, 12, 13, 21, 25, 147, -1, 2.5, ten");
        assert_eq!(
            inputs(Problem::Weight),
            "5 0, 5 1, 5 11, 6 0, 6 3, 7 6, 8 11, 4 11, 5 12, 9 0, 6.5 0"
        );
        let words: Vec<String> = of(Problem::Decode)
            .into_iter()
            .filter(Case::is_marked)
            .map(|case| case.expected)
            .collect();
        assert_eq!(words, ["HELLO", "JAZZ", "ABBA", "ZEBRA", "FJORD"]);
    }
}
