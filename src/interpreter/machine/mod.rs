//! The machine: one loop over registers, and what it leaves that loop for. All its state is plain
//! data, so it can stop anywhere and be copied.

mod binding;
mod calls;
mod errors;
mod execute;
mod formulas;
mod imports;
mod quick;
mod rare;
mod saving;
mod script;
mod trace;
mod variables;

use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use errors::Origin;
use execute::Pause;

use super::code::{Program, Register, WINDOW};
use super::compile::Context;
use super::evidence::{Counting, Notebook};
use super::heap::{Answer, Heap, Module, TANK};
use super::modules::MAIN;
use super::trap::{Attempt, Trap};
use super::value::{Handle, Value};
use super::{Data, Failure, Request, Task, World};
use crate::language::{Name, Statement, StatementKind};
use crate::limits::Limit;
use crate::text::Source;
use crate::work::price;

/// The next instruction, and where the registers start in the stack.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    next: u32,
    base: u32,
}

/// A caller that waits.
#[derive(Clone, Copy, Debug)]
struct Frame {
    caller: Position,
    /// Where in the stack the result goes.
    result: u32,
    wants: Wants,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wants {
    Result,
    /// The new object, which lies just under the registers of its `__init__`.
    Object,
    /// The next item of the generator that lies just under its own registers.
    Item,
    /// The answer to a question of an operation, which is then tried again.
    Answer,
    /// The caller is the session, and no error passes this frame.
    Outside,
}

/// An operation that waits for the answer to its last question.
#[derive(Clone, Debug)]
struct Waiting {
    depth: usize,
    answers: Vec<Answer>,
}

/// How things stood before something was begun.
#[derive(Clone, Copy, Debug)]
pub struct Height {
    frames: usize,
    units: usize,
    rare: usize,
    constants: usize,
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub heap: Heap,
    program: Program,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    current: Position,
    most_frames: usize,
    /// Loop passes and calls under the current top-level statement.
    pub passes: u64,
    pub limits_passes: bool,
    pub revision: u64,
    barred: &'static [&'static str],

    // Each of these lies at the depth of frames that it names.
    waiting: Vec<Waiting>,
    counts: Vec<(usize, Counting)>,
    notebooks: Vec<(usize, Notebook)>,

    /// Where the error that was caught last came from.
    origin: Option<Origin>,
    /// `last`, which is copied in only when it changes.
    facts: Option<(Data, Value)>,
    /// The session's answer to `Task::Import`.
    supplied_module: Option<Option<Arc<Source>>>,
    /// For each function that [`Self::begin_call`] has called, the formula that does so.
    callers: HashMap<Name, u32>,
    /// Room for a call's arguments, which is kept for the next.
    arguments: Vec<Value>,
}

impl Index<Register> for Machine {
    type Output = Value;

    fn index(&self, register: Register) -> &Value {
        &self.stack[self.current.base as usize + usize::from(register)]
    }
}

impl IndexMut<Register> for Machine {
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.stack[self.current.base as usize + usize::from(register)]
    }
}

