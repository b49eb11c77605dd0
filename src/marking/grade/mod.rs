//! `fairground grade`: replaying each student's recordings and marking them by a rubric.

mod alike;
mod marking;
mod nearest;
mod rubric;

use std::io::{self, BufRead};
use std::sync::Arc;

use marking::Marking;
use nearest::Nearest;
use rayon::prelude::*;
pub use rubric::Rubric;

use super::report::{Attainment, Mark};
use super::roster::{Gradebook, Student};
use crate::dice::Seed;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::interpreter::Value;
use crate::limits::Limit;
use crate::render::Page;
use crate::render::words::{self, counted, shortened};
use crate::replay::{self, Replay, ReplayFault};
use crate::session::Session;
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

/// The names of the files that grading takes as a student's recordings.
pub fn recordings_of(student: &Student, meter: &Meter) -> Vec<String> {
    let (rubric, rules) = (&Rubric::default(), Rules::built_in());
    let grader = Grader { rubric, rules, story: None, gradebook: None, explains: false };
    let mut marking = grader.mark(student, meter);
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
            let marking = self.mark(student, progress);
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
        let ways =
            [(Attainment::Unmet, "counts as unmet"), (Attainment::Unknown, "leaves no mark")];
        let all = criteria
            .flat_map(|(index, criterion)| ways.map(|way| (index, criterion.name.clone(), way)));
        let warnings = all.filter_map(|(index, name, (attainment, effect))| {
            let errors = markings.iter().filter_map(|marking| {
                let error = marking.errors[index]
                    .as_ref()
                    .filter(|_| marking.mark.criteria[index].attainment == attainment);
                Some((marking.mark.student.title(), error?))
            });
            let (students, errors): (Vec<String>, Vec<&String>) = errors.unzip();
            Some(format!(
                "check the rubric before you use these marks. \"{name}\" could not be \
                     evaluated, and {effect}, for {} ({}): {}.",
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
                marking.mark.status == "consistent"
                    && marking.unread.is_empty()
                    && marking.is_judged
            })
        };
        let warnings =
            self.rubric.criteria().into_iter().enumerate().filter_map(|(index, criterion)| {
                let is_unmet = |marking: &Marking<'_>| {
                    marking.mark.criteria[index].attainment == Attainment::Unmet
                };
                let was_evaluated = judged().any(|marking| marking.errors[index].is_none());
                let nearest = Nearest::of_class(
                    judged().filter_map(|marking| marking.nearest[index].as_ref()),
                );
                (was_evaluated && judged().all(is_unmet))
                    .then(|| format!("nobody met \"{}\".{nearest}", criterion.name))
            });
        warnings.collect()
    }

    fn mark<'s>(&self, student: &'s Student, meter: &Meter) -> Marking<'s> {
        let mut marking = Marking::new(student, self.rubric.criteria());
        student.each_file(&mut |name, content| {
            if let Err(error) =
                content.and_then(|content| self.look_at(name, content, &mut marking, meter))
            {
                let is_a_limit = error.kind() == io::ErrorKind::QuotaExceeded;
                marking.recordings.extend((!is_a_limit).then(|| name.to_owned()));
                let status = if is_a_limit { "too_long" } else { "unreadable" };
                marking
                    .unread
                    .push((status, format!("{name} cannot be opened: {}", words::reason(&error))));
            }
        });
        marking
    }

    fn look_at(
        &self,
        name: &str,
        content: &mut dyn BufRead,
        marking: &mut Marking<'_>,
        meter: &Meter,
    ) -> io::Result<()> {
        let Some(recording) = replay::if_a_recording(content)? else {
            marking.others.push(name.to_owned());
            return Ok(());
        };
        let meter = meter.quietly(marking.work_left.min(Limit::GradedWork.max()));
        let mut replay = replay::replay(recording, meter, &mut drop);
        marking.work_left = marking.work_left.saturating_sub(replay.work);

        if let Some(finding) =
            replay.finding.as_ref().filter(|finding| finding.may_be_an_essay(name))
        {
            marking.quotations.push((name.to_owned(), finding.describe()));
            return Ok(());
        }
        if replay.finding.is_none() && replay.session.as_ref().is_some_and(Session::is_empty) {
            marking.empty.push(name.to_owned());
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
            Some((status @ ("unreadable" | "too_long"), reason)) => {
                marking.unread.push((status, format!("{name}: {reason}")))
            }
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
        (session.meter, session.explains) = (session.meter.share(u64::MAX), self.explains);
        let row = self.gradebook.zip(mark.student.seat.only_row());
        let cell = |read: fn(&Gradebook, usize) -> String| {
            let text = row.map(|(book, row)| read(book, row)).filter(|text| !text.is_empty());
            text.map_or(Value::Null, Value::text)
        };
        let late = mark.student.late.map_or(Value::Null, Value::from);
        let provided =
            [Value::text(&mark.student.id), cell(Gradebook::login), cell(Gradebook::name), late];
        let why_lacking = |name: &str| match (name, self.gradebook, row) {
            ("late", ..) => "`late` is known only in a download from Canvas".to_owned(),
            (_, None, _) => format!("`{name}` is not known without `--gradebook`"),
            (.., None) => format!(
                "`{name}` is not known, because no one row of the gradebook is this student's"
            ),
            _ => format!("`{name}` is not known, because the gradebook has none for this student"),
        };
        marking.add(
            name,
            self.rubric.judge(&mut session, provided, &why_lacking, &replay.summary.lines),
        );
    }
}
