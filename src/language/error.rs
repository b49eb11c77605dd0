//! What can be wrong with a statement's text.

use super::table::Spec;
use crate::limits::Limit;
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub fault: SyntaxFault,
    /// The command whose arguments were being read.
    pub command: Option<&'static Spec>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxFault {
    UnknownCommand {
        typed: String,
        suggestion: Option<String>,
    },
    /// A call of no known function, whose name is like this command.
    UnknownCall {
        typed: String,
        command: String,
    },
    BareExpression,
    /// `help WORD`, for a word that is like no command or function.
    NoHelpHere(String),
    /// A command's word with nothing after it, which the prompt can ask about.
    NoArguments(Wanted),
    Missing(Wanted),
    Expected(Wanted),
    Unexpected,
    /// One of a fixed set of words was called for.
    Unknown {
        what: &'static str,
        known: &'static [&'static str],
        suggestion: Option<&'static str>,
    },
    UnclosedText,
    Unclosed(char),
    SingleEquals,
    ThousandsComma,
    NeedsParentheses,
    /// How another language writes it, with how this one does.
    Foreign(&'static str),
    Lacking(Lacking),
    NotInModule(&'static str),
    AdjacentTexts,
    /// `x++` or `x--`, with its sign.
    Increment(char),
    /// `my-score = 3` or `self.x = 1`, with the sign.
    SignInName(char),
    PythonsPrompt,
    /// `a is b`, for another value than `None`, `True` or `False`.
    Identity,
    ComputedDefault,
    DefaultTooEarly,
    /// `d = roll 2d6`, with the command's word.
    CommandAsValue(&'static str),
    /// `break`, `continue`, `return` or `def`, where it cannot stand.
    Misplaced(&'static str),
    RepeatedParameter,
    LoneBrace,
    /// `load game.jsonl`.
    SavedGame,
    ReservedName,
    SessionVariable,
    LabelOnExpectError,
    NoOpenBlock,
    NoOpenIf,
    UnclosedBlock,
    Indent(Misfit),
    Limit(Limit),
}

/// What can be wrong with blocks that end with their indent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    NoColon,
    NoBody,
    TooDeep,
    /// Between the indents of two blocks.
    Between,
    Tabs,
    /// An `elif` or `else` that lines up with no `if`.
    Arm,
    Misplaced(&'static str),
}

/// What Python has, and this language does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lacking {
    Dictionary,
    Lambda,
    Module,
    OtherDeletion,
    SliceAssignment,
    Star,
    NamedArgument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Condition,
    Number,
    Literal,
    SecondDie,
    Name,
    Word,
    Prize,
    File,
    Message,
    QuotedText,
    Dice,
    Range,
    Statement,
    Exactly(&'static str),
}

impl SyntaxError {
    pub fn new(span: Span, fault: SyntaxFault) -> Self {
        Self { span, fault, command: None }
    }

    pub fn is_unknown_command(&self) -> bool {
        matches!(
            self.fault,
            SyntaxFault::UnknownCommand { .. }
                | SyntaxFault::UnknownCall { .. }
                | SyntaxFault::BareExpression
        )
    }
}
