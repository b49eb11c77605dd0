//! How some work did on each criterion, for the student and for the teacher.

use crate::homework::{Criterion, Doubt, Memory, PROVIDED, Rubric, Tried, Verdict, Work, judge};
use crate::interpreter::Data;
use crate::marking::roster::{Gradebook, Student};
use crate::outcome::{Assessed, Attainment, Error, GoalKind, Got, Obstacle};
use crate::render::errors::explain;
use crate::render::words::shortened;
use crate::render::{DEFAULT_WIDTH, Page, goals, scripting};
use crate::work::Halt;

const LONGEST_ERROR: usize = 400;
/// The working shows so many failures of one goal in full.
const MOST_EXPLAINED: usize = 3;

#[derive(Clone)]
pub struct Judgement {
    pub assessed: Assessed,
    /// Why it could not be evaluated. An error in a student's code is a plain failure.
    pub error: Option<String>,
    /// Each check with the values that decided it. It shows the hidden ones too.
    pub working: String,
    pub fails_only_hidden: bool,
    /// Whether its function was written when lists were copied and names had no letter case.
    pub is_from_version_1: bool,
}

/// Work with its session, and the recording's line for each command of that.
#[derive(Clone, Copy)]
pub struct Replayed<'a> {
    pub work: Work<'a>,
    pub lines: &'a [usize],
}

fn worded(error: &Error) -> String {
    let why = explain(&error.cause).in_one_line();
    match &*error.place.source.name {
        "" => why,
        _ => format!("rubric line {}: {why}", error.place.line()),
    }
}

/// The values of [`PROVIDED`].
pub fn provided(student: &Student, book: Option<&Gradebook>) -> [Data; 4] {
    let row = book.zip(student.seat.only_row());
    let cell = |read: fn(&Gradebook, usize) -> String| {
        let text = row.map(|(book, row)| read(book, row)).filter(|text| !text.is_empty());
        text.map_or(Data::None, |text| Data::text(&text))
    };
    let late = student.late.map_or(Data::None, Data::Bool);
    [Data::text(&student.id), cell(Gradebook::login), cell(Gradebook::name), late]
}

/// It goes into the student's note, so it says nothing of a hidden check.
fn why_unevaluated(assessed: &Assessed, verdict: &Verdict) -> Option<String> {
    let is_unknown = assessed.attainment == Attainment::Unknown;
    let is_ours = |tried: &&Tried| match tried.trial.got {
        Got::Error(_) if assessed.kind == GoalKind::Play => true,
        _ => is_unknown && tried.trial.attainment == Attainment::Unknown,
    };
    let why = match (&assessed.reading.obstacle, verdict.tried.iter().find(is_ours)) {
        (Some(Obstacle::ByHand), _) => return None,
        (Some(_), _) => goals::shortfall(assessed).filter(|_| is_unknown)?,
        (None, tried) => match &tried?.trial.got {
            _ if tried?.is_hidden => "a hidden check could not be judged".to_owned(),
            Got::Error(error) if assessed.kind == GoalKind::Play => worded(error),
            _ if assessed.kind == GoalKind::Problem => {
                let remark = goals::remark(&tried?.trial)?;
                // The goal's own findings have the rest.
                remark.split(". ").next()?.to_owned()
            }
            _ => goals::remark(&tried?.trial)?,
        },
    };
    Some(shortened(why.trim_end_matches('.'), LONGEST_ERROR))
}

