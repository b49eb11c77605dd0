//! The stream of tokens that nom reads, and the smallest parsers.

use nom::Parser;
use nom::error::{ErrorKind, ParseError};
use unicode_normalization::UnicodeNormalization;

use crate::language::lexer::{Lexer, Token, TokenKind};
use crate::language::names::is_script_literal;
use crate::language::{Expr, ExprKind, Name, SyntaxError, SyntaxFault, Wanted};
use crate::limits::Limit;
use crate::text::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    Python,
    #[default]
    Script,
    /// A script in which a bare expression is shown.
    Prompt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Module,
    Class,
    Function,
    AsyncFunction,
}

/// Where a statement stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub mode: Mode,
    pub scope: Scope,
    pub in_loop: bool,
    /// Directly inside `match`, where only a `case` can stand.
    pub in_match: bool,
    /// After `expect error`, where a bracket that is left open is the error.
    pub is_one_line: bool,
    /// The blocks around it.
    pub blocks: u8,
}

/// A place in the stream.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub lexer: Lexer<'a>,
    /// The token that comes next.
    pub token: Token<'a>,
    /// Where the token before it ends.
    pub read: usize,
    pub setting: Setting,
    /// How deeply the parsers have called themselves.
    pub depth: u8,
    /// How many operators wait for the operand that is being read.
    pub operators: u8,
}

/// Why a parser stopped. A mismatch lets the next alternative try, and costs nothing to make.
#[derive(Debug)]
pub enum Stop {
    Mismatch,
    Mistake(Box<SyntaxError>),
}

pub type Failure = nom::Err<Stop>;
pub type Parsed<'a, T> = Result<(Input<'a>, T), Failure>;

impl ParseError<Input<'_>> for Stop {
    fn from_error_kind(_: Input<'_>, _: ErrorKind) -> Self {
        Self::Mismatch
    }

    fn append(_: Input<'_>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, at: usize, setting: Setting) -> Self {
        let lexer = Lexer { text, is_script: setting.mode != Mode::Python, joins_lines: false };
        Self { lexer, token: lexer.token(at), read: at, setting, depth: 0, operators: 0 }
    }

    /// Goes on from any byte.
    pub fn at(self, read: usize) -> Self {
        Self { token: self.lexer.token(read), read, ..self }
    }

    pub fn advance(self) -> Self {
        self.at(self.token.end())
    }

    pub fn is(&self, text: &str) -> bool {
        self.token.text == text
    }

    /// Whether this one of Fairground's own words comes next, in any letter case.
    pub fn is_word(&self, word: &str) -> bool {
        self.is_script() && self.token.text.eq_ignore_ascii_case(word)
    }

    pub fn is_script(&self) -> bool {
        self.lexer.is_script
    }

    pub fn in_function(&self) -> bool {
        matches!(self.setting.scope, Scope::Function | Scope::AsyncFunction)
    }

    /// Whether the next token follows the one before it without a blank.
    pub fn touches(&self) -> bool {
        self.token.start() == self.read
    }

    pub fn follows_a_colon(&self) -> bool {
        self.lexer.text[..self.read].ends_with(':')
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.token.kind, TokenKind::Newline | TokenKind::End)
    }

    /// Whether the statement ends here.
    pub fn at_end(&self) -> bool {
        self.at_line_end() || self.is(";")
    }

    /// All text from the next token on.
    pub fn raw(&self) -> &'a str {
        &self.lexer.text[self.token.start()..]
    }

    /// The text from here up to a later place.
    pub fn to(&self, rest: Self) -> Span {
        Span::new(self.token.start().min(rest.read)..rest.read)
    }

    /// What an error points at: the next token, or the gap where the statement ends.
    pub fn here(&self) -> Span {
        if self.at_end() { Span::new(self.read..self.read) } else { self.token.span }
    }
}

pub fn mismatch<T>() -> Result<T, Failure> {
    Err(nom::Err::Error(Stop::Mismatch))
}

pub fn fail<T>(span: Span, fault: SyntaxFault) -> Result<T, Failure> {
    Err(SyntaxError::new(span, fault).into())
}

impl From<SyntaxError> for Failure {
    fn from(error: SyntaxError) -> Self {
        Self::Failure(Stop::Mistake(Box::new(error)))
    }
}

/// The error of a parser that started at `input`.
pub fn error_of(failure: Failure, input: Input<'_>) -> SyntaxError {
    match failure {
        nom::Err::Failure(Stop::Mistake(error)) => *error,
        _ => SyntaxError::new(input.here(), SyntaxFault::Unexpected),
    }
}

/// The error for what should have come next.
pub fn lacks<T>(input: Input<'_>, wanted: Wanted) -> Result<T, Failure> {
    let fault = if input.at_end() { SyntaxFault::Missing } else { SyntaxFault::Expected };
    fail(input.here(), fault(wanted))
}

