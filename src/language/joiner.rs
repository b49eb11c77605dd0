//! Joining the lines of a list or a call that spans several.

use super::SyntaxFault;
use super::statement::{next_statement, piece_or_error};
use super::tokens::{self, Mode, Setting, any_keyword, is_word_character, unquoted};
use crate::limits::Limit;

#[derive(Default)]
pub struct Joiner {
    text: String,
    open_brackets: usize,
    ends_with_a_value: bool,
}

/// The words after which an expression goes on, and with which it can.
const OPERATORS: &[&str] = &["and", "or", "not", "in", "where", "for", "if"];

/// A line up to its comment.
pub fn without_comment(line: &str) -> &str {
    &line[..unquoted(line).find(|&(_, found)| found == '#').map_or(line.len(), |(at, _)| at)]
}

fn count_brackets(open: usize, line: &str) -> usize {
    unquoted(without_comment(line)).fold(open, |open, (_, found)| match found {
        '(' | '[' => open + 1,
        ')' | ']' => open.saturating_sub(1),
        _ => open,
    })
}

/// Only the grammar knows: `decode (((` and `expect error print (` are whole lines.
fn waits_for_a_bracket(line: &str) -> bool {
    let mut input = tokens::line(line, 0);
    while let Some(mut start) = next_statement(input) {
        start.extra.setting =
            Setting { mode: Mode::Prompt, in_function: true, in_loop: true, is_python: false };
        let (rest, piece) = piece_or_error(start);
        if piece.is_err_and(|error| matches!(error.fault, SyntaxFault::Unclosed(_))) {
            return next_statement(rest).is_none();
        }
        input = rest;
    }
    false
}

impl Joiner {
    pub fn is_waiting(&self) -> bool {
        self.open_brackets > 0
    }

    /// Takes one line, and gives back those that are now whole.
    pub fn push(&mut self, line: &str) -> impl Iterator<Item = String> + use<> {
        // No word can follow a value, so this is a new statement and the bracket was forgotten.
        let input = tokens::line(line, 0);
        let starts_anew = self.ends_with_a_value
            && tokens::word(input).is_ok()
            && any_keyword(OPERATORS)(input).is_err();
        let abandoned = starts_anew.then(|| self.finish()).flatten();

        let was_waiting = self.is_waiting();
        self.text.extend([if was_waiting { "\n" } else { "" }, line]);
        let may_wait = Limit::LineBytes.check(self.text.len()).is_ok()
            && (was_waiting || line.contains(['(', '[']));
        self.open_brackets = if may_wait { count_brackets(self.open_brackets, line) } else { 0 };
        if !self.is_waiting() || !(was_waiting || waits_for_a_bracket(line)) {
            return abandoned.into_iter().chain(Some(std::mem::take(self).text));
        }
        let code = without_comment(line).trim_end();
        if let Some(last) = code.chars().next_back() {
            let word = &code[code.trim_end_matches(is_word_character).len()..];
            let is_operator = OPERATORS.iter().any(|operator| operator.eq_ignore_ascii_case(word));
            self.ends_with_a_value = !is_operator && !",([+-*/%<>=:".contains(last);
        }
        abandoned.into_iter().chain(None)
    }

    /// Gives up waiting, and hands over what there is.
    pub fn finish(&mut self) -> Option<String> {
        self.is_waiting().then(|| std::mem::take(self).text)
    }
}
