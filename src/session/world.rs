//! What expressions see of the session.

use super::Session;
use crate::games::multiplier::MultiplierError;
use crate::interpreter::{Value, World};
use crate::language::{Kind, Variable};
use crate::limits::Limit;
use crate::work::Meter;

impl World for Session {
    fn variable(&self, variable: Variable) -> Value {
        let (game, adventure) = (&self.state.game, self.state.adventure.as_ref());
        let number =
            |number: Option<u64>| number.map_or(Value::Null, |number| Value::Int(number as i64));
        let text = |text: Option<&str>| text.map_or(Value::Null, Value::text);
        match variable {
            Variable::Account => number(Some(game.score.account)),
            Variable::Points => number(Some(game.score.points)),
            Variable::Round => number(Some(game.round().into())),
            Variable::Rolls => number(Some(game.score.rolls)),
            Variable::Sixes => number(Some(game.score.sixes)),
            Variable::Over => Value::Bool(game.is_over()),
            Variable::Bought => number(Some(game.bought())),
            Variable::Seed => Value::text(self.state.seed.as_str()),
            Variable::Scene => text(adventure.map(|adventure| &*adventure.scene().id.0)),
            Variable::Hp => number(adventure.map(|adventure| adventure.hp().into())),
            Variable::FoeHp => {
                number(adventure.and_then(|adventure| Some(adventure.fight?.foe_hp.into())))
            }
            Variable::Deaths => number(Some(adventure.map_or(0, |adventure| adventure.deaths))),
            Variable::Ending => text(adventure.and_then(|adventure| Some(&**adventure.ending()?))),
            Variable::Last => self.last_facts(),
        }
    }

    fn outcomes(&self, kind: Kind) -> Result<&[u32], Limit> {
        self.journal.positions(kind)
    }

    fn fact(&self, position: usize, name: &str) -> Option<Value> {
        self.journal.fact(position, name).map(Value::from)
    }

    fn facts(&self, position: usize) -> Value {
        self.journal.facts(position).into()
    }

    fn is_out_of_rolls(&self) -> bool {
        matches!(self.state.game.check_can_roll(), Err(MultiplierError::NoRollsLeft { .. }))
    }

    fn explains(&self) -> bool {
        self.explains
    }

    fn meter(&self) -> &Meter {
        &self.meter
    }
}
