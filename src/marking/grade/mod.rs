//! `fairground grade`: replaying each student's recordings and marking them by a rubric.

mod alike;
mod nearest;
mod rubric;

use std::io::{self, BufRead};
use std::sync::Arc;

use nearest::Nearest;
use rayon::prelude::*;
pub use rubric::Rubric;
use serde_json::json;

use super::report::Mark;
use super::roster::{Gradebook, Student};
use crate::dice::Seed;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::interpreter::Value;
use crate::limits::Limit;
use crate::limits::marking::ALLOWANCES_PER_STUDENT;
use crate::render::Page;
use crate::render::words::{self, counted, listed, shortened};
use crate::replay::{self, Replay, ReplayFault};
use crate::system::monitor;
use crate::work::{Halt, Meter};

pub struct Grader<'a> {
    pub rubric: &'a Rubric,
    pub rules: Arc<Rules>,
    /// The teacher's story, if not the built-in one.
    pub story: Option<Arc<Story>>,
    pub gradebook: Option<&'a Gradebook>,
    /// Whether to word the reason for each criterion.
    pub explains: bool,
}

/// One student's mark as it builds up, recording by recording.
struct Marking<'a> {
    mark: Mark<'a>,
    recordings: Vec<String>,
    others: Vec<String>,
    /// Files such as an essay, which hold a line of a recording, each with why it is none.
    quotations: Vec<(String, String)>,
    /// For each criterion, the nearest thing that the student did.
    nearest: Vec<Option<Nearest>>,
    games: Vec<(Seed, u64)>,
    errors: Vec<Option<String>>,
    work_left: u64,
}

/// The names of the files that grading takes as a student's recordings.
pub fn recordings_of(student: &Student) -> Vec<String> {
    let (rubric, rules) = (&Rubric::default(), Rules::built_in());
    let grader = Grader { rubric, rules, story: None, gradebook: None, explains: false };
    let mut marking = grader.mark(student);
    marking.finish(Vec::new());
    marking.recordings
}

