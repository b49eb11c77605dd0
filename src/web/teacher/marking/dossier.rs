//! One student: each goal's result, beside the file that it is about.

use super::class::Marked;
use super::files::{File, files_of};
use super::overrides;
use super::results::{needs_a_score, sign};
use crate::homework::Criterion;
use crate::marking::report::Mark;
use crate::outcome::{Assessed, GoalKind};
use crate::render::goals;
use crate::render::words::score;
use crate::replay::is_named_as_a_recording;
use crate::running::Language;
use crate::web::protocol::{Dossier, GoalResult, GoalSign, LogLine};
use crate::web::transcript::lines_of;

/// Such as an algorithm sheet.
fn is_a_document(file: &File<'_>) -> bool {
    let is_code = Language::of(file.name()).is_some_and(|language| language != Language::Other);
    !is_code && !is_named_as_a_recording(file.name()) && !matches!(file, File::Typed(_))
}

/// Nothing was judged for a goal that is marked by hand, so its file is found by its name.
fn file_for(goal: &Assessed, files: &[File<'_>]) -> Option<usize> {
    let is_named = |file: &File<'_>, wanted: &str| match file {
        File::Source(file) => file.is_called(wanted),
        file => file.name().to_lowercase().ends_with(&wanted.to_lowercase()),
    };
    match (&goal.reading.file, &goal.file, goal.kind) {
        (Some(judged), ..) => files
            .iter()
            .rposition(|file| file.name() == judged)
            .or_else(|| files.iter().position(|file| is_named(file, judged))),
        (_, Some(wanted), _) => files.iter().rposition(|file| is_named(file, wanted)),
        (.., GoalKind::ByHand) => files.iter().position(is_a_document),
        (.., GoalKind::Function) => files.iter().position(|file| matches!(file, File::Typed(_))),
        _ => None,
    }
}

fn why(goal: &Assessed, is_overruled: bool) -> Vec<LogLine> {
    lines_of(|page| {
        if let Some(points) = goal.points().filter(|_| is_overruled) {
            page.say(format!("By itself, it earns {}.", score(points)));
        }
        match goal.kind {
            GoalKind::ByHand => page.prose(&goal.task),
            _ if goal.is_met() => goals::cautions(goal).into_iter().for_each(|text| page.say(text)),
            _ => goals::why_unmet(page, &Assessed { advice: String::new(), ..goal.clone() }),
        }
    })
}

fn unjudged(goal: &Criterion) -> GoalResult {
    GoalResult {
        title: goal.name.clone(),
        sign: GoalSign::Unjudged,
        worth: score(goal.worth),
        earned: None,
        is_by_hand: goal.kind() == GoalKind::ByHand,
        needs_a_score: false,
        file: None,
        why: Vec::new(),
        score: String::new(),
        remark: String::new(),
    }
}

fn result(index: usize, goal: &Criterion, mark: &Mark<'_>, files: &[File<'_>]) -> GoalResult {
    let found = &mark.criteria[index];
    let given = mark.student.goal_scores.iter().find(|(scored, _)| *scored == index);
    GoalResult {
        sign: sign(found),
        // The mark may be scaled, but a goal is scored out of its own worth.
        earned: found.attainment.points(goal.worth, found.share).map(score),
        needs_a_score: needs_a_score(index, mark),
        file: found.assessed.as_ref().and_then(|assessed| file_for(assessed, files)),
        why: found.assessed.as_ref().map(|goal| why(goal, given.is_some())).unwrap_or_default(),
        score: given.and_then(|(_, row)| row.score).map(score).unwrap_or_default(),
        remark: found.by_hand.clone().unwrap_or_default(),
        ..unjudged(goal)
    }
}

impl Marked<'_> {
    pub fn dossier(&self, handle: &str) -> Dossier {
        let criteria = self.scheme.criteria().iter();
        let Some(mark) = self.mark_of(handle) else {
            return Dossier { goals: criteria.map(unjudged).collect(), ..Dossier::default() };
        };
        let files = files_of(mark);
        let goals: Vec<GoalResult> =
            criteria.enumerate().map(|(index, goal)| result(index, goal, mark, &files)).collect();
        let by_urgency = |goal: &&GoalResult| (!goal.needs_a_score, !goal.is_by_hand);
        let first = goals.iter().filter(|goal| goal.file.is_some()).min_by_key(by_urgency);
        Dossier {
            first_file: first.and_then(|goal| goal.file).unwrap_or_default(),
            goals,
            files: files.iter().map(|file| file.name().to_owned()).collect(),
            has_a_game: !mark.verdicts.is_empty(),
            submissions: overrides::submissions(mark.student),
            rulings: overrides::in_words(mark.student, &self.job.overrides),
            note: mark.note(),
            working: mark.working(),
        }
    }
}
