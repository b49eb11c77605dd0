//! The assignment's file. Version 1 has only goals with conditions.

use serde::{Deserialize, Serialize};

use crate::check;
use crate::games::multiplier::Changes;
use crate::homework::printout::Compare;
use crate::text::Source;
use crate::text::data::{DataError, DataFile};

pub const VERSION: i64 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    #[serde(skip)]
    pub is_version_1: bool,
    pub title: String,
    #[serde(default, skip_serializing_if = "is_unsaid")]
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
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub partial: bool,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub by_hand: bool,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub task: String,
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub starter: String,
    pub function: Option<String>,
    pub problem: Option<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub accept: Vec<String>,
    pub compare: Option<Compare>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub calls: Vec<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub hidden_calls: Vec<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub runs: Vec<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub hidden_runs: Vec<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub expect: Vec<String>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub hidden: Vec<String>,
    /// In the students' copy, how many checks were left out.
    pub more_checks: Option<u16>,
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub advice: String,
    pub solution: Option<String>,
    /// In the students' copy, what the solution does for each call or run that they see.
    #[serde(default, skip_serializing_if = "is_unsaid")]
    pub answers: Vec<Answer>,
}

/// Its values are written as in Python.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Answer {
    pub gives: Option<String>,
    #[serde(skip_serializing_if = "is_unsaid")]
    pub prints: String,
    /// The printed lines, from 0, that are questions.
    #[serde(skip_serializing_if = "is_unsaid")]
    pub questions: Vec<usize>,
    #[serde(skip_serializing_if = "is_unsaid")]
    pub leaves: Vec<String>,
}

fn one() -> f64 {
    1.0
}

fn is_unsaid<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Goal {
    /// The keys that it sets.
    pub(super) fn keys(&self) -> Vec<String> {
        toml::Table::try_from(self).unwrap_or_default().into_iter().map(|(key, _)| key).collect()
    }

    pub(super) fn built_in_problem(&self) -> Option<&'static str> {
        let name = self.problem.as_ref()?.trim();
        check::NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    /// A teacher's own problem counts as one.
    pub fn hidden_count(&self) -> usize {
        let is_own_problem = self.problem.is_some() && self.built_in_problem().is_none();
        let lists = self.hidden.len() + self.hidden_calls.len() + self.hidden_runs.len();
        lists + usize::from(is_own_problem) + usize::from(self.more_checks.unwrap_or(0))
    }

    fn for_students(&self) -> Self {
        Self {
            problem: self.built_in_problem().map(str::to_owned),
            hidden: Vec::new(),
            hidden_calls: Vec::new(),
            hidden_runs: Vec::new(),
            more_checks: u16::try_from(self.hidden_count()).ok().filter(|&count| count > 0),
            solution: None,
            ..self.clone()
        }
    }
}

impl Content {
    pub fn read(source: Source) -> Result<(Self, DataFile), DataError> {
        let (content, file): (Self, DataFile) = DataFile::read_up_to(VERSION, source)?;
        Ok((Self { is_version_1: file.version == 1, ..content }, file))
    }

    pub fn max(&self) -> f64 {
        self.goals.iter().map(|goal| goal.worth).sum()
    }

    /// Without what is hidden. The answers are still to be added.
    pub(super) fn for_students(&self) -> Self {
        Self { goals: self.goals.iter().map(Goal::for_students).collect(), ..self.clone() }
    }

    /// It has no comments, since a teacher's may hold the answers.
    pub fn text(&self) -> String {
        let version = if self.is_version_1 { 1 } else { VERSION };
        format!("version = {version}\n{}", toml::to_string_pretty(self).unwrap_or_default())
    }
}
