//! Copying values out of the heap, and into it.

use std::sync::Arc;

use crate::interpreter::heap::dict::Dict;
use crate::interpreter::heap::{Class, Heap};
use crate::interpreter::trap::Attempt;
use crate::interpreter::types::Type;
use crate::interpreter::value::{VALUE_BYTES, Value};
use crate::interpreter::{Data, Mistake};
use crate::limits::Limit;
use crate::work::price;

/// About what an error can show of a value.
const BRIEF_BYTES: usize = 150 * VALUE_BYTES;
const BRIEF_DEPTH: usize = 20;

struct Copier<'a> {
    heap: &'a Heap,
    room: usize,
    deepest: usize,
    /// Whether a program's own `__repr__` is asked.
    runs_code: bool,
    /// The containers around the value that is being copied.
    around: Vec<Value>,
    /// The limit at which something was cut off.
    cut: Option<Limit>,
}

impl Copier<'_> {
    fn cut_off(&mut self, limit: Limit) -> Data {
        self.cut = Some(limit);
        Data::other("", "...")
    }

    fn copy(&mut self, value: Value) -> Attempt<Data> {
        let heap = self.heap;
        self.room = self.room.saturating_sub(VALUE_BYTES);
        Ok(match value {
            Value::None | Value::Unset => Data::None,
            Value::Bool(truth) => Data::Bool(truth != 0),
            Value::Int(number) => Data::Int(number),
            Value::Float(number) => Data::Float(number.get()),
            Value::Big(big) if heap.bigs[big].bits() > LONGEST_BITS.min(8 * self.room as u64) => {
                self.cut_off(Limit::WholeNumber)
            }
            Value::Big(big) => {
                self.room = self.room.saturating_sub(heap.bigs[big].bits() as usize / 8);
                Data::Big(Arc::new(heap.bigs[big].clone()))
            }
            _ if let Some(text) = heap.str(value) => {
                let kept = &text[..text.floor_char_boundary(self.room.max(VALUE_BYTES))];
                self.room = self.room.saturating_sub(kept.len());
                if kept.len() < text.len() {
                    self.cut = Some(Limit::ValueBytes);
                    return Ok(Data::text(&format!("{kept}...")));
                }
                Data::text(kept)
            }
            Value::List(_) | Value::Tuple(_) | Value::Set(_) | Value::Dict(_) => {
                self.container(value)?
            }
            _ => self.other(value)?,
        })
    }

    fn container(&mut self, value: Value) -> Attempt<Data> {
        let heap = self.heap;
        if self.around.contains(&value) {
            return Ok(Data::other(
                heap.type_name(value),
                if let Value::Dict(_) = value { "{...}" } else { "[...]" },
            ));
        } else if self.around.len() >= self.deepest {
            return Ok(self.cut_off(Limit::ValueDepth));
        }
        self.around.push(value);
        let copy = match value {
            Value::List(row) => Data::List(self.all(heap.rows[row].iter().copied())?.into()),
            Value::Tuple(row) => Data::Tuple(self.all(heap.rows[row].iter().copied())?.into()),
            Value::Set(set) => Data::Set(self.all(heap.sets[set].iter())?.into()),
            Value::Dict(dict) => {
                let all =
                    self.all(heap.dicts[dict].iter().flat_map(|(key, value)| [key, value]))?;
                let pairs =
                    all.chunks(2).map(|pair| (pair[0].clone(), pair[pair.len() - 1].clone()));
                if heap.dicts[dict].class == Some(Type::Facts.handle()) {
                    Data::Facts(pairs.map(|(name, value)| (name.printed(), value)).collect())
                } else {
                    Data::Dict(pairs.collect())
                }
            }
            _ => Data::None,
        };
        self.around.pop();
        Ok(copy)
    }

    fn all(&mut self, values: impl Iterator<Item = Value>) -> Attempt<Vec<Data>> {
        let mut copies = Vec::new();
        for value in values {
            if self.room == 0 {
                copies.push(self.cut_off(Limit::ValueBytes));
                break;
            }
            copies.push(self.copy(value)?);
        }
        Ok(copies)
    }

    fn other(&mut self, value: Value) -> Attempt<Data> {
        let (heap, mut text) = (self.heap, String::new());
        // These hold other values, whose `repr` may be long or run a program's code.
        let holds_more = matches!(
            value,
            Value::Instance(_) | Value::View(_) | Value::Method(_) | Value::Slice(_)
        );
        if let Value::Module(_) = value {
            text = heap.default_repr(value);
        } else if self.runs_code || !holds_more {
            heap.write_repr(value, &mut text)?;
        } else {
            text = format!("<{} object>", heap.type_name(value));
        }
        self.room = self.room.saturating_sub(text.len() + 2 * VALUE_BYTES);
        Ok(Data::other(heap.type_name(value), text))
    }
}

