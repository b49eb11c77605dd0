//! The instructions of Python's that are too rare for the loop.

use std::sync::Arc;

use super::Machine;
use super::calls::unworded;
use crate::interpreter::code::{Rare, Register};
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, ErrorArgument, Reason, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::interpreter::{Mistake, Request, World};

impl Machine {
    pub(super) fn rare(&mut self, rare: &Rare, world: &dyn World) -> Attempt<Option<Request>> {
        match *rare {
            Rare::Script(ref op) => return self.script_op(op, world),
            Rare::Import(to, ref name) => return self.import(to, name),
            Rare::Fail(ref error) => return Err(error.clone().into()),
            Rare::NewFunction { first, ref unit, ref cells } => {
                let defaults = unit.parameters.iter().filter(|parameter| parameter.has_default);
                let defaults =
                    defaults.zip(first + 1..).map(|(_, register)| self[register]).collect();
                let cells = cells.iter().map(|&cell| self[cell]).collect();
                self[first] = self.new_function(Arc::clone(unit), defaults, cells);
            }
            Rare::Call { first, ref labels } => self.labelled_call(first, labels, world)?,
            Rare::NewClass(to, ref name) => {
                let module = self.program.locate(self.current.next).0.module;
                self[to] = self.heap.new_class(name, self[to], module)?;
            }
            Rare::ClassVariable { to, class, name } => {
                let Value::Class(class) = self[class] else { return Ok(None) };
                self[to] =
                    self.heap.classes[class].attributes.get(&name).copied().unwrap_or_default();
            }
            Rare::FinishClass(class) => self.heap.finish_class(self[class]),
            Rare::ImportName { to, module, name, slot } => {
                self[to] = self.import_name(self[module], name, slot)?
            }
            Rare::ImportAll(module) => self.import_all(self[module])?,
            Rare::Raise { error, cause } => return Err(self.raise(error, cause)?),
            Rare::Catches { to, error, class } => {
                self[to] = self.catches(self[class], self[error])?.into()
            }
            Rare::EndFinally(link) => match self[link] {
                Value::Int(next) => self.current.next = next as u32,
                error => return Err(Trap::new(Reason::Throw(error))),
            },
            Rare::DeleteGlobal(slot) => {
                if self.heap.own_value(slot).is_none() {
                    let name = self.heap.symbols.text(self.heap.owners[slot as usize].name);
                    return Err(self.unknown_name(name, false));
                }
                self.heap.globals[slot as usize] = Value::Unset;
            }
            Rare::DeleteItem(container, key) => {
                self.heap.delete_item(self[container], self[key])?
            }
            Rare::DeleteAttribute(object, name) => {
                self.heap.delete_attribute(self[object], name)?
            }
            Rare::Extend(container, more) => match self[container] {
                Value::List(list) => self.heap.list_extend(list, self[more]).map_err(unworded)?,
                Value::Set(set) => self.heap.set_extend(set, self[more])?,
                Value::Dict(dict) => self.heap.dict_merge(dict, self[more])?,
                _ => {}
            },
            Rare::ToTuple(list) => self[list] = self[list].row().map_or(Value::None, Value::Tuple),
            Rare::ToSet { list, are_constants, is_frozen } => {
                let items = self.heap.sequence(self[list]).unwrap_or_default().to_vec();
                self[list] = self.heap.set_display(&items, are_constants, is_frozen)?;
            }
            Rare::NewSlice(first) => {
                let bounds = [0, 1, 2].map(|bound| self[first + bound]);
                self[first] = Value::Slice(self.heap.row(&bounds));
            }
            Rare::UnpackAround { first, before, after, from } => {
                let items = self.heap.unpack(self[from], before.into(), Some(after.into()))?;
                items.into_iter().zip(first..).for_each(|(item, register)| self[register] = item);
            }
            Rare::IsSequence { to, value, length, has_rest } => {
                let found = match self[value] {
                    value @ (Value::List(_) | Value::Tuple(_) | Value::Range(_)) => {
                        Some(self.heap.length(value)?)
                    }
                    value if self.heap.type_name(value) == "collections.deque" => {
                        return Err(Trap::unsupported("matching a `deque`"));
                    }
                    _ => None,
                };
                self[to] = found
                    .is_some_and(|found| found == length || (has_rest && found > length))
                    .into();
            }
            Rare::FailAssertion(message, ref condition) => {
                let evidence = self.notebooks.pop().map(|(_, notes)| notes.evidence(condition));
                let mistake = Mistake::Assertion(evidence.unwrap_or_default());
                let argument = Some(ErrorArgument::Value(self[message]));
                return Err(Trap::new(Reason::Raise {
                    class: Type::AssertionError,
                    argument,
                    mistake,
                }));
            }
        }
        Ok(None)
    }

    fn raise(&mut self, error: Register, cause: Option<Register>) -> Attempt<Trap> {
        let error = self.as_error(self[error], "exceptions must derive from BaseException")?;
        if let (Value::Instance(error), Some(cause)) = (error, cause) {
            let cause = match self[cause] {
                Value::None => Value::None,
                cause => self.as_error(cause, "exception causes must derive from BaseException")?,
            };
            self.heap.set_field(error, Special::Cause.into(), cause);
        }
        Ok(Trap::new(Reason::Throw(error)))
    }

    /// `raise ValueError` makes one.
    fn as_error(&self, value: Value, otherwise: &str) -> Attempt {
        match value {
            _ if self.is_an_error_class(value) => self.heap.call(value, &[]),
            _ if self.heap.is_a(value, Type::BaseException) => Ok(value),
            _ => Err(Trap::error(Type::TypeError, otherwise)),
        }
    }

    fn is_an_error_class(&self, value: Value) -> bool {
        matches!(value, Value::Class(class) if self.heap.is_subclass(class, Type::BaseException.handle()))
    }

    fn catches(&self, classes: Value, error: Value) -> Attempt<bool> {
        let one = [classes];
        let classes = if let Value::Tuple(row) = classes { &self.heap.rows[row][..] } else { &one };
        if !classes.iter().all(|&class| self.is_an_error_class(class)) {
            let message = "catching classes that do not inherit from BaseException is not allowed";
            return Err(Trap::error(Type::TypeError, message));
        }
        Ok(self
            .heap
            .lineage(self.heap.class_of(error))
            .any(|class| classes.contains(&Value::Class(class))))
    }
}
