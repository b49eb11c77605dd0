//! A container's length and its items: looking for one, and reading, setting or deleting one.

use crate::interpreter::Mistake;
use crate::interpreter::heap::Heap;
use crate::interpreter::heap::set::Slot;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Pair, Value, View};
use crate::text::closest;
use crate::work::price;

/// A missing key is compared with this many others, in case it is misspelt.
const MOST_SUGGESTED_KEYS: usize = 24;

impl Heap {
    /// A `TypeError` of the form "'int' object is not iterable".
    pub fn incapable(&self, value: Value, complaint: &str, mistake: Mistake) -> Trap {
        let message = format!("'{}' object {complaint}", self.type_name(value));
        Trap::error(Type::TypeError, message).because(mistake)
    }

    /// An argument that must be a whole number.
    pub fn index(&self, value: Value) -> Attempt<i64> {
        value.as_int().ok_or_else(|| match value {
            Value::Big(_) => Trap::unworded(Type::OverflowError),
            _ => self.incapable(value, "cannot be interpreted as an integer", Mistake::Other),
        })
    }

    pub fn length(&self, value: Value) -> Attempt<usize> {
        // A longer one would have no length in a browser, and all platforms must agree.
        let fit = |length: i128| match u32::try_from(length) {
            Ok(length) => Ok(length as usize),
            Err(_) => Err(Trap::unsupported("a length that needs more than 32 bits")),
        };
        match value {
            Value::Short(_) | Value::Text(_) => self.text_length(value),
            Value::List(row) | Value::Tuple(row) => Ok(self.rows[row].len()),
            Value::Dict(dict) => Ok(self.dicts[dict].len()),
            Value::View(view) => Ok(self.dicts[view.handle()].len()),
            Value::Set(set) => Ok(self.sets[set].len()),
            Value::Range(row) => fit(self.progression(row).count()),
            _ => {
                let Some(answer) = self.call_special(Special::Len, &[value])? else {
                    let message =
                        format!("object of type '{}' has no len()", self.type_name(value));
                    return Err(Trap::error(Type::TypeError, message)
                        .because(self.wrong_types("len", &[value])));
                };
                match self.index(answer)? {
                    ..0 => Err(Trap::error(Type::ValueError, "__len__() should return >= 0")),
                    length => fit(length.into()),
                }
            }
        }
    }

    pub fn contains(&self, container: Value, item: Value) -> Attempt<bool> {
        let search = || self.is_true(self.call_prelude("_contains", &[container, item])?);
        match container {
            Value::Dict(dict) => Ok(self.dict_get(dict, item)?.is_some()),
            Value::Set(set) => Ok(self.set_find(set, self.sought(item)?)?.is_some()),
            Value::List(row) | Value::Tuple(row) => match self.position(&self.rows[row], item) {
                Err(trap) if trap.calls_python() => search(),
                found => Ok(found?.is_some()),
            },
            Value::Short(_) | Value::Text(_) => self.text_contains(container, item),
            Value::Range(row) if let Some(number) = item.as_int() => {
                Ok(self.progression(row).position(number.into()).is_some())
            }
            Value::View(view) if view.view() != View::Values => self.view_contains(view, item),
            _ if let Some(method) = self.special(container, Special::Contains) => {
                self.is_true(self.call(method, &[container, item])?)
            }
            _ if self.is_iterable(container) => search(),
            _ => {
                let message =
                    format!("argument of type '{}' is not iterable", self.type_name(container));
                Err(Trap::error(Type::TypeError, message)
                    .because(self.wrong_types("in", &[item, container])))
            }
        }
    }

    /// What is looked for in a set. That may be a set, which stands for its frozen twin.
    pub fn sought(&self, key: Value) -> Attempt<Slot> {
        match key {
            Value::Set(set) => Ok(Slot { hash: self.hash_members(set)?, key }),
            _ => self.hashed(key),
        }
    }

