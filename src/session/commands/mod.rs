//! Performing one command on a copy of the state.

mod adventure;
mod multiplier;
mod puzzles;

use std::sync::Arc;

use super::{Host, Session, State};
use crate::dice::{Cup, Seed};
use crate::games::adventure::Action;
use crate::games::multiplier::{Game, Rules};
use crate::interpreter::{self, Argument, Data, Interpreter};
use crate::language::{
    Command, FileName, Name, Subject, SyntaxError, SyntaxFault, Topic, table, term,
};
use crate::limits::Limit;
use crate::outcome::*;
use crate::puzzles::{cipher, emilia};
use crate::render::help::{is_a_built_in, main_topics};
use crate::text::{Source, closest};
use crate::work::price;

type Performed = Result<Outcome, Refusal>;

pub struct Performer<'a> {
    /// It still has the state from before the command.
    pub session: &'a Session,
    pub interpreter: &'a mut Interpreter,
    pub state: &'a mut State,
    pub host: &'a mut dyn Host,
    /// The text that the command stands in.
    pub source: &'a Arc<Source>,
    /// The running function's own variables that a `bank when` names.
    pub locals: &'a [(Name, Data)],
}

impl Performer<'_> {
    pub fn perform(&mut self, command: &Command<Argument>) -> Performed {
        let meter = &self.session.meter;
        if matches!(
            command,
            Command::Roll(_) | Command::Bank | Command::New | Command::Status | Command::Prizes
        ) {
            self.state.adventured_last = false;
        }
        Ok(match command {
            Command::Roll(faces) => self.roll(faces.as_ref())?,
            Command::Bank => self.bank()?,
            Command::Status => Outcome::Status(self.standing()),
            Command::New => {
                let fresh = Game::new(Arc::clone(&self.state.game.rules));
                let old = std::mem::replace(&mut self.state.game, fresh);
                Outcome::New(Standing {
                    abandoned_a_game: old.is_under_way(),
                    left_prizes: old.shelf().prizes.iter().any(|prize| prize.owned > 0),
                    ..self.standing()
                })
            }
            Command::Stats => Outcome::Stats(Box::new(self.state.game.stats.clone())),
            Command::Prizes => Outcome::Prizes(self.state.game.shelf()),
            Command::Buy(words) => self.buy(words)?,
            Command::Simulate { games, condition } => self.simulate(games, condition)?,
            Command::Puzzle(puzzle, numbers) => self.puzzle(*puzzle, numbers)?,
            Command::EmiliaRange { from, to, listed } => {
                let census =
                    emilia::census(self.candidate(from)?, self.candidate(to)?, *listed, meter);
                Outcome::EmiliaRange(
                    census.map_err(|error| Cause::from(error).at(from.span.to(to.span)))?,
                )
            }
            Command::Decode(message) => {
                Outcome::Decode(self.cipher(message, |text| Ok(cipher::decode(text)?))?)
            }
            Command::Encode(message) => {
                Outcome::Encode(self.cipher(message, |text| Ok(interpreter::encode(text)?))?)
            }
            Command::Craps(games) => self.craps(games)?,
            Command::Dice(notation) => {
                self.state.used_dice = true;
                Outcome::Dice(
                    puzzles::pool(notation)?
                        .roll(&mut Cup::new(&mut self.state.loaded, &mut self.state.free_dice))?,
                )
            }
            Command::Odds(gamble) => Outcome::Odds(self.odds(gamble)?),
            Command::Adventure { file, at } => self.start_adventure(file.as_ref(), at.as_ref())?,
            Command::Choose(number) => self
                .act(Action::Choose(number.whole("a choice")?))
                .map_err(|refusal| refusal.or_at(number.span))?,
            Command::Fight(tactic) => self.act(Action::Fight(*tactic))?,
            Command::Retreat => self.act(Action::Retreat)?,
            Command::Look => self.act(Action::Look)?,
            Command::Sheet(name) => self.sheet(name).map_err(|refusal| refusal.or_at(name.span))?,
            Command::Seed(word) => self.seed(word.as_ref())?,
            Command::Load(faces) => self.load(faces)?,
            Command::Help(topic) => help(topic, self.interpreter)?,
            Command::Rules(subject) => self.explain(*subject),
            Command::Goals => {
                Outcome::Goals(Box::new(self.session.progress().ok_or(Cause::NoAssignment)??))
            }
            Command::HouseRules(file) => self.house_rules(file)?,
        })
    }

    fn played<T>(&self, facts: T, given: bool) -> Played<T> {
        Played { facts, seed: self.state.seed.clone(), given }
    }

    fn read(&mut self, file: &FileName) -> Result<Source, Refusal> {
        let source = self.host.read(&self.source.folder.join(&file.name), Limit::DataFileBytes);
        let source = source.map_err(|error| Cause::from(error).at(file.span))?;
        self.session.meter.spend(source.text.len() as u64 * price::PARSED_BYTE)?;
        Ok(source)
    }

    fn explain(&self, subject: Option<Subject>) -> Outcome {
        Outcome::Rules(Explained { subject, rules: Arc::clone(&self.state.game.rules) })
    }

    /// A recording has one set of rules, in its first line.
    fn house_rules(&mut self, file: &FileName) -> Performed {
        if self.session.header.assignment.is_some() {
            return Err(Cause::SetByAssignment("rules").into());
        } else if self.session.commands() != Ok(0) {
            return Err(Cause::RulesTooLate.into());
        }
        self.state.game = Game::new(Arc::new(Rules::read(self.read(file)?)?));
        Ok(self.explain(Some(Subject::Multiplier)))
    }

    fn seed(&mut self, word: Option<&Argument>) -> Performed {
        let under_way =
            self.state.game.is_under_way() || self.state.adventure_under_way().is_some();
        if let Some(word) = word {
            let seed =
                Seed::new(&word.word()?).map_err(|error| Cause::from(error).at(word.span))?;
            let fresh = State::new(seed, Arc::clone(&self.state.game.rules));
            *self.state =
                State { used_dice: self.state.used_dice, finals: self.state.finals, ..fresh };
        }
        let set = word.is_some();
        Ok(Outcome::Seed(Seeded {
            seed: self.state.seed.clone(),
            set,
            abandoned_a_game: set && under_way,
        }))
    }

    fn load(&mut self, faces: &[Argument]) -> Performed {
        let face = |face: &Argument| Ok(face.positive("a face", Limit::Sides)? as u16);
        let faces: Vec<u16> = faces.iter().map(face).collect::<Result<_, Refusal>>()?;
        if faces.is_empty() {
            self.state.loaded = Default::default();
        }
        self.state.loaded.add(&faces)?;
        Ok(Outcome::Load(Queued { faces: self.state.loaded.clone(), added: faces.len() }))
    }
}

fn help(topic: &Topic, interpreter: &Interpreter) -> Performed {
    let Topic::Function(name, span) = topic else {
        return Ok(Outcome::Help(Helped { topic: topic.clone() }));
    };
    let (typed, small) = (name.as_str(), name.as_str().to_lowercase());
    let topic = match (interpreter.definition(typed), term(&small)) {
        (Some(own), _) => Topic::Own(own.text().to_owned()),
        _ if is_a_built_in(typed) => topic.clone(),
        _ if is_a_built_in(&small) => Topic::Function(Name::new(&small), *span),
        (_, Some(term)) => Topic::Term(term),
        _ => {
            let known = table::words().chain(main_topics());
            let is_a_tool = ["check", "grade", "test", "story"].contains(&typed);
            let fault = match closest(typed, known).filter(|_| !is_a_tool) {
                None => SyntaxFault::NoHelpHere(typed.to_owned()),
                suggestion => {
                    SyntaxFault::Unknown { what: "command or function", known: &[], suggestion }
                }
            };
            return Err(Cause::from(SyntaxError::new(*span, fault)).at(*span));
        }
    };
    Ok(Outcome::Help(Helped { topic }))
}
