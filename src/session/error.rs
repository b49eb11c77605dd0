//! Why a statement is refused. Only the renderer puts it into words.

use std::sync::Arc;

use super::{FileError, RowFailure, Value};
use crate::dice::{NoSuchFace, PoolError, SeedError};
use crate::games::adventure::AdventureError;
use crate::games::multiplier::MultiplierError;
use crate::games::multiplier::simulate::NeverBanked;
use crate::language::{Fault, SyntaxError};
use crate::limits::Limit;
use crate::puzzles::cipher::CipherError;
use crate::puzzles::emilia::RangeError;
use crate::puzzles::weight::HeightError;
use crate::text::data::DataError;
use crate::text::{Place, Source, Span};
use crate::work::Halt;

/// A place and a cause.
#[derive(Clone, Debug)]
pub struct Error {
    pub place: Place,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    Syntax(Box<SyntaxError>),
    UnknownName {
        name: String,
        suggestion: Option<String>,
    },
    NoSuchFact {
        name: String,
        of: Value,
    },
    NoSuchIndex {
        index: i64,
        length: usize,
    },
    WrongTypes {
        sign: &'static str,
        values: Vec<Value>,
    },
    NotACondition(Value),
    DivisionByZero,
    Overflow,
    NestedCount,
    /// `what` is the thing that the number was to stand for.
    BadNumber {
        what: &'static str,
        fault: NumberFault,
    },
    NotAWord(Value),
    Backwards {
        from: u64,
        to: u64,
    },
    UnclearPurchase,
    NeverBanked,
    NeverMet,
    AlreadyRecording(std::path::PathBuf),
    NoSuchSheet {
        suggestion: Option<&'static str>,
    },
    SheetRows(Vec<RowFailure>),
    NotInRubric,
    Multiplier(MultiplierError),
    Adventure(AdventureError),
    Cipher(CipherError),
    Height(HeightError),
    Pool(PoolError),
    Seed(SeedError),
    LoadedFace(NoSuchFace),
    Data(Box<DataError>),
    File(Box<FileError>),
    Limit(Limit),
    Halt(Halt),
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

/// An error on its way out of a statement, which supplies the source and a span to fall back on.
#[derive(Debug)]
pub struct Refusal(Box<(Cause, Option<Span>)>);

impl Cause {
    pub fn at(self, span: Span) -> Refusal {
        Refusal(Box::new((self, Some(span))))
    }

    /// The `code` fact.
    pub fn code(&self) -> &'static str {
        use AdventureError as Adventure;
        use MultiplierError as Multiplier;
        match self {
            Self::Syntax(error) if matches!(error.fault, Fault::Limit(_)) => "limit",
            Self::Syntax(error) if matches!(error.fault, Fault::UnknownCommand { .. }) => {
                "unknown_command"
            }
            Self::Syntax(_) | Self::NotInRubric => "syntax",
            Self::File(error) if matches!(error.fault, super::FileFault::TooLarge(_)) => "limit",
            Self::File(_) | Self::Data(_) => "file",
            Self::Limit(_)
            | Self::Halt(_)
            | Self::NeverBanked
            | Self::NeverMet
            | Self::Pool(PoolError::Limit(_))
            | Self::Seed(SeedError::TooLong)
            | Self::Multiplier(Multiplier::AccountOverflow) => "limit",
            Self::AlreadyRecording(_)
            | Self::Adventure(
                Adventure::NotStarted
                | Adventure::Ended
                | Adventure::NoFight
                | Adventure::NoRetreat,
            )
            | Self::Multiplier(
                Multiplier::GameOver
                | Multiplier::GameNotOver { .. }
                | Multiplier::NoRollsLeft { .. }
                | Multiplier::CannotAfford { .. },
            ) => "state",
            _ => "value",
        }
    }
}

impl Refusal {
    pub fn cause(&self) -> &Cause {
        &self.0.0
    }

    /// Gives it a span, unless it has a closer one.
    pub fn or_at(mut self, span: Span) -> Self {
        self.0.1.get_or_insert(span);
        self
    }

    pub fn placed(self, source: &Arc<Source>, statement: Span) -> Error {
        let (cause, span) = *self.0;
        Error { place: Place::new(source, span.unwrap_or(statement)), cause }
    }
}

impl Error {
    pub fn syntax(source: &Arc<Source>, error: SyntaxError) -> Self {
        Self { place: Place::new(source, error.span), cause: error.into() }
    }

    /// An error that lies in no text, such as a file named on the command line.
    pub fn unplaced(cause: impl Into<Cause>) -> Self {
        Self { place: Place::new(&Arc::default(), Span::default()), cause: cause.into() }
    }
}

impl<C: Into<Cause>> From<C> for Refusal {
    fn from(cause: C) -> Self {
        Self(Box::new((cause.into(), None)))
    }
}

macro_rules! causes {
    ($($variant:ident($error:ty)),*) => {
        $(impl From<$error> for Cause {
            fn from(error: $error) -> Self {
                Self::$variant(error.into())
            }
        })*
    };
}

causes!(
    Syntax(SyntaxError),
    Multiplier(MultiplierError),
    Cipher(CipherError),
    Height(HeightError),
    Pool(PoolError),
    Seed(SeedError),
    LoadedFace(NoSuchFace),
    Adventure(AdventureError),
    Data(DataError),
    File(FileError),
    Limit(Limit),
    Halt(Halt)
);

impl From<NeverBanked> for Cause {
    fn from(_: NeverBanked) -> Self {
        Self::NeverBanked
    }
}

impl From<RangeError> for Cause {
    fn from(error: RangeError) -> Self {
        match error {
            RangeError::Backwards { from, to } => Self::Backwards { from, to },
            RangeError::Limit(limit) => Self::Limit(limit),
            RangeError::Halt(halt) => Self::Halt(halt),
        }
    }
}
