//! The methods of `str`.

mod edits;
pub mod letters;
mod searches;
mod splits;

use edits::Side;
use searches::End;

use super::{Arguments, BuiltIn, MANY, named_row, row};
use crate::interpreter::heap::{Heap, Text};
use crate::interpreter::operations::repr::literals::is_printable;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

pub const ROWS: &[BuiltIn] = &[
    row("str.lower", 1..=1, |heap, arguments| {
        let short = arguments[0].recased(<[u8]>::make_ascii_lowercase);
        short.map_or_else(|| recase(heap, arguments, |text| Ok(text.to_lowercase())), Ok)
    }),
    row("str.upper", 1..=1, |heap, arguments| {
        let short = arguments[0].recased(<[u8]>::make_ascii_uppercase);
        short.map_or_else(|| recase(heap, arguments, |text| Ok(text.to_uppercase())), Ok)
    }),
    row("str.casefold", 1..=1, |heap, arguments| {
        recase(heap, arguments, |text| Ok(letters::casefold(text)))
    }),
    row("str.swapcase", 1..=1, |heap, arguments| {
        receiver(heap, arguments, price::of_decoding)?;
        recase(heap, arguments, letters::swapcase)
    }),
    row("str.capitalize", 1..=1, |heap, arguments| recase(heap, arguments, letters::capitalize)),
    row("str.title", 1..=1, |heap, arguments| recase(heap, arguments, letters::title)),
    row("str.isalpha", 1..=1, |heap, arguments| has_only(heap, arguments, letters::is_letter)),
    row("str.isalnum", 1..=1, |heap, arguments| {
        has_only(heap, arguments, letters::is_alphanumeric)
    }),
    row("str.isdecimal", 1..=1, |heap, arguments| has_only(heap, arguments, letters::is_decimal)),
    row("str.isdigit", 1..=1, |heap, arguments| has_only(heap, arguments, letters::is_digit)),
    row("str.isnumeric", 1..=1, |heap, arguments| has_only(heap, arguments, letters::is_numeric)),
    row("str.isspace", 1..=1, |heap, arguments| has_only(heap, arguments, letters::is_space)),
    row("str.islower", 1..=1, |heap, arguments| {
        test(heap, arguments, |text| letters::has_one_case(text, char::is_lowercase))
    }),
    row("str.isupper", 1..=1, |heap, arguments| {
        test(heap, arguments, |text| letters::has_one_case(text, char::is_uppercase))
    }),
    row("str.istitle", 1..=1, |heap, arguments| test(heap, arguments, letters::is_title)),
    row("str.isidentifier", 1..=1, |heap, arguments| test(heap, arguments, letters::is_identifier)),
    row("str.isprintable", 1..=1, |heap, arguments| {
        test(heap, arguments, |text| text.chars().all(is_printable))
    }),
    row("str.isascii", 1..=1, |heap, arguments| {
        Ok(heap.known_text(arguments[0]).is_ascii().into())
    }),
    row("str.find", 2..=4, |heap, arguments| searches::find(heap, arguments, End::Start)),
    row("str.rfind", 2..=4, |heap, arguments| searches::find(heap, arguments, End::Finish)),
    row("str.index", 2..=4, |heap, arguments| searches::index(heap, arguments, End::Start)),
    row("str.rindex", 2..=4, |heap, arguments| searches::index(heap, arguments, End::Finish)),
    row("str.startswith", 2..=4, |heap, arguments| searches::has_at(heap, arguments, End::Start)),
    row("str.endswith", 2..=4, |heap, arguments| searches::has_at(heap, arguments, End::Finish)),
    row("str.count", 2..=4, searches::count),
    named_row("str.split", 1..=3, &["sep", "maxsplit"], |heap, arguments| {
        splits::split(heap, arguments, End::Start)
    }),
    named_row("str.rsplit", 1..=3, &["sep", "maxsplit"], |heap, arguments| {
        splits::split(heap, arguments, End::Finish)
    }),
    named_row("str.splitlines", 1..=2, &["keepends"], splits::splitlines),
    row("str.partition", 2..=2, |heap, arguments| splits::partition(heap, arguments, End::Start)),
    row("str.rpartition", 2..=2, |heap, arguments| splits::partition(heap, arguments, End::Finish)),
    row("str.join", 2..=2, splits::join),
    row("str.strip", 1..=2, |heap, arguments| edits::strip(heap, arguments, Side::Both)),
    row("str.lstrip", 1..=2, |heap, arguments| edits::strip(heap, arguments, Side::Left)),
    row("str.rstrip", 1..=2, |heap, arguments| edits::strip(heap, arguments, Side::Right)),
    row("str.center", 2..=3, |heap, arguments| edits::pad(heap, arguments, Side::Both)),
    row("str.rjust", 2..=3, |heap, arguments| edits::pad(heap, arguments, Side::Left)),
    row("str.ljust", 2..=3, |heap, arguments| edits::pad(heap, arguments, Side::Right)),
    row("str.zfill", 2..=2, edits::zfill),
    row("str.removeprefix", 2..=2, |heap, arguments| edits::remove(heap, arguments, End::Start)),
    row("str.removesuffix", 2..=2, |heap, arguments| edits::remove(heap, arguments, End::Finish)),
    row("str.replace", 3..=4, edits::replace),
    named_row("str.expandtabs", 1..=2, &["tabsize"], edits::expandtabs),
    row("str.translate", 2..=2, edits::translate),
    row("str.maketrans", 1..=3, |heap, arguments| {
        heap.call_prelude("_maketrans", arguments.values)
    }),
    named_row("str.format", 1..=MANY, &["**"], |heap, arguments| {
        heap.fill_fields(arguments[0], Some(&arguments.values[1..]), &|heap, name| {
            heap.charge(price::ITEM * arguments.named.len() as u64)?;
            arguments.by_name(heap, name).if_set().ok_or_else(|| Trap::key_error(heap.text(name)))
        })
    }),
    row("str.format_map", 2..=2, |heap, arguments| {
        heap.fill_fields(arguments[0], None, &|heap, name| {
            let key = heap.text(name);
            heap.item(arguments[1], key)
        })
    }),
];

