//! How far a line is indented.

use std::cmp::Ordering;

use crate::text::typography::is_blank;

const TAB_STOP: usize = 8;
/// What the prompt's editor adds for a block.
const STEP: usize = 4;

/// Measured twice, as Python does it, so that nothing depends on the width of a tab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Indent {
    columns: usize,
    characters: usize,
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(|next| is_blank(next) && next != '\n').len()]
}

impl Indent {
    pub fn of(line: &str) -> Self {
        indent_of(line).chars().fold(Self::default(), |Self { columns, characters }, blank| {
            match blank {
                '\t' => Self {
                    columns: (columns + 1).next_multiple_of(TAB_STOP),
                    characters: characters + 1,
                },
                '\u{c}' => Self::default(),
                _ if blank.is_whitespace() => {
                    Self { columns: columns + 1, characters: characters + 1 }
                }
                _ => Self { columns, characters },
            }
        })
    }

    pub fn compare(self, other: Self) -> Ordering {
        self.columns.cmp(&other.columns)
    }

    /// Whether the two compare alike for any width of a tab.
    pub fn agrees_with(self, other: Self) -> bool {
        self.compare(other) == self.characters.cmp(&other.characters)
    }

    pub fn deeper(self) -> Self {
        Self { columns: self.columns + STEP, characters: self.characters + STEP }
    }

    /// Tabs and spaces that make it.
    pub fn text(self) -> String {
        let tabs = (self.columns - self.characters) / (TAB_STOP - 1);
        "\t".repeat(tabs) + &" ".repeat(self.columns - tabs * TAB_STOP)
    }
}
