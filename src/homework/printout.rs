//! What a program printed, and the first place where that differs from what it should have.

use std::collections::HashSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::agreement::is_close;
use crate::outcome::Difference;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// All that is printed, whatever its letter case and spacing.
    #[default]
    #[serde(alias = "Text")]
    Text,
    #[serde(alias = "Numbers")]
    Numbers,
    /// Each line, but for blanks at its end.
    #[serde(alias = "Exact")]
    Exact,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printout {
    pub text: String,
    /// The lines, from 0, that may be questions. The other printout need not have them.
    pub questions: Vec<usize>,
    /// The two results of each rounding that could have gone either way.
    pub near_halves: Vec<[f64; 2]>,
}

/// A line, a number or a character.
struct Piece {
    at: Range<usize>,
    /// On the first piece of a question, the first piece after that.
    skips_to: Option<usize>,
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the number that a text starts with, such as `12` or `0.5`.
fn plain_number(text: &str) -> usize {
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(places @ 1..) => whole + 1 + places,
        _ => whole,
    }
}

/// The same, for any way to write one, such as `-1,250.5` or `1e-05`.
fn any_number(text: &str) -> usize {
    let sign = usize::from(text.starts_with('-'));
    let mut length = sign + digits(&text[sign..]);
    let may_be_grouped = (1..=3).contains(&(length - sign));
    while may_be_grouped && text[length..].strip_prefix(',').map(digits) == Some(3) {
        length += 4;
    }
    length += plain_number(&text[length..]);
    let power =
        ["e-", "e+"].iter().find_map(|start| text[length..].strip_prefix(start)).map(digits);
    match power {
        _ if length == sign => 0,
        Some(more @ 1..) => length + 2 + more,
        _ => length,
    }
}

impl Compare {
    fn pieces_of(self, line: &str) -> Vec<Range<usize>> {
        if self == Self::Exact {
            let whole = 0..line.trim_end().len();
            return vec![whole];
        }
        let (mut pieces, mut at) = (Vec::new(), 0);
        while let Some(first) = line[at..].chars().next() {
            // In `3-5` and `no.5` the sign belongs to no number.
            let is_joined = "-.".contains(first) && line[..at].ends_with(char::is_alphanumeric);
            let number = match self {
                _ if is_joined => 0,
                Self::Numbers => any_number(&line[at..]),
                _ => plain_number(&line[at..]),
            };
            let end = at + number.max(first.len_utf8());
            if number > 0 || (self == Self::Text && !first.is_whitespace()) {
                pieces.push(at..end);
            }
            at = end;
        }
        pieces
    }

    fn is_same(self, expected: &str, got: &str) -> bool {
        let number = |text: &str| text.replace(',', "").parse::<f64>().unwrap_or(f64::NAN);
        let is_whole = |text: &str| !text.contains(['.', 'e']);
        expected == got
            || match self {
                Self::Text => expected.to_lowercase() == got.to_lowercase(),
                Self::Numbers if is_whole(expected) && is_whole(got) => {
                    let plain =
                        |text: &str| text.replace(',', "").trim_start_matches('0').to_owned();
                    plain(expected) == plain(got)
                }
                Self::Numbers => is_close(number(expected), number(got)),
                Self::Exact => false,
            }
    }
}

