//! Reading, joining and changing lists and texts. A change copies only what is shared.

use std::sync::Arc;

use super::value::Items;
use super::{Computed, Cursor, EvalError, Text, Value};
use crate::limits::Limit;

pub fn can_join(left: &Value, right: &Value) -> bool {
    matches!((left, right), (Value::Text(_), Value::Text(_)) | (Value::List(_), Value::List(_)))
}

/// Adds to the end of `left`, for two values that [`can_join`].
pub fn join(left: &mut Value, right: &Value) -> Result<(), Limit> {
    Limit::ValueBytes.check(left.content_bytes() + right.content_bytes())?;
    match (left, right) {
        (Value::Text(text), Value::Text(more)) => text.push(more),
        (Value::List(list), Value::List(more)) => {
            let list = Arc::make_mut(list);
            list.items.extend_from_slice(&more.items);
            (list.bytes, list.depth) = (list.bytes + more.bytes, list.depth.max(more.depth));
        }
        _ => {}
    }
    Ok(())
}

/// The memory that changing a value in place takes first.
#[inline]
pub fn copied_bytes(value: &Value) -> usize {
    if let Some((_, true)) = value.storage() { value.bytes() } else { 0 }
}

pub fn repeated(value: &Value, times: i64) -> Computed {
    let times = if value.content_bytes() == 0 { 0 } else { times.max(0) as u64 };
    Limit::ValueBytes.check(times.saturating_mul(value.content_bytes() as u64))?;
    match value {
        Value::List(list) => {
            let mut group = Items {
                items: Vec::with_capacity(list.items.len() * times as usize),
                bytes: list.bytes * times as usize,
                depth: list.depth,
            };
            match &list.items[..] {
                [only] => group.items.resize(times as usize, only.clone()),
                items => (0..times).for_each(|_| group.items.extend_from_slice(items)),
            }
            Ok(Value::List(Arc::new(group)))
        }
        _ => Ok(Value::text(value.printed().repeat(times as usize))),
    }
}

pub fn fact(value: &Value, name: &str) -> Computed {
    let missing = || EvalError::NoSuchFact { name: name.to_owned(), of: value.clone() };
    value.fact(name).cloned().ok_or_else(missing)
}

/// A negative index counts from the end.
#[inline(always)]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index + length as i64 } else { index };
    usize::try_from(position).ok().filter(|&at| at < length)
}

pub fn position_in(value: &Value, length: usize, index: &Value) -> Result<usize, EvalError> {
    let index = index.whole().ok_or_else(|| EvalError::mismatch("[ ]", [value, index]))?;
    position(index, length).ok_or(EvalError::NoSuchIndex { index, length })
}

pub fn index(value: &Value, index: &Value) -> Computed {
    match (value, index) {
        (Value::List(list), _) => {
            Ok(list.items[position_in(value, list.items.len(), index)?].clone())
        }
        (Value::Text(text), _) => {
            let character = text.character(position_in(value, text.characters(), index)?);
            Ok(Value::Text(Text::of(character.unwrap_or_default())))
        }
        (Value::Facts(_), Value::Text(name)) => fact(value, name),
        _ => Err(EvalError::mismatch("[ ]", [value, index])),
    }
}

/// `bounds` are the start, stop and step, each `null` if it is left out.
pub fn slice(value: &Value, bounds: &[Value]) -> Computed {
    let positions = |length: usize| {
        let bound = |at: usize| match (&bounds[at], bounds[at].whole()) {
            (Value::Null, _) => Ok(None),
            (bound, None) => Err(EvalError::mismatch("[ : ]", [value, bound])),
            (_, number) => Ok(number),
        };
        let (length, step) = (length as i64, bound(2)?.unwrap_or(1));
        let (lowest, highest) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let within = |at: i64| (if at < 0 { at + length } else { at }).clamp(lowest, highest);
        let (first, last) = if step < 0 { (highest, lowest) } else { (lowest, highest) };
        let numbers =
            Cursor::numbers(bound(0)?.map_or(first, within), bound(1)?.map_or(last, within), step)?;
        Ok::<_, EvalError>(numbers.filter_map(|at| Some(at.whole()? as usize)))
    };
    match value {
        Value::List(list) => Ok(Value::list(
            positions(list.items.len())?.map(|at| list.items[at].clone()).collect(),
        )?),
        Value::Text(text) if text.is_plain() => {
            let bytes = text.as_bytes();
            Ok(Value::text(
                positions(bytes.len())?.map(|at| char::from(bytes[at])).collect::<String>(),
            ))
        }
        Value::Text(text) => {
            let characters: Vec<char> = text.chars().collect();
            Ok(Value::text(
                positions(characters.len())?.map(|at| characters[at]).collect::<String>(),
            ))
        }
        _ => Err(EvalError::mismatch("[ : ]", [value])),
    }
}

/// Checks that a row has one item for each name of a `for`.
pub fn row(value: &Value, names: usize) -> Computed {
    match value {
        Value::List(list) if list.items.len() == names => Ok(value.clone()),
        Value::Text(text) if text.characters() == names => Ok(value.clone()),
        _ => Err(EvalError::WrongRow { names, row: value.clone() }),
    }
}
