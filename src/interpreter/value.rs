//! The values that expressions have.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};
use serde_json::Value as Json;
// It has no weak count, so asking whether a list is shared is one plain read.
use triomphe::Arc;

use super::text::Buffer;
use crate::language::Quoted;
use crate::limits::Limit;

/// Each payload is one integer word, so that a value travels in two of the processor's registers.
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// What a variable holds before it is set. Reading it is an error, so no script sees it.
    #[default]
    Unset,
    Null,
    Bool(u64),
    Int(i64),
    Decimal(Bits),
    /// A text of one ASCII character. Any other text is a buffer.
    Ascii(u64),
    Buffer(Arc<Buffer>),
    List(Arc<Items<Value>>),
    Facts(Arc<Items<(String, Value)>>),
}

/// A finite decimal.
#[derive(Clone, Copy, Debug)]
pub struct Bits(u64);

impl Bits {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// Items with their full size and depth. Sharing could otherwise hide a list of any size.
#[derive(Clone, Debug)]
pub struct Items<T> {
    pub items: Vec<T>,
    pub(super) bytes: usize,
    /// At least the true depth: it does not shrink when an item is replaced.
    pub(super) depth: usize,
}

impl<T> Items<T> {
    fn new(items: Vec<T>, value_of: impl Fn(&T) -> &Value) -> Arc<Self> {
        let bytes = items.iter().map(|item| value_of(item).bytes()).sum();
        let depth = 1 + items.iter().map(|item| value_of(item).depth()).max().unwrap_or(0);
        Arc::new(Self { items, bytes, depth })
    }
}

// Limits and prices count a list by this size, so it must be the same in every build.
const _: () = assert!(size_of::<Value>() == 16);

impl Value {
    pub fn list(items: Vec<Self>) -> Result<Self, Limit> {
        let list = Self::List(Items::new(items, |item| item));
        Limit::ValueBytes.check(list.content_bytes())?;
        list.check_depth(0)?;
        Ok(list)
    }

    /// A whole number, as which `true` and `false` also count.
    #[inline(always)]
    pub fn whole(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Bool(truth) => Some(truth as i64),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn decimal(&self) -> Option<f64> {
        let Self::Decimal(number) = self else { return Some(self.whole()? as f64) };
        Some(number.get())
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(list) = self { Some(&list.items) } else { None }
    }

    pub(super) fn if_set(&self) -> Option<&Self> {
        if let Self::Unset = self { None } else { Some(self) }
    }

    #[inline(always)]
    pub(super) fn holds_memory(&self) -> bool {
        matches!(self, Self::Buffer(_) | Self::List(_) | Self::Facts(_))
    }

    /// An assignment. Most values hold no memory, and looking here saves them a call.
    #[inline(always)]
    pub(super) fn set(&mut self, value: Self) {
        #[cold]
        #[inline(never)]
        fn free(value: Value) {
            // The only owner need not count itself out, which takes a slow atomic step.
            match value {
                Value::Buffer(text) => drop(Arc::try_unwrap(text)),
                Value::List(list) => {
                    drop(Arc::try_unwrap(list).map(|list| list.items.into_iter().for_each(free)))
                }
                _ => {}
            }
        }

        if self.holds_memory() {
            free(std::mem::replace(self, value));
        } else {
            std::mem::forget(std::mem::replace(self, value));
        }
    }

    /// The size that counts against the limits.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.content_bytes() + size_of::<Self>()
    }

    #[inline]
    pub(super) fn content_bytes(&self) -> usize {
        match self {
            Self::List(list) => list.bytes,
            Self::Facts(facts) => facts.bytes,
            Self::Ascii(_) | Self::Buffer(_) => self.as_str().map_or(0, str::len),
            _ => 0,
        }
    }

    /// The size without what its items hold, which is all that a copy takes.
    #[inline]
    pub(super) fn own_bytes(&self) -> usize {
        size_of::<Self>() + self.as_list().map_or_else(|| self.content_bytes(), size_of_val)
    }

