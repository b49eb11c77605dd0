//! Why an expression has no value, and how the script got there. Only the renderer puts it into words.

use std::sync::Arc;

use super::Data;
use crate::language::{Name, SyntaxError};
use crate::limits::Limit;
use crate::puzzles::cipher::CipherError;
use crate::text::Place;
use crate::work::Halt;

#[derive(Clone, Debug)]
pub enum EvalError {
    /// One of Python's errors, which nothing caught.
    Exception(Box<Exception>),
    /// Python that we lack, as a noun phrase. It is no mistake of the program's.
    Unsupported(String),
    /// A mistake in the text that shows only once it is known which functions there are.
    Syntax(SyntaxError),
    NotACondition(Data),
    /// `what` is the thing that the number was to stand for.
    BadNumber {
        what: &'static str,
        fault: NumberFault,
    },
    NestedCount,
    CommandInFilter,
    /// This function is called where the same question must always have the same answer.
    NotRepeatable(&'static str),
    NeverMet,
    NotAlone(Outside),
    /// An `expect` of a function that runs alone, with its name.
    Unmet(Option<Arc<str>>),
    InCall(Box<FailedCall>),
    Cipher(CipherError),
    Limit(Limit),
    Halt(Halt),
}

#[derive(Clone, Debug)]
pub struct Exception {
    /// The name of its class, such as `ValueError`.
    pub class: String,
    /// What `str(error)` gives. Empty if that is not known.
    pub message: String,
    pub mistake: Mistake,
}

/// What a beginner needs to know about an exception. Each value in it is cut short.
#[derive(Clone, Debug)]
pub enum Mistake {
    /// Its class and message say all that is known.
    Other,
    /// The program's own `raise`.
    Raised,
    UnknownName {
        name: String,
        suggestion: Option<String>,
        is_called: bool,
    },
    /// A function's own variable is read before it is set. It may hide an outer one.
    UnsetLocal {
        name: Name,
        hides: bool,
    },
    UnknownModule {
        name: String,
        suggestion: Option<String>,
    },
    /// `of` may also be a module, a class or a command's facts.
    NoAttribute {
        of: Data,
        name: String,
        suggestion: Option<String>,
    },
    NoIndex {
        of: Data,
        index: i64,
        length: usize,
    },
    NoKey {
        key: Data,
        suggestion: Option<String>,
    },
    /// `sign` is an operator, `[ ]`, `[ ] =`, `for`, or a built-in such as `len` or `str.join`.
    WrongTypes {
        sign: &'static str,
        values: Vec<Data>,
    },
    /// The value is of the right type, and the built-in `sign` still has no answer for it.
    Unusable {
        sign: &'static str,
        value: Data,
    },
    NotCallable(Data),
    /// A call does not fit a function's parameters, which are given as they were typed.
    WrongArguments {
        name: Name,
        parameters: Vec<String>,
        given: usize,
        is_a_method: bool,
    },
    /// A call does not fit the built-in of this name, such as `len` or `str.split`.
    WrongBuiltInArguments {
        name: &'static str,
        given: usize,
    },
    WrongRow {
        names: usize,
        row: Data,
    },
    BadFormat {
        format: String,
        value: Data,
    },
    Unhashable(Data),
    /// An `assert`, with the values in its condition. Their spans lie in the error's source.
    Assertion(Vec<super::Evidence>),
}

/// What a function that must run alone has reached for.
#[derive(Clone, Debug)]
pub enum Outside {
    Variable {
        name: String,
        suggestion: Option<String>,
    },
    /// A variable that a file sets on this line, which was skipped.
    Skipped {
        name: String,
        line: usize,
    },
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
    NotANumber(Data),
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

impl EvalError {
    pub fn mistake(&self) -> Option<&Mistake> {
        if let Self::Exception(exception) = self { Some(&exception.mistake) } else { None }
    }

    /// Whether it is a slip in the text, which no other value of a variable would mend.
    pub fn is_a_slip(&self) -> bool {
        matches!(self, Self::Syntax(_))
            || matches!(
                self.mistake(),
                Some(
                    Mistake::UnknownName { .. }
                        | Mistake::UnsetLocal { .. }
                        | Mistake::WrongBuiltInArguments { .. }
                )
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
