//! The functions that make lists of other lists and texts, or ask about all of their items.

use super::Action::Gives;
use super::{ANY, BuiltIn, Form};
use crate::interpreter::cost::{free, of_arithmetic, per_item};
use crate::interpreter::operators::arithmetic;
use crate::interpreter::{Computed, Cursor, EvalError, Value};
use crate::language::Operator;
use crate::limits::Limit;

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form("all", "LIST", 1..=1),
        meaning: "whether every item counts as true",
        example: ("all(n > 0 for n in [3, 0])", "false"),
        cost: per_item,
        action: Gives(|values| Some(Ok(items(&values[0])?.all(|item| item.is_true()).into()))),
    },
    BuiltIn {
        form: Form("any", "LIST", 1..=1),
        meaning: "whether some item counts as true",
        example: ("any(n > 0 for n in [3, 0])", "true"),
        cost: per_item,
        action: Gives(|values| Some(Ok(items(&values[0])?.any(|item| item.is_true()).into()))),
    },
    BuiltIn {
        form: Form("bool", "VALUE", 0..=1),
        meaning: "false for 0, null and what is empty, and otherwise true",
        example: ("bool(\"\")", "false"),
        cost: free,
        action: Gives(|values| Some(Ok(values.iter().any(Value::is_true).into()))),
    },
    BuiltIn {
        form: Form("divmod", "NUMBER, DIVISOR", 2..=2),
        meaning: "the whole quotient and the remainder",
        example: ("divmod(25, 10)", "[2, 5]"),
        cost: |values| match values {
            [number, divisor] => 2 * of_arithmetic(number, Operator::Remainder, divisor),
            _ => 0,
        },
        action: Gives(|values| {
            values[0].decimal().and(values[1].decimal())?;
            let both = [Operator::FloorDivide, Operator::Remainder].into_iter();
            Some(list_of(both.map(|operator| arithmetic(&values[0], operator, &values[1]))))
        }),
    },
    BuiltIn {
        form: Form("enumerate", "LIST or TEXT [, start=NUMBER]", 1..=2),
        meaning: "each item as a pair with its position",
        example: ("enumerate(\"ab\")", "[[0, \"a\"], [1, \"b\"]]"),
        cost: per_item,
        action: Gives(|values| {
            let start = values.get(1).map_or(Some(0), Value::whole)?;
            Some(list_of(items(&values[0])?.zip(0..).map(|(item, at)| {
                let position = start.checked_add(at).ok_or(EvalError::Overflow)?;
                Ok(Value::list(vec![Value::Int(position), item])?)
            })))
        }),
    },
    BuiltIn {
        form: Form("list", "[LIST or TEXT]", 0..=1),
        meaning: "a list of its items or characters",
        example: ("list(\"ab\")", "[\"a\", \"b\"]"),
        cost: per_item,
        action: Gives(|values| match values {
            [list @ Value::List(_)] => Some(Ok(list.clone())),
            [other] => Some(list_of(items(other)?.map(Ok))),
            _ => Some(list_of([])),
        }),
    },
    BuiltIn {
        form: Form("reversed", "LIST or TEXT", 1..=1),
        meaning: "a list of its items from the last to the first",
        example: ("reversed([1, 2])", "[2, 1]"),
        cost: per_item,
        action: Gives(|values| match (values[0].as_list(), values[0].as_str()) {
            (Some(items), _) => Some(list_of(items.iter().rev().cloned().map(Ok))),
            (_, text) => Some(list_of(text?.chars().rev().map(Value::character).map(Ok))),
        }),
    },
    BuiltIn {
        form: Form("zip", "LIST, LIST, ...", 1..=ANY),
        meaning: "rows with one item of each, up to the end of the shortest",
        example: ("zip([1, 2], \"abc\")", "[[1, \"a\"], [2, \"b\"]]"),
        cost: per_item,
        action: Gives(|values| {
            let mut columns: Vec<Cursor> = values.iter().map(items).collect::<Option<_>>()?;
            let rows = std::iter::from_fn(|| columns.iter_mut().map(Cursor::next).collect());
            Some(list_of(rows.map(|row| Ok(Value::list(row)?))))
        }),
    },
];

pub fn items(value: &Value) -> Option<Cursor> {
    Cursor::within(value, "").ok()
}

/// Stops at the limit, before the whole of a list that is too large has been made.
pub fn list_of(items: impl IntoIterator<Item = Computed>) -> Computed {
    let (mut list, mut bytes) = (Vec::new(), 0);
    for item in items {
        let item = item?;
        bytes += item.bytes();
        Limit::ValueBytes.check(bytes)?;
        list.push(item);
    }
    Ok(Value::list(list)?)
}