/// A `TypeError` in CPython's words.
fn wrong_type(heap: &Heap, arguments: &Arguments<'_>, message: String) -> Trap {
    Trap::error(Type::TypeError, message).because(heap.wrong_types(arguments.of, arguments.values))
}

/// An argument that must be a text. `wanted` is how the error begins.
fn text_argument<'a>(
    heap: &'a Heap,
    arguments: &Arguments<'_>,
    index: usize,
    wanted: &str,
) -> Attempt<Text<'a>> {
    let value = arguments[index];
    let text = heap.str(value).ok_or_else(|| match value {
        Value::None => arguments.misfit(heap),
        _ => wrong_type(heap, arguments, format!("{wanted}, not {}", heap.type_name(value))),
    })?;
    heap.charge(price::of_scanning(text.as_bytes().len()))?;
    Ok(text)
}

/// The method's name, without its class.
fn method_name(arguments: &Arguments<'_>) -> &'static str {
    arguments.of.trim_start_matches("str.")
}

/// A method's own text, with the work of going through it counted.
fn receiver<'a>(
    heap: &'a Heap,
    arguments: &Arguments<'_>,
    price: fn(usize) -> u64,
) -> Attempt<Text<'a>> {
    let text = heap.known_text(arguments[0]);
    heap.charge(price(text.as_bytes().len()))?;
    Ok(text)
}

/// Like [`receiver`], for a method that asks what each character is.
fn classified<'a>(heap: &'a Heap, arguments: &Arguments<'_>) -> Attempt<Text<'a>> {
    let is_ascii = heap.known_text(arguments[0]).is_ascii();
    receiver(heap, arguments, if is_ascii { price::of_decoding } else { price::of_classifying })
}

fn recase(
    heap: &mut Heap,
    arguments: &Arguments<'_>,
    change: fn(&str) -> Attempt<String>,
) -> Attempt {
    let changed = change(&classified(heap, arguments)?)?;
    heap.check_size(changed.len())?;
    Ok(heap.text(&changed))
}

fn test(heap: &Heap, arguments: &Arguments<'_>, holds: impl Fn(&str) -> bool) -> Attempt {
    Ok(holds(&classified(heap, arguments)?).into())
}

fn has_only(heap: &Heap, arguments: &Arguments<'_>, is_wanted: impl Fn(char) -> bool) -> Attempt {
    test(heap, arguments, |text| !text.is_empty() && text.chars().all(&is_wanted))
}
