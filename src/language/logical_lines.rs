//! Joining lines that arrive one at a time, where a bracket, a `\` or a text goes on.

use std::mem::take;

use super::SyntaxFault;
use super::grammar::{Input, Mode, Scope, Setting, piece_or_error};
use super::lexer::{Lexer, Quotes, Token, TokenKind};
use crate::limits::Limit;

/// Each line is looked at once, however long its statement grows.
#[derive(Default)]
pub struct LogicalLines {
    /// The lines of a statement that is not whole yet.
    text: Option<String>,
    open_brackets: usize,
    /// How the text began that is still open.
    open_quotes: String,
    ends_with_a_value: bool,
}

impl LogicalLines {
    pub fn is_waiting(&self) -> bool {
        self.text.is_some()
    }

    pub fn is_in_quotes(&self) -> bool {
        !self.open_quotes.is_empty()
    }

    /// Whether the line is a new statement, which shows that a bracket was forgotten.
    /// The caller then takes what there is with [`Self::finish`], before it pushes the line.
    pub fn is_abandoned_by(&self, line: &str) -> bool {
        let tokens = || Lexer::of_script(line).tokens(0);
        let count = |brackets: &str| tokens().filter(|token| brackets.contains(token.text)).count();
        let is_a_heading =
            || tokens().last().is_some_and(|last| last.text == ":") && count(")]}") <= count("([{");
        // No word but an operator can follow a value.
        self.ends_with_a_value
            && tokens().next().filter(|first| first.is_a_word()).is_some_and(|first| {
                match first.text {
                    "and" | "or" | "not" | "in" | "is" | "as" | "where" => false,
                    "for" | "if" | "else" | "async" => is_a_heading(),
                    _ => true,
                }
            })
    }

    /// Takes one line, and gives the lines of its statement if they are now whole.
    pub fn push(&mut self, line: &str) -> Option<String> {
        let goes_on = self.goes_on_after(line) && (self.is_waiting() || is_cut_short(line));
        let text = match self.text.take() {
            Some(before) => before + "\n" + line,
            None => line.to_owned(),
        };
        let waits = goes_on && Limit::LineBytes.check(text.len()).is_ok();
        self.text = Some(text);
        if waits { None } else { self.finish() }
    }

    /// Gives up waiting, and hands over what there is.
    pub fn finish(&mut self) -> Option<String> {
        take(self).text
    }

    fn goes_on_after(&mut self, line: &str) -> bool {
        let text = take(&mut self.open_quotes) + line;
        let mut last: Option<Token<'_>> = None;
        for token in Lexer::of_script(&text).tokens(0) {
            match token.text {
                "(" | "[" | "{" => self.open_brackets += 1,
                ")" | "]" | "}" => self.open_brackets = self.open_brackets.saturating_sub(1),
                _ => {}
            }
            last = Some(token);
        }
        let Some(last) = last else { return self.open_brackets > 0 };
        self.ends_with_a_value = last.is_a_value() || matches!(last.text, ")" | "]" | "}");
        match Quotes::opening(last.text).filter(|_| last.kind == TokenKind::UnclosedText) {
            Some(quotes) if quotes.is_triple || line.ends_with('\\') => {
                // The blank keeps the next line's quotes apart from these.
                self.open_quotes = format!("{} ", &last.text[..quotes.opening]);
                true
            }
            Some(_) => false,
            None => self.open_brackets > 0 || last.text == "\\",
        }
    }
}

/// Only the grammar knows whether a line is whole: `decode (((` and `expect error print (` are.
fn is_cut_short(line: &str) -> bool {
    let mut setting = Setting {
        mode: Mode::Prompt,
        scope: Scope::AsyncFunction,
        in_loop: true,
        ..Setting::default()
    };
    let mut input = Input::new(line, 0, setting);
    setting.in_match = input.is("case") && !input.advance().is("=");
    while !input.at_line_end() {
        let (rest, piece) = piece_or_error(Input { setting, ..input });
        if let Err(broken) = piece
            && rest.at_line_end()
        {
            return matches!(
                broken.error.fault,
                SyntaxFault::Unclosed(_) | SyntaxFault::UnclosedText | SyntaxFault::Character('\\')
            );
        }
        setting.in_match = false;
        input = if rest.is(";") { rest.advance() } else { rest };
    }
    false
}
