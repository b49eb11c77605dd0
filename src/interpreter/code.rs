//! What the compiler makes and the machine runs: instructions on numbered registers.

use std::ops::Range;
use std::sync::Arc;

use super::cost::Cost;
use super::{BuiltIn, Computed, Cursor, EvalError, Value};
use crate::language::{Command, Comparison, Edit, Expr, FileName, Kind, Name, SessionVariable};
use crate::text::{Source, Span};

/// One of a frame's values. Its variables come first, then its literals, then the variables of its
/// comprehensions, and then its temporaries.
///
/// Reading a temporary empties it, because a copy left behind would make a list look shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub struct Register(pub u32);

/// Anywhere that a value can be read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Register(Register),
    Global(u32),
    Constant(u32),
}

/// Registers side by side, such as a call's arguments.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub first: Register,
    pub length: u32,
}

/// An instruction's position. While the compiler works it is a label's number.
pub type Target = u32;

#[derive(Clone, Copy, Debug)]
pub struct Operands {
    pub to: Register,
    pub left: Register,
    pub right: Register,
}

/// A jump that is taken if a comparison holds.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub left: Register,
    pub right: Register,
    pub target: Target,
    /// The comparison as it is written, which may be the opposite one. An error names it.
    pub written: Comparison,
}

/// A change at the end of a path of indexes into a list.
#[derive(Debug)]
pub struct Change<Path> {
    pub edit: Edit,
    pub list: Slot,
    pub path: Path,
    pub item: Register,
}

