//! Functions, classes and modules, and the class that each value has.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Heap, OBJECT_BYTES, Text};
use crate::interpreter::code::Unit;
use crate::interpreter::modules::PRELUDE;
use crate::interpreter::symbols::{Special, Symbol, SymbolMap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Pair, VALUE_BYTES, Value, View};
use crate::language::Name;

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Where its code starts, and what a call costs.
    pub start: u32,
    pub work: u32,
    /// How many arguments a call has that needs no sorting out. `None` if each call needs that.
    pub plain_count: Option<u8>,
    /// One for each parameter, or none at all.
    pub defaults: Vec<Value>,
    pub cells: Vec<Value>,
    pub unit: Option<Arc<Unit>>,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub name: Cow<'static, str>,
    pub parent: Option<Handle>,
    /// The module that made it, and its name there. A built-in one has neither.
    pub origin: Option<(Handle, Name)>,
    pub attributes: SymbolMap<Value>,
    /// Where each field lies in the rows of its instances.
    pub fields: SymbolMap<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub name: String,
    /// Where each variable lies among the globals.
    pub slots: SymbolMap<u32>,
    /// Whether it is one of ours, whose lines no trace shows.
    pub is_library: bool,
    /// Whether CPython has it and we do not.
    pub is_lacking: bool,
    /// A module that we lack, all of whose names it has imported.
    pub lacking_star: Option<Handle>,
}

/// What is known about a global variable, apart from its value.
#[derive(Clone, Copy, Debug)]
pub struct Global {
    pub name: Symbol,
    pub module: Handle,
    /// The built-in that it stands for until it is set.
    pub built_in: Value,
    /// The module that we lack, from which it was imported.
    pub lacking: Option<Handle>,
    pub is_set_by_functions: bool,
}

impl Class {
    pub fn new(name: impl Into<Cow<'static, str>>, parent: Option<Handle>) -> Self {
        Self { name: name.into(), parent, ..Self::default() }
    }
}

impl Heap {
    pub fn class_of(&self, value: Value) -> Handle {
        let built_in = match value {
            Value::Instance(object) => return object.class(),
            Value::Dict(dict) => return self.dicts[dict].class.unwrap_or(Type::Dict.handle()),
            Value::Unset | Value::None | Value::Cell(_) => Type::None,
            Value::NotImplemented => Type::NotImplemented,
            Value::Ellipsis => Type::Ellipsis,
            Value::Bool(_) => Type::Bool,
            Value::Int(_) | Value::Big(_) => Type::Int,
            Value::Float(_) => Type::Float,
            Value::Short(_) | Value::Text(_) => Type::Str,
            Value::View(view) => match view.view() {
                View::Keys => Type::Keys,
                View::Values => Type::Values,
                View::Items => Type::Items,
            },
            Value::Set(set) if self.sets[set].is_frozen => Type::FrozenSet,
            Value::Set(_) => Type::Set,
            Value::Function(_) if self.is_prelude(value) => Type::BuiltIn,
            Value::Function(_) | Value::Delegated(_) => Type::Function,
            Value::BuiltIn(_) => Type::BuiltIn,
            Value::Class(_) => Type::Class,
            Value::Module(_) => Type::Module,
            Value::List(_) => Type::List,
            Value::Tuple(_) => Type::Tuple,
            Value::Range(_) => Type::Range,
            Value::Slice(_) => Type::Slice,
            Value::Method(row) if matches!(self.rows[row][0], Value::BuiltIn(_)) => Type::BuiltIn,
            Value::Method(_) => Type::Method,
            Value::Iterator(_) => Type::Iterator,
            Value::Generator(_) => Type::Generator,
            Value::Super(_) => Type::Super,
            Value::Property(_) => Type::Property,
            Value::StaticMethod(_) => Type::StaticMethod,
            Value::ClassMethod(_) => Type::ClassMethod,
        };
        built_in.handle()
    }

