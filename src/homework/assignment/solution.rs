//! The teacher's own answer to a goal, which must meet it.

use std::slice;
use std::sync::Arc;

use super::{Proofreader, whole};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::criterion::Signature;
use crate::homework::record::Record;
use crate::homework::sandbox::Sandbox;
use crate::homework::{Criterion, Memory, forgiven, given_by, judge};
use crate::interpreter::{Data, Interpreter};
use crate::language::{self, StatementKind, SyntaxError};
use crate::limits::Limit;
use crate::outcome::Cause;
use crate::session::{Latest, Session};
use crate::text::data::key_path;
use crate::text::{Place, Source};
use crate::work::Meter;

/// A session that holds a solution's functions. As with a student's code, nothing else in it counts.
fn session_with(solution: &str, meter: &Meter) -> Result<Session, SyntaxError> {
    let source = Arc::new(Source::new("", solution));
    let mut statements =
        language::statements(&source).map_err(|mut errors| errors.swap_remove(0))?;
    statements.retain(|statement| {
        use StatementKind::{Class, Def, Import, ImportFrom};
        matches!(statement.kind, Def(_) | Class(_) | Import(_) | ImportFrom(..))
    });
    let mut session =
        Session::new(Seed::from_number(0), Rules::built_in(), meter.quietly(u64::MAX));
    session.run(&source, Ok(statements), &mut Latest::default());
    Ok(session)
}

/// Turns a bare call, such as `double(2)`, into a condition with the value that the solution gives.
/// Any other line stays as it is.
pub fn worked_out(
    line: &str,
    function: &str,
    solution: &str,
    meter: &Meter,
) -> Result<String, Cause> {
    let call = Signature::read(function).zip(language::parse_expression(line));
    let Some((Signature { name, .. }, call)) =
        call.filter(|(function, call)| call.called_name() == Some(&function.name))
    else {
        return Ok(line.to_owned());
    };
    let session = session_with(solution, meter)?;
    if session.library.function(&name).is_none() {
        return Err(Cause::NoSolution(name));
    }
    let pristine = || Sandbox::of(&session.library, meter);
    let (record, mut interpreter) =
        (Record::new(&session, Limit::GoalWork.max(), &pristine), Interpreter::default());
    interpreter.delegate(&name);
    let formula = interpreter.formula(&call, &[], &Arc::new(Source::new("", line)));
    Ok(match interpreter.evaluate(formula, &[], &record).map_err(|failure| failure.error)? {
        Data::None | Data::Other(_) => return Err(Cause::SolutionGivesNothing(line.to_owned())),
        // Another right way to work it out may differ in the last digits.
        number @ Data::Float(_) => format!("abs({line} - {number}) < 0.000001"),
        value => format!("{line} == {value}"),
    })
}

impl Proofreader {
    pub(super) fn solution(
        &mut self,
        index: usize,
        text: &str,
        criterion: &Criterion,
        meter: &Meter,
    ) {
        let before = self.mistakes.len();
        self.try_solution(index, text, criterion, meter);
        let found = self.mistakes.len();
        if found > before {
            self.try_solution(index, &forgiven(text), criterion, meter);
            self.mistakes.truncate(if self.mistakes.len() > found { found } else { before });
        }
    }

    fn try_solution(&mut self, index: usize, text: &str, criterion: &Criterion, meter: &Meter) {
        let path = key_path!["goals", index, "solution"];
        let session = match session_with(text, meter) {
            Ok(session) => session,
            Err(error) => {
                return self.within(path, &Place { span: error.span, ..whole(text) }, error);
            }
        };
        let verdict = match judge(
            slice::from_ref(criterion),
            &session,
            &given_by(&session),
            &mut Memory::default(),
        ) {
            Ok(mut verdicts) => verdicts.remove(0),
            Err(halt) => return self.at(path, halt),
        };
        if let (Some(function), true) = (&criterion.function, verdict.is_unwritten) {
            return self.at(path, Cause::NoSolution(function.name.clone()));
        }
        let shown = criterion.conditions.iter().filter(|condition| !condition.is_hidden).count();
        // What a goal also asks of the play, no solution can do.
        let mut checks = verdict.checks.iter();
        let Some(position) = checks.position(|check| !check.held && !check.reads.needs_play())
        else {
            return;
        };
        let (key, within) =
            position.checked_sub(shown).map_or(("expect", position), |later| ("hidden", later));
        let trial = verdict.checks[position].trial(&criterion.conditions[position]);
        self.at(key_path!["goals", index, key, within], Cause::SolutionFails(Box::new(trial)));
    }
}
