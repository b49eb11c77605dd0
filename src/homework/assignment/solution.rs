//! A function's calls, whose answers come from the teacher's solution or from the students' copy.

use std::sync::Arc;

use super::conditions::path_of;
use super::format::{Answer, Goal};
use super::{Proofreader, whole};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::agreement::is_opaque;
use crate::homework::conditions::Evaluator;
use crate::homework::criterion::{Call, Criterion, Effect, Signature};
use crate::homework::given_by;
use crate::homework::judge::try_function;
use crate::homework::loading::Code;
use crate::homework::sandbox::Sandbox;
use crate::interpreter::{Data, Interpreter};
use crate::language::{Expr, ExprKind, Label, Name, forgiven, python_expression};
use crate::limits::Limit;
use crate::limits::assignment::{ANSWER_BYTES, MOST_CONDITIONS};
use crate::outcome::{Aspect, Cause, Error, Got, Obstacle};
use crate::running::Program;
use crate::session::{Alone, Session};
use crate::text::Source;
use crate::text::data::{Flaw, KeyPath, key_path, require};
use crate::work::Meter;

pub(super) const SOLUTION: &str = "solution.py";
pub(super) const TOO_LONG: Flaw =
    Flaw::Breaks("the solution's answer to this is over 20,000 characters long");
pub(super) const NO_ANSWERS: Flaw =
    Flaw::Breaks("write a `solution`, from which the answers are worked out");

/// The value of an expression that needs nothing else.
fn value_of(expr: &Expr, text: &str, meter: &Meter) -> Result<Data, Box<Error>> {
    let mut interpreter = Interpreter::confined(&[], Limit::GoalBytes);
    let names = [("inf", f64::INFINITY), ("nan", f64::NAN)];
    let formula = interpreter.formula(
        expr,
        &names.map(|(name, _)| Name::new(name)),
        &Arc::new(Source::new("", text)),
    );
    let own = meter.quietly(Limit::GoalWork.max());
    let value =
        interpreter.evaluate(formula, &names.map(|(_, value)| Data::Float(value)), &Alone(&own));
    value.map_err(|failure| Box::new(Error::new(failure.place, failure.error)))
}

impl Answer {
    fn of(Effect { gives, prints, leaves }: &Effect) -> Self {
        let mut answer = Self { gives: Some(gives.to_string()), ..Self::default() };
        if *gives == Data::None {
            answer.prints.clone_from(prints);
            answer.leaves = leaves.iter().map(Data::to_string).collect();
        }
        answer
    }

    fn effect(&self, meter: &Meter) -> Option<Effect> {
        let value = |text: &String| value_of(&python_expression(text).ok()?, text, meter).ok();
        Some(Effect {
            gives: value(self.gives.as_ref()?)?,
            prints: self.prints.clone(),
            leaves: self.leaves.iter().map(value).collect::<Option<_>>()?,
        })
    }
}

