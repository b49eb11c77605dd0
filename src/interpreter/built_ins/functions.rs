//! The functions of numbers, texts and single lists.

use std::borrow::Borrow;
use std::cmp::Ordering;

use super::Action::Gives;
use super::{ANY, BuiltIn, Form, checked_text};
use crate::interpreter::cost::{free, of_sorting, of_writing, per_byte, per_item};
use crate::interpreter::operators::{arithmetic, finite, order};
use crate::interpreter::{Computed, Cursor, EvalError, Value, format, rounding, sequences};
use crate::language::Operator;
use crate::limits::Limit;
use crate::puzzles::cipher;
use crate::text::typography::as_typed;

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form("abs", "NUMBER", 1..=1),
        meaning: "the number without its sign",
        example: ("abs(-3)", "3"),
        cost: free,
        action: Gives(|values| match &values[0] {
            Value::Decimal(number) => Some(finite(number.get().abs())),
            number => {
                Some(number.whole()?.checked_abs().map(Value::Int).ok_or(EvalError::Overflow))
            }
        }),
    },
    BuiltIn {
        form: Form("chr", "CODE", 1..=1),
        meaning: "the character that has this code",
        example: ("chr(65)", "\"A\""),
        cost: free,
        action: Gives(|values| {
            let character = u32::try_from(values[0].whole()?).ok().and_then(char::from_u32);
            Some(
                character
                    .map(Value::character)
                    .ok_or_else(|| EvalError::unusable("chr", &values[0])),
            )
        }),
    },
    BuiltIn {
        form: Form("count", "KIND [where CONDITION]", 1..=1),
        meaning: "how many outcomes of a kind there have been",
        example: ("count(roll where sum == 7)", "0"),
        cost: free,
        // A kind of outcome is no value, so the compiler answers the calls that make sense.
        action: Gives(|_| None),
    },
    BuiltIn {
        form: Form("decode", "TEXT", 1..=1),
        meaning: "the message that the repeat cipher hides",
        example: ("decode(\"xx+\")", "\"BA\""),
        cost: per_byte::<160>,
        action: Gives(|values| {
            Some(cipher::decode(values[0].as_str()?).map(Value::text).map_err(EvalError::from))
        }),
    },
    BuiltIn {
        form: Form("encode", "TEXT", 1..=1),
        meaning: "a message in the repeat cipher",
        example: ("len(encode(\"hi\"))", "17"),
        cost: per_byte::<160>,
        action: Gives(|values| Some(encode(values[0].as_str()?).map(Value::text))),
    },
    BuiltIn {
        form: Form("float", "VALUE", 1..=1),
        meaning: "a number or a text as a decimal",
        example: ("float(\"2.5\")", "2.5"),
        cost: per_byte::<32>,
        action: Gives(|values| match values[0].as_str() {
            Some(text) => {
                let number = digits(text).parse().ok().and_then(|number| finite(number).ok());
                Some(number.ok_or_else(|| EvalError::unusable("float", &values[0])))
            }
            None => Some(finite(values[0].decimal()?)),
        }),
    },
    BuiltIn {
        form: Form("int", "VALUE", 1..=1),
        meaning: "a number or a text as a whole number, without any fraction",
        example: ("int(-2.7)", "-2"),
        cost: per_byte::<32>,
        action: Gives(|values| match (&values[0], values[0].as_str()) {
            (_, Some(text)) => Some(
                digits(text)
                    .parse()
                    .map(Value::Int)
                    .map_err(|_| EvalError::unusable("int", &values[0])),
            ),
            (Value::Decimal(number), _) => Some(rounding::to_whole(number.get().trunc())),
            (number, _) => Some(Ok(Value::Int(number.whole()?))),
        }),
    },
    BuiltIn {
        form: Form("len", "LIST or TEXT", 1..=1),
        meaning: "how many items or characters it has",
        example: ("len(\"dice\")", "4"),
        cost: free,
        action: Gives(|values| Some(Ok(Value::Int(sequences::length(&values[0])? as i64)))),
    },
    BuiltIn {
        form: Form("lower", "TEXT", 1..=1),
        meaning: "the text in small letters",
        example: ("lower(\"Hi\")", "\"hi\""),
        cost: per_byte::<64>,
        action: Gives(|values| Some(checked_text(values[0].as_str()?.to_lowercase()))),
    },
    BuiltIn {
        form: Form("max", "LIST or VALUE, VALUE, ...", 1..=ANY),
        meaning: "the largest",
        example: ("max([3, 7])", "7"),
        cost: per_item,
        action: Gives(|values| Some(extreme("max", values, Ordering::Greater))),
    },
    BuiltIn {
        form: Form("min", "LIST or VALUE, VALUE, ...", 1..=ANY),
        meaning: "the smallest",
        example: ("min(3, 7)", "3"),
        cost: per_item,
        action: Gives(|values| Some(extreme("min", values, Ordering::Less))),
    },
    BuiltIn {
        form: Form("ord", "CHARACTER", 1..=1),
        meaning: "the character's code",
        example: ("ord(\"A\")", "65"),
        cost: free,
        action: Gives(|values| {
            let code =
                values[0].as_str()?.parse::<char>().map(|character| Value::Int(character as i64));
            Some(code.map_err(|_| EvalError::unusable("ord", &values[0])))
        }),
    },
    BuiltIn {
        form: Form("range", "[START,] STOP [, STEP]", 1..=3),
        meaning: "the whole numbers from START, or 0, up to just before STOP",
        example: ("range(1, 4)", "[1, 2, 3]"),
        cost: free,
        action: Gives(|values| {
            Some(Cursor::range(values).and_then(items).and_then(|items| Ok(Value::list(items)?)))
        }),
    },
    BuiltIn {
        form: Form("round", "NUMBER [, PLACES]", 1..=2),
        meaning: "the nearest whole number or decimal; a half goes to the even one",
        example: ("round(49.293, 1)", "49.3"),
        cost: rounding::cost,
        action: Gives(|values| match (&values[0], values.get(1)) {
            (Value::Decimal(number), None) => {
                Some(rounding::to_whole(number.get().round_ties_even()))
            }
            (Value::Decimal(number), Some(places)) => {
                Some(rounding::decimal(number.get(), places.whole()?))
            }
            (number, places) => {
                Some(rounding::whole(number.whole()?, places.map_or(Some(0), Value::whole)?))
            }
        }),
    },
    BuiltIn {
        form: Form("sorted", "LIST or TEXT [, reverse=True]", 1..=2),
        meaning: "a list of its items from the smallest up",
        example: ("sorted([3, 1, 2])", "[1, 2, 3]"),
        cost: of_sorting,
        action: Gives(|values| match Cursor::within(&values[0], "sorted").and_then(items) {
            Ok(items) => {
                Some(sorted(items, values.get(1))?.and_then(|items| Ok(Value::list(items)?)))
            }
            Err(error) => Some(Err(error)),
        }),
    },
    BuiltIn {
        form: Form("sqrt", "NUMBER", 1..=1),
        meaning: "the square root",
        example: ("sqrt(16)", "4.0"),
        cost: free,
        action: Gives(|values| {
            Some(
                finite(values[0].decimal()?.sqrt())
                    .map_err(|_| EvalError::unusable("sqrt", &values[0])),
            )
        }),
    },
    BuiltIn {
        form: Form("str", "VALUE", 1..=1),
        meaning: "the value as text",
        example: ("str(7)", "\"7\""),
        cost: of_writing,
        action: Gives(|values| Some(format::formatted(&values[0], ""))),
    },
    BuiltIn {
        form: Form("sum", "LIST [, START]", 1..=2),
        meaning: "the total of its numbers",
        example: ("sum([1, 2, 3])", "6"),
        cost: per_item,
        action: Gives(|values| {
            let Value::List(list) = &values[0] else { return None };
            let start = values.get(1).cloned().unwrap_or(Value::Int(0));
            start.decimal()?;
            Some(
                list.items
                    .iter()
                    .try_fold(start, |total, item| arithmetic(&total, Operator::Add, item)),
            )
        }),
    },
    BuiltIn {
        form: Form("upper", "TEXT", 1..=1),
        meaning: "the text in capitals",
        example: ("upper(\"Hi\")", "\"HI\""),
        cost: per_byte::<64>,
        action: Gives(|values| Some(checked_text(values[0].as_str()?.to_uppercase()))),
    },
];

