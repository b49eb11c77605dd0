//! Formats such as `>8,.2f`, and the texts that hold them.

mod fields;
mod numbers;
mod percent;
mod spec;

use spec::Spec;

use crate::interpreter::Mistake;
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

fn invalid<T>(message: impl Into<String>) -> Attempt<T> {
    Err(Trap::error(Type::ValueError, message))
}

impl Heap {
    pub fn write_formatted(&mut self, value: Value, format: &str, out: &mut String) -> Attempt<()> {
        if let Some(method) = self.special(value, Special::Format) {
            let format = self.text(format);
            let answer = self.call(method, &[value, format])?;
            if !answer.is_text() {
                let message =
                    format!("__format__ must return a str, not {}", self.type_name(answer));
                return Err(Trap::error(Type::TypeError, message));
            }
            return self.write_str(answer, out);
        }
        if format.is_empty() {
            return self.write_str(value, out);
        }
        self.write_by_format(value, format, out).map_err(|trap| {
            trap.because(Mistake::BadFormat { format: format.to_owned(), value: self.brief(value) })
        })
    }

    fn write_by_format(&self, value: Value, format: &str, out: &mut String) -> Attempt<()> {
        let type_name = self.type_name(value);
        if !value.is_text() && !value.is_number() {
            let message = format!("unsupported format string passed to {type_name}.__format__");
            return Err(Trap::error(Type::TypeError, message));
        }
        self.charge(price::FORMAT + price::of_decoding(format.len()))?;
        let spec = Spec::parse(format, type_name, value.is_text())?;
        match spec.kind {
            None | Some('s') if value.is_text() => {
                spec.check_for_text()?;
                self.write_text(&self.known_text(value), &spec, out)
            }
            None | Some('b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X') if value.is_whole() => {
                spec.check_for_whole()?;
                self.write_whole(value, &spec, out)
            }
            None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n' | '%') if value.is_number() => {
                self.write_float(self.to_f64(value)?, &spec, out)
            }
            _ => invalid(format!(
                "Unknown format code '{}' for object of type '{type_name}'",
                spec.shown_kind()
            )),
        }
    }

    fn write_text(&self, text: &str, spec: &Spec, out: &mut String) -> Attempt<()> {
        self.charge(price::of_decoding(text.len()))?;
        let cut = spec.precision.and_then(|most| text.char_indices().nth(most.try_into().ok()?));
        self.write_padded("", cut.map_or(text, |(end, _)| &text[..end]), spec, out)
    }

    /// `prefix` is a number's sign and base.
    fn write_padded(&self, prefix: &str, body: &str, spec: &Spec, out: &mut String) -> Attempt<()> {
        let room = spec.width.saturating_sub((prefix.len() + body.chars().count()) as u64);
        self.check_size(room.saturating_mul(spec.fill.len_utf8() as u64))?;
        self.charge(room)?;
        let (before, between) = match spec.align {
            '<' => (0, 0),
            '^' => (room / 2, 0),
            '=' => (0, room),
            _ => (room, 0),
        };
        for (count, piece) in [(before, prefix), (between, body), (room - before - between, "")] {
            out.extend(std::iter::repeat_n(spec.fill, count as usize));
            self.write(piece, out)?;
        }
        Ok(())
    }

    /// As `!s`, `!r` or `!a` gives it. `None` for any other letter.
    fn text_by_letter(&self, value: Value, conversion: char) -> Attempt<Option<String>> {
        let mut text = String::new();
        match conversion {
            's' => self.write_str(value, &mut text)?,
            'r' => self.write_repr(value, &mut text)?,
            'a' => self.write_ascii(value, &mut text)?,
            _ => return Ok(None),
        }
        Ok(Some(text))
    }
}
