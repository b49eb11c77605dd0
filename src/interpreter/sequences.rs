//! Reading, joining and changing lists and texts. A change copies only what is shared.

use triomphe::Arc;

use super::cursor::steps_between;
use super::value::Items;
use super::{Computed, EvalError, Value};
use crate::limits::Limit;

/// How many items or characters a list or a text has.
pub fn length(value: &Value) -> Option<usize> {
    value.as_list().map(<[Value]>::len).or_else(|| Some(value.as_text()?.characters))
}

pub fn can_join(left: &Value, right: &Value) -> bool {
    (left.is_text() && right.is_text()) || matches!((left, right), (Value::List(_), Value::List(_)))
}

/// Adds to the end of `left`, for two values that [`can_join`].
pub fn join(left: &mut Value, right: &Value) -> Result<(), Limit> {
    Limit::ValueBytes.check(left.content_bytes() + right.content_bytes())?;
    match (left, right) {
        (Value::List(list), Value::List(more)) => {
            let list = Arc::make_mut(list);
            list.items.extend_from_slice(&more.items);
            (list.bytes, list.depth) = (list.bytes + more.bytes, list.depth.max(more.depth));
        }
        (text, more) => more.as_text().into_iter().for_each(|more| text.push_text(more)),
    }
    Ok(())
}

/// The memory that changing a value in place takes first.
#[inline]
pub fn copied_bytes(value: &Value) -> usize {
    if let Some((_, true)) = value.storage() { value.own_bytes() } else { 0 }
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

/// A negative index counts from the end. One that lies before the start gives a huge position.
#[inline(always)]
pub fn from_start(index: i64, length: usize) -> usize {
    if index >= 0 {
        return usize::try_from(index).unwrap_or(usize::MAX);
    }
    std::hint::cold_path();
    usize::try_from(index + length as i64).unwrap_or(usize::MAX)
}

pub fn position_in(value: &Value, length: usize, index: &Value) -> Result<usize, EvalError> {
    let index = index.whole().ok_or_else(|| EvalError::mismatch("[ ]", [value, index]))?;
    Some(from_start(index, length))
        .filter(|&at| at < length)
        .ok_or(EvalError::NoSuchIndex { index, length })
}

pub fn index(value: &Value, index: &Value) -> Computed {
    match (value, value.as_text(), index.as_str()) {
        (Value::List(list), ..) => {
            Ok(list.items[position_in(value, list.items.len(), index)?].clone())
        }
        (_, Some(text), _) => {
            Ok(Value::character(text.character(position_in(value, text.characters, index)?)))
        }
        (Value::Facts(_), _, Some(name)) => fact(value, name),
        _ => Err(EvalError::mismatch("[ ]", [value, index])),
    }
}

/// A slice's first position, how many it has, and its step.
fn positions(value: &Value, bounds: &[Value]) -> Result<[i64; 3], EvalError> {
    let length = length(value).ok_or_else(|| EvalError::mismatch("[ : ]", [value]))? as i64;
    let bound = |at: usize| match (&bounds[at], bounds[at].whole()) {
        (Value::Null, _) => Ok(None),
        (bound, None) => Err(EvalError::mismatch("[ : ]", [value, bound])),
        (_, number) => Ok(number),
    };
    let step = bound(2)?.unwrap_or(1);
    let (lowest, highest) = if step < 0 { (-1, length - 1) } else { (0, length) };
    let within = |at: i64| (if at < 0 { at + length } else { at }).clamp(lowest, highest);
    let (first, last) = if step < 0 { (highest, lowest) } else { (lowest, highest) };
    let start = bound(0)?.map_or(first, within);
    let count = steps_between(start, bound(1)?.map_or(last, within), step)? as i64;
    Ok([start, count, step])
}

/// Takes the sequence, then the bounds. Beyond ASCII, each character has to be looked for.
pub fn cost_of_slice(values: &[Value]) -> u64 {
    match values[0].as_text() {
        Some(text) if let Ok([_, count, ..=0 | 2..]) = positions(&values[0], &values[1..]) => {
            count as u64 * if text.characters == text.len() { 16 } else { 100 }
        }
        _ => 100,
    }
}

/// `bounds` are the start, stop and step, each `null` if it is left out.
pub fn slice(value: &Value, bounds: &[Value]) -> Computed {
    let [start, count, step] = positions(value, bounds)?;
    let positions = (0..count).map(|nth| (start + nth * step) as usize);
    Ok(match (value.as_text(), step) {
        (Some(text), 1) => Value::text(text.between(start as usize..(start + count) as usize)),
        (Some(text), _) => Value::text(positions.map(|at| text.character(at)).collect::<String>()),
        (None, _) => {
            let items = value.as_list().unwrap_or_default();
            Value::list(positions.map(|at| items[at].clone()).collect())?
        }
    })
}

/// Checks that a row has one item for each name that is to be set.
pub fn row(value: &Value, names: usize) -> Computed {
    if length(value) == Some(names) {
        Ok(value.clone())
    } else {
        Err(EvalError::WrongRow { names, row: value.clone() })
    }
}
