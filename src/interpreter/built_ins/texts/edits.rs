//! The methods that give a text with something added, removed or replaced.

use memchr::memmem;

use super::letters::is_space;
use super::{End, method_name, receiver, text_argument, wrong_type};
use crate::interpreter::built_ins::Arguments;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

const USUAL_TAB: i64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Both,
}

pub fn strip(heap: &mut Heap, arguments: &Arguments<'_>, side: Side) -> Attempt {
    let unwanted = heap.str(arguments[1]);
    if unwanted.is_none() && arguments[1].if_given().is_some() {
        return Err(wrong_type(
            heap,
            arguments,
            format!("{} arg must be None or str", method_name(arguments)),
        ));
    }
    let (text, unwanted) = (heap.known_text(arguments[0]), unwanted.as_deref());
    let goes = |character| -> Attempt<bool> {
        heap.charge(price::of_scanning(unwanted.map_or(0, str::len)))?;
        Ok(unwanted.map_or_else(|| is_space(character), |unwanted| unwanted.contains(character)))
    };
    let whole: &str = &text;
    let mut kept = whole;
    while side != Side::Right
        && let Some(first) = kept.chars().next()
        && goes(first)?
    {
        kept = &kept[first.len_utf8()..];
    }
    let start = whole.len() - kept.len();
    while side != Side::Left
        && let Some(last) = kept.chars().next_back()
        && goes(last)?
    {
        kept = &kept[..kept.len() - last.len_utf8()];
    }
    if kept.len() == whole.len() {
        return Ok(arguments[0]);
    }
    let kept = start..start + kept.len();
    Ok(heap.piece_of(arguments[0], kept))
}

/// How many characters the text lacks of the width that is the first argument.
fn room(heap: &Heap, arguments: &Arguments<'_>, fill: char) -> Attempt<usize> {
    let room = heap.index(arguments[1])?.saturating_sub(heap.length(arguments[0])? as i64).max(0);
    heap.check_size(room.saturating_mul(fill.len_utf8() as i64))?;
    Ok(room as usize)
}

pub fn pad(heap: &mut Heap, arguments: &Arguments<'_>, side: Side) -> Attempt {
    let width = heap.index(arguments[1])?;
    let fill: char = match arguments[2].if_set() {
        None => ' ',
        Some(fill) => {
            heap.str(fill).ok_or_else(|| arguments.misfit(heap))?.parse().map_err(|_| {
                Trap::error(
                    Type::TypeError,
                    "The fill character must be exactly one character long",
                )
            })?
        }
    };
    let room = room(heap, arguments, fill)?;
    let before = match side {
        Side::Left => room,
        Side::Right => 0,
        Side::Both if width % 2 == 1 => room.div_ceil(2),
        Side::Both => room / 2,
    };
    let fill = fill.to_string();
    let padded = fill.repeat(before) + &heap.known_text(arguments[0]) + &fill.repeat(room - before);
    Ok(heap.text(&padded))
}

pub fn zfill(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let zeros = "0".repeat(room(heap, arguments, '0')?);
    let mut text = heap.known_text(arguments[0]).to_string();
    text.insert_str(usize::from(text.starts_with(['+', '-'])), &zeros);
    Ok(heap.text(&text))
}

pub fn remove(heap: &mut Heap, arguments: &Arguments<'_>, end: End) -> Attempt {
    let wanted = if end == End::Start {
        "removeprefix() argument must be str"
    } else {
        "removesuffix() argument must be str"
    };
    let (text, affix) = (heap.known_text(arguments[0]), text_argument(heap, arguments, 1, wanted)?);
    let rest =
        if end == End::Start { text.strip_prefix(&*affix) } else { text.strip_suffix(&*affix) };
    Ok(rest.map(str::to_owned).map_or(arguments[0], |rest| heap.text(&rest)))
}

pub fn replace(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let old = text_argument(heap, arguments, 1, "replace() argument 1 must be str")?;
    let new = text_argument(heap, arguments, 2, "replace() argument 2 must be str")?;
    let most = arguments[3].if_set().map_or(Ok(-1), |most| heap.index(most))?;
    let text = receiver(heap, arguments, price::of_scanning)?;
    let (text, old, new) = (&*text, &*old, &*new);
    let (mut replaced, mut done) = (String::with_capacity(text.len()), 0);
    // An empty text is found between all bytes, also inside a character.
    let places = memmem::find_iter(text.as_bytes(), old).filter(|&at| text.is_char_boundary(at));
    for at in places.take(most.try_into().unwrap_or(usize::MAX)) {
        heap.write(&text[done..at], &mut replaced)?;
        heap.write(new, &mut replaced)?;
        done = at + old.len();
    }
    heap.write(&text[done..], &mut replaced)?;
    Ok(heap.text(&replaced))
}

pub fn expandtabs(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let tab = arguments[1].if_set().map_or(Ok(USUAL_TAB), |tab| heap.index(tab))?;
    let (mut expanded, mut column) = (String::new(), 0);
    for character in receiver(heap, arguments, price::of_decoding)?.chars() {
        if character != '\t' {
            expanded.push(character);
            column = if matches!(character, '\n' | '\r') { 0 } else { column + 1 };
        } else if tab > 0 {
            let spaces = tab - column % tab;
            heap.check_size(spaces)?;
            heap.write(&" ".repeat(spaces as usize), &mut expanded)?;
            column += spaces;
        }
    }
    Ok(heap.text(&expanded))
}

pub fn translate(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let table = match arguments[1] {
        Value::Dict(table) if heap.dicts[table].class.is_none() => table,
        _ => {
            return Err(Trap::unsupported(
                "`str.translate` with a table that is not a plain `dict`",
            ));
        }
    };
    let mut translated = String::new();
    for character in receiver(heap, arguments, price::of_classifying)?.chars() {
        match heap.dict_get(table, Value::Int(u32::from(character).into()))? {
            None => translated.push(character),
            Some(Value::None) => {}
            Some(text) if text.is_text() => heap.write_str(text, &mut translated)?,
            Some(code) if code.is_whole() => {
                translated.push(
                    heap.character_of(code)?.ok_or_else(|| Trap::unworded(Type::ValueError))?,
                );
            }
            Some(_) => return Err(arguments.misfit(heap)),
        }
    }
    Ok(heap.text(&translated))
}
