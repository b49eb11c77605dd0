//! How one recording did on each criterion, for the student and for the teacher.

use crate::homework::{Criterion, Doubt, Memory, PROVIDED, Rubric, Verdict, judge};
use crate::interpreter::Data;
use crate::marking::report::Attainment;
use crate::marking::roster::{Gradebook, Student};
use crate::outcome::{Assessed, Error};
use crate::render::errors::explain;
use crate::render::{DEFAULT_WIDTH, Page, scripting};
use crate::session::Session;
use crate::work::Halt;

#[derive(Clone)]
pub struct Judgement {
    pub attainment: Attainment,
    pub assessed: Assessed,
    /// Why it could not be evaluated. An error in a student's function is a plain failure.
    pub error: Option<String>,
    /// Each condition with the values that decided it. It shows the hidden ones too.
    pub working: String,
    /// How many hidden conditions failed, if all the others held.
    pub failed_hidden: usize,
    /// Whether its function was written when lists were copied and names had no letter case.
    pub is_from_version_1: bool,
    /// What the student's function took.
    pub work: u64,
}

/// A replayed session, and the recording's line for each of its commands.
#[derive(Clone, Copy)]
pub struct Replayed<'a> {
    pub session: &'a Session,
    pub lines: &'a [usize],
}

fn worded(error: &Error) -> String {
    let why = explain(&error.cause).in_one_line();
    match &*error.place.source.name {
        "" => why,
        _ => format!("rubric line {}: {why}", error.place.line()),
    }
}

impl Replayed<'_> {
    pub fn judge(
        self,
        criteria: &[Criterion],
        given: &[(&'static str, Option<Data>)],
    ) -> Result<Vec<Judgement>, Halt> {
        let verdicts = judge(criteria, self.session, given, &mut Memory::default())?;
        Ok(criteria
            .iter()
            .zip(verdicts)
            .map(|(criterion, verdict)| self.judgement(criterion, &verdict))
            .collect())
    }

    fn judgement(self, criterion: &Criterion, verdict: &Verdict) -> Judgement {
        let attainment = match verdict.doubt() {
            _ if verdict.is_met(criterion) => Attainment::Met,
            Some(_) => Attainment::Unknown,
            None => Attainment::Unmet,
        };
        let is_ours = criterion.function.is_none() || attainment == Attainment::Unknown;
        let error = verdict.checks.iter().find_map(|check| check.error.as_ref());
        let seemed_met = verdict
            .of_each(criterion)
            .all(|(condition, check)| condition.is_hidden || check.is_some_and(|check| check.held));
        let failed_hidden = verdict
            .of_each(criterion)
            .filter(|(_, check)| seemed_met && check.is_some_and(|check| !check.held));
        Judgement {
            attainment,
            assessed: verdict.for_student(criterion, self.session),
            error: error.filter(|_| is_ours).map(worded),
            working: self.working(criterion, verdict),
            failed_hidden: failed_hidden.count(),
            is_from_version_1: self.session.header.version == 1
                && criterion.function.is_some()
                && !verdict.is_unwritten,
            work: verdict.checks.iter().map(|check| check.work).sum(),
        }
    }

    fn working(self, criterion: &Criterion, verdict: &Verdict) -> String {
        let mut page = Page::new(DEFAULT_WIDTH - 6);
        for (condition, check) in verdict.of_each(criterion) {
            let lead = match check {
                Some(check) if check.held => "holds: ",
                Some(_) => "fails: ",
                None => "not tried: ",
            };
            let hidden = if condition.is_hidden { " (hidden)" } else { "" };
            page.hang(lead, format!("`{}`{hidden}", condition.text_of(&condition.expr)));
            let Some(check) = check.filter(|check| !check.held || criterion.function.is_none())
            else {
                continue;
            };
            page.indented(|page| {
                check.error.iter().for_each(|error| page.say(worded(error)));
                let line_of = |position: usize| self.lines.get(position).copied();
                scripting::evidence(page, &check.evidence, &condition.line.source, &line_of);
            });
        }
        verdict.is_unwritten.then(|| page.say("the recording holds no such function"));
        page.plain()
    }

    /// A criterion that is unmet only for lack of a value, such as `late`, is unknown.
    pub fn judge_by_rubric(
        self,
        rubric: &Rubric,
        student: &Student,
        book: Option<&Gradebook>,
    ) -> Result<Vec<Judgement>, Halt> {
        let row = book.zip(student.seat.only_row());
        let cell = |read: fn(&Gradebook, usize) -> String| {
            let text = row.map(|(book, row)| read(book, row)).filter(|text| !text.is_empty());
            text.map_or(Data::None, |text| Data::text(&text))
        };
        let late = student.late.map_or(Data::None, Data::Bool);
        let values = [Data::text(&student.id), cell(Gradebook::login), cell(Gradebook::name), late];
        let provided: Vec<_> = PROVIDED.into_iter().zip(values.map(Some)).collect();
        let mut judgements = self.judge(&rubric.criteria, &provided)?;

        let why_lacking = |name: &str| match (name, book, row) {
            ("late", ..) => "`late` is known only in a download from Canvas".to_owned(),
            (_, None, _) => format!("`{name}` is not known without a gradebook"),
            (.., None) => format!(
                "`{name}` is not known, because no one row of the gradebook is this student's"
            ),
            _ => format!("`{name}` is not known, because the gradebook has none for this student"),
        };
        let lacks = |(name, value): &&(&str, Option<Data>)| {
            *value == Some(Data::None) && rubric.mentioned.contains(name)
        };
        let lacking: Vec<&str> = provided.iter().filter(lacks).map(|(name, _)| *name).collect();
        // Only the two ways that `late` could be can be tried. The others are left unset.
        let ways = lacking.len().min(1) + usize::from(lacking.contains(&"late"));
        for late in [true, false].into_iter().take(ways) {
            let mut given = provided.clone();
            for (name, value) in given.iter_mut().filter(|(name, _)| lacking.contains(name)) {
                *value = (*name == "late").then_some(Data::Bool(late));
            }
            let verdicts = judge(&rubric.criteria, self.session, &given, &mut Memory::default())?;
            for ((judgement, verdict), criterion) in
                judgements.iter_mut().zip(verdicts).zip(&rubric.criteria)
            {
                let needed = match verdict.doubt() {
                    Some(Doubt::Lacks(name)) => Some(name),
                    _ => lacking.last().copied().filter(|_| verdict.is_met(criterion)),
                };
                if let (Some(name), Attainment::Unmet) = (needed, judgement.attainment) {
                    (judgement.attainment, judgement.error) =
                        (Attainment::Unknown, Some(why_lacking(name)));
                    judgement.assessed.nearest = None;
                }
            }
        }
        Ok(judgements)
    }
}
