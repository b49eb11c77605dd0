//! What expressions see of the session.

use super::Session;
use crate::games::multiplier::MultiplierError;
use crate::interpreter::{Data, EvalError, World};
use crate::language::{Kind, SessionVariable};
use crate::limits::Limit;
use crate::work::Meter;

/// What a replay of its recording would see, where that differs.
impl Session {
    pub fn recorded_outcomes(&self, kind: Kind) -> Result<&[u32], Limit> {
        self.journal.recorded_positions(kind)
    }

    pub fn last_recorded_facts(&self) -> Data {
        self.last_recorded.as_ref().map_or(Data::None, |last| last.facts())
    }
}

impl World for Session {
    fn variable(&self, variable: SessionVariable) -> Result<Data, EvalError> {
        let (game, adventure) = (&self.state.game, self.state.adventure.as_ref());
        let number =
            |number: Option<u64>| number.map_or(Data::None, |number| Data::Int(number as i64));
        let text = |text: Option<&str>| text.map_or(Data::None, Data::text);
        Ok(match variable {
            SessionVariable::Account => number(Some(game.score.account)),
            SessionVariable::Points => number(Some(game.score.points)),
            SessionVariable::Round => number(Some(game.round().into())),
            SessionVariable::Rolls => number(Some(game.score.rolls)),
            SessionVariable::Sixes => number(Some(game.score.sixes)),
            SessionVariable::Over => Data::Bool(game.is_over()),
            SessionVariable::Bought => number(Some(game.bought())),
            SessionVariable::Seed => Data::text(self.state.seed.as_str()),
            SessionVariable::Scene => text(adventure.map(|adventure| &*adventure.scene().id.0)),
            SessionVariable::Hp => number(adventure.map(|adventure| adventure.hp().into())),
            SessionVariable::FoeHp => {
                number(adventure.and_then(|adventure| Some(adventure.fight?.foe_hp.into())))
            }
            SessionVariable::Deaths => {
                number(Some(adventure.map_or(0, |adventure| adventure.deaths)))
            }
            SessionVariable::Ending => {
                text(adventure.and_then(|adventure| Some(&**adventure.ending()?)))
            }
            SessionVariable::Last => self.last_facts(),
        })
    }

    fn outcomes(&self, kind: Kind) -> Result<&[u32], EvalError> {
        Ok(self.journal.positions(kind)?)
    }

    fn quick_fact(&self, position: usize, name: &str) -> Option<Data> {
        self.journal.quick_fact(position, name)
    }

    fn facts(&self, position: usize) -> Data {
        self.journal.facts(position).into()
    }

    fn is_out_of_rolls(&self) -> bool {
        matches!(self.state.game.check_can_roll(), Err(MultiplierError::NoRollsLeft { .. }))
    }

    fn meter(&self) -> &Meter {
        &self.meter
    }
}
