//! Spending a finished game's account on prizes.

use std::sync::Arc;

use serde::Serialize;

use super::{Game, MultiplierError};
use crate::text::closest;

#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    pub name: Arc<str>,
    pub cost: u64,
    /// How many more the account can pay for.
    pub max: u64,
    pub owned: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Shelf {
    pub account: u64,
    pub prizes: Vec<Offer>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Purchase {
    pub prize: Arc<str>,
    pub count: u64,
    #[serde(flatten)]
    pub shelf: Shelf,
    #[serde(skip)]
    pub index: usize,
}

/// A prize as the player names it.
#[derive(Clone, Debug)]
pub enum WantedPrize {
    Number(i64),
    Name(String),
}

impl Game {
    pub fn bought(&self) -> u64 {
        self.owned.iter().sum()
    }

    pub fn shelf(&self) -> Shelf {
        let account = self.score.account;
        let offers = self.rules.prizes.iter().enumerate().map(|(index, prize)| Offer {
            name: Arc::clone(&prize.name),
            cost: prize.cost,
            max: account / prize.cost,
            owned: self.owned.get(index).copied().unwrap_or(0),
        });
        Shelf { account, prizes: offers.collect() }
    }

    pub fn check_can_buy(&self) -> Result<(), MultiplierError> {
        if self.is_over() {
            Ok(())
        } else {
            Err(MultiplierError::GameNotOver { round: self.round(), rounds: self.rules.rounds })
        }
    }

    /// A prize's index, from its number in the list or any clear part of its name.
    pub fn find_prize(&self, choice: &WantedPrize) -> Result<usize, MultiplierError> {
        let prizes = &self.rules.prizes;
        let missing =
            |suggestion| MultiplierError::NoSuchPrize { prizes: prizes.len(), suggestion };
        let wanted = match choice {
            &WantedPrize::Number(number) if (1..=prizes.len() as i64).contains(&number) => {
                return Ok(number as usize - 1);
            }
            WantedPrize::Name(name) if !name.trim().is_empty() => name,
            _ => return Err(missing(None)),
        };
        let simple = |name: &str| name.trim().to_lowercase().replace(['-', '_'], " ");
        let ways_to_match: [fn(&str, &str) -> bool; 4] = [
            |name, wanted| name == wanted,
            |name, wanted| name.starts_with(wanted) || name.replace(' ', "").starts_with(wanted),
            |name, wanted| name.contains(&format!(" {wanted}")),
            |name, wanted| {
                ["s", "es"]
                    .iter()
                    .any(|plural| format!(" {name}{plural}").ends_with(&format!(" {wanted}")))
            },
        ];
        for matches in ways_to_match {
            let found: Vec<usize> = (0..prizes.len())
                .filter(|&index| matches(&simple(&prizes[index].name), &simple(wanted)))
                .collect();
            match found[..] {
                [] => {}
                [index] => return Ok(index),
                _ => {
                    let names = found.iter().map(|&index| prizes[index].name.to_string());
                    return Err(MultiplierError::AmbiguousPrize(names.collect()));
                }
            }
        }
        Err(missing(closest(wanted, prizes.iter().map(|prize| &*prize.name)).map(str::to_owned)))
    }

    pub fn buy(&mut self, index: usize, count: u64) -> Result<Purchase, MultiplierError> {
        self.check_can_buy()?;
        let (prize, account) = (&self.rules.prizes[index], self.score.account);
        let affordable = account / prize.cost;
        if count > affordable {
            let missing = u128::from(count) * u128::from(prize.cost) - u128::from(account);
            return Err(MultiplierError::CannotAfford {
                prize: prize.name.to_string(),
                count,
                missing,
                affordable,
            });
        }
        self.score.account -= count * prize.cost;
        self.owned.resize(self.rules.prizes.len(), 0);
        self.owned[index] += count;
        Ok(Purchase { prize: Arc::clone(&prize.name), count, shelf: self.shelf(), index })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::multiplier::Rules;

    #[test]
    fn a_prize_is_found_by_any_clear_part_of_its_name() {
        let game = Game::new(Rules::built_in());
        let find = |name: &str| game.find_prize(&WantedPrize::Name(name.to_owned()));
        for name in ["Teddy Bear", "ted", "teddy-bear", "teddybear", "bear", "bears", "teddy bears"]
        {
            assert_eq!(find(name), Ok(3), "{name}");
        }
        assert_eq!(
            find("s"),
            Err(MultiplierError::AmbiguousPrize(vec!["Sticker".into(), "Season pass".into()]))
        );
        assert_eq!(
            find("kazo0"),
            Err(MultiplierError::NoSuchPrize { prizes: 6, suggestion: Some("Kazoo".into()) })
        );
    }
}
