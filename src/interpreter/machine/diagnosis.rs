//! Saying what went wrong, where, and how the script got there.

use super::{Frame, Machine, Snag};
use crate::interpreter::code::{Code, Register, Slot};
use crate::interpreter::program::Program;
use crate::interpreter::{EvalError, Failure, Interpreter, Level, Trace, Value, World};
use crate::language::{Name, SessionVariable};
use crate::limits::Limit;
use crate::text::{Place, closest, shortened};

/// How many frames a trace keeps from each end, and how much of each value.
const FRAMES_AT_EACH_END: usize = 4;
const LONGEST_VALUE: usize = 40;
const MOST_VARIABLES: usize = 8;

/// What is known where an error comes about.
pub struct Scene<'a> {
    pub program: &'a Program,
    pub machine: &'a Machine,
    pub code: &'a Code,
    pub world: &'a dyn World,
}

impl Scene<'_> {
    pub fn why_unset(&self, slot: Slot) -> EvalError {
        let Self { program, machine, code, world } = *self;
        let locals = if code.borrowed.is_empty() { &code.variables[..] } else { &[] };
        let name = match slot {
            Slot::Constant(_) => return Limit::WholeNumber.into(),
            Slot::Global(global) => program.globals.names[global as usize].as_str(),
            Slot::Register(Register(index)) if let Some(name) = locals.get(index as usize) => {
                let outer = program.globals.find(name).map(|global| machine.memory.global(global));
                let hides = outer.and_then(Value::if_set).is_some()
                    || SessionVariable::named(name.as_str()).is_some();
                return EvalError::UnsetLocal { name: name.clone(), hides };
            }
            Slot::Register(Register(index)) => code.variables[index as usize].as_str(),
        };
        let tested = machine.counts.last().map(|counting| world.facts(counting.position));
        let facts = tested.iter().flat_map(|facts| facts.facts()).map(|(fact, _)| fact.as_str());
        let own =
            locals.iter().chain(machine.variables(program).map(|(name, _)| name)).map(Name::as_str);
        let known =
            facts.chain(own).chain(SessionVariable::WORDS.iter().copied()).chain(["true", "false"]);
        let last = world.variable(SessionVariable::Last).unwrap_or(Value::Null);
        let suggestion = match last.fact(name) {
            Some(_) if tested.is_none() => Some(format!("last.{name}")),
            _ if program.defined().any(|(function, _)| function.as_str() == name) => {
                Some(format!("{name}()"))
            }
            _ => closest(name, known).map(str::to_owned),
        };
        EvalError::UnknownName { name: name.to_owned(), suggestion }
    }
}

impl Interpreter {
    pub(super) fn diagnose(&self, snag: Snag, world: &dyn World) -> Failure {
        let frame = &self.machine.frames[self.machine.frames.len() - 1];
        let code = self.code(frame);
        match snag {
            Snag::Error(error) => Failure { error: *error, place: frame.place(code) },
            Snag::Waits(_) => {
                Failure { error: EvalError::CommandInFilter, place: frame.place(code) }
            }
            Snag::Unset(slot) => {
                let mention = code
                    .mentions
                    .iter()
                    .rfind(|mention| mention.slot == slot && mention.at <= frame.at());
                let span = mention.map_or(code.spans[frame.at()], |mention| mention.span);
                let scene = Scene { program: &self.program, machine: &self.machine, code, world };
                Failure { error: scene.why_unset(slot), place: Place::new(&code.source, span) }
            }
        }
    }

    /// The loops and calls around the instruction that was begun last.
    pub fn trace(&self) -> Trace {
        let frames = &self.machine.frames;
        let left_out = frames.len().saturating_sub(2 * FRAMES_AT_EACH_END);
        let is_kept =
            |depth: &usize| !(FRAMES_AT_EACH_END..FRAMES_AT_EACH_END + left_out).contains(depth);
        let levels = (0..frames.len()).rev().filter(is_kept).map(|depth| {
            let (frame, outer) = (&frames[depth], frames[..depth].last());
            let code = self.code(frame);
            let parameters =
                code.parameters().iter().zip((0..).map(|index| Register(index).into()));
            let around = || code.loops.iter().rev().filter(|body| body.body.contains(&frame.at()));
            let variables =
                around().flat_map(|body| &body.variables).map(|(name, slot)| (name, *slot));
            let pass = |counter: Register| {
                Some(self.machine.read(counter.into(), frame.base, code).whole()? - 1)
            };
            Level {
                function: code.name.clone(),
                parameters: self.values(frame, parameters),
                loops: self.values(frame, variables),
                passes: around().filter_map(|body| pass(body.counter?)).collect(),
                entered_at: outer.map(|outer| outer.place(self.code(outer))),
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
            let value = self.machine.read(slot, frame.base, self.code(frame)).if_set();
            if found.iter().all(|(known, _)| known != name) {
                found.extend(value.map(|value| (name.clone(), shortened(value, LONGEST_VALUE))));
            }
        }
        found
    }
}
