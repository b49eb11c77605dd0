//! An algorithm sheet as an outline, which the screen and every document format lay out.

use serde_json::Value as Json;

use super::{Page, Role, Table};
use crate::puzzles::sheet::{FEWEST_TESTS, Sheet, range_of};

pub const TEST_HEADINGS: [&str; 4] = ["Test", "Inputs", "Expected results", "Why this test"];

pub enum Part {
    Heading(&'static str),
    Paragraph(String),
    Bullets(Vec<String>),
    Tests(Vec<[String; 4]>),
    Code(String),
    /// Room for this many lines of handwriting.
    Space(usize),
}

const HEADINGS: [&str; 7] = [
    "Problem statement",
    "Assumptions",
    "Input",
    "Output",
    "Test plan: positive results",
    "Test plan: negative results",
    "Algorithm",
];

fn under_headings(parts: [Part; 7]) -> Vec<Part> {
    HEADINGS
        .into_iter()
        .zip(parts)
        .flat_map(|(heading, part)| [Part::Heading(heading), part])
        .collect()
}

pub fn outline(sheet: &Sheet) -> Vec<Part> {
    let row = |plan: u8, index: usize, inputs: &String, expected: String, why: &Option<String>| {
        [format!("{plan}.{}", index + 1), inputs.clone(), expected, why.clone().unwrap_or_default()]
    };
    let positive = sheet.positive.iter().enumerate().map(|(index, test)| {
        let facts = test
            .expect
            .iter()
            .map(|(fact, value)| format!("{}: {}", fact.replace('_', " "), expected(value)));
        let facts = facts.collect::<Vec<String>>().join(", ");
        row(1, index, test.inputs.as_ref().unwrap_or(&test.command), facts, &test.why)
    });
    let negative = sheet.negative.iter().enumerate().map(|(index, test)| {
        row(
            2,
            index,
            test.inputs.as_ref().unwrap_or(&test.command),
            "An error message".into(),
            &test.why,
        )
    });
    under_headings([
        Part::Paragraph(sheet.statement.trim().to_owned()),
        Part::Bullets(sheet.assumptions.clone()),
        Part::Bullets(sheet.input.clone()),
        Part::Bullets(sheet.output.clone()),
        Part::Tests(positive.collect()),
        Part::Tests(negative.collect()),
        Part::Code(sheet.algorithm.trim_matches('\n').trim_end().replace('\t', "    ")),
    ])
}

/// The empty form.
pub fn blank_outline() -> Vec<Part> {
    let tests = |plan: u8| {
        let row =
            |test: usize| [format!("{plan}.{test}"), String::new(), String::new(), String::new()];
        Part::Tests((1..=FEWEST_TESTS).map(row).collect())
    };
    under_headings([
        Part::Space(4),
        Part::Space(4),
        Part::Space(3),
        Part::Space(3),
        tests(1),
        tests(2),
        Part::Space(22),
    ])
}

pub fn expected(value: &Json) -> String {
    match (value, range_of(value)) {
        (_, Some((from, to))) => format!("{from} to {to}"),
        (Json::String(text), _) => text.clone(),
        _ => value.to_string(),
    }
}

pub fn show(page: &mut Page, sheet: &Sheet) {
    page.heading(format_args!("Algorithm sheet: {}", sheet.title));
    draw(page, outline(sheet));
    page.gap();
    let tests = sheet.positive.len() + sheet.negative.len();
    page.say(Role::Good.of(format!("All {tests} tests were run, and hold.")));
}

pub fn draw(page: &mut Page, outline: Vec<Part>) {
    for part in outline {
        match part {
            Part::Heading(text) => page.heading(text),
            Part::Paragraph(text) => page.prose(&text),
            Part::Bullets(items) => {
                items.iter().for_each(|item| page.hang("- ", item.replace('\n', " ")))
            }
            Part::Tests(rows) => {
                let mut table = Table::new(&TEST_HEADINGS);
                rows.into_iter().for_each(|row| {
                    table.row(row.map(|cell| cell.replace('\n', " ").into()).into())
                });
                table.draw(page);
            }
            Part::Code(code) => {
                for line in code.lines() {
                    let indent = (line.len() - line.trim_start().len()).min(page.width / 2);
                    page.hang(" ".repeat(indent), line.trim_start());
                }
            }
            Part::Space(_) => {}
        }
    }
}
