//! The variables as text and back, with what they share. It is a stored format.
//!
//! Objects are a flat table and name each other by position, so any depth and any cycle will do.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Machine;
use crate::interpreter::heap::dict::Dict;
use crate::interpreter::modules::MAIN;
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};

const VERSION: u32 = 1;

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
enum Item {
    None(()),
    Bool(bool),
    Int(i64),
    Text(String),
    /// The position of an object.
    Object([usize; 1]),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Object {
    /// As text, so that `inf` and `nan` are kept too.
    Float(String),
    /// In base 16.
    Big(String),
    Text(String),
    List(Vec<Item>),
    Tuple(Vec<Item>),
    Range([i64; 3]),
    Set(Vec<Item>),
    FrozenSet(Vec<Item>),
    /// Keys and values in turn.
    Dict(Vec<Item>),
    Facts(Vec<Item>),
    /// The name of its class, and its fields.
    Instance(String, Vec<(String, Item)>),
    /// A function or a class that a global variable of its own name holds.
    Named(String),
    Lost,
}

#[derive(Deserialize, Serialize)]
struct Saved {
    version: u32,
    variables: Vec<(String, Item)>,
    objects: Vec<Object>,
}

/// The objects that have a position, and those among them that are still to be written.
#[derive(Default)]
struct Table {
    values: Vec<Value>,
    positions: HashMap<Value, usize>,
}

impl Machine {
    fn item(&self, value: Value, table: &mut Table) -> Item {
        match value {
            Value::None => Item::None(()),
            Value::Bool(truth) => Item::Bool(truth != 0),
            Value::Int(number) => Item::Int(number),
            Value::Short(_) => {
                Item::Text(self.heap.str(value).map(|text| text.to_string()).unwrap_or_default())
            }
            _ => Item::Object([*table.positions.entry(value).or_insert_with(|| {
                table.values.push(value);
                table.values.len() - 1
            })]),
        }
    }

    fn object(&self, value: Value, table: &mut Table) -> Object {
        let heap = &self.heap;
        let mut items = |values: &mut dyn Iterator<Item = Value>| {
            values.map(|value| self.item(value, table)).collect()
        };
        let global_name = |value: Value| {
            let name = match value {
                Value::Class(class) => &*heap.classes[class].name,
                _ => heap.unit_of(value)?.name.as_str(),
            };
            (self.own_global(name) == Some(value)).then(|| name.to_owned())
        };
        match value {
            Value::Float(number) => Object::Float(number.get().to_string()),
            Value::Big(big) => Object::Big(heap.bigs[big].to_str_radix(16)),
            Value::Text(_) => {
                Object::Text(heap.str(value).map(|text| text.to_string()).unwrap_or_default())
            }
            Value::List(row) => Object::List(items(&mut heap.rows[row].iter().copied())),
            Value::Tuple(row) => Object::Tuple(items(&mut heap.rows[row].iter().copied())),
            Value::Range(row) => {
                Object::Range([0, 1, 2].map(|at| heap.rows[row][at].as_int().unwrap_or(1)))
            }
            Value::Set(set) if heap.sets[set].is_frozen => {
                Object::FrozenSet(items(&mut heap.sets[set].iter()))
            }
            Value::Set(set) => Object::Set(items(&mut heap.sets[set].iter())),
            Value::Dict(dict) => {
                let pairs =
                    items(&mut heap.dicts[dict].iter().flat_map(|(key, value)| [key, value]));
                match heap.dicts[dict].class {
                    None => Object::Dict(pairs),
                    Some(class) if class == Type::Facts.handle() => Object::Facts(pairs),
                    Some(_) => Object::Lost,
                }
            }
            Value::Instance(object)
                if let Some(class) = global_name(Value::Class(object.class())) =>
            {
                let field =
                    |(name, value)| (heap.symbols.text(name).to_owned(), self.item(value, table));
                Object::Instance(class, heap.fields(value).into_iter().map(field).collect())
            }
            _ => global_name(value).map_or(Object::Lost, Object::Named),
        }
    }

    pub fn save(&self) -> String {
        let (mut table, mut objects) = (Table::default(), Vec::new());
        let variables = self.heap.module_variables(MAIN);
        let variables = variables.map(|(name, value)| {
            (self.heap.symbols.text(name).to_owned(), self.item(value, &mut table))
        });
        let mut variables: Vec<(String, Item)> = variables.collect();
        while let Some(&value) = table.values.get(objects.len()) {
            objects.push(self.object(value, &mut table));
        }
        let lost = lost(&objects);
        variables.retain(|(name, item)| match item {
            Item::Object([at]) => {
                !lost.contains(at) && !matches!(&objects[*at], Object::Named(own) if own == name)
            }
            _ => true,
        });
        if variables.is_empty() {
            return String::new();
        }
        serde_json::to_string(&Saved { version: VERSION, variables, objects }).unwrap_or_default()
    }

    pub fn restore(&mut self, saved: &str) -> bool {
        saved.is_empty()
            || serde_json::from_str(saved).ok().and_then(|saved| self.restore_all(saved)).is_some()
    }

