//! The one loop. An instruction tries its short cut, and otherwise goes the general way.

use std::hint::black_box;

use super::registers::Registers;
use super::{Machine, Pause, Snag};
use crate::interpreter::code::{Code, Op};
use crate::interpreter::program::Program;
use crate::interpreter::{Value, World};
use crate::language::Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::language::Operator::{Add, Divide, FloorDivide, Multiply, Remainder, Subtract};
use crate::work::{Meter, price};

/// The machine while it runs, with its innermost frame at hand.
pub struct Run<'a> {
    pub machine: &'a mut Machine,
    pub program: &'a Program,
    pub world: &'a dyn World,
    pub meter: &'a Meter,
    pub code: &'a Code,
    pub base: usize,
    pub next: usize,
}

impl Run<'_> {
    /// The general way may move the stack or change the frame, so after it both are fetched anew.
    /// No short cut calls anything, which lets the processor keep them in its own registers.
    #[inline(never)]
    pub(super) fn run(&mut self) -> Result<Pause, Snag> {
        'fetch: loop {
            let (ops, mut next) = (&*self.code.ops, self.next);
            let memory = &mut self.machine.memory;
            let mut registers = Registers::of(&mut memory.stack, self.base, self.code.size);

            macro_rules! general {
                ($method:ident($($argument:expr),*)) => {{
                    self.next = next;
                    memory.budget.owe(price::GENERAL_INSTRUCTION);
                    self.$method($($argument),*)?;
                    continue 'fetch;
                }};
            }
            macro_rules! either {
                ($method:ident($($argument:expr),*) $(, $target:expr)?) => {
                    match registers.$method($($argument),*) {
                        Some(done) => done,
                        None => general!($method($($argument),* $(, $target)?)),
                    }
                };
            }
            // With a real branch the processor runs ahead, where it would wait for a chosen number.
            macro_rules! jump_if {
                ($holds:expr, $target:expr) => {
                    if $holds {
                        next = $target as usize;
                        black_box(());
                    }
                };
            }
            macro_rules! branch {
                ($comparison:expr, $branch:expr) => {
                    jump_if!(either!(branch($comparison, $branch)), $branch.target)
                };
            }
            macro_rules! pass {
                ($work:expr, $target:expr) => {{
                    if !memory.budget.add_pass($work.into()) {
                        general!(settle_and_jump($target));
                    }
                    next = $target as usize;
                }};
            }

            loop {
                let op = &ops[next];
                next += 1;
                match *op {
                    Op::Copy { to, from } => either!(copy(to, from)),
                    Op::Load { to, from } => {
                        if registers.load(to, from, self.code).is_none() {
                            general!(load(to, from));
                        }
                    }
                    Op::Clear(register) => general!(store(register, Value::Unset)),
                    Op::Add(ref operands) => either!(arithmetic(Add, operands)),
                    Op::AddOnto(stem, ref operands) => {
                        if registers.arithmetic(Add, operands).is_none() {
                            general!(add_onto(stem, operands));
                        }
                    }
                    Op::Subtract(ref operands) => either!(arithmetic(Subtract, operands)),
                    Op::Multiply(ref operands) => either!(arithmetic(Multiply, operands)),
                    Op::Divide(ref operands) => either!(arithmetic(Divide, operands)),
                    Op::FloorDivide(ref operands) => either!(arithmetic(FloorDivide, operands)),
                    Op::Remainder(ref operands) => either!(arithmetic(Remainder, operands)),
                    Op::Power(ref operands) => general!(power(operands)),
                    Op::Index { to, of, index } => general!(index_once(to, of, index)),
                    Op::IndexVariable { to, of, index } => either!(index(to, of, index)),
                    Op::IndexCell { to, of, path } => {
                        jump_if!(registers.follow(to, of, path).is_some(), next + 2);
                    }
                    Op::Apply { to, arguments, cost, function } => {
                        general!(apply(to, arguments, cost, function))
                    }
                    Op::Append(ref change) => general!(append(change)),
                    Op::ChangeItem(ref change) => either!(change(change)),
                    Op::ChangeCell(ref change) => either!(change(change)),
                    Op::Change { ref change, before } => general!(change_any(change, before)),
                    Op::Jump(target) => next = target as usize,
                    Op::JumpIf { truth, value, target } => {
                        jump_if!(either!(counts_as(truth, value), target), target);
                    }
                    Op::JumpIfEqual(ref branch) => branch!(Equal, branch),
                    Op::JumpIfNotEqual(ref branch) => branch!(NotEqual, branch),
                    Op::JumpIfLess(ref branch) => branch!(Less, branch),
                    Op::JumpIfAtMost(ref branch) => branch!(AtMost, branch),
                    Op::JumpIfGreater(ref branch) => branch!(Greater, branch),
                    Op::JumpIfAtLeast(ref branch) => branch!(AtLeast, branch),
                    Op::JumpIfMultiple { truth, number, divisor, target } => {
                        if let Some(divides) = registers.divides(divisor, number) {
                            next += 2;
                            jump_if!(divides == truth, target);
                        }
                    }
                    Op::JumpIfFound(comparison, ref branch) => general!(branch(comparison, branch)),
                    Op::JumpIfDefined { function, target } => {
                        jump_if!(self.program.definition(function).is_some(), target);
                    }
                    Op::Open { runs_out, arguments, start } => {
                        general!(open(arguments, start, runs_out))
                    }
                    Op::Next { to, cursor, work, target } => match registers.advance(to, cursor) {
                        Some(()) => pass!(work, target),
                        None => general!(advance(to, cursor, work, target)),
                    },
                    Op::Again { work, target } => pass!(work, target),
                    Op::Call { function, to, arguments } => general!(call(function, to, arguments)),
                    Op::CallMethod { method, to, of, arguments } => {
                        general!(call_method(method, to, of, arguments))
                    }
                    Op::Return { value, in_use } => general!(give_back(value, in_use)),
                    Op::Finish(value) => {
                        self.next = next;
                        self.charge(0)?;
                        return self.take(value).map(Pause::Done);
                    }
                    Op::Control(ref control) => {
                        self.next = next;
                        memory.budget.owe(price::GENERAL_INSTRUCTION);
                        match self.control(control)? {
                            Some(pause) => return Ok(pause),
                            None => continue 'fetch,
                        }
                    }
                }
            }
        }
    }
}
