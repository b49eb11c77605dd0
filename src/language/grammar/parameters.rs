//! The parameters of a `def` or a `lambda`.

use std::collections::HashSet;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::expression::{expression, starred_or, value};
use super::input::*;
use crate::language::*;
use crate::text::Span;

/// The parameters so far, and what they allow next.
#[derive(Default)]
struct Signature {
    parameters: Vec<Parameter>,
    names: HashSet<Name>,
    has_a_slash: bool,
    has_a_star: bool,
    /// A `*` that no parameter has followed yet.
    lone_star: Option<Span>,
}

pub fn def_parameters(input: Input<'_>) -> Parsed<'_, Vec<Parameter>> {
    enclosed(input, ("(", ")"), |inside| parameters(inside, true))
}

pub fn lambda_parameters(input: Input<'_>) -> Parsed<'_, Vec<Parameter>> {
    parameters(input, false)
}

fn parameters(input: Input<'_>, has_hints: bool) -> Parsed<'_, Vec<Parameter>> {
    let mut signature = Signature::default();
    let (rest, _) = listed(input, |input| signature.read_one(input, has_hints))?;
    match signature.lone_star {
        Some(span) => fail(span, SyntaxFault::ParameterOrder),
        None => Ok((rest, signature.parameters)),
    }
}

impl Signature {
    fn read_one<'a>(&mut self, input: Input<'a>, has_hints: bool) -> Parsed<'a, ()> {
        let last = self.parameters.last();
        let misplaced = || fail(input.here(), SyntaxFault::ParameterOrder);
        let (start, passing) = match input.token.text {
            ")" | ":" => return mismatch(),
            _ if last.is_some_and(|last| last.passing == Passing::NamedRest) => return misplaced(),
            "/" if self.has_a_slash || self.has_a_star || last.is_none() => return misplaced(),
            "/" => {
                self.has_a_slash = true;
                self.parameters.iter_mut().for_each(|one| one.passing = Passing::ByPosition);
                return Ok((input.advance(), ()));
            }
            "*" if self.has_a_star => return misplaced(),
            "*" if !input.advance().token.is_a_word() => {
                (self.has_a_star, self.lone_star) = (true, Some(input.token.span));
                return Ok((input.advance(), ()));
            }
            "*" => (input.advance(), Passing::Rest),
            "**" => (input.advance(), Passing::NamedRest),
            _ if self.has_a_star => (input, Passing::ByName),
            _ => (input, Passing::Either),
        };
        let (mut rest, name) = new_name(start)?;
        if has_hints && rest.is(":") {
            (rest, _) =
                required(Wanted::Value, |input| starred_or(input, expression))(rest.advance())?;
        }
        let mut default = None;
        if matches!(passing, Passing::Either | Passing::ByName) {
            (rest, default) = opt(preceded(token("="), value)).parse(rest)?;
        }
        if passing == Passing::Either
            && default.is_none()
            && last.is_some_and(|last| last.default.is_some())
        {
            return fail(start.token.span, SyntaxFault::DefaultTooEarly);
        } else if !self.names.insert(name.clone()) {
            return fail(start.token.span, SyntaxFault::RepeatedName);
        }
        self.has_a_star |= passing == Passing::Rest;
        self.lone_star.take_if(|_| passing == Passing::ByName);
        self.parameters.push(Parameter { name, passing, default });
        Ok((rest, ()))
    }
}

/// The `[T, *Ts]` after the name of a function, a class or a type.
pub fn type_parameters(input: Input<'_>) -> Parsed<'_, ()> {
    let one = |input| {
        let default = required(Wanted::Value, |input| starred_or(input, expression));
        let stars = opt(alt((token("*"), token("**"))));
        (stars, identifier, opt((token(":"), value)), opt((token("="), default)))
            .map(drop)
            .parse(input)
    };
    enclosed(input, ("[", "]"), |inside| match listed(inside, one)? {
        (rest, (none, _)) if none.is_empty() => lacks(rest, Wanted::Name),
        (rest, _) => Ok((rest, ())),
    })
}