    fn restore_all(&mut self, Saved { version, variables, mut objects }: Saved) -> Option<()> {
        (version == VERSION).then_some(())?;
        let values: Vec<Value> =
            objects.iter().map(|object| self.empty_object(object)).collect::<Option<_>>()?;
        for (object, _) in
            objects.iter_mut().zip(&values).filter(|(_, value)| **value == Value::Unset)
        {
            *object = Object::Lost;
        }
        // A key is hashed by its content, so what has keys is filled last, from the inside out.
        let has_keys = |object: &Object| {
            !matches!(object, Object::List(_) | Object::Tuple(_) | Object::Instance(..))
        };
        let mut order: Vec<usize> = (0..objects.len()).rev().collect();
        order.sort_by_key(|&at| has_keys(&objects[at]));
        for at in order {
            if self.fill(&objects[at], values[at], &values)?.is_err() {
                objects[at] = Object::Lost;
            }
        }
        let lost = lost(&objects);
        for (name, item) in variables {
            if !matches!(item, Item::Object([at]) if lost.contains(&at)) {
                let (name, value) = (self.heap.intern(&name), self.restored(&item, &values)?);
                self.heap.set_module_variable(MAIN, name, value);
            }
        }
        Some(())
    }

    /// `Unset` for what cannot be had, and `None` for what is damaged.
    fn empty_object(&mut self, object: &Object) -> Option<Value> {
        let heap = &mut self.heap;
        Some(match object {
            Object::Float(text) => text.parse::<f64>().ok()?.into(),
            Object::Big(text) => heap.whole(num_bigint::BigInt::parse_bytes(text.as_bytes(), 16)?),
            Object::Text(text) => heap.text(text),
            Object::List(_) => Value::List(heap.row(&[])),
            Object::Tuple(_) => heap.tuple(&[]),
            Object::Range(bounds) => heap.range(&bounds.map(Value::Int)).ok()?,
            Object::Set(_) | Object::FrozenSet(_) => heap.set_display(&[], false, false).ok()?,
            Object::Dict(_) | Object::Facts(_) => heap.dict(Dict::default()),
            Object::Instance(class, _) => match self.own_global(class) {
                Some(Value::Class(class)) => self.heap.blank(class).unwrap_or_default(),
                _ => Value::Unset,
            },
            Object::Named(name) => self.own_global(name).unwrap_or_default(),
            Object::Lost => Value::Unset,
        })
    }

    fn restored(&mut self, item: &Item, values: &[Value]) -> Option<Value> {
        Some(match item {
            Item::None(()) => Value::None,
            Item::Bool(truth) => (*truth).into(),
            Item::Int(number) => Value::Int(*number),
            Item::Text(text) => self.heap.text(text),
            Item::Object([at]) => values.get(*at)?.if_set().unwrap_or(Value::None),
        })
    }

    /// The inner error is a key that only a program's own code could hash.
    fn fill(&mut self, object: &Object, value: Value, values: &[Value]) -> Option<Result<(), ()>> {
        let items: Vec<Value> =
            object.items().map(|item| self.restored(item, values)).collect::<Option<_>>()?;
        let heap = &mut self.heap;
        let filled = match (object, value) {
            (Object::Instance(_, fields), Value::Instance(instance)) => {
                for ((name, _), item) in fields.iter().zip(items) {
                    let name = heap.intern(name);
                    heap.set_field(instance, name, item);
                }
                Ok(())
            }
            (Object::List(_) | Object::Tuple(_), Value::List(row) | Value::Tuple(row)) => {
                items.into_iter().for_each(|item| heap.append(row, item));
                Ok(())
            }
            (Object::Set(_) | Object::FrozenSet(_), Value::Set(set)) => {
                heap.sets[set].is_frozen = matches!(object, Object::FrozenSet(_));
                items.into_iter().try_for_each(|item| heap.set_add(set, item))
            }
            (Object::Dict(_) | Object::Facts(_), Value::Dict(dict)) => {
                let class: Option<Handle> =
                    matches!(object, Object::Facts(_)).then(|| Type::Facts.handle());
                heap.dicts[dict].class = class;
                items.chunks_exact(2).try_for_each(|pair| heap.dict_insert(dict, pair[0], pair[1]))
            }
            _ => Ok(()),
        };
        Some(filled.map_err(drop))
    }
}

impl Object {
    fn items(&self) -> impl Iterator<Item = &Item> {
        let (plain, fields): (&[Item], &[(String, Item)]) = match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) | Self::FrozenSet(items) => {
                (items, &[])
            }
            Self::Dict(items) | Self::Facts(items) => (items, &[]),
            Self::Instance(_, fields) => (&[], fields),
            _ => (&[], &[]),
        };
        plain.iter().chain(fields.iter().map(|(_, item)| item))
    }
}

/// The objects that cannot be kept, and all that hold one. Half a value would be a wrong one.
fn lost(objects: &[Object]) -> HashSet<usize> {
    let mut waiting: Vec<usize> =
        (0..objects.len()).filter(|&at| matches!(objects[at], Object::Lost)).collect();
    let (mut lost, mut holders) = (HashSet::new(), HashMap::<usize, Vec<usize>>::new());
    for (holder, object) in objects.iter().enumerate().filter(|_| !waiting.is_empty()) {
        for item in object.items() {
            if let Item::Object([held]) = item {
                holders.entry(*held).or_default().push(holder);
            }
        }
    }
    while let Some(at) = waiting.pop() {
        if lost.insert(at) {
            waiting.extend(holders.remove(&at).unwrap_or_default());
        }
    }
    lost
}
