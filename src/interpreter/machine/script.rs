//! The instructions for Fairground's own words: commands, `count` and `expect`.

use std::sync::Arc;

use super::Machine;
use crate::interpreter::code::{Operand, Register, ScriptOp, Signal};
use crate::interpreter::evidence::{Counting, Notebook};
use crate::interpreter::modules::MAIN;
use crate::interpreter::trap::{Attempt, Reason, Trap};
use crate::interpreter::value::Value;
use crate::interpreter::{Argument, Data, EvalError, Exception, NumberFault, Request, Task, World};
use crate::language::{Expr, SessionVariable};
use crate::limits::Limit;
use crate::work::price;

/// The prompt's variable for the value that was shown last.
const PREVIOUS: &str = "_";

/// Why a task cannot be done where the same question must always have the same answer.
pub fn not_repeatable(task: &Task) -> EvalError {
    match task {
        Task::Input(_) => EvalError::NotRepeatable("input"),
        Task::Draw(_) => EvalError::NotRepeatable("random"),
        Task::Clock | Task::Sleep(_) => EvalError::NotRepeatable("time"),
        _ => EvalError::CommandInFilter,
    }
}

impl Machine {
    pub(super) fn script_op(
        &mut self,
        op: &ScriptOp,
        world: &dyn World,
    ) -> Attempt<Option<Request>> {
        let task = match *op {
            ScriptOp::Command(ref command, ref own) => {
                let command = Box::new(command.map(|operand| self.argument(operand)));
                let own = own.iter().filter(|(_, register)| self[*register] != Value::Unset);
                let own = own
                    .map(|(name, register)| Ok((name.clone(), self.heap.copy(self[*register])?)));
                Task::Command(command, own.collect::<Attempt<_>>()?)
            }
            ScriptOp::Show { ref value, is_a_call } => match self[value.register] {
                Value::None if is_a_call => return Ok(None),
                _ => self.show(value)?,
            },
            ScriptOp::Expect { verdict, name, ref condition } => {
                self.expect(verdict, name, condition, world)?
            }
            ScriptOp::Source(ref file) => {
                self.passes += 1;
                self.heap.charge(price::COMMAND)?;
                Task::Source(file.clone())
            }
            ScriptOp::Record(ref file) => Task::Record(file.clone()),
            ScriptOp::Signal(Signal::Asserted) => {
                self.heap.charge(price::EXPECTATION)?;
                Task::Asserted
            }
            ScriptOp::Signal(Signal::NotRefused) => Task::NotRefused,
            ScriptOp::Signal(Signal::Declare) => Task::Declare,
            ScriptOp::Signal(Signal::RunBegins) => Task::RunBegins,
            ScriptOp::Signal(Signal::RunEnds) => Task::RunEnds,
            ScriptOp::Signal(Signal::Quit) => Task::Quit,
            _ => return self.within(op, world).map(|()| None),
        };
        self.request(task)
    }

    /// The instructions that have no task.
    fn within(&mut self, op: &ScriptOp, world: &dyn World) -> Attempt<()> {
        let depth = self.frames.len();
        match *op {
            ScriptOp::Variable(to, variable) => {
                self[to] = self.session_variable(variable, world)?
            }
            ScriptOp::IsCallable(value) => self[value] = self.heap.is_callable(self[value]).into(),
            ScriptOp::IsOutOfRolls(to) => self[to] = world.is_out_of_rolls().into(),
            ScriptOp::CheckCondition(value) if !matches!(self[value], Value::Bool(_)) => {
                return Err(EvalError::NotACondition(self.heap.brief(self[value])).into());
            }
            ScriptOp::Repeat(state) => {
                const WHAT: &str = "the number of times";
                let times = self.whole_number(self[state], WHAT)?;
                if times < 0 {
                    return Err(
                        EvalError::BadNumber { what: WHAT, fault: NumberFault::Negative }.into()
                    );
                }
                self.count_from(state, 0, times);
            }
            ScriptOp::Between(state) => {
                let from = self.whole_number(self[state], "the start of a range")?;
                let to = self.whole_number(self[state + 1], "the end of a range")?;
                self.count_from(state, from, to.saturating_sub(from).saturating_add(1));
            }
            ScriptOp::BeginNotes => self.notebooks.push((depth, Notebook::default())),
            ScriptOp::Note(value) => {
                let (span, value) = (self.place().span, self[value]);
                let (brief, is_true) =
                    (self.heap.brief(value), self.heap.is_true(value).unwrap_or(true));
                if let Some((_, notes)) = self.notebooks.last_mut() {
                    notes.add(span, brief, is_true);
                }
            }
            ScriptOp::EndNotes => _ = self.notebooks.pop(),
            ScriptOp::CountAll(to, kind) => self[to] = world.outcomes(kind)?.len().into(),
            ScriptOp::BeginCount { .. } if !self.counts.is_empty() => {
                return Err(EvalError::NestedCount.into());
            }
            ScriptOp::BeginCount { kind, parts } => {
                let span = self.place().span;
                let counting =
                    world.counted(span).unwrap_or_else(|| Counting::new(kind, parts, span));
                self.counts.push((depth, counting));
                self.notebooks.push((depth, Notebook::default()));
            }
            _ => return self.counting(op, world),
        }
        Ok(())
    }

