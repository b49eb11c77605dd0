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
    // Tokens.
    /// A character that means nothing outside a text.
    Character(char),
    UnclosedText,
    /// `'it's'`.
    QuoteInText,
    BadEscape,
    /// Bytes that are not ASCII, or that stand beside a text.
    BadBytes,
    LoneBrace,
    LeadingZero,
    TooManyDigits,
    /// `2nd`.
    DigitFirst,

    // The order of tokens.
    Missing(Wanted),
    Expected(Wanted),
    Unexpected,
    /// With the bracket that would close it.
    Unclosed(char),
    /// A closing bracket that closes nothing.
    Unopened,
    MissingComma,
    NoColon,
    /// A block's heading after `;` or after another heading, in a `.py` file.
    HeadingInLine,

    // Habits from elsewhere.
    SingleEquals,
    /// How another language writes it, with how this one does.
    Foreign(&'static str),
    Braces,
    /// `IF` or `While`, with the keyword.
    KeywordCase(&'static str),
    /// `whlie x > 0:`, with the keyword.
    MisspeltKeyword(&'static str),
    /// `x++` or `x--`, with its sign.
    Increment(char),
    /// `my score = 3` or `my-score = 3`, with the blank or the sign.
    SignInName(char),
    ElseWithCondition,
    PrintWithoutBrackets,
    /// A line that starts with one of Fairground's commands, in a `.py` file.
    CommandInPython(&'static str),
    PythonsPrompt,
    OwnPrompt,

    // What Python refuses, although its tokens are in order.
    ReservedName,
    NotATarget,
    LoneStar,
    SecondStar,
    /// A word such as `break` or `yield`, where it cannot stand.
    Misplaced(&'static str),
    RepeatedName,
    RepeatedArgument,
    DefaultTooEarly,
    ParameterOrder,
    ArgumentOrder,
    /// A generator among other arguments, or several classes after `except`.
    NeedsBrackets,
    /// `:=` sets the variable of its comprehension.
    SetsLoopVariable,
    /// A name is used before its `global` or `nonlocal`, with that word.
    DeclaredLate(&'static str),
    NoOuterVariable,
    UnevenAlternatives,

    // Blocks.
    Indent(Misfit),
    /// `else` or its like, with its word, where no block can take it.
    StrayArm(&'static str),
    /// An `except` or a `case` that takes everything, and is not the last.
    Unreachable(&'static str),
    NoHandler,
    LoneDecorator,
    NoOpenBlock,
    UnclosedBlock,

    // Fairground's own words.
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
    /// `print(1 + 2) * 3`
    OutsidePrint,
    /// `help WORD`, for a word that is like no command or function.
    NoHelpHere(String),
    /// A command's word with nothing after it, which the prompt can ask about.
    NoArguments(Wanted),
    /// One of a fixed set of words was called for.
    Unknown {
        what: &'static str,
        known: &'static [&'static str],
        suggestion: Option<&'static str>,
    },
    NeedsParentheses,
    /// `d = roll 2d6`, with the command's word.
    CommandAsValue(&'static str),
    /// `load game.jsonl`.
    SavedGame,
    /// With its word.
    SessionVariable(&'static str),
    LabelOnExpectError,
    Limit(Limit),
}

/// What can be wrong with an indent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    NoBody,
    TooDeep,
    /// Between the indents of two blocks.
    Between,
    Tabs,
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
    Pattern,
    Conversion,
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

    /// Python's name for it. A mistake in Fairground's own words has none.
    pub fn class(&self) -> Option<&'static str> {
        match self.fault {
            _ if self.is_unknown_command() || self.command.is_some_and(Spec::is_own) => None,
            SyntaxFault::NoHelpHere(_)
            | SyntaxFault::Unknown { .. }
            | SyntaxFault::CommandAsValue(_)
            | SyntaxFault::SessionVariable(_)
            | SyntaxFault::NoOpenBlock
            | SyntaxFault::Limit(_) => None,
            SyntaxFault::Indent(Misfit::Tabs) => Some("TabError"),
            SyntaxFault::Indent(_) => Some("IndentationError"),
            _ => Some("SyntaxError"),
        }
    }
}
