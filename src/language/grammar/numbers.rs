//! The values of numbers.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::input::*;
use crate::language::lexer::{TokenKind, starts_with_a_digit, with_radix};
use crate::language::{Expr, ExprKind, SyntaxFault};
use crate::text::typography::as_typed;

/// CPython reads no longer number, since that takes quadratic time.
const MOST_DIGITS: usize = 4300;

/// A number as Python reads it.
pub fn number(input: Input<'_>) -> Parsed<'_, Expr> {
    if input.token.kind != TokenKind::Number {
        return mismatch();
    }
    let (text, rest) = (input.token.text, input.advance());
    if rest.touches() && matches!(rest.token.kind, TokenKind::Name | TokenKind::Number) {
        return fail(input.to(rest.advance()), SyntaxFault::DigitFirst);
    }
    let is_whole = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    if is_whole && text.starts_with('0') && text.contains(|digit| !"0_".contains(digit)) {
        return fail(input.here(), SyntaxFault::LeadingZero);
    }
    value_of(text).map_or_else(
        || fail(input.here(), SyntaxFault::TooManyDigits),
        |kind| node(input, rest, kind),
    )
}

/// A number that a command takes. `1e18` is exact and whole, and a unit may follow it.
/// With `grouped`, commas may separate its thousands.
pub fn quantity<'a>(grouped: bool) -> impl Fn(Input<'a>) -> Parsed<'a, Expr> {
    move |input| {
        if input.token.kind != TokenKind::Number {
            return mismatch();
        }
        let (raw, mut length) = (input.raw(), input.token.text.len());
        while grouped && starts_with_thousands(&raw[length..]) {
            length += 1 + input.lexer.number_length(&raw[length + 1..]);
        }
        let (text, rest) = (plain(&raw[..length]), input.at(input.token.start() + length));
        match value_of(&written_out(&text).unwrap_or(text)) {
            Some(kind) => node(input, rest, kind),
            None => fail(input.to(rest), SyntaxFault::TooManyDigits),
        }
    }
}

/// A comma and exactly three digits.
fn starts_with_thousands(text: &str) -> bool {
    text.strip_prefix(',')
        .is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 3)
}

fn plain(text: &str) -> String {
    text.chars().filter(|mark| !"_,".contains(*mark)).map(as_typed).collect()
}

/// `2500` for `2.5e3`.
fn written_out(text: &str) -> Option<String> {
    let (mantissa, exponent) =
        text.split_once(['e', 'E']).filter(|_| with_radix(text).is_none())?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = usize::from(exponent.parse::<u8>().ok()?).checked_sub(fraction.len())?;
    Some([whole, fraction, &"0".repeat(zeros)].concat())
}

fn value_of(text: &str) -> Option<ExprKind> {
    if let Ok(small) = text.parse() {
        return Some(ExprKind::Int(small));
    }
    let text = plain(text);
    let (radix, digits) = match with_radix(&text) {
        Some(found) => found,
        None if text.ends_with(['j', 'J']) => {
            return Some(ExprKind::Unsupported("complex numbers"));
        }
        None if !starts_with_a_digit(&text) || text.contains(['.', 'e', 'E']) => {
            return text.parse().ok().map(ExprKind::Decimal);
        }
        None if text.len() > MOST_DIGITS => return None,
        None => (10, &*text),
    };
    let whole = BigInt::parse_bytes(digits.as_bytes(), radix)?;
    Some(whole.to_i64().map_or_else(|| ExprKind::Big(Arc::new(whole)), ExprKind::Int))
}
