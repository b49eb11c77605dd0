//! `import`, which only gives other names to what is built in.

use std::f64::consts::{E, PI, TAU};

use nom::Parser;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::statement::{Read, whole};
use super::targets::settable_name;
use super::tokens::*;
use super::*;

/// Each module with its functions. `typing` has only names for type hints, which mean nothing.
pub const MODULES: [(&str, &str); 3] = [
    (
        "math",
        "ceil cos degrees exp fabs factorial floor gcd hypot isqrt log log10 log2 pow radians sin sqrt tan trunc",
    ),
    ("random", "choice randint"),
    ("typing", ""),
];
pub const MATH_NUMBERS: [(&str, f64); 3] = [("e", E), ("pi", PI), ("tau", TAU)];

#[derive(Debug)]
pub enum Imported {
    /// The built-in function of this name.
    Function(Name),
    Number(f64),
    /// All of [`MATH_NUMBERS`], as facts.
    Numbers,
}

pub fn functions_of(module: &str) -> impl Iterator<Item = &'static str> {
    let found = MODULES.into_iter().filter(move |(name, _)| *name == module);
    found.flat_map(|(_, functions)| functions.split_whitespace())
}

fn members(module: &'static str) -> impl Iterator<Item = (&'static str, Imported)> {
    let numbers = MATH_NUMBERS.into_iter().filter(move |_| module == "math");
    functions_of(module)
        .map(move |name| (name, Imported::Function(Name::new(&format!("{module}.{name}")))))
        .chain(numbers.map(|(name, number)| (name, Imported::Number(number))))
}

fn module(input: Input<'_>) -> Parsed<'_, &'static str> {
    let (rest, typed) = required(Wanted::Name, word)(input)?;
    match MODULES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed)) {
        Some((name, _)) => Ok((rest, name)),
        None => fail(span_of(typed), SyntaxFault::Lacking(Lacking::Module)),
    }
}

fn alias(input: Input<'_>) -> Parsed<'_, Option<Name>> {
    opt(preceded(keyword("as"), settable_name)).parse(input)
}

pub fn import(input: Input<'_>) -> Read<'_> {
    let (rest, modules) = separated_list1(symbol(","), (module, alias)).parse(input)?;
    let mut names = Vec::new();
    for (module, alias) in modules {
        let alias = alias.unwrap_or_else(|| Name::new(module));
        let functions =
            members(module).filter(|(_, member)| matches!(member, Imported::Function(_)));
        names.extend(
            functions.map(|(name, function)| {
                (Name::new(&format!("{}.{name}", alias.as_str())), function)
            }),
        );
        names.extend((module == "math").then_some((alias, Imported::Numbers)));
    }
    whole(rest, StatementKind::Import(names))
}

pub fn from(input: Input<'_>) -> Read<'_> {
    let (rest, (module, _)) =
        (module, required(Wanted::Exactly("import"), keyword("import"))).parse(input)?;
    if let Ok((rest, _)) = symbol("*")(rest) {
        let all = members(module).map(|(name, member)| (Name::new(name), member));
        return whole(rest, StatementKind::Import(all.collect()));
    }
    let (rest, wanted) =
        separated_list1(symbol(","), (required(Wanted::Name, word), alias)).parse(rest)?;
    let mut names = Vec::new();
    for (typed, alias) in wanted.into_iter().filter(|_| module != "typing") {
        let Some((name, member)) =
            members(module).find(|(name, _)| name.eq_ignore_ascii_case(&typed))
        else {
            return fail(span_of(typed), SyntaxFault::NotInModule(module));
        };
        names.push((alias.unwrap_or_else(|| Name::new(name)), member));
    }
    whole(rest, StatementKind::Import(names))
}
