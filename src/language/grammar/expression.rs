//! Expressions, with Python's operators and precedence.

use std::sync::Arc;

use nom::Parser;
use nom::combinator::opt;

use super::brackets::{Spacing, primary};
use super::input::*;
use super::parameters::lambda_parameters;
use super::targets::check_name;
use crate::language::lexer::TokenKind;
use crate::language::*;
use crate::limits::Limit;
use crate::limits::scripts::TALLEST_TREE;

/// One expression, or several that make a tuple without brackets.
pub fn values(input: Input<'_>) -> Parsed<'_, Expr> {
    tuple_of(input, |input| starred_or(input, expression))
}

/// One item, or a tuple if there is a comma.
pub fn tuple_of<'a>(input: Input<'a>, item: fn(Input<'a>) -> Parsed<'a, Expr>) -> Parsed<'a, Expr> {
    let (rest, first) = item(input)?;
    if !rest.is(",") {
        return Ok((rest, not_starred(first)?));
    }
    let (rest, (mut items, _)) = listed(rest.advance(), item)?;
    items.insert(0, first);
    node(input, rest, ExprKind::Tuple(items))
}

pub fn not_starred(value: Expr) -> Result<Expr, Failure> {
    match value.kind {
        ExprKind::Starred(_) => fail(value.span, SyntaxFault::LoneStar),
        _ => Ok(value),
    }
}

pub fn starred_or<'a>(
    input: Input<'a>,
    plain: fn(Input<'a>) -> Parsed<'a, Expr>,
) -> Parsed<'a, Expr> {
    if !input.is("*") {
        return plain(input);
    }
    let (rest, items) = required(Wanted::Value, bitwise)(input.advance())?;
    node(input, rest, ExprKind::Starred(Box::new(items)))
}

/// What can follow `=`.
pub fn right_side(input: Input<'_>) -> Parsed<'_, Expr> {
    if !input.is("yield") {
        return values(input);
    } else if !input.in_function() {
        return fail(input.here(), SyntaxFault::Misplaced("yield"));
    }
    let rest = input.advance();
    if rest.is("from") {
        let (rest, items) = value(rest.advance())?;
        return node(input, rest, ExprKind::YieldFrom(Box::new(items)));
    }
    let (rest, given) = opt(values).parse(rest)?;
    node(input, rest, ExprKind::Yield(given.map(Box::new)))
}

/// An expression, or `name := value`.
pub fn named(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, first) = expression(input)?;
    if !rest.is(":=") {
        return Ok((rest, first));
    }
    let (Some(name), TokenKind::Name) = (first.as_name(), input.token.kind) else {
        return fail(first.span, SyntaxFault::NotATarget);
    };
    check_name(name, first.span, input)?;
    let (rest, value) = value(rest.advance())?;
    node(input, rest, ExprKind::Walrus(name.clone(), Box::new(value)))
}

