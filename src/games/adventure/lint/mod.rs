//! Finding the mistakes in a story that only playing it would show.

mod fights;
mod graph;

use std::sync::Arc;

use graph::Graph;
pub use graph::PathStep;

use super::Story;
use super::marks::Marks;
use crate::limits::story::MOST_FINDINGS;
use crate::text::data::{KeyPath, key_path};
use crate::text::{Place, closest};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LintProblem {
    LinkToNowhere { suggestion: Option<String> },
    UnreachableScene,
    UnreachableEnding,
    ItemNeverGiven,
    UnwinnableFight,
    NoWayToAnEnding,
}

#[derive(Clone, Debug)]
pub struct LintFinding {
    pub problem: LintProblem,
    /// The id of the scene or item that it is about.
    pub subject: Arc<str>,
    pub place: Place,
    /// The scenes that lead there, or as near as a player gets, with the step out of each.
    pub path: Vec<(Arc<str>, Option<PathStep>)>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub findings: Vec<LintFinding>,
    pub more_findings: usize,
    pub states: usize,
    /// If not, only what is certain from the states seen is reported.
    pub complete: bool,
}

/// A problem, its subject, where that is written, and a state that shows it.
type Lead<'a> = (LintProblem, &'a Arc<str>, KeyPath, Option<usize>);

pub fn lint(story: &Story) -> Report {
    let graph = Graph::explore(story);
    let mut first_visits = vec![None; story.scenes.len()];
    for (number, state) in graph.states.iter().enumerate() {
        first_visits[state.position.scene].get_or_insert(number);
    }
    let mut leads = links_to_nowhere(story, &first_visits);
    if graph.complete {
        leads.extend(unreachable_scenes(story, &first_visits));
        leads.extend(items_never_given(story, &graph, &first_visits));
        leads.extend(unwinnable_fights(story, &graph, &first_visits));
        leads.extend(dead_ends(story, &graph));
    }
    let more_findings = leads.len().saturating_sub(MOST_FINDINGS);
    let findings = leads.into_iter().take(MOST_FINDINGS).map(|(problem, subject, at, state)| {
        let path = state.map(|state| graph.path_to(state)).unwrap_or_default().into_iter();
        let path = path.map(|(scene, step)| (story.scenes[scene].id.0.clone(), step)).collect();
        LintFinding { problem, subject: subject.clone(), place: story.file.place(&at), path }
    });
    let (states, complete) = (graph.states.len(), graph.complete);
    Report { findings: findings.collect(), more_findings, states, complete }
}

fn links_to_nowhere<'a>(story: &'a Story, first_visits: &[Option<usize>]) -> Vec<Lead<'a>> {
    let broken = story.links().into_iter().filter(|(_, _, link)| link.target.is_none());
    let lead = broken.enumerate().map(|(number, (scene, at, link))| {
        let shown = number < MOST_FINDINGS;
        let suggestion = shown.then(|| closest(&link.id.0, story.scene_ids())).flatten();
        let problem = LintProblem::LinkToNowhere { suggestion: suggestion.map(str::to_owned) };
        (problem, &link.id.0, at, scene.and_then(|scene| first_visits[scene]))
    });
    lead.collect()
}

fn unreachable_scenes<'a>(story: &'a Story, first_visits: &[Option<usize>]) -> Vec<Lead<'a>> {
    let mut doorsteps = vec![None; story.scenes.len()];
    for (from, _, link) in story.links() {
        if let Some((from, to)) = from.zip(link.target) {
            doorsteps[to] = doorsteps[to].or(first_visits[from]);
        }
    }
    let unseen =
        story.scenes.iter().enumerate().filter(|&(index, _)| first_visits[index].is_none());
    let leads = unseen.map(|(index, scene)| {
        let problem = if scene.ending {
            LintProblem::UnreachableEnding
        } else {
            LintProblem::UnreachableScene
        };
        (problem, &scene.id.0, key_path!["scene", index, "id"], doorsteps[index])
    });
    leads.collect()
}

fn items_never_given<'a>(
    story: &'a Story,
    graph: &Graph,
    first_visits: &[Option<usize>],
) -> Vec<Lead<'a>> {
    let offered = graph.states.iter().flat_map(|state| state.position.choices(story));
    let held = graph.states.iter().map(|state| state.position.marks);
    let given =
        offered.map(|choice| choice.give.marks).chain(held).fold(Marks::default(), Marks::with);
    let missing = story.items.iter().enumerate().filter(|&(mark, _)| !given.has(mark));
    let leads = missing.map(|(mark, item)| {
        let mentioned = story.scenes.iter().zip(first_visits).find_map(|(scene, &visit)| {
            let mut marks = scene.choices.iter().map(|way| way.give.marks.with(way.needs.marks));
            visit.filter(|_| marks.any(|marks| marks.has(mark)))
        });
        (LintProblem::ItemNeverGiven, &item.id.0, key_path!["item", mark, "id"], mentioned)
    });
    leads.collect()
}

/// A fight that is lost without some item is fair; one that no player can win is not.
fn unwinnable_fights<'a>(
    story: &'a Story,
    graph: &Graph,
    first_visits: &[Option<usize>],
) -> Vec<Lead<'a>> {
    let mut ever_won = vec![false; story.scenes.len()];
    for state in &graph.states {
        ever_won[state.position.scene] |= state.prospects.is_some_and(|fight| fight.can_win);
    }
    let lost = story.scenes.iter().enumerate().filter(|&(index, scene)| {
        scene.fight.is_some() && first_visits[index].is_some() && !ever_won[index]
    });
    let leads = lost.map(|(index, scene)| {
        let at = key_path!["scene", index, "fight"];
        (LintProblem::UnwinnableFight, &scene.id.0, at, first_visits[index])
    });
    leads.collect()
}

/// Reports a scene with no way on at all, or else where a player first goes round in circles.
fn dead_ends<'a>(story: &'a Story, graph: &Graph) -> Vec<Lead<'a>> {
    let stops = graph.reaches(|state| state.leads_to.is_empty());
    let mut reported = vec![false; story.scenes.len()];
    let stuck = graph.states.iter().enumerate().filter(|&(number, state)| {
        let has_no_way_on = state.leads_to.is_empty() && !story.scenes[state.position.scene].ending;
        let starts_circling =
            !stops[number] && state.came_from.is_none_or(|(earlier, _)| stops[earlier]);
        (has_no_way_on || starts_circling)
            && !std::mem::replace(&mut reported[state.position.scene], true)
    });
    let leads = stuck.map(|(number, state)| {
        let scene = state.position.scene;
        let at = key_path!["scene", scene, "id"];
        (LintProblem::NoWayToAnEnding, &story.scenes[scene].id.0, at, Some(number))
    });
    leads.collect()
}
