//! Compiled code: instructions on the registers of a frame.

use std::ops::Range;
use std::sync::Arc;

use super::EvalError;
use super::symbols::Symbol;
use super::value::Handle;
use crate::language::{
    Command, Comparison, Expr, Kind, Name, Operator, Passing, SessionVariable, Sign,
};
use crate::text::{Source, Span};

pub type Register = u8;
type R = Register;
/// How far a jump goes, from the instruction after it.
pub type Offset = i32;
/// How many registers a frame has. Each fits a byte, so none needs a bounds check.
pub const WINDOW: usize = 256;

/// `to = left OPERATOR right`.
#[derive(Clone, Copy, Debug)]
pub struct Operands<Right = R> {
    pub to: R,
    pub left: R,
    pub right: Right,
    pub in_place: bool,
}

/// Jumps if the comparison of `left` with `right` comes out as `wanted`.
#[derive(Clone, Copy, Debug)]
pub struct Test<Right = R> {
    pub wanted: bool,
    pub left: R,
    pub right: Right,
}

/// What the machine's loop does by itself. A result's register comes first.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move(R, R),
    Constant(R, u32),
    Int(R, i32),
    None(R),
    Unset(R),
    /// Fails if a function's variable is not set.
    Check(R),
    Global(R, u32),
    /// Like `Global`, but gives `Unset` unless the program has set it.
    OwnGlobal(R, u32),
    SetGlobal(R, u32),
    /// Puts a register's value into a new cell there.
    NewCell(R),
    Cell(R, R),
    /// The cell, and the value.
    SetCell(R, R),

    Add(Operands),
    Subtract(Operands),
    Multiply(Operands),
    Divide(Operands),
    FloorDivide(Operands),
    Remainder(Operands),
    Arithmetic(Operator, Operands),
    AddInt(Operands<i16>),
    SubtractInt(Operands<i16>),
    MultiplyInt(Operands<i16>),
    FloorDivideInt(Operands<i16>),
    RemainderInt(Operands<i16>),
    Unary(Sign, R, R),
    Compare(Comparison, R, R, R),

    Jump(Offset),
    /// Goes from the end of a unit of this length to its start.
    Begin(u32),
    /// Jumps if the value's truth is the one given. The next two work in the same way.
    If(bool, R, Offset),
    IfNone(bool, R, Offset),
    IfSet(bool, R, Offset),
    IfLess(Test, Offset),
    IfAtMost(Test, Offset),
    IfGreater(Test, Offset),
    IfAtLeast(Test, Offset),
    IfEqual(Test, Offset),
    IfNotEqual(Test, Offset),
    IfLessInt(Test<i8>, Offset),
    IfAtMostInt(Test<i8>, Offset),
    IfGreaterInt(Test<i8>, Offset),
    IfAtLeastInt(Test<i8>, Offset),
    IfEqualInt(Test<i8>, Offset),
    IfNotEqualInt(Test<i8>, Offset),
    /// Jumps to a `finally` block, and notes in the register where to come back to.
    Subroutine(R, Offset),

    Item(R, R, R),
    /// The container, the key and the value.
    SetItem(R, R, R),
    /// The container, and the first of the three bounds.
    Slice(R, R, R),
    Attribute(R, R, Symbol),
    /// The object, and the value.
    SetAttribute(R, R, Symbol),
    /// Fails if an object lacks a method, before the arguments have any effect.
    CheckMethod(R, Symbol),
    /// The first item, and how many.
    NewList(R, R, u8),
    NewTuple(R, R, u8),
    NewDict(R),
    /// A comprehension's or a display's own list or set, and an item.
    Append(R, R),
    /// The first of the items, how many, and what is unpacked.
    Unpack(R, u8, R),
    /// A field of an f-string. It has its format in the register after its value, or none.
    Format {
        value: R,
        conversion: Option<Conversion>,
        has_format: bool,
    },
    /// The first text, and how many.
    Join(R, R, u8),

    /// Makes a loop's state of the value in the first of three registers.
    Iterate(R),
    /// Jumps back to a loop's body, unless it has no more items.
    Next {
        to: R,
        state: R,
        body: Offset,
    },

    /// The function is in `first`, the arguments follow it, and the result comes back there.
    Call {
        first: R,
        count: u8,
    },
    CallGlobal {
        first: R,
        count: u8,
        slot: u32,
    },
    /// The object is in `first`.
    CallMethod {
        first: R,
        count: u8,
        name: Symbol,
    },
    Return(R),
    /// Ends the call of a generator's function, whose first registers are saved. Its name is a constant.
    NewGenerator {
        live: u8,
        name: u32,
    },
    Yield {
        item: R,
        live: u8,
    },

    /// One of the program's [`Rare`] instructions.
    Rare(u32),
}

