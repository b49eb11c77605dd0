//! The loops and calls that led to a failure.

use crate::interpreter::{Level, Trace};
use crate::language::Name;
use crate::render::words::{counted, number};
use crate::render::{Page, Role};
use crate::text::Place;

fn settings(variables: &[(Name, String)]) -> Vec<String> {
    variables.iter().map(|(name, value)| format!("{} = {value}", name.as_str())).collect()
}

fn from(place: &Place) -> String {
    match place.source.name.as_str() {
        "" => String::new(),
        name => format!(" from {name}:{}", place.line()),
    }
}

fn lines(level: &Level) -> impl Iterator<Item = String> {
    let passes = level.passes.iter().map(|pass| format!("pass {} of `repeat`", number(pass)));
    let loops: Vec<String> = settings(&level.loops).into_iter().chain(passes).collect();
    let entered = level.entered_at.as_ref().map(|place| match (&level.function, from(place)) {
        (Some(function), from) => {
            let called = if from.is_empty() { "" } else { ", called" };
            format!(
                "in {}({}){called}{from}",
                function.as_str(),
                settings(&level.parameters).join(", ")
            )
        }
        (None, from) => format!("in {}, sourced{from}", place.text()),
    });
    let left_out =
        (level.left_out > 0).then(|| format!("... {} ...", counted(level.left_out, "more call")));
    let loops = (!loops.is_empty()).then(|| format!("with {}", loops.join(", ")));
    loops.into_iter().chain(entered).chain(left_out)
}

pub fn show_trace(page: &mut Page, trace: &Trace, place: &Place) {
    // At the prompt, where nothing has a file's name, the greeting has named the seed.
    let seed = trace
        .seed
        .iter()
        .filter(|_| !place.source.name.is_empty())
        .map(|seed| format!("on seed {seed}"));
    for line in trace.levels.iter().flat_map(lines).chain(seed) {
        page.hang("  ", Role::Warning.of(line));
    }
}
