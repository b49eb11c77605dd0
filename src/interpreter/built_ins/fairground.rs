//! The functions that only a script has.

use super::{Arguments, BuiltIn, row};
use crate::interpreter::EvalError;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::Attempt;
use crate::limits::Limit;
use crate::puzzles::cipher;
use crate::work::price;

pub static ROWS: &[BuiltIn] = &[
    row("script.encode", 1..=1, |heap, given| changed(heap, given, encode)),
    row("script.decode", 1..=1, |heap, given| {
        changed(heap, given, |text| Ok(cipher::decode(text)?))
    }),
    row("script.lower", 1..=1, |heap, given| changed(heap, given, |text| Ok(text.to_lowercase()))),
    row("script.upper", 1..=1, |heap, given| changed(heap, given, |text| Ok(text.to_uppercase()))),
];

fn changed(
    heap: &mut Heap,
    given: &Arguments<'_>,
    change: fn(&str) -> Result<String, EvalError>,
) -> Attempt {
    let text = heap.str(given[0]).ok_or_else(|| given.misfit(heap))?;
    Limit::ValueBytes.check(text.len())?;
    heap.charge(price::PARSED_BYTE * text.len() as u64)?;
    let text = change(&text)?;
    Ok(heap.text(&text))
}

/// Encoding can make a text 26 times as long, so its size is checked first.
pub fn encode(text: &str) -> Result<String, EvalError> {
    Limit::ValueBytes.check(cipher::encoded_length(text))?;
    Ok(cipher::encode(text)?)
}
