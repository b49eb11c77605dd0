//! What the rest of the program does with the interpreter.

use std::sync::Arc;

use super::heap::NearHalves;
use super::machine::{Height, Machine};
use super::{Data, Failure, Request, Trace, World};
use crate::language::{Expr, Name, Statement};
use crate::limits::Limit;
use crate::text::{Place, Source};

/// Its machine is made when it is first needed, so an empty one costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Interpreter(Option<Box<Machine>>);

/// An expression with parameters, compiled once to be worked out many times.
#[derive(Clone, Copy, Debug)]
pub struct Formula(u32);

/// One of the user's global variables.
pub struct Variable {
    pub name: Name,
    /// The name of its value's class, such as `int`, `function`, `type` or `module`.
    pub class: String,
    /// As they were typed, if it is a function.
    pub parameters: Option<Vec<String>>,
    /// Its value as it would be typed, cut short.
    pub summary: String,
    /// What may follow it after a dot. A method ends with `(`.
    pub members: Vec<String>,
}

impl Interpreter {
    /// For a student's code. It lacks these functions of a script's, and only its work bounds a loop.
    pub fn confined(barred: &'static [&'static str], memory: Limit) -> Self {
        let mut machine = Machine::new(barred, memory);
        machine.limits_passes = false;
        Self(Some(Box::new(machine)))
    }

    /// Leaves every draw to [`Task::Draw`](super::Task::Draw), also after `random.seed`.
    pub fn ignore_seeds(&mut self, ignores: bool) {
        self.machine().heap.ignores_seeds = ignores;
    }

    /// From now on, what this gives learns of each rounding that could have gone either way.
    pub fn watch_rounding(&mut self) -> NearHalves {
        self.machine().heap.near_halves.insert(NearHalves::default()).clone()
    }

    fn machine(&mut self) -> &mut Machine {
        self.0.get_or_insert_with(|| Box::new(Machine::new(&[], Limit::VariableBytes)))
    }

    /// Leaves all calls of a function to the [`World`].
    pub fn delegate(&mut self, name: &Name) {
        self.machine().delegate(name);
    }

    /// Whether `print` gives the `repr` of a program's own objects, which runs their code again.
    pub fn describe_printed_objects(&mut self, is_wanted: bool) {
        self.machine().heap.describes_printed_objects = is_wanted;
    }

    /// Starts a statement, which [`Self::resume`] then runs. However that ends, the caller must
    /// [`Self::unwind`] to the height that this gives. The source says whether it is Python alone.
    pub fn begin(&mut self, statement: &Statement, source: &Arc<Source>) -> Height {
        self.machine().begin(statement, source)
    }

    /// Like [`Self::begin`], for a call of a global function.
    pub fn begin_call(&mut self, function: &Name, arguments: &[Data]) -> Height {
        self.machine().begin_call(function, arguments)
    }

    /// Goes on with what was begun last, until that ends or has a task.
    pub fn resume(&mut self, world: &dyn World) -> Result<Request, Box<Failure>> {
        self.machine().resume(world)
    }

    /// Answers the latest task.
    pub fn supply(&mut self, answer: &Data) {
        self.machine().supply(answer);
    }

    /// Answers `Task::Import` with the user's file, if there is one.
    pub fn supply_module(&mut self, file: Option<Arc<Source>>) {
        self.machine().supply_module(file);
    }

    pub fn unwind(&mut self, height: Height) {
        self.machine().unwind(height);
    }

    /// Goes on after the innermost `expect error` above `floor`, if there is one, and gives its place.
    pub fn recover(&mut self, floor: Height) -> Option<Place> {
        self.machine().recover(floor)
    }

    /// The calls and loops around the latest task or failure. Call it before unwinding.
    pub fn trace(&self) -> Trace {
        self.0.as_ref().map(|machine| machine.trace()).unwrap_or_default()
    }

    /// Whether the latest task stands under `quiet`.
    pub fn is_quiet(&self) -> bool {
        self.0.as_ref().is_some_and(|machine| machine.is_quiet())
    }

    /// The expression is a script's. Its parameters hide the session's variables.
    pub fn formula(&mut self, expr: &Expr, parameters: &[Name], source: &Arc<Source>) -> Formula {
        Formula(self.machine().formula(expr, parameters, source))
    }

    /// A formula may run no command, not even through a function, and may not ask or draw.
    pub fn evaluate(
        &mut self,
        formula: Formula,
        arguments: &[Data],
        world: &dyn World,
    ) -> Result<Data, Box<Failure>> {
        self.machine().evaluate(formula.0, arguments, world)
    }

    /// Like [`Self::evaluate`], and much quicker, for a condition on whole numbers. Instructions
    /// that take their short cut cost no work here, so the caller pays for those.
    pub fn test(
        &mut self,
        formula: Formula,
        arguments: &[i64],
        world: &dyn World,
    ) -> Result<bool, Box<Failure>> {
        self.machine().test(formula.0, arguments, world)
    }

    /// Lets a `def`, a `class` or an `import` take effect. What its defaults or a class's body would
    /// print is dropped, and it is an error if they would run a command, ask or draw.
    pub fn declare(
        &mut self,
        statement: &Statement,
        source: &Arc<Source>,
        world: &dyn World,
    ) -> Result<(), Box<Failure>> {
        let height = self.begin(statement, source);
        let ended = self.machine().finish_alone(world);
        self.unwind(height);
        ended.map(drop)
    }

    /// A variable that the code so far reads from outside its functions, and that nothing sets.
    pub fn unset_name(&self) -> Option<String> {
        self.0.as_ref()?.unset_name()
    }

    /// The loop passes and calls of the latest top-level statement.
    pub fn passes(&self) -> u64 {
        self.0.as_ref().map_or(0, |machine| machine.passes)
    }

    /// Whether what is still in use takes more than this.
    pub fn holds_more_than(&mut self, bytes: usize) -> bool {
        if self.bytes() > bytes {
            self.machine().collect_if_idle();
        }
        self.bytes() > bytes
    }

    /// About how much a copy of it takes.
    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |machine| machine.heap.bytes())
    }

    /// Sets a global variable, or with `None` unsets it.
    pub fn define(&mut self, name: &Name, value: Option<&Data>) {
        self.machine().define(name, value);
    }

    /// A copy of a global variable's value. `None` if it is not set.
    pub fn value(&self, name: &str) -> Option<Result<Data, Limit>> {
        self.0.as_ref()?.value(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.as_ref().is_some_and(|machine| machine.own_global(name).is_some())
    }

    /// All that the user has set, in the order in which they were first named. The prompt's `_`,
    /// which each shown value sets until the user does, is left out.
    pub fn variables(&self) -> Vec<Variable> {
        self.0.as_ref().map(|machine| machine.variables()).unwrap_or_default()
    }

    /// The text of one of the user's functions.
    pub fn definition(&self, name: &str) -> Option<Place> {
        self.0.as_ref()?.definition(name)
    }

    /// All variables as JSON, with what they share, for [`Self::restore`]. Functions, classes and
    /// modules are saved by name, and a variable that holds anything else, such as a generator, is
    /// left out.
    pub fn save(&self) -> String {
        self.0.as_ref().map(|machine| machine.save()).unwrap_or_default()
    }

    /// Call it once the functions and classes are declared. Says whether the text was sound.
    pub fn restore(&mut self, saved: &str) -> bool {
        self.machine().restore(saved)
    }

    /// A number that grows whenever code has run which may have changed a variable.
    pub fn revision(&self) -> u64 {
        self.0.as_ref().map_or(0, |machine| machine.revision)
    }
}
