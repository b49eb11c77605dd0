//! Setting a variable, and changing a list.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::value;

use super::expression::expression;
use super::expression::operand::{enclosed, subscript};
use super::statement::{Piece, Read};
use super::tokens::*;
use super::*;

/// Inside a function, a name may hide one of the session's variables.
pub fn settable_name(input: Input<'_>) -> Parsed<'_, Name> {
    let (rest, found) = required(Wanted::Name, word)(input)?;
    let name = Name::new(&found);
    if SessionVariable::named(name.as_str()).is_some() && !input.extra.setting.in_function {
        fail(span_of(found), SyntaxFault::SessionVariable)
    } else if KEYWORDS.contains(&name.as_str()) {
        fail(span_of(found), SyntaxFault::ReservedName)
    } else {
        Ok((rest, name))
    }
}

/// `=`, or an operator with `=` after it.
pub fn assignment_sign(input: Input<'_>) -> Parsed<'_, Option<Operator>> {
    if at_end(input) || symbol("==")(input).is_ok() {
        return mismatch();
    }
    alt((
        value(None, symbol("=")),
        value(Some(Operator::Add), symbol("+=")),
        value(Some(Operator::Subtract), symbol("-=")),
        value(Some(Operator::Multiply), symbol("*=")),
        value(Some(Operator::Divide), symbol("/=")),
        value(Some(Operator::FloorDivide), symbol("//=")),
        value(Some(Operator::Remainder), symbol("%=")),
        value(Some(Operator::Power), symbol("**=")),
    ))
    .parse(input)
}

/// An expression that no comma follows.
pub fn single_value(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, value) = required(Wanted::Value, expression)(input)?;
    match symbol(",")(rest) {
        Ok((_, comma)) => fail(comma, SyntaxFault::Lacking(Lacking::Tuple)),
        Err(_) => Ok((rest, value)),
    }
}

pub fn assignment(input: Input<'_>) -> Read<'_> {
    if let changed @ (Ok(_) | Err(nom::Err::Failure(_))) = change(input) {
        return changed;
    }
    let (after_name, name) = settable_name(input)?;
    let (rest, operator) = required(Wanted::Exactly("="), assignment_sign)(after_name)?;
    let (rest, mut value) = single_value(rest)?;
    if let Some(operator) = operator {
        let old = Expr { kind: ExprKind::Name(name.clone()), span: between(input, after_name) };
        let kind = ExprKind::Arithmetic(Box::new(old), Box::new([(operator, value)]));
        value = Expr { kind, span: between(input, rest) };
    }
    Ok((rest, Piece::Whole(StatementKind::Let(name, value))))
}

/// `xs[i] = v`, `xs[i] += v` or `xs.append(v)`. Anything else is a mismatch.
pub fn change(input: Input<'_>) -> Read<'_> {
    let (mut rest, list) = word(input)?;
    let mut path = Vec::new();
    while let Ok((after, Access::Index(index))) = subscript(rest) {
        path.push(index);
        rest = after;
    }
    let (rest, edit, value) = match (char('.'), keyword("append")).parse(rest) {
        Ok((rest, _)) => {
            let (rest, value) = enclosed(rest, ("(", ")"), single_value)?;
            (rest, Edit::Append, value)
        }
        Err(_) if path.is_empty() => return mismatch(),
        Err(_) => {
            let (rest, (operator, value)) = (assignment_sign, single_value).parse(rest)?;
            (rest, operator.map_or(Edit::Set, Edit::Combine), value)
        }
    };
    let change = Change { list: Name::new(&list), span: span_of(list), path, edit, value };
    Ok((rest, Piece::Whole(StatementKind::Change(Box::new(change)))))
}
