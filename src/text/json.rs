//! JSON that is safe to show in a terminal.

use std::fmt::Write;

use serde::Serialize;

use super::typography::is_control;

/// One line of JSON with its line end. Every control character in it is escaped.
pub fn json_line(value: &impl Serialize) -> String {
    let mut line = serde_json::to_string(value).unwrap_or_default();
    if !line.is_ascii() || line.contains('\u{7f}') {
        line = line.chars().fold(String::new(), |mut safe, character| {
            if is_control(character) {
                write!(safe, "\\u{:04x}", character as u32).ok();
            } else {
                safe.push(character);
            }
            safe
        });
    }
    line + "\n"
}
