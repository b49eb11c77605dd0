//! Calls that need more than the loop's short cut: named arguments, defaults, classes and methods.

use std::sync::Arc;

use super::{Machine, Position, Waiting, Wants};
use crate::interpreter::code::{ArgumentLabel, Register, Unit, WINDOW};
use crate::interpreter::heap::{Answer, Function};
use crate::interpreter::symbols::{Special, Symbol};
use crate::interpreter::trap::{Attempt, Callee, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::interpreter::{Data, Mistake, Request, World, built_ins};
use crate::language::Passing;
use crate::limits::Limit;
use crate::work::price;

pub type Named<'a> = &'a [(Symbol, Value)];

impl Machine {
    /// `given` has one value for each parameter that has a default.
    pub(super) fn new_function(
        &mut self,
        unit: Arc<Unit>,
        given: Vec<Value>,
        cells: Vec<Value>,
    ) -> Value {
        let mut given = given.into_iter();
        let mut defaults = Vec::new();
        if given.len() > 0 {
            let default = |has_one: bool| {
                if has_one { given.next().unwrap_or_default() } else { Value::Unset }
            };
            defaults = unit
                .parameters
                .iter()
                .map(|parameter| parameter.has_default)
                .map(default)
                .collect();
        }
        let is_plain = unit.parameters.iter().all(|parameter| parameter.passing <= Passing::Either);
        self.heap.grew(size_of::<[Value; 6]>() + size_of_val(&*defaults) + size_of_val(&*cells));
        Value::Function(self.heap.functions.add(Function {
            start: unit.entry,
            work: price::of_instructions(unit.spans.len()) as u32,
            plain_count: u8::try_from(unit.parameters.len()).ok().filter(|_| is_plain),
            defaults,
            cells,
            unit: Some(unit),
        }))
    }

    pub(super) fn plain_call(
        &mut self,
        callee: Value,
        first: Register,
        start: Register,
        count: u8,
        world: &dyn World,
    ) -> Attempt<()> {
        let mut arguments = std::mem::take(&mut self.arguments);
        arguments.clear();
        arguments.extend((start..start + count).map(|register| self[register]));
        let called = self.call(callee, &mut arguments, &[], first, world);
        self.arguments = arguments;
        called
    }

    pub(super) fn labelled_call(
        &mut self,
        first: Register,
        labels: &[ArgumentLabel],
        world: &dyn World,
    ) -> Attempt<()> {
        let (mut arguments, mut named) = (Vec::new(), Vec::new());
        for (label, register) in labels.iter().zip(first + 1..) {
            let value = self[register];
            match *label {
                ArgumentLabel::Plain => arguments.push(value),
                ArgumentLabel::Named(name) => named.push((name, value)),
                ArgumentLabel::Spread => {
                    arguments.extend(self.heap.items(value).map_err(unworded)?)
                }
                ArgumentLabel::NamedSpread => named.extend(self.named_arguments(value)?),
            }
            self.heap.check_length(arguments.len())?;
        }
        self.heap.charge((named.len() as u64).pow(2))?;
        if (1..named.len()).any(|at| named[..at].iter().any(|(name, _)| *name == named[at].0)) {
            return Err(Trap::unworded(Type::TypeError));
        }
        self.call(self[first], &mut arguments, &named, first, world)
    }

    fn named_arguments(&mut self, pairs: Value) -> Attempt<Vec<(Symbol, Value)>> {
        let dict = match pairs {
            Value::Dict(dict) => dict,
            Value::Instance(_) => return Err(Trap::unsupported("`**` before an object")),
            _ => {
                return Err(
                    Trap::unworded(Type::TypeError).because(self.heap.wrong_types("**", &[pairs]))
                );
            }
        };
        let mut named = Vec::new();
        for (key, value) in self.heap.dicts[dict].iter().collect::<Vec<_>>() {
            let name = self.heap.str(key).map(|name| name.to_string());
            let name =
                name.ok_or_else(|| Trap::error(Type::TypeError, "keywords must be strings"))?;
            named.push((self.heap.intern(&name), value));
        }
        Ok(named)
    }

    /// The result goes to the register `first`, now or when the function returns.
    fn call(
        &mut self,
        mut callee: Value,
        arguments: &mut Vec<Value>,
        named: Named<'_>,
        first: Register,
        world: &dyn World,
    ) -> Attempt<()> {
        let result = self.current.base + u32::from(first);
        self[first] = loop {
            self.heap.charge(price::SORTED_CALL + price::ITEM * arguments.len() as u64)?;
            callee = match callee {
                Value::Function(function) => {
                    return self.enter(function, arguments, named, result, Wants::Result);
                }
                _ if let Some(built_in) = built_ins::behind(callee) => {
                    break built_in.call(&mut self.heap, arguments, named)?;
                }
                Value::Method(method) => self.heap.unbind(method, arguments)?,
                Value::StaticMethod(inner) => self.heap.rows[inner][0],
                Value::Class(class) => return self.construct(class, arguments, named, first),
                Value::Delegated(name) if named.is_empty() => {
                    let copies = arguments.iter().map(|&argument| self.heap.copy(argument));
                    let copies = copies.collect::<Result<Vec<Data>, _>>()?;
                    let result =
                        world.call(self.heap.symbols.name(Symbol(name as u32)), &copies)?;
                    break self.heap.value_of(&result);
                }
                Value::Delegated(_) => {
                    return Err(Trap::unsupported("named arguments in a goal's condition"));
                }
                _ if let Some(method) = self.heap.special(callee, Special::Call) => {
                    arguments.insert(0, callee);
                    method
                }
                _ => {
                    let message =
                        format!("'{}' object is not callable", self.heap.type_name(callee));
                    return Err(Trap::error(Type::TypeError, message)
                        .because(Mistake::NotCallable(self.heap.brief(callee))));
                }
            };
        };
        Ok(())
    }

    fn construct(
        &mut self,
        class: Handle,
        arguments: &mut Vec<Value>,
        named: Named<'_>,
        first: Register,
    ) -> Attempt<()> {
        let object = self.heap.blank(class)?;
        let is_an_error = self.heap.is_a(object, Type::BaseException);
        if is_an_error {
            self.heap.set_error_arguments(object, arguments)?;
        }
        match self.heap.class_attribute(class, Special::Init.into()) {
            Some(Value::Function(initialise)) => {
                arguments.insert(0, object);
                self.enter(
                    initialise,
                    arguments,
                    named,
                    self.current.base + u32::from(first),
                    Wants::Object,
                )?;
                self.stack[self.current.base as usize - 1] = object;
            }
            Some(_) => return Err(Trap::unsupported("an `__init__` that is no plain function")),
            None if named.is_empty() && (is_an_error || arguments.is_empty()) => {
                self[first] = object
            }
            None => {
                let what = if is_an_error { "keyword arguments" } else { "arguments" };
                let message = format!("{}() takes no {what}", self.heap.classes[class].name);
                return Err(Trap::error(Type::TypeError, message));
            }
        }
        Ok(())
    }

    /// Runs the code that an operation has asked for, and keeps that operation's answers meanwhile.
    pub(super) fn consult(&mut self, callee: Callee, mut arguments: Vec<Value>) -> Attempt<()> {
        let subject = arguments.first().copied().unwrap_or_default();
        let function = match callee {
            Callee::Value(function @ Value::Function(_)) => function,
            Callee::Value(other) => {
                arguments.insert(0, other);
                self.prelude_function("_call")?
            }
            Callee::Prelude(name) => self.prelude_function(name)?,
            Callee::Eval => self.evaluator(arguments.remove(0))?,
        };
        let (depth, mut answers) = (self.frames.len(), std::mem::take(&mut self.heap.answers));
        answers.truncate(self.heap.answers_used.get() as usize);
        answers.push(Answer { callee: Some(callee), subject, value: Value::Unset });
        self.heap.answers_used.set(0);
        let Value::Function(function) = function else {
            return Err(Trap::unsupported("this call"));
        };
        self.enter(function, &arguments, &[], 0, Wants::Answer)?;
        self.waiting.push(Waiting { depth, answers });
        Ok(())
    }

    /// Ends a call whose caller wants more than its plain result.
    pub(super) fn give_back(&mut self, value: Value) -> Attempt<Option<Request>> {
        if self.frames.last().is_none_or(|frame| frame.wants == Wants::Outside) {
            return Ok(Some(Request::Done(self.heap.copy(value)?)));
        }
        let under = self.stack[self.current.base as usize - 1];
        match self.pop_frame() {
            Some(frame) if frame.wants == Wants::Object => {
                if value != Value::None {
                    let message = format!(
                        "__init__() should return None, not '{}'",
                        self.heap.type_name(value)
                    );
                    return Err(Trap::error(Type::TypeError, message));
                }
                self.stack[frame.result as usize] = under;
            }
            Some(frame) if frame.wants == Wants::Answer => {
                self.heap.answers =
                    self.waiting.pop().map(|waiting| waiting.answers).unwrap_or_default();
                if let Some(answer) = self.heap.answers.last_mut() {
                    answer.value = value;
                }
                self.try_again();
            }
            _ => {}
        }
        Ok(None)
    }

    /// Succeeds if there is room for another frame, as there may be after `sys.setrecursionlimit`.
    pub(super) fn check_depth(&mut self) -> Attempt<()> {
        if self.frames.len() < self.most_frames {
            return Ok(());
        }
        let raised = self.heap.module_named("sys").zip(self.heap.symbols.find("_recursion_limit"));
        let allowed = raised.and_then(|(sys, name)| self.heap.module_variable(sys, name)?.as_int());
        if allowed.is_none_or(|allowed| allowed <= self.frames.len() as i64) {
            return Err(Trap::error(Type::RecursionError, "maximum recursion depth exceeded"));
        }
        self.heap.check_length(self.stack.len() + self.frames.len())?;
        let more = self.frames.len() + Limit::Calls.max() as usize;
        self.most_frames = allowed.unwrap_or_default().min(more as i64) as usize;
        Ok(())
    }

    /// Its registers lie above all of the caller's, so that the caller's instruction can be tried again.
    pub(super) fn enter(
        &mut self,
        function: Handle,
        arguments: &[Value],
        named: Named<'_>,
        result: u32,
        wants: Wants,
    ) -> Attempt<()> {
        self.check_depth()?;
        let Function { start, work, unit: Some(unit), .. } = &self.heap.functions[function] else {
            return Ok(());
        };
        let (next, work, unit) = (*start, *work, Arc::clone(unit));
        let base =
            self.current.base as usize + self.program.locate(self.current.next).0.registers + 1;
        self.stack.resize(self.stack.len().max(base + WINDOW), Value::Unset);
        if unit.parameters.len() + self.heap.functions[function].cells.len() > WINDOW {
            return Err(Trap::unsupported("this many parameters"));
        }
        if let Err(misfit) = self.bind(function, &unit, base, arguments, named)? {
            return Err(self.wrong_arguments(&unit, misfit, arguments.len(), named.len()));
        }
        let cells = &self.heap.functions[function].cells;
        self.stack[base + unit.parameters.len()..][..cells.len()].copy_from_slice(cells);
        self.passes += 1;
        self.heap.charge(work.into())?;
        self.push_frame(Position { next, base: base as u32 }, result, wants);
        Ok(())
    }
}

/// CPython words a `TypeError` in its own way here.
pub fn unworded(trap: Trap) -> Trap {
    if trap.is(Type::TypeError) { trap.without_words() } else { trap }
}
