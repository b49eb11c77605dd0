//! Saying what went wrong, where, and how the script got there.

use super::{Frame, Snag};
use crate::interpreter::built_ins::unknown_function;
use crate::interpreter::code::{Area, Slot};
use crate::interpreter::names::Function;
use crate::interpreter::trace::{Level, Trace};
use crate::interpreter::{Cursor, EvalError, Failure, Interpreter, World};
use crate::language::{Name, SessionVariable};
use crate::limits::Limit;
use crate::text::{Place, closest, shortened};

/// How many frames a trace keeps from each end, and how much of each value.
const FRAMES_AT_EACH_END: usize = 4;
const LONGEST_VALUE: usize = 40;
const MOST_VARIABLES: usize = 8;

impl Interpreter {
    pub(super) fn diagnose(&self, snag: Snag, world: &dyn World) -> Failure {
        let frame = &self.frames[self.frames.len() - 1];
        match snag {
            Snag::Error(error) => Failure { error: *error, place: frame.place() },
            Snag::Unset(slot) => {
                let mut mentions = frame.code.mentions.iter().rev();
                let mention = mentions
                    .find(|mention| mention.slot == slot && mention.at as usize <= frame.at());
                let place = mention.map_or_else(
                    || frame.place(),
                    |mention| Place::new(&frame.code.source, mention.span),
                );
                Failure { error: self.why_unset(slot, frame, world), place }
            }
        }
    }

    pub(super) fn why_unset(&self, slot: Slot, frame: &Frame, world: &dyn World) -> EvalError {
        let name = match (slot.area, frame.code.locals.get(slot.index as usize)) {
            (Area::Global, _) => self.names.variables.names[slot.index as usize].as_str(),
            (Area::Local, Some(name)) => {
                let hides = self.variable(name).is_some()
                    || SessionVariable::named(name.as_str()).is_some();
                return EvalError::UnsetLocal { name: name.clone(), hides };
            }
            _ => return Limit::WholeNumber.into(),
        };
        let tested = self.counts.last().map(|counting| world.facts(counting.position));
        let facts = tested.iter().flat_map(|facts| facts.facts()).map(|(fact, _)| fact.as_str());
        let own = frame
            .code
            .locals
            .iter()
            .chain(self.variables().map(|(name, _)| name))
            .map(Name::as_str);
        let known =
            facts.chain(own).chain(SessionVariable::WORDS.iter().copied()).chain(["true", "false"]);
        let suggestion = match world.variable(SessionVariable::Last).fact(name) {
            Some(_) if tested.is_none() => Some(format!("last.{name}")),
            _ if self.functions().any(|(function, _)| function.as_str() == name) => {
                Some(format!("{name}()"))
            }
            _ => closest(name, known).map(str::to_owned),
        };
        EvalError::UnknownName { name: name.to_owned(), suggestion }
    }

    #[cold]
    pub(super) fn bad_call(&self, function: u32, given: usize) -> EvalError {
        let name = self.names.functions.names[function as usize].clone();
        match &self.names.meanings[function as usize] {
            Function::Defined(code) => EvalError::WrongArguments {
                name,
                parameters: code.locals[..code.parameters].to_vec(),
                given,
            },
            _ => unknown_function(&name, self.functions().map(|(name, _)| name.as_str())),
        }
    }

    /// The loops and calls around the instruction that was begun last.
    pub fn trace(&self) -> Trace {
        let left_out = self.frames.len().saturating_sub(2 * FRAMES_AT_EACH_END);
        let is_kept =
            |depth: &usize| !(FRAMES_AT_EACH_END..FRAMES_AT_EACH_END + left_out).contains(depth);
        let levels = (0..self.frames.len()).rev().filter(is_kept).map(|depth| {
            let (frame, outer) =
                (&self.frames[depth], depth.checked_sub(1).map(|outer| &self.frames[outer]));
            let parameters = (0..).zip(&frame.code.locals[..frame.code.parameters]);
            let parameters =
                parameters.map(|(index, name)| (name, Slot { area: Area::Local, index }));
            let around =
                || frame.code.loops.iter().rev().filter(|body| body.body.contains(&frame.at()));
            let cursors =
                around().filter(|body| body.has_cursor).zip(&self.memory.cursors[frame.cursors..]);
            Level {
                function: frame.code.name.clone(),
                parameters: self.values(frame, parameters),
                loops: self.values(
                    frame,
                    around().flat_map(|body| &body.variables).map(|(name, slot)| (name, *slot)),
                ),
                passes: cursors
                    .filter_map(|(body, cursor)| match cursor {
                        Cursor::Numbers { next, .. } if body.variables.is_empty() => Some(next - 1),
                        _ => None,
                    })
                    .collect(),
                entered_at: outer.map(Frame::place),
                left_out: if depth == FRAMES_AT_EACH_END + left_out { left_out } else { 0 },
            }
        });
        Trace { levels: levels.collect(), seed: None }
    }

    fn values<'a>(
        &self,
        frame: &Frame,
        variables: impl Iterator<Item = (&'a Name, Slot)>,
    ) -> Vec<(Name, String)> {
        let mut found: Vec<(Name, String)> = Vec::new();
        for (name, slot) in variables.take(MOST_VARIABLES) {
            let value = match slot.area {
                Area::Global => &self.memory.globals[slot.index as usize],
                _ => &self.memory.stack[frame.base + slot.index as usize],
            };
            if found.iter().all(|(known, _)| known != name) {
                found.extend(
                    value.iter().map(|value| (name.clone(), shortened(value, LONGEST_VALUE))),
                );
            }
        }
        found
    }
}
