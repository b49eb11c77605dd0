//! What the compiler makes and the machine runs: instructions whose names are slots.

use std::ops::Range;
use std::sync::Arc;

use super::steps::Step;
use super::{Computed, Cursor, EvalError, Value};
use crate::language::{
    Command, Comparison, Edit, Expr, FileName, Kind, Name, Operator, SessionVariable,
};
use crate::text::{Source, Span};

/// Where a value is read from or written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub area: Area,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Area {
    Local,
    /// Beside the locals, and emptied by reading: a copy left behind would make a list look shared.
    Temporary,
    Global,
    Constant,
}

impl Slot {
    /// The same slot, for a reader that is not its last.
    pub fn kept(self) -> Self {
        if self.area == Area::Temporary { Self { area: Area::Local, ..self } } else { self }
    }
}

/// Temporary slots side by side, such as a call's arguments.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub first: u32,
    pub length: u32,
}

/// An index into [`Code::labels`].
#[derive(Clone, Copy, Debug)]
pub struct JumpLabel(pub u32);

#[derive(Debug)]
#[repr(u8)]
pub enum Op {
    Copy {
        to: Slot,
        from: Slot,
    },
    Variable {
        to: Slot,
        variable: SessionVariable,
    },
    Arithmetic {
        operator: Operator,
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Index {
        to: Slot,
        of: Slot,
        index: Slot,
    },
    /// Any rarer operator.
    Apply {
        to: Slot,
        arguments: Row,
        function: fn(&[Value]) -> Computed,
    },
    /// The usual change, with one index.
    ChangeItem {
        edit: Edit,
        list: Slot,
        index: Slot,
        item: Slot,
    },
    Change {
        edit: Edit,
        list: Slot,
        path: Row,
        item: Slot,
    },
    Jump(JumpLabel),
    JumpIf {
        truth: bool,
        target: JumpLabel,
        value: Slot,
    },
    JumpIfCompared {
        comparison: Comparison,
        truth: bool,
        target: JumpLabel,
        left: Slot,
        right: Slot,
    },
    /// Whether the user has defined the function.
    JumpIfDefined {
        function: u32,
        target: JumpLabel,
    },
    /// Opens a loop's cursor. One that `runs_out` is refused at once if it is too long.
    Open {
        runs_out: bool,
        arguments: Row,
        start: fn(&[Value]) -> Result<Cursor, EvalError>,
    },
    /// Jumps back with the cursor's next item, if there is one.
    Next {
        target: JumpLabel,
        work: u32,
        to: Slot,
    },
    Close,
    /// Jumps back to a `while`'s condition.
    Again {
        target: JumpLabel,
        work: u32,
    },
    Call {
        function: u32,
        to: Slot,
        arguments: Row,
    },
    Return(Slot),
    Control(Box<Control>),
}

/// Instructions that need more than the slots.
#[derive(Debug)]
pub enum Control {
    Define(u32, Arc<Code>),
    Fail(EvalError),
    Enter(Guarded),
    Leave,
    /// Begins to keep the values that decide an `expect`.
    BeginNotes,
    Note(Slot),
    /// Without a filter, the answer is known at once.
    CountAll(Kind, Slot),
    BeginCount {
        kind: Kind,
        parts: usize,
    },
    /// Moves on to the next outcome, or jumps if there is none.
    NextOutcome {
        done: JumpLabel,
        work: u32,
    },
    /// Jumps with the fact of the outcome that is being tested, if it has one of this name.
    Fact {
        name: Name,
        to: Slot,
        found: JumpLabel,
    },
    /// The outcome met this many parts of the filter.
    Tally(usize),
    EndCount {
        to: Slot,
        noted: bool,
    },
    JumpIfOutOfRolls(JumpLabel),
    Ask(Box<Errand>),
}

#[derive(Clone, Copy, Debug)]
pub enum Guarded {
    Quiet,
    /// `expect error`, which goes on at the label after an error.
    Catch(JumpLabel, Span),
    /// Tries a condition before the first roll. Only a slip in it is an error.
    Rehearsal(JumpLabel),
}

/// What becomes a [`super::Request`] once its slots are read.
#[derive(Debug)]
pub enum Errand {
    Command(Command<Operand>),
    Show(Operand),
    Expect { verdict: Slot, name: Slot, condition: Arc<Expr> },
    NotRefused,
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

/// Where a slot that may be empty is named in the text.
#[derive(Debug)]
pub struct SlotUse {
    pub at: u32,
    pub slot: Slot,
    pub span: Span,
}

/// The instructions of a loop's body, and the variables that tell which pass it is in.
#[derive(Debug)]
pub struct Loop {
    pub body: Range<usize>,
    pub variables: Vec<(Name, Slot)>,
    pub has_cursor: bool,
}

/// A function, or a statement outside any.
#[derive(Debug)]
pub struct Code {
    pub name: Option<Name>,
    pub source: Arc<Source>,
    pub ops: Vec<Op>,
    pub steps: Vec<Step>,
    /// For each instruction, what an error in it points at.
    pub spans: Vec<Span>,
    pub labels: Vec<u32>,
    /// A number that no value can hold is an empty constant.
    pub constants: Vec<Option<Value>>,
    /// The parameters come first.
    pub locals: Vec<Name>,
    pub parameters: usize,
    /// How many local and temporary slots it needs.
    pub size: usize,
    pub mentions: Vec<SlotUse>,
    /// Inner loops come first.
    pub loops: Vec<Loop>,
}

impl Code {
    pub fn new(source: &Arc<Source>, parameters: usize, size: usize) -> Self {
        Self {
            name: None,
            source: Arc::clone(source),
            ops: Vec::new(),
            steps: Vec::new(),
            spans: Vec::new(),
            labels: Vec::new(),
            constants: Vec::new(),
            locals: Vec::new(),
            parameters,
            size,
            mentions: Vec::new(),
            loops: Vec::new(),
        }
    }

    #[inline]
    pub fn target(&self, label: JumpLabel) -> usize {
        self.labels[label.0 as usize] as usize
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.ops.len() * 3 * size_of::<Op>()
    }
}
