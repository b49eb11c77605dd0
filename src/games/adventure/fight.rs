//! One turn of a fight, for any monster.

use super::event::{Event, FoeRoll, Tactic};
use super::format::{Edge, Monster, Move, Reaction};
use super::marks::Marks;
use crate::dice::{Dice, NoSuchFace};

const SWORD_DAMAGE: u32 = 5;
const BOOMERANG_SIDES: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fight {
    pub hp: u32,
    pub foe_hp: u32,
    /// The move that the monster is about to make.
    pub foe_move: usize,
    pub attacks_in_a_row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    GoesOn(Fight),
    Won,
    Died,
}

/// What stays the same throughout a fight.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub monster: &'a Monster,
    pub marks: Marks,
    pub full_health: u32,
}

impl Monster {
    pub fn edges_for(&self, marks: Marks) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| marks.has_all(edge.needs.marks))
    }
}

impl Arena<'_> {
    pub fn begin(self, dice: &mut impl Dice) -> Result<Fight, NoSuchFace> {
        let (hp, foe_hp) = (self.full_health, self.monster.health);
        Ok(Fight { hp, foe_hp, foe_move: self.pick_move(0, dice)?, attacks_in_a_row: 0 })
    }

    fn pick_move(self, in_order: usize, dice: &mut impl Dice) -> Result<usize, NoSuchFace> {
        match self.monster.moves.len() {
            moves @ 2.. if self.monster.random => Ok(usize::from(dice.roll(moves as u16)?) - 1),
            moves => Ok(in_order % moves),
        }
    }

    /// Dice are rolled in this order: the monster's, the boomerang's, the next move's.
    pub fn turn(
        self,
        mut fight: Fight,
        tactic: Tactic,
        dice: &mut impl Dice,
        events: &mut Vec<Event>,
    ) -> Result<After, NoSuchFace> {
        let step = &self.monster.moves[fight.foe_move];
        if tactic == Tactic::Cover {
            let regained = step.cover.regain.min(self.monster.health - fight.foe_hp);
            (fight.hp, fight.attacks_in_a_row) = (self.full_health, 0);
            fight.foe_hp += regained;
            events.push(Event::Covered { regained, text: step.cover.text.clone() });
        } else {
            let reaction = if tactic == Tactic::Sword { &step.sword } else { &step.boomerang };
            let stamina = self.monster.in_a_row.as_ref();
            fight.attacks_in_a_row += u32::from(stamina.is_some());
            if let Some(stamina) = stamina.filter(|rule| fight.attacks_in_a_row >= rule.fatal) {
                events.push(Event::Said(stamina.text.clone()));
                return Ok(After::Died);
            }
            if !reaction.safe {
                fight.hp -= self.suffer(step, fight.hp, dice, events)?;
            }
            if fight.hp == 0 {
                return Ok(After::Died);
            }
            fight.foe_hp =
                fight.foe_hp.saturating_sub(self.strike(tactic, reaction, dice, events)?);
            if fight.foe_hp == 0 {
                return Ok(After::Won);
            }
            if let Some(stamina) = stamina.filter(|rule| fight.attacks_in_a_row + 1 == rule.fatal) {
                events.push(Event::Warned(stamina.warning.clone()));
            }
        }
        fight.foe_move = self.pick_move(fight.foe_move + 1, dice)?;
        Ok(After::GoesOn(fight))
    }

    /// The health that the monster's move takes.
    fn suffer(
        self,
        step: &Move,
        hp: u32,
        dice: &mut impl Dice,
        events: &mut Vec<Event>,
    ) -> Result<u32, NoSuchFace> {
        if step.damage == 0 && !step.kills {
            return Ok(0);
        }
        let roll = match step.die.zip(step.hits) {
            Some((sides, hits)) => Some(FoeRoll { face: dice.roll(sides)?, sides, hits }),
            None => None,
        };
        if roll.is_some_and(|roll| roll.face > roll.hits) {
            events.push(Event::Attacked { roll, damage: None, text: step.miss.clone() });
            return Ok(0);
        }
        let caps = self.monster.edges_for(self.marks).filter_map(|edge| edge.most_damage);
        let damage = caps.fold(if step.kills { hp } else { step.damage.min(hp) }, u32::min);
        events.push(Event::Attacked { roll, damage: Some(damage), text: step.hit.clone() });
        Ok(damage)
    }

    /// The health that the player's weapon takes.
    fn strike(
        self,
        weapon: Tactic,
        reaction: &Reaction,
        dice: &mut impl Dice,
        events: &mut Vec<Event>,
    ) -> Result<u32, NoSuchFace> {
        let edges = self.monster.edges_for(self.marks);
        let damage = match weapon {
            _ if reaction.times == 0 => 0,
            Tactic::Sword => {
                SWORD_DAMAGE * reaction.times + edges.map(|edge| edge.sword).sum::<u32>()
            }
            _ => {
                let extra: u32 = edges.map(|edge| edge.boomerang).sum();
                u32::from(dice.roll(BOOMERANG_SIDES)?) * reaction.times + extra
            }
        };
        events.push(Event::Struck { weapon, damage, text: reaction.text.clone() });
        Ok(damage)
    }
}
