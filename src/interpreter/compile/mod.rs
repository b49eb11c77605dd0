//! From the syntax tree to instructions. Each function is one unit, with registers of its own:
//! first its parameters, then its closure's cells, its other variables, and temporary values.

mod calls;
mod conditions;
mod definitions;
mod displays;
mod expressions;
mod guards;
mod loops;
mod mirrors;
mod patterns;
mod script;
mod statements;
mod survey;
mod variables;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use survey::Survey;
use variables::{Assigned, Scope};

use super::EvalError;
use super::code::{
    Guard, Guarded, LoopNote, Op, Parameter, Program, Rare, Register, ScriptOp, Storage, Unit,
    WINDOW,
};
use super::heap::Heap;
use super::value::{Handle, Value};
use crate::language::{Definition, Expr, Kind, Name, Statement};
use crate::text::{Source, Span};

/// The registers above these are kept free, so that an instruction may name those after its own.
const USABLE_REGISTERS: usize = WINDOW - 8;

/// What all units of one text have in common.
pub struct Context<'a> {
    pub heap: &'a mut Heap,
    pub program: &'a mut Program,
    pub source: &'a Arc<Source>,
    pub module: Handle,
    /// The functions of a script's that are withheld.
    pub barred: &'static [&'static str],
}

/// A place in the code that jumps can name before it is known.
#[derive(Clone, Copy)]
struct Label(usize);

/// What `break`, `continue` and `return` have to pass on their way out.
#[derive(Clone, Copy)]
enum Enclosing {
    Loop {
        again: Label,
        exit: Label,
    },
    /// The register after `link` keeps a result meanwhile.
    Finally {
        block: Label,
        link: Register,
    },
}

struct Compiler<'a, 'c> {
    context: &'a mut Context<'c>,
    ops: Vec<Op>,
    spans: Vec<Span>,
    labels: Vec<u32>,
    jumps: Vec<(usize, Label)>,
    guards: Vec<Guard>,
    loops: Vec<LoopNote>,
    enclosing: Vec<Enclosing>,
    /// The errors that the `except` blocks around here are handling.
    handling: Vec<Register>,

    survey: Survey,
    is_function: bool,
    /// How the names of the functions and classes that are made here start.
    prefix: String,
    /// The class around here, whose name goes in front of private ones.
    class_name: Option<Name>,
    first_parameter: Option<Name>,
    variables: HashMap<Name, Storage>,
    /// The registers that copy global variables, by their slots.
    mirrors: HashMap<u32, Register>,
    /// The comprehensions and the classes around here, outermost first.
    scopes: Vec<Scope>,
    assigned: Assigned,
    /// The variables that may be read before they are set.
    checked: Vec<Register>,
    /// The first register that is no variable's, the first free one, and the most that were in use.
    first_temporary: usize,
    top: usize,
    most_registers: usize,

    /// The parts of a condition whose values are noted.
    noted: HashSet<Span>,
    /// Inside `where`: the kind of outcome, and how many scopes lie outside the filter.
    filter: Option<(Kind, usize)>,
}

impl Context<'_> {
    /// Top-level statements. The unit gives back `result`.
    pub fn block(&mut self, statements: &[Statement], result: Value) -> Arc<Unit> {
        let mut compiler = Compiler::new(self, Survey::default());
        if let [only] = statements {
            compiler.mirror_globals(only);
        }
        compiler.block(statements);
        let register = compiler.temporary();
        let end = statements.last().map(|last| last.span).unwrap_or_default();
        compiler.constant(register, result, end);
        compiler.emit(Op::Return(register), end);
        compiler.finish(None, Vec::new())
    }

    /// The values of literals.
    pub fn literals<'e>(&mut self, all: impl Iterator<Item = &'e Expr>) -> Vec<Value> {
        let mut compiler = Compiler::new(self, Survey::default());
        all.map(|literal| compiler.literal(literal).unwrap_or(Value::None)).collect()
    }

    /// A function that stands alone.
    pub fn function(&mut self, function: &Definition) -> Arc<Unit> {
        Compiler::new(self, Survey::default()).function_unit(function).0
    }
}

impl<'a, 'c> Compiler<'a, 'c> {
    fn new(context: &'a mut Context<'c>, survey: Survey) -> Self {
        Self {
            context,
            ops: Vec::new(),
            spans: Vec::new(),
            labels: Vec::new(),
            jumps: Vec::new(),
            guards: Vec::new(),
            loops: Vec::new(),
            enclosing: Vec::new(),
            handling: Vec::new(),
            survey,
            is_function: false,
            prefix: String::new(),
            class_name: None,
            first_parameter: None,
            variables: HashMap::new(),
            mirrors: HashMap::new(),
            scopes: Vec::new(),
            assigned: Assigned::NONE,
            checked: Vec::new(),
            first_temporary: 0,
            top: 0,
            most_registers: 0,
            noted: HashSet::new(),
            filter: None,
        }
    }

