//! What operators work on: literals, names, calls, brackets, indexes and f-strings.

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{Input as _, Parser};

use super::brackets::{arguments, list, parenthesized};
use super::expression;
use crate::language::tokens::*;
use crate::language::*;
use crate::limits::Limit;
use crate::text::{Span, closest};

/// These take a blank before their bracket even among a command's arguments.
const ALWAYS_CALLS: [&str; 7] = ["abs", "len", "lower", "str", "decode", "encode", "count"];

/// An operand, with any `.fact`, `.method()`, `[index]` and `[from:to]` that follow it without a
/// blank. That is how a command takes it: `load n (3)` has two arguments.
pub fn accessed(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, first) = operand(input)?;
    with_steps(input, first, rest, |rest| rest)
}

/// Inside an expression, `f (3)` and `xs [0]` mean what they do without the blank.
pub fn loosely_accessed(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, first) = match word(input) {
        Ok((rest, found)) if peek(rest) == Some('(') && any_keyword(KEYWORDS)(input).is_err() => {
            let (rest, kind) = call(Name::new(&found), rest)?;
            (rest, Expr { kind, span: between(input, rest) })
        }
        _ => operand(input)?,
    };
    with_steps(input, first, rest, skip_blanks)
}

fn with_steps<'a>(
    start: Input<'a>,
    mut value: Expr,
    mut rest: Input<'a>,
    next: fn(Input<'a>) -> Input<'a>,
) -> Parsed<'a, Expr> {
    while next(rest).starts_with(['.', '[']) {
        let step = |input| alt((|input| fact(input, next), subscript)).parse(next(input));
        let (after, steps) = many0(step).parse(rest)?;
        if !steps.is_empty() {
            value = Expr {
                kind: ExprKind::Access(Box::new(value), steps.into()),
                span: between(start, after),
            };
        }
        let Ok((open, name)) = preceded(char('.'), word).parse(next(after)) else {
            return Ok((after, value));
        };
        let (after, kind) = method(value, &name.to_lowercase(), open)?;
        (rest, value) = (after, Expr { kind, span: between(start, after) });
        if let Err(limit) = Limit::Nesting.check(calls_inside(&value)) {
            return fail(span_of(name), SyntaxFault::Limit(limit));
        }
    }
    Ok((rest, value))
}

/// How deeply calls are nested. A chain of methods nests without any bracket around it.
fn calls_inside(expr: &Expr) -> usize {
    let inside = expr.parts().into_iter().map(calls_inside).max().unwrap_or(0);
    inside + usize::from(matches!(expr.kind, ExprKind::Call(..)))
}

fn fact<'a>(input: Input<'a>, next: fn(Input<'a>) -> Input<'a>) -> Parsed<'a, Access> {
    match preceded(char('.'), word).parse(input)? {
        (rest, _) if next(rest).starts_with('(') => mismatch(),
        (rest, name) => Ok((rest, Access::Fact(Name::new(&name), span_of(name)))),
    }
}

/// `text.split(",")` is a call with `text` as its first argument, and `math.floor(x)` a plain one.
fn method<'a>(value: Expr, name: &str, input: Input<'a>) -> Parsed<'a, ExprKind> {
    let module = value.as_name().map_or("", Name::as_str);
    if functions_of(module).any(|function| function == name) {
        return call(Name::new(&format!("{module}.{name}")), input);
    }
    let name = Name::new(&format!(".{name}"));
    let (rest, mut all) = enclosed(input, ("(", ")"), |input| arguments(&name, input))?;
    all.insert(0, value);
    Ok((rest, ExprKind::Call(name, all.into())))
}