impl Printout {
    pub fn of(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// Whether one of its numbers might as well have been the expected one.
    fn was_nearly(&self, own: &str, expected: &str) -> bool {
        let size = |text: &str| text.replace(['-', ','], "").parse::<f64>().unwrap_or(f64::NAN);
        let pair = [size(own).min(size(expected)), size(own).max(size(expected))];
        own.starts_with('-') == expected.starts_with('-') && self.near_halves.contains(&pair)
    }

    fn agrees(&self, own: &str, expected: &str, compare: Compare) -> bool {
        compare.is_same(expected, own)
            || (compare != Compare::Exact && self.was_nearly(own, expected))
    }

    fn pieces(&self, compare: Compare) -> Vec<Piece> {
        let (mut pieces, mut start) = (Vec::<Piece>::new(), 0);
        for (number, line) in self.text.trim_end().split_inclusive('\n').enumerate() {
            let first = pieces.len();
            let placed =
                |at: Range<usize>| Piece { at: start + at.start..start + at.end, skips_to: None };
            pieces.extend(compare.pieces_of(line).into_iter().map(placed));
            if pieces.len() > first && self.questions.contains(&number) {
                pieces[first].skips_to = Some(pieces.len());
            }
            start += line.len();
        }
        pieces
    }

    /// `None` if `got` agrees with this one, with any of their questions left out.
    pub fn difference(&self, got: &Self, compare: Compare) -> Option<Difference> {
        let (ours, theirs) = (self.pieces(compare), got.pieces(compare));
        let (mut waiting, mut seen, mut furthest) = (vec![(0, 0)], HashSet::new(), (0, 0));
        while let Some((mut own, mut other)) = waiting.pop() {
            loop {
                let skips = [
                    ours.get(own).and_then(|piece| Some((piece.skips_to?, other))),
                    theirs.get(other).and_then(|piece| Some((own, piece.skips_to?))),
                ];
                waiting.extend(skips.into_iter().flatten().filter(|&skip| seen.insert(skip)));
                match (ours.get(own), theirs.get(other)) {
                    (None, None) => return None,
                    (Some(one), Some(two))
                        if got.agrees(
                            &got.text[two.at.clone()],
                            &self.text[one.at.clone()],
                            compare,
                        ) =>
                    {
                        (own, other) = (own + 1, other + 1);
                    }
                    _ => break,
                }
            }
            if own + other > furthest.0 + furthest.1 {
                furthest = (own, other);
            }
        }
        Some(Difference {
            expected: self.around(ours.get(furthest.0), compare),
            got: got.around(theirs.get(furthest.1), compare),
        })
    }

    /// A letter is shown with its word. Past the last piece, there is nothing at the end.
    fn around(&self, piece: Option<&Piece>, compare: Compare) -> Range<usize> {
        let text = &self.text;
        let Some(Piece { at, .. }) = piece else { return text.len()..text.len() };
        if compare != Compare::Text || !text[at.clone()].starts_with(char::is_alphabetic) {
            return at.clone();
        }
        let start = text[..at.start].trim_end_matches(char::is_alphabetic).len();
        start..text.len() - text[at.end..].trim_start_matches(char::is_alphabetic).len()
    }
}

/// Where two values differ as they are written.
pub fn first_difference(expected: &str, got: &str) -> Option<Difference> {
    let same = expected.chars().zip(got.chars()).take_while(|(one, other)| one == other);
    let at: usize = same.map(|(found, _)| found.len_utf8()).sum();
    let next = |text: &str| at..text[at..].chars().next().map_or(at, |found| at + found.len_utf8());
    (expected != got).then(|| Difference { expected: next(expected), got: next(got) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_compare_forgives_only_its_own_differences() {
        use Compare::{Exact, Numbers, Text};
        for (compare, expected, got, differs) in [
            (Text, "Total: 11.30\n", "\ntotal :11.30", None),
            (Text, "Total: 11.30", "Total: 11.3", Some(("11.30", "11.3"))),
            (Text, "1 2", "12", Some(("1", "12"))),
            (Text, "It is even.", "It is even", Some((".", ""))),
            (Text, "a colour", "a color", Some(("colour", "color"))),
            (Numbers, "1250 -0.5 1e-05", "$1,250.00, x=-.5 and 0.00001", None),
            (Numbers, "3 5", "3-5", None),
            (Numbers, "5", "-5", Some(("5", "-5"))),
            (
                Numbers,
                "2432902008176640000",
                "2432902008176640001",
                Some(("2432902008176640000", "2432902008176640001")),
            ),
            (Exact, " *\n**\n", " *  \n**", None),
            (Exact, " *\n\n**", " *\n**", Some(("", "**"))),
        ] {
            let found = Printout::of(expected).difference(&Printout::of(got), compare);
            let found = found.map(|at| (&expected[at.expected], &got[at.got]));
            assert_eq!(found, differs, "{expected:?} and {got:?}");
        }
    }

    #[test]
    fn a_question_may_be_left_out_or_kept() {
        let expected = Printout { questions: vec![0], ..Printout::of("Age?\n7\n") };
        let agrees = |text: &str, questions| {
            expected
                .difference(&Printout { questions, ..Printout::of(text) }, Compare::Text)
                .is_none()
        };
        assert!(
            agrees("7", vec![]) && agrees("Age?\n7", vec![]) && agrees("Years?\n7", vec![0, 1])
        );
        assert!(!agrees("Years?\n7", vec![]) && !agrees("Years?\n8", vec![0, 1]));
    }
}
