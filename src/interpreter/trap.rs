//! Why an operation gives no value yet.
//!
//! Rust never re-enters the machine's loop. An operation that needs Python code, or something from
//! outside, asks for it with [`Heap::call`] or [`Heap::ask`]. That traps: the machine gets the
//! answer, and tries the operation again from its start. This time the same question is answered at
//! once. So an operation asks all its questions before it changes anything.
//!
//! [`Heap::call`]: super::heap::Heap::call
//! [`Heap::ask`]: super::heap::Heap::ask

use super::types::Type;
use super::value::Value;
use super::{EvalError, Failure, Mistake, Task};
use crate::limits::Limit;
use crate::puzzles::cipher::CipherError;
use crate::work::Halt;

pub type Attempt<T = Value> = Result<T, Trap>;

/// In a box, so that an [`Attempt`] is no larger than a value.
#[derive(Debug)]
pub struct Trap(pub Box<Reason>);

#[derive(Debug)]
pub enum Reason {
    /// One of Python's own errors. Without its argument, we do not know CPython's words for it.
    Raise {
        class: Type,
        argument: Option<ErrorArgument>,
        mistake: Mistake,
    },
    /// An error that a program has made.
    Throw(Value),
    /// What no `except` catches.
    Fail(EvalError),
    /// The same, in another text than the one that is running.
    FailAt(Failure),
    Call(Callee, Vec<Value>),
    /// The session supplies an answer.
    Ask(Task),
    /// The session does this, and the call that asked for it gives `None`.
    Tell(Task),
}

#[derive(Debug)]
pub enum ErrorArgument {
    Message(String),
    Value(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Value(Value),
    /// A function of `library/prelude.py`.
    Prelude(&'static str),
    /// The function that works out its first argument, a text, as an expression.
    Eval,
}

impl Trap {
    #[cold]
    pub fn new(reason: Reason) -> Self {
        Self(Box::new(reason))
    }

    /// `message` is CPython's, to the letter.
    #[cold]
    pub fn error(class: Type, message: impl Into<String>) -> Self {
        let argument = Some(ErrorArgument::Message(message.into()));
        Self::new(Reason::Raise { class, argument, mistake: Mistake::Other })
    }

    /// An error whose words in CPython we do not know. A program can catch it, and not print it.
    #[cold]
    pub fn unworded(class: Type) -> Self {
        Self::new(Reason::Raise { class, argument: None, mistake: Mistake::Other })
    }

    #[cold]
    pub fn key_error(key: Value) -> Self {
        let argument = Some(ErrorArgument::Value(key));
        Self::new(Reason::Raise { class: Type::KeyError, argument, mistake: Mistake::Other })
    }

    /// `what` is a noun phrase, such as "complex numbers" or "`str.encode`".
    #[cold]
    pub fn unsupported(what: impl Into<String>) -> Self {
        EvalError::Unsupported(what.into()).into()
    }

    /// Adds what a beginner needs to be told about an error.
    #[cold]
    pub fn because(mut self, known: Mistake) -> Self {
        if let Reason::Raise { mistake, .. } = &mut *self.0 {
            *mistake = known;
        }
        self
    }

    /// Whether it asks for Python code to be run. An operation that may ask once for each item
    /// then hands its whole job to the prelude, which is spared the retries.
    pub fn calls_python(&self) -> bool {
        matches!(*self.0, Reason::Call(..))
    }

    /// For a place where CPython has other words for the same error.
    pub fn without_words(mut self) -> Self {
        if let Reason::Raise { argument, .. } = &mut *self.0 {
            *argument = None;
        }
        self
    }

    /// Whether it is one of Python's own errors, of just this class.
    pub fn is(&self, wanted: Type) -> bool {
        matches!(*self.0, Reason::Raise { class, .. } if class == wanted)
    }
}

impl From<EvalError> for Trap {
    #[cold]
    fn from(error: EvalError) -> Self {
        Self::new(Reason::Fail(error))
    }
}

impl From<Limit> for Trap {
    fn from(limit: Limit) -> Self {
        EvalError::Limit(limit).into()
    }
}

impl From<Halt> for Trap {
    fn from(halt: Halt) -> Self {
        EvalError::Halt(halt).into()
    }
}

impl From<CipherError> for Trap {
    fn from(error: CipherError) -> Self {
        EvalError::Cipher(error).into()
    }
}
