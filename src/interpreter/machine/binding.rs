//! Giving a call's arguments to a function's parameters.

use super::Machine;
use super::calls::Named;
use crate::interpreter::Mistake;
use crate::interpreter::code::Unit;
use crate::interpreter::heap::dict::Dict;
use crate::interpreter::modules::prelude_functions;
use crate::interpreter::symbols::Symbol;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::language::Passing;

/// How a call fails to fit a function.
pub enum Misfit {
    TooMany,
    Missing(Vec<Symbol>, Passing),
    Unexpected(Symbol),
    Twice(Symbol),
}

impl Machine {
    /// Gives each parameter its value, in the stack from `base`.
    pub(super) fn bind(
        &mut self,
        function: Handle,
        unit: &Unit,
        base: usize,
        arguments: &[Value],
        named: Named<'_>,
    ) -> Attempt<Result<(), Misfit>> {
        let (mut rest, mut other_names) = (arguments, None);
        for (index, parameter) in unit.parameters.iter().enumerate() {
            self.stack[base + index] = match parameter.passing {
                Passing::ByPosition | Passing::Either => {
                    rest.split_off_first().copied().unwrap_or_default()
                }
                Passing::Rest => self.heap.tuple(std::mem::take(&mut rest)),
                Passing::ByName => Value::Unset,
                Passing::NamedRest => *other_names.insert(self.heap.dict(Dict::default())),
            };
        }
        for &(name, value) in named {
            let position = unit.parameters.iter().position(|parameter| {
                parameter.name == name
                    && matches!(parameter.passing, Passing::Either | Passing::ByName)
            });
            match (position, other_names) {
                (Some(index), _) if self.stack[base + index] != Value::Unset => {
                    return Ok(Err(Misfit::Twice(name)));
                }
                (Some(index), _) => self.stack[base + index] = value,
                (None, Some(Value::Dict(others))) => {
                    let key = self.heap.name_text(name);
                    self.heap.dict_insert(others, key, value)?;
                }
                (None, _) => return Ok(Err(Misfit::Unexpected(name))),
            }
        }
        if !rest.is_empty() {
            return Ok(Err(Misfit::TooMany));
        }
        let values = &mut self.stack[base..][..unit.parameters.len()];
        for (value, &default) in values.iter_mut().zip(&self.heap.functions[function].defaults) {
            *value = value.if_set().unwrap_or(default);
        }
        let missing =
            || unit.parameters.iter().zip(&*values).filter(|(_, value)| **value == Value::Unset);
        let Some((first, _)) = missing().next() else { return Ok(Ok(())) };
        let alike = missing().filter(|(other, _)| {
            (other.passing == Passing::ByName) == (first.passing == Passing::ByName)
        });
        Ok(Err(Misfit::Missing(
            alike.map(|(parameter, _)| parameter.name).collect(),
            first.passing,
        )))
    }

    #[cold]
    pub(super) fn wrong_arguments(
        &self,
        unit: &Unit,
        misfit: Misfit,
        plain: usize,
        named: usize,
    ) -> Trap {
        let given = plain + named;
        if let Some((name, _)) = prelude_functions().find(|(name, _)| *name == unit.name.as_str())
            && self.heap.module(unit.module).is_library
        {
            return Trap::unworded(Type::TypeError)
                .because(Mistake::WrongBuiltInArguments { name, given });
        }
        let trap = match self.misfit_text(unit, misfit, plain, named) {
            Some(text) if !self.heap.module(unit.module).is_library => {
                Trap::error(Type::TypeError, format!("{}() {text}", unit.qualified.as_str()))
            }
            _ => Trap::unworded(Type::TypeError),
        };
        let owner = unit.qualified.as_str().rsplit('.').nth(1);
        trap.because(Mistake::WrongArguments {
            name: unit.name.clone(),
            parameters: unit.parameters.iter().map(|parameter| parameter.typed.clone()).collect(),
            given,
            is_a_method: owner.is_some_and(|owner| owner != "<locals>"),
        })
    }

    /// CPython's words, where we know them.
    fn misfit_text(
        &self,
        unit: &Unit,
        misfit: Misfit,
        plain: usize,
        named: usize,
    ) -> Option<String> {
        let quoted = |name: Symbol| format!("'{}'", self.heap.symbols.text(name));
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        Some(match misfit {
            Misfit::Twice(name) => format!("got multiple values for argument {}", quoted(name)),
            Misfit::Unexpected(name)
                if unit.parameters.iter().any(|parameter| parameter.name == name) =>
            {
                return None;
            }
            Misfit::Unexpected(name) => {
                format!("got an unexpected keyword argument {}", quoted(name))
            }
            Misfit::TooMany if named > 0 => return None,
            Misfit::TooMany => {
                let positional = || {
                    unit.parameters.iter().filter(|parameter| parameter.passing <= Passing::Either)
                };
                let (least, most) = (
                    positional().filter(|parameter| !parameter.has_default).count(),
                    positional().count(),
                );
                let takes = match least == most {
                    true => format!("{most} positional argument{}", plural(most)),
                    false => format!("from {least} to {most} positional arguments"),
                };
                format!(
                    "takes {takes} but {plain} {} given",
                    if plain == 1 { "was" } else { "were" }
                )
            }
            Misfit::Missing(names, passing) => {
                let names: Vec<String> = names.into_iter().map(quoted).collect();
                let listed = match &names[..] {
                    [first, second] => format!("{first} and {second}"),
                    [others @ .., last] if !others.is_empty() => {
                        format!("{}, and {last}", others.join(", "))
                    }
                    _ => names.concat(),
                };
                let kind = if passing == Passing::ByName { "keyword-only" } else { "positional" };
                format!(
                    "missing {} required {kind} argument{}: {listed}",
                    names.len(),
                    plural(names.len())
                )
            }
        })
    }
}