impl Replayed<'_> {
    pub fn judge(
        self,
        criteria: &[Criterion],
        given: &[(&'static str, Option<Data>)],
        memory: &mut Memory,
    ) -> Result<Vec<Judgement>, Halt> {
        let verdicts = judge(criteria, self.work, given, memory)?;
        Ok(criteria
            .iter()
            .zip(verdicts)
            .map(|(criterion, verdict)| self.judgement(criterion, &verdict))
            .collect())
    }

    fn judgement(self, criterion: &Criterion, verdict: &Verdict) -> Judgement {
        let assessed = verdict.for_student(criterion);
        let mut shown = verdict.tried.iter().filter(|tried| !tried.is_hidden).peekable();
        Judgement {
            error: why_unevaluated(&assessed, verdict),
            working: self.working(criterion, verdict, &assessed),
            fails_only_hidden: assessed.hidden_failed > 0
                && shown.peek().is_some()
                && shown.all(|tried| tried.trial.holds()),
            is_from_version_1: self.work.session.header.version == 1 && verdict.is_typed,
            assessed,
        }
    }

    fn working(self, criterion: &Criterion, verdict: &Verdict, assessed: &Assessed) -> String {
        let (mut page, mut explained) = (Page::new(DEFAULT_WIDTH - 6), 0..MOST_EXPLAINED);
        if verdict.reading.obstacle.is_some() {
            goals::shortfall(assessed).into_iter().for_each(|text| page.say(text));
        }
        for Tried { trial, is_hidden, condition, evidence, .. } in &verdict.tried {
            let lead = match (&trial.got, trial.attainment) {
                (Got::Judged(_), _) if verdict.reading.obstacle.is_some() => continue,
                (Got::NotTried, _) => "not tried: ",
                (_, Attainment::Met) => "holds: ",
                (_, Attainment::Unknown) => "unclear: ",
                (_, Attainment::Unmet) => "fails: ",
            };
            let condition = condition.map(|position| &criterion.conditions[position]);
            let asked = match (condition, assessed.kind) {
                (Some(condition), _) => format!("`{}`", condition.text_of(&condition.expr)),
                (None, GoalKind::Function) => format!("`{}`", trial.asked),
                (None, _) => format!("with {} typed", goals::typed(&trial.asked)),
            };
            page.hang(lead, format!("{asked}{}", if *is_hidden { " (hidden)" } else { "" }));
            page.indented(|page| match (condition, &trial.got) {
                _ if trial.holds() && assessed.kind != GoalKind::Play => {}
                (Some(_), Got::Error(error)) => page.say(worded(error)),
                (Some(condition), _) => {
                    let line_of = |position: usize| self.lines.get(position).copied();
                    scripting::evidence(page, evidence, &condition.line.source, &line_of);
                }
                (None, Got::Value(got)) if assessed.kind == GoalKind::Function => {
                    let [expected, got] = [&trial.expected, got]
                        .map(|text| shortened(text.trim_end(), LONGEST_ERROR));
                    page.say(format!("expected {expected}, and got {got}"));
                }
                (None, _) if explained.next().is_some() => goals::show_trial(page, trial),
                (None, _) => goals::remark(trial).into_iter().for_each(|text| page.say(text)),
            });
        }
        assessed.reading.transcript.lines().for_each(|line| page.verbatim(line));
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
        let provided: Vec<_> =
            PROVIDED.into_iter().zip(provided(student, book).map(Some)).collect();
        let mut judgements = self.judge(&rubric.criteria, &provided, &mut Memory::default())?;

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
            let verdicts = judge(&rubric.criteria, self.work, &given, &mut Memory::default())?;
            for ((judgement, verdict), criterion) in
                judgements.iter_mut().zip(verdicts).zip(&rubric.criteria)
            {
                let needed = match verdict.doubt() {
                    Some(Doubt::Lacks(name)) => Some(name),
                    _ => lacking
                        .last()
                        .copied()
                        .filter(|_| verdict.attainment(criterion) == Attainment::Met),
                };
                if let (Some(name), Attainment::Unmet) = (needed, judgement.assessed.attainment) {
                    (judgement.assessed.attainment, judgement.error) =
                        (Attainment::Unknown, Some(why_lacking(name)));
                    judgement.assessed.nearest = None;
                }
            }
        }
        Ok(judgements)
    }
}