pub fn subscript(input: Input<'_>) -> Parsed<'_, Access> {
    char('[')(input)?;
    enclosed(input, ("[", "]"), |input| {
        let (rest, start) = opt(expression).parse(input)?;
        let bound = || opt(preceded(symbol(":"), opt(expression)));
        let (rest, (stop, step)) = (bound(), bound()).parse(rest)?;
        let left_out = || Expr { kind: ExprKind::Null, span: between(input, rest) };
        match (start, stop) {
            (Some(index), None) => Ok((rest, Access::Index(index))),
            (None, None) => required(Wanted::Value, |_| mismatch())(rest),
            (start, Some(stop)) => {
                let bounds =
                    [start, stop, step.flatten()].map(|bound| bound.unwrap_or_else(left_out));
                Ok((rest, Access::Slice(Box::new(bounds))))
            }
        }
    })
}

pub fn enclosed<'a, T>(
    input: Input<'a>,
    (opening, closing): (&'static str, &'static str),
    inner: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    let (mut inside, opened) = symbol(opening)(input)?;
    inside.extra.in_call = false;
    let unclosed = SyntaxFault::Unclosed(closing.chars().next().unwrap_or_default());
    let mut parsed = nested(inside, inner);
    if mistake_of(&mut parsed).is_some_and(|error| matches!(error.fault, SyntaxFault::Missing(_))) {
        return fail(opened, unclosed);
    }
    let (mut rest, value) = parsed?;
    rest.extra.in_call = input.extra.in_call;
    if let Ok((rest, _)) = symbol(closing)(rest) {
        return Ok((rest, value));
    }
    if at_end(rest) {
        return fail(opened, unclosed);
    }
    fail(next_token(rest), SyntaxFault::Expected(Wanted::Exactly(closing)))
}

fn operand(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, kind) = match peek(input) {
        Some('0'..='9' | '.') => return number(false)(input).map(with_a_bare_point),
        Some('(') => parenthesized(input)?,
        Some('[') => list(input)?,
        Some('{') => return fail(next_token(input), SyntaxFault::Lacking(Lacking::Dictionary)),
        _ => return alt((text, named)).parse(input),
    };
    Ok((rest, Expr { kind, span: between(input, rest) }))
}

