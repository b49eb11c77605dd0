//! Why an expression has no value, and how the script got there. Only the renderer puts it into words.

use std::sync::Arc;

use super::{BuiltIn, Value};
use crate::language::{Name, SyntaxError};
use crate::limits::Limit;
use crate::puzzles::cipher::CipherError;
use crate::text::Place;
use crate::work::Halt;

#[derive(Clone, Debug)]
#[rustfmt::skip]
pub enum EvalError {
    /// A mistake in the text that shows only once it is known which functions there are.
    Syntax(SyntaxError),
    UnknownName { name: String, suggestion: Option<String> },
    /// A function's own variable is read before it is set. It may hide an outer one.
    UnsetLocal { name: Name, hides: bool },
    UnknownFunction { name: Name, suggestion: Option<String> },
    WrongArguments { name: Name, parameters: Vec<Name>, required: usize, given: usize },
    WrongBuiltInArguments { function: &'static BuiltIn, given: usize },
    NoSuchFact { name: String, of: Value },
    NoSuchIndex { index: i64, length: usize },
    WrongTypes { sign: &'static str, values: Vec<Value> },
    /// The value is of the right type, and the function still has no answer for it.
    Unusable { sign: &'static str, value: Value },
    WrongRow { names: usize, row: Value },
    BadFormat { format: String, value: Value },
    NotACondition(Value),
    /// `what` is the thing that the number was to stand for.
    BadNumber { what: &'static str, fault: NumberFault },
    DivisionByZero,
    Overflow,
    NestedCount,
    CommandInFilter,
    /// It is called where the same question must always have the same answer.
    NotRepeatable(&'static BuiltIn),
    NeverMet,
    NotAlone(Outside),
    /// An `assert` or an `expect` of a function that runs alone, with its message.
    Unmet(Option<Arc<str>>),
    InCall(Box<FailedCall>),
    Cipher(CipherError),
    Limit(Limit),
    Halt(Halt),
}

/// What a function that must run alone has reached for.
#[derive(Clone, Debug)]
pub enum Outside {
    Variable { name: String, suggestion: Option<String> },
    Command(String),
    Input,
}

/// A call of a function that ran alone, and gave no value.
#[derive(Clone, Debug)]
pub struct FailedCall {
    /// With its arguments, as it would be typed.
    pub call: String,
    /// The function in which it stopped, and the place in that one's own text.
    pub stopped_in: Option<(Name, Place)>,
    pub error: EvalError,
}

#[derive(Clone, Debug)]
pub enum NumberFault {
    Negative,
    Zero,
    Fractional,
    NotANumber(Value),
    /// A word that is no variable, such as `ten`.
    Word {
        word: String,
        suggestion: Option<String>,
    },
}

#[derive(Debug)]
pub struct Failure {
    pub error: EvalError,
    pub place: Place,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Innermost first.
    pub levels: Vec<Level>,
    /// The session adds its seed, if dice were used.
    pub seed: Option<String>,
}

/// One running function or script. Values are as they would be typed, and cut short.
#[derive(Clone, Debug)]
pub struct Level {
    pub function: Option<Name>,
    pub parameters: Vec<(Name, String)>,
    /// The variables of the loops around the place, outermost first.
    pub loops: Vec<(Name, String)>,
    /// Which pass each `repeat` around the place is in, from 1.
    pub passes: Vec<i64>,
    /// The call or the `source` that began this level.
    pub entered_at: Option<Place>,
    /// How many levels lie between this one and the next that is kept.
    pub left_out: usize,
}

pub type Computed = Result<Value, EvalError>;

impl EvalError {
    pub(super) fn mismatch<'a>(
        sign: &'static str,
        values: impl IntoIterator<Item = &'a Value>,
    ) -> Self {
        Self::WrongTypes { sign, values: values.into_iter().take(4).cloned().collect() }
    }

    pub(super) fn unusable(sign: &'static str, value: &Value) -> Self {
        Self::Unusable { sign, value: value.clone() }
    }

    /// Whether it is a slip in the text, which no other value of a variable would mend.
    pub fn is_a_slip(&self) -> bool {
        matches!(
            self,
            Self::Syntax(_)
                | Self::UnknownName { .. }
                | Self::UnsetLocal { .. }
                | Self::UnknownFunction { .. }
                | Self::WrongBuiltInArguments { .. }
        )
    }
}

impl From<Limit> for EvalError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Halt> for EvalError {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<CipherError> for EvalError {
    fn from(error: CipherError) -> Self {
        Self::Cipher(error)
    }
}
