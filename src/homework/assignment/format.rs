//! Version 1 of the assignment's file.

use serde::{Deserialize, Serialize};

use crate::games::multiplier::Changes;
use crate::text::data::VERSION;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub instructions: String,
    pub seed: Option<String>,
    pub story: Option<String>,
    pub rules: Option<Changes>,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub title: String,
    #[serde(default = "one", serialize_with = "crate::text::points")]
    pub worth: f64,
    pub function: Option<String>,
    pub expect: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
    /// In the students' copy, how many conditions were left out.
    pub more_checks: Option<u16>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub advice: String,
    pub solution: Option<String>,
}

fn one() -> f64 {
    1.0
}

impl Goal {
    pub fn hidden_count(&self) -> usize {
        self.hidden.len() + usize::from(self.more_checks.unwrap_or(0))
    }
}

impl Content {
    pub fn max(&self) -> f64 {
        self.goals.iter().map(|goal| goal.worth).sum()
    }

    pub fn for_students(&self) -> Self {
        let shown = |goal: &Goal| Goal {
            hidden: Vec::new(),
            more_checks: u16::try_from(goal.hidden_count()).ok().filter(|&count| count > 0),
            solution: None,
            ..goal.clone()
        };
        Self { goals: self.goals.iter().map(shown).collect(), ..self.clone() }
    }

    /// It has no comments, since a teacher's may hold the answers.
    pub fn text(&self) -> String {
        format!("version = {VERSION}\n{}", toml::to_string_pretty(self).unwrap_or_default())
    }
}
