//! Making classes and their objects.

use super::attributes::is_dunder;
use crate::interpreter::heap::dict::Dict;
use crate::interpreter::heap::{Class, Heap, OBJECT_BYTES};
use crate::interpreter::symbols::{Special, Symbol};
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::language::Name;
use crate::limits::Limit;

/// The special names that would change what an object does in CPython, and that we do not honour.
/// Any other is a plain attribute there too, or is one of `Special`.
const NOT_HONOURED: &str = "__new__ __del__ __setattr__ __delattr__ __getattribute__ __slots__ __get__ __set__ \
    __delete__ __set_name__ __init_subclass__ __class_getitem__ __index__ __trunc__ __floor__ __ceil__ \
    __divmod__ __rdivmod__ __copy__ __deepcopy__ __getstate__ __setstate__ __reduce__ __reduce_ex__ \
    __length_hint__ __class__ __name__ __qualname__ __module__ __dict__ __bases__";

impl Heap {
    /// `parent` is `Unset` if none is named.
    pub fn new_class(&mut self, qualified: &Name, parent: Value, module: Handle) -> Attempt {
        let parent = match parent {
            Value::Unset => Type::Object.handle(),
            Value::Class(parent) => parent,
            _ => return Err(Trap::unsupported("a parent that is no class")),
        };
        let is_ours = |module: Handle| self.module(module).is_library;
        let is_open = |class: Handle| match (Type::of_class(class), &self.classes[class].origin) {
            _ if is_ours(module) || self.is_subclass(class, Type::BaseException.handle()) => true,
            (Some(built_in), _) => built_in == Type::Object,
            (None, origin) => origin.as_ref().is_some_and(|(module, _)| !is_ours(*module)),
        };
        if !is_open(parent) {
            return Err(Trap::unsupported(format!(
                "a class whose parent is `{}`",
                self.classes[parent].name
            )));
        }
        Limit::ValueDepth.check(self.lineage(parent).count())?;
        let name = qualified.as_str().rsplit('.').next().unwrap_or_default().to_owned();
        self.grew(8 * OBJECT_BYTES);
        let class =
            Class { origin: Some((module, qualified.clone())), ..Class::new(name, Some(parent)) };
        Ok(Value::Class(self.classes.add(class)))
    }

    pub fn set_class_attribute(
        &mut self,
        class: Handle,
        name: Symbol,
        value: Value,
    ) -> Attempt<()> {
        let text = self.symbols.text(name);
        let Some((module, _)) = self.classes[class].origin else {
            let message = format!(
                "cannot set '{text}' attribute of immutable type '{}'",
                self.classes[class].name
            );
            return Err(Trap::error(Type::TypeError, message));
        };
        let is_plain = matches!(value, Value::Function(_) | Value::Unset)
            || name == Special::Doc.into()
            || (name, value) == (Special::Hash.into(), Value::None);
        let is_refused = NOT_HONOURED.split_whitespace().any(|known| known == text)
            || (name.is_special() && !is_plain);
        if is_dunder(text) && is_refused && !self.module(module).is_library {
            return Err(Trap::unsupported(format!("`{text}` in a class")));
        }
        // An object's field is found first, so one that exists already would hide the property.
        if matches!(value, Value::Property(_)) && self.classes[class].fields.contains_key(&name) {
            return Err(Trap::unsupported("adding a property to a class that is in use"));
        }
        let attributes = &mut self.classes[class].attributes;
        if value == Value::Unset {
            attributes.remove(&name);
        } else if attributes.insert(name, value).is_none() {
            self.grew(OBJECT_BYTES);
        }
        Ok(())
    }

    /// Objects that are equal must have one hash, so a class that says only when they are equal has none.
    pub fn finish_class(&mut self, class: Value) {
        if let Value::Class(class) = class
            && let attributes = &mut self.classes[class].attributes
            && attributes.contains_key(&Symbol::from(Special::Eq))
        {
            attributes.entry(Special::Hash.into()).or_insert(Value::None);
        }
    }

    /// An object whose `__init__` has not run.
    pub fn blank(&mut self, class: Handle) -> Attempt {
        let built_in = self.lineage(class).find_map(Type::of_class);
        match built_in {
            Some(Type::Dict) => {
                let mut dict = Dict::default();
                dict.class = Some(class);
                Ok(self.dict(dict))
            }
            Some(built_in) if built_in == Type::Object || built_in.is_an_error() => {
                Ok(Value::Instance(self.instance(class)))
            }
            _ => {
                Err(Trap::unsupported(format!("calling the class `{}`", self.classes[class].name)))
            }
        }
    }

    pub fn set_error_arguments(&mut self, error: Value, arguments: &[Value]) -> Attempt<()> {
        if arguments.len() > 1
            && (self.is_a(error, Type::OSError) || self.is_a(error, Type::SyntaxError))
        {
            return Err(Trap::unsupported(format!(
                "`{}` with several arguments",
                self.type_name(error)
            )));
        }
        if let Value::Instance(error) = error {
            let arguments = self.tuple(arguments);
            self.set_field(error, Special::Args.into(), arguments);
        }
        Ok(())
    }

    /// Those that an object has set, in the order in which its class first met them.
    pub fn fields(&self, value: Value) -> Vec<(Symbol, Value)> {
        let Value::Instance(object) = value else { return Vec::new() };
        let mut places: Vec<_> = self.classes[object.class()].fields.iter().collect();
        places.sort_unstable_by_key(|(_, place)| **place);
        places
            .into_iter()
            .filter_map(|(&name, _)| Some((name, self.field(object, name)?)))
            .collect()
    }

    /// Such as `__main__.Player`, or `int`.
    pub fn qualified_name(&self, class: Handle) -> String {
        match &self.classes[class].origin {
            Some((module, name)) => format!("{}.{}", self.module(*module).name, name.as_str()),
            None => self.classes[class].name.to_string(),
        }
    }

    pub fn is_callable(&self, value: Value) -> bool {
        matches!(
            value,
            Value::Function(_)
                | Value::BuiltIn(_)
                | Value::Delegated(_)
                | Value::Class(_)
                | Value::Method(_)
                | Value::StaticMethod(_)
        ) || self.special(value, Special::Call).is_some()
    }
}
