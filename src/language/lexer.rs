//! Cutting text into tokens, one at a time and from any place.
//!
//! The grammar asks for each token as it goes. So no list of them is kept, and a command can take
//! its file name or its message as it was typed. The lexer never fails: what is wrong is a token.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::names::is_python_keyword;
use crate::text::Span;
use crate::text::typography::{as_typed, is_blank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// One of Python's.
    Keyword,
    Number,
    /// With its prefix and its quotes.
    Text,
    UnclosedText,
    Sign,
    /// A character that starts no token.
    Stray,
    Newline,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// A sign is given as it was typed, before a word processor changed it.
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn start(self) -> usize {
        self.span.range().start
    }

    pub fn end(self) -> usize {
        self.span.range().end
    }

    pub fn is_a_word(self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::Keyword)
    }

    /// Whether it is a whole value, or the name of one.
    pub fn is_a_value(self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::Number | TokenKind::Text)
            || matches!(self.text, "True" | "False" | "None")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    pub text: &'a str,
    /// A script also has `..`, and the signs of mathematics for comparing.
    pub is_script: bool,
    /// Inside brackets, a line's end is a blank.
    pub joins_lines: bool,
}

impl<'a> Lexer<'a> {
    pub fn of_script(text: &'a str) -> Self {
        Self { text, is_script: true, joins_lines: false }
    }

    /// The tokens from `at` on, without the last `End`.
    pub fn tokens(self, at: usize) -> impl Iterator<Item = Token<'a>> {
        std::iter::successors(Some(self.token(at)), move |token| Some(self.token(token.end())))
            .take_while(|token| token.kind != TokenKind::End)
    }

    /// The first token at or after the byte `at`.
    pub fn token(self, at: usize) -> Token<'a> {
        let rest = self.without_blanks(self.text.get(at..).unwrap_or_default());
        let start = self.text.len() - rest.len();
        let token = |kind, length: usize| Token {
            kind,
            text: &rest[..length],
            span: Span::new(start..start + length),
        };
        let Some(first) = rest.chars().next() else { return token(TokenKind::End, 0) };
        if first == '\n' {
            token(TokenKind::Newline, 1)
        } else if let Some(quotes) = Quotes::opening(rest) {
            match quotes.length(rest) {
                Ok(length) => token(TokenKind::Text, length),
                // In `weight f'8"`, the `f` is a variable.
                Err(length)
                    if quotes.is_triple
                        || !starts_a_name(first)
                        || rest[..length].contains(['{', '\\']) =>
                {
                    token(TokenKind::UnclosedText, length)
                }
                Err(_) => token(TokenKind::Name, word_length(rest)),
            }
        } else if starts_a_name(first) {
            let word = &rest[..word_length(rest)];
            token(
                if is_python_keyword(word) { TokenKind::Keyword } else { TokenKind::Name },
                word.len(),
            )
        } else if starts_with_a_digit(rest.strip_prefix('.').unwrap_or(rest)) {
            token(TokenKind::Number, self.number_length(rest))
        } else if let Some((text, length)) = self.sign(rest, first) {
            Token { text, ..token(TokenKind::Sign, length) }
        } else {
            token(TokenKind::Stray, first.len_utf8())
        }
    }

    /// Passes over blanks, comments, and the line ends that do not end a statement.
    fn without_blanks(self, mut rest: &'a str) -> &'a str {
        loop {
            rest = rest
                .trim_start_matches(|next| is_blank(next) && (self.joins_lines || next != '\n'));
            if rest.starts_with('#') {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            } else if let Some(after) = rest.strip_prefix('\\')
                && let Some(next_line) =
                    after.strip_prefix('\r').unwrap_or(after).strip_prefix('\n')
            {
                rest = next_line;
            } else {
                return rest;
            }
        }
    }

    /// The length of the number that `text` starts with.
    pub fn number_length(self, text: &str) -> usize {
        if let Some((radix, digits)) = with_radix(text)
            && let rest = after_digits(digits, radix)
            && rest.len() < digits.len()
        {
            return text.len() - rest.len();
        }
        let mut rest = after_digits(text, 10);
        if let Some(fraction) = rest.strip_prefix('.') {
            // In a script, `1..10` is a range and `5.real` an attribute.
            let is_another_dot = fraction.starts_with(|next| next == '.' || starts_a_name(next))
                && after_exponent(fraction).is_none();
            if starts_with_a_digit(fraction) {
                rest = after_digits(fraction, 10);
            } else if !(self.is_script && is_another_dot) {
                rest = fraction;
            }
        }
        rest = after_exponent(rest).unwrap_or(rest);
        text.len() - rest.strip_prefix(['j', 'J']).unwrap_or(rest).len()
    }

    /// The longest sign that `text` starts with, and its length as it stands there.
    fn sign(self, text: &'a str, first: char) -> Option<(&'a str, usize)> {
        let after = &text.as_bytes()[first.len_utf8()..];
        let length = match (first, after) {
            ('*', [b'*', b'=', ..]) | ('/', [b'/', b'=', ..]) | ('.', [b'.', b'.', ..]) => 3,
            ('<', [b'<', b'=', ..]) | ('>', [b'>', b'=', ..]) => 3,
            ('*', [b'*', ..]) | ('/', [b'/', ..]) | ('<', [b'<', ..]) | ('>', [b'>', ..]) => 2,
            ('.', [b'.', ..]) if self.is_script => 2,
            ('+' | '*' | '/' | '%' | '@' | '&' | '|' | '^' | '<' | '>' | '=' | '!' | ':', rest) => {
                1 + usize::from(rest.starts_with(b"="))
            }
            ('(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '.' | '~', _) => 1,
            _ => {
                let (sign, more) = match (as_typed(first), after) {
                    ('-', [b'=', ..]) => ("-=", 1),
                    ('-', [b'>', ..]) => ("->", 1),
                    ('-', _) => ("-", 0),
                    ('≠', _) if self.is_script => ("!=", 0),
                    ('≤', _) if self.is_script => ("<=", 0),
                    ('≥', _) if self.is_script => (">=", 0),
                    _ => return None,
                };
                return Some((sign, first.len_utf8() + more));
            }
        };
        Some((&text[..length], length))
    }
}

fn starts_a_name(first: char) -> bool {
    first == '_' || is_xid_start(first)
}

pub fn word_length(text: &str) -> usize {
    let goes_on = |next: char| {
        next.is_ascii_alphanumeric() || next == '_' || (!next.is_ascii() && is_xid_continue(next))
    };
    text.len() - text.trim_start_matches(goes_on).len()
}

pub fn starts_with_a_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// The radix of `0x1f` and its like, and the text after its letter.
pub fn with_radix(text: &str) -> Option<(u32, &str)> {
    let radix = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => return None,
    };
    Some((radix, &text[2..]))
}

