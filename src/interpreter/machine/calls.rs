//! Calling a function, and coming back from it.

use std::mem::{replace, take};

use super::registers::{WINDOW, release_all};
use super::run::Run;
use super::{Frame, Machine, Snag};
use crate::interpreter::EvalError;
use crate::interpreter::built_ins::{Action, BuiltIn, unknown_function};
use crate::interpreter::code::{Code, Guarded, Register, Row};
use crate::interpreter::program::Function;
use crate::limits::Limit;

impl Run<'_> {
    /// Arguments in temporaries stay where they are, as the first registers of the new frame.
    #[inline(always)]
    pub fn call(&mut self, function: u32, to: Register, mut arguments: Row) -> Result<(), Snag> {
        let at = match self.program.meanings[function as usize] {
            Function::Defined(at) => at,
            Function::BuiltIn(built_in) => {
                let Action::Gives(action) = built_in.action else {
                    return self.wait_for(built_in, to, arguments);
                };
                return self
                    .apply(to, arguments, built_in.cost, |values| built_in.call(action, values));
            }
            Function::Unknown | Function::Delegated => {
                return self.call_outward(function, to, arguments);
            }
        };
        if !self.code.is_temporary(arguments.first) {
            let variable = replace(&mut arguments.first, self.code.spare());
            self.load(arguments.first, variable.into())?;
        }
        let (callee, given) = (&*self.program.code[at], arguments.length as usize);
        if callee.parameter_count != given
            && !(callee.required..callee.parameter_count).contains(&given)
        {
            return Err(wrong_arguments(callee, given));
        }
        let (base, result) = (self.base + arguments.first.0 as usize, self.base + to.0 as usize);
        let Machine { memory, frames, statements, .. } = self.machine;
        Limit::Calls.check(frames.len() + 1 - *statements)?;
        memory.budget.count_pass(callee.work, self.meter)?;
        if memory.stack.len() < base + callee.size + WINDOW {
            memory.grow_stack(base + callee.size + WINDOW, self.meter)?;
        }
        let own = &mut memory.stack[base..][..callee.start.len()];
        for (register, value) in own[given..].iter_mut().zip(&callee.start[given..]) {
            register.set(value.clone());
        }
        if let Some(caller) = frames.last_mut() {
            caller.next = self.next;
        }
        frames.push(Frame { code: at, next: 0, base, result });
        (self.code, self.base, self.next) = (callee, base, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn give_back(&mut self, value: Register, in_use: u32) -> Result<(), Snag> {
        let Machine { memory, frames, .. } = self.machine;
        let (below, own) = memory.stack.split_at_mut(self.base);
        let ([.., caller, callee], Some(_)) = (&**frames, own[value.0 as usize].if_set()) else {
            return Err(Snag::Unset(value.into()));
        };
        below[callee.result].set(take(&mut own[value.0 as usize]));
        release_all(&mut own[..in_use as usize]);
        (self.code, self.base, self.next) =
            (&self.program.code[caller.code], caller.base, caller.next);
        frames.pop();
        Ok(())
    }

    pub fn call_method(
        &mut self,
        method: &'static BuiltIn,
        to: Register,
        of: Register,
        arguments: Row,
    ) -> Result<(), Snag> {
        let Action::Gives(action) = method.action else { return Ok(()) };
        self.get(of)?;
        let (own, first) = (self.base + of.0 as usize, self.base + arguments.first.0 as usize);
        let memory = &mut self.machine.memory;
        memory.stack.swap(own, first);
        let values = &memory.stack[first..][..arguments.length as usize];
        let paid = memory.budget.charge((method.cost)(values), self.meter);
        let result = paid.map_err(EvalError::from).and_then(|()| method.call(action, values));
        memory.stack.swap(own, first);
        self.release_row(arguments);
        self.store(to, result?)
    }

    /// A filter asks for nothing, and a rehearsal passes over the error that says so.
    #[inline(never)]
    fn wait_for(
        &mut self,
        built_in: &'static BuiltIn,
        to: Register,
        arguments: Row,
    ) -> Result<(), Snag> {
        let Machine { guards, counts, .. } = &*self.machine;
        let rehearses =
            guards.last().is_some_and(|guard| matches!(guard.kind, Guarded::Rehearsal(_)));
        let (Action::Asks(action), true) = (built_in.action, counts.is_empty() && !rehearses)
        else {
            return Err(EvalError::NotRepeatable(built_in).into());
        };
        self.charge((built_in.cost)(self.row(arguments)?))?;
        let task = built_in.call(action, self.row(arguments)?)?;
        self.release_row(arguments);
        self.machine.awaited = self.base + to.0 as usize;
        Err(Snag::Waits(Box::new(task)))
    }

    #[cold]
    fn call_outward(&mut self, function: u32, to: Register, arguments: Row) -> Result<(), Snag> {
        let (name, values) =
            (&self.program.functions.names[function as usize], self.row(arguments)?);
        if let Function::Delegated = self.program.meanings[function as usize] {
            let value = self.world.call(name, values)?;
            self.release_row(arguments);
            return self.store(to, value);
        }
        let defined = self.program.defined().map(|(name, _)| name.as_str());
        Err(unknown_function(name, None, defined).into())
    }
}

#[cold]
fn wrong_arguments(callee: &Code, given: usize) -> Snag {
    let (name, parameters) =
        (callee.name.clone().unwrap_or_default(), callee.parameters().to_vec());
    EvalError::WrongArguments { name, parameters, required: callee.required, given }.into()
}
