//! The built-in functions that are written in Rust. Those that are shorter in Python, or call
//! back into a program over and over, are in `library`.

mod chance;
mod classes;
mod console;
mod dicts;
mod fairground;
mod lists;
mod math;
mod numbers;
mod sequences;
mod sets;
mod system;
mod texts;

use std::collections::HashMap;
use std::ops::{Index, RangeInclusive};
use std::sync::LazyLock;

pub use chance::Twister;
pub use fairground::encode;

use super::Mistake;
use super::heap::Heap;
use super::symbols::Symbol;
use super::trap::{Attempt, Trap};
use super::types::{TYPES, Type};
use super::value::Value;

/// The most parameters that a built-in has, unless it takes any number.
const MOST_PARAMETERS: usize = 6;
pub const MANY: usize = usize::MAX;

/// Its name says where it is found:
///
/// - `len` is a function, and `int` is what calling that class does;
/// - `str.split` is a method, whose first argument is known to be of that class;
/// - `math.floor` is in that module, where its Python sees it too;
/// - `_name` is only for the library's Python, and `script.sqrt` only for scripts.
#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    /// How many arguments it takes, with a method's own value.
    pub count: RangeInclusive<usize>,
    /// The names that its last parameters may be given by. If it takes [`MANY`] arguments, these
    /// stay in [`Arguments::named`], and `**` allows any.
    pub names: &'static [&'static str],
    pub action: Action,
}

pub type Action = fn(&mut Heap, &Arguments<'_>) -> Attempt;

pub const fn row(name: &'static str, count: RangeInclusive<usize>, action: Action) -> BuiltIn {
    BuiltIn { name, count, names: &[], action }
}

pub const fn named_row(
    name: &'static str,
    count: RangeInclusive<usize>,
    names: &'static [&'static str],
    action: Action,
) -> BuiltIn {
    BuiltIn { name, count, names, action }
}

pub struct Arguments<'a> {
    /// The name of the built-in, for its errors.
    pub of: &'static str,
    pub values: &'a [Value],
    pub named: &'a [(Symbol, Value)],
}

/// One that was not given is `Unset`.
impl Index<usize> for Arguments<'_> {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.values.get(index).unwrap_or(&Value::Unset)
    }
}

impl Arguments<'_> {
    /// `Unset` if it was not given.
    pub fn by_name(&self, heap: &Heap, wanted: &str) -> Value {
        let found = self.named.iter().find(|(name, _)| heap.symbols.text(*name) == wanted);
        found.map_or(Value::Unset, |(_, value)| *value)
    }

    /// A `TypeError` for arguments of the wrong types, without CPython's words.
    pub fn misfit(&self, heap: &Heap) -> Trap {
        Trap::unworded(Type::TypeError).because(heap.wrong_types(self.of, self.values))
    }
}

impl BuiltIn {
    pub fn call(&self, heap: &mut Heap, values: &[Value], named: &[(Symbol, Value)]) -> Attempt {
        if named.is_empty() && self.count.contains(&values.len()) {
            return (self.action)(heap, &Arguments { of: self.name, values, named });
        }
        self.call_with_names(heap, values, named)
    }

    #[inline(never)]
    fn call_with_names(
        &self,
        heap: &mut Heap,
        values: &[Value],
        named: &[(Symbol, Value)],
    ) -> Attempt {
        let wrong = || {
            let given = values.len() + named.len();
            let mistake = Mistake::WrongBuiltInArguments { name: self.name, given };
            Err(Trap::unworded(Type::TypeError).because(mistake))
        };
        let position =
            |name: Symbol| self.names.iter().position(|known| *known == heap.symbols.text(name));
        let (least, most) = (*self.count.start(), *self.count.end());
        if most == MANY {
            let are_known =
                self.names == ["**"] || named.iter().all(|(name, _)| position(*name).is_some());
            if !are_known || values.len() < least {
                return wrong();
            }
            return (self.action)(heap, &Arguments { of: self.name, values, named });
        }
        if values.len() > most {
            return wrong();
        }
        let mut placed = [Value::Unset; MOST_PARAMETERS];
        placed[..values.len()].copy_from_slice(values);
        for &(name, value) in named {
            match position(name).map(|position| most - self.names.len() + position) {
                Some(index) if index >= values.len() => placed[index] = value,
                _ => return wrong(),
            }
        }
        if placed[..least].contains(&Value::Unset) {
            return wrong();
        }
        (self.action)(heap, &Arguments { of: self.name, values: &placed[..most], named: &[] })
    }
}

static TABLES: [&[BuiltIn]; 12] = [
    chance::ROWS,
    classes::ROWS,
    console::ROWS,
    dicts::ROWS,
    fairground::ROWS,
    lists::ROWS,
    math::ROWS,
    numbers::ROWS,
    sequences::ROWS,
    sets::ROWS,
    system::ROWS,
    texts::ROWS,
];

/// The classes that have methods here come before this one.
const RECEIVERS: usize = Type::None as usize;
const STATIC_METHODS: [&str; 2] = ["fromkeys", "maketrans"];

/// For each of those classes, the number of its method of one name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Methods {
    numbers: [Option<u16>; RECEIVERS],
    /// Whether they take no value of their class.
    pub are_static: bool,
}

impl Methods {
    pub fn of(&self, class: Type) -> Option<Value> {
        let class = if class == Type::Bool { Type::Int } else { class };
        let number = (*self.numbers.get(class as usize)?)?;
        Some(Value::BuiltIn(number.into()))
    }
}

#[derive(Default)]
struct Catalogue {
    numbers: HashMap<&'static str, u16>,
    methods: HashMap<&'static str, Methods>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue::default();
    for (table, rows) in TABLES.iter().enumerate() {
        for (index, built_in) in rows.iter().enumerate() {
            let number = u16::from_be_bytes([table as u8, index as u8]);
            catalogue.numbers.insert(built_in.name, number);
            if let Some((class, method)) = built_in.name.split_once('.')
                && let Some(receiver) =
                    TYPES[..RECEIVERS].iter().position(|(_, known, _)| *known == class)
            {
                let methods = catalogue.methods.entry(method).or_default();
                methods.numbers[receiver] = Some(number);
                methods.are_static = STATIC_METHODS.contains(&method);
            }
        }
    }
    catalogue
});

pub fn numbered(number: u64) -> &'static BuiltIn {
    let [table, index] = (number as u16).to_be_bytes();
    &TABLES[usize::from(table)][usize::from(index)]
}

/// What calling a value does, if that is written in Rust.
#[inline(always)]
pub fn behind(callee: Value) -> Option<&'static BuiltIn> {
    static CONSTRUCTORS: LazyLock<Vec<Option<u16>>> = LazyLock::new(|| {
        let public = TYPES.iter().take_while(|(class, ..)| class.is_public());
        public.map(|(_, name, _)| CATALOGUE.numbers.get(name).copied()).collect()
    });
    match callee {
        Value::BuiltIn(number) => Some(numbered(number)),
        Value::Class(class) => Some(numbered((*CONSTRUCTORS.get(class.index())?)?.into())),
        _ => None,
    }
}

pub fn named(name: &str) -> Option<Value> {
    CATALOGUE.numbers.get(name).map(|&number| Value::BuiltIn(number.into()))
}

pub fn methods_named(name: &str) -> Methods {
    CATALOGUE.methods.get(name).copied().unwrap_or_default()
}

pub fn all() -> impl Iterator<Item = &'static BuiltIn> {
    TABLES.iter().copied().flatten()
}