/// A number's text as Rust reads it. Python allows blanks around it, and `_` between its digits.
fn digits(text: &str) -> String {
    let is_digit = |found: char| found.is_ascii_digit();
    let joins_digits =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    let kept = text.char_indices().filter(|&(at, found)| found != '_' || !joins_digits(at));
    kept.map(|(_, found)| as_typed(found)).collect::<String>().trim().to_owned()
}

/// Encoding can make a text 26 times as long, so its size is checked first.
pub fn encode(text: &str) -> Result<String, EvalError> {
    Limit::ValueBytes.check(cipher::encoded_length(text))?;
    Ok(cipher::encode(text)?)
}

fn items(cursor: Cursor) -> Result<Vec<Value>, EvalError> {
    Limit::ValueBytes.check(cursor.length().saturating_mul(size_of::<Value>() as u64))?;
    Ok(cursor.collect())
}

fn extreme(name: &'static str, arguments: &[Value], wanted: Ordering) -> Computed {
    let best = match arguments {
        [Value::List(list)] => best_of(list.items.iter(), wanted)?.cloned(),
        [text] => best_of(Cursor::within(text, name)?, wanted)?,
        several => best_of(several.iter(), wanted)?.cloned(),
    };
    best.ok_or_else(|| EvalError::unusable(name, &arguments[0]))
}