    /// As CPython's errors give it. A generator `_map_iterator` of the prelude is a `map`.
    pub fn type_name(&self, value: Value) -> &str {
        if let Value::Generator(row) = value
            && let Some(Text::Long { text: name, .. }) = self.str(self.rows[row][0])
            && let Some(name) =
                name.strip_prefix('_').and_then(|name| name.strip_suffix("_iterator"))
        {
            return name;
        }
        let class = self.class_of(value);
        match (value, &*self.classes[class].name) {
            (Value::Iterator(row), _) => self.iterator_name(row),
            (_, "deque") if self.is_library_class(class) => "collections.deque",
            (_, "defaultdict") if self.is_library_class(class) => "collections.defaultdict",
            (_, name) => name,
        }
    }

    pub fn is_library_class(&self, class: Handle) -> bool {
        self.classes[class]
            .origin
            .as_ref()
            .is_some_and(|(module, _)| self.module(*module).is_library)
    }

    pub fn unit_of(&self, function: Value) -> Option<&Arc<Unit>> {
        let Value::Function(function) = function else { return None };
        self.functions[function].unit.as_ref()
    }

    /// Whether it is a built-in function that is written in Python.
    pub fn is_prelude(&self, function: Value) -> bool {
        self.unit_of(function).is_some_and(|unit| unit.module == PRELUDE)
    }

    /// A class and all that are above it.
    pub fn lineage(&self, class: Handle) -> impl Iterator<Item = Handle> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent)
    }

    pub fn is_subclass(&self, class: Handle, of: Handle) -> bool {
        self.lineage(class).any(|ancestor| ancestor == of)
    }

    pub fn is_a(&self, value: Value, class: Type) -> bool {
        self.is_subclass(self.class_of(value), class.handle())
    }

    /// What the body of a class, or of one above it, has set.
    pub fn class_attribute(&self, class: Handle, name: Symbol) -> Option<Value> {
        self.lineage(class).find_map(|class| self.classes[class].attributes.get(&name).copied())
    }

    /// A special method from a class that is written in Python. `__hash__` may be `None`.
    pub fn special(&self, value: Value, name: Special) -> Option<Value> {
        let class = match value {
            Value::Instance(object) => object.class(),
            Value::Dict(dict) => self.dicts[dict].class?,
            _ => return None,
        };
        self.class_attribute(class, name.into())
    }

    pub fn instance(&mut self, class: Handle) -> Pair {
        let fields = self.classes[class].fields.len();
        self.grew(OBJECT_BYTES + fields * VALUE_BYTES);
        let (handle, row) = self.rows.vacancy();
        row.as_vec().reserve_exact(fields);
        row.as_vec().resize(fields, Value::Unset);
        Pair::new(handle, class.index())
    }

    pub fn field(&self, object: Pair, name: Symbol) -> Option<Value> {
        let place = *self.classes[object.class()].fields.get(&name)?;
        self.rows[object.handle()].at(place.into())?.if_set()
    }

    /// `None` if no instance of its class has had that field.
    pub fn field_mut(&mut self, object: Pair, name: Symbol) -> Option<&mut Value> {
        let place = *self.classes[object.class()].fields.get(&name)?;
        self.rows[object.handle()].at_mut(place.into())
    }

    pub fn set_field(&mut self, object: Pair, name: Symbol, value: Value) {
        let fields = &mut self.classes[object.class()].fields;
        let next = fields.len() as u32;
        let place = *fields.entry(name).or_insert(next) as usize;
        let row = self.rows[object.handle()].as_vec();
        let added = (place + 1).saturating_sub(row.len());
        row.resize(row.len() + added, Value::Unset);
        row[place] = value;
        self.grew(added * VALUE_BYTES);
    }

    /// The values that an error was made with. `None` if we do not know CPython's.
    pub fn error_arguments(&self, error: Pair) -> Option<&[Value]> {
        self.sequence(self.field(error, Special::Args.into())?)
    }
}
