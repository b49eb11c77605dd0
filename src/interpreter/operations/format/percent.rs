//! `text % values`.

use super::spec::Reader;
use super::{Spec, invalid};
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

/// The values that no `%` has taken yet.
type Unused = std::vec::IntoIter<Value>;

fn misfit<T>(message: impl Into<String>) -> Attempt<T> {
    Err(Trap::error(Type::TypeError, message))
}

fn take(unused: &mut Unused) -> Attempt {
    unused.next().map_or_else(|| misfit("not enough arguments for format string"), Ok)
}

/// A width or a precision. A `*` takes it from the values.
fn read_count(reader: &mut Reader<'_>, unused: &mut Unused) -> Attempt<i64> {
    if reader.one_of("*").is_none() {
        return Ok(
            reader.number().map_err(|_| Trap::unworded(Type::ValueError))?.unwrap_or(0) as i64
        );
    }
    match take(unused)? {
        Value::Big(_) => Err(Trap::unworded(Type::OverflowError)),
        count => count.as_int().map_or_else(|| misfit("* wants int"), Ok),
    }
}

/// Reads up to the bracket that matches one which has been read.
fn read_key<'a>(reader: &mut Reader<'a>) -> Attempt<&'a str> {
    let (text, mut depth) = (reader.0, 1);
    while depth > 0 {
        match reader.character() {
            Some('(') => depth += 1,
            Some(')') => depth -= 1,
            Some(_) => {}
            None => return invalid("incomplete format key"),
        }
    }
    Ok(&text[..text.len() - reader.0.len() - 1])
}

fn read_spec(reader: &mut Reader<'_>, unused: &mut Unused) -> Attempt<Spec> {
    let flags: String = std::iter::from_fn(|| reader.one_of("-+ #0")).collect();
    let width = read_count(reader, unused)?;
    let precision = reader.one_of(".").map(|_| read_count(reader, unused)).transpose()?;
    reader.one_of("hlL");
    let Some(kind) = reader.character() else { return invalid("incomplete format") };
    let (fill, align) = if flags.contains('-') || width < 0 {
        (' ', '<')
    } else if flags.contains('0') && !"srac".contains(kind) {
        ('0', '=')
    } else {
        (' ', '>')
    };
    Ok(Spec {
        fill,
        align,
        sign: ['+', ' '].into_iter().find(|&sign| flags.contains(sign)),
        is_alternate: flags.contains('#'),
        width: width.unsigned_abs(),
        precision: precision.map(|precision| precision.max(0) as u64),
        kind: Some(kind),
        ..Spec::PLAIN
    })
}

impl Heap {
    pub fn interpolate(&mut self, template: Value, values: Value) -> Attempt {
        let text = self.known_text(template).to_string();
        let is_a_mapping = matches!(values, Value::Dict(_) | Value::List(_) | Value::Range(_))
            || self.special(values, Special::GetItem).is_some();
        let all =
            if let Value::Tuple(row) = values { self.rows[row].to_vec() } else { vec![values] };
        self.charge(price::of_decoding(text.len() + all.len()))?;
        let mut unused = all.into_iter();
        let (mut reader, mut out) = (Reader(&text), String::new());
        while let Some((literal, rest)) = reader.0.split_once('%') {
            self.charge(price::FORMAT)?;
            out.push_str(literal);
            reader.0 = rest;
            if reader.one_of("%").is_some() {
                out.push('%');
                continue;
            }
            if reader.one_of("(").is_some() {
                if !is_a_mapping {
                    return misfit("format requires a mapping");
                }
                let key = self.text(read_key(&mut reader)?);
                unused = vec![self.item(values, key)?].into_iter();
            }
            let spec = read_spec(&mut reader, &mut unused)?;
            let read = &text[..text.len() - reader.0.len()];
            self.write_interpolated(take(&mut unused)?, &spec, read, &mut out)?;
        }
        if unused.len() > 0 && !is_a_mapping {
            let error = Trap::error(
                Type::TypeError,
                "not all arguments converted during string formatting",
            );
            return Err(error.because(self.wrong_types("%", &[template, values])));
        }
        out.push_str(reader.0);
        Ok(self.text(&out))
    }

    /// `read` is the template up to the end of this format.
    fn write_interpolated(
        &mut self,
        value: Value,
        spec: &Spec,
        read: &str,
        out: &mut String,
    ) -> Attempt<()> {
        let kind = spec.kind.unwrap_or_default();
        if let Some(text) = self.text_by_letter(value, kind)? {
            return self.write_text(&text, spec, out);
        }
        match kind {
            'c' if value.is_whole() => self.write_whole(value, spec, out),
            'c' => match self.str(value) {
                Some(text) if text.chars().take(2).count() == 1 => {
                    self.write_padded("", &text, spec, out)
                }
                _ => misfit("%c requires int or char"),
            },
            'd' | 'i' | 'u' => match self.whole_part(value)? {
                Some(number) => self.write_whole(number, spec, out),
                None => misfit(format!(
                    "%{kind} format: a real number is required, not {}",
                    self.type_name(value)
                )),
            },
            'o' | 'x' | 'X' if value.is_whole() => self.write_whole(value, spec, out),
            'o' | 'x' | 'X' => misfit(format!(
                "%{kind} format: an integer is required, not {}",
                self.type_name(value)
            )),
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => self.write_float(self.to_f64(value)?, spec, out),
            _ => {
                let shown = if ('\x1f'..='~').contains(&kind) { kind } else { '?' };
                let (code, index) = (u32::from(kind), read.chars().count() - 1);
                invalid(format!(
                    "unsupported format character '{shown}' ({code:#x}) at index {index}"
                ))
            }
        }
    }
}
