//! Every position that a player can reach, and the shortest way to each.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::fights::{self, Prospects};
use crate::games::adventure::Story;
use crate::games::adventure::format::{Encounter, Link};
use crate::games::adventure::play::Position;
use crate::limits::story::{MOST_FIGHT_TURNS, MOST_STATES};

/// One step of a path through a story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// The number that the player types.
    Choose(usize),
    Win,
    Retreat,
    Die,
}

pub struct Node {
    pub position: Position,
    pub came_from: Option<(usize, PathStep)>,
    pub leads_to: Vec<u32>,
    /// For a fight that has been explored.
    pub prospects: Option<Prospects>,
}

pub struct Graph {
    /// In the order of their distance from the start.
    pub states: Vec<Node>,
    pub complete: bool,
}

impl Graph {
    pub fn explore(story: &Story) -> Self {
        let start = story.start.target.map(|scene| Position::start(story, scene));
        let state =
            |position, came_from| Node { position, came_from, leads_to: vec![], prospects: None };
        let mut states: Vec<Node> = start.map(|start| state(start, None)).into_iter().collect();
        let mut numbers: HashMap<Position, usize> =
            start.map(|start| (start, 0)).into_iter().collect();
        let mut fights = KnownFights { prospects: HashMap::new(), turns_left: MOST_FIGHT_TURNS };

        let mut current = 0;
        while let Some(&Node { position, .. }) = states.get(current) {
            if let Some(fight) = &story.scenes[position.scene].fight {
                states[current].prospects = fights.look_up(story, position, fight);
                if states[current].prospects.is_none() {
                    return Self { states, complete: false };
                }
            }
            for (step, next) in moves(story, position, states[current].prospects) {
                let number = match numbers.entry(next) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(_) if states.len() == MOST_STATES => {
                        return Self { states, complete: false };
                    }
                    Entry::Vacant(new) => {
                        states.push(state(next, Some((current, step))));
                        *new.insert(states.len() - 1)
                    }
                };
                states[current].leads_to.push(number as u32);
            }
            current += 1;
        }
        Self { states, complete: true }
    }

    /// The scenes and steps from the start to a state.
    pub fn path_to(&self, mut state: usize) -> Vec<(usize, Option<PathStep>)> {
        let mut path = vec![(self.states[state].position.scene, None)];
        while let Some((earlier, step)) = self.states[state].came_from {
            path.push((self.states[earlier].position.scene, Some(step)));
            state = earlier;
        }
        path.reverse();
        path
    }

    /// For each state, whether one that `is_goal` can be reached from it.
    pub fn reaches(&self, is_goal: impl Fn(&Node) -> bool) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.states.len()];
        for (number, state) in self.states.iter().enumerate() {
            state.leads_to.iter().for_each(|&next| sources[next as usize].push(number));
        }
        let mut reaches: Vec<bool> = self.states.iter().map(is_goal).collect();
        let mut waiting: Vec<usize> = (0..reaches.len()).filter(|&state| reaches[state]).collect();
        while let Some(state) = waiting.pop() {
            let new = |source: &&usize| !std::mem::replace(&mut reaches[**source], true);
            waiting.extend(sources[state].iter().filter(new));
        }
        reaches
    }
}

/// A fight depends only on its monster and on the edges that the player holds.
struct KnownFights {
    prospects: HashMap<(usize, Vec<bool>), Prospects>,
    turns_left: usize,
}

impl KnownFights {
    fn look_up(&mut self, story: &Story, at: Position, fight: &Encounter) -> Option<Prospects> {
        let arena = at.arena(story, fight);
        let edges = arena.monster.edges.iter().map(|edge| at.marks.has_all(edge.needs.marks));
        match self.prospects.entry((fight.monster.index(), edges.collect())) {
            Entry::Occupied(known) => Some(*known.get()),
            Entry::Vacant(new) => Some(*new.insert(fights::explore(arena, &mut self.turns_left)?)),
        }
    }
}

fn moves(story: &Story, here: Position, prospects: Option<Prospects>) -> Vec<(PathStep, Position)> {
    let follow = |from: Position, link: &Link| link.target.map(|scene| from.enter(story, scene));
    let die = |from: Position| Some(from.enter(story, from.checkpoint));
    let mut moves: Vec<(PathStep, Option<Position>)> = Vec::new();
    for (index, choice) in here.choices(story).enumerate() {
        let after = here.after(choice);
        let next = choice.to.as_ref().map_or_else(|| die(after), |link| follow(after, link));
        moves.push((PathStep::Choose(index + 1), next));
    }
    if let Some((fight, prospects)) = story.scenes[here.scene].fight.as_ref().zip(prospects) {
        let won = follow(here.after_winning(story, fight), &fight.win);
        moves.push((PathStep::Win, won.filter(|_| prospects.can_win)));
        moves.push((PathStep::Retreat, fight.retreat.as_ref().and_then(|link| follow(here, link))));
        moves.push((PathStep::Die, die(here).filter(|_| prospects.can_die)));
    }
    moves.into_iter().filter_map(|(step, next)| Some((step, next?))).collect()
}