    fn is_script(&self) -> bool {
        !self.context.source.is_python()
    }

    fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    fn emit(&mut self, op: Op, span: Span) {
        self.ops.push(op);
        self.spans.push(span);
    }

    fn rare(&mut self, rare: Rare, span: Span) {
        self.emit(Op::Rare(self.context.program.rare.len() as u32), span);
        self.context.program.rare.push(Arc::new(rare));
    }

    fn script_op(&mut self, op: ScriptOp, span: Span) {
        self.rare(Rare::Script(op), span);
    }

    fn unsupported(&mut self, what: &str, span: Span) {
        self.rare(Rare::Fail(EvalError::Unsupported(what.to_owned())), span);
    }

    fn constant(&mut self, to: Register, value: Value, span: Span) {
        let op = match value {
            Value::None => Op::None(to),
            Value::Int(number) if let Ok(small) = number.try_into() => Op::Int(to, small),
            _ => {
                self.context.heap.constants.push(value);
                Op::Constant(to, self.context.heap.constants.len() as u32 - 1)
            }
        };
        self.emit(op, span);
    }

    fn copy(&mut self, to: Register, from: Register, span: Span) {
        if to != from {
            self.emit(Op::Move(to, from), span);
        }
    }

    fn label(&mut self) -> Label {
        self.labels.push(self.here());
        Label(self.labels.len() - 1)
    }

    fn place(&mut self, label: Label) {
        self.labels[label.0] = self.here();
    }

    /// The instruction's offset is filled in at the end.
    fn jump(&mut self, op: Op, target: Label, span: Span) {
        self.jumps.push((self.ops.len(), target));
        self.emit(op, span);
    }

    /// Past the last one, all get the same register, and [`Self::finish`] refuses the unit.
    fn temporary(&mut self) -> Register {
        self.temporaries(1)
    }

    fn temporaries(&mut self, count: usize) -> Register {
        let first = self.top.min(USABLE_REGISTERS) as Register;
        self.top += count;
        self.most_registers = self.most_registers.max(self.top);
        first
    }

    /// Frees the temporary registers that `compile` takes.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let top = self.top;
        let result = compile(self);
        self.top = top;
        result
    }

    /// The instructions that `compile` adds.
    fn stretch(&mut self, compile: impl FnOnce(&mut Self)) -> Range<u32> {
        let start = self.here();
        compile(self);
        start..self.here()
    }

    fn guard(&mut self, range: Range<u32>, kind: Guarded) {
        self.guards.push(Guard { range, kind });
    }

    /// Only now is it known what must come first, so that is put last.
    fn prologue(&mut self, parameters: usize) -> u32 {
        let (entry, span) = (self.here(), self.spans.first().copied().unwrap_or_default());
        if self.most_registers > USABLE_REGISTERS {
            self.unsupported("this many variables or arguments at once", span);
            return entry;
        }
        self.checked.retain(|&register| usize::from(register) >= parameters);
        if self.checked.is_empty() {
            return 0;
        }
        for register in std::mem::take(&mut self.checked) {
            self.emit(Op::Unset(register), span);
        }
        self.emit(Op::Begin(self.here() + 1), span);
        entry
    }

    fn finish(mut self, function: Option<&Definition>, parameters: Vec<Parameter>) -> Arc<Unit> {
        let entry = self.prologue(parameters.len());
        for &(at, label) in &self.jumps {
            if let Some(offset) = self.ops[at].offset_mut() {
                *offset = self.labels[label.0] as i32 - at as i32 - 1;
            }
        }
        let mut variables: Vec<Name> = self.variables.into_keys().collect();
        variables.sort_unstable();
        let start = self.context.program.end();
        let unit = Unit {
            name: function.map(|function| function.name.clone()).unwrap_or_default(),
            qualified: Name::new(self.prefix.trim_end_matches(".<locals>.")),
            is_function: self.is_function,
            module: self.context.module,
            source: Arc::clone(self.context.source),
            text: function.map(|function| function.text).unwrap_or_default(),
            doc: function.and_then(|function| definitions::docstring(&function.body)),
            start,
            entry: start + entry,
            spans: self.spans,
            parameters,
            variables,
            free: self.survey.free().cloned().collect(),
            registers: self.most_registers.min(WINDOW),
            guards: self.guards,
            loops: self.loops,
        };
        self.context.program.add(unit, &self.ops)
    }
}
