//! What becomes of a trap: an error finds its handler, and a question its answer.

use super::{Machine, Wants};
use crate::interpreter::code::{Guarded, Op, Rare, Register};
use crate::interpreter::known::names_for;
use crate::interpreter::modules::MAIN;
use crate::interpreter::trap::{Attempt, ErrorArgument, Reason, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::interpreter::{Data, EvalError, Exception, Failure, Height, Mistake, Request, Task};
use crate::language::{Name, SessionVariable};
use crate::text::{Place, Span, closest, shortened};
use crate::work::price;

const LONGEST_MESSAGE: usize = 400;

/// An error that is raised again still points at where it first happened.
#[derive(Clone, Debug)]
pub struct Origin {
    pub error: Value,
    place: Place,
    mistake: Mistake,
}

impl Machine {
    /// Gives the next step, unless the trap ends the run.
    pub(super) fn take_trap(
        &mut self,
        trap: Trap,
    ) -> Result<Attempt<Option<Request>>, Box<Failure>> {
        *self.heap.fuel.get_mut() -= price::TRAP as i64;
        let origin = match *trap.0 {
            Reason::Fail(error) => return Err(self.failure(error)),
            Reason::FailAt(failure) => return Err(Box::new(failure)),
            Reason::Call(callee, arguments) => {
                return Ok(self.consult(callee, arguments).map(|()| None));
            }
            Reason::Ask(task) => {
                self.heap.answers.truncate(self.heap.answers_used.get() as usize);
                return Ok(self.request(task));
            }
            Reason::Tell(task) => {
                self.heap.forget_answers();
                if let Some(result) = self.result_register() {
                    self[result] = Value::None;
                }
                return Ok(self.request(task));
            }
            Reason::Throw(error) => match self.origin.take().filter(|origin| origin.error == error)
            {
                Some(origin) => origin,
                None => Origin { error, place: self.place(), mistake: Mistake::Raised },
            },
            Reason::Raise { class, argument, mistake } => {
                let (error, mistake) = self.new_error(class, argument, mistake);
                Origin { error, place: self.place_of(&mistake), mistake }
            }
        };
        self.throw(origin)
    }

    /// Of the call that is under way.
    fn result_register(&self) -> Option<Register> {
        match self.program.ops[self.current.next as usize - 1] {
            Op::Call { first, .. }
            | Op::CallGlobal { first, .. }
            | Op::CallMethod { first, .. } => Some(first),
            Op::Rare(index)
                if let Rare::Call { first, .. } = *self.program.rare[index as usize] =>
            {
                Some(first)
            }
            _ => None,
        }
    }

    fn new_error(
        &mut self,
        class: Type,
        argument: Option<ErrorArgument>,
        mut mistake: Mistake,
    ) -> (Value, Mistake) {
        let error = Value::Instance(self.heap.instance(class.handle()));
        let arguments = match argument {
            None => return (error, mistake),
            Some(ErrorArgument::Message(text)) => vec![self.heap.text(&text)],
            Some(ErrorArgument::Value(value)) => value.if_set().into_iter().collect(),
        };
        if let (Type::KeyError, Mistake::Other, [key]) = (class, &mistake, &arguments[..]) {
            mistake = Mistake::NoKey { key: self.heap.brief(*key), suggestion: None };
        }
        self.heap.set_error_arguments(error, &arguments).ok();
        (error, mistake)
    }

    fn throw(&mut self, origin: Origin) -> Result<Attempt<Option<Request>>, Box<Failure>> {
        let ends_iteration = self.heap.is_a(origin.error, Type::StopIteration);
        let mut found = None;
        for (position, depth) in self.positions().zip((1..=self.frames.len()).rev()) {
            let (unit, at) = self.program.locate(position.next);
            let mut guards = unit.guards.iter().filter(|guard| guard.range.contains(&at));
            match guards.find(|guard| !matches!(guard.kind, Guarded::Quiet)).map(|guard| guard.kind)
            {
                Some(Guarded::Try { error, handler }) => {
                    found = Some((depth, Some((error, unit.start + handler))))
                }
                Some(_) => break,
                None => match self.frames[depth - 1].wants {
                    Wants::Outside => break,
                    Wants::Item if ends_iteration && !self.heap.module(unit.module).is_library => {
                        found = Some((depth - 1, None));
                    }
                    _ => continue,
                },
            }
            break;
        }
        let Some((depth, handler)) = found else { return self.uncaught(origin) };
        *self.heap.fuel.get_mut() -=
            (price::TRAP + price::ITEM * (self.frames.len() - depth) as u64) as i64;
        self.drop_frames(depth);
        let Some((register, next)) = handler else {
            return Ok(Err(Trap::error(Type::RuntimeError, "generator raised StopIteration")));
        };
        (self[register], self.current.next) = (origin.error, next);
        self.origin = Some(origin);
        Ok(Ok(None))
    }

    fn uncaught(
        &mut self,
        Origin { error, place, mistake }: Origin,
    ) -> Result<Attempt<Option<Request>>, Box<Failure>> {
        self.heap.forget_answers();
        let arguments = match error {
            Value::Instance(error) => self.heap.error_arguments(error).unwrap_or_default(),
            _ => &[],
        };
        let text = match arguments {
            [] => String::new(),
            [key] if self.heap.is_a(error, Type::KeyError) => self.heap.brief(*key).to_string(),
            [only] => self
                .heap
                .str(*only)
                .map_or_else(|| self.heap.brief(*only).to_string(), |text| text.to_string()),
            several => {
                Data::Tuple(several.iter().take(8).map(|&one| self.heap.brief(one)).collect())
                    .to_string()
            }
        };
        if self.heap.is_a(error, Type::SystemExit) {
            let task = match arguments {
                [] | [Value::None] => Task::Exit(0, None),
                [status] if let Some(status) = status.as_int() => Task::Exit(status, None),
                _ => Task::Exit(1, Some(text)),
            };
            return Ok(Ok(Some(Request::Task(task, place))));
        }
        let (class, message) =
            (self.heap.type_name(error).to_owned(), shortened(text, LONGEST_MESSAGE));
        Err(Box::new(Failure {
            error: EvalError::Exception(Box::new(Exception { class, message, mistake })),
            place,
        }))
    }

    pub fn recover(&mut self, floor: Height) -> Option<Place> {
        let depths = (floor.frames + 1..=self.frames.len()).rev();
        let (depth, next, place) = self.positions().zip(depths).find_map(|(position, depth)| {
            let (unit, at) = self.program.locate(position.next);
            unit.guards.iter().find_map(|guard| match guard.kind {
                Guarded::ExpectError { after, span } if guard.range.contains(&at) => {
                    Some((depth, unit.start + after, Place::new(&unit.source, span)))
                }
                _ => None,
            })
        })?;
        self.drop_frames(depth);
        *self.heap.fuel.get_mut() -= price::CAUGHT_ERROR as i64;
        self.current.next = next;
        Some(place)
    }

    pub(super) fn failure(&self, error: EvalError) -> Box<Failure> {
        Box::new(Failure { error, place: self.place() })
    }

    /// An instruction's place is all of its expression, of which an error may concern one name.
    fn place_of(&self, mistake: &Mistake) -> Place {
        let place = self.place();
        let found = match mistake {
            Mistake::UnknownName { name, .. } => {
                place.text().find(name.as_str()).map(|at| (at, name))
            }
            Mistake::NoAttribute { name, .. } => {
                place.text().rfind(&format!(".{name}")).map(|at| (at + 1, name))
            }
            _ => None,
        };
        let Some((at, name)) = found else { return place };
        let start = place.span.range().start + at;
        Place { span: Span::new(start..start + name.len()), ..place }
    }

    /// A function's own variable, or one that it shares, is read before it is set.
    pub(super) fn unset_variable(&self) -> Trap {
        let (unit, at) = self.program.locate(self.current.next);
        let name = unit.source.slice(unit.spans[at as usize]);
        let is_outer = unit.free.iter().any(|free| free.as_str() == name);
        let trap = if is_outer {
            let message = format!(
                "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
            );
            Trap::error(Type::NameError, message)
        } else {
            let message = format!(
                "cannot access local variable '{name}' where it is not associated with a value"
            );
            Trap::error(Type::UnboundLocalError, message)
        };
        let hides = self
            .heap
            .symbols
            .find(name)
            .and_then(|name| self.heap.module_variable(unit.module, name));
        trap.because(Mistake::UnsetLocal { name: Name::new(name), hides: hides.is_some() })
    }

    pub(super) fn unknown_name(&self, name: &str, is_called: bool) -> Trap {
        let (unit, _) = self.program.locate(self.current.next);
        let own =
            self.heap.module_variables(unit.module).map(|(name, _)| self.heap.symbols.text(name));
        let mut known: Vec<&str> =
            unit.variables.iter().map(|name| name.as_str()).chain(own).collect();
        if !unit.source.is_python() && unit.module == MAIN {
            known.extend(SessionVariable::WORDS);
        }
        let built_in = names_for(unit.source.is_python());
        known.extend(built_in.iter().filter(|_| is_called).chain(&["True", "False", "None"]));
        known.retain(|other| *other != name);
        self.heap.charge(price::SUGGESTION * known.len() as u64).ok();
        let suggestion = closest(name, known).map(str::to_owned);
        let mistake = Mistake::UnknownName { name: name.to_owned(), suggestion, is_called };
        Trap::error(Type::NameError, format!("name '{name}' is not defined")).because(mistake)
    }
}
