//! Why a statement is refused. Only the renderer puts it into words.

use std::sync::Arc;

use super::{FileError, Trial};
use crate::dice::{NoSuchFace, PoolError, SeedError};
use crate::games::adventure::AdventureError;
use crate::games::multiplier::MultiplierError;
use crate::games::multiplier::simulate::NeverBanked;
use crate::interpreter::{Data, EvalError, FailedCall, Failure, Mistake, Trace};
use crate::language::{Kind, Name, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::puzzles::cipher::CipherError;
use crate::puzzles::emilia::RangeError;
use crate::puzzles::weight::HeightError;
use crate::text::data::DataError;
use crate::text::{Place, Source, Span};
use crate::work::Halt;

/// A place, a cause, and how the script got there.
#[derive(Clone, Debug)]
pub struct Error {
    pub place: Place,
    pub cause: Cause,
    pub trace: Trace,
}

#[derive(Clone, Debug)]
pub enum Cause {
    Syntax(Box<SyntaxError>),
    /// Never a syntax error, a limit, a halt or a cipher's error: those have their own variants.
    Eval(Box<EvalError>),
    FunctionInStrategy(Name),
    NotAWord(Data),
    Backwards {
        from: u64,
        to: u64,
    },
    UnclearPurchase,
    SourcedRecording(String),
    NeverBanked,
    AlreadyRecording(std::path::PathBuf),
    NoSuchSheet {
        suggestion: Option<&'static str>,
    },
    SheetRows(Vec<RowFailure>),
    RulesTooLate,
    /// The rules, or the story.
    SetByAssignment(&'static str),
    NotInRubric,
    NeverRecorded(Kind),
    NotTheGoalsFunction(Name),
    NoCondition(Box<SyntaxError>),
    SolutionFails(Box<Trial>),
    SolutionGivesNothing(String),
    /// With these lines typed.
    SolutionStops(String, Box<Cause>),
    NoSolution(Name),
    /// The one that a recording holds.
    DamagedAssignment(Box<Cause>),
    NoAssignment,
    NoPlayer,
    /// A call in a condition has more or fewer arguments than this.
    UnlikeItsFirstLine(String),
    NobodyToAsk,
    /// A test has called `sys.exit` with this status, which is not 0.
    Exited(i64),
    /// A name in a rubric. `tested` is the kind of outcome, inside a `where`.
    NotInAnyRecording {
        name: String,
        suggestion: Option<String>,
        tested: Option<Kind>,
    },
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

/// A row of a sheet's test plan that does not hold.
#[derive(Clone, Debug)]
pub struct RowFailure {
    /// Such as `1.2`.
    pub test: String,
    pub place: Place,
    pub fault: RowFault,
}

#[derive(Clone, Debug)]
pub enum RowFault {
    Refused(Box<Cause>),
    Accepted,
    NoCommand,
    Differs { fact: String, expected: serde_json::Value, actual: Data },
}

/// An error on its way out of a statement, which supplies the source and a span to fall back on.
#[derive(Debug)]
pub struct Refusal(Box<(Cause, Option<Span>)>);

fn code_of(error: &EvalError) -> &'static str {
    match error {
        EvalError::Unsupported(_) => "unsupported",
        EvalError::InCall(failed) if matches!(failed.error, EvalError::Unsupported(_)) => {
            "unsupported"
        }
        EvalError::NeverMet => "limit",
        EvalError::Exception(exception) => match exception.mistake {
            Mistake::UnknownName { is_called: true, .. }
            | Mistake::WrongBuiltInArguments { .. } => "syntax",
            _ if exception.class == "RecursionError" => "limit",
            _ => "value",
        },
        _ => "value",
    }
}

impl Cause {
    /// What is known about it, if it is one of Python's errors.
    pub fn mistake(&self) -> Option<&Mistake> {
        if let Self::Eval(error) = self { error.mistake() } else { None }
    }

    pub fn at(self, span: Span) -> Refusal {
        Refusal(Box::new((self, Some(span))))
    }

    /// The `code` fact.
    pub fn code(&self) -> &'static str {
        use AdventureError as Adventure;
        use MultiplierError as Multiplier;
        match self {
            Self::Syntax(error) if matches!(error.fault, SyntaxFault::Limit(_)) => "limit",
            Self::Syntax(error)
                if matches!(
                    error.fault,
                    SyntaxFault::UnknownCommand { .. } | SyntaxFault::UnknownCall { .. }
                ) =>
            {
                "unknown_command"
            }
            Self::SourcedRecording(_) => "unknown_command",
            Self::Syntax(_)
            | Self::NoCondition(_)
            | Self::NotInRubric
            | Self::FunctionInStrategy(_) => "syntax",
            Self::Eval(error) => code_of(error),
            Self::File(error) if matches!(error.fault, super::FileFault::TooLarge(_)) => "limit",
            Self::File(_) | Self::Data(_) | Self::DamagedAssignment(_) => "file",
            Self::Limit(_)
            | Self::Halt(_)
            | Self::NeverBanked
            | Self::Pool(PoolError::Limit(_))
            | Self::Seed(SeedError::TooLong)
            | Self::Multiplier(Multiplier::AccountOverflow) => "limit",
            Self::AlreadyRecording(_)
            | Self::RulesTooLate
            | Self::NoAssignment
            | Self::SetByAssignment(_)
            | Self::NobodyToAsk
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
        Error::new(Place::new(source, span.unwrap_or(statement)), cause)
    }
}

impl Error {
    pub fn new(place: Place, cause: impl Into<Cause>) -> Self {
        Self { place, cause: cause.into(), trace: Trace::default() }
    }

    pub fn syntax(source: &Arc<Source>, error: SyntaxError) -> Self {
        Self::new(Place::new(source, error.span), error)
    }

    /// The call of a marked function in which it came about.
    pub fn failed_call(&self) -> Option<&FailedCall> {
        match &self.cause {
            Cause::Eval(error) if let EvalError::InCall(failed) = &**error => Some(failed),
            _ => None,
        }
    }

    /// An error that lies in no text, such as a file named on the command line.
    pub fn unplaced(cause: impl Into<Cause>) -> Self {
        Self::new(Place::new(&Arc::default(), Span::default()), cause)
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

impl From<EvalError> for Cause {
    fn from(error: EvalError) -> Self {
        match error {
            EvalError::Syntax(error) => error.into(),
            EvalError::Cipher(error) => error.into(),
            EvalError::Limit(limit) => limit.into(),
            EvalError::Halt(halt) => halt.into(),
            other => Self::Eval(Box::new(other)),
        }
    }
}

impl From<Box<Failure>> for Refusal {
    fn from(failure: Box<Failure>) -> Self {
        Cause::from(failure.error).at(failure.place.span)
    }
}
