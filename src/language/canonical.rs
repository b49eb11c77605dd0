//! Writing expressions in the one form that recordings use. It parses back to itself.

use std::fmt::{self, Display, Formatter, Write};

use super::{Access, Clause, Comparison, Expr, ExprKind, Fragment, Operator};

/// Text as a literal.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_char('"')?;
        write_escaped(out, self.0)?;
        out.write_char('"')
    }
}

fn write_escaped(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    text.chars().try_for_each(|character| match character {
        '"' | '\\' => write!(out, "\\{character}"),
        '\n' => out.write_str("\\n"),
        '\r' => out.write_str("\\r"),
        '\t' => out.write_str("\\t"),
        _ => out.write_char(character),
    })
}

fn write_fragments(out: &mut Formatter<'_>, fragments: &[Fragment]) -> fmt::Result {
    fragments.iter().try_for_each(|fragment| match fragment {
        Fragment::Text(text) => write_escaped(out, &text.replace('{', "{{").replace('}', "}}")),
        Fragment::Field(value, format) => {
            // Text inside a field takes the other kind of quote.
            let colon = if format.is_empty() { "" } else { ":" };
            write!(out, "{{{}{colon}", value.to_string().replace('"', "'"))?;
            write_fragments(out, format)?;
            out.write_char('}')
        }
    })
}

impl Operator {
    pub fn sign(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**"][self as usize]
    }
}

impl Comparison {
    pub fn sign(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"][self as usize]
    }
}

impl Expr {
    /// How tightly the outermost operator binds.
    fn precedence(&self) -> u8 {
        match &self.kind {
            ExprKind::Conditional(_) => 0,
            ExprKind::Or(_) => 1,
            ExprKind::And(_) => 2,
            ExprKind::Not(_) => 3,
            ExprKind::Compare(..) => 4,
            ExprKind::Arithmetic(_, rest)
                if matches!(rest[0].0, Operator::Add | Operator::Subtract) =>
            {
                5
            }
            ExprKind::Arithmetic(_, rest) if rest[0].0 == Operator::Power => 8,
            ExprKind::Arithmetic(..) => 6,
            ExprKind::Negate(_) | ExprKind::Int(..0) => 7,
            ExprKind::Decimal(number) if number.is_sign_negative() => 7,
            ExprKind::Access(..) => 9,
            _ => 10,
        }
    }
}

/// Writes each part after its separator, in parentheses if it binds no tighter than `outer`.
fn write_parts<'a>(
    out: &mut Formatter<'_>,
    outer: u8,
    parts: impl IntoIterator<Item = (&'a str, &'a Expr)>,
) -> fmt::Result {
    for (index, (sign, part)) in parts.into_iter().enumerate() {
        match (index, sign) {
            (0, _) => {}
            (_, ",") => out.write_str(", ")?,
            _ => write!(out, " {sign} ")?,
        }
        if part.precedence() <= outer { write!(out, "({part})")? } else { write!(out, "{part}")? }
    }
    Ok(())
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let outer = self.precedence();
        match &self.kind {
            ExprKind::Null => out.write_str("null"),
            ExprKind::Bool(truth) => write!(out, "{truth}"),
            ExprKind::Int(number) => write!(out, "{number}"),
            ExprKind::Decimal(number) if number.fract() == 0.0 => write!(out, "{number:.1}"),
            ExprKind::Decimal(number) => write!(out, "{number}"),
            ExprKind::Text(text) => Quoted(text).fmt(out),
            ExprKind::TooLarge => out.write_str("1e99"),
            ExprKind::Name(name) => out.write_str(name.as_str()),
            ExprKind::Word(word) => out.write_str(word),
            ExprKind::Template(fragments) => {
                out.write_str("f\"")?;
                write_fragments(out, fragments)?;
                out.write_char('"')
            }
            ExprKind::List(items) => {
                out.write_char('[')?;
                write_parts(out, 0, items.iter().map(|item| (",", item)))?;
                out.write_char(']')
            }
            ExprKind::Negate(part) | ExprKind::Not(part) => {
                out.write_str(if matches!(self.kind, ExprKind::Not(_)) { "not " } else { "-" })?;
                write_parts(out, outer - 1, [("", &**part)])
            }
            ExprKind::Arithmetic(first, rest) => {
                let rest = rest.iter().map(|(operator, part)| (operator.sign(), part));
                write_parts(out, outer, std::iter::once(("", &**first)).chain(rest))
            }
            ExprKind::Compare(first, rest) => {
                let rest = rest.iter().map(|(comparison, part)| (comparison.sign(), part));
                write_parts(out, outer, std::iter::once(("", &**first)).chain(rest))
            }
            ExprKind::And(parts) => write_parts(out, outer, parts.iter().map(|part| ("and", part))),
            ExprKind::Or(parts) => write_parts(out, outer, parts.iter().map(|part| ("or", part))),
            ExprKind::Access(first, steps) => {
                write_parts(out, outer, [("", &**first)])?;
                steps.iter().try_for_each(|step| match step {
                    Access::Fact(name, _) => write!(out, ".{}", name.as_str()),
                    Access::Index(index) => write!(out, "[{index}]"),
                    Access::Slice(bounds) => {
                        write!(out, "[{}:{}:{}]", bounds[0], bounds[1], bounds[2])
                    }
                })
            }
            ExprKind::Conditional(parts) => {
                write_parts(out, outer, ["", "if", "else"].into_iter().zip(&**parts))
            }
            ExprKind::Comprehension(made) => {
                out.write_char(if made.is_lazy { '(' } else { '[' })?;
                let clauses = made.clauses.iter().flat_map(|clause| match clause {
                    Clause::For(names, sequence) => vec![("for", names), ("in", sequence)],
                    Clause::If(condition) => vec![("if", condition)],
                });
                write_parts(out, 0, std::iter::once(("", &made.item)).chain(clauses))?;
                out.write_char(if made.is_lazy { ')' } else { ']' })
            }
            ExprKind::Call(function, arguments) => {
                let (before, arguments) = arguments.split_at(usize::from(function.is_a_method()));
                write_parts(out, 8, before.iter().map(|value| ("", value)))?;
                write!(out, "{}(", function.as_str())?;
                write_parts(out, 0, arguments.iter().map(|argument| (",", argument)))?;
                out.write_char(')')
            }
            ExprKind::Count(kind, filter) => {
                write!(out, "count({} where {filter})", kind.word())
            }
        }
    }
}
