//! The Multiplier's commands.

use std::sync::Arc;

use super::{Performed, Performer};
use crate::dice::{Cup, Dice};
use crate::games::multiplier::{Game, SIDES, WantedPrize, simulate};
use crate::interpreter::{Argument, Data};
use crate::language::Expr;
use crate::limits::Limit;
use crate::outcome::{Banked, Cause, Outcome, Simulation, Standing};
use crate::session::strategy::Condition;

impl Performer<'_> {
    pub(super) fn standing(&self) -> Standing {
        Standing {
            status: self.state.game.status(),
            rules: Arc::clone(&self.state.game.rules),
            abandoned_a_game: false,
            left_prizes: false,
        }
    }

    pub(super) fn roll(&mut self, faces: Option<&[Argument; 2]>) -> Performed {
        self.state.game.check_can_roll()?;
        let dice = if let Some(faces) = faces {
            let given = [faces[0].whole("a face")?, faces[1].whole("a face")?];
            let face = |die: usize| {
                Game::face(given, die).map_err(|error| Cause::from(error).at(faces[die].span))
            };
            [face(0)?, face(1)?]
        } else {
            let mut cup = Cup::new(&mut self.state.loaded, &mut self.state.multiplier_dice);
            let dice = [cup.roll(SIDES[0])?, cup.roll(SIDES[1])?];
            self.state.game.given |= cup.used_loaded();
            self.state.used_dice = true;
            dice
        };
        let roll = self.state.game.roll(dice, faces.is_some())?;
        Ok(Outcome::Roll(self.played(roll, self.state.game.given)))
    }

    pub(super) fn bank(&mut self) -> Performed {
        let game = &mut self.state.game;
        let bank = game.bank()?;
        let finale = bank.over.then(|| (game.stats.clone(), game.shelf(), self.state.finals));
        if bank.over {
            self.state.finals = self.state.finals.with(bank.account);
        }
        Ok(Outcome::Bank(Box::new(self.played(Banked { bank, finale }, self.state.game.given))))
    }

    /// Takes `PRIZE`, `PRIZE COUNT` or `COUNT NAME`, where a name may be several words.
    pub(super) fn buy(&mut self, words: &[Argument]) -> Performed {
        self.state.game.check_can_buy()?;
        let values: Vec<Data> =
            words.iter().map(|word| word.value().cloned()).collect::<Result<_, _>>()?;
        let is_text = |value: &Data| value.as_str().is_some();
        let (prize, count) = match &values[..] {
            [_] => (0..1, None),
            [.., last] if !is_text(last) => (0..values.len() - 1, Some(values.len() - 1)),
            [first, ..] if !is_text(first) => (1..values.len(), Some(0)),
            _ => (0..values.len(), None),
        };
        let span = words[prize.start].span.to(words[prize.end - 1].span);
        let choice = match &values[prize.clone()] {
            name if name.iter().all(is_text) => {
                WantedPrize::Name(name.iter().map(Data::printed).collect::<Vec<_>>().join(" "))
            }
            [_] => WantedPrize::Number(words[prize.start].whole("a prize's number")?),
            _ => return Err(Cause::UnclearPurchase.at(span)),
        };
        let index =
            self.state.game.find_prize(&choice).map_err(|error| Cause::from(error).at(span))?;
        let count = count.map_or(Ok(1), |at| words[at].at_least(1, "the number to buy"))?;
        let purchase = self.state.game.buy(index, count)?;
        Ok(Outcome::Buy(Box::new(self.played(purchase, self.state.game.given))))
    }

    pub(super) fn simulate(&mut self, games: &Argument, condition: &Expr) -> Performed {
        let games = games.positive("the number of games", Limit::SimulatedGames)?;
        let strategy =
            Condition::new(condition, self.source, self.locals, self.interpreter, self.session)?;
        let key = self.state.seed.key("simulate").child(self.state.simulations);
        self.state.simulations += 1;
        self.state.used_dice = true;
        let summary =
            simulate::run(games, &self.state.game.rules, &strategy, key, &self.session.meter);
        let summary = summary.map_err(|refusal| refusal.or_at(condition.span))?;
        let (seed, condition) = (self.state.seed.clone(), strategy.canonical);
        Ok(Outcome::Simulate(Box::new(Simulation { summary, seed, condition })))
    }
}
