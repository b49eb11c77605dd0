//! The values that expressions have.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use crate::language::Quoted;
use crate::limits::Limit;

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Decimal(f64),
    Text(Arc<String>),
    List(Arc<Group<Value>>),
    Facts(Arc<Group<(String, Value)>>),
}

/// Items with their full size and depth. Sharing could otherwise hide a list of any size.
#[derive(Debug)]
pub struct Group<T> {
    pub items: Vec<T>,
    bytes: usize,
    depth: usize,
}

impl<T> Group<T> {
    fn new(items: Vec<T>, value_of: impl Fn(&T) -> &Value) -> Arc<Self> {
        let bytes = items.iter().map(|item| value_of(item).bytes()).sum();
        let depth = 1 + items.iter().map(|item| value_of(item).depth()).max().unwrap_or(0);
        Arc::new(Self { items, bytes, depth })
    }
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(Arc::new(text.into()))
    }

    pub fn list(items: Vec<Self>) -> Result<Self, Limit> {
        let list = Group::new(items, |item| item);
        Limit::ValueBytes.check(list.bytes)?;
        Limit::Nesting.check(list.depth)?;
        Ok(Self::List(list))
    }

    /// The size that counts against the limits.
    pub fn bytes(&self) -> usize {
        let own = match self {
            Self::Text(text) => text.len(),
            Self::List(list) => list.bytes,
            Self::Facts(facts) => facts.bytes,
            _ => 0,
        };
        own + size_of::<Self>()
    }

    fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Facts(facts) => facts.depth,
            _ => 0,
        }
    }

    pub fn fact(&self, name: &str) -> Option<&Self> {
        self.facts().iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub fn facts(&self) -> &[(String, Self)] {
        if let Self::Facts(facts) = self { &facts.items } else { &[] }
    }

    /// As in Python, zero and what is empty count as false.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Int(number) => *number != 0,
            Self::Decimal(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::List(list) => !list.items.is_empty(),
            Self::Facts(_) => true,
        }
    }

    /// The value as `print` shows it: like [`Display`], but text has no quotes.
    pub fn printed(&self) -> String {
        if let Self::Text(text) = self { text.to_string() } else { self.to_string() }
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => Self::Bool(truth),
            Json::Number(number) => number
                .as_i64()
                .map_or_else(|| Self::Decimal(number.as_f64().unwrap_or_default()), Self::Int),
            Json::String(text) => Self::text(text),
            Json::Array(items) => {
                Self::List(Group::new(items.into_iter().map(Self::from).collect(), |item| item))
            }
            Json::Object(facts) => {
                let facts = facts.into_iter().map(|(name, value)| (name, value.into())).collect();
                Self::Facts(Group::new(facts, |(_, value)| value))
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Decimal(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(list) => serializer.collect_seq(&list.items),
            Self::Facts(facts) => {
                serializer.collect_map(facts.items.iter().map(|(name, value)| (name, value)))
            }
        }
    }
}

/// The value as it would be typed.
impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Decimal(number) => write!(out, "{number:?}"),
            Self::Text(text) => Quoted(text).fmt(out),
            Self::List(list) => {
                out.write_str("[")?;
                for (index, item) in list.items.iter().enumerate() {
                    write!(out, "{}{item}", comma(index))?;
                }
                out.write_str("]")
            }
            Self::Facts(facts) => {
                out.write_str("{")?;
                for (index, (name, value)) in facts.items.iter().enumerate() {
                    write!(out, "{}{name}: {value}", comma(index))?;
                }
                out.write_str("}")
            }
        }
    }
}
