//! Writing expressions in the one form that recordings use. It parses back to itself.
//!
//! A replay compares a recording's text with this form, so it must never change.

use std::fmt::{self, Display, Formatter, Write};

use num_traits::Signed;

use super::*;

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
        Fragment::Field(value, conversion, format) => {
            let mut text = value.to_string();
            // Text inside a field takes the other kind of quote, where that changes nothing.
            if !text.contains('\'') && !text.contains("\\\"") {
                text = text.replace('"', "'");
            }
            write!(out, "{{{}{text}", if text.starts_with('{') { " " } else { "" })?;
            if let Some(letter) = conversion {
                write!(out, "!{letter}")?;
            }
            if !format.is_empty() {
                out.write_char(':')?;
                write_fragments(out, format)?;
            }
            out.write_char('}')
        }
    })
}

fn write_decimal(out: &mut Formatter<'_>, number: f64) -> fmt::Result {
    if number.is_infinite() {
        out.write_str(if number < 0.0 { "-1e999" } else { "1e999" })
    } else if number == 1e99 {
        // Recordings hold this for any number that was too large to keep.
        out.write_str("1e99")
    } else if number.fract() == 0.0 {
        write!(out, "{number:.1}")
    } else {
        write!(out, "{number}")
    }
}

impl Expr {
    /// How tightly the outermost operator binds.
    fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Conditional(_) => Precedence::Conditional,
            ExprKind::Or(_) => Precedence::Or,
            ExprKind::And(_) => Precedence::And,
            ExprKind::Not(_) => Precedence::Not,
            ExprKind::Compare(..) => Precedence::Comparison,
            ExprKind::Arithmetic(_, rest) => {
                rest.first().map_or(Precedence::Atom, |(sign, _)| sign.precedence())
            }
            ExprKind::Unary(..) | ExprKind::Int(..0) => Precedence::Sign,
            ExprKind::Big(number) if number.is_negative() => Precedence::Sign,
            ExprKind::Decimal(number) if number.is_sign_negative() => Precedence::Sign,
            _ => Precedence::Atom,
        }
    }

    /// This expression as a part of another, in parentheses if it binds no tighter than `outer`.
    fn within(&self, outer: Precedence) -> impl Display {
        fmt::from_fn(move |out| {
            if self.precedence() <= outer { write!(out, "({self})") } else { self.fmt(out) }
        })
    }

    /// This expression between commas.
    fn listed(&self) -> impl Display {
        self.within(Precedence::Conditional)
    }

    /// This expression before the `.name` or the `[index]` of `whole`.
    /// The parentheses of `(rows[0])[1]` stay.
    fn before_a_step(&self, whole: &Self) -> impl Display {
        let is_a_step = matches!(self.kind, ExprKind::Attribute(..) | ExprKind::Item(_));
        let is_grouped = is_a_step && self.span.range().start > whole.span.range().start;
        self.within(if is_grouped { Precedence::Atom } else { Precedence::Power })
    }
}

fn joined<T: Display>(parts: impl IntoIterator<Item = T> + Clone, separator: &str) -> impl Display {
    fmt::from_fn(move |out| {
        for (index, part) in parts.clone().into_iter().enumerate() {
            write!(out, "{}{part}", if index == 0 { "" } else { separator })?;
        }
        Ok(())
    })
}

fn with_commas(items: &[Expr]) -> impl Display {
    joined(items.iter().map(Expr::listed), ", ")
}

fn write_chain<'a>(
    out: &mut Formatter<'_>,
    outer: Precedence,
    first: &Expr,
    mut links: impl Iterator<Item = (&'a str, &'a Expr)>,
) -> fmt::Result {
    first.within(outer).fmt(out)?;
    links.try_for_each(|(sign, part)| write!(out, " {sign} {}", part.within(outer)))
}

fn pair((key, value): &(Option<Expr>, Expr)) -> impl Display {
    fmt::from_fn(move |out| match key {
        Some(key) => write!(out, "{}: {}", key.listed(), value.listed()),
        None => write!(out, "**{}", value.within(Precedence::Comparison)),
    })
}

impl Display for Argument {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match &self.label {
            Label::Plain => {}
            Label::Named(name) => write!(out, "{}=", name.as_str())?,
            Label::Spread => out.write_str("*")?,
            Label::NamedSpread => out.write_str("**")?,
        }
        self.value.listed().fmt(out)
    }
}

impl Display for Comprehension {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (opening, closing) = match self.makes {
            Collection::List => ('[', ']'),
            Collection::Set | Collection::Dict => ('{', '}'),
            Collection::Generator => ('(', ')'),
        };
        match &self.item.kind {
            ExprKind::Tuple(both) if self.makes == Collection::Dict => {
                write!(out, "{opening}{}", joined(both.iter().map(Expr::listed), ": "))?;
            }
            _ => write!(out, "{opening}{}", self.item.listed())?,
        }
        self.clauses.iter().try_for_each(|clause| match clause {
            Clause::For(target, sequence) => write!(out, " for {target} in {}", sequence.listed()),
            Clause::If(condition) => write!(out, " if {}", condition.listed()),
        })?;
        out.write_char(closing)
    }
}

