//! The instructions that concern guards, `count`, `expect` and the session.

use std::sync::Arc;

use super::{Frame, Guard, Height, Snag};
use crate::interpreter::code::{Control, Errand, Guarded, JumpLabel, Operand};
use crate::interpreter::evidence::{Counting, Notebook};
use crate::interpreter::names::Function;
use crate::interpreter::{Argument, EvalError, Interpreter, Request, Task, Value, World};
use crate::work::price;

pub enum Then {
    GoOn,
    Jump(JumpLabel),
    Ask(Box<Request>),
}

impl Interpreter {
    #[inline(never)]
    pub(super) fn control(
        &mut self,
        control: &Control,
        frame: &Frame,
        world: &dyn World,
    ) -> Result<Then, Snag> {
        let (span, meter) = (frame.code.spans[frame.at()], world.meter());
        match (control, self.counts.last_mut()) {
            (Control::Define(function, code), _) => {
                self.memory.allocate(code.bytes(), meter)?;
                self.memory.fixed_bytes += code.bytes();
                let meaning = &mut self.names.meanings[*function as usize];
                if let Function::Defined(old) =
                    std::mem::replace(meaning, Function::Defined(Arc::clone(code)))
                {
                    self.memory.fixed_bytes -= old.bytes();
                }
            }
            (Control::Fail(error), _) => return Err(error.clone().into()),
            (&Control::Enter(kind), _) => {
                let before = Height { frames: self.frames.len() + 1, ..self.height() };
                let is_quiet = self.is_quiet() || matches!(kind, Guarded::Quiet);
                self.guards.push(Guard { kind, before, is_quiet });
            }
            // A rehearsal may be left from the middle of a `count`.
            (Control::Leave, _) => {
                if let Some(Guard { before, .. }) = self.guards.pop() {
                    self.counts.truncate(before.counts);
                    self.notebooks.truncate(before.notebooks);
                }
            }
            (Control::BeginNotes, _) => self.notebooks.push(Notebook::default()),
            (&Control::Note(slot), _) => {
                let value = frame.slots(&mut self.memory).get(slot)?.clone();
                self.notebooks
                    .last_mut()
                    .into_iter()
                    .for_each(|notebook| notebook.add(span, &value));
            }
            (&Control::CountAll(kind, to), _) => {
                frame
                    .slots(&mut self.memory)
                    .set(to, Value::Int(world.outcomes(kind)?.len() as i64));
            }
            (&Control::BeginCount { kind, parts }, _) => {
                self.counts.push(Counting::new(kind, parts));
                self.notebooks.push(Notebook::default());
            }
            (&Control::NextOutcome { done, work }, Some(counting)) => {
                let Some(&position) = world.outcomes(counting.kind)?.get(counting.total) else {
                    return Ok(Then::Jump(done));
                };
                counting.position = position as usize;
                self.memory.charge(price::COUNTED_OUTCOME + u64::from(work), meter)?;
            }
            (Control::Fact { name, to, found }, Some(counting)) => {
                if let Some(fact) = world.fact(counting.position, name.as_str()) {
                    self.memory.allocate(fact.bytes(), meter)?;
                    frame.slots(&mut self.memory).set(*to, fact);
                    return Ok(Then::Jump(*found));
                }
            }
            (&Control::Tally(met), Some(counting)) => {
                self.notebooks
                    .last_mut()
                    .into_iter()
                    .for_each(|notebook| counting.tally(met, notebook));
            }
            (&Control::EndCount { to, noted }, Some(counting)) => {
                frame.slots(&mut self.memory).set(to, Value::Int(counting.matches() as i64));
                self.notebooks.pop();
                if let (Some(counting), Some(notebook), true) =
                    (self.counts.pop(), self.notebooks.last_mut(), noted)
                {
                    notebook.add_count(span, counting);
                }
            }
            (&Control::JumpIfOutOfRolls(label), _) if world.is_out_of_rolls() => {
                return Ok(Then::Jump(label));
            }
            (Control::Ask(_), Some(_)) => return Err(EvalError::CommandInFilter.into()),
            (Control::Ask(question), None) => {
                let task = self.task(question, frame, world)?;
                return Ok(Then::Ask(Box::new(Request::Task(task, frame.place()))));
            }
            _ => {}
        }
        Ok(Then::GoOn)
    }

    fn task(&mut self, question: &Errand, frame: &Frame, world: &dyn World) -> Result<Task, Snag> {
        Ok(match question {
            Errand::Command(command) => {
                Task::Command(command.map(|operand| self.argument(operand, frame, world)))
            }
            Errand::Show(operand) => Task::Show(self.argument(operand, frame, world)),
            Errand::Expect { verdict, name, condition } => {
                let mut slots = frame.slots(&mut self.memory);
                let passed = slots.take(*verdict)?.is_true();
                let name = if let Value::Text(name) = slots.take(*name)? {
                    Some(Arc::from(&*name))
                } else {
                    None
                };
                let notebook = self.notebooks.pop().unwrap_or_default();
                let evidence = if passed && !world.explains() {
                    Vec::new()
                } else {
                    notebook.evidence(condition)
                };
                Task::Expect { passed, name, evidence }
            }
            Errand::Source(file) => {
                self.memory.count_pass(price::COMMAND, world.meter())?;
                Task::Source(file.name.clone())
            }
            Errand::Record(file) => Task::Record(file.name.clone()),
            Errand::NotRefused => Task::NotRefused,
            Errand::RunBegins => Task::RunBegins,
            Errand::RunEnds => Task::RunEnds,
            Errand::Quit => Task::Quit,
        })
    }

    fn argument(&mut self, operand: &Operand, frame: &Frame, world: &dyn World) -> Argument {
        let value =
            frame.slots(&mut self.memory).take(operand.slot).ok().or_else(|| operand.word.clone());
        Argument {
            value: value.ok_or_else(|| self.why_unset(operand.slot, frame, world)),
            span: operand.span,
        }
    }
}
