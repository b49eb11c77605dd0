//! Expressions, with Python's operators and precedence.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{opt, value};
use nom::multi::many0;
use nom::sequence::preceded;

use super::tokens::*;
use super::*;
use crate::text::{Span, closest};

/// Other languages' operators, and what to write instead.
const FOREIGN: [(&str, &str); 9] = [
    ("&&", "and"),
    ("||", "or"),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("===", "=="),
    ("**", "*"),
    ("^", "*"),
    ("++", "+= 1"),
];

/// Reads a text that holds one expression and nothing else.
pub fn parse_expression(text: &str) -> Option<Expr> {
    let (rest, parsed) = expression(line(text, 0)).ok()?;
    peek(rest).is_none().then_some(parsed)
}

pub fn expression(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, parsed) = joined(input, "or", conjunction, ExprKind::Or)?;
    match symbol("=")(rest) {
        Ok((_, span)) => fail(span, Fault::SingleEquals),
        Err(_) => Ok((rest, parsed)),
    }
}

fn conjunction(input: Input<'_>) -> Parsed<'_, Expr> {
    joined(input, "and", negation, ExprKind::And)
}

fn joined<'a>(
    input: Input<'a>,
    word: &'static str,
    operand: fn(Input<'a>) -> Parsed<'a, Expr>,
    join: fn(Vec<Expr>) -> ExprKind,
) -> Parsed<'a, Expr> {
    let (rest, first) = operand(input)?;
    if keyword(word)(rest).is_err() {
        return Ok((rest, first));
    }
    let (rest, mut parts) =
        many0(preceded(keyword(word), required(Wanted::Value, operand))).parse(rest)?;
    parts.insert(0, first);
    Ok((rest, Expr { kind: join(parts), span: between(input, rest) }))
}

