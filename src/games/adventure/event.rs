//! What can happen in a turn.

use super::format::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Sword,
    Boomerang,
    Cover,
}

impl Tactic {
    pub const ALL: [Self; 3] = [Self::Sword, Self::Boomerang, Self::Cover];
}

/// The die behind a monster's attack.
#[derive(Clone, Copy, Debug)]
pub struct FoeRoll {
    pub face: u16,
    pub sides: u16,
    pub hits: u16,
}

/// Something that happened in a turn.
#[derive(Clone, Debug)]
pub enum Event {
    Said(Words),
    Gained(Words),
    Lost(Words),
    /// A miss has no damage.
    Attacked {
        roll: Option<FoeRoll>,
        damage: Option<u32>,
        text: Option<Words>,
    },
    Struck {
        weapon: Tactic,
        damage: u32,
        text: Option<Words>,
    },
    Covered {
        regained: u32,
        text: Option<Words>,
    },
    Warned(Words),
    Won(Words),
    Died,
    Hinted(Words),
    Retreated,
    /// The scene is new to the player, or was asked for again.
    Entered,
    /// A fight starts over after a death.
    Returned,
}
