//! A played session written out as a test.

use std::fmt::Write;

use crate::games::multiplier::Rules;
use crate::interpreter::Data;
use crate::language::Quoted;
use crate::outcome::{Deed, Outcome};
use crate::session::recording::{Header, entry};

/// Facts that say little, or that the next line repeats.
const MINOR: [&str; 8] = ["kind", "input", "seed", "given", "sum", "throws", "std_error", "faces"];
const MOST_FACTS: usize = 4;
const LONGEST_VALUE: usize = 60;

#[derive(Default)]
pub struct TestScript {
    lines: String,
    needs_a_story: bool,
}

impl TestScript {
    pub fn add(&mut self, input: &str, outcome: &Outcome) {
        let starts_own_story = matches!(outcome, Outcome::Adventure(played)
            if matches!(played.facts.deed, Deed::Started { .. }) && !played.facts.turn.adventure.story.is_built_in());
        self.needs_a_story |= starts_own_story;
        let input = if starts_own_story {
            input.replacen("adventure", "adventure story.toml", 1)
        } else {
            input.to_owned()
        };
        let facts =
            entry(outcome).into_iter().flatten().filter(|(name, _)| !MINOR.contains(&&**name));
        let written = facts.map(|(name, value)| (name, Data::from(value).to_string()));
        // A set of facts has no literal, and `last` is not set by `load`.
        let usable = written.filter(|(_, value)| {
            value.len() <= LONGEST_VALUE && (value.starts_with(['"', '\'']) || !value.contains('{'))
        });
        let checks: Vec<String> = usable
            .filter(|(_, value)| value != "None")
            .take(MOST_FACTS)
            .map(|(name, value)| format!("last.{name} == {value}"))
            .collect();
        writeln!(self.lines, "{input}").ok();
        if !checks.is_empty() {
            writeln!(self.lines, "expect {}", checks.join(" and ")).ok();
        }
    }

    /// What the script cannot run without.
    pub fn needs(&self, header: &Header) -> Vec<&'static str> {
        let rules = (header.rules != Rules::built_in())
            .then_some("This game was played under house rules: run it with `--rules FILE`.");
        let story = self.needs_a_story.then_some(
            "This game plays a story of its own: put that file beside the script as story.toml.",
        );
        rules.into_iter().chain(story).collect()
    }

    pub fn text(&self, header: &Header) -> String {
        let needs: String = self.needs(header).iter().flat_map(|need| ["# ", need, "\n"]).collect();
        format!("{needs}seed {}\n{}", Quoted(header.seed.as_str()), self.lines)
    }
}