/// `5.` is a decimal.
fn with_a_bare_point((rest, number): (Input<'_>, Expr)) -> (Input<'_>, Expr) {
    let goes_on = |next: char| next == '.' || is_word_character(next);
    match (&number.kind, rest.strip_prefix('.')) {
        (&ExprKind::Int(whole), Some(after)) if !after.starts_with(goes_on) => {
            (rest.take_from(1), Expr { kind: ExprKind::Decimal(whole as f64), ..number })
        }
        _ => (rest, number),
    }
}

/// Text in quotes, or an f-string.
pub fn text(input: Input<'_>) -> Parsed<'_, Expr> {
    let plain = quoted(true).map(|(text, _)| ExprKind::Text(text.into()));
    let long = triple_quoted.map(|typed| ExprKind::Text(unescaped(&typed).into()));
    let (rest, kind) = alt((long, plain, template)).parse(input)?;
    Ok((rest, Expr { kind, span: between(input, rest) }))
}

pub fn template(input: Input<'_>) -> Parsed<'_, ExprKind> {
    let (start, _) = one_of("fF")(skip_blanks(input))?;
    // In `weight f'8"`, the `f` is a variable.
    let (Ok((rest, _)), false) = (quoted(true)(start), start.starts_with(char::is_whitespace))
    else {
        return mismatch();
    };
    let mut inside = start[..start.len() - rest.len()].chars();
    let opening = inside.next().map_or(0, char::len_utf8);
    inside.next_back();
    let (rest, inside) = match opt(triple_quoted).parse(start)? {
        (rest, Some(inside)) => (rest, inside),
        _ => (rest, start.take_from(opening).take(inside.as_str().len())),
    };
    let (left, fragments) = fragments(inside, false)?;
    match fragments.as_slice() {
        _ if !left.is_empty() => fail(span_of(left.take(1)), SyntaxFault::LoneBrace),
        [Fragment::Text(text)] => Ok((rest, ExprKind::Text(text.as_str().into()))),
        _ => Ok((rest, ExprKind::Template(fragments))),
    }
}

/// Reads up to a `}` that closes nothing here.
fn fragments(mut input: Input<'_>, in_format: bool) -> Parsed<'_, Vec<Fragment>> {
    let (mut found, mut text) = (Vec::new(), String::new());
    loop {
        let mut characters = input.chars();
        input = match (characters.next(), characters.next()) {
            (Some(brace @ ('{' | '}')), Some(next)) if next == brace && !in_format => {
                text.push(brace);
                input.take_from(2)
            }
            (Some('\\'), Some(escaped)) => {
                push_escaped(&mut text, escaped);
                input.take_from(1 + escaped.len_utf8())
            }
            (None | Some('}'), _) => break,
            (Some('{'), _) => {
                found.extend((!text.is_empty()).then(|| Fragment::Text(std::mem::take(&mut text))));
                let (rest, field) = field(input)?;
                found.push(field);
                rest
            }
            (Some(plain), _) => {
                text.push(plain);
                input.take_from(plain.len_utf8())
            }
        };
    }
    found.extend((!text.is_empty()).then_some(Fragment::Text(text)));
    Ok((input, found))
}

fn field(input: Input<'_>) -> Parsed<'_, Fragment> {
    let brace: Span = span_of(input.take(1));
    let mut parsed = enclosed(input, ("{", "}"), |input| {
        let format = opt(preceded(symbol(":"), |input| fragments(input, true)));
        let (rest, (value, format)) = (required(Wanted::Value, expression), format).parse(input)?;
        Ok((rest, Fragment::Field(value, format.unwrap_or_default())))
    });
    // A bracket in text cannot be closed on the next line.
    match mistake_of(&mut parsed) {
        Some(error) if matches!(error.fault, SyntaxFault::Unclosed(_)) => {
            fail(brace, SyntaxFault::LoneBrace)
        }
        _ => parsed,
    }
}

fn named(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, found) = word(input)?;
    let name = Name::new(&found);
    let (rest, kind) = match name.as_str() {
        "true" => (rest, ExprKind::Bool(true)),
        "false" => (rest, ExprKind::Bool(false)),
        "null" => (rest, ExprKind::Null),
        word if KEYWORDS.contains(&word) => return mismatch(),
        word if rest.starts_with('(')
            || (peek(rest) == Some('(') && ALWAYS_CALLS.contains(&word)) =>
        {
            call(name, rest)?
        }
        _ => (rest, ExprKind::Name(name)),
    };
    Ok((rest, Expr { kind, span: between(input, rest) }))
}

pub fn call(name: Name, input: Input<'_>) -> Parsed<'_, ExprKind> {
    enclosed(input, ("(", ")"), |input| {
        if name.as_str() == "count" && (word, keyword("where")).parse(input).is_ok() {
            let kind = one_of_words("kind of outcome", Kind::WORDS, Kind::named);
            let filter = preceded(keyword("where"), required(Wanted::Condition, expression));
            let (rest, (kind, filter)) = (kind, filter).parse(input)?;
            return Ok((rest, ExprKind::Count(kind, Box::new(filter))));
        }
        let (rest, arguments) = arguments(&name, input)?;
        Ok((rest, ExprKind::Call(name, arguments.into())))
    })
}

/// A word from a fixed set. Any other word is an error that lists the set.
pub fn one_of_words<'a, T>(
    what: &'static str,
    known: &'static [&'static str],
    meaning: impl Fn(&str) -> Option<T>,
) -> impl Fn(Input<'a>) -> Parsed<'a, T> {
    move |input| {
        let (rest, found) = word(input)?;
        let Some(meant) = meaning(&found.to_lowercase()) else {
            let suggestion = closest(&found, known.iter().copied());
            return fail(span_of(found), SyntaxFault::Unknown { what, known, suggestion });
        };
        Ok((rest, meant))
    }
}