fn negation(input: Input<'_>) -> Parsed<'_, Expr> {
    let Ok((rest, _)) = keyword("not")(input) else { return comparison(input) };
    let (rest, operand) = nested(rest, required(Wanted::Value, negation))?;
    Ok((rest, Expr { kind: ExprKind::Not(Box::new(operand)), span: between(input, rest) }))
}

type Links<O> = Box<[(O, Expr)]>;

fn chain<'a, O>(
    input: Input<'a>,
    operator: fn(Input<'a>) -> Parsed<'a, O>,
    operand: fn(Input<'a>) -> Parsed<'a, Expr>,
    join: fn(Box<Expr>, Links<O>) -> ExprKind,
) -> Parsed<'a, Expr> {
    let (rest, first) = operand(input)?;
    if at_end(rest) || operator(rest).is_err() {
        return Ok((rest, first));
    }
    let (rest, links) = many0((operator, required(Wanted::Value, operand))).parse(rest)?;
    Ok((rest, Expr { kind: join(Box::new(first), links.into()), span: between(input, rest) }))
}

fn comparison(input: Input<'_>) -> Parsed<'_, Expr> {
    fn operator(input: Input<'_>) -> Parsed<'_, Comparison> {
        alt((
            value(Comparison::Equal, symbol("==")),
            value(Comparison::NotEqual, alt((symbol("!="), symbol("≠")))),
            value(Comparison::AtMost, alt((symbol("<="), symbol("≤")))),
            value(Comparison::AtLeast, alt((symbol(">="), symbol("≥")))),
            value(Comparison::Less, symbol("<")),
            value(Comparison::Greater, symbol(">")),
            value(Comparison::In, keyword("in")),
            value(Comparison::NotIn, (keyword("not"), keyword("in"))),
        ))
        .parse(input)
    }
    chain(input, operator, sum, ExprKind::Compare)
}

fn sum(input: Input<'_>) -> Parsed<'_, Expr> {
    fn operator(input: Input<'_>) -> Parsed<'_, Operator> {
        alt((value(Operator::Add, symbol("+")), value(Operator::Subtract, symbol("-"))))
            .parse(input)
    }
    chain(input, operator, product, ExprKind::Arithmetic)
}

fn product(input: Input<'_>) -> Parsed<'_, Expr> {
    fn operator(input: Input<'_>) -> Parsed<'_, Operator> {
        alt((
            value(Operator::Multiply, symbol("*")),
            value(Operator::FloorDivide, symbol("//")),
            value(Operator::Divide, symbol("/")),
            value(Operator::Remainder, symbol("%")),
        ))
        .parse(input)
    }
    chain(input, operator, factor, ExprKind::Arithmetic)
}

fn factor(input: Input<'_>) -> Parsed<'_, Expr> {
    match peek(input) {
        Some('-') => return negative(input, factor),
        Some('!') => return fail(next_token(input), Fault::Foreign("not")),
        _ => {}
    }
    let (rest, parsed) = accessed(input)?;
    let ends_in_digit =
        input[..input.len() - rest.len()].ends_with(|last: char| last.is_ascii_digit());
    if let Ok((after, _)) = thousands(rest)
        && ends_in_digit
    {
        return fail(between(input, after), Fault::ThousandsComma);
    }
    if !at_end(rest) {
        for (foreign, ours) in FOREIGN {
            if let Ok((_, span)) = symbol(foreign)(rest) {
                return fail(span, Fault::Foreign(ours));
            }
        }
    }
    Ok((rest, parsed))
}

pub fn negative<'a>(
    input: Input<'a>,
    operand: impl Fn(Input<'a>) -> Parsed<'a, Expr>,
) -> Parsed<'a, Expr> {
    let (rest, _) = symbol("-")(input)?;
    let (rest, operand) = nested(rest, required(Wanted::Number, operand))?;
    Ok((rest, Expr { kind: ExprKind::Negate(Box::new(operand)), span: between(input, rest) }))
}

/// An operand, with any `.fact` and `[index]` that follow it without a blank.
pub fn accessed(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, first) = operand(input)?;
    if !rest.starts_with(['.', '[']) {
        return Ok((rest, first));
    }
    let fact = preceded(char('.'), word).map(|name| Access::Fact(Name::new(&name), span_of(name)));
    let index = |input| {
        char('[')(input)?;
        enclosed(input, ("[", "]"), required(Wanted::Value, expression))
    };
    let (rest, steps) = many0(alt((fact, index.map(Access::Index)))).parse(rest)?;
    if steps.is_empty() {
        return Ok((rest, first));
    }
    Ok((
        rest,
        Expr { kind: ExprKind::Access(Box::new(first), steps.into()), span: between(input, rest) },
    ))
}

pub fn enclosed<'a, T>(
    input: Input<'a>,
    (opening, closing): (&'static str, &'static str),
    inner: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    let (rest, opened) = symbol(opening)(input)?;
    let (rest, value) = nested(rest, inner)?;
    if at_end(rest) {
        return fail(opened, Fault::Unclosed(closing.chars().next().unwrap_or_default()));
    }
    let (rest, _) = required(Wanted::Exactly(closing), symbol(closing))(rest)?;
    Ok((rest, value))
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

fn operand(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, kind) = match peek(input) {
        Some('0'..='9' | '.') => return number(false)(input),
        Some('(') => enclosed(input, ("(", ")"), required(Wanted::Value, expression))
            .map(|(rest, inner)| (rest, inner.kind))?,
        Some('[') => enclosed(input, ("[", "]"), expressions)
            .map(|(rest, items)| (rest, ExprKind::List(items)))?,
        Some('"' | '\'') => {
            quoted(true).map(|(text, _)| ExprKind::Text(Arc::new(text))).parse(input)?
        }
        _ => named(input)?,
    };
    Ok((rest, Expr { kind, span: between(input, rest) }))
}

fn named(input: Input<'_>) -> Parsed<'_, ExprKind> {
    let (rest, found) = word(input)?;
    let name = Name::new(&found);
    let is_function = name.as_str() == "count" || Function::named(name.as_str()).is_some();
    let kind = match name.as_str() {
        "true" => ExprKind::Bool(true),
        "false" => ExprKind::Bool(false),
        "null" => ExprKind::Null,
        word if KEYWORDS.contains(&word) => return mismatch(),
        word if rest.starts_with('(') || (is_function && peek(rest) == Some('(')) => {
            return call(word, span_of(found), rest);
        }
        word => {
            Variable::named(word).map_or_else(|| ExprKind::Name(name.clone()), ExprKind::Variable)
        }
    };
    Ok((rest, kind))
}

fn call<'a>(name: &str, span: Span, input: Input<'a>) -> Parsed<'a, ExprKind> {
    match (name, Function::named(name)) {
        (_, Some(function)) => enclosed(input, ("(", ")"), required(Wanted::Value, expression))
            .map(|(rest, argument)| (rest, ExprKind::Call(function, Box::new(argument)))),
        ("count", _) => enclosed(input, ("(", ")"), |input| {
            let kind = one_of_words("kind of outcome", Kind::WORDS, Kind::named);
            let filter = preceded(keyword("where"), required(Wanted::Condition, expression));
            let (rest, (kind, filter)) =
                (required(Wanted::Name, kind), opt(filter)).parse(input)?;
            Ok((rest, ExprKind::Count(kind, filter.map(Box::new))))
        }),
        ("range", _) => fail(span, Fault::Foreign("1..10")),
        _ => {
            let suggestion = closest(name, Function::WORDS.iter().copied().chain(["count"]));
            fail(span, Fault::Unknown { what: "function", known: Function::WORDS, suggestion })
        }
    }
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
            return fail(span_of(found), Fault::Unknown { what, known, suggestion });
        };
        Ok((rest, meant))
    }
}
