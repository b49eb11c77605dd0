//! The commands for puzzles, craps, odds and sheets.

use std::sync::Arc;

use super::{Performed, Performer};
use crate::dice::{Pool, odds};
use crate::games::{craps, multiplier};
use crate::interpreter::{Argument, Data};
use crate::language::{FileName, Gamble, Message, Notation, Puzzle};
use crate::limits::Limit;
use crate::outcome::{Cause, Ciphered, Odds, OddsOf, Outcome, Refusal, ShownSheet, Solved};
use crate::puzzles::cipher::CipherError;
use crate::puzzles::sheet::{self, Sheet};
use crate::puzzles::weight::{self, HeightError, Weight};
use crate::puzzles::{Solution, coupons, emilia};
use crate::session::test_plan;
use crate::text::{Span, closest};
use crate::work::price;

pub(super) fn pool(notation: &Notation) -> Result<Pool, Refusal> {
    notation.pool.clone().map_err(|error| Cause::from(error).at(notation.span))
}

fn ideal_weight(feet: &Argument, inches: Option<&Argument>) -> Result<Weight, Refusal> {
    if let Ok(Data::Float(height)) = feet.value
        && height.fract() > 0.0
    {
        return Err(Cause::from(HeightError::FractionalFeet(height)).at(feet.span));
    }
    let whole_feet = feet.at_least(0, "the number of feet")?;
    let whole_inches = inches.map_or(Ok(0), |inches| inches.at_least(0, "the number of inches"))?;
    weight::ideal(whole_feet, whole_inches).map_err(|error| {
        let culprit = inches.filter(|_| matches!(error, HeightError::TooManyInches { .. }));
        Cause::from(error).at(culprit.unwrap_or(feet).span)
    })
}

impl Performer<'_> {
    /// The puzzle's parser has seen to it that there are enough arguments.
    pub(super) fn puzzle(&self, puzzle: Puzzle, given: &[Argument]) -> Performed {
        let (numbers, solution) = match puzzle {
            Puzzle::Emilia => {
                let number = self.candidate(&given[0])?;
                (vec![number], Solution::Emilia(emilia::examine(number, &self.session.meter)?))
            }
            Puzzle::Coupons => {
                let number = given[0].at_least(0, "the number of coupons")?;
                (vec![number], Solution::Coupons(coupons::redeem(number)))
            }
            Puzzle::Weight => {
                let weight = ideal_weight(&given[0], given.get(1))?;
                (vec![weight.feet, weight.inches], Solution::Weight(weight))
            }
        };
        Ok(Outcome::Puzzle(Box::new(Solved { kind: puzzle.kind(), solution, numbers })))
    }

    pub(super) fn candidate(&self, number: &Argument) -> Result<u64, Refusal> {
        number.positive("the number", Limit::WholeNumber)
    }

    pub(super) fn cipher(
        &self,
        message: &Message,
        apply: fn(&str) -> Result<String, Cause>,
    ) -> Result<Ciphered, Refusal> {
        self.session.meter.spend(message.text.len() as u64 * price::PARSED_BYTE)?;
        let text = apply(&message.text).map_err(|cause| {
            let start = message.span.range().start;
            let span = match &cause {
                Cause::Cipher(
                    CipherError::RunTooLong { at, .. } | CipherError::NotALetter { at, .. },
                ) => Span::new(start + at.start..start + at.end),
                _ => message.span,
            };
            cause.at(span)
        })?;
        Ok(Ciphered { text, typed: Arc::clone(&message.typed) })
    }

    pub(super) fn craps(&mut self, games: &Argument) -> Performed {
        let games = games.positive("the number of games", Limit::CrapsGames)?;
        let key = self.state.seed.key("craps").child(self.state.craps_runs);
        self.state.craps_runs += 1;
        self.state.used_dice = true;
        let series =
            craps::play::<Refusal>(games, &mut self.state.loaded, key, &self.session.meter)?;
        let given = series.used_loaded;
        Ok(Outcome::Craps(Box::new(self.played(series, given))))
    }

    pub(super) fn odds(&self, gamble: &Gamble) -> Result<Odds, Refusal> {
        Ok(match gamble {
            Gamble::Craps => Odds { outcomes: craps::odds().into(), of: OddsOf::Craps },
            Gamble::Roll => Odds { outcomes: multiplier::odds().into(), of: OddsOf::Roll },
            Gamble::Dice(notation) => {
                let pool = pool(notation)?;
                odds::check_size(&pool).map_err(|limit| Cause::from(limit).at(notation.span))?;
                Odds {
                    outcomes: odds::of_pool(&pool, &self.session.meter)?,
                    of: OddsOf::Dice(pool),
                }
            }
        })
    }

    pub(super) fn sheet(&mut self, name: &FileName) -> Performed {
        let built_in = Sheet::built_in(&name.name);
        let is_built_in = built_in.is_some();
        let source = match built_in.map_or_else(|| self.read(name), Ok) {
            Err(_) if !name.name.contains(['.', '/', '\\']) => {
                let suggestion = closest(&name.name, sheet::BUILT_IN.map(|(problem, _)| problem));
                return Err(Cause::NoSuchSheet { suggestion }.into());
            }
            source => source?,
        };
        if is_built_in {
            self.session.meter.spend(source.text.len() as u64 * price::PARSED_BYTE)?;
        }
        let (sheet, file) = Sheet::read(source)?;
        test_plan::run(&sheet, &file, self.session)?;
        Ok(Outcome::Sheet(Box::new(ShownSheet { sheet, built_in: is_built_in })))
    }
}
