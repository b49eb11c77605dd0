//! Running a sheet's test plan, so that a sheet cannot disagree with the product.

use std::sync::Arc;

use super::{Latest, Session};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::interpreter::{Data, EvalError, Exception, Mistake};
use crate::limits::Limit;
use crate::outcome::{Cause, Outcome, Refusal, RowFailure, RowFault};
use crate::puzzles::sheet::{Positive, Sheet, range_of};
use crate::render;
use crate::text::data::{DataFile, key_path};
use crate::text::{Source, closest};

/// A sheet may be a student's, so its rows get no files and a bounded amount of work.
pub fn run(sheet: &Sheet, file: &DataFile, outer: &Session) -> Result<(), Refusal> {
    let positive =
        sheet.positive.iter().enumerate().map(|(row, test)| (1, row, &test.command, Some(test)));
    let negative =
        sheet.negative.iter().enumerate().map(|(row, test)| (2, row, &test.command, None));
    let (mut failures, mut allowance) = (Vec::new(), Limit::GradedWork.max());
    for (plan, row, command, expected) in positive.chain(negative) {
        let meter = outer.meter.share(allowance);
        let mut session = Session::new(Seed::from_number(0), Rules::built_in(), meter);
        let mut latest = Latest::default();
        session.run_script(&Arc::new(Source::new("", command)), &mut latest);
        let spent = session.meter.spent().min(allowance);
        allowance -= spent;
        outer.meter.spend(spent)?;

        if let Err(fault) = judge(latest.outcome.as_deref(), expected) {
            let key = if expected.is_some() { "positive" } else { "negative" };
            let place = file.place(&key_path![key, row, "command"]);
            failures.push(RowFailure { test: format!("{plan}.{}", row + 1), place, fault });
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(Cause::SheetRows(failures).into()) }
}

fn judge(outcome: Option<&Outcome>, expected: Option<&Positive>) -> Result<(), RowFault> {
    let refused = |cause: &Cause| RowFault::Refused(Box::new(cause.clone()));
    match (outcome.ok_or(RowFault::NoCommand)?, expected) {
        (Outcome::Error(refusal), None) => match &refusal.error.cause {
            // A misspelt command is refused too, but tests nothing.
            cause @ Cause::Syntax(error) if error.is_unknown_command() => Err(refused(cause)),
            cause @ Cause::Halt(_) => Err(refused(cause)),
            _ => Ok(()),
        },
        (Outcome::Error(refusal), Some(_)) => Err(refused(&refusal.error.cause)),
        (_, None) => Err(RowFault::Accepted),
        (outcome, Some(test)) => {
            let facts = render::facts(outcome).into();
            test.expect.iter().try_for_each(|(fact, expected)| {
                let actual = fact_of(&facts, fact).map_err(|error| refused(&error.into()))?;
                let holds = match range_of(expected) {
                    Some((from, to)) => {
                        actual.as_f64().is_some_and(|found| (from..=to).contains(&found))
                    }
                    None => agree(&actual, &expected.clone().into()),
                };
                let differs =
                    || RowFault::Differs { fact: fact.clone(), expected: expected.clone(), actual };
                if holds { Ok(()) } else { Err(differs()) }
            })
        }
    }
}

fn fact_of(facts: &Data, name: &str) -> Result<Data, EvalError> {
    facts.fact(name).cloned().ok_or_else(|| {
        let known = facts.facts().iter().map(|(known, _)| &**known);
        let suggestion = closest(name, known).map(str::to_owned);
        let mistake = Mistake::NoAttribute { of: facts.clone(), name: name.to_owned(), suggestion };
        let class = "AttributeError".to_owned();
        EvalError::Exception(Box::new(Exception { class, message: String::new(), mistake }))
    })
}

/// A file may hold `5.0` for `5`, and facts in any order.
fn agree(actual: &Data, expected: &Data) -> bool {
    match (actual, expected) {
        (Data::List(actual), Data::List(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(&**expected).all(|(actual, expected)| agree(actual, expected))
        }
        (Data::Facts(facts), Data::Facts(wanted)) => {
            let is_there = |(name, value): &(String, Data)| {
                actual.fact(name).is_some_and(|found| agree(found, value))
            };
            facts.len() == wanted.len() && wanted.iter().all(is_there)
        }
        (Data::Float(_) | Data::Bool(_), _) | (_, Data::Float(_) | Data::Bool(_)) => {
            actual.as_f64() == expected.as_f64()
        }
        _ => actual == expected,
    }
}
