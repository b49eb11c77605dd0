//! Running code: calls, returns, and the way out after an error.
//!
//! Calls live in a list and not on Rust's stack, so deep recursion cannot overflow it.

mod compute;
mod control;
mod diagnosis;
mod memory;
mod plain;
mod slots;

use std::sync::Arc;

use compute::Evaluator;
pub use memory::Memory;
use slots::{Slots, release_memory};

use super::code::{Code, Guarded, JumpLabel, Op, Row, Slot};
use super::names::Function;
use super::{EvalError, Failure, Interpreter, Request, Value, World};
use crate::language::Name;
use crate::limits::Limit;
use crate::text::Place;
use crate::work::{Meter, price};

/// A running function or statement.
#[derive(Clone, Debug)]
pub struct Frame {
    code: Arc<Code>,
    next: usize,
    /// Where its slots start in the stack, and its loops among the cursors.
    base: usize,
    cursors: usize,
    /// Where the caller wants the result. A statement has no caller.
    result: Option<Slot>,
    calls: usize,
}

/// How much there is of everything that an error unwinds.
#[derive(Clone, Copy, Debug)]
pub struct Height {
    frames: usize,
    guards: usize,
    cursors: usize,
    counts: usize,
    notebooks: usize,
}

#[derive(Clone, Debug)]
pub struct Guard {
    kind: Guarded,
    before: Height,
    is_quiet: bool,
}

/// An error that does not know its place yet. It is small, because every instruction may give one.
pub enum Snag {
    Unset(Slot),
    Error(Box<EvalError>),
}

impl<E: Into<EvalError>> From<E> for Snag {
    #[cold]
    fn from(error: E) -> Self {
        Self::Error(Box::new(error.into()))
    }
}

impl Frame {
    fn slots<'a>(&'a self, memory: &'a mut Memory) -> Slots<'a> {
        Slots { memory, constants: &self.code.constants, base: self.base }
    }

    fn jump(&mut self, label: JumpLabel) {
        self.next = self.code.target(label);
    }

    /// The instruction that was begun last.
    fn at(&self) -> usize {
        self.next.saturating_sub(1)
    }

    fn place(&self) -> Place {
        Place::new(&self.code.source, self.code.spans[self.at()])
    }
}

impl Interpreter {
    fn height(&self) -> Height {
        Height {
            frames: self.frames.len(),
            guards: self.guards.len(),
            cursors: self.memory.cursors.len(),
            counts: self.counts.len(),
            notebooks: self.notebooks.len(),
        }
    }

