//! One adventure in progress: moving between scenes, dying and ending.

use std::sync::Arc;

use serde::Serialize;

use super::event::{Event, Tactic};
use super::fight::{After, Arena, Fight};
use super::format::{Choice, Encounter, Monster, Scene, Words};
use super::marks::Marks;
use super::story::Story;
use crate::dice::{Dice, NoSuchFace};
use crate::text::closest;

/// The death, in one scene, that brings its monster's first hint.
const DEATHS_BEFORE_A_HINT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Choose(i64),
    Fight(Tactic),
    Retreat,
    Look,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AdventureError {
    NotStarted,
    Ended,
    NoFight,
    NoRetreat,
    NoSuchChoice { choices: usize },
    NoSuchScene { suggestion: Option<String> },
    NoSuchFace(NoSuchFace),
}

impl From<NoSuchFace> for AdventureError {
    fn from(error: NoSuchFace) -> Self {
        Self::NoSuchFace(error)
    }
}

/// Where a player stands between fights: all that decides what they can still reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub scene: usize,
    pub checkpoint: usize,
    pub marks: Marks,
}

impl Position {
    pub fn start(story: &Story, scene: usize) -> Self {
        Self { scene, checkpoint: scene, marks: Marks::default() }.enter(story, scene)
    }

    pub fn enter(self, story: &Story, scene: usize) -> Self {
        let Scene { checkpoint, give, take, set, .. } = &story.scenes[scene];
        let marks = self.marks.without(take.marks).with(give.marks).with(set.marks);
        Self { scene, checkpoint: if *checkpoint { scene } else { self.checkpoint }, marks }
    }

    pub fn choices(self, story: &Story) -> impl Iterator<Item = &Choice> {
        let all = story.scenes[self.scene].choices.iter();
        all.filter(move |choice| self.marks.meets(&choice.needs, &choice.unless))
    }

    pub fn after(self, Choice { give, take, set, .. }: &Choice) -> Self {
        Self { marks: self.marks.without(take.marks).with(give.marks).with(set.marks), ..self }
    }

    pub fn after_winning(self, story: &Story, fight: &Encounter) -> Self {
        let beaten = Marks::only(story.beaten_mark(fight.monster.index()));
        Self { marks: self.marks.with(beaten), ..self }
    }

    pub fn arena<'a>(self, story: &'a Story, fight: &Encounter) -> Arena<'a> {
        let monster = &story.monsters[fight.monster.index()];
        Arena { monster, marks: self.marks, full_health: story.health }
    }
}

#[derive(Clone, Debug)]
pub struct Adventure {
    pub story: Arc<Story>,
    pub position: Position,
    pub fight: Option<Fight>,
    pub deaths: u64,
    /// Whether a die was loaded, or the game began with a jump.
    pub given: bool,
    /// The scene of the latest death, and how many came there in a row.
    struggle: (usize, usize),
}

/// A turn's facts.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub scene: Arc<str>,
    pub choices: Vec<Words>,
    pub hp: u32,
    pub deaths: u64,
    pub items: Vec<Arc<str>>,
    pub beaten: Vec<Arc<str>>,
    pub foe: Option<Arc<str>>,
    pub foe_hp: Option<u32>,
    pub foe_move: Option<Arc<str>>,
    pub ending: Option<Arc<str>>,
    #[serde(skip)]
    pub events: Vec<Event>,
    #[serde(skip)]
    pub adventure: Adventure,
}

impl Adventure {
    pub fn start(
        story: Arc<Story>,
        at: Option<&str>,
        dice: &mut impl Dice,
    ) -> Result<(Self, Vec<Event>), AdventureError> {
        let scene = match at.map(str::to_lowercase) {
            None => story.start.index(),
            Some(id) => story.scene_ids().position(|known| known == id).ok_or_else(|| {
                let suggestion = closest(&id, story.scene_ids()).map(str::to_owned);
                AdventureError::NoSuchScene { suggestion }
            })?,
        };
        let position = Position { scene, checkpoint: scene, marks: Marks::default() };
        let mut adventure =
            Self { story, position, fight: None, deaths: 0, given: at.is_some(), struggle: (0, 0) };
        let mut events = Vec::new();
        adventure.go(position, scene, dice, &mut events)?;
        events.push(Event::Entered);
        Ok((adventure, events))
    }

    pub fn scene(&self) -> &Scene {
        &self.story.scenes[self.position.scene]
    }

    pub fn foe(&self) -> Option<&Monster> {
        self.scene().fight.as_ref().map(|fight| &self.story.monsters[fight.monster.index()])
    }

    pub fn hp(&self) -> u32 {
        self.fight.map_or(self.story.health, |fight| fight.hp)
    }

    pub fn ending(&self) -> Option<&Arc<str>> {
        self.scene().ending.then_some(&self.scene().id.0)
    }

