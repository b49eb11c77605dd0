//! What follows a dot.

use crate::interpreter::built_ins;
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::{Special, Symbol};
use crate::interpreter::trap::{Attempt, Reason, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::work::price;

pub fn is_dunder(name: &str) -> bool {
    name.len() > 4 && name.starts_with("__") && name.ends_with("__")
}

impl Heap {
    /// The short cut for a call: the function, and whether the value is its first argument.
    #[inline(always)]
    pub fn method(&self, value: Value, name: Symbol) -> Option<(Value, bool)> {
        let class = match value {
            Value::Short(_) | Value::Text(_) => Type::Str,
            Value::List(_) => Type::List,
            Value::Dict(dict) if self.dicts[dict].class.is_none() => Type::Dict,
            Value::Set(set) if !self.sets[set].is_frozen => Type::Set,
            Value::Module(module) => return Some((self.module_variable(module, name)?, false)),
            Value::Instance(object) if self.field(object, name).is_none() => {
                let function = self.class_attribute(object.class(), name)?;
                return matches!(function, Value::Function(_)).then_some((function, true));
            }
            _ => return None,
        };
        let methods = self.symbols.methods(name);
        Some((methods.of(class)?, !methods.are_static))
    }

    pub fn attribute(&mut self, value: Value, name: Symbol) -> Attempt {
        if let Some(found) = self.find_attribute(value, name)? {
            return Ok(found);
        }
        if !is_dunder(self.symbols.text(name))
            && let Some(fallback) = self.special(value, Special::GetAttr)
        {
            let name = self.name_text(name);
            return self.call(fallback, &[value, name]);
        }
        Err(self.missing_attribute(value, name))
    }

    /// Fails as [`Self::attribute`] would, but runs none of a program's code.
    pub fn check_attribute(&mut self, value: Value, name: Symbol) -> Attempt<()> {
        match self.attribute(value, name) {
            Err(trap) if !matches!(*trap.0, Reason::Call(..)) => Err(trap),
            _ => Ok(()),
        }
    }

    fn find_attribute(&mut self, value: Value, name: Symbol) -> Attempt<Option<Value>> {
        if name == Special::Class.into() {
            return Ok(Some(Value::Class(self.class_of(value))));
        }
        let (class, object) = match value {
            Value::Module(module) => return Ok(self.module_attribute(module, name)),
            Value::Instance(object) if let Some(field) = self.field(object, name) => {
                return Ok(Some(field));
            }
            Value::Dict(dict) if self.dicts[dict].class == Some(Type::Facts.handle()) => {
                self.charge(price::FORMAT)?;
                let fact = self.symbols.text(name).to_lowercase();
                let fact = self.text(&fact);
                return self.dict_get(dict, fact);
            }
            _ if let Some(plain) = self.plain_attribute(value, name) => return Ok(Some(plain)),
            Value::Class(class) => (Some(class), None),
            Value::Super(row) => {
                let (Value::Class(class), object) = (self.rows[row][0], self.rows[row][1]) else {
                    return Ok(None);
                };
                (self.classes[class].parent, Some(object))
            }
            _ => (Some(self.class_of(value)), Some(value)),
        };
        let Some(class) = class else { return Ok(None) };
        // A class method is given the class that it was asked of, also through `super()`.
        let (owner, object) = match object {
            Some(Value::Class(owner)) => (owner, None),
            Some(object) => (self.class_of(object), Some(object)),
            None => (class, None),
        };
        match self.class_attribute(class, name) {
            Some(found) => self.bind_attribute(found, object, owner).map(Some),
            None => Ok(self.built_in_method(class, name, object)),
        }
    }

    fn bind_attribute(&mut self, found: Value, object: Option<Value>, class: Handle) -> Attempt {
        Ok(match (found, object) {
            (Value::Function(_), Some(object)) if !self.is_prelude(found) => {
                Value::Method(self.row(&[found, object]))
            }
            (Value::StaticMethod(row), _) => self.rows[row][0],
            (Value::ClassMethod(row), _) => {
                Value::Method(self.row(&[self.rows[row][0], Value::Class(class)]))
            }
            (Value::Property(row), Some(object)) => match self.rows[row][0] {
                Value::None => return Err(Trap::unworded(Type::AttributeError)),
                getter => self.call(getter, &[object])?,
            },
            _ => found,
        })
    }

    /// Without an object, it checks its first argument when it is called.
    fn built_in_method(
        &mut self,
        class: Handle,
        name: Symbol,
        object: Option<Value>,
    ) -> Option<Value> {
        let built_in = self.lineage(class).find_map(Type::of_class)?;
        let method = match built_in {
            _ if name != Special::Init.into() => self.symbols.methods(name).of(built_in)?,
            Type::Object => built_ins::named("_initialise_object")?,
            _ if built_in.is_an_error() => built_ins::named("_initialise_error")?,
            _ => return None,
        };
        Some(match object {
            _ if self.symbols.methods(name).are_static => method,
            Some(object) => Value::Method(self.row(&[method, object])),
            None => {
                Value::Method(self.row(&[method, Value::Unset, Value::Class(built_in.handle())]))
            }
        })
    }

    /// Puts a method's object before the arguments, and gives its function.
    pub fn unbind(&self, method: Handle, arguments: &mut Vec<Value>) -> Attempt {
        let method = &self.rows[method];
        match (&method[1..], arguments.first()) {
            ([object], _) => arguments.insert(0, *object),
            ([_, Value::Class(class)], Some(&first))
                if self.is_subclass(self.class_of(first), *class) => {}
            _ => {
                let name = built_ins::behind(method[0]).map_or("", |built_in| built_in.name);
                return Err(
                    Trap::unworded(Type::TypeError).because(self.wrong_types(name, arguments))
                );
            }
        }
        Ok(method[0])
    }

    fn module_attribute(&mut self, module: Handle, name: Symbol) -> Option<Value> {
        if let Some(value) = self.module_variable(module, name) {
            return Some(value);
        }
        let own_name = self.module(module).name.clone();
        if name == Special::Name.into() {
            return Some(self.text(&own_name));
        }
        let row = built_ins::named(&format!("{own_name}.{}", self.symbols.text(name)));
        let row = row.filter(|_| self.module(module).is_library)?;
        self.set_module_variable(module, name, row);
        Some(row)
    }

    /// The attributes of built-in values that are no methods.
    fn plain_attribute(&mut self, value: Value, name: Symbol) -> Option<Value> {
        let text = match (value, self.symbols.text(name)) {
            (Value::Range(row) | Value::Slice(row), bound) => {
                return Some(
                    self.rows[row]
                        [["start", "stop", "step"].iter().position(|known| *known == bound)?],
                );
            }
            (Value::Dict(dict), "default_factory") => return self.dicts[dict].factory.if_set(),
            (Value::Instance(_), "__cause__") if self.is_a(value, Type::BaseException) => {
                return Some(Value::None);
            }
            (Value::Int(_) | Value::Big(_), "real" | "numerator") | (Value::Float(_), "real") => {
                return Some(value);
            }
            (Value::Class(class), "__name__") => self.classes[class].name.to_string(),
            (Value::Function(_), "__name__") => self.unit_of(value)?.name.as_str().to_owned(),
            (Value::Function(_), "__doc__")
                if !self.module(self.unit_of(value)?.module).is_library =>
            {
                match &self.unit_of(value)?.doc {
                    Some(doc) => doc.to_string(),
                    None => return Some(Value::None),
                }
            }
            _ => return None,
        };
        Some(self.text(&text))
    }

    pub fn set_attribute(&mut self, object: Value, name: Symbol, value: Value) -> Attempt<()> {
        match object {
            Value::Instance(_)
                if let Some(Value::Property(row)) =
                    self.class_attribute(self.class_of(object), name) =>
            {
                self.use_property(row, 1, &[object, value], name)?;
            }
            Value::Instance(_)
                if is_dunder(self.symbols.text(name)) && name != Special::Cause.into() =>
            {
                return Err(Trap::unsupported(format!("setting `{}`", self.symbols.text(name))));
            }
            Value::Instance(instance) if instance.class() != Type::Object.handle() => {
                self.set_field(instance, name, value)
            }
            Value::Class(class) => self.set_class_attribute(class, name, value)?,
            Value::Module(module)
                if !self.module(module).is_library && !self.module(module).is_lacking =>
            {
                self.set_module_variable(module, name, value);
            }
            Value::Dict(dict)
                if self.dicts[dict].class.is_some()
                    && self.symbols.text(name) == "default_factory" =>
            {
                self.dicts[dict].factory = value;
            }
            _ => return Err(self.unchangeable(object, name)),
        }
        Ok(())
    }

    pub fn delete_attribute(&mut self, object: Value, name: Symbol) -> Attempt<()> {
        match object {
            Value::Instance(_)
                if let Some(Value::Property(row)) =
                    self.class_attribute(self.class_of(object), name) =>
            {
                return self.use_property(row, 2, &[object], name);
            }
            Value::Instance(instance) if self.field(instance, name).is_some() => {
                self.set_field(instance, name, Value::Unset)
            }
            Value::Class(class) if self.classes[class].attributes.remove(&name).is_some() => {}
            Value::Instance(_) | Value::Class(_) => {
                return Err(Trap::unworded(Type::AttributeError));
            }
            _ => return Err(self.unchangeable(object, name).without_words()),
        }
        Ok(())
    }

    /// Calls its setter, or its deleter.
    fn use_property(
        &self,
        property: Handle,
        part: usize,
        arguments: &[Value],
        name: Symbol,
    ) -> Attempt<()> {
        if let Some(function) = self.rows[property][part].if_given() {
            return self.call(function, arguments).map(drop);
        }
        let (name, class) = (self.symbols.text(name), self.type_name(arguments[0]));
        let lacking = if part == 1 { "setter" } else { "deleter" };
        Err(Trap::error(
            Type::AttributeError,
            format!("property '{name}' of '{class}' object has no {lacking}"),
        ))
    }

    fn unchangeable(&mut self, object: Value, name: Symbol) -> Trap {
        let is_facts = self.is_a(object, Type::Facts);
        let takes_any = matches!(
            object,
            Value::Function(_) | Value::Module(_) | Value::StaticMethod(_) | Value::ClassMethod(_)
        ) || (self.classes[self.class_of(object)].origin.is_some());
        match self.find_attribute(object, name) {
            _ if takes_any => {
                Trap::unsupported(format!("setting an attribute of a `{}`", self.type_name(object)))
            }
            Ok(None) if !is_facts => self.missing_attribute(object, name),
            _ => Trap::unworded(Type::AttributeError).because(self.wrong_types(". =", &[object])),
        }
    }
}
