//! Free dice, such as `2d6+1`.

use std::fmt;

use serde::Serialize;

use super::{Dice, NoSuchFace};
use crate::limits::Limit;

/// Dice of one kind, added or taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub count: u16,
    pub sides: u16,
    pub subtracted: bool,
}

/// Groups of dice and a fixed bonus, all within the limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    groups: Vec<Group>,
    bonus: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolError {
    NoDice,
    NoSides,
    Limit(Limit),
}

#[derive(Clone, Debug, Serialize)]
pub struct PoolRoll {
    pub dice: Vec<u16>,
    pub total: i64,
    #[serde(skip)]
    pub pool: Pool,
}

impl Pool {
    pub fn new(groups: Vec<Group>, bonus: i128) -> Result<Self, PoolError> {
        if groups.is_empty() || groups.iter().any(|group| group.count == 0) {
            return Err(PoolError::NoDice);
        }
        if groups.iter().any(|group| group.sides == 0) {
            return Err(PoolError::NoSides);
        }
        let dice: u64 = groups.iter().map(|group| u64::from(group.count)).sum();
        let largest_roll = u128::from(Limit::Dice.max() * Limit::Sides.max());
        Limit::Dice
            .check(dice)
            .and_then(|()| groups.iter().try_for_each(|group| Limit::Sides.check(group.sides)))
            .and_then(|()| Limit::WholeNumber.check(bonus.unsigned_abs() + largest_roll))
            .map_err(PoolError::Limit)?;
        Ok(Self { groups, bonus: bonus as i64 })
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn bonus(&self) -> i64 {
        self.bonus
    }

    pub fn lowest_total(&self) -> i64 {
        let lowest = |group: &Group| {
            i64::from(group.count) * if group.subtracted { -i64::from(group.sides) } else { 1 }
        };
        self.bonus + self.groups.iter().map(lowest).sum::<i64>()
    }

    pub fn roll(self, cup: &mut impl Dice) -> Result<PoolRoll, NoSuchFace> {
        let (mut dice, mut total) = (Vec::new(), self.bonus);
        for group in &self.groups {
            for _ in 0..group.count {
                let face = cup.roll(group.sides)?;
                total += if group.subtracted { -i64::from(face) } else { i64::from(face) };
                dice.push(face);
            }
        }
        Ok(PoolRoll { dice, total, pool: self })
    }
}

/// The notation that parses back to the same pool.
impl fmt::Display for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Group { count, sides, subtracted }) in self.groups.iter().enumerate() {
            let sign = match (subtracted, index) {
                (true, _) => "-",
                (false, 0) => "",
                (false, _) => "+",
            };
            write!(formatter, "{sign}{count}d{sides}")?;
        }
        if self.bonus == 0 { Ok(()) } else { write!(formatter, "{:+}", self.bonus) }
    }
}
