//! Performing one command on a copy of the state.

mod adventure;
mod multiplier;
mod puzzles;

use std::path::Path;
use std::sync::Arc;

use super::evaluate::Scope;
use super::outcome::*;
use super::{Cause, Host, Refusal, State, operators};
use crate::dice::{Cup, Seed};
use crate::games::adventure::Action;
use crate::games::multiplier::Game;
use crate::language::{Command, Expr, FileName, Word};
use crate::limits::Limit;
use crate::puzzles::{cipher, coupons, emilia};
use crate::text::Source;

type Performed = Result<Outcome, Refusal>;

/// Units of work for each byte of a cipher's text or of a story.
const WORK_PER_BYTE: u64 = 100;

/// Arguments are evaluated in `scope`, which still sees the state before the command.
pub struct Performer<'a> {
    pub scope: Scope<'a>,
    pub state: &'a mut State,
    pub host: &'a mut dyn Host,
    /// Where file names start from.
    pub folder: &'a Path,
}

impl Performer<'_> {
    pub fn perform(&mut self, command: &Command) -> Performed {
        let (scope, meter) = (self.scope, &self.scope.session.meter);
        if matches!(command, Command::Roll(_) | Command::Bank | Command::New) {
            self.state.adventured_last = false;
        }
        Ok(match command {
            Command::Roll(faces) => self.roll(faces.as_ref())?,
            Command::Bank => self.bank()?,
            Command::Status => Outcome::Status(self.standing(false)),
            Command::New => {
                let fresh = Game::new(Arc::clone(&self.state.game.rules));
                let old = std::mem::replace(&mut self.state.game, fresh);
                Outcome::New(self.standing(old.is_under_way()))
            }
            Command::Stats => Outcome::Stats(Box::new(self.state.game.stats.clone())),
            Command::Prizes => Outcome::Prizes(self.state.game.shelf()),
            Command::Buy(words) => self.buy(words)?,
            Command::Simulate { games, condition } => self.simulate(games, condition)?,
            Command::Emilia(number) => {
                Outcome::Emilia(emilia::examine(self.candidate(number)?, meter)?)
            }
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
            Command::Encode(message) => Outcome::Encode(self.cipher(message, operators::encode)?),
            Command::Coupons(number) => {
                Outcome::Coupons(coupons::redeem(scope.natural(number, "the number of coupons")?))
            }
            Command::Weight { feet, inches } => self.weight(feet, inches.as_ref())?,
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
                .act(Action::Choose(scope.whole(number, "a choice")?))
                .map_err(|refusal| refusal.or_at(number.span))?,
            Command::Fight(tactic) => self.act(Action::Fight(*tactic))?,
            Command::Retreat => self.act(Action::Retreat)?,
            Command::Look => self.act(Action::Look)?,
            Command::Sheet(name) => self.sheet(name).map_err(|refusal| refusal.or_at(name.span))?,
            Command::Seed(word) => self.seed(word.as_ref())?,
            Command::Load(faces) => self.load(faces)?,
            Command::Print(values) => {
                Outcome::Print(Printed { values: scope.list(values)?, bare: false })
            }
            Command::Help(topic) => Outcome::Help(Helped { topic: *topic }),
            Command::Rules(subject) => Outcome::Rules(Explained {
                subject: *subject,
                rules: Arc::clone(&self.state.game.rules),
            }),
        })
    }

    fn played<T>(&self, facts: T, given: bool) -> Played<T> {
        Played { facts, seed: self.state.seed.clone(), given }
    }

    fn read(&mut self, file: &FileName) -> Result<Source, Refusal> {
        let source = self.host.read(&self.folder.join(&file.name), Limit::DataFileBytes);
        let source = source.map_err(|error| Cause::from(error).at(file.span))?;
        self.scope.session.meter.spend(source.text.len() as u64 * WORK_PER_BYTE)?;
        Ok(source)
    }

    fn seed(&mut self, word: Option<&Word>) -> Performed {
        let under_way =
            self.state.game.is_under_way() || self.state.adventure_under_way().is_some();
        if let Some(word) = word {
            let seed = Seed::new(&self.scope.word(word)?)
                .map_err(|error| Cause::from(error).at(word.span()))?;
            let fresh = State::new(seed, Arc::clone(&self.state.game.rules));
            *self.state = State { used_dice: self.state.used_dice, ..fresh };
        }
        let set = word.is_some();
        Ok(Outcome::Seed(Seeded {
            seed: self.state.seed.clone(),
            set,
            abandoned_a_game: set && under_way,
        }))
    }

    fn load(&mut self, faces: &[Expr]) -> Performed {
        let face = |face: &Expr| Ok(self.scope.positive(face, "a face", Limit::Sides)? as u16);
        let faces: Vec<u16> = faces.iter().map(face).collect::<Result<_, Refusal>>()?;
        if faces.is_empty() {
            self.state.loaded = Default::default();
        }
        self.state.loaded.add(&faces)?;
        Ok(Outcome::Load(Queued { faces: self.state.loaded.clone(), added: faces.len() }))
    }
}
