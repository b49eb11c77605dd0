//! Calling a method that changes a list where it lies.

use super::Snag;
use super::run::Run;
use crate::interpreter::built_ins::Action;
use crate::interpreter::code::{Mutation, Register, Slot};
use crate::interpreter::{EvalError, Value, change, sequences};
use crate::limits::Limit;
use crate::work::price;

impl Run<'_> {
    pub(super) fn mutate(&mut self, mutation: &Mutation) -> Result<(), Snag> {
        let &Mutation { method, list, depth, row, to } = mutation;
        let Action::Changes(act) = method.action else { return Ok(()) };
        let registers = (row.first.0..row.first.0 + row.length).map(Register);
        let values = registers.map(|from| self.take(from)).collect::<Result<Vec<Value>, Snag>>()?;
        let (path, arguments) = values.split_at(depth);
        method.check_arity(1 + arguments.len())?;
        self.make_room_for(mutation, path, arguments)?;
        let root = match list {
            Slot::Register(register) => self.register(register),
            Slot::Global(global) => self.machine.memory.global_mut(global),
            Slot::Constant(_) => return Ok(()),
        };
        let Some(result) = change::within(root, path, |items| act(items, arguments)) else {
            let target = path.iter().try_fold(root.clone(), |of, at| sequences::index(&of, at))?;
            return Err(
                EvalError::mismatch(method.name(), [&target].into_iter().chain(arguments)).into()
            );
        };
        self.release(list);
        self.register(to).set(result?);
        Ok(())
    }

    /// Checks the limits and pays, before anything is changed.
    fn make_room_for(
        &mut self,
        mutation: &Mutation,
        path: &[Value],
        arguments: &[Value],
    ) -> Result<(), Snag> {
        let (root, name) = (self.get(mutation.list)?, mutation.method.name());
        let (mut target, mut copied) = (root, sequences::copied_bytes(root));
        for index in path {
            let items = target.as_list().ok_or_else(|| EvalError::mismatch(name, [target]))?;
            target = &items[sequences::position_in(target, items.len(), index)?];
            copied += if copied > 0 { target.own_bytes() } else { sequences::copied_bytes(target) };
        }
        // How many items are added, and how many lists then stand around the last argument.
        let (items, levels) = match (name, arguments) {
            (".extend", [more]) => (sequences::length(more).unwrap_or(0), path.len()),
            (".append" | ".insert", _) => (1, path.len() + 1),
            _ => (0, 0),
        };
        let own_bytes = items * size_of::<Value>();
        if let (1.., Some(added)) = (items, arguments.last()) {
            let is_counted = levels == path.len() && !added.is_text();
            let bytes = added.content_bytes() + if is_counted { 0 } else { own_bytes };
            Limit::ValueBytes.check(root.content_bytes() + bytes)?;
            added.check_depth(levels)?;
        }
        let all: Vec<Value> = [target].into_iter().chain(arguments).cloned().collect();
        self.charge(price::MUTATION + (mutation.method.cost)(&all))?;
        self.machine.memory.allocate(copied + own_bytes, self.meter)
    }
}
