//! The goals, as the page shows them beside the editor.

use super::protocol::{CodeFile, GoalCard, Homework};
use super::{files, prose, recordings, trials};
use crate::language::{Kind, Quoted};
use crate::outcome::{Assessed, Attainment, GoalKind, Nearest, Obstacle, Progress};
use crate::render::goals::{self, command_for};
use crate::session::Session;
use crate::text::has_extension;

/// Whether the page has dice. Without an assignment it does.
pub fn has_play(progress: Option<&Progress>) -> bool {
    progress.is_none_or(|progress| progress.goals.iter().any(|goal| goal.kind == GoalKind::Play))
}

pub fn homework(
    progress: &Progress,
    session: &Session,
    code: &[CodeFile],
    has_own_dice: bool,
) -> Homework {
    Homework {
        title: progress.title.clone(),
        instructions: prose::blocks(&progress.instructions),
        player: session.header.player.clone().unwrap_or_default(),
        renaming: recordings::effect_of_renaming(session, has_own_dice),
        standing: format!("{} met, for {}", goals::tally(progress), goals::marks(progress)),
        judged: progress.goals.iter().filter(|goal| !goal.is_the_teachers()).count(),
        has_play: has_play(Some(progress)),
        files: progress.goals.iter().filter_map(|goal| goal.file.clone()).collect(),
        goals: progress.goals.iter().map(|goal| card(goal, session, code)).collect(),
    }
}

fn card(goal: &Assessed, session: &Session, code: &[CodeFile]) -> GoalCard {
    let mut findings = Vec::new();
    let mut notes = Vec::from_iter(goals::more_checks(goal));
    // That nothing has been tried yet goes without saying, beside a button to begin.
    let is_begun = !goal.is_unwritten() && !matches!(goal.nearest, Some(Nearest::NoOutcome(_)));
    if goal.is_the_teachers() {
        notes.extend(goals::shortfall(goal));
    } else if is_begun && !goal.is_met() {
        findings.extend(goals::shortfall(goal));
    }
    findings.extend(goals::findings(goal));
    if goal.attainment == Attainment::Unknown && goal.reading.obstacle.is_none() {
        notes.push(trials::why_unknown(goal).into());
    }
    if let Some(name) = goal.file.as_ref().filter(|name| !has_extension(name, "py")) {
        notes
            .push(format!("Write {name} outside this page, and hand it in beside your recording."));
    }
    let was_tried = matches!(goal.reading.obstacle, None | Some(Obstacle::Lacking(_)));
    GoalCard {
        title: goal.title.clone(),
        worth: goals::worth(goal),
        tick: trials::tick(goal.attainment),
        task: prose::blocks(&goal.task),
        advice: prose::blocks(&goal.advice),
        findings,
        notes,
        file: files::of_goal(goal, code).map(|file| file.name.clone()),
        is_checked_here: !matches!(goal.kind, GoalKind::Play | GoalKind::ByHand),
        is_begun,
        function: goal.function.clone(),
        trials: if was_tried { trials::rows(goal) } else { Vec::new() },
        heading: trials::heading(goal).into(),
        transcript: if goal.is_met() { String::new() } else { goal.reading.transcript.clone() },
        begin: (goal.kind == GoalKind::Play).then(|| way_to_begin(goal, session)),
    }
}

/// None of these drops a game that could still earn the goal.
fn way_to_begin(goal: &Assessed, session: &Session) -> String {
    let (state, game) = (&session.state, &session.state.game);
    let is_about_the_seed = matches!(&goal.nearest, Some(Nearest::Values(_, values)) if values.iter().any(|(name, _)| name == "assigned"));
    match goal.about {
        _ if is_about_the_seed && state.seed != session.header.seed => {
            format!("seed {}", Quoted(session.header.seed.as_str()))
        }
        Some(Kind::Buy) if game.is_over() && !game.given => "prizes".into(),
        Some(Kind::Roll | Kind::Bank | Kind::Buy) if game.is_over() => "new".into(),
        Some(Kind::Roll | Kind::Bank | Kind::Buy) if game.is_under_way() => "status".into(),
        Some(Kind::Roll | Kind::Bank | Kind::Buy) => "roll".into(),
        Some(Kind::Adventure) if state.adventure_under_way().is_some() => "look".into(),
        Some(Kind::Emilia | Kind::EmiliaRange) => "emilia".into(),
        Some(
            kind
            @ (Kind::Simulate | Kind::Odds | Kind::Sheet | Kind::Seed | Kind::Load | Kind::New),
        ) => format!("help {}", kind.word()),
        Some(kind) => command_for(kind).into(),
        None => "help".into(),
    }
}