    pub fn choices(&self) -> Vec<Words> {
        let Some(fight) = &self.scene().fight else {
            return self.position.choices(&self.story).map(|choice| choice.text.clone()).collect();
        };
        let moves = ["attack sword", "attack boomerang", "cover", "retreat"];
        let offered = Tactic::ALL.len() + usize::from(fight.retreat.is_some());
        moves.into_iter().take(offered).map(Words::from).collect()
    }

    /// In a fight, a number stands for a move.
    pub fn interpret(&self, action: Action) -> Result<Action, AdventureError> {
        if self.scene().ending && action != Action::Look {
            return Err(AdventureError::Ended);
        }
        let Action::Choose(number) = action else { return Ok(action) };
        let choices = self.choices().len();
        if !(1..=choices as i64).contains(&number) {
            return Err(AdventureError::NoSuchChoice { choices });
        }
        Ok(match (self.fight, Tactic::ALL.get(number as usize - 1)) {
            (None, _) => action,
            (Some(_), Some(&tactic)) => Action::Fight(tactic),
            (Some(_), None) => Action::Retreat,
        })
    }

    pub fn act(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, AdventureError> {
        let (story, here, mut events) = (Arc::clone(&self.story), self.position, Vec::new());
        let encounter = story.scenes[here.scene].fight.as_ref();
        let (from, to) = match (self.interpret(action)?, encounter.zip(self.fight)) {
            (Action::Look, _) => return Ok(vec![Event::Entered]),
            (Action::Choose(number), _) => {
                let choice = here.choices(&story).nth(number as usize - 1);
                let choice = choice.ok_or(AdventureError::NoSuchChoice { choices: 0 })?;
                events.extend(choice.say.clone().map(Event::Said));
                (here.after(choice), choice.to.as_ref())
            }
            (_, None) => return Err(AdventureError::NoFight),
            (Action::Retreat, Some((encounter, _))) => {
                events.push(Event::Retreated);
                (here, Some(encounter.retreat.as_ref().ok_or(AdventureError::NoRetreat)?))
            }
            (Action::Fight(tactic), Some((encounter, fight))) => {
                let arena = here.arena(&story, encounter);
                match arena.turn(fight, tactic, dice, &mut events)? {
                    After::GoesOn(fight) => {
                        self.fight = Some(fight);
                        return Ok(events);
                    }
                    After::Won => {
                        events.push(Event::Won(arena.monster.name.clone()));
                        (here.after_winning(&story, encounter), Some(&encounter.win))
                    }
                    After::Died => (here, None),
                }
            }
        };
        if to.is_none() {
            self.die(&mut events);
        }
        self.go(from, to.map_or(here.checkpoint, |link| link.index()), dice, &mut events)?;
        let starts_over = to.is_none() && self.position.scene == here.scene && encounter.is_some();
        events.push(if starts_over { Event::Returned } else { Event::Entered });
        Ok(events)
    }

    fn die(&mut self, events: &mut Vec<Event>) {
        let scene = self.position.scene;
        self.deaths += 1;
        self.struggle = (scene, if self.struggle.0 == scene { self.struggle.1 + 1 } else { 1 });
        events.push(Event::Died);
        // Each further death brings a plainer hint, until they run out.
        let hints = self.foe().map_or(&[][..], |foe| &foe.hints);
        let earned = (self.struggle.1 + 1).saturating_sub(DEATHS_BEFORE_A_HINT);
        events.extend(hints.iter().take(earned).next_back().cloned().map(Event::Hinted));
    }

    fn go(
        &mut self,
        from: Position,
        scene: usize,
        dice: &mut impl Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), NoSuchFace> {
        let (story, had) = (&self.story, self.position.marks);
        self.position = from.enter(story, scene);
        let has = self.position.marks;
        events.extend(story.items_in(had.without(has)).map(|item| Event::Lost(item.name.clone())));
        events
            .extend(story.items_in(has.without(had)).map(|item| Event::Gained(item.name.clone())));
        let arena =
            story.scenes[scene].fight.as_ref().map(|fight| self.position.arena(story, fight));
        self.fight = arena.map(|arena| arena.begin(dice)).transpose()?;
        Ok(())
    }

    pub fn turn(&self, events: Vec<Event>) -> Turn {
        let (story, marks) = (&self.story, self.position.marks);
        let monsters = story.monsters.iter().enumerate();
        let beaten = monsters.filter(|&(monster, _)| marks.has(story.beaten_mark(monster)));
        let foe_move = self.foe().zip(self.fight).map(|(foe, fight)| &foe.moves[fight.foe_move]);
        Turn {
            scene: self.scene().id.0.clone(),
            choices: self.choices(),
            hp: self.hp(),
            deaths: self.deaths,
            items: story.items_in(marks).map(|item| item.id.0.clone()).collect(),
            beaten: beaten.map(|(_, monster)| monster.id.0.clone()).collect(),
            foe: self.foe().map(|foe| foe.id.0.clone()),
            foe_hp: self.fight.map(|fight| fight.foe_hp),
            foe_move: foe_move.map(|step| step.id.0.clone()),
            ending: self.ending().cloned(),
            events,
            adventure: self.clone(),
        }
    }
}
