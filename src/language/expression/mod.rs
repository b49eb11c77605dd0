//! Expressions, with Python's operators and precedence.

pub(super) mod brackets;
pub(super) mod operand;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::multi::many0;
use nom::sequence::preceded;

use self::operand::loosely_accessed;
use super::table::{self, Section};
use super::tokens::*;
use super::*;

/// Other languages' operators, and what to write instead.
const FOREIGN: [(&str, &str); 8] = [
    ("&&", "and"),
    ("||", "or"),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("===", "=="),
    ("^", "**"),
    ("++", "+= 1"),
];

/// The words that can follow a value.
const JOINING_WORDS: &[&str] = &[
    "and", "or", "not", "in", "as", "worth", "then", "do", "times", "to", "for", "if", "is", "else",
];

/// Reads a text that holds one expression and nothing else.
pub fn parse_expression(text: &str) -> Option<Expr> {
    let (rest, parsed) = expression(line(text, 0)).ok()?;
    peek(rest).is_none().then_some(parsed)
}

pub fn expression(input: Input<'_>) -> Parsed<'_, Expr> {
    let (mut rest, mut parsed) = disjunction(input)?;
    if let Ok((after, _)) = keyword("if")(rest) {
        let otherwise = required(Wanted::Exactly("else"), keyword("else"));
        let mut parts = (
            required(Wanted::Condition, disjunction),
            otherwise,
            required(Wanted::Value, expression),
        );
        let (after, (condition, _, other)) = nested(after, |after| parts.parse(after))?;
        let kind = ExprKind::Conditional(Box::new([parsed, condition, other]));
        (rest, parsed) = (after, Expr { kind, span: between(input, after) });
    }
    match symbol("=")(rest) {
        Ok((_, span)) => fail(span, SyntaxFault::SingleEquals),
        Err(_) => Ok((rest, parsed)),
    }
}

fn disjunction(input: Input<'_>) -> Parsed<'_, Expr> {
    joined(input, "or", conjunction, ExprKind::Or)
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
    if at_end(rest) || matches!(operator(rest), Err(nom::Err::Error(_))) {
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
            value(Comparison::IsNot, (keyword("is"), keyword("not"), unique_value)),
            value(Comparison::Is, (keyword("is"), unique_value)),
        ))
        .parse(input)
    }
    chain(input, operator, sum, ExprKind::Compare)
}

/// Checks what follows `is`. Other values have no identity here.
fn unique_value(input: Input<'_>) -> Parsed<'_, ()> {
    match any_keyword(&["none", "null", "true", "false"])(input) {
        Ok(_) => Ok((input, ())),
        Err(_) => fail(next_token(input), SyntaxFault::Identity),
    }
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
        Some('+')
            if let Ok((rest, _)) = symbol("+")(input)
                && digits(rest).is_ok() =>
        {
            return factor(rest);
        }
        Some('!') => return fail(next_token(input), SyntaxFault::Foreign("not")),
        _ => {}
    }
    let (rest, base) = loosely_accessed(input)?;
    if at_end(rest) {
        return Ok((rest, base));
    }
    check_what_follows(input, &base, rest)?;
    let Ok((rest, _)) = symbol("**")(rest) else { return Ok((rest, base)) };
    let (rest, exponent) = nested(rest, required(Wanted::Value, factor))?;
    let kind = ExprKind::Arithmetic(Box::new(base), Box::new([(Operator::Power, exponent)]));
    Ok((rest, Expr { kind, span: between(input, rest) }))
}

/// Names the mistakes that show only in what stands after a value.
fn check_what_follows<'a>(input: Input<'a>, value: &Expr, rest: Input<'a>) -> Parsed<'a, ()> {
    if let Ok((after, group)) = thousands(rest)
        && input[..input.len() - rest.len()].ends_with(|last: char| last.is_ascii_digit())
        && !rest.extra.setting.is_python
        && (!rest.extra.in_call || group.starts_with(",0"))
    {
        return fail(between(input, after), SyntaxFault::ThousandsComma);
    }
    let starts_a_value = |next: char| next.is_alphanumeric() || matches!(next, '"' | '\'');
    if let ExprKind::Name(name) = &value.kind
        && peek(rest).is_some_and(starts_a_value)
        && any_keyword(JOINING_WORDS)(rest).is_err()
        && let Some(spec) =
            table::find(name.as_str()).filter(|spec| spec.group != Section::Scripting)
    {
        return fail(value.span.to(next_token(rest)), SyntaxFault::CommandAsValue(spec.word));
    }
    match (&value.kind, peek(rest)) {
        (ExprKind::Text(_) | ExprKind::Template(_), _) if operand::text(rest).is_ok() => {
            return fail(value.span.to(next_token(rest)), SyntaxFault::AdjacentTexts);
        }
        (ExprKind::Name(name), Some(next))
            if name.as_str() == "lambda"
                && next.is_alphabetic()
                && any_keyword(JOINING_WORDS)(rest).is_err() =>
        {
            return fail(value.span, SyntaxFault::Lacking(Lacking::Lambda));
        }
        _ => {}
    }
    if peek(rest).is_some_and(|next| "&|=<^+".contains(next)) {
        for (foreign, ours) in FOREIGN {
            if let Ok((_, span)) = symbol(foreign)(rest) {
                return fail(span, SyntaxFault::Foreign(ours));
            }
        }
    }
    Ok((rest, ()))
}

pub fn negative<'a>(
    input: Input<'a>,
    operand: impl Fn(Input<'a>) -> Parsed<'a, Expr>,
) -> Parsed<'a, Expr> {
    let (rest, _) = symbol("-")(input)?;
    let (rest, operand) = nested(rest, required(Wanted::Number, operand))?;
    Ok((rest, Expr { kind: ExprKind::Negate(Box::new(operand)), span: between(input, rest) }))
}
