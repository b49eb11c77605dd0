//! Writes a number by a format.

use num_traits::Signed;

use super::Spec;
use crate::interpreter::heap::Heap;
use crate::interpreter::operations::repr::literals::{Digits, float_name};
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::limits::scripts::MOST_PLACES;
use crate::work::price;

const USUAL_PRECISION: usize = 6;

impl Heap {
    /// For `c`. A text of ours cannot hold half of a surrogate pair.
    pub fn character_of(&self, code: Value) -> Attempt<Option<char>> {
        match code.as_int().and_then(|code| u32::try_from(code).ok()) {
            Some(0xd800..=0xdfff) => Err(Trap::unsupported("lone surrogates")),
            code => Ok(code.and_then(char::from_u32)),
        }
    }

    /// A precision is the least number of digits, as `%` has it.
    pub(super) fn write_whole(&self, value: Value, spec: &Spec, out: &mut String) -> Attempt<()> {
        if spec.kind == Some('c') {
            let character = self.character_of(value)?.ok_or_else(|| match value {
                Value::Big(_) => Trap::unworded(Type::OverflowError),
                _ => Trap::error(Type::OverflowError, "%c arg not in range(0x110000)"),
            })?;
            return self.write_padded("", character.encode_utf8(&mut [0; 4]), spec, out);
        }
        let number = self.big(value).unwrap_or_default();
        let (base, mark) = match spec.kind {
            Some('b') => (2, "0b"),
            Some('o') => (8, "0o"),
            Some('x') => (16, "0x"),
            Some('X') => (16, "0X"),
            _ => (10, ""),
        };
        let mut digits = if base == 10 {
            self.digits(&number)?.replace('-', "")
        } else {
            self.charge(price::ITEM * number.bits())?;
            self.check_size(number.bits())?;
            number.magnitude().to_str_radix(base)
        };
        if spec.kind == Some('X') {
            digits.make_ascii_uppercase();
        }
        if let Some(least) = spec.precision {
            self.check_size(least)?;
            digits.insert_str(0, &"0".repeat((least as usize).saturating_sub(digits.len())));
        }
        let prefix =
            [sign(number.is_negative(), spec), if spec.is_alternate { mark } else { "" }].concat();
        self.write_grouped(&prefix, (&digits, ""), if base == 10 { 3 } else { 4 }, spec, out)
    }

    pub(super) fn write_float(&self, number: f64, spec: &Spec, out: &mut String) -> Attempt<()> {
        let precision = spec.precision.unwrap_or(0);
        self.check_size(precision)?;
        self.charge(price::of_writing_decimal(number, precision.min(MOST_PLACES as u64) as usize))?;
        let is_percent = spec.kind == Some('%');
        let number = if is_percent { number * 100.0 } else { number };
        if let (Some(halves), Some('f' | 'F' | '%'), Some(places)) =
            (&self.near_halves, spec.kind, spec.precision)
        {
            halves.note(number, places as i64);
        }
        let mut body = float_name(number).map_or_else(|| finite_float(number, spec), str::to_owned);
        let is_zero =
            body.bytes().take_while(|&byte| byte != b'e').all(|byte| b"0.".contains(&byte));
        let is_negative =
            number.is_sign_negative() && !number.is_nan() && !(is_zero && spec.hides_negative_zero);
        if is_percent {
            body.push('%');
        }
        if matches!(spec.kind, Some('E' | 'F' | 'G')) {
            body.make_ascii_uppercase();
        }
        let parts = body.split_at(body.bytes().take_while(u8::is_ascii_digit).count());
        self.write_grouped(sign(is_negative, spec), parts, 3, spec, out)
    }

    /// Zeros that fill the width are grouped too.
    fn write_grouped(
        &self,
        prefix: &str,
        (digits, rest): (&str, &str),
        group: usize,
        spec: &Spec,
        out: &mut String,
    ) -> Attempt<()> {
        let Some(separator) = spec.grouping.filter(|_| !digits.is_empty()) else {
            return self.write_padded(prefix, &[digits, rest].concat(), spec, out);
        };
        self.check_size(spec.width)?;
        self.charge(price::of_decoding(spec.width as usize + digits.len()))?;
        let has_zeros = (spec.fill, spec.align) == ('0', '=');
        let least = if has_zeros {
            (spec.width as usize).saturating_sub(prefix.len() + rest.len())
        } else {
            0
        };
        let mut reversed = String::new();
        for (count, digit) in digits.chars().rev().chain(std::iter::repeat('0')).enumerate() {
            if count >= digits.len() && reversed.len() >= least {
                break;
            }
            if count > 0 && count % group == 0 {
                reversed.push(separator);
            }
            reversed.push(digit);
        }
        let body: String = reversed.chars().rev().chain(rest.chars()).collect();
        self.write_padded(prefix, &body, spec, out)
    }
}

fn sign(is_negative: bool, spec: &Spec) -> &'static str {
    match spec.sign {
        _ if is_negative => "-",
        Some('+') => "+",
        Some(' ') => " ",
        _ => "",
    }
}

/// Without its sign.
fn finite_float(number: f64, spec: &Spec) -> String {
    let precision = spec.precision.map_or(USUAL_PRECISION, |precision| precision as usize);
    let bare_point = if spec.is_alternate { "." } else { "" };
    match spec.kind {
        Some('f' | 'F' | '%') => {
            let exact = precision.min(MOST_PLACES as usize);
            let point = if precision == 0 { bare_point } else { "" };
            format!("{:.exact$}{point}{}", number.abs(), "0".repeat(precision - exact))
        }
        Some('e' | 'E') => Digits::rounded(number, precision).scientific(bare_point),
        None if spec.precision.is_none() => {
            Digits::shortest(number).general(Digits::REPR_LIMIT, ".0", bare_point)
        }
        kind => {
            let more = precision.saturating_sub(1);
            let mut digits = Digits::rounded(number, more);
            if !spec.is_alternate {
                digits.trim_zeros();
            }
            match kind {
                None => digits.general(more as i64, ".0", bare_point),
                Some(_) => digits.general(more as i64 + 1, bare_point, bare_point),
            }
        }
    }
}
