//! An attribute that is not there: our gap, or a program's mistake.

use super::attributes::is_dunder;
use crate::interpreter::Mistake;
use crate::interpreter::heap::{Heap, Module};
use crate::interpreter::known::{cpython_names, members_of};
use crate::interpreter::symbols::{Special, Symbol};
use crate::interpreter::trap::Trap;
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::text::closest;
use crate::work::price;

/// Of the special names that we know, those that every object has in CPython.
const OF_EVERY_OBJECT: [Special; 13] = [
    Special::Init,
    Special::Str,
    Special::Repr,
    Special::Format,
    Special::Hash,
    Special::Eq,
    Special::Ne,
    Special::Lt,
    Special::Le,
    Special::Gt,
    Special::Ge,
    Special::Doc,
    Special::Class,
];

impl Heap {
    pub fn lacking_module(&self, module: Handle) -> Trap {
        let Module { name, is_library, .. } = self.module(module);
        Trap::unsupported(if *is_library {
            format!("this part of the module `{name}`")
        } else {
            format!("the module `{name}`")
        })
    }

    #[cold]
    pub fn missing_attribute(&self, value: Value, symbol: Symbol) -> Trap {
        let name = self.symbols.text(symbol);
        let (subject, owners): (String, Vec<String>) = match value {
            Value::Module(module) if self.module(module).is_lacking => {
                return self.lacking_module(module);
            }
            Value::Module(module) => {
                let own = &self.module(module).name;
                (
                    format!("module '{own}'"),
                    Vec::from_iter(self.module(module).is_library.then(|| format!("module {own}"))),
                )
            }
            Value::Class(class) => {
                let owners = self
                    .lineage(class)
                    .chain([Type::Class.handle()])
                    .map(|class| self.qualified_name(class));
                (format!("type object '{}'", self.classes[class].name), owners.collect())
            }
            _ => {
                let of = if let Value::Super(row) = value { self.rows[row][1] } else { value };
                let lineage =
                    self.lineage(self.class_of(of)).filter(|_| !self.is_a(value, Type::Facts));
                (
                    format!("'{}' object", self.type_name(value)),
                    lineage.map(|class| self.qualified_name(class)).collect(),
                )
            }
        };
        let is_of_any_object = OF_EVERY_OBJECT.iter().any(|&special| symbol == special.into());
        let is_surely_missing =
            symbol.is_special() && !is_of_any_object && matches!(value, Value::Instance(_));
        let is_ours = self.is_library_class(self.class_of(value));
        if (is_dunder(name) && (is_ours || !is_surely_missing))
            || owners.iter().any(|owner| cpython_names(owner).contains(&name))
        {
            let owner = if let Value::Module(module) = value {
                &self.module(module).name
            } else {
                self.type_name(value)
            };
            return Trap::unsupported(format!("`{owner}.{name}`"));
        }
        let known = self.attribute_names(value);
        self.charge(price::SUGGESTION * known.len() as u64).ok();
        let suggestion =
            closest(name, known.iter().map(|known| known.trim_end_matches('('))).map(str::to_owned);
        let mistake =
            Mistake::NoAttribute { of: self.brief(value), name: name.to_owned(), suggestion };
        let trap =
            Trap::error(Type::AttributeError, format!("{subject} has no attribute '{name}'"))
                .because(mistake);
        if is_ours { trap.without_words() } else { trap }
    }

    /// What may follow a value after a dot. What can be called ends with `(`.
    pub fn attribute_names(&self, value: Value) -> Vec<String> {
        let (built_in, own): (&str, Vec<(Symbol, Value)>) = match value {
            Value::Dict(dict) if self.is_a(value, Type::Facts) => {
                return self.dicts[dict]
                    .iter()
                    .filter_map(|(name, _)| Some(self.str(name)?.to_string()))
                    .collect();
            }
            Value::Module(module) if self.module(module).is_library => {
                (&self.module(module).name, Vec::new())
            }
            Value::Module(module) => ("", self.module_variables(module).collect()),
            _ => {
                let class =
                    if let Value::Class(class) = value { class } else { self.class_of(value) };
                let attributes =
                    self.lineage(class).flat_map(|class| &self.classes[class].attributes);
                let own = attributes.map(|(name, value)| (*name, *value)).chain(self.fields(value));
                (self.lineage(class).find_map(Type::of_class).map_or("", Type::name), own.collect())
            }
        };
        let mut names = members_of(built_in);
        for (name, value) in own {
            let (name, is_called) = (self.symbols.text(name), self.is_callable(value));
            if !is_dunder(name) {
                names.push(format!("{name}{}", if is_called { "(" } else { "" }));
            }
        }
        names.sort_unstable();
        names
    }
}
