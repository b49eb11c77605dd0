//! Going through a container, one step at a time or all at once.

use crate::interpreter::heap::Heap;
use crate::interpreter::heap::dict::Entry;
use crate::interpreter::heap::set::Slot;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value, View};
use crate::work::price;

/// An item, and the cursor for the next.
type Step = Option<(Value, i64)>;

/// The cursor in a dictionary or a set, which also remembers what that was like at the start.
#[derive(Clone, Copy, Default)]
struct Cursor {
    index: usize,
    length: usize,
    additions: u16,
    is_reversed: bool,
}

impl Cursor {
    /// Enough for the slots of the largest object.
    const BITS: u32 = 23;

    fn pack(self) -> i64 {
        let rest = i64::from(self.is_reversed) << u16::BITS | i64::from(self.additions);
        (rest << Self::BITS | self.length as i64) << Self::BITS | self.index as i64
    }

    fn unpack(word: i64) -> Self {
        let field = |word: i64| (word & ((1 << Self::BITS) - 1)) as usize;
        let rest = word >> (2 * Self::BITS);
        Self {
            index: field(word),
            length: field(word >> Self::BITS),
            additions: rest as u16,
            is_reversed: rest >> u16::BITS != 0,
        }
    }
}

impl Heap {
    pub fn is_iterable(&self, value: Value) -> bool {
        match value {
            Value::Instance(_) => match self.special(value, Special::Iter) {
                Some(method) => method != Value::None,
                None => self.special(value, Special::GetItem).is_some(),
            },
            Value::List(_)
            | Value::Tuple(_)
            | Value::Range(_)
            | Value::Short(_)
            | Value::Text(_) => true,
            Value::Dict(_) | Value::View(_) | Value::Set(_) => true,
            _ => matches!(value, Value::Iterator(_) | Value::Generator(_)),
        }
    }

    fn check_iterable(&self, value: Value) -> Attempt<()> {
        if self.is_iterable(value) {
            return Ok(());
        }
        Err(self.incapable(value, "is not iterable", self.wrong_types("for", &[value])))
    }

    /// What a `for` goes through, and its first cursor.
    pub fn iterate(&mut self, value: Value) -> Attempt<(Value, i64)> {
        self.check_iterable(value)?;
        Ok(match value {
            Value::Dict(dict) => (value, self.first_in_dict(dict).pack()),
            Value::View(view) => (value, self.first_in_dict(view.handle()).pack()),
            Value::Set(set) => {
                (value, Cursor { length: self.sets[set].len(), ..Cursor::default() }.pack())
            }
            Value::Instance(_) => match self.iterator(value)? {
                object @ Value::Instance(_) => (self.call_prelude("_next_items", &[object])?, 0),
                iterator => (iterator, 0),
            },
            _ => (value, 0),
        })
    }

    /// Python's `iter`.
    pub fn iterator(&mut self, value: Value) -> Attempt {
        self.check_iterable(value)?;
        match value {
            Value::Iterator(_) | Value::Generator(_) => Ok(value),
            Value::Instance(_) => match self.call_special(Special::Iter, &[value])? {
                None => self.call_prelude("_iterator_iterator", &[value]),
                Some(given @ (Value::Iterator(_) | Value::Generator(_))) => Ok(given),
                Some(given) if self.special(given, Special::Next).is_some() => Ok(given),
                Some(given) => {
                    let name = self.type_name(given);
                    Err(Trap::error(
                        Type::TypeError,
                        format!("iter() returned non-iterator of type '{name}'"),
                    ))
                }
            },
            _ => {
                let (container, cursor) = self.iterate(value)?;
                Ok(Value::Iterator(self.row(&[container, cursor.into()])))
            }
        }
    }

    /// An iterator that goes through a dictionary, or a view of it, from the end.
    pub fn reversed_dict(&mut self, container: Value, dict: Handle) -> Value {
        let index = self.dicts[dict].slots().len();
        let cursor = Cursor { index, is_reversed: true, ..self.first_in_dict(dict) };
        Value::Iterator(self.row(&[container, cursor.pack().into()]))
    }

