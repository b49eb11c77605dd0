//! What stands between quotes: escapes, and the fields of f-strings.

use super::expression::right_side;
use super::input::*;
use crate::language::lexer::{Quotes, TokenKind};
use crate::language::{Expr, ExprKind, Fragment, SyntaxFault, Wanted};
use crate::text::Span;

/// What has been read of one text, or of several that stand side by side.
#[derive(Default)]
struct Contents {
    fragments: Vec<Fragment>,
    /// What follows the last field.
    text: String,
    unsupported: Option<&'static str>,
}

/// Where a part of a text ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Quote,
    /// The `}` after a field's format.
    Brace,
}

/// One text in quotes.
pub fn text(input: Input<'_>) -> Parsed<'_, Expr> {
    let mut contents = Contents::default();
    let rest = contents.read(input, quotes(input).map_or_else(mismatch, Ok)?)?;
    node(input, rest, contents.into_kind())
}

/// Texts that stand side by side are one.
pub fn texts(input: Input<'_>) -> Parsed<'_, Expr> {
    let (mut contents, mut rest) = (Contents::default(), input);
    let is_bytes = quotes(input).map_or_else(mismatch, Ok)?.is_bytes;
    while let Some(next) = quotes(rest) {
        if next.is_bytes != is_bytes {
            return fail(rest.here(), SyntaxFault::BadBytes);
        }
        rest = contents.read(rest, next)?;
    }
    node(input, rest, contents.into_kind())
}

fn quotes(input: Input<'_>) -> Option<Quotes> {
    let is_a_text = matches!(input.token.kind, TokenKind::Text | TokenKind::UnclosedText);
    Quotes::opening(input.token.text)
        .filter(|_| is_a_text)
        .map(|found| found.as_closed_in(input.token.text))
}

fn one_character(at: usize) -> Span {
    Span::new(at..at + 1)
}

impl Contents {
    fn into_kind(self) -> ExprKind {
        match self.unsupported {
            Some(what) => ExprKind::Unsupported(what),
            None if self.fragments.is_empty() => ExprKind::Text(self.text.into()),
            None => ExprKind::Template(self.into_fragments()),
        }
    }

    fn into_fragments(mut self) -> Vec<Fragment> {
        self.end_text();
        self.fragments
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.fragments.push(Fragment::Text(std::mem::take(&mut self.text)));
        }
    }

    fn read<'a>(&mut self, input: Input<'a>, quotes: Quotes) -> Result<Input<'a>, Failure> {
        if quotes.is_bytes && !input.token.text.is_ascii() {
            return fail(input.here(), SyntaxFault::BadBytes);
        } else if quotes.is_bytes {
            self.unsupported = Some("bytes");
        }
        let (start, inside) = (input.token.start(), input.token.start() + quotes.opening);
        match self.read_part(input, inside, quotes, Until::Quote)? {
            Some(end) => Ok(input.at(end)),
            None => fail(Span::new(start..inside), SyntaxFault::UnclosedText),
        }
    }

    /// Reads from the byte `at`, and gives the byte after what ends the part, if anything does.
    fn read_part(
        &mut self,
        input: Input<'_>,
        mut at: usize,
        quotes: Quotes,
        until: Until,
    ) -> Result<Option<usize>, Failure> {
        loop {
            let rest = &input.lexer.text[at..];
            if let Some(length) = quotes.closing(rest) {
                return Ok((until == Until::Quote).then_some(at + length));
            }
            let Some(found) =
                rest.chars().next().filter(|&found| found != '\n' || quotes.is_triple)
            else {
                return Ok(None);
            };
            at = match found {
                '\\' => match self.escape(&rest[1..], quotes) {
                    Some(length) => at + 1 + length,
                    None => return fail(Span::new(at..at + 2), SyntaxFault::BadEscape),
                },
                '}' if until == Until::Brace => return Ok(Some(at + 1)),
                '{' | '}'
                    if quotes.is_formatted
                        && until == Until::Quote
                        && rest[1..].starts_with(found) =>
                {
                    self.text.push(found);
                    at + 2
                }
                '}' if quotes.is_formatted => {
                    return fail(one_character(at), SyntaxFault::LoneBrace);
                }
                '{' if quotes.is_formatted => self.field(input, at, quotes)?,
                _ => {
                    self.text.push(found);
                    at + found.len_utf8()
                }
            };
        }
    }

    /// Adds what a backslash stands for, and gives how much of the text after it that takes.
    fn escape(&mut self, after: &str, quotes: Quotes) -> Option<usize> {
        let in_hex = |digits: usize| {
            let typed = after
                .get(1..=digits)
                .filter(|typed| typed.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
            Some((u32::from_str_radix(typed, 16).ok()?, 1 + digits))
        };
        let (code, length) = match after.chars().next() {
            None => ('\\'.into(), 0),
            Some('{' | '}') if quotes.is_formatted => ('\\'.into(), 0),
            Some(next) if quotes.is_raw => return Some(self.keep_escape(next)),
            Some('\n') => return Some(1),
            Some(plain @ ('\\' | '\'' | '"')) => (plain.into(), 1),
            Some('a') => (0x07, 1),
            Some('b') => (0x08, 1),
            Some('t') => (0x09, 1),
            Some('n') => (0x0a, 1),
            Some('v') => (0x0b, 1),
            Some('f') => (0x0c, 1),
            Some('r') => (0x0d, 1),
            Some('0'..='7') => {
                let digits =
                    after.bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
                (u32::from_str_radix(&after[..digits], 8).ok()?, digits)
            }
            Some('x') => in_hex(2)?,
            Some('u') if !quotes.is_bytes => in_hex(4)?,
            Some('U') if !quotes.is_bytes => {
                in_hex(8).filter(|&(code, _)| code <= char::MAX.into())?
            }
            Some('N') if !quotes.is_bytes => {
                let name = after.strip_prefix("N{")?;
                let is_in_a_name = |next: char| next.is_ascii_alphanumeric() || " -".contains(next);
                let rest = name.trim_start_matches(is_in_a_name).strip_prefix('}')?;
                self.unsupported = Some("characters given by name");
                return Some(after.len() - rest.len());
            }
            Some(next) => return Some(self.keep_escape(next)),
        };
        match char::from_u32(code) {
            Some(meant) => self.text.push(meant),
            None => self.unsupported = Some("surrogate characters"),
        }
        Some(length)
    }

    fn keep_escape(&mut self, next: char) -> usize {
        self.text.extend(['\\', next]);
        next.len_utf8()
    }

    /// Reads the field whose `{` is at the byte `brace`, and gives the byte after its `}`.
    fn field(
        &mut self,
        mut input: Input<'_>,
        brace: usize,
        quotes: Quotes,
    ) -> Result<usize, Failure> {
        input.lexer.joins_lines = !input.setting.is_one_line;
        let lone = || fail(one_character(brace), SyntaxFault::LoneBrace);
        let (_, end) = nested(input.at(brace + 1), |inside| {
            if inside.token.kind == TokenKind::UnclosedText {
                return lone();
            }
            let (mut rest, value) = required(Wanted::Value, right_side)(inside)?;
            let is_labelled = rest.is("=");
            if is_labelled {
                rest = rest.advance();
                self.text.push_str(&input.lexer.text[brace + 1..rest.token.start()]);
            }
            let (rest, mut conversion) = conversion(rest)?;
            let (mut format, after) = (Self::default(), rest.token.start() + 1);
            let end = match rest.token.text {
                "}" => {
                    conversion = conversion.or(is_labelled.then_some('r'));
                    Some(after)
                }
                ":" | ":=" => format.read_part(rest, after, quotes, Until::Brace)?,
                _ if rest.at_line_end() || quotes.closing(rest.raw()).is_some() => None,
                _ => return lacks(rest, Wanted::Exactly("}")),
            };
            let Some(end) = end else { return lone() };
            self.unsupported = self.unsupported.or(format.unsupported);
            self.end_text();
            self.fragments.push(Fragment::Field(value, conversion, format.into_fragments()));
            Ok((rest, end))
        })?;
        Ok(end)
    }
}

/// The letter of any `!r`, `!s` or `!a`.
fn conversion(input: Input<'_>) -> Parsed<'_, Option<char>> {
    if !input.is("!") {
        return Ok((input, None));
    }
    let letter = input.advance();
    match letter.token.text {
        "r" | "s" | "a" if letter.touches() => {
            Ok((letter.advance(), letter.token.text.chars().next()))
        }
        _ => lacks(letter, Wanted::Conversion),
    }
}