impl Machine {
    pub fn new(barred: &'static [&'static str], memory: Limit) -> Self {
        let mut heap = Heap::new(memory);
        heap.add_module(Module { name: "__main__".into(), ..Module::default() });
        heap.add_module(Module { name: "<prelude>".into(), is_library: true, ..Module::default() });
        Self {
            heap,
            program: Program::default(),
            stack: Vec::new(),
            frames: Vec::new(),
            current: Position::default(),
            most_frames: Limit::Calls.max() as usize,
            passes: 0,
            limits_passes: true,
            revision: 0,
            barred,
            waiting: Vec::new(),
            counts: Vec::new(),
            notebooks: Vec::new(),
            origin: None,
            facts: None,
            supplied_module: None,
            callers: HashMap::new(),
            arguments: Vec::new(),
        }
    }

    fn compiler<'a>(&'a mut self, source: &'a Arc<Source>, module: Handle) -> Context<'a> {
        Context {
            heap: &mut self.heap,
            program: &mut self.program,
            source,
            module,
            barred: self.barred,
        }
    }

    fn height(&self) -> Height {
        Height {
            frames: self.frames.len(),
            units: self.program.units.len(),
            rare: self.program.rare.len(),
            constants: self.heap.constants.len(),
        }
    }

    pub fn begin(&mut self, statement: &Statement, source: &Arc<Source>) -> Height {
        let height = self.height();
        let unit = self.compiler(source, MAIN).block(std::slice::from_ref(statement), Value::None);
        self.heap.program_name.clone_from(&source.name);
        if !matches!(statement.kind, StatementKind::Command(_)) {
            self.revision += 1;
        }
        self.enter_from_outside(unit.entry);
        height
    }

    fn enter_from_outside(&mut self, next: u32) {
        let mut base = self.current.base + WINDOW as u32;
        if self.frames.is_empty() {
            (base, self.passes) = (0, 0);
        }
        self.push_frame(Position { next, base }, 0, Wants::Outside);
    }

    fn push_frame(&mut self, callee: Position, result: u32, wants: Wants) {
        self.frames.push(Frame { caller: self.current, result, wants });
        self.current = callee;
        execute::window(&mut self.stack, callee.base as usize);
    }

    pub fn resume(&mut self, world: &dyn World) -> Result<Request, Box<Failure>> {
        self.run(Ok(None), world)
    }

    /// `step` is how the last pause was served.
    fn run(
        &mut self,
        mut step: Attempt<Option<Request>>,
        world: &dyn World,
    ) -> Result<Request, Box<Failure>> {
        loop {
            step = match step {
                Ok(Some(request)) => return Ok(request),
                Ok(None) => {
                    let pause = self.execute();
                    self.serve(pause, world)
                }
                Err(trap) => self.take_trap(trap)?,
            };
        }
    }

    fn serve(&mut self, pause: Pause, world: &dyn World) -> Attempt<Option<Request>> {
        let request = match pause {
            Pause::Trap(trap) => return Err(trap),
            Pause::Settle { tries_again } => {
                self.settle(world)?;
                self.current.next -= u32::from(tries_again);
                return Ok(None);
            }
            Pause::Return(value) => return self.give_back(value),
            Pause::TooDeep => {
                self.check_depth()?;
                self.current.next -= 1;
                return Ok(None);
            }
            Pause::UnknownGlobal(slot) => {
                self.find_built_in(slot)?;
                self.current.next -= 1;
                return Ok(None);
            }
            Pause::UnsetVariable => return Err(self.unset_variable()),
            Pause::Call { callee, first, start, count } => {
                self.plain_call(callee, first, start, count, world).map(|()| None)?
            }
            Pause::Method { first, count, name } => {
                let callee = self.heap.attribute(self[first], name)?;
                self.plain_call(callee, first, first + 1, count, world).map(|()| None)?
            }
            Pause::Rare(index) => {
                let rare = Arc::clone(&self.program.rare[index as usize]);
                self.heap.charge(price::RARE_INSTRUCTION)?;
                self.rare(&rare, world)?
            }
        };
        self.heap.forget_answers();
        Ok(request)
    }

    /// Pays for the work so far, which also notices Stop, and collects the rubbish if that is due.
    fn settle(&mut self, world: &dyn World) -> Attempt<()> {
        let collected = if self.heap.is_collection_due() { self.collect() } else { Ok(()) };
        let spent = TANK - std::mem::replace(self.heap.fuel.get_mut(), TANK);
        world.meter().spend(spent as u64)?;
        let passes = if self.limits_passes { self.passes } else { 0 };
        Ok(collected.and(Limit::LoopPasses.check(passes))?)
    }

    /// A running statement collects by itself, where it is safe to.
    pub fn collect_if_idle(&mut self) {
        if self.frames.is_empty() {
            // With nothing running, there is nothing for a limit to stop.
            self.collect().ok();
        }
    }

    /// Registers that no frame has are cleared, so that no handle outlives its object.
    fn collect(&mut self) -> Result<(), Limit> {
        let mut above = self.stack.len();
        for position in self.positions().collect::<Vec<_>>() {
            let end = position.base as usize + self.program.locate(position.next).0.registers;
            self.stack[end.min(above)..above].fill(Value::Unset);
            above = (position.base as usize).saturating_sub(1);
        }
        let mut roots = self.stack.clone();
        roots.retain(|value| *value != Value::Unset);
        roots.extend(
            self.waiting.iter().flat_map(|waiting| &waiting.answers).flat_map(Answer::values),
        );
        roots.extend(self.origin.as_ref().map(|origin| origin.error));
        roots.extend(self.facts.as_ref().map(|(_, facts)| *facts));
        self.heap.collect(roots, self.program.bytes())
    }

    /// Where each running piece of code stands, innermost first.
    fn positions(&self) -> impl Iterator<Item = Position> {
        let callers = self.frames.iter().skip(1).rev().map(|frame| frame.caller);
        std::iter::once(self.current).filter(|_| !self.frames.is_empty()).chain(callers)
    }

    /// The generator whose frame is on top, if any.
    fn running_generator(&self) -> Option<Handle> {
        let is_resumed = self.frames.last()?.wants == Wants::Item;
        if is_resumed { self.stack[self.current.base as usize - 1].row() } else { None }
    }

    fn pop_frame(&mut self) -> Option<Frame> {
        if let Some(generator) = self.running_generator() {
            self.heap.rows[generator][1] = execute::ENDED;
        }
        let frame = self.frames.pop()?;
        self.current = frame.caller;
        Some(frame)
    }

    /// Leaves this many frames, and the one on top in the middle of no expression.
    fn drop_frames(&mut self, depth: usize) {
        while self.frames.len() > depth {
            let is_prelude = |_: &Handle| {
                self.program.locate(self.current.next).0.module == super::modules::PRELUDE
            };
            let generator = self.running_generator().filter(is_prelude);
            self.pop_frame();
            if let Some(generator) = generator {
                self.heap.rows[generator][1] = execute::BROKEN;
            }
        }
        self.heap.forget_answers();
        self.waiting.retain(|waiting| waiting.depth < depth);
        if self.waiting.is_empty() {
            self.heap.being_written.clear();
        }
        self.counts.retain(|(at, _)| *at < depth);
        self.notebooks.retain(|(at, _)| *at < depth);
    }

    pub fn unwind(&mut self, height: Height) {
        self.drop_frames(height.frames);
        if self.frames.is_empty() {
            self.stack.truncate(WINDOW);
            self.stack.fill(Value::Unset);
            self.origin = None;
        }
        // A statement that has made no function leaves no code behind.
        if self.program.units.len() == height.units + 1
            && !self.program.units[height.units].is_function
        {
            self.program.units.pop();
            self.program.rare.truncate(height.rare);
            self.heap.constants.truncate(height.constants);
        }
    }

    pub fn supply(&mut self, answer: &Data) {
        let value = self.heap.value_of(answer);
        self.heap.answers.push(Answer { callee: None, subject: Value::Unset, value });
        self.try_again();
    }

    pub fn supply_module(&mut self, file: Option<Arc<Source>>) {
        self.supplied_module = Some(file);
        self.try_again();
    }

    fn try_again(&mut self) {
        self.heap.answers_used.set(0);
        self.current.next -= 1;
    }

    fn request(&self, task: Task) -> Attempt<Option<Request>> {
        if !self.counts.is_empty() && !matches!(task, Task::Import(_) | Task::Asserted) {
            return Err(Trap::from(script::not_repeatable(&task)));
        }
        Ok(Some(Request::Task(task, self.place())))
    }
}
