//! The methods that look for one text in another.

use memchr::memmem;

use super::{method_name, text_argument, wrong_type};
use crate::interpreter::built_ins::Arguments;
use crate::interpreter::heap::{Heap, Text};
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

/// The end of a text that a method works from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Finish,
}

fn bound(heap: &Heap, value: Value, usual: i64, length: i64) -> Attempt<i64> {
    let index = heap.bound(value)?.unwrap_or(usual);
    Ok(if index < 0 { (index + length).max(0) } else { index })
}

/// The part between a method's `start` and `end`, and how many characters come before it.
/// `None` if it starts after it ends, since not even an empty text is found there.
fn window<'a>(
    heap: &Heap,
    arguments: &Arguments<'_>,
    text: &'a Text<'_>,
) -> Attempt<Option<(&'a str, usize)>> {
    if arguments.values.len() == 2 {
        return Ok(Some((text, 0)));
    }
    let length = heap.length(arguments[0])? as i64;
    let start = bound(heap, arguments[2], 0, length)?;
    let end = bound(heap, arguments[3], length, length)?.min(length);
    if start > end {
        return Ok(None);
    }
    let (start, end) = (start as usize, end as usize);
    Ok(Some((&text[heap.bytes_at(arguments[0], start..end)?], start)))
}

fn position(heap: &Heap, arguments: &Arguments<'_>, from: End) -> Attempt<Option<usize>> {
    let text = heap.known_text(arguments[0]);
    let window = window(heap, arguments, &text)?;
    let wanted = text_argument(heap, arguments, 1, "must be str")?;
    let Some((part, before)) = window else { return Ok(None) };
    let found = if from == End::Start {
        memmem::find(part.as_bytes(), wanted.as_bytes())
    } else {
        memmem::rfind(part.as_bytes(), wanted.as_bytes())
    };
    let searched = found.filter(|_| from == End::Start).unwrap_or(part.len());
    heap.charge(2 * price::of_scanning(searched))?;
    Ok(found.map(|at| before + if text.is_ascii() { at } else { part[..at].chars().count() }))
}

pub fn find(heap: &Heap, arguments: &Arguments<'_>, from: End) -> Attempt {
    Ok(position(heap, arguments, from)?.map_or(Value::Int(-1), Value::from))
}

pub fn index(heap: &Heap, arguments: &Arguments<'_>, from: End) -> Attempt {
    position(heap, arguments, from)?.map(Value::from).ok_or_else(|| {
        Trap::error(Type::ValueError, "substring not found")
            .because(heap.unusable(arguments.of, arguments[1]))
    })
}

pub fn count(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let text = heap.known_text(arguments[0]);
    let window = window(heap, arguments, &text)?;
    let wanted = text_argument(heap, arguments, 1, "must be str")?;
    let Some((part, _)) = window else { return Ok(Value::Int(0)) };
    heap.charge(price::of_decoding(part.len()))?;
    Ok(match *wanted.as_bytes() {
        [wanted] => part.bytes().filter(|&byte| byte == wanted).count(),
        _ => part.matches(&*wanted).count(),
    }
    .into())
}

pub fn has_at(heap: &Heap, arguments: &Arguments<'_>, end: End) -> Attempt {
    let text = heap.known_text(arguments[0]);
    let window = window(heap, arguments, &text)?;
    let choices = if let Value::Tuple(row) = arguments[1] {
        &heap.rows[row]
    } else {
        &arguments.values[1..2]
    };
    for &choice in choices {
        let Some(wanted) = heap.str(choice) else {
            let (method, found) = (method_name(arguments), heap.type_name(choice));
            return Err(wrong_type(
                heap,
                arguments,
                match arguments[1] {
                    Value::Tuple(_) => {
                        format!("tuple for {method} must only contain str, not {found}")
                    }
                    _ => format!("{method} first arg must be str or a tuple of str, not {found}"),
                },
            ));
        };
        let wanted = wanted.as_bytes();
        heap.charge(price::of_scanning(wanted.len()))?;
        let is_there = window.is_some_and(|(part, _)| match end {
            End::Start => part.as_bytes().starts_with(wanted),
            End::Finish => part.as_bytes().ends_with(wanted),
        });
        if is_there {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}
