//! The goals, as the page shows them beside the prompt.

use super::protocol::{GoalCard, Homework, TrialRow};
use crate::language::{Kind, Name, Quoted};
use crate::outcome::{Assessed, GoalKind, Nearest, Progress};
use crate::render::goals::{self, command_for};
use crate::session::Session;

pub fn homework(progress: &Progress, session: &Session) -> Homework {
    Homework {
        title: progress.title.clone(),
        instructions: progress.instructions.trim().to_owned(),
        player: session.header.player.clone().unwrap_or_default(),
        tally: goals::tally(progress),
        goals: progress.goals.iter().map(|goal| card(goal, session)).collect(),
    }
}

fn card(goal: &Assessed, session: &Session) -> GoalCard {
    let trials = goal.trials.iter().filter(|_| !goal.is_unwritten()).map(|trial| TrialRow {
        call: trial.asked.clone(),
        expected: trial.expected.clone(),
        got: goals::got(&trial.got),
        held: trial.holds(),
    });
    // That nothing has been tried yet goes without saying, beside a button to begin.
    let is_begun = !goal.is_unwritten() && !matches!(goal.nearest, Some(Nearest::NoOutcome(_)));
    let shortfall = goals::shortfall(goal).filter(|_| is_begun);
    let name = goal.function.as_ref().and_then(|function| function.split('(').next());
    let tried = name.and_then(|name| session.library.function(&Name::new(name.trim())));
    GoalCard {
        title: goal.title.clone(),
        worth: goals::worth(goal),
        met: goal.is_met(),
        advice: goal.advice.trim().to_owned(),
        findings: shortfall
            .into_iter()
            .chain(goal.trials.iter().find_map(goals::remark))
            .chain(goals::findings(goal))
            .collect(),
        more_checks: goals::more_checks(goal),
        function: goal.function.clone(),
        tried: tried.map(|known| known.code.text.to_string()),
        trials: trials.collect(),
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
