//! The one judge, under `goals`, `grade` and `check`. It leaves the session as it found it.

use std::collections::HashMap;

use super::conditions::{Delegate, Evaluator};
use super::criterion::{Call, Criterion, Demand, Exercise};
use super::finding::{Found, Work, definition_in};
use super::loading::Code;
use super::nearest::nearest;
use super::programs::{everywhere, try_exercises, try_problem, try_unseen};
use super::record::Tallies;
use super::sandbox::Sandbox;
use super::verdict::Verdict;
use crate::check::Entry;
use crate::interpreter::Data;
use crate::limits::Limit;
use crate::outcome::{Judged, Obstacle, Reason};
use crate::running::SourceFile;
use crate::work::Halt;

/// Of several files that could each be the one, so many are judged and remembered.
const MOST_VERSIONS: usize = 4;

/// Earlier verdicts on one session. Criteria with `let` lines need a new one each time.
#[derive(Default)]
pub struct Memory {
    verdicts: HashMap<usize, Vec<Remembered>>,
    /// By criterion and condition.
    tallies: HashMap<(usize, usize), Tallies>,
}

/// A verdict holds for as long as the code and the age of what it read stay the same.
struct Remembered {
    code: Option<Code>,
    age: usize,
    verdict: Verdict,
}

impl Memory {
    /// Keeps only what holds for another session too.
    pub fn forget_play(&mut self) {
        self.tallies.clear();
        for known in self.verdicts.values_mut() {
            known.retain(|known| known.code.is_some() && !known.verdict.reads.needs_play());
        }
    }
}

struct Judge<'a> {
    work: Work<'a>,
    evaluator: Evaluator<'a>,
    memory: &'a mut Memory,
}

