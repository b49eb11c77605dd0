//! What `story lint` finds, and `story map`.

use std::fmt::Write;

use super::errors::point_at;
use super::words::{code, counted, shortened};
use super::{Page, Role};
use crate::games::adventure::lint::{LintFinding, LintProblem, PathStep, Report};
use crate::games::adventure::{Choice, Link, Story};
use crate::text::typography::visible;

/// A longer path keeps its two ends.
const LONGEST_PATH: usize = 40;
const LONGEST_LABEL: usize = 50;

pub fn problem(finding: &LintFinding) -> (&'static str, String) {
    let subject = code(&finding.subject);
    match &finding.problem {
        LintProblem::LinkToNowhere { suggestion } => {
            let help = suggestion.as_ref().map(|near| format!("; did you mean {}?", code(near)));
            ("link_to_nowhere", format!("there is no scene {subject}{}", help.unwrap_or_default()))
        }
        LintProblem::UnreachableScene => {
            ("unreachable_scene", format!("no player can reach the scene {subject}"))
        }
        LintProblem::UnreachableEnding => {
            ("unreachable_ending", format!("no player can reach the ending {subject}"))
        }
        LintProblem::ItemNeverGiven => {
            ("item_never_given", format!("no player is ever given the item {subject}"))
        }
        LintProblem::UnwinnableFight => {
            ("unwinnable_fight", format!("no moves and no dice can win the fight in {subject}"))
        }
        LintProblem::NoWayToAnEnding => {
            ("dead_end", format!("a player who comes to {subject} this way can reach no ending"))
        }
    }
}

pub fn path(finding: &LintFinding) -> Vec<String> {
    let steps = finding.path.iter().map(|(scene, step)| match step {
        Some(PathStep::Choose(number)) => format!("{scene} (choose {number})"),
        Some(PathStep::Win) => format!("{scene} (win)"),
        Some(PathStep::Retreat) => format!("{scene} (retreat)"),
        Some(PathStep::Die) => format!("{scene} (die)"),
        None => scene.to_string(),
    });
    steps.collect()
}

pub fn report(page: &mut Page, story: &Story, report: &Report) {
    for finding in &report.findings {
        page.hang(Role::Bad.of("problem: "), problem(finding).1);
        point_at(page, &finding.place);
        let mut steps = path(finding);
        if steps.len() > LONGEST_PATH {
            steps.splice(LONGEST_PATH / 2..steps.len() - LONGEST_PATH / 2, ["...".to_owned()]);
        }
        let is_beyond = matches!(
            finding.problem,
            LintProblem::UnreachableScene
                | LintProblem::UnreachableEnding
                | LintProblem::ItemNeverGiven
        );
        match (steps.is_empty(), is_beyond) {
            (true, _) => page.hang(
                Role::Command.of("path: "),
                "none: no scene that a player reaches leads there",
            ),
            (false, true) => page.hang(Role::Command.of("nearest: "), steps.join(" -> ")),
            (false, false) => page.hang(Role::Command.of("path: "), steps.join(" -> ")),
        }
        page.gap();
    }
    let states = counted(report.states, "state");
    let scenes = counted(story.scenes.len(), "scene");
    let (shown, title) = (report.findings.len(), &story.title);
    let problems = counted(shown + report.more_findings, "problem");
    if !report.complete {
        page.warn(format!(
            "the story has too many states to explore them all. The search stopped after \
             {states}, so only links were checked. Fewer flags, or smaller fights, make a story \
             checkable."
        ));
    } else if shown == 0 {
        page.say(Role::Good.of(format!("No problems in {title}: {scenes}, {states} explored.")));
    } else if report.more_findings > 0 {
        page.say(format!("{problems} in {scenes}; the first {shown} are shown."));
    } else {
        page.say(format!("{problems} in {scenes}; {states} explored."));
    }
}

/// Mermaid reads entity codes in quoted labels, so any other sign is written as one.
fn label(text: &str) -> String {
    let escape = |letter: char| match visible(letter) {
        plain if plain.is_alphanumeric() || " .,'!?-():".contains(plain) => plain.to_string(),
        sign => format!("#{};", sign as u32),
    };
    let text = shortened(text.replace('\n', " "), LONGEST_LABEL);
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn choice_label(choice: &Choice) -> String {
    let needs = choice.needs.names.iter().map(|id| format!(" (needs {})", id.0));
    let unless = choice.unless.names.iter().map(|id| format!(" (unless {})", id.0));
    let conditions: String = needs.chain(unless).collect();
    let text = label(&choice.text);
    format!("{}{}", text.trim_end_matches('"'), &label(&conditions)[1..])
}

/// The story as a Mermaid flowchart. Nodes are numbered, since an id may be a Mermaid keyword.
pub fn map(story: &Story) -> String {
    let mut chart = String::from("flowchart TD\n");
    let mut line =
        |text: std::fmt::Arguments<'_>| writeln!(chart, "    {text}").unwrap_or_default();
    for (index, scene) in story.scenes.iter().enumerate() {
        let title = label(scene.title.as_ref().unwrap_or(&scene.id.0));
        match (scene.ending, &scene.fight) {
            (true, _) => line(format_args!("s{index}([{title}])")),
            (_, Some(_)) => line(format_args!("s{index}{{{{{title}}}}}")),
            _ => line(format_args!("s{index}[{title}]")),
        }
    }
    let node =
        |link: &Link| link.target.map_or("nowhere((missing))".into(), |scene| format!("s{scene}"));
    line(format_args!("begin((start)) --> {}", node(&story.start)));
    for (index, scene) in story.scenes.iter().enumerate() {
        for choice in &scene.choices {
            let to = choice.to.as_ref().map_or(format!("death{index}((death))"), node);
            line(format_args!("s{index} -->|{}| {to}", choice_label(choice)));
        }
        if let Some(fight) = &scene.fight {
            let beat = label(&format!("beat {}", story.monsters[fight.monster.index()].name));
            line(format_args!("s{index} ==>|{beat}| {}", node(&fight.win)));
            fight
                .retreat
                .iter()
                .for_each(|link| line(format_args!("s{index} -.->|retreat| {}", node(link))));
        }
    }
    chart
}
