//! The methods that take a text apart, and `join`.

use super::letters::is_space;
use super::{End, receiver, text_argument, wrong_type};
use crate::interpreter::built_ins::Arguments;
use crate::interpreter::heap::{Heap, OBJECT_BYTES};
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{VALUE_BYTES, Value};
use crate::work::price;

/// Room for a line of words, so that most lists and texts need not grow.
const USUAL_PIECES: usize = 16;
const LINE_ENDS: [char; 10] =
    ['\n', '\r', '\x0b', '\x0c', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}'];

fn texts<'a>(heap: &mut Heap, pieces: impl Iterator<Item = &'a str>) -> Attempt<Vec<Value>> {
    let (mut values, mut bytes) = (Vec::with_capacity(USUAL_PIECES), 0);
    for piece in pieces {
        let value = heap.text(piece);
        bytes += VALUE_BYTES + if let Value::Text(_) = value { OBJECT_BYTES } else { 0 };
        heap.check_size(bytes)?;
        values.push(value);
    }
    heap.charge(2 * price::ITEM * values.len() as u64)?;
    Ok(values)
}

fn separator(heap: &Heap, arguments: &Arguments<'_>, wanted: &str) -> Attempt<String> {
    let separator = text_argument(heap, arguments, 1, wanted)?;
    if separator.is_empty() {
        return Err(Trap::error(Type::ValueError, "empty separator")
            .because(heap.unusable(arguments.of, arguments[1])));
    }
    Ok(separator.to_string())
}

/// The last of `most` pieces is all the rest, with any space at its far end.
fn words(mut rest: &str, mut most: usize, from: End) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = if from == End::Start {
            rest.trim_start_matches(is_space)
        } else {
            rest.trim_end_matches(is_space)
        };
        most = most.checked_sub(1).filter(|_| !rest.is_empty())?;
        let parts = match from {
            _ if most == 0 => None,
            End::Start => rest.split_once(is_space),
            End::Finish => rest.rsplit_once(is_space).map(|(before, word)| (word, before)),
        };
        let (word, others) = parts.unwrap_or((rest, ""));
        rest = others;
        Some(word)
    })
}

pub fn split(heap: &mut Heap, arguments: &Arguments<'_>, from: End) -> Attempt {
    let cuts = arguments[2].if_set().map_or(Ok(-1), |cuts| heap.index(cuts))?;
    let most = usize::try_from(cuts).unwrap_or(usize::MAX).saturating_add(1);
    let separator = arguments[1]
        .if_given()
        .map(|_| separator(heap, arguments, "must be str or None"))
        .transpose()?;
    let text = receiver(heap, arguments, price::of_decoding)?.to_string();
    let mut pieces = match (separator, from) {
        (None, _) => texts(heap, words(&text, most, from))?,
        (Some(separator), End::Start) => texts(heap, text.splitn(most, &separator))?,
        (Some(separator), End::Finish) => texts(heap, text.rsplitn(most, &separator))?,
    };
    if from == End::Finish {
        pieces.reverse();
    }
    Ok(heap.list(pieces))
}

pub fn splitlines(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let keeps_ends = arguments[1].if_set().map_or(Ok(0), |keeps| heap.index(keeps))? != 0;
    let text = receiver(heap, arguments, price::of_decoding)?.to_string();
    let mut rest = text.as_str();
    let lines = std::iter::from_fn(|| {
        let with_end = rest.split_inclusive(LINE_ENDS).next()?;
        let has_pair = with_end.ends_with('\r') && rest[with_end.len()..].starts_with('\n');
        let (line, later) = rest.split_at(with_end.len() + usize::from(has_pair));
        rest = later;
        Some(if keeps_ends { line } else { line.trim_end_matches(LINE_ENDS) })
    });
    let lines = texts(heap, lines)?;
    Ok(heap.list(lines))
}

pub fn partition(heap: &mut Heap, arguments: &Arguments<'_>, from: End) -> Attempt {
    let separator = separator(heap, arguments, "must be str")?;
    let text = receiver(heap, arguments, price::of_scanning)?.to_string();
    let found =
        if from == End::Start { text.split_once(&separator) } else { text.rsplit_once(&separator) };
    let parts = match (found, from) {
        (Some((before, after)), _) => [before, &separator, after],
        (None, End::Start) => [&text, "", ""],
        (None, End::Finish) => ["", "", &text],
    };
    let parts = parts.map(|part| heap.text(part));
    Ok(heap.tuple(&parts))
}

pub fn join(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let items = heap.items(arguments[1]).map_err(|trap| match arguments[1] {
        Value::Instance(_) => trap,
        _ if trap.is(Type::TypeError) => {
            wrong_type(heap, arguments, "can only join an iterable".into())
        }
        _ => trap,
    })?;
    let (separator, mut joined) =
        (heap.known_text(arguments[0]), Vec::with_capacity(8 * USUAL_PIECES));
    let separator = separator.as_bytes();
    for (index, &item) in items.iter().enumerate() {
        let Some(text) = heap.str(item) else {
            let message = format!(
                "sequence item {index}: expected str instance, {} found",
                heap.type_name(item)
            );
            return Err(wrong_type(heap, arguments, message));
        };
        if index > 0 {
            joined.extend_from_slice(separator);
        }
        heap.check_size(joined.len() + text.as_bytes().len())?;
        joined.extend_from_slice(text.as_bytes());
    }
    heap.charge(2 * price::ITEM * items.len() as u64)?;
    Ok(heap.text(str::from_utf8(&joined).unwrap_or_default()))
}
