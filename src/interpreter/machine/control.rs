//! The instructions that concern guards, `count`, `expect` and the session.

use std::sync::Arc;

use super::diagnosis::Scene;
use super::run::Run;
use super::{Guard, Machine, Pause, Snag};
use crate::interpreter::code::{Control, Errand, Guarded, Operand};
use crate::interpreter::evidence::{Counting, Notebook};
use crate::interpreter::{Argument, EvalError, Request, Task, Value, cost};
use crate::text::Place;
use crate::work::price;

impl Run<'_> {
    #[inline(never)]
    pub(super) fn control(&mut self, control: &Control) -> Result<Option<Pause>, Snag> {
        let (span, world, meter) = (self.code.spans[self.next - 1], self.world, self.meter);
        let Machine { memory, guards, counts, notebooks, .. } = self.machine;
        match (control, counts.last_mut()) {
            (Control::Define(function, code), _) => {
                memory.allocate(code.bytes(), meter)?;
                return Ok(Some(Pause::Define(*function, Arc::clone(code))));
            }
            (&Control::Variable(variable, to), _) => self.store(to, world.variable(variable)?)?,
            (Control::Fail(error), _) => return Err(error.clone().into()),
            (Control::Mutate(mutation), _) => self.mutate(mutation)?,
            (&Control::Enter(kind), _) => {
                let is_quiet = matches!(kind, Guarded::Quiet)
                    || guards.last().is_some_and(|outer| outer.is_quiet);
                let before = self.machine.height();
                self.machine.guards.push(Guard { kind, before, is_quiet });
            }
            // A rehearsal may be left from the middle of a `count`.
            (Control::Leave, _) => {
                if let Some(Guard { before, .. }) = guards.pop() {
                    counts.truncate(before.counts);
                    notebooks.truncate(before.notebooks);
                }
            }
            (Control::BeginNotes, _) => notebooks.push(Notebook::default()),
            (&Control::Note(register), _) => {
                if let Some(notebook) = notebooks.last_mut() {
                    notebook.add(span, &memory.stack[self.base + register.0 as usize]);
                }
            }
            (&Control::CountAll(kind, to), _) => {
                self.register(to).set(Value::Int(world.outcomes(kind)?.len() as i64));
            }
            (&Control::BeginCount { kind, parts }, _) => {
                counts.push(Counting::new(kind, parts));
                notebooks.push(Notebook::default());
            }
            (&Control::NextOutcome { done, work }, Some(counting)) => {
                match world.outcomes(counting.kind)?.get(counting.total) {
                    Some(&position) => {
                        counting.position = position as usize;
                        memory.budget.charge(price::COUNTED_OUTCOME + u64::from(work), meter)?;
                    }
                    None => self.next = done as usize,
                }
            }
            (Control::Fact { name, to, found }, Some(counting)) => {
                let mut fact = world.quick_fact(counting.position, name.as_str());
                if fact.is_none() {
                    let all = [world.facts(counting.position)];
                    self.charge(price::COUNTED_OUTCOME + cost::per_byte::<16>(&all))?;
                    fact = all[0].fact(name.as_str()).cloned();
                }
                if let Some(fact) = fact {
                    self.store(*to, fact)?;
                    self.next = *found as usize;
                }
            }
            (&Control::Tally(met), Some(counting)) => {
                notebooks.last_mut().into_iter().for_each(|notebook| counting.tally(met, notebook));
            }
            (&Control::EndCount { to, noted }, Some(counting)) => {
                let matches = counting.matches();
                notebooks.pop();
                if let (Some(counting), Some(notebook), true) =
                    (counts.pop(), notebooks.last_mut(), noted)
                {
                    notebook.add_count(span, counting);
                }
                self.register(to).set(Value::Int(matches as i64));
            }
            (&Control::JumpIfOutOfRolls(target), _) if world.is_out_of_rolls() => {
                self.next = target as usize;
            }
            (Control::Ask(_), Some(_)) => return Err(EvalError::CommandInFilter.into()),
            (Control::Ask(errand), None) => {
                let task = self.task(errand)?;
                return Ok(Some(Pause::Ask(Box::new(Request::Task(
                    task,
                    Place::new(&self.code.source, span),
                )))));
            }
            _ => {}
        }
        Ok(None)
    }

    fn task(&mut self, errand: &Errand) -> Result<Task, Snag> {
        Ok(match errand {
            Errand::Command(command) => {
                Task::Command(command.map(|operand| self.argument(operand)))
            }
            Errand::Show(operand) => Task::Show(self.argument(operand)),
            Errand::Expect { verdict, name, condition, is_silent } => {
                self.charge(price::EXPECTATION)?;
                let passed = self.take(*verdict)?.is_true();
                let name = Some(self.take(*name)?).filter(|name| !matches!(name, Value::Null));
                let name = name.map(|name| name.printed().into());
                let notebook = self.machine.notebooks.pop().unwrap_or_default();
                let evidence = if passed && !self.world.explains() {
                    Vec::new()
                } else {
                    notebook.evidence(condition)
                };
                Task::Expect { passed, name, evidence, is_silent: *is_silent }
            }
            Errand::Source(file) => {
                self.machine.memory.budget.count_pass(price::COMMAND, self.meter)?;
                Task::Source(file.name.clone())
            }
            Errand::Record(file) => Task::Record(file.name.clone()),
            Errand::Declare => Task::Declare,
            Errand::NotRefused => Task::NotRefused,
            Errand::RunBegins => Task::RunBegins,
            Errand::RunEnds => Task::RunEnds,
            Errand::Quit => Task::Quit,
        })
    }

    fn argument(&mut self, operand: &Operand) -> Argument {
        let value = self.take(operand.slot).ok().or_else(|| operand.word.clone());
        let scene = Scene {
            program: self.program,
            machine: self.machine,
            code: self.code,
            world: self.world,
        };
        Argument { value: value.ok_or_else(|| scene.why_unset(operand.slot)), span: operand.span }
    }
}
