//! Setting variables, and changing a list.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{opt, value};

use super::definition::type_hint;
use super::expression::brackets::values;
use super::expression::expression;
use super::expression::operand::enclosed;
use super::statement::{Read, whole};
use super::targets::{place, row};
use super::tokens::*;
use super::*;

/// After these words a colon opens a block, and starts no type hint.
const BEFORE_A_BLOCK: &[&str] = &["else", "try", "except", "finally"];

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

/// A target and the sign after it. Anything else is a mismatch.
fn left_side(input: Input<'_>) -> Parsed<'_, (Expr, Option<Operator>)> {
    let hint = |input| type_hint(":", input);
    match (|input| row(input, place), opt(hint), assignment_sign).parse(input) {
        Ok((_, (_, Some(()), _))) if any_keyword(BEFORE_A_BLOCK)(input).is_ok() => mismatch(),
        Ok((rest, (target, _, sign))) => Ok((rest, (target, sign))),
        Err(_) => mismatch(),
    }
}

pub fn is_an_assignment(input: Input<'_>) -> bool {
    left_side(input).is_ok()
}

fn check_names<'a>(target: &Expr, rest: Input<'a>) -> Parsed<'a, ()> {
    for place in target.places() {
        let name = place.as_name().map_or("", Name::as_str);
        if SessionVariable::named(name).is_some() && !rest.extra.setting.in_function {
            return fail(place.span, SyntaxFault::SessionVariable);
        } else if KEYWORDS.contains(&name) {
            return fail(place.span, SyntaxFault::ReservedName);
        }
    }
    Ok((rest, ()))
}

/// What follows `let`.
pub fn after_let(input: Input<'_>) -> Read<'_> {
    match alt((assignment, append)).parse(input) {
        Err(nom::Err::Error(_)) => {
            let (rest, _) = required(Wanted::Name, word)(input)?;
            required(Wanted::Exactly("="), |_| mismatch())(rest)
        }
        read => read,
    }
}

/// `n = v`, `xs[i] += v`, `a, b = v` or `a = b = v`. Anything else is a mismatch.
pub fn assignment(input: Input<'_>) -> Read<'_> {
    let (mut rest, (first, operator)) = left_side(input)?;
    let mut targets = vec![first];
    while let (None, Ok((after, (target, None)))) = (operator, left_side(rest)) {
        targets.push(target);
        rest = after;
    }
    targets.iter().try_for_each(|target| check_names(target, rest).map(drop))?;
    let (rest, mut value) = values(rest)?;
    let kind = match (&targets[..], operator) {
        ([old @ Expr { kind: ExprKind::Name(name), .. }], _) => {
            if let Some(operator) = operator {
                let kind =
                    ExprKind::Arithmetic(Box::new(old.clone()), Box::new([(operator, value)]));
                value = Expr { kind, span: between(input, rest) };
            }
            StatementKind::Let(name.clone(), value)
        }
        ([item @ Expr { kind: ExprKind::Access(..), .. }], _) => {
            change(item, operator.map_or(Edit::Set, Edit::Combine), value)
        }
        (_, None) => StatementKind::Assign(targets, value),
        (_, Some(_)) => return fail(targets[0].span, SyntaxFault::Expected(Wanted::Name)),
    };
    whole(rest, kind)
}

fn change(place: &Expr, edit: Edit, value: Expr) -> StatementKind {
    StatementKind::Change(Box::new(Change { place: place.clone(), edit, value }))
}

/// `xs.append(v)`, which has a quicker way than other methods. Anything else is a mismatch.
pub fn append(input: Input<'_>) -> Read<'_> {
    let (rest, (list, ..)) = (place, char('.'), keyword("append")).parse(input)?;
    match enclosed(rest, ("(", ")"), expression) {
        Ok((rest, item)) if at_end(rest) => whole(rest, change(&list, Edit::Append, item)),
        _ => mismatch(),
    }
}

/// `del xs[i]` is `xs.pop(i)`.
pub fn delete(input: Input<'_>) -> Read<'_> {
    let (rest, item) = required(Wanted::Name, place)(input)?;
    let span = item.span;
    let (ExprKind::Access(mut list, steps), true) = (item.kind, at_end(rest)) else {
        return fail(span, SyntaxFault::Lacking(Lacking::OtherDeletion));
    };
    let mut steps = steps.into_vec();
    let Some(Access::Index(index)) = steps.pop() else { return mismatch() };
    if !steps.is_empty() {
        list = Box::new(Expr { kind: ExprKind::Access(list, steps.into()), span });
    }
    let call = Expr { kind: ExprKind::Call(Name::new(".pop"), Box::new([*list, index])), span };
    whole(rest, StatementKind::Call(Box::new(Invocation { call, shown: false, as_command: None })))
}