impl Proofreader<'_> {
    /// Their effects are still to be filled in.
    pub(super) fn calls(&mut self, index: usize, goal: &Goal, signature: &Signature) -> Vec<Call> {
        let mut calls = Vec::new();
        for (key, texts) in [("calls", &goal.calls), ("hidden_calls", &goal.hidden_calls)] {
            for (position, text) in texts.iter().enumerate().take(MOST_CONDITIONS) {
                let read =
                    self.call(text.trim(), signature, key_path!["goals", index, key, position]);
                calls.extend(read.map(|call| Call { is_hidden: key == "hidden_calls", ..call }));
            }
        }
        calls
    }

    fn call(&mut self, text: &str, signature: &Signature, path: KeyPath) -> Option<Call> {
        let rule =
            Flaw::Breaks("write one call of the goal's function, with plain values and no `==`");
        let expr =
            python_expression(text).ok().filter(|expr| expr.called_name() == Some(&signature.name));
        let Some(Expr { kind: ExprKind::Call(_, given), span }) = expr else {
            self.check(Err((path, rule)));
            return None;
        };
        if !signature.parameters.contains(&given.len()) {
            self.at(path, Cause::UnlikeItsFirstLine(signature.text.clone()));
            return None;
        }
        let mut arguments = Vec::new();
        for argument in given {
            match (value_of(&argument.value, text, self.meter), argument.label) {
                (Err(error), _) => self.within(path.clone(), &error.place, error.cause),
                (Ok(value), Label::Plain) if !is_opaque(&value) => arguments.push((None, value)),
                (Ok(value), Label::Named(name)) if !is_opaque(&value) => {
                    arguments.push((Some(name), value))
                }
                _ => self.check(Err((path.clone(), rule.clone()))),
            }
        }
        Some(Call {
            text: text[span.range()].to_owned(),
            arguments,
            effect: Effect::default(),
            is_hidden: false,
        })
    }

    /// An error in the solution is shown where it lies in that.
    pub(super) fn in_the_solution(&mut self, index: usize, text: &str, error: Error) {
        let is_inside = error.place.source.text == text;
        let place = if is_inside { error.place } else { whole(text) };
        self.within(key_path!["goals", index, "solution"], &place, error.cause);
    }

    /// Fills in the calls' effects, and gives the answers of those that are not hidden.
    pub(super) fn answer_calls(
        &mut self,
        index: usize,
        goal: &Goal,
        function: &Name,
        calls: &mut [Call],
    ) -> Vec<Answer> {
        let path = key_path!["goals", index, "solution"];
        let answers = match &goal.solution {
            _ if calls.is_empty() => return Vec::new(),
            Some(text) => self.solve(index, text, function, calls),
            None => Some(goal.answers.clone()),
        };
        let Some(mut answers) = answers else { return Vec::new() };
        let effects: Option<Vec<Effect>> =
            answers.iter().map(|answer| answer.effect(self.meter)).collect();
        let Some(effects) = effects.filter(|effects| effects.len() == calls.len()) else {
            self.check(Err((path, NO_ANSWERS)));
            return Vec::new();
        };
        calls.iter_mut().zip(effects).for_each(|(call, effect)| call.effect = effect);
        let does_nothing =
            |call: &Call| call.effect.gives == Data::None && call.aspect() == Aspect::Value;
        if goal.solution.is_some() && calls.iter().all(does_nothing) {
            self.at(path, Cause::SolutionGivesNothing(calls[0].text.clone()));
        }
        answers.truncate(goal.calls.len());
        answers
    }

    fn solve(
        &mut self,
        index: usize,
        text: &str,
        function: &Name,
        calls: &[Call],
    ) -> Option<Vec<Answer>> {
        let path = key_path!["goals", index, "solution"];
        let loaded = Code::File(Program::alone(Source::new(SOLUTION, text))).load(self.meter);
        let loaded = loaded.map_err(|halt| self.at(path.clone(), halt)).ok()?;
        if let Some(error) = loaded.syntax_error.clone() {
            self.in_the_solution(index, text, error);
            return None;
        }
        let Some(sandbox) = Sandbox::of(&loaded, function) else {
            self.at(path, Cause::NoSolution(function.clone()));
            return None;
        };
        let (meter, mut answers) = (self.meter.quietly(Limit::GoalWork.max()), Vec::new());
        for call in calls {
            let (effect, failure) = sandbox.clone().effect_of(&call.arguments, &meter);
            if let Some(failure) = failure {
                self.in_the_solution(index, text, Error::new(failure.place, failure.error));
                return None;
            }
            let (answer, before) = (Answer::of(&effect), self.mistakes.len());
            let texts = answer.gives.iter().chain(&answer.leaves).chain([&answer.prints]);
            self.check(require(
                texts.map(String::len).sum::<usize>() <= ANSWER_BYTES,
                path.clone(),
                TOO_LONG,
            ));
            let rule = "the solution gives an object, which equals nothing; give back numbers, texts, lists or dictionaries";
            self.check(require(!is_opaque(&effect.gives), path.clone(), Flaw::Breaks(rule)));
            if self.mistakes.len() > before {
                return None;
            }
            answers.push(answer);
        }
        Some(answers)
    }

    /// A solution that only has conditions to meet may be a script, as in version 1.
    pub(super) fn try_conditions(&mut self, index: usize, text: &str, criterion: &Criterion) {
        let readings =
            [Source::new(SOLUTION, text), Source::new("", text), Source::new("", forgiven(text))];
        let (before, mut first_mistakes) = (self.mistakes.len(), None);
        for reading in readings.into_iter().skip(usize::from(self.file.version == 1)) {
            let is_endless = self.try_solution(index, reading, criterion);
            let found = self.mistakes.split_off(before);
            if found.is_empty() {
                return;
            }
            first_mistakes.get_or_insert(found);
            if is_endless {
                break;
            }
        }
        self.mistakes.extend(first_mistakes.into_iter().flatten());
    }

    /// Says whether it used up its work.
    fn try_solution(&mut self, index: usize, solution: Source, criterion: &Criterion) -> bool {
        let (path, text) = (key_path!["goals", index, "solution"], solution.text.clone());
        let session =
            Session::new(Seed::from_number(0), Rules::built_in(), self.meter.quietly(u64::MAX));
        let mut evaluator = Evaluator::new(&session, &given_by(&session));
        let verdict =
            match try_function(criterion, &Code::File(Program::alone(solution)), &mut evaluator) {
                Ok(verdict) => verdict,
                Err(halt) => {
                    self.at(path, halt);
                    return true;
                }
            };
        // What a goal also asks of the play, no solution can do.
        let mut conditions =
            verdict.tried.iter().filter_map(|tried| Some((tried.condition?, &tried.trial)));
        let failed = conditions
            .find(|(at, trial)| !trial.holds() && !criterion.conditions[*at].reads_play());
        match (verdict.reading.syntax_error, verdict.reading.obstacle, criterion.function(), failed)
        {
            (Some(error), ..) => self.in_the_solution(index, &text, error),
            (_, Some(Obstacle::Unwritten), Some(function), _) => {
                self.at(path, Cause::NoSolution(function.name.clone()))
            }
            (.., Some((_, trial))) if matches!(trial.got, Got::Error(_)) => {
                self.at(path, Cause::SolutionFails(Box::new(trial.clone())));
            }
            (.., Some((position, trial))) => {
                let path = path_of(index, criterion, position);
                self.at(path, Cause::SolutionFails(Box::new(trial.clone())));
            }
            _ => {}
        }
        verdict.work > Limit::GoalWork.max()
    }
}
