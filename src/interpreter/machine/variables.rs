//! The session's variables, as the prompt and the page see them.

use super::Machine;
use crate::interpreter::code::{Rare, ScriptOp};
use crate::interpreter::modules::MAIN;
use crate::interpreter::symbols::Symbol;
use crate::interpreter::value::Value;
use crate::interpreter::{Data, Variable, is_built_in};
use crate::language::Name;
use crate::limits::Limit;
use crate::text::Place;

impl Machine {
    pub fn own_global(&self, name: &str) -> Option<Value> {
        self.heap.module_variable(MAIN, self.heap.symbols.find(name)?)
    }

    pub fn define(&mut self, name: &Name, value: Option<&Data>) {
        let value = value.map_or(Value::Unset, |value| self.heap.value_of(value));
        let name = self.heap.intern(name.as_str());
        self.heap.set_module_variable(MAIN, name, value);
        self.revision += 1;
    }

    pub fn delegate(&mut self, name: &Name) {
        let name = self.heap.intern(name.as_str());
        self.heap.set_module_variable(MAIN, name, Value::Delegated(name.0.into()));
    }

    pub fn value(&self, name: &str) -> Option<Result<Data, Limit>> {
        Some(self.heap.copy(self.own_global(name)?))
    }

    pub fn unset_name(&self) -> Option<String> {
        let globals = self.heap.owners.iter().zip(&self.heap.globals);
        let mut unset = globals
            .filter(|(global, value)| global.module == MAIN && **value == Value::Unset)
            .filter(|(global, _)| !global.is_set_by_functions && global.lacking.is_none())
            .map(|(global, _)| self.heap.symbols.text(global.name));
        let of_the_session = || {
            self.program.rare.iter().find_map(|rare| match &**rare {
                Rare::Script(ScriptOp::Variable(_, variable)) => Some(variable.word()),
                _ => None,
            })
        };
        unset.find(|name| !is_built_in(name)).or_else(of_the_session).map(str::to_owned)
    }

    pub fn definition(&self, name: &str) -> Option<Place> {
        let unit = self.heap.unit_of(self.own_global(name)?)?;
        (!self.heap.module(unit.module).is_library).then(|| Place::new(&unit.source, unit.text))
    }

    pub fn variables(&self) -> Vec<Variable> {
        let variable = |(name, value): (Symbol, Value)| Variable {
            name: self.heap.symbols.name(name).clone(),
            class: self.heap.type_name(value).to_owned(),
            parameters: self
                .heap
                .unit_of(value)
                .map(|unit| unit.parameters.iter().map(|one| one.typed.clone()).collect()),
            summary: self.heap.brief(value).to_string(),
            members: self.heap.attribute_names(value),
        };
        self.heap.module_variables(MAIN).map(variable).collect()
    }
}