    pub fn position(&self, items: &[Value], wanted: Value) -> Attempt<Option<usize>> {
        for (index, &item) in items.iter().enumerate() {
            self.charge(price::ITEM / 2)?;
            if self.matches(item, wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn text_contains(&self, whole: Value, part: Value) -> Attempt<bool> {
        let (Some(text), Some(wanted)) = (self.str(whole), self.str(part)) else {
            let name = self.type_name(part);
            let message = format!("'in <string>' requires string as left operand, not {name}");
            return Err(Trap::error(Type::TypeError, message)
                .because(self.wrong_types("in", &[part, whole])));
        };
        let (found, searched) = match wanted.as_bytes() {
            [byte] => {
                let found = text.as_bytes().iter().position(|other| other == byte);
                (found, found.unwrap_or(text.as_bytes().len()))
            }
            _ => {
                let found = text.find(&*wanted);
                (found, found.unwrap_or(text.len()) + wanted.len())
            }
        };
        self.charge(searched as u64)?;
        Ok(found.is_some())
    }

    fn view_contains(&self, view: Pair, item: Value) -> Attempt<bool> {
        if view.view() == View::Keys {
            return Ok(self.dict_get(view.handle(), item)?.is_some());
        }
        let (Value::Tuple(_), Some(&[key, value])) = (item, self.sequence(item)) else {
            return Ok(false);
        };
        self.dict_get(view.handle(), key)?.map_or(Ok(false), |found| self.matches(found, value))
    }

    pub fn item(&mut self, container: Value, key: Value) -> Attempt {
        match (container, key) {
            (Value::Dict(dict), _) => match self.dict_get(dict, key)? {
                Some(value) => Ok(value),
                None => {
                    let answer = self.call_special(Special::Missing, &[container, key])?;
                    answer.ok_or_else(|| self.missing_key(dict, key))
                }
            },
            (
                Value::List(_)
                | Value::Tuple(_)
                | Value::Short(_)
                | Value::Text(_)
                | Value::Range(_),
                Value::Slice(slice),
            ) => self.slice(container, self.bounds(slice)),
            (Value::List(row) | Value::Tuple(row), _) => {
                let index = self.place(container, key, self.rows[row].len(), "")?;
                Ok(self.rows[row][index])
            }
            (Value::Short(_) | Value::Text(_), _) => self.character_at(container, key),
            (Value::Range(row), _) => self.range_item(row, key),
            (Value::Class(class), _) => self.class_item(class),
            _ => self.call_special(Special::GetItem, &[container, key])?.ok_or_else(|| {
                self.incapable(
                    container,
                    "is not subscriptable",
                    self.wrong_types("[ ]", &[container, key]),
                )
            }),
        }
    }

    /// `list[int]`, which is written for its annotation, and works as `list`.
    fn class_item(&self, class: Handle) -> Attempt {
        let is_generic = match Type::of_class(class) {
            Some(built_in) => matches!(
                built_in,
                Type::List | Type::Tuple | Type::Dict | Type::Set | Type::FrozenSet | Type::Class
            ),
            None => self.is_library_class(class),
        };
        if is_generic {
            return Ok(Value::Class(class));
        }
        let message = format!("type '{}' is not subscriptable", self.classes[class].name);
        Err(Trap::error(Type::TypeError, message))
    }

    fn range_item(&self, row: Handle, key: Value) -> Attempt {
        let range = self.progression(row);
        let index = key
            .as_int()
            .map(i128::from)
            .map(|index| if index < 0 { index + range.count() } else { index });
        match index.filter(|index| (0..range.count()).contains(index)) {
            Some(index) => Ok(Value::Int(range.at(index) as i64)),
            None if matches!(key, Value::Big(_)) => {
                Err(Trap::unsupported("an index that needs more than 64 bits"))
            }
            None => {
                let length = u32::try_from(range.count()).unwrap_or(u32::MAX) as usize;
                Err(self.bad_index(Value::Range(row), key, length, " object"))
            }
        }
    }

    fn character_at(&self, value: Value, key: Value) -> Attempt {
        let index = self.place(value, key, self.length(value)?, "")?;
        let bytes = self.bytes_at(value, index..index + 1)?;
        Ok(Value::short(&self.known_text(value).as_bytes()[bytes]).unwrap_or_default())
    }

    /// The position that an index stands for. `role` follows the class's name in the error.
    #[inline]
    fn place(&self, sequence: Value, key: Value, length: usize, role: &str) -> Attempt<usize> {
        let found = key.as_int().and_then(|index| counted_from_start(index, length));
        found.ok_or_else(|| self.bad_index(sequence, key, length, role))
    }

    #[cold]
    fn bad_index(&self, sequence: Value, key: Value, length: usize, role: &str) -> Trap {
        let name = if sequence.is_text() { "string" } else { self.type_name(sequence) };
        if let Some(index) = key.as_int() {
            return Trap::error(Type::IndexError, format!("{name}{role} index out of range"))
                .because(Mistake::NoIndex { of: self.brief(sequence), index, length });
        }
        let given = self.type_name(key);
        let message = match sequence {
            _ if key.is_whole() => return Trap::unworded(Type::IndexError),
            Value::Short(_) | Value::Text(_) => {
                format!("string indices must be integers, not '{given}'")
            }
            _ => format!("{name} indices must be integers or slices, not {given}"),
        };
        Trap::error(Type::TypeError, message).because(self.wrong_types("[ ]", &[sequence, key]))
    }

    pub fn missing_key(&self, dict: Handle, key: Value) -> Trap {
        let mut suggestion = None;
        if let Value::Short(_) | Value::Text(_) = key
            && self.dicts[dict].slots().len() <= MOST_SUGGESTED_KEYS
        {
            let word = |key| self.str(key).filter(|text| text.len() <= 40);
            let known: Vec<_> = self.dicts[dict].iter().filter_map(|(key, _)| word(key)).collect();
            if let Err(trap) = self.charge(price::TRAP * known.len() as u64) {
                return trap;
            }
            let known = known.iter().map(|text| &**text);
            suggestion = word(key).and_then(|wanted| closest(&wanted, known).map(str::to_owned));
        }
        Trap::key_error(key).because(Mistake::NoKey { key: self.brief(key), suggestion })
    }

    pub fn set_item(&mut self, container: Value, key: Value, value: Value) -> Attempt<()> {
        match (container, key) {
            (Value::Dict(dict), _) => self.dict_insert(dict, key, value),
            (Value::List(list), Value::Slice(slice)) => {
                self.set_slice(list, self.bounds(slice), value)
            }
            (Value::List(list), _) => {
                let index = self.place(container, key, self.rows[list].len(), " assignment")?;
                self.rows[list][index] = value;
                Ok(())
            }
            _ => match self.call_special(Special::SetItem, &[container, key, value])? {
                Some(_) => Ok(()),
                None if self.special(container, Special::DelItem).is_some() => {
                    Err(Trap::error(Type::AttributeError, "__setitem__"))
                }
                None => {
                    let mistake = self.wrong_types("[ ] =", &[container]);
                    Err(self.incapable(container, "does not support item assignment", mistake))
                }
            },
        }
    }

    pub fn delete_item(&mut self, container: Value, key: Value) -> Attempt<()> {
        if self.call_special(Special::DelItem, &[container, key])?.is_some() {
            return Ok(());
        }
        match (container, key) {
            (Value::Dict(dict), _) => match self.dict_remove(dict, key)? {
                Some(_) => Ok(()),
                None => Err(self.missing_key(dict, key)),
            },
            (Value::List(list), Value::Slice(slice)) => self.delete_slice(list, self.bounds(slice)),
            (Value::List(list), _) => {
                let index = self.place(container, key, self.rows[list].len(), " assignment")?;
                self.list_remove(list, index).map(drop)
            }
            _ if self.special(container, Special::SetItem).is_some() => {
                Err(Trap::error(Type::AttributeError, "__delitem__"))
            }
            _ => {
                // CPython words it one way for a position in what could be a sequence.
                let is_positional = key.is_whole()
                    && (self.is_iterable(container) || matches!(container, Value::Instance(_)))
                    && !matches!(container, Value::Iterator(_) | Value::Generator(_));
                let verb = if is_positional { "doesn't" } else { "does not" };
                let mistake = self.wrong_types("[ ] =", &[container]);
                Err(self.incapable(container, &format!("{verb} support item deletion"), mistake))
            }
        }
    }
}

/// The position of an index, which may count from the end. `None` if there is no such item.
pub fn counted_from_start(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index + length as i64 } else { index };
    (0..length as i64).contains(&position).then_some(position as usize)
}