impl Grader<'_> {
    /// The marks, and warnings about the class as a whole.
    pub fn grade<'s>(
        &self,
        students: &'s [Student],
        progress: &Meter,
    ) -> Result<(Vec<Mark<'s>>, Vec<String>), Halt> {
        let task = progress.task(students.len() as u64);
        let markings = students.par_iter().map(|student| {
            let marking = self.mark(student);
            task.advance(1).map(|()| marking)
        });
        let mut markings: Vec<Marking<'s>> = markings.collect::<Result<_, _>>()?;
        let games: Vec<&[(Seed, u64)]> =
            markings.iter().map(|marking| marking.games.as_slice()).collect();
        let (twins, common_seeds) = alike::find(&games);
        let mut warnings = self.rubric_warnings(&markings);
        warnings.extend(self.unmet_by_all(&markings));
        warnings.extend(common_seeds.iter().map(|seed| {
            format!(
                "most of the class used the seed {}, so games that are alike on it are \
                 not pointed out.",
                seed.as_str()
            )
        }));
        for (marking, twins) in markings.iter_mut().zip(twins) {
            marking.finish(twins.into_iter().map(|twin| &students[twin]).collect());
        }
        Ok((markings.into_iter().map(|marking| marking.mark).collect(), warnings))
    }

    /// A criterion that cannot be evaluated is more often the rubric's slip than the student's.
    fn rubric_warnings(&self, markings: &[Marking<'_>]) -> Vec<String> {
        let criteria = self.rubric.criteria().into_iter().enumerate();
        let warnings = criteria.filter_map(|(index, criterion)| {
            let errors = markings.iter().filter_map(|marking| {
                Some((marking.mark.student.title(), marking.errors[index].as_ref()?))
            });
            let (students, errors): (Vec<String>, Vec<&String>) = errors.unzip();
            Some(format!(
                "check the rubric before you use these marks. \"{}\" could not be \
                     evaluated, and counts as unmet, for {} ({}): {}.",
                criterion.name,
                counted(students.len(), "student"),
                shortened(students.join(", "), 200),
                errors.first()?
            ))
        });
        warnings.collect()
    }

    /// A criterion that nobody meets may ask for the wrong thing.
    fn unmet_by_all(&self, markings: &[Marking<'_>]) -> Vec<String> {
        let judged = || {
            markings.iter().filter(|marking| {
                marking.mark.status == "consistent" && !marking.recordings.is_empty()
            })
        };
        let warnings =
            self.rubric.criteria().into_iter().enumerate().filter_map(|(index, criterion)| {
                let is_unmet =
                    |marking: &Marking<'_>| marking.mark.criteria[index].passed == Some(false);
                let was_evaluated = judged().any(|marking| marking.errors[index].is_none());
                let nearest = Nearest::of_class(
                    judged().filter_map(|marking| marking.nearest[index].as_ref()),
                );
                (was_evaluated && judged().all(is_unmet))
                    .then(|| format!("nobody met \"{}\".{nearest}", criterion.name))
            });
        warnings.collect()
    }

    fn mark<'s>(&self, student: &'s Student) -> Marking<'s> {
        let mark = Mark::new(student, "consistent", self.rubric.criteria());
        let (errors, work_left) =
            (vec![None; mark.criteria.len()], ALLOWANCES_PER_STUDENT * Limit::GradedWork.max());
        let mut marking = Marking {
            mark,
            recordings: vec![],
            others: vec![],
            quotations: vec![],
            nearest: vec![None; errors.len()],
            games: vec![],
            errors,
            work_left,
        };
        student.each_file(&mut |name, content| {
            if let Err(error) =
                content.and_then(|content| self.look_at(name, content, &mut marking))
            {
                marking.recordings.push(name.to_owned());
                marking.refuse(
                    "unreadable",
                    format!("{name} cannot be opened: {}", words::reason(&error)),
                );
            }
        });
        marking
    }

    fn look_at(
        &self,
        name: &str,
        content: &mut dyn BufRead,
        marking: &mut Marking<'_>,
    ) -> io::Result<()> {
        let Some(recording) = replay::if_a_recording(content)? else {
            marking.others.push(name.to_owned());
            return Ok(());
        };
        let meter = Meter::new(monitor::silent(), marking.work_left.min(Limit::GradedWork.max()));
        let mut replay = replay::replay(recording, meter, &mut |_, _| {});
        marking.work_left = marking.work_left.saturating_sub(replay.work);

        if let Some(finding) =
            replay.finding.as_ref().filter(|finding| finding.may_be_an_essay(name))
        {
            marking.quotations.push((name.to_owned(), finding.describe()));
            return Ok(());
        }
        marking.recordings.push(name.to_owned());
        marking.games.append(&mut replay.summary.games);
        if self.explains {
            let mut page = Page::default();
            page.say(format!("Recording: {name}"));
            page.indented(|page| replay.show_verdict(page));
            marking.mark.account += &page.plain();
        }
        match self.objection(&replay) {
            Some((status, reason)) => marking.refuse(status, format!("{name}: {reason}")),
            None => self.apply_rubric(name, replay, marking),
        }
        Ok(())
    }

    fn objection(&self, replay: &Replay) -> Option<(&'static str, String)> {
        let is_teachers = |story: &Arc<Story>| {
            let teachers = self.story.clone().unwrap_or_else(Story::built_in);
            Arc::ptr_eq(story, &teachers) || *story == teachers
        };
        match (&replay.finding, &replay.session) {
            (Some(finding), _)
                if matches!(finding.fault, ReplayFault::Halt(_) | ReplayFault::TooLarge(_)) =>
            {
                Some(("too_long", finding.describe()))
            }
            (Some(finding), _) => Some((finding.status(), finding.describe())),
            (_, Some(session)) if session.header.rules != self.rules => Some((
                "other_rules",
                "it was played under other rules than the teacher's (see `--rules`)".into(),
            )),
            _ if !replay.stories.iter().all(is_teachers) => Some((
                "other_rules",
                "it plays another story than the teacher's (see `--story`)".into(),
            )),
            _ => None,
        }
    }

    fn apply_rubric(&self, name: &str, replay: Replay, marking: &mut Marking<'_>) {
        let (Some(mut session), mark) = (replay.session, &mut marking.mark) else { return };
        mark.remarks.extend(
            replay.torn.map(|line| format!("{name}: line {line} was cut off, and is skipped")),
        );
        // The rubric is the teacher's, so the student's allowance does not bind it.
        (session.meter, session.explains) = (Meter::unlimited(monitor::silent()), self.explains);
        let cell = |read: fn(&Gradebook, usize) -> String| {
            let text =
                self.gradebook.zip(mark.student.seat.only_row()).map(|(book, row)| read(book, row));
            text.filter(|text| !text.is_empty()).map_or(Value::Null, Value::text)
        };
        let (login, full_name) = (cell(Gradebook::login), cell(Gradebook::name));
        let lacking = [("login", &login), ("full_name", &full_name)]
            .into_iter()
            .find(|(name, value)| matches!(value, Value::Null) && self.rubric.mentions(name))
            .map(|(name, _)| name);
        let why_null = || match (lacking, self.gradebook) {
            (None, _) => String::new(),
            (Some(name), Some(_)) if mark.student.seat.only_row().is_none() => {
                format!("`{name}` is null, because no one row of the gradebook is this student's. ")
            }
            (Some(name), Some(_)) => {
                format!("`{name}` is null, because the gradebook has none for this student. ")
            }
            (Some(name), None) => format!("`{name}` is null without `--gradebook`. "),
        };
        let values = [
            Value::text(&mark.student.id),
            login.clone(),
            full_name.clone(),
            mark.student.late.map_or(Value::Null, Value::from),
        ];
        rubric::PROVIDED
            .into_iter()
            .zip(values)
            .for_each(|(name, value)| session.define(name, value));
        let judgements = self.rubric.judge(&mut session, &replay.summary.lines);
        for (((criterion, error), nearest), judgement) in mark
            .criteria
            .iter_mut()
            .zip(&mut marking.errors)
            .zip(&mut marking.nearest)
            .zip(judgements)
        {
            if criterion.passed == Some(true) {
                continue;
            }
            *nearest = nearest.take().max(judgement.nearest);
            criterion.shortfall = nearest.as_ref().map(Nearest::for_student).unwrap_or_default();
            if judgement.met {
                criterion.reason.clear();
            }
            if self.explains {
                criterion.reason += &format!("in {name}\n{}", judgement.reason);
            }
            (criterion.passed, *error) =
                (Some(judgement.met), judgement.error.map(|error| why_null() + &error));
        }
    }
}

