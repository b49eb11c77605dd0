//! A command and its arguments, as they are written and as they are worked out.

use std::sync::Arc;

use super::table::Spec;
use super::{Expr, Name, Puzzle, Subject, Term};
use crate::dice::{Pool, PoolError};
use crate::games::adventure::Tactic;
use crate::text::Span;

/// A statement that gives exactly one outcome. `A` is an argument: an expression, then its value.
#[derive(Clone, Debug)]
pub enum Command<A = Expr> {
    Roll(Option<[A; 2]>),
    Bank,
    Status,
    New,
    Stats,
    Prizes,
    Buy(Vec<A>),
    /// The condition is no argument: it is asked after every roll.
    Simulate {
        games: A,
        condition: Arc<Expr>,
    },
    Puzzle(Puzzle, Vec<A>),
    EmiliaRange {
        from: A,
        to: A,
        listed: bool,
    },
    Decode(Message),
    Encode(Message),
    Craps(A),
    Dice(Notation),
    Odds(Gamble),
    Adventure {
        file: Option<FileName>,
        at: Option<A>,
    },
    Choose(A),
    Fight(Tactic),
    Retreat,
    Look,
    Sheet(FileName),
    Seed(Option<A>),
    /// Without faces, it empties the queue.
    Load(Vec<A>),
    Help(Topic),
    Rules(Option<Subject>),
    HouseRules(FileName),
    Goals,
}

#[derive(Clone, Debug)]
pub enum Gamble {
    Craps,
    Roll,
    Dice(Notation),
}

/// Free dice. Impossible ones are refused when they are run, like any other bad value.
#[derive(Clone, Debug)]
pub struct Notation {
    pub pool: Result<Pool, PoolError>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Topic {
    Overview,
    Command(&'static Spec),
    Expressions,
    Functions,
    Methods,
    Term(&'static Term),
    /// The text of one of the user's functions.
    Own(String),
    /// Any other word, which may be the name of a function or a method.
    Function(Name, Span),
}

#[derive(Clone, Debug)]
pub struct FileName {
    pub name: String,
    pub span: Span,
}

/// The rest of a `decode` or `encode` line.
#[derive(Clone, Debug)]
pub struct Message {
    pub typed: Arc<str>,
    /// `typed`, less the quotes that may wrap it.
    pub text: String,
    pub span: Span,
}

impl<A> Command<A> {
    /// The same command with each argument converted, from left to right.
    pub fn map<'a, B>(&'a self, mut convert: impl FnMut(&'a A) -> B) -> Command<B> {
        match self {
            Self::Roll(faces) => {
                Command::Roll(faces.as_ref().map(|faces| faces.each_ref().map(convert)))
            }
            Self::Bank => Command::Bank,
            Self::Goals => Command::Goals,
            Self::Status => Command::Status,
            Self::New => Command::New,
            Self::Stats => Command::Stats,
            Self::Prizes => Command::Prizes,
            Self::Buy(words) => Command::Buy(words.iter().map(convert).collect()),
            Self::Simulate { games, condition } => {
                Command::Simulate { games: convert(games), condition: Arc::clone(condition) }
            }
            Self::Puzzle(puzzle, numbers) => {
                Command::Puzzle(*puzzle, numbers.iter().map(convert).collect())
            }
            Self::EmiliaRange { from, to, listed } => {
                Command::EmiliaRange { from: convert(from), to: convert(to), listed: *listed }
            }
            Self::Decode(message) => Command::Decode(message.clone()),
            Self::Encode(message) => Command::Encode(message.clone()),
            Self::Craps(games) => Command::Craps(convert(games)),
            Self::Dice(notation) => Command::Dice(notation.clone()),
            Self::Odds(gamble) => Command::Odds(gamble.clone()),
            Self::Adventure { file, at } => {
                Command::Adventure { file: file.clone(), at: at.as_ref().map(convert) }
            }
            Self::Choose(number) => Command::Choose(convert(number)),
            Self::Fight(tactic) => Command::Fight(*tactic),
            Self::Retreat => Command::Retreat,
            Self::Look => Command::Look,
            Self::Sheet(name) => Command::Sheet(name.clone()),
            Self::Seed(word) => Command::Seed(word.as_ref().map(convert)),
            Self::Load(faces) => Command::Load(faces.iter().map(convert).collect()),
            Self::Help(topic) => Command::Help(topic.clone()),
            Self::Rules(subject) => Command::Rules(*subject),
            Self::HouseRules(file) => Command::HouseRules(file.clone()),
        }
    }
}
