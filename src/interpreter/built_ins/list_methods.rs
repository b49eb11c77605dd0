//! The methods that change a list. Each makes the whole of its change, or none.

use super::Action::{Changes, Gives};
use super::collections::{items, list_of};
use super::functions::sorted;
use super::searches::of_search;
use super::{BuiltIn, Form};
use crate::interpreter::cost::{free, of_sorting, per_item};
use crate::interpreter::operators::equal;
use crate::interpreter::sequences::from_start;
use crate::interpreter::value::Items;
use crate::interpreter::{Computed, EvalError, Value};

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form(".append", "ITEM", 2..=2),
        meaning: "adds an item at the end",
        example: ("[1, 2].append(3)", "[1, 2, 3]"),
        cost: free,
        action: Changes(|list, values| Some(insert(list, usize::MAX, values))),
    },
    BuiltIn {
        form: Form(".extend", "LIST or TEXT", 2..=2),
        meaning: "adds each of its items at the end",
        example: ("[1].extend([2, 3])", "[1, 2, 3]"),
        cost: |values| per_item(&values[1..]),
        action: Changes(|list, values| {
            items(&values[0]).map(|more| {
                insert(list, usize::MAX, list_of(more.map(Ok))?.as_list().unwrap_or_default())
            })
        }),
    },
    BuiltIn {
        form: Form(".insert", "POSITION, ITEM", 3..=3),
        meaning: "puts an item in before a position",
        example: ("[1, 3].insert(1, 2)", "[1, 2, 3]"),
        cost: of_shifting,
        action: Changes(|list, values| {
            let at = values[0].whole()?.max(-(list.items.len() as i64));
            Some(insert(list, from_start(at, list.items.len()), &values[1..]))
        }),
    },
    BuiltIn {
        form: Form(".pop", "[POSITION]", 1..=2),
        meaning: "takes out the last item, or the one at a position, and gives it back",
        example: ("[1, 2, 3].pop()", "[1, 2]"),
        cost: |values| if values.len() > 1 { of_shifting(values) } else { 0 },
        action: Changes(|list, values| {
            let (index, length) =
                (values.first().map_or(Some(-1), Value::whole)?, list.items.len());
            let at = Some(from_start(index, length)).filter(|&at| at < length);
            Some(at.map(|at| remove(list, at)).ok_or(EvalError::NoSuchIndex { index, length }))
        }),
    },
    BuiltIn {
        form: Form(".remove", "ITEM", 2..=2),
        meaning: "takes out the first such item, which must be there",
        example: ("[1, 2, 1].remove(1)", "[2, 1]"),
        cost: of_search,
        action: Changes(|list, values| {
            let at = list.items.iter().position(|item| equal(item, &values[0]));
            let removed = at.map(|at| remove(list, at));
            Some(
                removed
                    .and(Some(Value::Null))
                    .ok_or_else(|| EvalError::unusable(".remove", &values[0])),
            )
        }),
    },
    BuiltIn {
        form: Form(".clear", "", 1..=1),
        meaning: "takes out all items",
        example: ("[1, 2].clear()", "[]"),
        cost: of_shifting,
        action: Changes(|list, _| {
            (list.items, list.bytes) = (Vec::new(), 0);
            Some(Ok(Value::Null))
        }),
    },
    BuiltIn {
        form: Form(".reverse", "", 1..=1),
        meaning: "turns the list round",
        example: ("[1, 2].reverse()", "[2, 1]"),
        cost: of_shifting,
        action: Changes(|list, _| {
            list.items.reverse();
            Some(Ok(Value::Null))
        }),
    },
    BuiltIn {
        form: Form(".sort", "[reverse=True]", 1..=2),
        meaning: "puts the items in order, from the smallest up",
        example: ("[3, 1, 2].sort()", "[1, 2, 3]"),
        cost: of_sorting,
        action: Changes(|list, values| {
            let sorted = sorted(list.items.clone(), values.first())?;
            Some(sorted.map(|items| list.items = items).map(|()| Value::Null))
        }),
    },
    BuiltIn {
        form: Form(".copy", "", 1..=1),
        meaning: "the same list, since every list is a copy already",
        example: ("[1, 2].copy()", "[1, 2]"),
        cost: free,
        action: Gives(|values| values[0].as_list().map(|_| Ok(values[0].clone()))),
    },
];

fn of_shifting(values: &[Value]) -> u64 {
    2 * values[0].as_list().unwrap_or_default().len() as u64
}

/// A position past the end means the end.
fn insert(list: &mut Items<Value>, at: usize, more: &[Value]) -> Computed {
    let at = at.min(list.items.len());
    list.items.splice(at..at, more.iter().cloned());
    for item in more {
        (list.bytes, list.depth) = (list.bytes + item.bytes(), list.depth.max(1 + item.depth()));
    }
    Ok(Value::Null)
}

fn remove(list: &mut Items<Value>, at: usize) -> Value {
    list.bytes -= list.items[at].bytes();
    list.items.remove(at)
}