#[inline(always)]
fn best_of<V: Borrow<Value>>(
    mut choices: impl Iterator<Item = V>,
    wanted: Ordering,
) -> Result<Option<V>, EvalError> {
    let Some(first) = choices.next() else { return Ok(None) };
    let better = |best: V, next: V| match order(next.borrow(), best.borrow()) {
        Some(found) => Ok(if found == wanted { next } else { best }),
        None => Err(EvalError::mismatch("<", [best.borrow(), next.borrow()])),
    };
    choices.try_fold(first, better).map(Some)
}

/// Equal items keep their order, also in reverse.
pub fn sorted(
    mut items: Vec<Value>,
    reverse: Option<&Value>,
) -> Option<Result<Vec<Value>, EvalError>> {
    let is_reversed = reverse.map_or(Some(0), Value::whole)? != 0;
    items.sort_by(
        |left, right| if is_reversed { total_order(right, left) } else { total_order(left, right) },
    );
    Some(match items.windows(2).find(|pair| order(&pair[0], &pair[1]).is_none()) {
        Some(pair) => Err(EvalError::mismatch("<", pair)),
        None => Ok(items),
    })
}

/// Sorting needs an order for any two values. Those that have none end up side by side.
fn total_order(left: &Value, right: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Bool(_) | Value::Int(_) | Value::Decimal(_) => 0,
        Value::Ascii(_) | Value::Buffer(_) => 1,
        Value::List(_) => 2,
        Value::Unset | Value::Null => 3,
        Value::Facts(_) => 4,
    };
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => left.cmp(right),
        (Value::List(left), Value::List(right)) => {
            let mut pairs =
                left.items.iter().zip(&right.items).map(|(left, right)| total_order(left, right));
            pairs.find(|order| order.is_ne()).unwrap_or(left.items.len().cmp(&right.items.len()))
        }
        _ => order(left, right).unwrap_or_else(|| rank(left).cmp(&rank(right))),
    }
}