    /// The memory that no other value has, which was therefore made for this one.
    pub(super) fn unshared_bytes(&self) -> usize {
        match (self.storage(), self.as_list()) {
            (None | Some((_, true)), _) => 0,
            // Its depth could only be checked by going through it all.
            _ if Limit::Nesting.check(self.depth()).is_err() => self.bytes(),
            (_, Some(items)) if self.content_bytes() > size_of_val(items) => {
                self.own_bytes() + items.iter().map(Self::unshared_bytes).sum::<usize>()
            }
            _ => self.own_bytes(),
        }
    }

    pub(super) fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Facts(facts) => facts.depth,
            _ => 0,
        }
    }

    /// Whether the value may stand inside this many lists.
    pub(super) fn check_depth(&self, levels: usize) -> Result<(), Limit> {
        match (Limit::Nesting.check(levels + self.depth()), self) {
            (Err(_), Self::List(list)) => {
                Limit::Nesting.check(levels + 1)?;
                list.items.iter().try_for_each(|item| item.check_depth(levels + 1))
            }
            (checked, _) => checked,
        }
    }

    /// Where its content lies, and whether another value has the same.
    #[inline(always)]
    pub(super) fn storage(&self) -> Option<(usize, bool)> {
        fn of<T>(content: &Arc<T>) -> Option<(usize, bool)> {
            Some((Arc::as_ptr(content).addr(), !content.is_unique()))
        }
        match self {
            Self::Buffer(buffer) => of(buffer),
            Self::List(list) => of(list),
            Self::Facts(facts) => of(facts),
            _ => None,
        }
    }

    /// Whether it is a copy that neither side has changed. That takes no time, whatever its size.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        match self.holds_memory() || other.holds_memory() {
            true => self.shares_with(other),
            false => self.to_string() == other.to_string(),
        }
    }

    pub(super) fn shares_with(&self, other: &Self) -> bool {
        self.holds_memory() && self.storage() == other.storage()
    }

    pub fn fact(&self, name: &str) -> Option<&Self> {
        self.facts().iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub fn facts(&self) -> &[(String, Self)] {
        if let Self::Facts(facts) = self { &facts.items } else { &[] }
    }

    /// As in Python, zero and what is empty count as false.
    #[inline(always)]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Unset | Self::Null => false,
            Self::Bool(truth) => *truth != 0,
            Self::Int(number) => *number != 0,
            Self::Decimal(number) => number.get() != 0.0,
            Self::Ascii(_) | Self::Buffer(_) => self.content_bytes() != 0,
            Self::List(list) => !list.items.is_empty(),
            Self::Facts(_) => true,
        }
    }

    /// The value as `print` shows it: like [`Display`], but text has no quotes.
    pub fn printed(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Decimal(Bits(number.to_bits()))
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => truth.into(),
            Json::Number(number) => number
                .as_i64()
                .map_or_else(|| number.as_f64().unwrap_or_default().into(), Self::Int),
            Json::String(text) => Self::text(text),
            Json::Array(items) => {
                Self::List(Items::new(items.into_iter().map(Self::from).collect(), |item| item))
            }
            Json::Object(facts) => {
                let facts = facts.into_iter().map(|(name, value)| (name, value.into())).collect();
                Self::Facts(Items::new(facts, |(_, value)| value))
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unset | Self::Null => serializer.serialize_unit(),
            Self::Bool(_) => serializer.serialize_bool(self.is_true()),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Decimal(number) => serializer.serialize_f64(number.get()),
            Self::Ascii(_) | Self::Buffer(_) => self.as_str().serialize(serializer),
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
            Self::Unset | Self::Null => out.write_str("null"),
            Self::Bool(_) => write!(out, "{}", self.is_true()),
            Self::Int(number) => write!(out, "{number}"),
            Self::Decimal(number) => write!(out, "{:?}", number.get()),
            Self::Ascii(_) | Self::Buffer(_) => Quoted(self.as_str().unwrap_or_default()).fmt(out),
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