    /// Puts code that has no caller on top of whatever is running, and gives the height before.
    pub(super) fn enter(
        &mut self,
        code: Arc<Code>,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Height {
        let (before, outer) = (self.height(), self.frames.last());
        let (base, calls) =
            outer.map_or((0, 0), |outer| (outer.base + outer.code.size, outer.calls));
        if outer.is_none() {
            self.memory.budget = memory::Budget::default();
        }
        self.memory.stack.resize(self.memory.stack.len().max(base + code.size), None);
        let mut arguments = arguments.into_iter();
        self.memory.stack[base..][..code.locals.len()].fill_with(|| arguments.next());
        self.frames.push(Frame {
            code,
            next: 0,
            base,
            cursors: before.cursors,
            result: None,
            calls,
        });
        before
    }

    /// Drops all that was begun above a height.
    pub fn unwind(&mut self, height: Height) {
        for frame in self.frames.drain(height.frames.min(self.frames.len())..) {
            self.memory.stack[frame.base..][..frame.code.size].fill(None);
        }
        self.guards.truncate(height.guards);
        self.memory.cursors.truncate(height.cursors);
        self.counts.truncate(height.counts);
        self.notebooks.truncate(height.notebooks);
        if self.frames.is_empty() {
            self.memory.stack = Vec::new();
        }
    }

    /// After an error: goes on behind the nearest `expect error` above `floor`, and gives its place.
    pub fn recover(&mut self, floor: Height) -> Option<Place> {
        let guards = self.guards.get(floor.guards..)?;
        let (before, end, span) = guards.iter().rev().find_map(|guard| match guard.kind {
            Guarded::Catch(end, span) => Some((guard.before, end, span)),
            _ => None,
        })?;
        self.unwind(before);
        let frame = self.frames.last_mut()?;
        frame.jump(end);
        Some(Place::new(&frame.code.source, span))
    }

    /// Runs until the session has something to do.
    pub fn resume(&mut self, world: &dyn World) -> Result<Request, Box<Failure>> {
        loop {
            let Some(mut frame) = self.frames.pop() else { return Ok(Request::Done(Value::Null)) };
            let result = self.run(&mut frame, world);
            if !matches!(result, Ok(Request::Done(_))) {
                self.frames.push(frame);
            }
            let failure = match result {
                Ok(request) => return Ok(request),
                Err(snag) => self.diagnose(snag, world),
            };
            let stands = failure.error.is_a_slip()
                || matches!(failure.error, EvalError::NotACondition(_) | EvalError::Halt(_));
            match (self.guards.last(), &failure.error) {
                (Some(&Guard { kind: Guarded::Rehearsal(start), before, .. }), _) if !stands => {
                    self.unwind(before);
                    self.frames.last_mut().into_iter().for_each(|frame| frame.jump(start));
                    continue;
                }
                // A misspelt command is refused too, but `expect error` must not pass for it.
                (_, EvalError::Syntax(error)) if error.is_unknown_command() => self.guards.clear(),
                _ => {}
            }
            return Err(Box::new(failure));
        }
    }

    /// `frame` is the innermost one. It is kept out of the list while it runs.
    fn run(&mut self, frame: &mut Frame, world: &dyn World) -> Result<Request, Snag> {
        let meter = world.meter();
        loop {
            let at = plain::run(&frame.code.steps, frame.next, &mut self.memory, frame.base);
            frame.next = at + 1;
            match frame.code.ops[at] {
                Op::Call { function, to, arguments }
                    if !matches!(self.names.meanings[function as usize], Function::BuiltIn(_)) =>
                {
                    self.call(frame, function, to, arguments, meter)?
                }
                Op::Return(slot) => {
                    if let Some(value) = self.leave(frame, slot)? {
                        return Ok(Request::Done(value));
                    }
                }
                Op::Control(ref control) => match self.control(control, frame, world)? {
                    control::Then::GoOn => {}
                    control::Then::Jump(label) => frame.jump(label),
                    control::Then::Ask(request) => return Ok(*request),
                },
                ref op => {
                    let (slots, functions, arguments) =
                        (frame.slots(&mut self.memory), &*self.names.meanings, &mut self.arguments);
                    if let Some(label) =
                        (Evaluator { slots, functions, world, meter, arguments }).step(op)?
                    {
                        frame.jump(label);
                    }
                }
            }
        }
    }

    /// The arguments stay where they are, as the first slots of the new frame.
    #[inline(always)]
    fn call(
        &mut self,
        caller: &mut Frame,
        function: u32,
        to: Slot,
        arguments: Row,
        meter: &Meter,
    ) -> Result<(), Snag> {
        let given = arguments.length as usize;
        let code = match &self.names.meanings[function as usize] {
            Function::Defined(code) if code.parameters == given => code,
            _ => return Err(self.bad_call(function, given).into()),
        };

        Limit::Calls.check(caller.calls + 1)?;
        self.memory.count_pass(price::of_instructions(code.ops.len()), meter)?;
        let base = caller.base + arguments.first as usize;
        if let Some(missing @ 1..) = (base + code.size).checked_sub(self.memory.stack.len()) {
            self.memory.allocate(missing * size_of::<Value>(), meter)?;
            self.memory.stack.resize(base + code.size, None);
        }
        for local in &mut self.memory.stack[base + given..base + code.locals.len()] {
            *local = None;
        }
        let code = self
            .spare
            .pop()
            .filter(|spare| Arc::ptr_eq(spare, code))
            .unwrap_or_else(|| Arc::clone(code));
        let (code, cursors) =
            (std::mem::replace(&mut caller.code, code), self.memory.cursors.len());
        self.frames.push(Frame { code, ..*caller });
        (caller.next, caller.base, caller.cursors, caller.result) = (0, base, cursors, Some(to));
        caller.calls += 1;
        Ok(())
    }

    /// Goes back to the caller. If there is none, it gives the value.
    #[inline(always)]
    fn leave(&mut self, frame: &mut Frame, slot: Slot) -> Result<Option<Value>, Snag> {
        let mut slots = frame.slots(&mut self.memory);
        // A whole number travels in a register.
        let whole = if let Value::Int(number) = *slots.get(slot)? { Some(number) } else { None };
        let other = if whole.is_none() { slots.take(slot)? } else { Value::Null };
        if self.memory.cursors.len() > frame.cursors {
            self.memory.cursors.truncate(frame.cursors);
        }
        self.memory.stack[frame.base..][..frame.code.locals.len()]
            .iter_mut()
            .filter(|slot| !matches!(slot, Some(Value::Int(_))))
            .for_each(release_memory);
        let Some(to) = frame.result else { return Ok(Some(whole.map_or(other, Value::Int))) };
        if let Some(caller) = self.frames.pop() {
            self.spare.push(std::mem::replace(&mut frame.code, caller.code));
            (frame.next, frame.base, frame.cursors) = (caller.next, caller.base, caller.cursors);
            (frame.result, frame.calls) = (caller.result, caller.calls);
            match (frame.slots(&mut self.memory).place(to), whole) {
                (Some(Value::Int(old)), Some(number)) => *old = number,
                (place, _) => *place = Some(whole.map_or(other, Value::Int)),
            }
        }
        Ok(None)
    }

    pub fn is_quiet(&self) -> bool {
        self.guards.last().is_some_and(|guard| guard.is_quiet)
    }

    /// The variables of the innermost running function. One that is not set yet has no value.
    pub fn locals(&self) -> impl Iterator<Item = (&Name, Option<&Value>)> {
        self.frames.last().into_iter().flat_map(|frame| {
            frame.code.locals.iter().zip(self.memory.stack[frame.base..].iter().map(Option::as_ref))
        })
    }
}
