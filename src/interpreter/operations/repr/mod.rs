//! `repr`, `str` and `ascii`, for all values.

pub mod literals;

use std::fmt::Write;

pub use literals::{float_repr, text_repr};

use crate::interpreter::built_ins;
use crate::interpreter::heap::{Heap, Text};
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Pair, Value, View};
use crate::limits::Limit;
use crate::work::price;

/// Looks like one of CPython's, and is the same in every run.
fn address(handle: Handle) -> String {
    format!("{:#x}", 0x7f00_0000_0000 + 16 * handle.index() as u64)
}

impl Heap {
    /// Of a value that is known to be a text.
    pub fn known_text(&self, value: Value) -> Text<'_> {
        self.str(value).unwrap_or(Text::Long { text: "", is_ascii: true })
    }

    /// Adds to a text that is being built, within the limits.
    pub fn write(&self, piece: &str, out: &mut String) -> Attempt<()> {
        self.charge(price::of_scanning(piece.len()))?;
        self.check_size(out.len() + piece.len())?;
        out.push_str(piece);
        Ok(())
    }

    pub fn write_repr(&self, value: Value, out: &mut String) -> Attempt<()> {
        Writer { heap: self, out, open: Vec::new() }.repr(value)
    }

    pub fn write_str(&self, value: Value, out: &mut String) -> Attempt<()> {
        Writer { heap: self, out, open: Vec::new() }.str(value)
    }

    pub fn write_ascii(&self, value: Value, out: &mut String) -> Attempt<()> {
        let mut repr = String::new();
        self.write_repr(value, &mut repr)?;
        self.charge(price::of_decoding(repr.len()))?;
        for character in repr.chars() {
            if character.is_ascii() {
                out.push(character)
            } else {
                literals::push_escape(character, out)
            }
        }
        self.check_size(out.len())
    }

    /// What an object is written as if its class does not say.
    pub fn default_repr(&self, value: Value) -> String {
        let function_name =
            |function| self.unit_of(function).map_or("?", |unit| unit.qualified.as_str());
        let last_name =
            |number| built_ins::numbered(number).name.rsplit('.').next().unwrap_or_default();
        let at = address(value.row().unwrap_or(Handle::new(0)));
        match value {
            Value::Class(class) => format!("<class '{}'>", self.qualified_name(class)),
            Value::Module(module) => format!("<module '{}'>", self.modules[module.index()].name),
            Value::BuiltIn(number) => format!("<built-in function {}>", last_name(number)),
            Value::Function(_) if self.is_prelude(value) => match function_name(value) {
                name @ ("enumerate" | "filter" | "map" | "reversed" | "zip") => {
                    format!("<class '{name}'>")
                }
                name => format!("<built-in function {name}>"),
            },
            Value::Function(function) => {
                format!("<function {} at {}>", function_name(value), address(function))
            }
            Value::Method(row) if let [Value::BuiltIn(number), owner] = self.rows[row][..] => {
                format!(
                    "<built-in method {} of {} object at {at}>",
                    last_name(number),
                    self.type_name(owner)
                )
            }
            Value::Generator(row) if self.type_name(value) == Type::Generator.name() => {
                format!("<generator object {} at {at}>", function_name(self.rows[row][0]))
            }
            Value::Instance(object) => {
                format!("<{} object at {at}>", self.qualified_name(object.class()))
            }
            _ => format!("<{} object at {at}>", self.type_name(value)),
        }
    }

    /// All that a container's `repr` shows. A dictionary's keys and values take turns.
    pub fn shown_items(&self, container: Value) -> Attempt<Vec<Value>> {
        let entries = |dict: Handle| self.dicts[dict].iter();
        let both = |dict| entries(dict).flat_map(|(key, value)| [key, value]).collect();
        let items: Vec<Value> = match container {
            Value::Dict(dict) => both(dict),
            Value::View(view) => match view.view() {
                View::Keys => entries(view.handle()).map(|(key, _)| key).collect(),
                View::Values => entries(view.handle()).map(|(_, value)| value).collect(),
                View::Items => both(view.handle()),
            },
            Value::Set(set) => self.sets[set].iter().collect(),
            Value::Instance(error) => self.known_arguments(error)?.to_vec(),
            Value::Range(row) if self.rows[row][2] == Value::Int(1) => self.rows[row][..2].to_vec(),
            _ => container.row().map(|row| self.rows[row].to_vec()).unwrap_or_default(),
        };
        self.charge(price::ITEM * items.len() as u64)?;
        Ok(items)
    }

    fn known_arguments(&self, error: Pair) -> Attempt<&[Value]> {
        self.error_arguments(error).ok_or_else(|| Trap::unsupported("the exact text of this error"))
    }
}

