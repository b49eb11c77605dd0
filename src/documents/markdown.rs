//! A sheet as Markdown.

use super::{Handout, clean};
use crate::render::sheet::{Part, TEST_HEADINGS};

/// A user's text, with whatever Markdown or HTML would act on made literal.
fn literal(text: &str) -> String {
    let (text, mut escaped) = (clean(text.trim()), String::new());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (at, character) in text.char_indices() {
        let starts_a_list = at == digits
            && if at == 0 {
                "-+=".contains(character)
            } else {
                ".)".contains(character) && text[at + 1..].starts_with(' ')
            };
        if starts_a_list || "\\`*_[]<>|#&~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn part(part: &Part) -> String {
    let row = |cells: &[String]| format!("| {} |", cells.join(" | "));
    let lines: Vec<String> = match part {
        Part::Heading(text) => vec![format!("## {text}")],
        Part::Paragraph(text) => text.lines().map(literal).collect(),
        Part::Bullets(items) => items.iter().map(|item| format!("- {}", literal(item))).collect(),
        Part::Tests(tests) => {
            let rows = tests.iter().map(|test| row(&test.each_ref().map(|cell| literal(cell))));
            [row(&TEST_HEADINGS.map(String::from)), "|---|---|---|---|".into()]
                .into_iter()
                .chain(rows)
                .collect()
        }
        Part::Code(code) => {
            let longest_run =
                code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            [format!("{fence}text")]
                .into_iter()
                .chain(code.lines().map(clean))
                .chain([fence])
                .collect()
        }
        Part::Space(lines) => vec!["<br>".repeat(*lines)],
    };
    lines.join("\n")
}

pub fn write(handouts: &[Handout]) -> String {
    let sheets = handouts.iter().map(|handout| {
        let details = handout.details.iter().map(|(label, value)| {
            format!("- **{label}:** {}", literal(value)).trim_end().to_owned()
        });
        let top =
            [format!("# {}", literal(&handout.title)), details.collect::<Vec<String>>().join("\n")];
        top.into_iter().chain(handout.parts.iter().map(part)).collect::<Vec<String>>().join("\n\n")
            + "\n"
    });
    sheets.collect::<Vec<String>>().join("\n---\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(literal("<b>a|b</b> *x*"), r"\<b\>a\|b\</b\> \*x\*");
        assert_eq!([literal("1. one"), literal("1.1"), literal("-1")], [r"1\. one", "1.1", r"\-1"]);
        assert_eq!(part(&Part::Code("```\nx".into())), "````text\n```\nx\n````");
    }
}