impl Marking<'_> {
    /// The first recording that is not consistent gives the student's status.
    fn refuse(&mut self, status: &'static str, reason: String) {
        if self.mark.status == "consistent" {
            self.mark.status = status;
            self.mark.remarks.insert(0, reason);
        }
    }

    fn finish(&mut self, twins: Vec<&Student>) {
        let is_all_there_is = self.recordings.is_empty();
        for (name, why) in std::mem::take(&mut self.quotations) {
            if is_all_there_is {
                self.refuse("unreadable", format!("{name}: {why}"));
                self.recordings.push(name);
            } else {
                self.mark
                    .remarks
                    .push(format!("{name} holds part of a recording, but is none, and is skipped"));
            }
        }
        if self.recordings.is_empty() {
            let instead =
                Some(shortened(listed(&self.others, "and"), 200)).filter(|names| !names.is_empty());
            self.refuse(
                "missing",
                instead.map_or("no file was handed in".into(), |names| {
                    format!("no recording, only {names}")
                }),
            );
        }
        let mark = &mut self.mark;
        if mark.status == "consistent" {
            mark.add_up();
            let unevaluated =
                mark.criteria.iter().zip(&self.errors).filter(|(_, error)| error.is_some());
            mark.for_teacher
                .extend(unevaluated.map(|(criterion, _)| {
                    format!("\"{}\" could not be evaluated", criterion.name)
                }));
        } else {
            mark.criteria
                .iter_mut()
                .for_each(|criterion| (criterion.passed, criterion.reason) = (None, String::new()));
        }
        if !twins.is_empty() {
            let names = shortened(listed(twins.iter().map(|twin| twin.title()), "and"), 300);
            mark.for_teacher
                .push(format!("a game has the same seed, rolls and banks as one by {names}"));
        }
        mark.facts = json!({
        "kind": "grade",
        "student": mark.student.id,
        "name": mark.student.name,
        "files": self.recordings,
        "status": mark.status,
        "same_as": twins.iter().map(|twin| &twin.id).collect::<Vec<_>>(),
        });
    }
}
