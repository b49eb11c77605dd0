//! The one judge, under `goals`, rubrics and `grade`. It leaves the session as it found it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::criterion::{Criterion, Line, variable_set_by};
use super::record::Record;
use super::sandbox::Sandbox;
use super::sequences::write_with_lists;
use super::verdict::{Check, Doubt, Verdict};
use crate::interpreter::{Data, EvalError, Interpreter, Mistake, Request, Task};
use crate::language::{Name, StatementKind};
use crate::limits::Limit;
use crate::outcome::{Cause, Error};
use crate::session::Session;
use crate::work::Halt;

/// The earlier checks of one session, by criterion and condition. Criteria with `let` lines need a
/// new one each time.
#[derive(Default)]
pub struct Memory(HashMap<(usize, usize), Remembered>);

struct Remembered {
    check: Check,
    /// It holds for as long as these two stay the same.
    age: u64,
    allowance: u64,
}

struct Judge<'a> {
    session: &'a Session,
    interpreter: Interpreter,
    sandbox: OnceCell<Result<Sandbox, EvalError>>,
    /// The variables that have no value through no fault of the student's.
    unsure: HashMap<Name, Doubt>,
    /// A `let` that failed is the likelier cause of a later error.
    failed_let: Option<Error>,
}

/// One verdict for each criterion. A `given` variable without a value is one that we lack.
pub fn judge(
    criteria: &[Criterion],
    session: &Session,
    given: &[(&'static str, Option<Data>)],
    memory: &mut Memory,
) -> Result<Vec<Verdict>, Halt> {
    let mut judge = Judge {
        session,
        interpreter: Interpreter::default(),
        sandbox: OnceCell::new(),
        unsure: HashMap::new(),
        failed_let: None,
    };
    for (name, value) in given {
        judge.interpreter.define(&Name::new(name), value.as_ref());
        if value.is_none() {
            judge.unsure.insert(Name::new(name), Doubt::Lacks(name));
        }
    }
    let verdict = |(index, criterion): (usize, &Criterion)| {
        criterion.lets.iter().try_for_each(|line| judge.set(line))?;
        judge.verdict(index, criterion, memory)
    };
    criteria.iter().enumerate().map(verdict).collect()
}

impl Judge<'_> {
    fn set(&mut self, line: &Line) -> Result<(), Halt> {
        let Check { error, doubt, .. } = self.run(line, None, 0, false)?;
        if let (Some(name), Some(doubt)) = (variable_set_by(&line.statement), doubt) {
            self.unsure.insert(name.clone(), doubt);
            self.interpreter.define(name, None);
        }
        self.failed_let = self.failed_let.take().or(error);
        Ok(())
    }

    fn verdict(
        &mut self,
        index: usize,
        criterion: &Criterion,
        memory: &mut Memory,
    ) -> Result<Verdict, Halt> {
        let function = criterion.function.as_ref().map(|function| &function.name);
        let mut verdict = Verdict { checks: Vec::new(), is_unwritten: false };
        if function.is_some_and(|name| self.session.library.function(name).is_none()) {
            return Ok(Verdict { is_unwritten: true, ..verdict });
        }
        let mut allowance = Limit::GoalWork.max();
        for (position, condition) in criterion.conditions.iter().enumerate() {
            let still_holds = |known: &&Remembered| {
                known.allowance == allowance
                    && known.check.reads.age_in(self.session) == Some(known.age)
            };
            let check = match memory.0.get(&(index, position)).filter(still_holds) {
                Some(known) => known.check.clone(),
                None => self.check(&condition.line, function, allowance)?,
            };
            if let Some(age) = check.reads.age_in(self.session) {
                memory
                    .0
                    .insert((index, position), Remembered { check: check.clone(), age, allowance });
            }
            let left = allowance.checked_sub(check.work);
            verdict.checks.push(check);
            let Some(left) = left else { break };
            allowance = left;
        }
        Ok(verdict)
    }

    /// A condition that fails is tried again with lists for tuples, if that can make a difference.
    fn check(
        &mut self,
        line: &Line,
        function: Option<&Name>,
        allowance: u64,
    ) -> Result<Check, Halt> {
        let exact = self.run(line, function, allowance, false)?;
        let Some(name) = function.filter(|_| !exact.held && exact.gave_a_sequence) else {
            return Ok(exact);
        };
        let mut line = line.clone();
        if let StatementKind::Expect(expectation) = &mut line.statement.kind {
            write_with_lists(Arc::make_mut(&mut expectation.condition), name);
        }
        let with_lists = self.run(&line, function, allowance, true)?;
        Ok(if with_lists.held { with_lists } else { exact })
    }

    fn run(
        &mut self,
        line: &Line,
        function: Option<&Name>,
        allowance: u64,
        gives_lists: bool,
    ) -> Result<Check, Halt> {
        let session = self.session;
        let build = || Sandbox::of(&session.library, &session.meter.quietly(u64::MAX));
        let pristine = || self.sandbox.get_or_init(build).clone();
        let mut record = Record::new(session, allowance, &pristine);
        record.gives_lists = gives_lists;
        // Only this goal's function is the student's, and only in this goal.
        let mut own = function.map(|name| {
            let mut own = self.interpreter.clone();
            own.delegate(name);
            own
        });
        let interpreter = own.as_mut().unwrap_or(&mut self.interpreter);
        let height = interpreter.begin(&line.statement, &line.source);
        let request = interpreter.resume(&record);
        interpreter.unwind(height);

        let (work, reads) = (record.function_meter.spent(), record.reads.take());
        let gave_a_sequence = record.gave_a_sequence.get();
        let mut check = Check { work, reads, gave_a_sequence, ..Check::default() };
        match request {
            Ok(Request::Task(Task::Expect { passed, evidence, .. }, _)) => {
                (check.held, check.evidence) = (passed, evidence);
            }
            Ok(_) => {}
            Err(failure) => {
                let lacking = match (&failure.error, failure.error.mistake()) {
                    (EvalError::Halt(halt), _) => return Err(*halt),
                    (_, Some(Mistake::UnknownName { name, .. })) => {
                        self.unsure.get(&**name).copied()
                    }
                    _ => None,
                };
                let cause = Cause::from(failure.error);
                check.doubt = lacking.or(match cause.code() {
                    "limit" => Some(Doubt::Limit),
                    "unsupported" => Some(Doubt::Unsupported),
                    _ => None,
                });
                check.error = self.failed_let.clone().or(Some(Error::new(failure.place, cause)));
            }
        }
        Ok(check)
    }
}
