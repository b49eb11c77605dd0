//! A student's function, run alone: no variables, commands, files or questions, and bounded work.

use std::sync::Arc;

use crate::dice::{Seed, Stream};
use crate::interpreter::{
    Computed, EvalError, FailedCall, Failure, Formula, Interpreter, Outside, Request, Task, Value,
    World,
};
use crate::language::{Command, Expr, ExprKind, Kind, Name, SessionVariable, table};
use crate::limits::Limit;
use crate::session::Library;
use crate::text::{Span, shortened};
use crate::work::{Halt, Meter, price};

/// These would be the answer to a homework.
const BARRED: &[&str] = &["encode", "decode"];
const LONGEST_ARGUMENT: usize = 40;

/// A world with nothing in it.
struct Alone<'a>(&'a Meter);

impl World for Alone<'_> {
    fn variable(&self, variable: SessionVariable) -> Computed {
        let name = variable.word().to_owned();
        Err(EvalError::NotAlone(Outside::Variable { name, suggestion: None }))
    }

    fn outcomes(&self, _: Kind) -> Result<&[u32], EvalError> {
        Err(EvalError::NotAlone(Outside::Command("count".into())))
    }

    fn meter(&self) -> &Meter {
        self.0
    }
}

/// A copy starts afresh, with the same random numbers.
#[derive(Clone)]
pub struct Sandbox {
    interpreter: Interpreter,
    random: Stream,
    /// The call that was made last, compiled.
    call: Option<(Name, usize, Formula)>,
}

impl Sandbox {
    pub fn of(library: &Library, meter: &Meter) -> Result<Self, EvalError> {
        let (declarations, mut interpreter) =
            (library.in_order(), Interpreter::confined(BARRED, Limit::GoalBytes));
        Limit::CodeBytes.check(declarations.iter().map(|each| each.text.len()).sum::<usize>())?;
        for declaration in declarations {
            interpreter.declare(declaration, &Alone(meter)).map_err(|failure| failure.error)?;
        }
        Ok(Self {
            interpreter,
            random: Stream::new(Seed::from_number(0).key("random")),
            call: None,
        })
    }

    pub fn call(&mut self, name: &Name, arguments: &[Value], meter: &Meter) -> Computed {
        let formula = self.formula(name, arguments.len());
        let height = self.interpreter.begin_formula(&formula, arguments);
        let result = self.run(meter).map_err(|failure| self.account_for(*failure, name, arguments));
        self.interpreter.unwind(height);
        result
    }

    fn formula(&mut self, name: &Name, count: usize) -> Formula {
        if let Some((known, arity, formula)) = &self.call
            && (known, *arity) == (name, count)
        {
            return formula.clone();
        }
        let expr = |kind: ExprKind| Expr { kind, span: Span::default() };
        let names: Vec<Name> = (0..count).map(|index| Name::new(&index.to_string())).collect();
        let arguments = names.iter().map(|name| expr(ExprKind::Name(name.clone()))).collect();
        let call = expr(ExprKind::Call(name.clone(), arguments));
        let formula = self.interpreter.formula(&call, &names, &Arc::default());
        self.call.insert((name.clone(), count, formula)).2.clone()
    }

    fn run(&mut self, meter: &Meter) -> Result<Value, Box<Failure>> {
        loop {
            let (task, place) = match self.interpreter.resume(&Alone(meter))? {
                Request::Done(value) => return Ok(value),
                Request::Task(task, place) => (task, place),
            };
            let done = match task {
                Task::Draw(among) => {
                    self.interpreter.supply(among.item(self.random.below(among.length())));
                    Ok(())
                }
                Task::Command(Command::Print(..)) | Task::Expect { passed: true, .. } => {
                    meter.spend(price::IGNORED_TASK).map_err(EvalError::from)
                }
                Task::Expect { name, .. } => Err(EvalError::Unmet(name)),
                Task::NotRefused => Err(EvalError::Unmet(None)),
                Task::Input(_) => Err(EvalError::NotAlone(Outside::Input)),
                _ => {
                    let line = place.source.line_at(place.span.range().start).1;
                    let mut words =
                        place.source.text[line].split(|next: char| !next.is_alphanumeric());
                    let is_a_command = |word: &&str| table::find(word).is_some();
                    let typed = place.text().split([' ', '(']).next().filter(is_a_command);
                    let word = typed.or_else(|| words.find(is_a_command)).unwrap_or("choose");
                    Err(EvalError::NotAlone(Outside::Command(word.to_owned())))
                }
            };
            done.map_err(|error| Box::new(Failure { error, place }))?;
        }
    }

    fn account_for(
        &self,
        Failure { error, place }: Failure,
        name: &Name,
        arguments: &[Value],
    ) -> EvalError {
        let error = match error {
            EvalError::Halt(Halt::Interrupted) => return error,
            EvalError::UnknownName { name, suggestion } if name != "math" => {
                let is_out_of_reach = |near: &String| SessionVariable::named(near).is_some();
                let suggestion = suggestion.filter(|near| !is_out_of_reach(near));
                EvalError::NotAlone(Outside::Variable { name, suggestion })
            }
            EvalError::UnknownFunction { name, .. } if table::find(name.as_str()).is_some() => {
                EvalError::NotAlone(Outside::Command(name.as_str().to_owned()))
            }
            error => error,
        };
        let arguments: Vec<String> =
            arguments.iter().map(|value| shortened(value, LONGEST_ARGUMENT)).collect();
        let innermost = self.interpreter.trace().levels.into_iter().next();
        EvalError::InCall(Box::new(FailedCall {
            call: format!("{}({})", name.as_str(), arguments.join(", ")),
            stopped_in: innermost.and_then(|level| Some((level.function?, place))),
            error,
        }))
    }
}
