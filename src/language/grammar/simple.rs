//! Python's statements that open no block. Each parser starts after its word, if it has one.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::expression::*;
use super::input::*;
use super::parameters::type_parameters;
use super::piece::{Read, whole};
use super::targets::*;
use crate::language::lexer::TokenKind;
use crate::language::*;

/// Whether `=`, or a sign such as `+=`, comes next.
pub fn is_an_assignment_sign(input: Input<'_>) -> bool {
    input.is("=") || update_sign(input).is_some()
}

fn update_sign(input: Input<'_>) -> Option<Operator> {
    operator(input.token.text.strip_suffix('=')?)
}

/// An assignment of any kind, or else an `Expression`.
pub fn assignment_or_value(input: Input<'_>) -> Parsed<'_, StatementKind> {
    let mut right = required(Wanted::Value, right_side);
    let (mut rest, mut last) = right_side(input)?;
    if let Some(operator) = update_sign(rest) {
        check_single(&last)?;
        check_names(&last, input)?;
        let (rest, value) = right(rest.advance())?;
        return Ok((rest, StatementKind::Update(Box::new(last), operator, Box::new(value))));
    } else if rest.is(":") {
        (rest, _) = value(rest.advance())?;
        check_single(&last)?;
        if !rest.is("=") {
            return Ok((
                rest,
                last.as_name().cloned().map_or(StatementKind::Pass, StatementKind::Hint),
            ));
        }
    }
    let mut targets = Vec::new();
    while rest.is("=") {
        let (after, value) = right(rest.advance())?;
        check_target(&last)?;
        check_names(&last, input)?;
        targets.push(last);
        (rest, last) = (after, value);
    }
    if targets.is_empty() {
        return Ok((rest, StatementKind::Expression(last)));
    }
    Ok((rest, StatementKind::Assign(targets, Box::new(last))))
}

pub fn after_return(input: Input<'_>) -> Read<'_> {
    let (rest, result) = opt(values).parse(input)?;
    whole(rest, StatementKind::Return(result))
}

pub fn after_del(input: Input<'_>) -> Read<'_> {
    let (rest, (targets, _)) = listed(input, bitwise)?;
    if targets.is_empty() {
        return lacks(input, Wanted::Name);
    }
    for target in &targets {
        check_deleted(target)?;
        check_names(target, input)?;
    }
    whole(rest, StatementKind::Delete(targets))
}

pub fn after_raise(input: Input<'_>) -> Read<'_> {
    let (rest, raised) = opt((expression, opt(preceded(token("from"), value)))).parse(input)?;
    let (error, cause) = raised.unzip();
    whole(rest, StatementKind::Raise(error.map(Box::new), cause.flatten().map(Box::new)))
}

pub fn after_assert(input: Input<'_>) -> Read<'_> {
    let message = opt(preceded(token(","), value));
    let (rest, (test, message)) =
        (required(Wanted::Condition, expression), message).parse(input)?;
    whole(rest, StatementKind::Assert(test.into(), message.map(Box::new)))
}

pub fn after_global(input: Input<'_>) -> Read<'_> {
    let (rest, names) = separated(input, ",", |input| {
        let (rest, name) = new_name(input)?;
        check_global(&name, input.token.span, input)?;
        Ok((rest, name))
    })?;
    whole(rest, StatementKind::Global(names))
}

pub fn after_nonlocal(input: Input<'_>) -> Read<'_> {
    let (rest, names) = separated(input, ",", new_name)?;
    whole(rest, StatementKind::Nonlocal(names))
}

/// `type` is also a name, so this is a mismatch unless another name and `=` follow.
pub fn after_type(input: Input<'_>) -> Read<'_> {
    let (rest, _) = (identifier, opt(type_parameters), token("="), value).parse(input)?;
    whole(rest, StatementKind::Unsupported("`type` statements"))
}

fn dotted_name(input: Input<'_>) -> Parsed<'_, Name> {
    let (rest, parts) = separated(input, ".", required(Wanted::Name, identifier))?;
    Ok((rest, Name::new(&parts.iter().map(Name::as_str).collect::<Vec<_>>().join("."))))
}

fn alias<'a>(input: Input<'a>, name: fn(Input<'a>) -> Parsed<'a, Name>) -> Parsed<'a, Alias> {
    let (rest, (name, alias)) = (name, opt(preceded(token("as"), new_name))).parse(input)?;
    let imported = Alias { name, alias, span: input.to(rest) };
    check_name(&imported.variable(), imported.span, input)?;
    Ok((rest, imported))
}

pub fn after_import(input: Input<'_>) -> Read<'_> {
    let (rest, modules) = separated(input, ",", |input| alias(input, dotted_name))?;
    whole(rest, StatementKind::Import(modules))
}

pub fn after_from(mut input: Input<'_>) -> Read<'_> {
    let mut module = String::new();
    while input.token.kind == TokenKind::Sign && input.token.text.starts_with('.') {
        module += input.token.text;
        input = input.advance();
    }
    if module.is_empty() || !input.is("import") {
        let (rest, name) = dotted_name(input)?;
        module += name.as_str();
        input = rest;
    }
    let (input, _) = exactly("import")(input)?;
    let one = |input| alias(input, identifier);
    let (rest, names) = match input.token.text {
        "*" if input.setting.scope != Scope::Module => {
            return fail(input.here(), SyntaxFault::Misplaced("import *"));
        }
        "*" => (input.advance(), Vec::new()),
        "(" => enclosed(input, ("(", ")"), |inside| match listed(inside, one)? {
            (rest, (none, _)) if none.is_empty() => lacks(rest, Wanted::Name),
            (rest, (names, _)) => Ok((rest, names)),
        })?,
        _ => separated(input, ",", required(Wanted::Name, one))?,
    };
    whole(rest, StatementKind::ImportFrom(Name::new(&module), names))
}
