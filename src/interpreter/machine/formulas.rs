//! Expressions and calls that the session works out for itself, apart from any statement.

use std::sync::Arc;

use super::execute::Pause;
use super::{Height, Machine, script};
use crate::interpreter::code::Register;
use crate::interpreter::modules::MAIN;
use crate::interpreter::trap::Attempt;
use crate::interpreter::value::{Handle, Value};
use crate::interpreter::{Data, EvalError, Failure, Request, Task, World};
use crate::language::{
    Argument, Definition, Expr, ExprKind, Label, Name, Parameter, Passing, Statement, StatementKind,
};
use crate::text::{Source, Span};

impl Machine {
    /// A function that gives the expression's value.
    pub(super) fn function_of(
        &mut self,
        expr: &Expr,
        parameters: &[Name],
        source: &Arc<Source>,
        module: Handle,
    ) -> Value {
        let parameter =
            |name: &Name| Parameter { name: name.clone(), passing: Passing::Either, default: None };
        let function = Definition {
            parameters: parameters.iter().map(parameter).collect(),
            body: vec![Statement {
                kind: StatementKind::Return(Some(expr.clone())),
                span: expr.span,
            }],
            ..Definition::default()
        };
        let unit = self.compiler(source, module).function(&function);
        self.new_function(unit, Vec::new(), Vec::new())
    }

    /// Gives the instruction at which it starts.
    pub fn formula(&mut self, expr: &Expr, parameters: &[Name], source: &Arc<Source>) -> u32 {
        let function = self.function_of(expr, parameters, source, MAIN);
        self.heap.unit_of(function).map_or(0, |unit| unit.entry)
    }

    fn begin_formula(&mut self, formula: u32, arguments: &[Data]) -> Height {
        let height = self.height();
        self.enter_from_outside(formula);
        for (argument, register) in arguments.iter().zip(0..=Register::MAX) {
            self[register] = self.heap.value_of(argument);
        }
        height
    }

    pub fn begin_call(&mut self, function: &Name, arguments: &[Data]) -> Height {
        let formula = self.callers.get(function).copied().unwrap_or_else(|| {
            let (all, span) = (Name::new(".arguments"), Span::default());
            let name = |name: &Name| Expr { kind: ExprKind::Name(name.clone()), span };
            let spread = Argument { label: Label::Spread, value: name(&all) };
            let call =
                Expr { kind: ExprKind::Call(Box::new(name(function)), Box::new([spread])), span };
            self.formula(&call, &[all], &Arc::new(Source::new(".py", "")))
        });
        self.callers.insert(function.clone(), formula);
        self.begin_formula(formula, &[Data::List(arguments.into())])
    }

    pub fn evaluate(
        &mut self,
        formula: u32,
        arguments: &[Data],
        world: &dyn World,
    ) -> Result<Data, Box<Failure>> {
        let height = self.begin_formula(formula, arguments);
        let result = self.finish(Ok(None), false, world);
        self.drop_frames(height.frames);
        result
    }

    pub fn test(
        &mut self,
        formula: u32,
        arguments: &[i64],
        world: &dyn World,
    ) -> Result<bool, Box<Failure>> {
        let depth = self.frames.len();
        self.enter_from_outside(formula);
        for (register, &argument) in
            self.stack[self.current.base as usize..].iter_mut().zip(arguments)
        {
            *register = Value::Int(argument);
        }
        let result = match self.execute() {
            Pause::Return(Value::Bool(truth)) if self.frames.len() == depth + 1 => {
                self.pop_frame();
                return Ok(truth != 0);
            }
            pause => {
                let step = self.serve(pause, world);
                self.finish(step, false, world).and_then(|value| match value {
                    Data::Bool(truth) => Ok(truth),
                    other => Err(self.failure(EvalError::NotACondition(other))),
                })
            }
        };
        self.drop_frames(depth);
        result
    }

    /// Runs what was begun to its end, with nobody to do its tasks.
    pub fn finish_alone(&mut self, world: &dyn World) -> Result<Data, Box<Failure>> {
        self.finish(Ok(None), true, world)
    }

    fn finish(
        &mut self,
        mut step: Attempt<Option<Request>>,
        may_print: bool,
        world: &dyn World,
    ) -> Result<Data, Box<Failure>> {
        loop {
            match self.run(step, world)? {
                Request::Done(value) => return Ok(value),
                Request::Task(Task::Import(_), _) => self.supply_module(None),
                Request::Task(Task::Declare | Task::Asserted, _) => {}
                Request::Task(Task::Print(_), _) if may_print => {}
                Request::Task(task, _) => return Err(self.failure(script::not_repeatable(&task))),
            }
            step = Ok(None);
        }
    }
}
