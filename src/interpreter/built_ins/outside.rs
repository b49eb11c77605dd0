//! The functions whose value only the session can supply.

use super::Action::Asks;
use super::collections::items;
use super::{BuiltIn, Form};
use crate::interpreter::cost::of_writing;
use crate::interpreter::{Cursor, EvalError, Task, Value};
use crate::work::price;

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form("choice", "LIST or TEXT", 1..=1),
        meaning: "one of its items, by chance",
        example: ("choice([7, 7])", "7"),
        cost: |_| price::DRAW,
        action: Asks(|values| items(&values[0]).map(|among| draw("choice", among, &values[0]))),
    },
    BuiltIn {
        form: Form("randint", "LOWEST, HIGHEST", 2..=2),
        meaning: "a whole number by chance, with both ends included",
        example: ("randint(1, 6) <= 6", "true"),
        cost: |_| price::DRAW,
        action: Asks(|values| {
            let among = Cursor::both_ends(values[0].whole()?, values[1].whole()?);
            Some(match among.length() as i64 {
                i64::MAX => Err(EvalError::Overflow),
                _ => draw("randint", among, &values[1]),
            })
        }),
    },
    BuiltIn {
        form: Form("input", "[QUESTION]", 0..=1),
        meaning: "the next line that is typed, as text",
        example: ("int(input(\"How many? \"))", "25"),
        cost: |values| price::COMMAND + of_writing(values),
        action: Asks(|values| {
            Some(Ok(Task::Input(values.first().map(Value::printed).unwrap_or_default())))
        }),
    },
];

fn draw(name: &'static str, among: Cursor, given: &Value) -> Result<Task, EvalError> {
    if among.length() == 0 { Err(EvalError::unusable(name, given)) } else { Ok(Task::Draw(among)) }
}
