//! `text.format(...)`, whose fields are `{name.attribute[key]!conversion:format}`.

use super::invalid;
use super::spec::{Reader, shown_letter};
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

/// A field's format may have fields, but theirs may not.
const MOST_NESTING: usize = 1;

struct Field<'a> {
    path: &'a str,
    conversion: Option<char>,
    format: &'a str,
}

/// Reads what follows a `{`.
fn read_field<'a>(reader: &mut Reader<'a>) -> Attempt<Field<'a>> {
    const UNMATCHED: &str = "unmatched '{' in format spec";
    let since = |start: &'a str, reader: &Reader<'_>| &start[..start.len() - reader.0.len() - 1];
    let start = reader.0;
    let mut ending = loop {
        match reader.character() {
            None => return invalid("expected '}' before end of string"),
            Some('{') => return invalid("unexpected '{' in field name"),
            Some('[') => reader.0 = reader.0.trim_start_matches(|inside| inside != ']'),
            Some(ending @ ('}' | ':' | '!')) => break ending,
            Some(_) => {}
        }
    };
    let mut field = Field { path: since(start, reader), conversion: None, format: "" };
    if ending == '!' {
        field.conversion = reader.character();
        ending = match reader.character() {
            Some(ending @ ('}' | ':')) => ending,
            Some(_) => return invalid("expected ':' after conversion specifier"),
            None if field.conversion.is_some() => return invalid(UNMATCHED),
            None => return invalid("end of string while looking for conversion specifier"),
        };
    }
    if ending == ':' {
        let (start, mut depth) = (reader.0, 1);
        while depth > 0 {
            match reader.character() {
                Some('{') => depth += 1,
                Some('}') => depth -= 1,
                Some(_) => {}
                None => return invalid(UNMATCHED),
            }
        }
        field.format = since(start, reader);
    }
    Ok(field)
}

/// Splits a path before its next `.` or `[`.
fn first_name(path: &str) -> (&str, &str) {
    path.split_at(path.find(['.', '[']).unwrap_or(path.len()))
}

/// `None` unless the name is all digits.
fn as_number(name: &str) -> Attempt<Option<u64>> {
    let mut reader = Reader(name);
    Ok(reader.number()?.filter(|_| reader.0.is_empty()))
}

struct Filler<'a> {
    heap: &'a mut Heap,
    /// `None` for `format_map`.
    positional: Option<&'a [Value]>,
    named: &'a dyn Fn(&mut Heap, &str) -> Attempt,
    /// How many fields have been `{}`, and whether any has had a number.
    unnumbered: u64,
    has_numbered: bool,
}

impl Heap {
    pub fn fill_fields(
        &mut self,
        template: Value,
        positional: Option<&[Value]>,
        named: &dyn Fn(&mut Self, &str) -> Attempt,
    ) -> Attempt {
        let template = self.known_text(template).to_string();
        self.charge(price::of_decoding(template.len()))?;
        let mut filler =
            Filler { heap: self, positional, named, unnumbered: 0, has_numbered: false };
        let filled = filler.fill(&template, 0)?;
        Ok(self.text(&filled))
    }
}

impl Filler<'_> {
    fn fill(&mut self, template: &str, nesting: usize) -> Attempt<String> {
        if nesting > MOST_NESTING {
            return invalid("Max string recursion exceeded");
        }
        let (mut reader, mut out) = (Reader(template), String::new());
        while let Some(character) = reader.character() {
            match character {
                '{' | '}' if reader.0.starts_with(character) => out.extend(reader.character()),
                '{' if !reader.0.is_empty() => {
                    self.write(&read_field(&mut reader)?, nesting, &mut out)?
                }
                '{' | '}' => {
                    return invalid(format!("Single '{character}' encountered in format string"));
                }
                _ => out.push(character),
            }
        }
        Ok(out)
    }

    fn write(&mut self, field: &Field<'_>, nesting: usize, out: &mut String) -> Attempt<()> {
        self.heap.charge(price::FORMAT)?;
        let mut value = self.follow(field.path)?;
        if let Some(conversion) = field.conversion {
            let Some(text) = self.heap.text_by_letter(value, conversion)? else {
                return invalid(format!(
                    "Unknown conversion specifier {}",
                    shown_letter(conversion)
                ));
            };
            value = self.heap.text(&text);
        }
        if field.format.contains('{') {
            let format = self.fill(field.format, nesting + 1)?;
            return self.heap.write_formatted(value, &format, out);
        }
        self.heap.write_formatted(value, field.format, out)
    }

    fn follow(&mut self, path: &str) -> Attempt {
        const EMPTY: &str = "Empty attribute in format string";
        let (name, mut rest) = first_name(path);
        let mut value = self.argument(name)?;
        while !rest.is_empty() {
            self.heap.charge(price::FORMAT)?;
            if let Some(after) = rest.strip_prefix('.') {
                let (name, after) = first_name(after);
                if name.is_empty() {
                    return invalid(EMPTY);
                }
                let name = self.heap.symbols.intern(name);
                (value, rest) = (self.heap.attribute(value, name)?, after);
            } else if let Some(after) = rest.strip_prefix('[') {
                let Some((key, after)) = after.split_once(']') else {
                    return invalid("Missing ']' in format string");
                };
                let key = match as_number(key)? {
                    Some(index) => Value::Int(index as i64),
                    None if key.is_empty() => return invalid(EMPTY),
                    None => self.heap.text(key),
                };
                (value, rest) = (self.heap.item(value, key)?, after);
            } else {
                return invalid("Only '.' or '[' may follow ']' in format field specifier");
            }
        }
        Ok(value)
    }

    fn argument(&mut self, name: &str) -> Attempt {
        let index = match as_number(name)? {
            Some(_) if self.unnumbered > 0 => {
                return invalid(
                    "cannot switch from automatic field numbering to manual field specification",
                );
            }
            Some(index) => {
                self.has_numbered = true;
                index
            }
            None if !name.is_empty() => return (self.named)(self.heap, name),
            None if self.has_numbered => {
                return invalid(
                    "cannot switch from manual field specification to automatic field numbering",
                );
            }
            None => {
                self.unnumbered += 1;
                self.unnumbered - 1
            }
        };
        let Some(positional) = self.positional else {
            return invalid("Format string contains positional fields");
        };
        usize::try_from(index).ok().and_then(|index| positional.get(index).copied()).ok_or_else(
            || {
                let message =
                    format!("Replacement index {index} out of range for positional args tuple");
                Trap::error(Type::IndexError, message)
            },
        )
    }
}