const _: () = assert!(size_of::<Op>() == 8);

#[derive(Clone, Copy, Debug)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

/// What the machine leaves its loop for.
#[derive(Clone, Debug)]
pub enum Rare {
    Fail(EvalError),
    /// Its defaults follow `first`, where the function then is.
    NewFunction {
        first: R,
        unit: Arc<Unit>,
        cells: Vec<R>,
    },
    /// A call whose arguments are not all plain.
    Call {
        first: R,
        labels: Vec<ArgumentLabel>,
    },
    /// The parent, or `Unset`, is replaced by the class.
    NewClass(R, Name),
    /// What the class's own body has set, or `Unset`.
    ClassVariable {
        to: R,
        class: R,
        name: Symbol,
    },
    FinishClass(R),
    Import(R, Name),
    /// With the global variable that it is for, which may wait for a module that we lack.
    ImportName {
        to: R,
        module: R,
        name: Symbol,
        slot: Option<u32>,
    },
    ImportAll(R),
    Raise {
        error: R,
        cause: Option<R>,
    },
    /// Whether an `except` of this class takes this error.
    Catches {
        to: R,
        error: R,
        class: R,
    },
    /// Goes back to a `Subroutine`, or raises the error that the register holds.
    EndFinally(R),
    DeleteGlobal(u32),
    DeleteItem(R, R),
    DeleteAttribute(R, Symbol),
    /// `*items` or `**pairs` in a display.
    Extend(R, R),
    ToTuple(R),
    ToSet {
        list: R,
        are_constants: bool,
        is_frozen: bool,
    },
    /// Of three bounds, in the place of the first.
    NewSlice(R),
    /// With `*rest` among the targets.
    UnpackAround {
        first: R,
        before: u8,
        after: u8,
        from: R,
    },
    /// Whether a pattern of this many items, and perhaps a rest, fits.
    IsSequence {
        to: R,
        value: R,
        length: usize,
        has_rest: bool,
    },
    /// Fails with the message in the register, which may be `Unset`.
    FailAssertion(R, Arc<Expr>),
    Script(ScriptOp),
}

/// The instructions for Fairground's own words.
#[derive(Clone, Debug)]
pub enum ScriptOp {
    Variable(R, SessionVariable),
    /// With the function's own variables that a `bank when` names.
    Command(Box<Command<Operand>>, Vec<(Name, R)>),
    Show {
        value: Operand,
        is_a_call: bool,
    },
    IsCallable(R),
    IsOutOfRolls(R),
    /// Fails unless it is `True` or `False`.
    CheckCondition(R),
    /// A loop's state for `repeat`, or for a range with both its ends.
    Repeat(R),
    Between(R),
    BeginNotes,
    Note(R),
    /// The condition of an `assert` has held.
    EndNotes,
    Expect {
        verdict: R,
        name: R,
        condition: Arc<Expr>,
    },
    CountAll(R, Kind),
    BeginCount {
        kind: Kind,
        parts: usize,
    },
    /// Whether there is another outcome to test.
    NextOutcome(R),
    /// `Unset` if the outcome lacks it.
    Fact(R, &'static str),
    /// How many parts of the filter the outcome has met.
    Tally(usize),
    EndCount(R),
    Source(String),
    Record(String),
    Signal(Signal),
}

/// A task that carries nothing.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    Asserted,
    NotRefused,
    Declare,
    RunBegins,
    RunEnds,
    Quit,
}

/// A command's argument. Its register is `Unset` if it is a name that has no value.
#[derive(Clone, Debug)]
pub struct Operand {
    pub register: R,
    pub span: Span,
    /// What it then stands for.
    pub word: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug)]
pub enum ArgumentLabel {
    Plain,
    Named(Symbol),
    Spread,
    NamedSpread,
}