    /// The name of an iterator's class in CPython.
    pub fn iterator_name(&self, iterator: Handle) -> &'static str {
        let [container, cursor] = self.rows[iterator][..] else { return Type::Iterator.name() };
        let view = match container {
            Value::List(_) => return "list_iterator",
            Value::Tuple(_) => return "tuple_iterator",
            Value::Range(_) => return "range_iterator",
            Value::Set(_) => return "set_iterator",
            Value::Dict(_) => View::Keys,
            Value::View(view) => view.view(),
            _ if self.str(container).is_some_and(|text| text.is_ascii()) => {
                return "str_ascii_iterator";
            }
            _ => return "str_iterator",
        };
        match (view, cursor.as_int().is_some_and(|cursor| Cursor::unpack(cursor).is_reversed)) {
            (View::Keys, false) => "dict_keyiterator",
            (View::Values, false) => "dict_valueiterator",
            (View::Items, false) => "dict_itemiterator",
            (View::Keys, true) => "dict_reversekeyiterator",
            (View::Values, true) => "dict_reversevalueiterator",
            (View::Items, true) => "dict_reverseitemiterator",
        }
    }

    fn first_in_dict(&self, dict: Handle) -> Cursor {
        let dict = &self.dicts[dict];
        Cursor { length: dict.len(), additions: dict.additions(), ..Cursor::default() }
    }

    pub fn step(&mut self, container: Value, cursor: i64) -> Attempt<Step> {
        match container {
            Value::List(row) | Value::Tuple(row) => {
                Ok(self.rows[row].at(cursor).map(|item| (item, cursor + 1)))
            }
            Value::Short(_) | Value::Text(_) => Ok(self.step_text(container, cursor as usize)),
            Value::Range(row) => {
                let range = self.progression(row);
                let number = range.at(cursor.into());
                Ok(range.spans(number).then(|| (Value::Int(number as i64), cursor + 1)))
            }
            Value::Dict(dict) => self.step_dict(dict, View::Keys, Cursor::unpack(cursor)),
            Value::View(view) => self.step_dict(view.handle(), view.view(), Cursor::unpack(cursor)),
            Value::Set(set) => self.step_set(set, Cursor::unpack(cursor)),
            Value::Iterator(row) => {
                let [inner, Value::Int(inner_cursor)] = self.rows[row][..] else { return Ok(None) };
                let step = self.step(inner, inner_cursor)?;
                // Once it has ended it stays so, even if its list grows.
                self.rows[row][1] = step.map_or(Value::None, |(_, next)| next.into());
                Ok(step.map(|(item, _)| (item, cursor)))
            }
            _ => Ok(None),
        }
    }

    fn step_text(&self, text: Value, offset: usize) -> Step {
        let text = self.str(text)?;
        let rest = text.as_bytes().get(offset..)?;
        let width = rest.first()?.leading_ones().max(1) as usize;
        Some((Value::short(rest.get(..width)?)?, (offset + width) as i64))
    }

    fn step_dict(&mut self, dict: Handle, view: View, cursor: Cursor) -> Attempt<Step> {
        let dict = &self.dicts[dict];
        if dict.len() != cursor.length {
            return Err(Trap::error(
                Type::RuntimeError,
                "dictionary changed size during iteration",
            ));
        }
        if dict.additions() != cursor.additions {
            // What CPython does then depends on how much room its table happens to have.
            return Err(Trap::unsupported("replacing a dictionary's keys while going through it"));
        }
        let (before, after) = dict.slots().split_at_checked(cursor.index).unwrap_or_default();
        let is_present = |entry: &Entry| entry.key != Value::Unset;
        let found = if cursor.is_reversed {
            before.iter().rposition(is_present).map(|index| (index, index))
        } else {
            after
                .iter()
                .position(is_present)
                .map(|gap| (cursor.index + gap, cursor.index + gap + 1))
        };
        let Some((index, next)) = found else { return Ok(None) };
        let entry = dict.slots()[index];
        self.charge(2 * next.abs_diff(cursor.index) as u64)?;
        Ok(Some((self.viewed(entry, view), Cursor { index: next, ..cursor }.pack())))
    }

    fn viewed(&mut self, entry: Entry, view: View) -> Value {
        match view {
            View::Keys => entry.key,
            View::Values => entry.value,
            View::Items => self.tuple(&[entry.key, entry.value]),
        }
    }

    fn step_set(&self, set: Handle, cursor: Cursor) -> Attempt<Step> {
        let set = &self.sets[set];
        if set.len() != cursor.length {
            return Err(Trap::error(Type::RuntimeError, "Set changed size during iteration"));
        }
        let rest = set.slots().get(cursor.index..).unwrap_or_default();
        let gap = rest.iter().position(Slot::is_member);
        self.charge(2 * gap.unwrap_or(rest.len()) as u64)?;
        Ok(gap
            .map(|gap| (rest[gap].key, Cursor { index: cursor.index + gap + 1, ..cursor }.pack())))
    }

    /// All the items of any iterable.
    pub fn items(&mut self, iterable: Value) -> Attempt<Vec<Value>> {
        self.check_iterable(iterable)?;
        let row = match iterable {
            Value::List(row) | Value::Tuple(row) => row,
            Value::Instance(_) | Value::Iterator(_) | Value::Generator(_) => {
                let Value::List(row) = self.call_prelude("_drain", &[iterable])? else {
                    return Ok(Vec::new());
                };
                row
            }
            _ => return self.items_by_steps(iterable),
        };
        self.charge(price::ITEM / 2 * self.rows[row].len() as u64)?;
        Ok(self.rows[row].to_vec())
    }

    fn items_by_steps(&mut self, container: Value) -> Attempt<Vec<Value>> {
        if let Value::Range(row) = container {
            self.check_length(self.progression(row).count())?;
        }
        let length = self.length(container)?;
        self.check_length(length)?;
        self.charge(price::ITEM * length as u64)?;
        let mut items = Vec::with_capacity(length);
        let (_, mut cursor) = self.iterate(container)?;
        while let Some((item, next)) = self.step(container, cursor)? {
            items.push(item);
            cursor = next;
        }
        Ok(items)
    }
}