struct Writer<'a> {
    heap: &'a Heap,
    out: &'a mut String,
    /// The containers that have been begun and not ended, outermost first.
    open: Vec<Value>,
}

impl Writer<'_> {
    fn write(&mut self, piece: &str) -> Attempt<()> {
        self.heap.write(piece, self.out)
    }

    fn enter(&mut self, container: Value) -> Attempt<()> {
        self.open.push(container);
        Ok(Limit::ValueDepth.check(self.open.len())?)
    }

    /// Writes what a special method gave.
    fn answer(&mut self, method: &str, answer: Value) -> Attempt<()> {
        let heap = self.heap;
        let Some(text) = heap.str(answer) else {
            let message = format!("{method} returned non-string (type {})", heap.type_name(answer));
            return Err(Trap::error(Type::TypeError, message));
        };
        self.write(&text)
    }

    fn str(&mut self, value: Value) -> Attempt<()> {
        let heap = self.heap;
        if let Some(text) = heap.str(value) {
            return self.write(&text);
        }
        if let Some(answer) = heap.call_special(Special::Str, &[value])? {
            return self.answer("__str__", answer);
        }
        match value {
            Value::Instance(error) if heap.is_a(value, Type::BaseException) => self.message(error),
            _ => self.repr(value),
        }
    }

    fn message(&mut self, error: Pair) -> Attempt<()> {
        let (heap, value) = (self.heap, Value::Instance(error));
        match *heap.known_arguments(error)? {
            [] => Ok(()),
            [key] if heap.is_a(value, Type::KeyError) => self.repr(key),
            [message] => self.enter(value).and_then(|()| self.str(message)),
            _ if heap.is_a(value, Type::OSError) || heap.is_a(value, Type::SyntaxError) => {
                Err(Trap::unsupported(format!(
                    "the text of a `{}` with details",
                    heap.type_name(value)
                )))
            }
            _ => self.items(value, "(", ")"),
        }
    }

    fn repr(&mut self, value: Value) -> Attempt<()> {
        let heap = self.heap;
        if let Some(answer) = heap.call_special(Special::Repr, &[value])? {
            return self.answer("__repr__", answer);
        }
        match value {
            Value::List(_) | Value::Tuple(_) | Value::Dict(_) | Value::Set(_) | Value::View(_) => {
                self.container(value)
            }
            Value::Range(_) | Value::Slice(_) => self.call(value, "(", ")"),
            Value::Instance(_) if heap.is_a(value, Type::BaseException) => {
                self.call(value, "(", ")")
            }
            Value::Method(row)
                if let [function, owner] = heap.rows[row][..]
                    && let Some(unit) = heap.unit_of(function) =>
            {
                self.write("<bound method ")?;
                self.write(unit.qualified.as_str())?;
                self.write(" of ")?;
                self.enter(value)?;
                self.repr(owner)?;
                self.open.pop();
                self.write(">")
            }
            _ => self.atom(value),
        }
    }

    /// A value that shows no others.
    fn atom(&mut self, value: Value) -> Attempt<()> {
        let heap = self.heap;
        match value {
            Value::Unset | Value::None => self.write("None"),
            Value::NotImplemented => self.write("NotImplemented"),
            Value::Ellipsis => self.write("Ellipsis"),
            Value::Bool(0) => self.write("False"),
            Value::Bool(_) => self.write("True"),
            Value::Int(number) => {
                // Writing to a `String` cannot fail.
                let _ = write!(self.out, "{number}");
                heap.charge(price::WRITTEN_NUMBER)
            }
            Value::Big(number) => self.write(&heap.digits(&heap.bigs[number])?),
            Value::Float(number) => {
                heap.charge(price::WRITTEN_FLOAT)?;
                self.write(&float_repr(number.get()))
            }
            Value::Short(_) | Value::Text(_) => {
                let text = heap.known_text(value);
                heap.charge(price::of_decoding(text.len()))?;
                self.write(&text_repr(&text))
            }
            Value::Method(row) if matches!(heap.rows[row][..], [Value::BuiltIn(_), _]) => {
                self.write(&heap.default_repr(value))
            }
            Value::Module(_)
            | Value::Method(_)
            | Value::Super(_)
            | Value::StaticMethod(_)
            | Value::ClassMethod(_) => {
                Err(Trap::unsupported(format!("a `{}` as text", heap.type_name(value))))
            }
            _ => self.write(&heap.default_repr(value)),
        }
    }

    fn container(&mut self, container: Value) -> Attempt<()> {
        let heap = self.heap;
        heap.charge((self.open.len() + heap.being_written.len()) as u64)?;
        let is_open = self.open.contains(&container) || heap.being_written.contains(&container);
        match container {
            Value::List(_) if is_open => self.write("[...]"),
            Value::Tuple(_) if is_open => self.write("(...)"),
            Value::Dict(_) if is_open => self.write("{...}"),
            Value::View(_) if is_open => self.write("..."),
            Value::List(_) => self.items(container, "[", "]"),
            Value::Tuple(row) => {
                self.items(container, "(", if heap.rows[row].len() == 1 { ",)" } else { ")" })
            }
            Value::Set(set) if is_open || heap.sets[set].iter().next().is_none() => {
                self.write(heap.type_name(container))?;
                self.write(if is_open { "(...)" } else { "()" })
            }
            Value::Set(set) if heap.sets[set].is_frozen => self.call(container, "({", "})"),
            Value::View(_) => self.call(container, "([", "])"),
            _ => self.items(container, "{", "}"),
        }
    }

    /// Writes a value as a call of its class.
    fn call(&mut self, value: Value, opening: &str, closing: &str) -> Attempt<()> {
        let heap = self.heap;
        self.write(heap.type_name(value))?;
        self.items(value, opening, closing)
    }

    fn items(&mut self, container: Value, opening: &str, closing: &str) -> Attempt<()> {
        let heap = self.heap;
        let items = heap.shown_items(container)?;
        let reprs = self.reprs_from_python(container, &items)?;
        let are_pairs = matches!(container, Value::View(view) if view.view() == View::Items);
        self.enter(container)?;
        self.write(opening)?;
        for (index, &item) in reprs.unwrap_or(&items).iter().enumerate() {
            let is_second = index % 2 == 1;
            self.write(match container {
                Value::Dict(_) if is_second => ": ",
                _ if index > 0 => ", ",
                _ => "",
            })?;
            if are_pairs && !is_second {
                self.write("(")?;
            }
            if reprs.is_some() {
                self.str(item)?
            } else {
                self.repr(item)?
            }
            if are_pairs && is_second {
                self.write(")")?;
            }
        }
        self.open.pop();
        self.write(closing)
    }
}

impl<'a> Writer<'a> {
    /// If any item has a `__repr__`, Python code writes them all. It is told which containers are
    /// open, since such a method may come back to one.
    fn reprs_from_python(&self, container: Value, items: &[Value]) -> Attempt<Option<&'a [Value]>> {
        if items.iter().all(|&item| self.heap.special(item, Special::Repr).is_none()) {
            return Ok(None);
        }
        let open = [&[container], &self.open[..]].concat();
        Ok(self.heap.sequence(self.heap.call_prelude("_item_reprs", &open)?))
    }
}