/// Passes over digits, each of which may have one `_` before it.
pub fn after_digits(mut text: &str, radix: u32) -> &str {
    let is_a_digit = |next: char| next.is_digit(radix);
    while let Some(rest) = text.strip_prefix('_').unwrap_or(text).strip_prefix(is_a_digit) {
        text = rest;
    }
    text
}

fn after_exponent(text: &str) -> Option<&str> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let digits = signed.strip_prefix(|sign| matches!(as_typed(sign), '+' | '-')).unwrap_or(signed);
    starts_with_a_digit(digits).then(|| after_digits(digits, 10))
}

/// How a text in quotes begins, and so what ends it.
#[derive(Clone, Copy, Debug)]
pub struct Quotes {
    pub is_raw: bool,
    pub is_bytes: bool,
    pub is_formatted: bool,
    pub is_triple: bool,
    /// The length of the prefix and the opening quotes.
    pub opening: usize,
    quote: char,
    is_straight: bool,
}

impl Quotes {
    pub fn opening(text: &str) -> Option<Self> {
        let letters = text.bytes().take(2).take_while(u8::is_ascii_alphabetic).count();
        let (prefix, rest) = text.split_at(letters);
        let found = rest.chars().next().filter(|&found| matches!(as_typed(found), '"' | '\''))?;
        let prefix = prefix.to_ascii_lowercase();
        if !matches!(&*prefix, "" | "r" | "u" | "b" | "f" | "br" | "rb" | "fr" | "rf") {
            return None;
        }
        let is_triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
        Some(Self {
            is_raw: prefix.contains('r'),
            is_bytes: prefix.contains('b'),
            is_formatted: prefix.contains('f'),
            is_triple,
            opening: letters + if is_triple { 3 } else { found.len_utf8() },
            quote: as_typed(found),
            is_straight: found.is_ascii(),
        })
    }

    /// Between straight quotes a curly one is text, unless nothing else closes them.
    pub fn as_closed_in(self, text: &str) -> Self {
        Self {
            is_straight: self.is_triple || (self.is_straight && self.scan(text).is_ok()),
            ..self
        }
    }

    /// The length of the closing quotes, if `rest` starts with them.
    pub fn closing(self, rest: &str) -> Option<usize> {
        let first = rest.chars().next()?;
        if self.is_triple {
            rest.as_bytes().starts_with(&[self.quote as u8; 3]).then_some(3)
        } else {
            let meant = if self.is_straight { first } else { as_typed(first) };
            (meant == self.quote).then_some(first.len_utf8())
        }
    }

    /// The length of the whole text, or as an error the length of what is never closed.
    fn length(self, text: &str) -> Result<usize, usize> {
        self.scan(text).or_else(|_| Self { is_straight: false, ..self }.scan(text))
    }

    fn scan(self, text: &str) -> Result<usize, usize> {
        let mut characters = text.char_indices().skip_while(|&(at, _)| at < self.opening);
        while let Some((at, found)) = characters.next() {
            if found == '\\' {
                characters.next();
            } else if found == '\n' && !self.is_triple {
                return Err(at);
            } else if let Some(length) = self.closing(&text[at..]) {
                return Ok(at + length);
            }
        }
        Err(text.len())
    }
}
