//! What a class is marked by, and whether a recording was played for it.

use std::sync::Arc;

use super::findings::Objection;
use crate::check::Checker;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Criterion, Demand, Rubric};
use crate::outcome::{GoalKind, Status};
use crate::render::errors::{Explanation, explain};
use crate::replay::{Replay, ReplayFault};

pub enum Scheme {
    Rubric {
        rubric: Rubric,
        rules: Arc<Rules>,
        story: Arc<Story>,
    },
    Assignment(Arc<Assignment>),
    /// One goal, of which each case is worth a mark.
    Problem(Box<[Criterion; 1]>),
}

impl Scheme {
    pub fn of_rubric(rubric: Rubric) -> Self {
        Self::Rubric { rubric, rules: Rules::built_in(), story: Story::built_in() }
    }

    pub fn of_assignment(assignment: Arc<Assignment>) -> Result<Self, Explanation> {
        if assignment.lacks_hidden_conditions() {
            return Err(Explanation::new(
                "this is the students' copy of the assignment, which lacks the hidden checks",
                "mark with your own file, from which that copy was made",
            ));
        }
        Ok(Self::Assignment(assignment))
    }

    pub fn of_problem(checker: Checker) -> Self {
        let demand = Demand::Problem(Box::new(checker));
        Self::Problem(Box::new([Criterion { demand, ..Criterion::default() }]))
    }

    pub(super) fn reads_code(&self) -> bool {
        self.criteria().iter().any(|criterion| criterion.kind() != GoalKind::Play)
    }

    pub(super) fn runs_processes(&self) -> bool {
        self.criteria().iter().any(|criterion| criterion.kind() == GoalKind::Problem)
    }

    pub fn assignment(&self) -> Option<&Assignment> {
        if let Self::Assignment(assignment) = self { Some(assignment) } else { None }
    }

    pub fn criteria(&self) -> &[Criterion] {
        match self {
            Self::Rubric { rubric, .. } => &rubric.criteria,
            Self::Assignment(assignment) => &assignment.criteria,
            Self::Problem(goal) => &goal[..],
        }
    }

    pub fn max(&self) -> f64 {
        match self.criteria() {
            [Criterion { demand: Demand::Problem(checker), .. }]
                if matches!(self, Self::Problem(_)) =>
            {
                checker.problem.cases.iter().filter(|case| case.is_marked).count() as f64
            }
            criteria => criteria.iter().map(|criterion| criterion.worth).sum(),
        }
    }

    pub(super) fn word(&self) -> &'static str {
        self.assignment().map_or("rubric", |_| "assignment")
    }

    pub(super) fn doubts(&self) -> Vec<String> {
        let Self::Rubric { rubric, .. } = self else { return Vec::new() };
        let doubts = rubric.doubts.iter();
        doubts
            .map(|doubt| {
                format!(
                    "rubric line {}: {}.",
                    doubt.place.line(),
                    explain(&doubt.cause).in_one_line()
                )
            })
            .collect()
    }

    pub(super) fn objection(&self, replay: &Replay) -> Option<Objection> {
        let (rules, story) = match self {
            Self::Rubric { rules, story, .. } => (rules, story),
            Self::Assignment(assignment) => (&assignment.rules, &assignment.story),
            Self::Problem(_) => return None,
        };
        let see =
            |flag: &str| self.assignment().map_or(format!(" (see `{flag}`)"), |_| String::new());
        let is_teachers = |played: &Arc<Story>| Arc::ptr_eq(played, story) || played == story;
        match (&replay.finding, &replay.session) {
            (Some(finding), _)
                if matches!(finding.fault, ReplayFault::Halt(_) | ReplayFault::TooLarge(_)) =>
            {
                Some((Status::TooLong, finding.describe()))
            }
            (Some(finding), _) => Some((finding.status(), finding.describe())),
            (_, Some(session)) if session.header.rules != *rules => Some((
                Status::OtherRules,
                format!("it was played under other rules than the teacher's{}", see("--rules")),
            )),
            _ if !replay.stories.iter().all(is_teachers) => Some((
                Status::OtherRules,
                format!("it plays another story than the teacher's{}", see("--story")),
            )),
            _ => None,
        }
    }
}
