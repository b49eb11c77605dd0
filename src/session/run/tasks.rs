//! Doing what the interpreter asks for, and the way of a command to the screen.

use std::sync::Arc;

use super::{Exit, Flow, Runner, Running, Stoppage, refused};
use crate::interpreter::{Argument, EvalError, Task, Trace, Value};
use crate::language::{Command, Declaration, Kind, SyntaxError, SyntaxFault, table};
use crate::limits::Limit;
use crate::outcome::{Cause, Checked, Grounds, Notice, Outcome, Printed, Refusal};
use crate::session::Reply;
use crate::session::commands::Performer;
use crate::session::recording::{self, Event};
use crate::text::Place;
use crate::work::price;

impl Runner<'_> {
    pub(super) fn perform(&mut self, task: Task, place: Place) -> Flow {
        match task {
            Task::Command(command) => self
                .command(&command, &place)
                .map_err(|refusal| refused(refusal, &place))
                .and_then(|outcome| self.show(&outcome)),
            Task::Show(argument) => self.bare_expression(argument, place),
            Task::Draw(among) => {
                let state = &mut self.session.state;
                state.used_dice = true;
                self.interpreter.supply(among.item(state.random.below(among.length())));
                Ok(())
            }
            Task::Input(question) => match self.host.ask(&question) {
                Ok(Reply::Line(line)) => self.supply_line(&line, &place),
                Ok(Reply::Later) => {
                    self.session.question = Some((question, place));
                    Err(Stoppage::Exit(Exit::Asking))
                }
                Err(cause) => Err(refused(cause, &place)),
            },
            Task::Expect { passed: true, is_silent: true, name, .. } => {
                let (grounds, trace) = (Grounds::Values(Vec::new()), Trace::default());
                let held = Arc::new(Outcome::Expect(Box::new(Checked {
                    passed: true,
                    name,
                    place,
                    grounds,
                    trace,
                })));
                self.session.journal.add(&held);
                self.host.withhold(&held);
                Ok(())
            }
            Task::Expect { passed, name, evidence, .. } => {
                self.conclude(passed, name, place, Grounds::Values(evidence))
            }
            Task::Declare => Declaration::read(place.text())
                .map_or(Ok(()), |declaration| self.session.declare(declaration, self.host))
                .map_err(|refusal| refused(refusal, &place)),
            Task::NotRefused => self.conclude(false, None, place, Grounds::NotRefused),
            Task::Source(name) => {
                let script = self.host.read(&place.source.folder.join(name), Limit::ScriptBytes);
                let script = Arc::new(script.map_err(|error| refused(error, &place))?);
                if recording::starts_one(&script.text) {
                    return Err(refused(Cause::SourcedRecording(script.name.clone()), &place));
                }
                let open = self.open(&script, &place)?;
                self.session.running.push(Running::Script(Box::new(open)));
                Ok(())
            }
            Task::Record(name) => self
                .session
                .record(&place.source.folder.join(name), self.host)
                .map_err(|refusal| refused(refusal, &place)),
            Task::RunBegins | Task::RunEnds => {
                self.host.notice(if matches!(task, Task::RunBegins) {
                    Notice::RunBegins
                } else {
                    Notice::RunEnds
                });
                Ok(())
            }
            Task::Quit => {
                let outer = self
                    .interpreter
                    .trace()
                    .levels
                    .into_iter()
                    .filter_map(|level| level.entered_at);
                self.host.notice(Notice::Quit([place].into_iter().chain(outer).collect()));
                Err(Stoppage::Exit(Exit::Quit))
            }
        }
    }

    pub(super) fn supply_line(&mut self, line: &str, place: &Place) -> Flow {
        Limit::LineBytes.check(line.len()).map_err(|limit| refused(limit, place))?;
        self.interpreter.supply(Value::text(line));
        Ok(())
    }

    /// The command works on a copy, is recorded, and is committed. Only then may it be shown.
    fn command(
        &mut self,
        command: &Command<Argument>,
        place: &Place,
    ) -> Result<Arc<Outcome>, Refusal> {
        let (mut state, work_before) = (self.session.state.clone(), self.session.meter.spent());
        self.session.meter.spend(price::COMMAND)?;
        let mut performer = Performer {
            session: self.session,
            interpreter: &mut self.interpreter,
            state: &mut state,
            host: self.host,
            source: &place.source,
        };
        let outcome = Arc::new(performer.perform(command)?);
        let work = self.session.meter.spent().saturating_sub(work_before);
        if outcome.is_recorded() {
            self.session.write_down(Event::Command(&outcome), work, self.host)?;
        } else if let Command::HouseRules(_) = command {
            self.session.change_rules(&state.game.rules, self.host)?;
        }

        self.session.state = state;
        if !matches!(*outcome, Outcome::Print(_) | Outcome::Load(_)) {
            self.session.remember(&outcome);
        }
        Ok(outcome)
    }

    fn bare_expression(&mut self, argument: Argument, place: Place) -> Flow {
        let is_digits = place.text().bytes().all(|byte| byte.is_ascii_digit());
        if is_digits && self.session.state.adventure_under_way().is_some() {
            return self.perform(Task::Command(Command::Choose(argument)), place);
        }
        match argument.value {
            Ok(value) => self.show(&Arc::new(Outcome::Print(Printed {
                values: vec![value],
                bare: true,
                ..Printed::default()
            }))),
            // The word is not reserved, so a variable of that name has had its turn.
            Err(EvalError::UnknownName { name, .. }) if name == Kind::Goals.word() => {
                self.perform(Task::Command(Command::Goals), place)
            }
            // A lone word is more likely a mistyped command than a mistyped variable.
            Err(EvalError::UnknownName { name, suggestion }) => {
                let certain = suggestion.clone().filter(|near| near.contains(['.', '(']));
                let suggestion = certain.or(table::suggest(&name)).or(suggestion);
                Err(refused(
                    SyntaxError::new(
                        place.span,
                        SyntaxFault::UnknownCommand { typed: name, suggestion },
                    ),
                    &place,
                ))
            }
            Err(error) => Err(refused(error, &place)),
        }
    }
}