/// All that is known about a function's, a module's or a statement's code, apart from its instructions.
#[derive(Debug)]
pub struct Unit {
    /// Empty unless it is a function's.
    pub name: Name,
    pub qualified: Name,
    pub is_function: bool,
    pub module: Handle,
    pub source: Arc<Source>,
    pub text: Span,
    pub doc: Option<Arc<str>>,
    /// Where its instructions lie in the program, and which comes first.
    pub start: u32,
    pub entry: u32,
    /// One for each instruction.
    pub spans: Vec<Span>,
    /// They take the first registers, and a closure's cells the next.
    pub parameters: Vec<Parameter>,
    pub variables: Vec<Name>,
    /// Those among them that belong to a function around it.
    pub free: Vec<Name>,
    pub registers: usize,
    /// Inner ones come first.
    pub guards: Vec<Guard>,
    pub loops: Vec<LoopNote>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Symbol,
    pub passing: Passing,
    pub has_default: bool,
    /// Such as `*rest` or `step=1`.
    pub typed: String,
}

/// A stretch of a unit's instructions that something stands around.
#[derive(Clone, Debug)]
pub struct Guard {
    pub range: Range<u32>,
    pub kind: Guarded,
}

#[derive(Clone, Copy, Debug)]
pub enum Guarded {
    /// An error goes to the register, and the code goes on at `handler`.
    Try {
        error: R,
        handler: u32,
    },
    /// After a refusal, the code goes on at `after`.
    ExpectError {
        after: u32,
        span: Span,
    },
    Quiet,
}

/// What a trace tells of a loop.
#[derive(Clone, Debug)]
pub struct LoopNote {
    pub range: Range<u32>,
    pub names: Vec<(Name, Storage)>,
    /// The register that counts a `repeat`'s passes.
    pub passes: Option<R>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Register(R),
    /// The register holds a cell.
    Cell(R),
    Global(u32),
    /// An attribute of the class in the register, whose body is running.
    Class(R, Symbol),
}

impl Op {
    pub fn offset_mut(&mut self) -> Option<&mut Offset> {
        match self {
            Self::Jump(offset)
            | Self::If(.., offset)
            | Self::IfNone(.., offset)
            | Self::IfSet(.., offset)
            | Self::IfLess(_, offset)
            | Self::IfAtMost(_, offset)
            | Self::IfGreater(_, offset)
            | Self::IfAtLeast(_, offset)
            | Self::IfEqual(_, offset)
            | Self::IfNotEqual(_, offset)
            | Self::IfLessInt(_, offset)
            | Self::IfAtMostInt(_, offset)
            | Self::IfGreaterInt(_, offset)
            | Self::IfAtLeastInt(_, offset)
            | Self::IfEqualInt(_, offset)
            | Self::IfNotEqualInt(_, offset)
            | Self::Subroutine(_, offset)
            | Self::Next { body: offset, .. } => Some(offset),
            _ => None,
        }
    }
}

/// What an instruction takes in memory, with its span and its share of the rest.
const INSTRUCTION_BYTES: usize = 48;
pub const UNIT_BYTES: usize = 1024;

/// All code of one machine.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Filled up to a power of two, so that a mask can stand for the bounds check.
    pub ops: Vec<Op>,
    pub rare: Vec<Arc<Rare>>,
    /// In the order of their instructions.
    pub units: Vec<Arc<Unit>>,
}

impl Program {
    /// Where the next unit will start.
    pub fn end(&self) -> u32 {
        self.units.last().map_or(0, |unit| unit.start + unit.spans.len() as u32)
    }

    pub fn add(&mut self, unit: Unit, ops: &[Op]) -> Arc<Unit> {
        let place = unit.start as usize..unit.start as usize + ops.len();
        if self.ops.len() < place.end {
            self.ops.resize(place.end.next_power_of_two(), Op::Return(0));
        }
        self.ops[place].copy_from_slice(ops);
        let unit = Arc::new(unit);
        self.units.push(Arc::clone(&unit));
        unit
    }

    /// The unit that is running, and the position in it of the instruction before `next`.
    pub fn locate(&self, next: u32) -> (&Arc<Unit>, u32) {
        let at = next.saturating_sub(1);
        let unit =
            &self.units[self.units.partition_point(|unit| unit.start <= at).saturating_sub(1)];
        (unit, at - unit.start)
    }

    pub fn bytes(&self) -> usize {
        self.end() as usize * INSTRUCTION_BYTES + self.units.len() * UNIT_BYTES
    }
}
