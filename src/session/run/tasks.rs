//! Doing what the interpreter asks for, and the way of a command to the screen.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{Exit, Flow, Runner, Running, Stoppage, refused};
use crate::interpreter::{self, Argument, Data, EvalError, Mistake, Task, Trace};
use crate::language::{Command, Declaration, Kind, Name, SyntaxError, SyntaxFault, table};
use crate::limits::Limit;
use crate::outcome::{Cause, Checked, FileFault, Grounds, Notice, Outcome, Printed, Refusal};
use crate::session::commands::Performer;
use crate::session::recording::{self, Event};
use crate::session::{Reply, Session};
use crate::text::Place;
use crate::work::price;

impl Runner<'_> {
    pub(super) fn perform(&mut self, task: Task, place: Place) -> Flow {
        match task {
            Task::Command(command, locals) => self.run_command(&command, &locals, &place),
            Task::Print(interpreter::Printed { text, values, sep, end, is_aside }) => {
                self.print(Printed { values, sep, end, text, bare: false, is_aside }, &place)
            }
            Task::Show(argument, repr) => self.bare_expression(argument, repr, &place),
            Task::Expect { passed, name, evidence } => {
                self.conclude(passed, name, place, Grounds::Values(evidence))
            }
            Task::Asserted => {
                self.count_silent_check(place);
                Ok(())
            }
            Task::NotRefused => self.conclude(false, None, place, Grounds::NotRefused),
            Task::Declare => self.declare(&place),
            Task::Source(name) => self.source(&name, &place),
            Task::Record(name) => self
                .session
                .record(&place.source.folder.join(name), self.host)
                .map_err(|refusal| refused(refusal, &place)),
            Task::RunBegins => self.notify(Notice::RunBegins),
            Task::RunEnds => self.notify(Notice::RunEnds),
            Task::ClearScreen => self.notify(Notice::ClearScreen),
            Task::Quit => self.end_early(Exit::Quit, place),
            Task::Exit(status, message) => {
                if let Some(message) = message {
                    let (values, text) = (vec![Data::text(&message)], message + "\n");
                    let last_words = Printed { values, text, is_aside: true, ..Printed::default() };
                    self.print(last_words, &place)?;
                }
                self.end_early(Exit::Status(status), place)
            }
            Task::Sleep(seconds) => {
                self.session.clock.sleep(seconds);
                self.host.sleep(seconds);
                self.spend(price::SMALL_TASK, &place)
            }
            Task::Clock => {
                let Session { clock, meter, .. } = &*self.session;
                let now = self.host.now().unwrap_or_else(|| clock.now(meter));
                self.interpreter.supply(&Data::Float(now));
                self.spend(price::SMALL_TASK, &place)
            }
            Task::Draw(among) => {
                let state = &mut self.session.state;
                state.used_dice = true;
                let drawn = self.host.draw(among).unwrap_or_else(|| state.random.below(among));
                self.interpreter.supply(&Data::from(Json::from(drawn)));
                Ok(())
            }
            Task::Input(question) => self.ask(question, place),
            Task::Import(module) => self.import(&module, &place),
        }
    }

    fn spend(&self, work: u64, place: &Place) -> Flow {
        self.session.meter.spend(work).map_err(|halt| refused(halt, place))
    }

    fn notify(&mut self, notice: Notice) -> Flow {
        self.host.notice(notice);
        Ok(())
    }

    fn print(&mut self, printed: Printed, place: &Place) -> Flow {
        self.spend(price::SMALL_TASK, place)?;
        self.show(&Arc::new(Outcome::Print(printed)))
    }

    fn count_silent_check(&mut self, place: Place) {
        let (grounds, trace) = (Grounds::Values(Vec::new()), Trace::default());
        let checked = Checked { passed: true, name: None, place, grounds, trace };
        let held = Arc::new(Outcome::Expect(Box::new(checked)));
        self.session.journal.add(&held);
        self.host.withhold(&held);
    }

    fn declare(&mut self, place: &Place) -> Flow {
        let is_typed = !self.session.library.is_a_file(&place.source)
            && !self.host.keeps_file(&place.source.name);
        let declaration = if is_typed { Declaration::read(place.text()) } else { None };
        let Some(declaration) = declaration else { return Ok(()) };
        self.session.declare(declaration, self.host).map_err(|refusal| refused(refusal, place))
    }

    fn source(&mut self, name: &str, place: &Place) -> Flow {
        let script = self.host.read(&place.source.folder.join(name), Limit::ScriptBytes);
        let script = Arc::new(script.map_err(|error| refused(error, place))?);
        if recording::starts_one(&script.text) {
            return Err(refused(Cause::SourcedRecording(script.name.clone()), place));
        }
        let open = self.open(&script, place)?;
        self.session.running.push(Running::Script(Box::new(open)));
        Ok(())
    }

    fn import(&mut self, module: &str, place: &Place) -> Flow {
        let path = place.source.folder.join(format!("{module}.py"));
        let file = match self.host.read(&path, Limit::ScriptBytes) {
            Ok(file) => Some(Arc::new(file)),
            Err(error) if matches!(error.fault, FileFault::NotText(_) | FileFault::TooLarge(_)) => {
                return Err(refused(error, place));
            }
            Err(_) => None,
        };
        if let Some(file) = &file {
            self.keep_if_python(file, place)?;
        }
        self.interpreter.supply_module(file);
        Ok(())
    }

    fn end_early(&mut self, exit: Exit, place: Place) -> Flow {
        let levels = self.interpreter.trace().levels;
        let outer = levels.into_iter().filter_map(|level| level.entered_at);
        self.host.notice(Notice::Quit([place].into_iter().chain(outer).collect()));
        Err(Stoppage::Exit(exit))
    }

    fn ask(&mut self, question: String, place: Place) -> Flow {
        match self.host.ask(&question).map_err(|cause| refused(cause, &place))? {
            Reply::Line(line) => self.supply_line(&line, &place),
            Reply::EndOfInput => {
                self.interpreter.supply(&Data::None);
                Ok(())
            }
            Reply::Later => {
                self.session.question = Some((question, place));
                Err(Stoppage::Exit(Exit::Asking))
            }
        }
    }

    pub(super) fn supply_line(&mut self, line: &str, place: &Place) -> Flow {
        Limit::LineBytes.check(line.len()).map_err(|limit| refused(limit, place))?;
        self.interpreter.supply(&Data::text(line));
        Ok(())
    }

    fn run_command(
        &mut self,
        command: &Command<Argument>,
        locals: &[(Name, Data)],
        place: &Place,
    ) -> Flow {
        let outcome = self.command(command, locals, place);
        self.show(&outcome.map_err(|refusal| refused(refusal, place))?)
    }

    /// The command works on a copy, is recorded, and is committed. Only then may it be shown.
    fn command(
        &mut self,
        command: &Command<Argument>,
        locals: &[(Name, Data)],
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
            locals,
        };
        let outcome = Arc::new(performer.perform(command)?);
        let work = self.session.meter.spent().saturating_sub(work_before);
        if outcome.is_recorded() {
            self.session.write_down(Event::Command(&outcome), work, self.host)?;
        } else if let Command::HouseRules(_) = command {
            self.session.change_rules(&state.game.rules, self.host)?;
        }

        self.session.state = state;
        if !matches!(*outcome, Outcome::Load(_)) {
            self.session.remember(&outcome);
        }
        Ok(outcome)
    }

    fn bare_expression(&mut self, argument: Argument, repr: String, place: &Place) -> Flow {
        let is_digits = place.text().bytes().all(|byte| byte.is_ascii_digit());
        if is_digits && self.session.state.adventure_under_way().is_some() {
            return self.run_command(&Command::Choose(argument), &[], place);
        }
        match argument.value {
            Ok(value) => {
                let (values, text) = (vec![value], repr + "\n");
                self.print(Printed { values, text, bare: true, ..Printed::default() }, place)
            }
            Err(error) => self.unknown_word(error, place),
        }
    }

    /// A lone word is more likely a mistyped command than a mistyped variable.
    fn unknown_word(&mut self, error: EvalError, place: &Place) -> Flow {
        let Some(Mistake::UnknownName { name, suggestion, is_called: false }) = error.mistake()
        else {
            return Err(refused(error, place));
        };
        // The word is not reserved, so a variable of that name has had its turn.
        if name.eq_ignore_ascii_case(Kind::Goals.word()) {
            return self.run_command(&Command::Goals, &[], place);
        }
        let is_certain =
            |near: &String| near.contains(['.', '(']) || near.eq_ignore_ascii_case(name);
        let certain = suggestion.clone().filter(is_certain);
        let suggestion = certain.or_else(|| table::suggest(name)).or_else(|| suggestion.clone());
        let fault = SyntaxFault::UnknownCommand { typed: name.clone(), suggestion };
        Err(refused(SyntaxError::new(place.span, fault), place))
    }
}
