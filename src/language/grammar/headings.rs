//! The first lines of blocks and of their arms. Each parser starts after its word.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::{preceded, terminated};

use super::arguments::range_sign;
use super::brackets::{arguments, item};
use super::expression::*;
use super::input::*;
use super::numbers::quantity;
use super::parameters::{def_parameters, type_parameters};
use super::patterns::{case_pattern, takes_all};
use super::piece::*;
use super::targets::*;
use crate::language::*;

/// Ends a heading with its colon, which a script may leave out.
pub fn heading(input: Input<'_>, role: Role, part: Part) -> Read<'_> {
    let rest = match alt((token(":"), word(&["then", "do"]))).parse(input) {
        Ok((rest, _)) => rest,
        Err(_) if input.is_script() && input.at_end() => input,
        Err(_) if input.at_end() => return fail(input.here(), SyntaxFault::NoColon),
        Err(_) => return lacks(input, Wanted::Exactly(":")),
    };
    Ok((rest, Piece::Heading(Box::new(Heading { role, part, wrappers: Vec::new() }))))
}

pub fn opens(input: Input<'_>, role: Role, statement: StatementKind) -> Read<'_> {
    heading(input, role, Part::Statement(statement))
}

fn unsupported_if<'a>(is_so: bool, what: &'static str, read: Read<'a>) -> Read<'a> {
    let (rest, piece) = read?;
    Ok((rest, if is_so { piece.wrapped(Wrapper::Unsupported(what)) } else { piece }))
}

fn condition(input: Input<'_>) -> Parsed<'_, Expr> {
    required(Wanted::Condition, named)(input)
}

pub fn after_if(input: Input<'_>) -> Read<'_> {
    let (rest, test) = condition(input)?;
    opens(rest, Role::If, StatementKind::If(vec![(test, Vec::new())], Vec::new()))
}

pub fn after_elif(input: Input<'_>) -> Read<'_> {
    let (rest, test) = condition(input)?;
    heading(rest, Role::Elif, Part::Condition(test))
}

pub fn after_else(input: Input<'_>) -> Read<'_> {
    if input.is_script() && input.is("if") {
        return after_elif(input.advance());
    }
    heading(input, Role::Else, Part::Nothing)
}

pub fn after_while(input: Input<'_>) -> Read<'_> {
    let (rest, test) = condition(input)?;
    opens(rest, Role::Loop, StatementKind::While(Box::new(test), Loop::default()))
}

pub fn after_for(input: Input<'_>) -> Read<'_> {
    let (rest, target) = terminated(loop_targets, exactly("in")).parse(input)?;
    check_names(&target, input)?;
    let (rest, sequence) = if input.is_script() {
        // `1,000` is one number only before `..`, since Python reads two.
        let first = alt((terminated(quantity(true), peek(range_sign)), values));
        match (required(Wanted::Range, first), opt(preceded(range_sign, bound))).parse(rest)? {
            (rest, (first, Some(last))) => (rest, Sequence::Range(first, last)),
            (rest, (items, None)) => (rest, Sequence::Items(items)),
        }
    } else {
        required(Wanted::Value, values).map(Sequence::Items).parse(rest)?
    };
    opens(
        rest,
        Role::Loop,
        StatementKind::For(Box::new(target), Box::new(sequence), Loop::default()),
    )
}

/// The last thing in a loop's heading: a number like `1,000`, or any expression.
pub fn bound(input: Input<'_>) -> Parsed<'_, Expr> {
    match quantity(true)(input) {
        Ok((rest, number))
            if rest.at_end() || rest.is(":") || word(&["times", "then", "do"])(rest).is_ok() =>
        {
            Ok((rest, number))
        }
        _ => required(Wanted::Number, expression)(input),
    }
}

pub fn after_try(input: Input<'_>) -> Read<'_> {
    opens(input, Role::Try, StatementKind::Try(Box::default()))
}

pub fn after_except(input: Input<'_>) -> Read<'_> {
    let (rest, (star, class)) = (opt(token("*")), opt(expression)).parse(input)?;
    let (rest, name) = match &class {
        Some(_) if rest.is(",") => {
            return fail(input.to(values(input)?.0), SyntaxFault::NeedsBrackets);
        }
        Some(_) => opt(preceded(token("as"), variable)).parse(rest)?,
        None if star.is_some() => return lacks(rest, Wanted::Value),
        None => (rest, None),
    };
    let role = if class.is_some() { Role::Except } else { Role::LastExcept };
    let handler = Handler { class, name, body: Vec::new() };
    unsupported_if(star.is_some(), "`except*`", heading(rest, role, Part::Handler(handler)))
}

pub fn after_finally(input: Input<'_>) -> Read<'_> {
    heading(input, Role::Finally, Part::Nothing)
}

pub fn after_with(input: Input<'_>) -> Read<'_> {
    fn manager(input: Input<'_>) -> Parsed<'_, (Expr, Option<Expr>)> {
        let target = opt(preceded(token("as"), required(Wanted::Name, bitwise)));
        let (rest, (manager, target)) = (expression, target).parse(input)?;
        if let Some(target) = &target {
            check_target(target)?;
            check_names(target, input)?;
        }
        Ok((rest, (manager, target)))
    }
    // The brackets may hold the managers, or be part of the first.
    let (rest, managers) = match enclosed(input, ("(", ")"), |inside| listed(inside, manager)) {
        Ok((rest, (all, _))) if !all.is_empty() && (rest.is(":") || rest.at_end()) => (rest, all),
        _ => separated(input, ",", required(Wanted::Value, manager))?,
    };
    opens(rest, Role::With, StatementKind::With(managers, Vec::new()))
}

pub fn after_def(input: Input<'_>) -> Read<'_> {
    function(input, Role::Def)
}

fn function(input: Input<'_>, role: Role) -> Read<'_> {
    let parameters = required(Wanted::Exactly("("), def_parameters);
    let (rest, (name, types, parameters, _)) =
        (variable, opt(type_parameters), parameters, opt((token("->"), value))).parse(input)?;
    let definition = Definition { name, parameters, ..Definition::default() };
    unsupported_if(
        types.is_some(),
        "type parameters",
        opens(rest, role, StatementKind::Def(Arc::new(definition))),
    )
}

pub fn after_class(input: Input<'_>) -> Read<'_> {
    let parents = opt(|input| enclosed(input, ("(", ")"), arguments));
    let (rest, (name, types, parents)) = (variable, opt(type_parameters), parents).parse(input)?;
    let class = Class {
        name,
        parents: parents.unwrap_or_default(),
        body: Vec::new(),
        decorators: Vec::new(),
        text: input.to(rest),
    };
    unsupported_if(
        types.is_some(),
        "type parameters",
        opens(rest, Role::Class, StatementKind::Class(Box::new(class))),
    )
}

pub fn after_async(input: Input<'_>) -> Read<'_> {
    let read = match input.token.text {
        "def" => function(input.advance(), Role::AsyncDef),
        "for" | "with" if input.setting.scope != Scope::AsyncFunction => {
            fail(input.here(), SyntaxFault::Misplaced("async"))
        }
        "for" => after_for(input.advance()),
        "with" => after_with(input.advance()),
        _ => lacks(input, Wanted::Exactly("def")),
    };
    unsupported_if(true, "`async`", read)
}

/// `match` is also a name, so this is a mismatch wherever a name could stand.
pub fn after_match(input: Input<'_>) -> Read<'_> {
    let (rest, subject) = match tuple_of(input, item) {
        read if input.token.is_a_value() => read?,
        Ok((rest, subject)) if rest.is(":") && rest.advance().at_line_end() => (rest, subject),
        _ => return mismatch(),
    };
    opens(rest, Role::Match, StatementKind::Match(Box::new(subject), Vec::new()))
}

pub fn after_case(input: Input<'_>) -> Read<'_> {
    let (rest, (pattern, guard)) =
        (case_pattern, opt(preceded(token("if"), condition))).parse(input)?;
    let role = if guard.is_none() && takes_all(&pattern) { Role::LastCase } else { Role::Case };
    heading(rest, role, Part::Case(Case { pattern, guard, body: Vec::new() }))
}