/// An expression that must be there.
pub fn value(input: Input<'_>) -> Parsed<'_, Expr> {
    required(Wanted::Value, expression)(input)
}

pub fn expression(input: Input<'_>) -> Parsed<'_, Expr> {
    if input.is("lambda") {
        return nested(input, lambda);
    }
    let (rest, first) = disjunction(input)?;
    if rest.is("if") { conditional(input, first, rest.advance()) } else { Ok((rest, first)) }
}

fn conditional<'a>(start: Input<'a>, first: Expr, input: Input<'a>) -> Parsed<'a, Expr> {
    let mut parts = (required(Wanted::Condition, disjunction), exactly("else"), value);
    let (rest, (condition, _, other)) = nested(input, |input| parts.parse(input))?;
    node(start, rest, ExprKind::Conditional(Box::new([first, condition, other])))
}

fn lambda(input: Input<'_>) -> Parsed<'_, Expr> {
    let (mut inside, (parameters, _)) = (lambda_parameters, exactly(":")).parse(input.advance())?;
    inside.setting.scope = Scope::Function;
    let (mut rest, result) = value(inside)?;
    rest.setting = input.setting;
    let definition = Definition {
        name: Name::new("<lambda>"),
        parameters,
        body: vec![Statement { span: result.span, kind: StatementKind::Return(Some(result)) }],
        decorators: Vec::new(),
        text: input.to(rest),
    };
    node(input, rest, ExprKind::Lambda(Arc::new(definition)))
}

pub fn disjunction(input: Input<'_>) -> Parsed<'_, Expr> {
    operation(input, Precedence::Conditional)
}

/// An operation that stops before a comparison, and so before the `in` of a `for`.
pub fn bitwise(input: Input<'_>) -> Parsed<'_, Expr> {
    operation(input, Precedence::Comparison)
}

/// Operands, with the operators between them that bind more tightly than `outer`.
fn operation(input: Input<'_>, outer: Precedence) -> Parsed<'_, Expr> {
    let (mut rest, mut left) = if input.is("not") && outer <= Precedence::Not {
        let negated = required(Wanted::Value, |input| operation(input, Precedence::Not));
        let (rest, negated) = nested(input.advance(), negated)?;
        node(input, rest, ExprKind::Not(Box::new(negated)))?
    } else {
        operand(input)?
    };
    while let Some((level, _)) = infix(rest).filter(|(level, _)| *level > outer) {
        let (after, kind) = chain(left, level, rest)?;
        (rest, left) = node(input, after, kind)?;
    }
    Ok((rest, left))
}

#[derive(Clone, Copy)]
enum Infix {
    Logic,
    Compare(Comparison),
    Calculate(Operator),
}

/// The operator that comes next.
fn infix(input: Input<'_>) -> Option<(Precedence, Infix)> {
    let comparison = match input.token.text {
        "or" => return Some((Precedence::Or, Infix::Logic)),
        "and" => return Some((Precedence::And, Infix::Logic)),
        "==" => Comparison::Equal,
        "!=" => Comparison::NotEqual,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        "in" => Comparison::In,
        "not" if input.advance().is("in") => Comparison::NotIn,
        "is" if input.advance().is("not") => Comparison::IsNot,
        "is" => Comparison::Is,
        sign => return operator(sign).map(|found| (found.precedence(), Infix::Calculate(found))),
    };
    Some((Precedence::Comparison, Infix::Compare(comparison)))
}

pub fn operator(sign: &str) -> Option<Operator> {
    Some(match sign {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "//" => Operator::FloorDivide,
        "%" => Operator::Remainder,
        "**" => Operator::Power,
        "@" => Operator::MatrixMultiply,
        "<<" => Operator::ShiftLeft,
        ">>" => Operator::ShiftRight,
        "&" => Operator::BitAnd,
        "|" => Operator::BitOr,
        "^" => Operator::BitXor,
        _ => return None,
    })
}

/// All operators of one level that follow `first`, with their operands.
fn chain(first: Expr, level: Precedence, mut input: Input<'_>) -> Parsed<'_, ExprKind> {
    let (mut parts, mut comparisons, mut calculations) = (Vec::new(), Vec::new(), Vec::new());
    input.operators += 1;
    if usize::from(input.operators) > TALLEST_TREE {
        return fail(input.here(), SyntaxFault::Limit(Limit::Nesting));
    }
    while let Some((_, found)) = infix(input).filter(|(next, _)| *next == level) {
        if matches!(found, Infix::Compare(Comparison::NotIn | Comparison::IsNot)) {
            input = input.advance();
        }
        let (rest, part) =
            required(Wanted::Value, |input| operation(input, level))(input.advance())?;
        match found {
            Infix::Logic => parts.push(part),
            Infix::Compare(comparison) => comparisons.push((comparison, part)),
            Infix::Calculate(operator) => calculations.push((operator, part)),
        }
        input = rest;
    }
    input.operators -= 1;
    let kind = match level {
        Precedence::Or => ExprKind::Or([first].into_iter().chain(parts).collect()),
        Precedence::And => ExprKind::And([first].into_iter().chain(parts).collect()),
        Precedence::Comparison => ExprKind::Compare(Box::new(first), comparisons.into()),
        _ => ExprKind::Arithmetic(Box::new(first), calculations.into()),
    };
    Ok((input, kind))
}

fn operand(input: Input<'_>) -> Parsed<'_, Expr> {
    let sign = match input.token.text {
        "-" => Sign::Minus,
        "+" => Sign::Plus,
        "~" => Sign::Invert,
        _ => return power(input),
    };
    let (rest, signed) = nested(input.advance(), required(Wanted::Value, operand))?;
    node(input, rest, ExprKind::Unary(sign, Box::new(signed)))
}

fn power(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, base) =
        if input.is("await") { awaited(input)? } else { primary(input, Spacing::Free)? };
    if !rest.is("**") {
        return Ok((rest, base));
    }
    let (rest, exponent) = nested(rest.advance(), required(Wanted::Value, operand))?;
    node(input, rest, ExprKind::Arithmetic(Box::new(base), Box::new([(Operator::Power, exponent)])))
}

fn awaited(input: Input<'_>) -> Parsed<'_, Expr> {
    // A generator expression may await in any function.
    let may_be_lazy = input.in_function() && input.lexer.joins_lines;
    if input.setting.scope != Scope::AsyncFunction && !may_be_lazy {
        return fail(input.here(), SyntaxFault::Misplaced("await"));
    }
    let (rest, _) =
        required(Wanted::Value, |input| primary(input, Spacing::Free))(input.advance())?;
    node(input, rest, ExprKind::Unsupported("`await`"))
}

/// Later passes recurse over the tree. It can be taller than the parsers went deep, since
/// `a.b.c` and `a * b + c` grow at the top.
pub fn check_height(value: &Expr, input: Input<'_>) -> Result<(), Failure> {
    let above = usize::from(input.setting.blocks) + usize::from(input.depth);
    // Each level takes at least one character.
    if above + value.span.range().len() <= TALLEST_TREE {
        return Ok(());
    }
    let mut waiting = vec![(value, above + 1)];
    while let Some((next, level)) = waiting.pop() {
        if level > TALLEST_TREE {
            return fail(next.span, SyntaxFault::Limit(Limit::Nesting));
        }
        let mut parts = next.parts();
        match &next.kind {
            ExprKind::Lambda(function) => {
                parts.extend(function.defaults());
                parts.extend(function.body.iter().flat_map(|body| body.kind.expressions()));
            }
            ExprKind::Comprehension(made) => {
                for clause in &made.clauses {
                    if let Clause::For(target, _) = clause {
                        parts.push(target);
                    }
                }
            }
            _ => {}
        }
        waiting.extend(parts.into_iter().map(|part| (part, level + 1)));
    }
    Ok(())
}