/// Turns a mismatch into an error that says what was wanted.
pub fn required<'a, T>(
    wanted: Wanted,
    mut parser: impl Parser<Input<'a>, Output = T, Error = Stop>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => lacks(input, wanted),
        other => other,
    }
}

/// The expression that was read from `start` to `rest`.
pub fn node<'a>(start: Input<'a>, rest: Input<'a>, kind: ExprKind) -> Parsed<'a, Expr> {
    Ok((rest, Expr { kind, span: start.to(rest) }))
}

/// A sign, or one of Python's words.
pub fn token<'a>(text: &'static str) -> impl Fn(Input<'a>) -> Parsed<'a, Span> + Copy {
    move |input| if input.is(text) { Ok((input.advance(), input.token.span)) } else { mismatch() }
}

/// A [`token`] that must be there.
pub fn exactly<'a>(text: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, Span> {
    required(Wanted::Exactly(text), token(text))
}

/// One of these words of Fairground's own.
pub fn word<'a>(words: &[&str]) -> impl Fn(Input<'a>) -> Parsed<'a, Span> + Copy {
    move |input| {
        let is_one = words.iter().any(|word| input.is_word(word));
        if is_one { Ok((input.advance(), input.token.span)) } else { mismatch() }
    }
}

/// A name after a dot, or any other that is no variable.
pub fn identifier(input: Input<'_>) -> Parsed<'_, Name> {
    let text = input.token.text;
    match input.token.kind {
        TokenKind::Name if text.is_ascii() => Ok((input.advance(), Name::new(text))),
        TokenKind::Name => Ok((input.advance(), Name::new(&text.nfkc().collect::<String>()))),
        _ => mismatch(),
    }
}

/// The name of a variable that is being made.
pub fn new_name(input: Input<'_>) -> Parsed<'_, Name> {
    if input.token.kind == TokenKind::Keyword
        || (input.is_script() && is_script_literal(input.token.text))
    {
        return fail(input.here(), SyntaxFault::ReservedName);
    }
    required(Wanted::Name, identifier)(input)
}

/// Items for as long as there are any.
pub fn many<'a, T>(
    mut input: Input<'a>,
    mut item: impl Parser<Input<'a>, Output = T, Error = Stop>,
) -> Parsed<'a, Vec<T>> {
    let mut items = Vec::new();
    loop {
        match item.parse(input) {
            Ok((rest, found)) => {
                items.push(found);
                input = rest;
            }
            Err(nom::Err::Error(_)) => return Ok((input, items)),
            Err(failure) => return Err(failure),
        }
    }
}

/// One item or more, with a token between them.
pub fn separated<'a, T>(
    input: Input<'a>,
    separator: &'static str,
    mut item: impl FnMut(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    let (mut rest, first) = item(input)?;
    let mut items = vec![first];
    while rest.is(separator) {
        let (after, next) = item(rest.advance())?;
        items.push(next);
        rest = after;
    }
    Ok((rest, items))
}

/// Any number of items with commas between them, and whether one follows the last.
pub fn listed<'a, T>(
    mut input: Input<'a>,
    mut item: impl FnMut(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, (Vec<T>, bool)> {
    let mut items = Vec::new();
    loop {
        match item(input) {
            Ok((rest, found)) => {
                items.push(found);
                if !rest.is(",") {
                    return Ok((rest, (items, false)));
                }
                input = rest.advance();
            }
            Err(nom::Err::Error(_)) => {
                let has_a_comma = !items.is_empty();
                return Ok((input, (items, has_a_comma)));
            }
            Err(failure) => return Err(failure),
        }
    }
}

/// Runs a parser one level deeper, within the limit on nesting.
pub fn nested<'a, T>(
    mut input: Input<'a>,
    parser: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    input.depth += 1;
    if let Err(limit) = Limit::Nesting.check(input.depth) {
        return fail(input.here(), SyntaxFault::Limit(limit));
    }
    let (mut rest, value) = parser(input)?;
    rest.depth -= 1;
    Ok((rest, value))
}

/// What stands between two brackets, on any number of lines.
pub fn enclosed<'a, T>(
    input: Input<'a>,
    (opening, closing): (&'static str, &'static str),
    inner: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    if !input.is(opening) {
        return mismatch();
    }
    let mut inside = input;
    inside.lexer.joins_lines = !input.setting.is_one_line;
    let (mut rest, value) = nested(inside.advance(), inner)?;
    if rest.token.is_a_value() {
        return fail(rest.here(), SyntaxFault::MissingComma);
    }
    rest.lexer = input.lexer;
    Ok((exactly(closing)(rest)?.0, value))
}