    /// The instructions inside `count ... where`.
    fn counting(&mut self, op: &ScriptOp, world: &dyn World) -> Attempt<()> {
        let Some((_, counting)) = self.counts.last_mut() else {
            // A function that was made in a filter has outlived it.
            if let ScriptOp::Fact(to, _) = *op {
                self[to] = Value::Unset;
            }
            return Ok(());
        };
        match *op {
            ScriptOp::NextOutcome(to) => {
                let position = world.outcomes(counting.kind)?.get(counting.total);
                counting.position = position.map_or(0, |&position| position as usize);
                self.heap.charge(price::COUNTED_OUTCOME)?;
                self[to] = position.is_some().into();
            }
            ScriptOp::Fact(to, name) => {
                let position = counting.position;
                let fact = world.quick_fact(position, name).map(Ok).or_else(|| {
                    let all = world.facts(position);
                    let charged = self
                        .heap
                        .charge(price::COUNTED_OUTCOME + price::FACT_BYTE * all.bytes() as u64);
                    charged.map(|()| all.fact(name).cloned()).transpose()
                });
                self[to] = fact.transpose()?.map_or(Value::Unset, |fact| self.heap.value_of(&fact));
            }
            ScriptOp::Tally(met) => {
                if let Some((_, notes)) = self.notebooks.last_mut() {
                    counting.tally(met, notes);
                }
            }
            ScriptOp::EndCount(to) => {
                let matches = counting.matches();
                world.keep(counting);
                let span = self.place().span;
                self.notebooks.pop();
                if let (Some((depth, counting)), Some((noted_at, notes))) =
                    (self.counts.pop(), self.notebooks.last_mut())
                    && depth == *noted_at
                {
                    notes.add_count(span, counting);
                }
                self[to] = matches.into();
            }
            _ => {}
        }
        Ok(())
    }

    fn count_from(&mut self, state: Register, from: i64, count: i64) {
        (self[state], self[state + 1], self[state + 2]) =
            (Value::Int(from), Value::Int(count), Value::Int(1));
    }

    /// A decimal that is whole counts too, so that `repeat 1e6` works.
    fn whole_number(&self, value: Value, what: &'static str) -> Attempt<i64> {
        let fault = match value {
            Value::Int(number) => return Ok(number),
            Value::Big(_) => return Err(Limit::WholeNumber.into()),
            Value::Float(number) if number.get().abs() >= i64::MAX as f64 => {
                return Err(Limit::WholeNumber.into());
            }
            Value::Float(number) if number.get().fract() == 0.0 => return Ok(number.get() as i64),
            Value::Float(_) => NumberFault::Fractional,
            other => NumberFault::NotANumber(self.heap.brief(other)),
        };
        Err(EvalError::BadNumber { what, fault }.into())
    }

    fn session_variable(&mut self, variable: SessionVariable, world: &dyn World) -> Attempt {
        let data = world.variable(variable)?;
        match (&data, &self.facts) {
            (Data::Facts(now), Some((Data::Facts(known), value))) if Arc::ptr_eq(now, known) => {
                Ok(*value)
            }
            (Data::Facts(_), _) => {
                let value = self.heap.value_of(&data);
                self.facts = Some((data, value));
                Ok(value)
            }
            (Data::Text(_), _) => {
                self.heap.charge(price::SESSION_TEXT)?;
                Ok(self.heap.value_of(&data))
            }
            _ => Ok(self.heap.value_of(&data)),
        }
    }

    fn argument(&self, operand: &Operand) -> Argument {
        let value = match (self[operand.register], &operand.word) {
            (
                Value::Unset | Value::Function(_) | Value::Class(_) | Value::Module(_),
                Some(word),
            ) => Ok(Data::Text(Arc::clone(word))),
            (Value::Unset, None) => Err(self.unknown_argument(operand)),
            (value, _) => self.heap.copy(value).map_err(EvalError::Limit),
        };
        Argument { value, span: operand.span }
    }

    fn unknown_argument(&self, operand: &Operand) -> EvalError {
        let name = self.program.locate(self.current.next).0.source.slice(operand.span);
        let Trap(reason) = self.unknown_name(name, false);
        let Reason::Raise { class, mistake, .. } = *reason else { return EvalError::NeverMet };
        EvalError::Exception(Box::new(Exception {
            class: class.name().into(),
            message: String::new(),
            mistake,
        }))
    }

    fn show(&mut self, operand: &Operand) -> Attempt<Task> {
        let (value, mut text) = (self[operand.register], String::new());
        if value == Value::Unset {
            return Ok(Task::Show(self.argument(operand), text));
        }
        self.heap.write_repr(value, &mut text)?;
        let shown = Argument { value: Ok(self.heap.printed_copy(value)?), span: operand.span };
        // Like a built-in, it yields to a variable of the user's.
        let previous = self.heap.intern(PREVIOUS);
        let slot = self.heap.slot(MAIN, previous);
        if self.heap.own_value(slot).is_none() {
            (self.heap.globals[slot as usize], self.heap.owners[slot as usize].built_in) =
                (value, value);
        }
        Ok(Task::Show(shown, text))
    }

    fn expect(
        &mut self,
        verdict: Register,
        name: Register,
        condition: &Expr,
        world: &dyn World,
    ) -> Attempt<Task> {
        self.heap.charge(price::EXPECTATION)?;
        let (passed, name) =
            (self[verdict] == true.into(), self.heap.str(self[name]).map(|name| Arc::from(&*name)));
        let notes =
            self.notebooks.pop().map(|(_, notes)| notes).filter(|_| !passed || world.explains());
        Ok(Task::Expect {
            passed,
            name,
            evidence: notes.map(|notes| notes.evidence(condition)).unwrap_or_default(),
        })
    }
}