/// Writing a longer number takes too long, and CPython refuses it too.
const LONGEST_BITS: u64 = 14_000;

impl Heap {
    /// With the limit at which something was cut off.
    fn copy_within(
        &self,
        value: Value,
        room: usize,
        deepest: usize,
        runs_code: bool,
    ) -> Attempt<(Data, Option<Limit>)> {
        let mut copier =
            Copier { heap: self, room, deepest, runs_code, around: Vec::new(), cut: None };
        let copy = copier.copy(value)?;
        self.charge(price::COPIED_BYTE * (room - copier.room) as u64)?;
        Ok((copy, copier.cut))
    }

    /// The whole value. An object in it runs none of its code.
    pub fn copy(&self, value: Value) -> Result<Data, Limit> {
        match self.copy_within(
            value,
            Limit::ValueBytes.max() as usize,
            Limit::ValueDepth.max() as usize,
            false,
        ) {
            Ok((copy, cut)) => cut.map_or(Ok(copy), Err),
            Err(_) => Err(Limit::StepWork),
        }
    }

    /// For the facts of a `print`, whose text is whole even where these are cut off.
    pub fn printed_copy(&self, value: Value) -> Attempt<Data> {
        let (room, deepest) = (Limit::ValueBytes.max() as usize, Limit::ValueDepth.max() as usize);
        Ok(self.copy_within(value, room, deepest, self.describes_printed_objects)?.0)
    }

    /// The start of a value, for an error.
    pub fn brief(&self, value: Value) -> Data {
        self.copy_within(value, BRIEF_BYTES, BRIEF_DEPTH, false)
            .map_or(Data::other("", "..."), |(copy, _)| copy)
    }

    pub fn wrong_types(&self, sign: &'static str, values: &[Value]) -> Mistake {
        let given = values.iter().filter_map(|value| value.if_set());
        Mistake::WrongTypes { sign, values: given.take(4).map(|value| self.brief(value)).collect() }
    }

    pub fn unusable(&self, sign: &'static str, value: Value) -> Mistake {
        Mistake::Unusable { sign, value: self.brief(value) }
    }

    /// What was opaque becomes a plain object, which equals nothing.
    pub fn value_of(&mut self, data: &Data) -> Value {
        match data {
            Data::None => Value::None,
            Data::Bool(truth) => (*truth).into(),
            Data::Int(number) => Value::Int(*number),
            Data::Big(number) => self.whole((**number).clone()),
            Data::Float(number) => (*number).into(),
            Data::Text(text) => self.text(text),
            Data::List(items) | Data::Tuple(items) | Data::Set(items) => {
                let items: Vec<Value> = items.iter().map(|item| self.value_of(item)).collect();
                match data {
                    Data::List(_) => self.list(items),
                    Data::Tuple(_) => self.tuple(&items),
                    _ => self
                        .set_display(&items, false, false)
                        .unwrap_or_else(|_| self.opaque("set")),
                }
            }
            Data::Dict(pairs) => {
                let pairs: Vec<_> = pairs
                    .iter()
                    .map(|(key, value)| (self.value_of(key), self.value_of(value)))
                    .collect();
                self.dict_of(&pairs, None).unwrap_or_else(|_| self.opaque("dict"))
            }
            Data::Facts(facts) => {
                let pairs: Vec<_> = facts
                    .iter()
                    .map(|(name, value)| (self.text(name), self.value_of(value)))
                    .collect();
                self.dict_of(&pairs, Some(Type::Facts)).unwrap_or(Value::None)
            }
            Data::Other(other) => self.opaque(&other.class),
        }
    }

    fn dict_of(&mut self, pairs: &[(Value, Value)], class: Option<Type>) -> Attempt {
        let value = self.dict(Dict::default());
        if let Value::Dict(dict) = value {
            self.dicts[dict].class = class.map(Type::handle);
            pairs.iter().try_for_each(|&(key, value)| self.dict_insert(dict, key, value))?;
        }
        Ok(value)
    }

    fn opaque(&mut self, class: &str) -> Value {
        let class = self.classes.add(Class::new(class.to_owned(), Some(Type::Object.handle())));
        self.grew(8 * VALUE_BYTES);
        Value::Instance(self.instance(class))
    }
}
