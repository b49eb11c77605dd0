//! What a goal's solution does, worked out while the rest of the form may still be unsound.

use crate::homework::{Answer, Assignment, Content, Goal};
use crate::text::Source;
use crate::web::protocol::Expected;
use crate::work::Meter;

fn of_call(call: &str, Answer { gives, prints, leaves, .. }: &Answer) -> String {
    let call = call.rfind(')').map_or(call, |end| &call[..=end]);
    match gives.as_deref().unwrap_or_default() {
        "None" if !prints.is_empty() => format!("{call} prints {}", prints.trim_end()),
        "None" if !leaves.is_empty() => {
            format!("{call} gives None, and leaves {}", leaves.join(", "))
        }
        value => format!("{call} gives {value}"),
    }
}

/// Only a check that students see has its answer written out, so here all are such.
pub fn of(key: usize, goal: &Goal, meter: &Meter) -> Option<Expected> {
    let open = Goal {
        title: "Goal".into(),
        file: Some("main.py".into()),
        function: goal.function.clone(),
        solution: Some(goal.solution.clone()?),
        compare: goal.compare,
        calls: [&goal.calls[..], &goal.hidden_calls].concat(),
        runs: [&goal.runs[..], &goal.hidden_runs].concat(),
        ..Goal::default()
    };
    let alone = Content { title: "Homework".into(), goals: vec![open], ..Content::default() };
    let open = Assignment::read(Source::new("", alone.text()), meter).ok()?.shown.goals.pop()?;
    let worded = |(at, answer): (usize, &Answer)| match open.calls.get(at) {
        Some(call) => of_call(call, answer),
        None => answer.prints.clone(),
    };
    let mut shown: Vec<String> = open.answers.iter().enumerate().map(worded).collect();
    let hidden = shown.split_off(goal.calls.len() + goal.runs.len());
    Some(Expected { goal: key, shown, hidden })
}
