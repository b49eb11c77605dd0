//! What is running: frames and guards, and the way out after an error.
//!
//! Calls live in a list and not on Rust's stack, so deep recursion cannot overflow it.
//!
//! What keeps it fast:
//!
//! - An instruction first tries its short cut in `registers`. Otherwise it goes the `general` way,
//!   which has all errors and limits.
//! - A short cut calls no function, so the loop's state stays in the processor's registers. A frame
//!   of more than 256 registers takes no short cuts.
//! - A statement borrows the variables that it names as its registers. So a loop outside any function
//!   is as fast as one inside.
//! - Lists and texts are shared until they are changed. A temporary is emptied when it is read, so a
//!   list with one name is changed in place.
//! - Memory is measured only when enough has been allocated to pass the limit.

mod calls;
mod control;
mod diagnosis;
mod general;
mod in_place;
mod memory;
mod mutation;
mod registers;
mod run;

use std::mem::discriminant;
use std::sync::Arc;

pub use memory::Global;
use memory::Memory;
use run::Run;

use super::code::{Code, Guarded, Slot};
use super::evidence::{Counting, Notebook};
use super::program::Program;
use super::{EvalError, Failure, Interpreter, Request, Task, Value, World, first_value};
use crate::language::Name;
use crate::text::Place;
use crate::work::price;

/// A larger stack is given back when nothing runs.
const KEPT_REGISTERS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Machine {
    pub memory: Memory,
    frames: Vec<Frame>,
    /// How many of the frames are no call.
    statements: usize,
    guards: Vec<Guard>,
    counts: Vec<Counting>,
    notebooks: Vec<Notebook>,
    /// Where in the stack the value goes that the session is to supply.
    awaited: usize,
}

/// A running function or statement.
#[derive(Clone, Copy, Debug)]
struct Frame {
    /// Its code's position in the program, and its next instruction.
    code: usize,
    next: usize,
    /// Where in the stack its registers start, and where its caller wants the result.
    base: usize,
    result: usize,
}

/// How much there is of everything that an error unwinds.
#[derive(Clone, Copy, Debug)]
pub struct Height {
    frames: usize,
    statements: usize,
    loans: usize,
    guards: usize,
    counts: usize,
    notebooks: usize,
}

#[derive(Clone, Debug)]
struct Guard {
    kind: Guarded,
    before: Height,
    is_quiet: bool,
}

/// Why an instruction did not finish. It is small, because every instruction may give one.
pub enum Snag {
    Unset(Slot),
    Error(Box<EvalError>),
    /// A built-in function has no value until the session has done this.
    Waits(Box<Task>),
}

impl<E: Into<EvalError>> From<E> for Snag {
    #[cold]
    fn from(error: E) -> Self {
        Self::Error(Box::new(error.into()))
    }
}

/// Why the loop was left.
enum Pause {
    Done(Value),
    Ask(Box<Request>),
    /// The program must not change while the loop reads it.
    Define(u32, Arc<Code>),
}

impl Frame {
    /// The instruction that was begun last.
    fn at(&self) -> usize {
        self.next.saturating_sub(1)
    }

    fn place(&self, code: &Code) -> Place {
        Place::new(&code.source, code.spans[self.at()])
    }
}

impl Machine {
    fn height(&self) -> Height {
        Height {
            frames: self.frames.len(),
            statements: self.statements,
            loans: self.memory.loans.len(),
            guards: self.guards.len(),
            counts: self.counts.len(),
            notebooks: self.notebooks.len(),
        }
    }

    /// The user's variables that are set, oldest first.
    pub fn variables<'a>(
        &'a self,
        program: &'a Program,
    ) -> impl Iterator<Item = (&'a Name, &'a Value)> {
        let all = program
            .globals
            .names
            .iter()
            .zip(0..)
            .map(|(name, global)| (name, self.memory.global(global)));
        all.filter(|(name, value)| discriminant(*value) != discriminant(&first_value(name)))
    }

    /// A top-level statement has its own passes. What the last one left unpaid is less than a command.
    pub fn renew_budget(&mut self) {
        if self.frames.is_empty() {
            self.memory.budget = memory::Budget::default();
        }
    }
}

impl Interpreter {
    fn code(&self, frame: &Frame) -> &Code {
        &self.program.code[frame.code]
    }

    fn load(&mut self, code: &Arc<Code>) -> usize {
        self.program.load(code, |at| self.machine.frames.iter().any(|frame| frame.code == at))
    }

    /// Puts code that has no caller on top of whatever is running, and gives the height before.
    #[inline]
    pub(super) fn enter(&mut self, code: &Arc<Code>, arguments: &[Value]) -> Height {
        let (before, outer) = (self.machine.height(), self.machine.frames.last());
        let base = outer.map_or(registers::WINDOW, |outer| outer.base + self.code(outer).size);
        let frame = Frame { code: self.load(code), next: 0, base, result: base };
        let Machine { memory, frames, statements, .. } = &mut self.machine;
        let top = base + code.size.max(registers::WINDOW);
        if memory.stack.len() < top {
            memory.stack.resize(top, Value::Unset);
        }
        let values = arguments.iter().chain(&code.start[arguments.len()..]);
        for (register, value) in memory.stack[base..].iter_mut().zip(values) {
            register.set(value.clone());
        }
        for (&global, at) in code.borrowed.iter().zip(base..) {
            memory.lend(global, at);
        }
        frames.push(frame);
        *statements += 1;
        before
    }