fn write_lambda(out: &mut Formatter<'_>, function: &Definition) -> fmt::Result {
    let (mut parts, mut before) = (Vec::new(), Passing::Either);
    for (index, Parameter { name, passing, default }) in function.parameters.iter().enumerate() {
        if *passing == Passing::ByName && before < Passing::Rest {
            parts.push("*".to_owned());
        }
        parts.push(match (passing, default) {
            (Passing::Rest, _) => format!("*{}", name.as_str()),
            (Passing::NamedRest, _) => format!("**{}", name.as_str()),
            (_, Some(default)) => format!("{}={default}", name.as_str()),
            (_, None) => name.as_str().to_owned(),
        });
        let next = function.parameters.get(index + 1).map(|next| next.passing);
        if *passing == Passing::ByPosition && next != Some(Passing::ByPosition) {
            parts.push("/".to_owned());
        }
        before = *passing;
    }
    let result = function.body.iter().flat_map(|statement| statement.kind.expressions());
    write!(out, "(lambda {}: {})", parts.join(", "), joined(result, ""))
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let outer = self.precedence();
        match &self.kind {
            ExprKind::None => out.write_str("null"),
            ExprKind::Bool(truth) => write!(out, "{truth}"),
            ExprKind::Int(number) => write!(out, "{number}"),
            ExprKind::Big(number) => write!(out, "{number}"),
            ExprKind::Decimal(number) => write_decimal(out, *number),
            ExprKind::Text(text) => Quoted(text).fmt(out),
            ExprKind::Ellipsis => out.write_str("..."),
            ExprKind::Name(name) => out.write_str(name.as_str()),
            ExprKind::Word(word) => out.write_str(word),
            ExprKind::Template(fragments) => {
                write!(out, "f\"{}\"", fmt::from_fn(|out| write_fragments(out, fragments)))
            }
            ExprKind::List(items) => write!(out, "[{}]", with_commas(items)),
            ExprKind::Tuple(items) if items.len() == 1 => write!(out, "({},)", with_commas(items)),
            ExprKind::Tuple(items) => write!(out, "({})", with_commas(items)),
            ExprKind::Set(items) => write!(out, "{{{}}}", with_commas(items)),
            ExprKind::Dict(pairs) => write!(out, "{{{}}}", joined(pairs.iter().map(pair), ", ")),
            ExprKind::Starred(items) => write!(out, "*{}", items.within(Precedence::Comparison)),
            ExprKind::Unary(sign, part) => {
                write!(out, "{}{}", sign.sign(), part.within(Precedence::Product))
            }
            ExprKind::Not(part) => write!(out, "not {}", part.within(Precedence::And)),
            ExprKind::Arithmetic(first, rest) => write_chain(
                out,
                outer,
                first,
                rest.iter().map(|(operator, part)| (operator.sign(), part)),
            ),
            ExprKind::Compare(first, rest) => write_chain(
                out,
                outer,
                first,
                rest.iter().map(|(comparison, part)| (comparison.sign(), part)),
            ),
            ExprKind::And(parts) => {
                joined(parts.iter().map(|part| part.within(outer)), " and ").fmt(out)
            }
            ExprKind::Or(parts) => {
                joined(parts.iter().map(|part| part.within(outer)), " or ").fmt(out)
            }
            ExprKind::Conditional(parts) => {
                let [value, condition, other] = &**parts;
                write_chain(out, outer, value, [("if", condition), ("else", other)].into_iter())
            }
            ExprKind::Attribute(value, name, _) => {
                write!(out, "{}.{}", value.before_a_step(self), name.as_str())
            }
            ExprKind::Item(parts) => {
                let [container, index] = &**parts;
                write!(out, "{}[", container.before_a_step(self))?;
                match &index.kind {
                    // A slice cannot stand in parentheses.
                    ExprKind::Tuple(items) if !items.is_empty() => {
                        write!(out, "{},]", with_commas(items))
                    }
                    _ => write!(out, "{index}]"),
                }
            }
            ExprKind::Slice(bounds) => joined(bounds.iter(), ":").fmt(out),
            ExprKind::Call(function, arguments) => {
                write!(
                    out,
                    "{}({})",
                    function.within(Precedence::Power),
                    joined(arguments.iter(), ", ")
                )
            }
            ExprKind::Lambda(function) => write_lambda(out, function),
            ExprKind::Comprehension(made) => made.fmt(out),
            ExprKind::Walrus(name, value) => write!(out, "({} := {value})", name.as_str()),
            ExprKind::Yield(None) => out.write_str("(yield)"),
            ExprKind::Yield(Some(value)) => write!(out, "(yield {value})"),
            ExprKind::YieldFrom(items) => write!(out, "(yield from {items})"),
            // Its text is not kept. Bytes are refused just as it is.
            ExprKind::Unsupported(_) => out.write_str("b\"\""),
            ExprKind::Count(kind, filter) => write!(out, "count({} where {filter})", kind.word()),
        }
    }
}
