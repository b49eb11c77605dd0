//! JSON that is safe to show in a terminal.

use std::fmt::Write;

use serde::{Serialize, Serializer};

use super::typography::is_control;

/// One line of JSON with its line end. Every control character in it is escaped.
pub fn json_line(value: &impl Serialize) -> String {
    escaped(serde_json::to_string(value).unwrap_or_default(), is_control) + "\n"
}

/// JSON with the same meaning, in which some characters past `~` are written by their numbers.
pub fn escaped(json: String, is_unwanted: fn(char) -> bool) -> String {
    if json.is_ascii() && !json.contains('\u{7f}') {
        return json;
    }
    json.chars().fold(String::new(), |mut safe, character| {
        if is_unwanted(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(safe, "\\u{unit:04x}").ok();
            }
        } else {
            safe.push(character);
        }
        safe
    })
}

/// A mark for JSON: `7`, not `7.0`.
pub fn whole_if_possible(points: f64) -> serde_json::Value {
    if points.fract() == 0.0 && points < 1e15 { (points as i64).into() } else { points.into() }
}

pub fn points<S: Serializer>(points: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    whole_if_possible(*points).serialize(serializer)
}
