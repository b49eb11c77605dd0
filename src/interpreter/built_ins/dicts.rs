//! Dictionaries.

use super::{Arguments, BuiltIn, MANY, named_row, row};
use crate::interpreter::Mistake;
use crate::interpreter::heap::Heap;
use crate::interpreter::heap::dict::{Dict, Entry};
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value, View};

pub const ROWS: &[BuiltIn] = &[
    named_row("dict", 0..=MANY, &["**"], dict),
    row("dict.clear", 1..=1, clear),
    row("dict.copy", 1..=1, dict),
    row("dict.fromkeys", 1..=2, from_keys),
    row("dict.get", 2..=3, get),
    row("dict.items", 1..=1, |heap, arguments| Ok(Value::view(own(heap, arguments)?, View::Items))),
    row("dict.keys", 1..=1, |heap, arguments| Ok(Value::view(own(heap, arguments)?, View::Keys))),
    row("dict.pop", 2..=3, pop),
    row("dict.popitem", 1..=1, pop_item),
    row("dict.setdefault", 2..=3, set_default),
    named_row("dict.update", 1..=MANY, &["**"], update),
    row("dict.values", 1..=1, |heap, arguments| {
        Ok(Value::view(own(heap, arguments)?, View::Values))
    }),
];

/// The dictionary whose method is called.
fn own(heap: &Heap, arguments: &Arguments) -> Attempt<Handle> {
    if let Value::Dict(dict) = arguments[0] { Ok(dict) } else { Err(arguments.misfit(heap)) }
}

fn or_none(argument: Value) -> Value {
    argument.if_set().unwrap_or(Value::None)
}

fn check_count(arguments: &Arguments, most: usize) -> Attempt<()> {
    let (name, given) = (arguments.of, arguments.values.len());
    if given <= most {
        return Ok(());
    }
    Err(Trap::unworded(Type::TypeError).because(Mistake::WrongBuiltInArguments { name, given }))
}

fn add_named(heap: &mut Heap, dict: Value, arguments: &Arguments) -> Attempt<()> {
    for &(name, value) in arguments.named {
        let name = heap.symbols.name(name).clone();
        let key = heap.text(name.as_str());
        heap.set_item(dict, key, value)?;
    }
    Ok(())
}

fn dict(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    check_count(arguments, 1)?;
    let dict = match arguments[0] {
        Value::Unset => heap.dict(Dict::default()),
        Value::Dict(other) => heap.dict(heap.dicts[other].plain_copy()),
        source => heap.call_prelude("_dict_of", &[source])?,
    };
    add_named(heap, dict, arguments)?;
    Ok(dict)
}

fn update(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    check_count(arguments, 2)?;
    if let Some(source) = arguments[1].if_set() {
        heap.dict_update(own(heap, arguments)?, source)?;
    }
    add_named(heap, arguments[0], arguments)?;
    Ok(Value::None)
}

fn from_keys(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    heap.call_prelude("_from_keys", &[arguments[0], or_none(arguments[1])])
}

fn clear(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let dict = own(heap, arguments)?;
    heap.dicts[dict].clear();
    Ok(Value::None)
}

fn get(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    Ok(heap.dict_get(own(heap, arguments)?, arguments[1])?.unwrap_or(or_none(arguments[2])))
}

fn pop(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let (dict, key) = (own(heap, arguments)?, arguments[1]);
    // An empty dictionary does not even hash the key.
    let removed = if heap.dicts[dict].is_empty() { None } else { heap.dict_remove(dict, key)? };
    removed.or(arguments[2].if_set()).ok_or_else(|| heap.missing_key(dict, key))
}

fn pop_item(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let dict = own(heap, arguments)?;
    match heap.dicts[dict].pop() {
        Some(entry) => Ok(heap.tuple(&[entry.key, entry.value])),
        None => Err(Trap::error(Type::KeyError, "popitem(): dictionary is empty")),
    }
}

fn set_default(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let (dict, key, value) = (own(heap, arguments)?, arguments[1], or_none(arguments[2]));
    let hash = heap.hash(key)?;
    if let Some(index) = heap.dict_find(dict, hash, key)? {
        return Ok(heap.dicts[dict].slots()[index].value);
    }
    heap.dict_put(dict, None, Entry { hash, key, value })?;
    Ok(value)
}

impl Heap {
    /// `{**mapping}`.
    pub fn dict_merge(&mut self, dict: Handle, mapping: Value) -> Attempt<()> {
        let keys = self.symbols.find("keys");
        let has_keys =
            keys.and_then(|keys| self.class_attribute(self.class_of(mapping), keys)).is_some();
        if !has_keys && !matches!(mapping, Value::Dict(_)) {
            return Err(self.incapable(
                mapping,
                "is not a mapping",
                self.wrong_types("**", &[mapping]),
            ));
        }
        self.dict_update(dict, mapping)
    }

    /// Adds the entries of a mapping, or the pairs of an iterable.
    fn dict_update(&mut self, dict: Handle, source: Value) -> Attempt<()> {
        match source {
            Value::Dict(other) => self.dict_add_all(dict, other),
            _ => self.call_prelude("_update", &[Value::Dict(dict), source]).map(drop),
        }
    }

    /// `|`. `None` if it does not apply.
    pub(super) fn dict_union(
        &mut self,
        left: Handle,
        right: Value,
        in_place: bool,
    ) -> Attempt<Option<Value>> {
        if in_place {
            self.dict_update(left, right)?;
            return Ok(Some(Value::Dict(left)));
        }
        let Value::Dict(other) = right else { return Ok(None) };
        let union = self.dict(self.dicts[left].plain_copy());
        if let Value::Dict(union) = union {
            self.dict_add_all(union, other)?;
        }
        Ok(Some(union))
    }
}
