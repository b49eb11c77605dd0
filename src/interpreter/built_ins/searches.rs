//! The methods that look for something in a text or a list.

use std::ops::Range;

use super::Action::Gives;
use super::{BuiltIn, Form};
use crate::interpreter::cost::per_byte;
use crate::interpreter::operators::equal;
use crate::interpreter::{Computed, EvalError, Value, sequences};

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form(".count", "PART [, START [, STOP]]", 2..=4),
        meaning: "how often an item is in a list, or a text in a text",
        example: ("\"banana\".count(\"an\")", "2"),
        cost: of_search,
        action: Gives(count),
    },
    BuiltIn {
        form: Form(".find", "PART [, START [, STOP]]", 2..=4),
        meaning: "the first position of a text in a text, or -1",
        example: ("\"banana\".find(\"an\")", "1"),
        cost: of_search,
        action: Gives(|values| Some(Ok(Value::Int(find(values, |text, part| text.find(part))?)))),
    },
    BuiltIn {
        form: Form(".rfind", "PART [, START [, STOP]]", 2..=4),
        meaning: "the last position of a text in a text, or -1",
        example: ("\"banana\".rfind(\"an\")", "3"),
        cost: of_search,
        action: Gives(|values| Some(Ok(Value::Int(find(values, |text, part| text.rfind(part))?)))),
    },
    BuiltIn {
        form: Form(".index", "PART [, START [, STOP]]", 2..=4),
        meaning: "the first position of an item or a text, which must be there",
        example: ("[4, 6].index(6)", "1"),
        cost: of_search,
        action: Gives(index),
    },
];

pub fn of_search(values: &[Value]) -> u64 {
    if values[0].is_text() { per_byte::<24>(values) } else { per_byte::<2>(values) }
}

/// The positions to look through. The start may lie past the stop.
fn stretch(values: &[Value]) -> Option<Range<usize>> {
    let length = sequences::length(&values[0])? as i64;
    let bound = |at: usize, usual: i64| match values.get(at) {
        None | Some(Value::Null) => Some(usual),
        Some(given) => given.whole().map(|at| if at < 0 { (at + length).max(0) } else { at }),
    };
    Some(bound(2, 0)?.min(length + 1) as usize..bound(3, length)?.min(length) as usize)
}

fn count(values: &[Value]) -> Option<Computed> {
    let Range { start, end } = stretch(values)?;
    let count = match values[0].as_list() {
        _ if start > end => 0,
        Some(items) => items[start..end].iter().filter(|item| equal(item, &values[1])).count(),
        None => match (values[0].as_text()?.between(start..end), values[1].as_str()?) {
            // Most searches are for one letter, which needs no preparation.
            (text, part) if let [letter] = *part.as_bytes() => {
                text.bytes().filter(|&byte| byte == letter).count()
            }
            (text, part) => text.matches(part).count(),
        },
    };
    Some(Ok(Value::Int(count as i64)))
}

fn find(values: &[Value], search: fn(&str, &str) -> Option<usize>) -> Option<i64> {
    let (text, part, stretch) = (values[0].as_text()?, values[1].as_str()?, stretch(values)?);
    let start = stretch.start;
    let within = (start <= stretch.end).then(|| text.between(stretch));
    let before = within.and_then(|within| Some(&within[..search(within, part)?]));
    Some(before.map_or(-1, |before| (start + before.chars().count()) as i64))
}

fn index(values: &[Value]) -> Option<Computed> {
    let found = match values[0].as_list() {
        Some(items) => stretch(values)?.find(|&at| equal(&items[at], &values[1])),
        None => find(values, |text, part| text.find(part))?.try_into().ok(),
    };
    Some(
        found
            .map(|at| Value::Int(at as i64))
            .ok_or_else(|| EvalError::unusable(".index", &values[1])),
    )
}
