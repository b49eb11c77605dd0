//! What operators work on: literals, names, calls, brackets, indexes and f-strings.

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{Input as _, Parser};

use super::expression;
use crate::language::tokens::*;
use crate::language::*;
use crate::text::{Span, closest};

/// These take a blank before their bracket even among a command's arguments.
const ALWAYS_CALLS: [&str; 7] = ["abs", "len", "lower", "str", "decode", "encode", "count"];

/// An operand, with any `.fact`, `[index]` and `[from:to]` that follow it without a blank.
pub fn accessed(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, first) = operand(input)?;
    with_steps(input, first, rest)
}

/// `f (3)`. It is a call only inside an expression: `load n (3)` has two arguments.
pub fn spaced_call(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, found) = word(input)?;
    if peek(rest) != Some('(') || any_keyword(KEYWORDS)(input).is_ok() {
        return mismatch();
    }
    let (rest, kind) = call(Name::new(&found), rest)?;
    with_steps(input, Expr { kind, span: between(input, rest) }, rest)
}

fn with_steps<'a>(start: Input<'a>, first: Expr, rest: Input<'a>) -> Parsed<'a, Expr> {
    if !rest.starts_with(['.', '[']) {
        return Ok((rest, first));
    }
    let (rest, steps) = many0(alt((fact, subscript))).parse(rest)?;
    if steps.is_empty() {
        return Ok((rest, first));
    }
    let kind = ExprKind::Access(Box::new(first), steps.into());
    Ok((rest, Expr { kind, span: between(start, rest) }))
}

fn fact(input: Input<'_>) -> Parsed<'_, Access> {
    let (rest, name) = preceded(char('.'), word).parse(input)?;
    if rest.starts_with('(') {
        return fail(span_of(name), SyntaxFault::Method(name.to_lowercase()));
    }
    Ok((rest, Access::Fact(Name::new(&name), span_of(name))))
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
    let fault = match peek(rest) {
        _ if at_end(rest) => return fail(opened, unclosed),
        Some(',') if closing == ")" => SyntaxFault::Lacking(Lacking::Tuple),
        _ => borrowed_from_python(rest).unwrap_or(SyntaxFault::Expected(Wanted::Exactly(closing))),
    };
    fail(next_token(rest), fault)
}

/// The fault, if what follows a value is `for` or `if`.
pub fn borrowed_from_python(rest: Input<'_>) -> Option<SyntaxFault> {
    let words = [("for", Lacking::Comprehension), ("if", Lacking::Conditional)];
    let found = words.into_iter().find(|(word, _)| keyword(word)(rest).is_ok());
    found.map(|(_, lacking)| SyntaxFault::Lacking(lacking))
}

/// Expressions with commas between them, and perhaps one after the last.
pub fn expressions(mut input: Input<'_>) -> Parsed<'_, Vec<Expr>> {
    let mut items = Vec::new();
    while let (rest, Some(item)) = opt(expression).parse(input)? {
        items.push(item);
        match symbol(",")(rest) {
            Ok((rest, _)) => input = rest,
            Err(_) => return Ok((rest, items)),
        }
    }
    Ok((input, items))
}

/// What stands between a call's brackets.
pub fn arguments(input: Input<'_>) -> Parsed<'_, Vec<Expr>> {
    let mut parsed = expressions(input);
    if let Some(error) =
        mistake_of(&mut parsed).filter(|error| error.fault == SyntaxFault::SingleEquals)
    {
        error.fault = SyntaxFault::Lacking(Lacking::NamedArgument);
    }
    parsed
}

fn operand(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, kind) = match peek(input) {
        Some('0'..='9' | '.') => return number(false)(input),
        Some('(') => enclosed(input, ("(", ")"), required(Wanted::Value, expression))
            .map(|(rest, inner)| (rest, inner.kind))?,
        Some('[') => enclosed(input, ("[", "]"), expressions)
            .map(|(rest, items)| (rest, ExprKind::List(items)))?,
        Some('{') => return fail(next_token(input), SyntaxFault::Lacking(Lacking::Dictionary)),
        _ => return alt((text, named)).parse(input),
    };
    Ok((rest, Expr { kind, span: between(input, rest) }))
}

/// Text in quotes, or an f-string.
pub fn text(input: Input<'_>) -> Parsed<'_, Expr> {
    let plain = quoted(true).map(|(text, _)| ExprKind::Text(text.into()));
    let (rest, kind) = alt((plain, template)).parse(input)?;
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
    let (left, fragments) = fragments(start.take_from(opening).take(inside.as_str().len()), false)?;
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
    enclosed(input, ("(", ")"), |mut input| {
        if name.as_str() == "count" && (word, keyword("where")).parse(input).is_ok() {
            let kind = one_of_words("kind of outcome", Kind::WORDS, Kind::named);
            let filter = preceded(keyword("where"), required(Wanted::Condition, expression));
            let (rest, (kind, filter)) = (kind, filter).parse(input)?;
            return Ok((rest, ExprKind::Count(kind, Box::new(filter))));
        }
        input.extra.in_call = true;
        let (rest, arguments) = arguments(input)?;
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