    /// Drops all that was begun above a height.
    #[inline]
    pub fn unwind(&mut self, height: Height) {
        let machine = &mut self.machine;
        machine.memory.take_back(height.loans);
        while machine.frames.len() > height.frames
            && let Some(frame) = machine.frames.pop()
        {
            let size = self.program.code[frame.code].size;
            registers::release_all(&mut machine.memory.stack[frame.base..][..size]);
        }
        machine.statements = height.statements;
        machine.guards.truncate(height.guards);
        machine.counts.truncate(height.counts);
        machine.notebooks.truncate(height.notebooks);
        if machine.frames.is_empty() && machine.memory.stack.len() > KEPT_REGISTERS {
            machine.memory.stack = Vec::new();
        }
    }

    /// Goes on at an instruction of the frame that a guard stands in.
    fn go_on(&mut self, before: Height, target: u32) -> Option<&Frame> {
        self.unwind(before);
        self.machine.frames.last_mut()?.next = target as usize;
        self.machine.frames.last()
    }

    /// After an error: goes on behind the nearest `expect error` above `floor`, and gives its place.
    pub fn recover(&mut self, floor: Height) -> Option<Place> {
        let guards = self.machine.guards.get(floor.guards..)?;
        let (before, end, span) = guards.iter().rev().find_map(|guard| match guard.kind {
            Guarded::Catch(end, span) => Some((guard.before, end, span)),
            _ => None,
        })?;
        let frame = *self.go_on(before, end)?;
        self.machine.memory.budget.owe(price::CAUGHT_ERROR);
        Some(Place::new(&self.code(&frame).source, span))
    }

    /// Runs until the session has something to do.
    #[inline]
    pub fn resume(&mut self, world: &dyn World) -> Result<Request, Box<Failure>> {
        while let Some(&Frame { code, next, base, .. }) = self.machine.frames.last() {
            let Self { machine, program } = self;
            let (code, meter) = (&program.code[code], world.meter());
            let mut run = Run { machine, program, world, meter, code, base, next };
            let paused = run.run();
            let next = run.next;
            machine.frames.last_mut().into_iter().for_each(|frame| frame.next = next);
            match paused {
                Ok(Pause::Done(value)) => return Ok(Request::Done(value)),
                Ok(Pause::Ask(request)) => return Ok(*request),
                Ok(Pause::Define(function, code)) => self.define_function(function, &code),
                Err(Snag::Waits(task)) => {
                    let frame = self.machine.frames[self.machine.frames.len() - 1];
                    return Ok(Request::Task(*task, frame.place(self.code(&frame))));
                }
                Err(snag) => self.fail(snag, world)?,
            }
        }
        Ok(Request::Done(Value::Null))
    }

    /// Gives the built-in function that waits its value.
    pub fn supply(&mut self, value: Value) {
        self.machine.memory.stack[self.machine.awaited].set(value);
    }

    fn define_function(&mut self, function: u32, code: &Arc<Code>) {
        self.machine.memory.fixed_bytes += code.bytes();
        self.machine.memory.fixed_bytes -= self.program.definition(function).map_or(0, Code::bytes);
        let at = self.load(code);
        self.program.define(function, at);
    }

    /// Gives the failure, unless a rehearsal may pass over it.
    fn fail(&mut self, snag: Snag, world: &dyn World) -> Result<(), Box<Failure>> {
        let failure = self.diagnose(snag, world);
        let stands = failure.error.is_a_slip()
            || matches!(failure.error, EvalError::NotACondition(_) | EvalError::Halt(_));
        match (self.machine.guards.last(), &failure.error) {
            (Some(&Guard { kind: Guarded::Rehearsal(start), before, .. }), _) if !stands => {
                self.go_on(before, start);
                return Ok(());
            }
            // A misspelt command is refused too, but `expect error` must not pass for it.
            (_, EvalError::Syntax(error)) if error.is_unknown_command() => {
                self.machine.guards.clear();
            }
            _ => {}
        }
        Err(Box::new(failure))
    }

    pub fn is_quiet(&self) -> bool {
        self.machine.guards.last().is_some_and(|guard| guard.is_quiet)
    }

    /// The variables that the innermost frame has set, if it is a function's.
    pub fn locals(&self) -> impl Iterator<Item = (&Name, &Value)> {
        let function = self.machine.frames.last().filter(|frame| self.code(frame).name.is_some());
        function.into_iter().flat_map(|frame| {
            let all =
                self.code(frame).variables.iter().zip(&self.machine.memory.stack[frame.base..]);
            all.filter(|(_, value)| value.if_set().is_some())
        })
    }
}
