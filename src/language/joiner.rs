//! Joining the lines of a statement that goes on after a bracket, a `\` or three quotes.

use std::borrow::Cow;

use super::SyntaxFault;
use super::quotes::{Quotes, TRIPLE};
use super::statement::{next_statement, piece_or_error};
use super::tokens::{self, Mode, Setting, any_keyword, is_word_character, unquoted};
use crate::limits::Limit;

#[derive(Default)]
pub struct Joiner {
    text: String,
    is_waiting: bool,
    open_brackets: usize,
    quotes: Quotes,
    ends_with_a_value: bool,
}

/// The words after which an expression goes on, and with which it can.
const OPERATORS: &[&str] = &["and", "or", "not", "in", "is", "where", "for", "if", "else"];

/// A line up to its comment.
pub fn without_comment(line: &str) -> &str {
    &line[..unquoted(line).find(|&(_, found)| found == '#').map_or(line.len(), |(at, _)| at)]
}

/// Blanks out the comments and each last `\` of a line that was joined. All else keeps its place.
pub fn without_seams(text: &str) -> Cow<'_, str> {
    let Some((inner, last)) = text.rsplit_once('\n') else { return text.into() };
    let mut quotes = Quotes::default();
    let blanked = inner.split('\n').map(|line| {
        let code = quotes.code(line, drop);
        let code =
            code.trim_end().strip_suffix('\\').filter(|_| !quotes.are_open()).unwrap_or(code);
        format!("{code}{}\n", " ".repeat(line.len() - code.len()))
    });
    (blanked.collect::<String>() + last).into()
}

/// What is wrong with a line's last statement. Only the grammar knows whether a line is whole:
/// `decode (((` and `expect error print (` are.
fn last_fault(line: &str) -> Option<SyntaxFault> {
    let (mut input, mut fault) = (tokens::line(line, 0), None);
    while let Some(mut start) = next_statement(input) {
        start.extra.setting =
            Setting { mode: Mode::Prompt, in_function: true, in_loop: true, is_python: false };
        let (rest, piece) = piece_or_error(start);
        (input, fault) = (rest, piece.err().map(|error| error.fault));
    }
    fault
}

impl Joiner {
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn is_in_quotes(&self) -> bool {
        self.quotes.are_open()
    }

    /// Whether the line is a new statement, which shows that a bracket was forgotten.
    fn starts_anew(&self, line: &str) -> bool {
        let input = tokens::line(line, 0);
        let opens_a_block = || {
            let code = without_comment(line).trim_end();
            code.ends_with(':')
                && code.matches([')', ']']).count() <= code.matches(['(', '[']).count()
        };
        // No word but an operator can follow a value.
        self.ends_with_a_value
            && tokens::word(input).is_ok()
            && (any_keyword(OPERATORS)(input).is_err() || opens_a_block())
    }

    /// Takes one line, and gives back those that are now whole.
    pub fn push(&mut self, line: &str) -> impl Iterator<Item = String> + use<> {
        let abandoned = self.starts_anew(line).then(|| self.finish()).flatten();
        self.text.extend([if self.is_waiting { "\n" } else { "" }, line]);
        let may_wait = Limit::LineBytes.check(self.text.len()).is_ok()
            && (self.is_waiting
                || line.contains(['(', '[', '\\'])
                || TRIPLE.iter().any(|quotes| line.contains(quotes)));
        self.is_waiting = may_wait && self.goes_on_after(line);
        abandoned.into_iter().chain((!self.is_waiting).then(|| std::mem::take(self).text))
    }

    fn goes_on_after(&mut self, line: &str) -> bool {
        let open = &mut self.open_brackets;
        let code = self.quotes.code(line, |found| match found {
            '(' | '[' => *open += 1,
            ')' | ']' => *open = open.saturating_sub(1),
            _ => {}
        });
        let code = code.trim_end();
        let is_continued = self.quotes.are_open() || code.ends_with('\\');
        if let Some(last) = code.chars().next_back() {
            let word = &code[code.trim_end_matches(is_word_character).len()..];
            let is_operator = OPERATORS.iter().any(|operator| operator.eq_ignore_ascii_case(word));
            self.ends_with_a_value =
                !is_continued && !is_operator && !",([+-*/%<>=:".contains(last);
        }
        let is_cut_short = |fault| {
            is_continued || matches!(fault, SyntaxFault::Unclosed(_) | SyntaxFault::ThousandsComma)
        };
        (is_continued || self.open_brackets > 0)
            && (self.is_waiting || last_fault(line).is_some_and(is_cut_short))
    }

    /// Gives up waiting, and hands over what there is.
    pub fn finish(&mut self) -> Option<String> {
        self.is_waiting.then(|| std::mem::take(self).text)
    }
}
