//! Floats and texts, as Python writes them.

use std::fmt::Write;

use unicode_general_category::{GeneralCategory, get_general_category};

use crate::limits::scripts::MOST_PLACES;

/// The significant digits of a finite float, without its sign.
pub struct Digits {
    pub digits: String,
    /// The power of ten that the first one stands for.
    pub exponent: i64,
}

impl Digits {
    /// From this power of ten on, `repr` writes an exponent.
    pub const REPR_LIMIT: i64 = 16;

    fn from_scientific(written: &str) -> Self {
        let (mantissa, exponent) = written.split_once('e').unwrap_or_default();
        Self { digits: mantissa.replace('.', ""), exponent: exponent.parse().unwrap_or(0) }
    }

    /// The fewest that tell it from all other floats.
    pub fn shortest(number: f64) -> Self {
        let size = number.abs();
        let shortest = Self::from_scientific(&format!("{size:e}"));
        // Halfway between two such forms, Rust goes up and Python to the even one. Only a float with
        // few binary places can lie there.
        if shortest.digits.len() > f64::DIGITS as usize
            && (size * f64::from(u32::MAX / 2 + 1)).fract() == 0.0
        {
            let even = format!("{size:.*e}", shortest.digits.len() - 1);
            if even.parse() == Ok(size) {
                return Self::from_scientific(&even);
            }
        }
        shortest
    }

    /// The first digit, and `more` after it.
    pub fn rounded(number: f64, more: usize) -> Self {
        let exact = more.min(MOST_PLACES as usize);
        let mut rounded = Self::from_scientific(&format!("{:.exact$e}", number.abs()));
        rounded.digits += &"0".repeat(more - exact);
        rounded
    }

    pub fn trim_zeros(&mut self) {
        self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
    }

    /// Such as `1.5e+03`. `bare_point` ends a mantissa that has no fraction.
    pub fn scientific(&self, bare_point: &str) -> String {
        let (first, rest) = self.digits.split_at(1);
        let point = if rest.is_empty() { bare_point } else { "." };
        format!("{first}{point}{rest}e{:+03}", self.exponent)
    }

    /// Without an exponent, if that would be from -4 to just before `limit`.
    /// `whole_ending` then ends a number that has no fraction.
    pub fn general(&self, limit: i64, whole_ending: &str, bare_point: &str) -> String {
        let (digits, before_point) = (&self.digits, self.exponent + 1);
        if !(-4..limit).contains(&self.exponent) {
            return self.scientific(bare_point);
        }
        if before_point <= 0 {
            return ["0.", &"0".repeat(-before_point as usize), digits].concat();
        }
        match digits.split_at_checked(before_point as usize) {
            Some((whole, fraction)) if !fraction.is_empty() => [whole, ".", fraction].concat(),
            _ => {
                [digits, &*"0".repeat(before_point as usize - digits.len()), whole_ending].concat()
            }
        }
    }
}

/// The name of a float that has no digits, without its sign.
pub fn float_name(number: f64) -> Option<&'static str> {
    if number.is_nan() { Some("nan") } else { number.is_infinite().then_some("inf") }
}

pub fn float_repr(number: f64) -> String {
    let mut written = match float_name(number) {
        Some(name) => name.to_owned(),
        None => Digits::shortest(number).general(Digits::REPR_LIMIT, ".0", ""),
    };
    if number.is_sign_negative() && !number.is_nan() {
        written.insert(0, '-');
    }
    written
}

pub fn is_printable(character: char) -> bool {
    use GeneralCategory::*;
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    !matches!(
        get_general_category(character),
        Control
            | Format
            | Surrogate
            | PrivateUse
            | Unassigned
            | LineSeparator
            | ParagraphSeparator
            | SpaceSeparator
    )
}

pub fn push_escape(character: char, out: &mut String) {
    // Writing to a `String` cannot fail.
    let _ = match u32::from(character) {
        code @ ..=0xff => write!(out, "\\x{code:02x}"),
        code @ ..=0xffff => write!(out, "\\u{code:04x}"),
        code => write!(out, "\\U{code:08x}"),
    };
}

pub fn text_repr(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut out = String::with_capacity(text.len() + 2);
    out.push(quote);
    for character in text.chars() {
        match character {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if character == quote || character == '\\' => out.extend(['\\', character]),
            _ if is_printable(character) => out.push(character),
            _ => push_escape(character, &mut out),
        }
    }
    out.push(quote);
    out
}
