//! Values that have left the machine: owned copies, for outcomes, errors and saved variables.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use num_bigint::BigInt;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::operations::repr::{float_repr, text_repr};

/// Cheap to copy. Its depth is within `Limit::ValueDepth`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Big(Arc<BigInt>),
    Float(f64),
    Text(Arc<str>),
    List(Arc<[Data]>),
    Tuple(Arc<[Data]>),
    Set(Arc<[Data]>),
    Dict(Arc<[(Data, Data)]>),
    /// A command's facts, which are read with a dot.
    Facts(Arc<[(String, Data)]>),
    /// Anything else, a container inside itself, or what was cut off.
    Other(Arc<Opaque>),
}

#[derive(Debug, PartialEq)]
pub struct Opaque {
    /// The name of its class. Empty for what was cut off.
    pub class: String,
    pub repr: String,
}

impl Data {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn other(class: &str, repr: impl Into<String>) -> Self {
        Self::Other(Arc::new(Opaque { class: class.to_owned(), repr: repr.into() }))
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Any number, as nearly as a decimal can hold it.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Bool(truth) => Some(f64::from(*truth)),
            Self::Int(number) => Some(*number as f64),
            Self::Big(number) => num_traits::ToPrimitive::to_f64(&**number),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// The items of a list or a tuple.
    pub fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) | Self::Tuple(items) = self { Some(items) } else { None }
    }

    pub fn facts(&self) -> &[(String, Self)] {
        if let Self::Facts(facts) = self { facts } else { &[] }
    }

    pub fn fact(&self, name: &str) -> Option<&Self> {
        self.facts().iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// What `str` gives: like [`Display`], but a text has no quotes.
    pub fn printed(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }

    /// The size that counts against the limits.
    pub fn bytes(&self) -> usize {
        let inside = match self {
            Self::Big(number) => number.bits() as usize / 8,
            Self::Text(text) => text.len(),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => {
                items.iter().map(Self::bytes).sum()
            }
            Self::Dict(pairs) => pairs.iter().map(|(key, value)| key.bytes() + value.bytes()).sum(),
            Self::Facts(facts) => facts.iter().map(|(_, value)| value.bytes()).sum(),
            Self::Other(other) => other.repr.len(),
            _ => 0,
        };
        super::value::VALUE_BYTES + inside
    }
}

/// An object becomes facts.
impl From<Json> for Data {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::None,
            Json::Bool(truth) => Self::Bool(truth),
            Json::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(whole), _) => Self::Int(whole),
                (_, Some(large)) => Self::Big(Arc::new(large.into())),
                _ => Self::Float(number.as_f64().unwrap_or_default()),
            },
            Json::String(text) => Self::Text(text.into()),
            Json::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Json::Object(facts) => {
                Self::Facts(facts.into_iter().map(|(name, value)| (name, value.into())).collect())
            }
        }
    }
}

/// What JSON cannot hold is written as its `repr`.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_unit(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Float(number) if number.is_finite() => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => {
                serializer.collect_seq(&**items)
            }
            Self::Dict(pairs) if pairs.iter().all(|(key, _)| key.as_str().is_some()) => {
                serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
            }
            Self::Facts(facts) => {
                serializer.collect_map(facts.iter().map(|(name, value)| (name, value)))
            }
            _ => serializer.collect_str(self),
        }
    }
}

fn write_all<T>(
    out: &mut Formatter<'_>,
    (open, close): (&str, &str),
    items: &[T],
    write: impl Fn(&mut Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    out.write_str(open)?;
    for (index, item) in items.iter().enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        write(out, item)?;
    }
    out.write_str(close)
}

/// As Python's `repr`.
impl Display for Data {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let plain = |out: &mut Formatter<'_>, item: &Self| item.fmt(out);
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => write!(out, "{number}"),
            Self::Big(number) => write!(out, "{number}"),
            Self::Float(number) => out.write_str(&float_repr(*number)),
            Self::Text(text) => out.write_str(&text_repr(text)),
            Self::List(items) => write_all(out, ("[", "]"), items, plain),
            Self::Tuple(items) if items.len() == 1 => write_all(out, ("(", ",)"), items, plain),
            Self::Tuple(items) => write_all(out, ("(", ")"), items, plain),
            Self::Set(items) if items.is_empty() => out.write_str("set()"),
            Self::Set(items) => write_all(out, ("{", "}"), items, plain),
            Self::Dict(pairs) => {
                write_all(out, ("{", "}"), pairs, |out, (key, value)| write!(out, "{key}: {value}"))
            }
            Self::Facts(facts) => write_all(out, ("{", "}"), facts, |out, (name, value)| {
                write!(out, "'{name}': {value}")
            }),
            Self::Other(other) => out.write_str(&other.repr),
        }
    }
}