#[derive(Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Op {
    Copy { to: Register, from: Register },
    /// A copy that leaves even a temporary as it is.
    Load { to: Register, from: Slot },
    Add(Operands),
    /// An `Add` in a chain that starts from this variable and is assigned to it.
    AddOnto(Register, Operands),
    Subtract(Operands),
    Multiply(Operands),
    Divide(Operands),
    FloorDivide(Operands),
    Remainder(Operands),
    Power(Operands),
    Index { to: Register, of: Slot, index: Register },
    /// It leaves `of` as it is.
    IndexVariable { to: Register, of: Register, index: Register },
    /// Reads `rows[i][j]` in one go and skips the two `Index` that follow, unless they would fail.
    IndexCell { to: Register, of: Register, path: [Register; 2] },
    /// Any rarer operator.
    Apply { to: Register, arguments: Row, cost: Cost, function: fn(&[Value]) -> Computed },
    Append(Change<[Register; 0]>),
    ChangeItem(Change<[Register; 1]>),
    ChangeCell(Change<[Register; 2]>),
    /// `before` is the item as it was before the right side of a `+=` was worked out.
    Change { change: Box<Change<Vec<Register>>>, before: Option<Register> },
    Jump(Target),
    JumpIf { truth: bool, value: Register, target: Target },
    JumpIfEqual(Branch),
    JumpIfNotEqual(Branch),
    JumpIfLess(Branch),
    JumpIfAtMost(Branch),
    JumpIfGreater(Branch),
    JumpIfAtLeast(Branch),
    /// Decides `number % divisor == 0` in place of the two instructions that follow, if it can.
    JumpIfMultiple { truth: bool, number: Register, divisor: Register, target: Target },
    /// `in` or `is`, or the opposite of one.
    JumpIfFound(Comparison, Branch),
    /// Whether the user has defined the function.
    JumpIfDefined { function: u32, target: Target },
    /// Puts a cursor in place of its arguments. One that `runs_out` is refused if it is too long.
    Open { runs_out: bool, arguments: Row, start: fn(&[Value]) -> Result<Cursor, EvalError> },
    /// Jumps back with the cursor's next item, if there is one.
    Next { to: Register, cursor: Register, work: u32, target: Target },
    Clear(Register),
    /// Jumps back to a `while`'s condition.
    Again { work: u32, target: Target },
    Call { function: u32, to: Register, arguments: Row },
    /// Borrows a variable as the first argument, which saves counting its references.
    CallMethod { method: &'static BuiltIn, to: Register, of: Register, arguments: Row },
    /// `in_use` is how many registers may still hold memory.
    Return { value: Register, in_use: u32 },
    /// The end of a statement or a formula, which has no caller.
    Finish(Slot),
    Control(Box<Control>),
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target)
            | Self::JumpIf { target, .. }
            | Self::JumpIfEqual(Branch { target, .. })
            | Self::JumpIfNotEqual(Branch { target, .. })
            | Self::JumpIfLess(Branch { target, .. })
            | Self::JumpIfAtMost(Branch { target, .. })
            | Self::JumpIfGreater(Branch { target, .. })
            | Self::JumpIfAtLeast(Branch { target, .. })
            | Self::JumpIfFound(_, Branch { target, .. })
            | Self::JumpIfMultiple { target, .. }
            | Self::JumpIfDefined { target, .. }
            | Self::Next { target, .. }
            | Self::Again { target, .. } => Some(target),
            Self::Control(control) => match &mut **control {
                Control::Enter(Guarded::Catch(target, _) | Guarded::Rehearsal(target))
                | Control::NextOutcome { done: target, .. }
                | Control::Fact { found: target, .. }
                | Control::JumpIfOutOfRolls(target) => Some(target),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Instructions that need more than the registers.
#[derive(Debug)]
#[rustfmt::skip]
pub enum Control {
    Define(u32, Arc<Code>),
    Variable(SessionVariable, Register),
    Fail(EvalError),
    Mutate(Mutation),
    Enter(Guarded),
    Leave,
    /// Begins to keep the values that decide an `expect`.
    BeginNotes,
    Note(Register),
    /// Without a filter, the answer is known at once.
    CountAll(Kind, Register),
    BeginCount { kind: Kind, parts: usize },
    /// Moves on to the next outcome, or jumps if there is none.
    NextOutcome { done: Target, work: u32 },
    /// Jumps with the fact of the outcome that is being tested, if it has one of this name.
    Fact { name: Name, to: Register, found: Target },
    /// The outcome met this many parts of the filter.
    Tally(usize),
    EndCount { to: Register, noted: bool },
    JumpIfOutOfRolls(Target),
    Ask(Box<Errand>),
}

/// A method that changes a list. `row` holds `depth` indexes that lead to it, and then the arguments.
#[derive(Debug)]
pub struct Mutation {
    pub method: &'static BuiltIn,
    pub list: Slot,
    pub depth: usize,
    pub row: Row,
    pub to: Register,
}

#[derive(Clone, Copy, Debug)]
pub enum Guarded {
    Quiet,
    /// `expect error`, which goes on at the target after an error.
    Catch(Target, Span),
    /// Tries a condition before the first roll. Only a slip in it is an error.
    Rehearsal(Target),
}

/// What becomes a [`super::Request`] once its slots are read.
#[derive(Debug)]
pub enum Errand {
    Command(Command<Operand>),
    Show(Operand),
    Expect { verdict: Register, name: Slot, condition: Arc<Expr>, is_silent: bool },
    NotRefused,
    Declare,
    Source(FileName),
    Record(FileName),
    RunBegins,
    RunEnds,
    Quit,
}

/// A command's argument.
#[derive(Debug)]
pub struct Operand {
    pub slot: Slot,
    pub span: Span,
    /// What a bare word stands for if no variable has its name.
    pub word: Option<Value>,
}

/// Where a slot that may be unset is named in the text.
#[derive(Debug)]
pub struct Mention {
    pub at: usize,
    pub slot: Slot,
    pub span: Span,
}

/// The instructions of a loop's body, and what tells which pass it is in.
#[derive(Debug)]
pub struct Loop {
    pub body: Range<usize>,
    pub variables: Vec<(Name, Slot)>,
    /// The cursor of a `repeat`.
    pub counter: Option<Register>,
}

/// A function, or a statement outside any.
#[derive(Debug, Default)]
pub struct Code {
    pub name: Option<Name>,
    pub source: Arc<Source>,
    pub ops: Vec<Op>,
    /// For each instruction, what an error in it points at.
    pub spans: Vec<Span>,
    /// The names of the first registers. The parameters come first.
    pub variables: Vec<Name>,
    pub parameter_count: usize,
    /// How many of those have no default. The defaults are in `start`.
    pub required: usize,
    /// All of a function's lines.
    pub text: Span,
    /// A statement's variables are these globals, which it borrows while it runs.
    pub borrowed: Vec<u32>,
    /// What the registers before the temporaries hold at the start.
    pub start: Vec<Value>,
    /// The literals that have no register. A number that no value can hold is unset.
    pub constants: Vec<Value>,
    /// How many registers it needs.
    pub size: usize,
    /// The price of one call.
    pub work: u64,
    pub mentions: Vec<Mention>,
    /// Inner loops come first.
    pub loops: Vec<Loop>,
}

impl Code {
    pub fn parameters(&self) -> &[Name] {
        &self.variables[..self.parameter_count]
    }

    #[inline(always)]
    pub fn is_temporary(&self, register: Register) -> bool {
        register.0 as usize >= self.start.len()
    }

    /// The last register, which the compiler leaves for the machine's own use.
    pub fn spare(&self) -> Register {
        Register(self.size as u32 - 1)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.ops.len() * 3 * size_of::<Op>()
    }
}