/// One verdict for each criterion. A `given` variable without a value is one that we lack.
pub fn judge(
    criteria: &[Criterion],
    work: Work<'_>,
    given: &[(&'static str, Option<Data>)],
    memory: &mut Memory,
) -> Result<Vec<Verdict>, Halt> {
    let mut judge = Judge { work, evaluator: Evaluator::new(work.session, given), memory };
    let verdict = |(index, criterion): (usize, &Criterion)| {
        criterion.lets.iter().try_for_each(|line| judge.evaluator.set(line))?;
        match criterion.demand {
            Demand::ByHand => Ok(untried(criterion, Obstacle::ByHand)),
            Demand::Play if !work.has_a_recording => Ok(untried(criterion, Obstacle::NoRecording)),
            Demand::Play => judge.remembered(index, None, |judge| judge.play(index, criterion)),
            _ => judge.code(index, criterion, work.find(criterion, criteria)),
        }
    };
    criteria.iter().enumerate().map(verdict).collect()
}

/// All that would have been tried.
fn untried(criterion: &Criterion, obstacle: Obstacle) -> Verdict {
    let mut verdict = Verdict::default();
    verdict.reading.obstacle = Some(obstacle);
    verdict.tried = match &criterion.demand {
        Demand::Function(_, calls, _) => calls.iter().map(Call::untried).collect(),
        Demand::Program(exercises, _) => exercises.iter().map(Exercise::untried).collect(),
        Demand::Problem(checker) => everywhere(checker, &Judged::review(Reason::NoProgram, "")),
        _ => Vec::new(),
    };
    let conditions = criterion.conditions.iter().enumerate();
    verdict.tried.extend(conditions.map(|(position, condition)| condition.tried(position, None)));
    verdict
}

impl<'a> Judge<'a> {
    fn remembered(
        &mut self,
        index: usize,
        code: Option<Code>,
        judge: impl FnOnce(&mut Self) -> Result<Verdict, Halt>,
    ) -> Result<Verdict, Halt> {
        let session = self.work.session;
        let known = self.memory.verdicts.entry(index).or_default();
        known.retain(|known| known.verdict.reads.age_in(session) == Some(known.age));
        if let Some(known) = known.iter().find(|known| known.code == code) {
            return Ok(known.verdict.clone());
        }
        let verdict = judge(self)?;
        session.meter.poll()?;
        if let Some(age) = verdict.reads.age_in(session) {
            let known = self.memory.verdicts.entry(index).or_default();
            known.insert(0, Remembered { code, age, verdict: verdict.clone() });
            known.truncate(MOST_VERSIONS);
        }
        Ok(verdict)
    }

    fn play(&mut self, index: usize, criterion: &Criterion) -> Result<Verdict, Halt> {
        let mut verdict = Verdict::default();
        for (position, condition) in criterion.conditions.iter().enumerate() {
            let tallies = self.memory.tallies.entry((index, position));
            let tallies = tallies.or_insert_with(|| Tallies::of(&condition.expr));
            let check = self.evaluator.check_play(condition, tallies)?;
            verdict.reads.add(&check.reads);
            verdict.tried.push(condition.tried(position, Some(check)));
        }
        let mut all = criterion.conditions.iter().zip(&verdict.tried);
        let unmet = all.find(|(_, tried)| !tried.is_hidden && !tried.trial.holds());
        verdict.nearest =
            unmet.and_then(|(condition, tried)| nearest(condition, tried, self.work.session));
        Ok(verdict)
    }

    fn code(
        &mut self,
        index: usize,
        criterion: &Criterion,
        found: Found<'a>,
    ) -> Result<Verdict, Halt> {
        match found {
            Found::Missing(obstacle) => Ok(untried(criterion, obstacle)),
            Found::Typed(code) => self.remembered(index, Some(code.clone()), |judge| {
                try_function(criterion, &code, &mut judge.evaluator)
            }),
            Found::File { file, is_a_stand_in } => {
                let mut verdict = self.file(index, criterion, file)?;
                verdict.reading.file = Some(file.name().to_owned());
                verdict.reading.is_a_stand_in = is_a_stand_in;
                Ok(verdict)
            }
            Found::Several(files) => {
                let mut versions = Vec::new();
                for file in files.into_iter().take(MOST_VERSIONS) {
                    let points = self.file(index, criterion, file)?.for_student(criterion).points();
                    versions.push((file.name().to_owned(), points));
                }
                Ok(untried(criterion, Obstacle::Several(versions)))
            }
        }
    }

    fn file(
        &mut self,
        index: usize,
        criterion: &Criterion,
        main: &'a SourceFile,
    ) -> Result<Verdict, Halt> {
        let is_a_stub = |function| definition_in(main.text(), function) == Some(false);
        if criterion.function().is_some_and(|function| is_a_stub(&function.name))
            || (criterion.file.is_some() && main.bytes().trim_ascii().is_empty())
        {
            return Ok(untried(criterion, Obstacle::Unwritten));
        }
        let program = &match self.work.program(main) {
            Ok(program) => program,
            Err(modules) => {
                let names = modules.iter().map(|module| (module.name().to_owned(), None));
                return Ok(untried(
                    criterion,
                    Obstacle::Several(names.take(MOST_VERSIONS).collect()),
                ));
            }
        };
        let (code, Work { session, files, launcher, .. }) =
            (Code::File(program.clone()), self.work);
        self.remembered(index, Some(code.clone()), |judge| {
            Ok(match &criterion.demand {
                Demand::Program(exercises, compare) => {
                    try_exercises(exercises, *compare, program, &session.meter)
                }
                Demand::Problem(checker) => {
                    try_problem(checker, Entry { main, program, files }, launcher, &session.meter)
                }
                Demand::Concealed => try_unseen(program),
                _ => try_function(criterion, &code, &mut judge.evaluator)?,
            })
        })
    }
}

/// The calls and conditions share one allowance of work. The hidden ones come last.
pub(super) fn try_function(
    criterion: &Criterion,
    code: &Code,
    evaluator: &mut Evaluator<'_>,
) -> Result<Verdict, Halt> {
    let mut verdict = untried(criterion, Obstacle::Unwritten);
    let Demand::Function(signature, calls, compare) = &criterion.demand else { return Ok(verdict) };
    let meter = &evaluator.session.meter;
    let loaded = code.load(meter)?;
    verdict.is_typed = !loaded.is_a_file;
    verdict.reading.syntax_error.clone_from(&loaded.syntax_error);
    let (name, sandbox) = (&signature.name, Sandbox::of(&loaded, &signature.name));
    let is_spoilt = loaded.syntax_error.is_some() && !loaded.machine.interpreter.has(name.as_str());
    let Some(sandbox) = sandbox.filter(|_| !is_spoilt) else {
        let own = if is_spoilt { Obstacle::Syntax } else { Obstacle::Unwritten };
        verdict.reading.obstacle = Some(loaded.lacking().map_or(own, Obstacle::Lacking));
        return Ok(verdict);
    };
    if verdict.is_typed {
        verdict.reading.outside = loaded.machine.interpreter.unset_name();
    }
    let mut order: Vec<usize> = (0..verdict.tried.len()).collect();
    order.sort_by_key(|&at| verdict.tried[at].is_hidden);
    for at in order {
        let Some(allowance) = Limit::GoalWork.max().checked_sub(verdict.work) else { break };
        verdict.tried[at] = match verdict.tried[at].condition {
            Some(position) => {
                let condition = &criterion.conditions[position];
                let check = evaluator
                    .check_function(condition, Delegate { name, sandbox: &sandbox, allowance })?;
                verdict.work += check.work;
                verdict.reads.add(&check.reads);
                condition.tried(position, Some(check))
            }
            None => {
                let own = meter.quietly(allowance);
                let tried = calls[at].attempt(sandbox.clone(), *compare, &own);
                verdict.work += own.spent();
                tried
            }
        };
    }
    let has_failed = verdict.tried.iter().any(|tried| !tried.trial.holds());
    verdict.reading.obstacle = loaded.lacking().filter(|_| has_failed).map(Obstacle::Lacking);
    Ok(verdict)
}
