//! The long ways of the instructions that are no operator of Python's.

use crate::interpreter::Mistake;
use crate::interpreter::code::Conversion;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::Comparison;

impl Heap {
    pub fn holds(&mut self, left: Value, comparison: Comparison, right: Value) -> Attempt<bool> {
        let verdict = self.compare(left, comparison, right)?;
        self.is_true(verdict)
    }

    /// One value for each target. With `after`, a list of the rest stands between those `before` and those.
    pub fn unpack(
        &mut self,
        row: Value,
        before: usize,
        after: Option<usize>,
    ) -> Attempt<Vec<Value>> {
        let is_endless = matches!(
            row,
            Value::Iterator(_) | Value::Generator(_) | Value::Instance(_) | Value::Range(_)
        );
        if !self.is_iterable(row) {
            let message = format!("cannot unpack non-iterable {} object", self.type_name(row));
            return Err(self.wrong_row(
                Type::TypeError,
                message,
                before + after.map_or(0, |after| after + 1),
                row,
            ));
        }
        let enough = if is_endless && after.is_none() {
            self.call_prelude("_unpack", &[row, before.into()])?
        } else {
            row
        };
        let (mut items, least) = (self.items(enough)?, before + after.unwrap_or(0));
        let message = match after {
            None if items.len() == before => return Ok(items),
            Some(after) if items.len() >= least => {
                let rest = items.drain(before..items.len() - after).collect();
                items.insert(before, self.list(rest));
                return Ok(items);
            }
            None if items.len() > before => {
                format!("too many values to unpack (expected {before})")
            }
            None => format!("not enough values to unpack (expected {before}, got {})", items.len()),
            Some(_) => format!(
                "not enough values to unpack (expected at least {least}, got {})",
                items.len()
            ),
        };
        Err(self.wrong_row(Type::ValueError, message, least, enough))
    }

    fn wrong_row(&self, class: Type, message: String, names: usize, row: Value) -> Trap {
        Trap::error(class, message).because(Mistake::WrongRow { names, row: self.brief(row) })
    }

    /// A field of an f-string.
    pub fn field_text(
        &mut self,
        mut value: Value,
        conversion: Option<Conversion>,
        format: Option<Value>,
    ) -> Attempt {
        if let Some(conversion) = conversion {
            value = self.as_text(value, conversion)?;
        }
        if value.is_text() && format.is_none() {
            return Ok(value);
        }
        let format = format.and_then(|format| self.str(format)).map(|format| format.to_string());
        let mut text = String::new();
        self.write_formatted(value, format.as_deref().unwrap_or_default(), &mut text)?;
        Ok(self.text(&text))
    }

    /// `str`, `repr` or `ascii`.
    pub fn as_text(&mut self, value: Value, conversion: Conversion) -> Attempt {
        let mut text = String::with_capacity(24);
        match conversion {
            Conversion::Str if value.is_text() => return Ok(value),
            Conversion::Str => self.write_str(value, &mut text)?,
            Conversion::Repr => self.write_repr(value, &mut text)?,
            Conversion::Ascii => self.write_ascii(value, &mut text)?,
        }
        Ok(self.text(&text))
    }

    pub fn concatenated(&mut self, texts: &[Value]) -> Attempt {
        let pieces = || texts.iter().filter_map(|&text| self.str(text));
        let length: u64 = pieces().map(|piece| piece.as_bytes().len() as u64).sum();
        self.check_size(length)?;
        let mut whole = String::with_capacity(length as usize);
        pieces().for_each(|piece| whole.push_str(&piece));
        Ok(self.text(&whole))
    }
}
