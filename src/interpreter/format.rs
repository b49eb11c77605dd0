//! What follows the colon in an f-string's field, such as `>8,.2f`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of, u32 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

use super::built_ins::checked_text;
use super::{Computed, EvalError, Value, cost};
use crate::limits::Limit;
use crate::limits::scripts::MOST_PLACES;
use crate::work::price;

struct FieldFormat {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    zeros: bool,
    width: usize,
    separator: Option<char>,
    places: Option<usize>,
    style: Option<char>,
}

fn parse(text: &str) -> Option<FieldFormat> {
    let align = || one_of::<_, _, ()>("<>^");
    let padding = alt(((anychar.map(Some), align()), align().map(|align| (None, align))));
    let (_, (padding, sign, zeros, width, separator, places, style)) = all_consuming((
        opt(padding),
        opt(one_of("+- ")),
        opt(char('0')),
        opt(number),
        opt(one_of(",_")),
        opt(preceded(char('.'), number)),
        opt(one_of("dfse%")),
    ))
    .parse(text)
    .ok()?;
    Some(FieldFormat {
        fill: padding.and_then(|(fill, _)| fill),
        align: padding.map(|(_, align)| align),
        sign: sign.filter(|&sign| sign != '-'),
        zeros: zeros.is_some(),
        width: width.unwrap_or(0) as usize,
        separator,
        places: places.map(|places| places as usize),
        style,
    })
}

/// Takes a value and its format.
pub fn cost(values: &[Value]) -> u64 {
    let typed = values[1].as_str().unwrap_or_default();
    let Some(format) = Some(typed).filter(|typed| !typed.is_empty()).and_then(parse) else {
        return cost::of_writing(values);
    };
    let places = format.places.unwrap_or(6).min(MOST_PLACES as usize);
    let digits = values[0].decimal().map_or(0, |number| price::of_writing_decimal(number, places));
    let width = format.width.min(Limit::ValueBytes.max() as usize) as u64;
    1_000 + digits + 24 * width + cost::per_byte::<32>(values)
}

pub fn formatted(value: &Value, typed: &str) -> Computed {
    if typed.is_empty() {
        return if value.is_text() { Ok(value.clone()) } else { checked_text(value.printed()) };
    }
    let unfit = || EvalError::BadFormat { format: typed.to_owned(), value: value.clone() };
    let format = parse(typed).ok_or_else(unfit)?;
    Limit::ValueBytes.check(format.width)?;
    let text = if value.decimal().is_some() { format.number(value) } else { format.text(value) };
    checked_text(text.ok_or_else(unfit)?)
}

impl FieldFormat {
    fn text(&self, value: &Value) -> Option<String> {
        let fits =
            self.sign.or(self.separator).is_none() && self.style.is_none_or(|style| style == 's');
        let text: String =
            value.printed().chars().take(self.places.unwrap_or(usize::MAX)).collect();
        fits.then(|| self.padded(&text, '<'))
    }

    fn number(&self, value: &Value) -> Option<String> {
        let (number, places) =
            (value.decimal()?, self.places.unwrap_or(6).min(MOST_PLACES as usize));
        let text = match (self.style, self.places, value.whole()) {
            (Some('f'), ..) => format!("{number:.places$}"),
            (Some('%'), ..) => format!("{:.places$}%", number * 100.0),
            (Some('e'), ..) => {
                let text = format!("{number:.places$e}");
                let (digits, exponent) = text.split_once('e')?;
                format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?)
            }
            (None | Some('d'), None, Some(whole)) => whole.to_string(),
            (None, None, None) => value.to_string(),
            _ => return None,
        };
        let (sign, unsigned) =
            text.strip_prefix('-').map_or((self.sign, &*text), |rest| (Some('-'), rest));
        let whole_part =
            unsigned.find(|next: char| !next.is_ascii_digit()).unwrap_or(unsigned.len());
        let (digits, rest) = unsigned.split_at(whole_part);
        let room = self.width.saturating_sub(rest.len() + usize::from(sign.is_some()));
        let digits =
            self.grouped(digits, if self.zeros && self.align.is_none() { room } else { 0 });
        Some(self.padded(&format!("{}{digits}{rest}", String::from_iter(sign)), '>'))
    }

    /// The digits with their separators, and with zeros in front up to `width`.
    fn grouped(&self, digits: &str, width: usize) -> String {
        let mut backwards = Vec::new();
        for (index, digit) in digits.chars().rev().chain(std::iter::repeat('0')).enumerate() {
            if index >= digits.len() && backwards.len() >= width {
                break;
            }
            backwards.extend(self.separator.filter(|_| index > 0 && index % 3 == 0));
            backwards.push(digit);
        }
        backwards.into_iter().rev().collect()
    }

    fn padded(&self, text: &str, usual: char) -> String {
        let room = self.width.saturating_sub(text.chars().count());
        let before = match self.align.unwrap_or(usual) {
            '<' => 0,
            '^' => room / 2,
            _ => room,
        };
        let fill = self.fill.unwrap_or(if self.zeros { '0' } else { ' ' }).to_string();
        fill.repeat(before) + text + &fill.repeat(room - before)
    }
}
