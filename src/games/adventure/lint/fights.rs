//! Trying every move and every die of a fight, to see how it can end.

use std::collections::HashSet;

use crate::dice::{Dice, NoSuchFace};
use crate::games::adventure::Tactic;
use crate::games::adventure::fight::{After, Arena};

#[derive(Clone, Copy, Debug, Default)]
pub struct Prospects {
    pub can_win: bool,
    pub can_die: bool,
}

/// Dice that go through every combination of faces, like a mileage counter.
#[derive(Default)]
struct EveryRoll {
    faces: Vec<(u16, u16)>,
    used: usize,
}

impl Dice for EveryRoll {
    fn roll(&mut self, sides: u16) -> Result<u16, NoSuchFace> {
        if self.used == self.faces.len() {
            self.faces.push((1, sides));
        }
        self.used += 1;
        Ok(self.faces[self.used - 1].0)
    }
}

/// What `play` gives for each way that its dice can fall.
fn for_every_roll<T>(mut play: impl FnMut(&mut EveryRoll) -> Result<T, NoSuchFace>) -> Vec<T> {
    let (mut dice, mut results) = (EveryRoll::default(), Vec::new());
    loop {
        dice.used = 0;
        results.extend(play(&mut dice));
        while dice.faces.pop_if(|(face, sides)| face == sides).is_some() {}
        match dice.faces.last_mut() {
            Some((face, _)) => *face += 1,
            None => return results,
        }
    }
}

/// Returns `None` once `turns_left` runs out.
pub fn explore(arena: Arena<'_>, turns_left: &mut usize) -> Option<Prospects> {
    let mut waiting = for_every_roll(|dice| arena.begin(dice));
    let mut seen: HashSet<_> = waiting.iter().copied().collect();
    let mut prospects = Prospects::default();
    while let Some(fight) = waiting.pop().filter(|_| !(prospects.can_win && prospects.can_die)) {
        for tactic in Tactic::ALL.into_iter().rev() {
            let endings = for_every_roll(|dice| arena.turn(fight, tactic, dice, &mut Vec::new()));
            *turns_left = turns_left.checked_sub(endings.len())?;
            for after in endings {
                match after {
                    After::Won => prospects.can_win = true,
                    After::Died => prospects.can_die = true,
                    After::GoesOn(next) => waiting.extend(seen.insert(next).then_some(next)),
                }
            }
        }
    }
    Some(prospects)
}
