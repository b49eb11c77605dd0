//! The one loop. Each instruction has its short cut here, and a cold call for all other cases.

use std::hint::{black_box, cold_path};

use super::{Frame, Machine, Position, Wants, quick};
use crate::interpreter::built_ins;
use crate::interpreter::code::{Op, Register, WINDOW};
use crate::interpreter::heap::Heap;
use crate::interpreter::heap::dict::Dict;
use crate::interpreter::symbols::{Special, Symbol};
use crate::interpreter::trap::Trap;
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::{Comparison, Operator};
use crate::work::price;

/// What a generator has in place of its next instruction.
pub const RUNNING: Value = Value::Ellipsis;
pub const ENDED: Value = Value::None;
/// An error has ended a generator of the prelude, where CPython's iterator would go on.
pub const BROKEN: Value = Value::NotImplemented;

/// Why the loop was left.
pub enum Pause {
    Trap(Trap),
    /// It is time to pay for the work so far.
    Settle {
        tries_again: bool,
    },
    /// To a caller that wants more than the plain result.
    Return(Value),
    TooDeep,
    UnknownGlobal(u32),
    UnsetVariable,
    /// A call that is not plain. Its arguments begin at `start`, and its result goes to `first`.
    Call {
        callee: Value,
        first: Register,
        start: Register,
        count: u8,
    },
    Method {
        first: Register,
        count: u8,
        name: Symbol,
    },
    Rare(u32),
}

/// A frame's registers.
#[inline(always)]
pub fn window(stack: &mut Vec<Value>, base: usize) -> &mut [Value; WINDOW] {
    if stack.len() < base + WINDOW {
        cold_path();
        stack.resize(base + WINDOW, Value::Unset);
    }
    stack[base..].first_chunk_mut().expect("there is room for a frame")
}

/// A plain loop, since a call of `memcpy` takes longer than the few values that there are.
#[inline(always)]
fn copy(from: &[Value], to: &mut [Value]) {
    from.iter().zip(to).for_each(|(from, to)| *to = from.moved());
}

fn span_of(registers: &[Value; WINDOW], first: Register, count: u8) -> &[Value] {
    &registers[usize::from(first)..][..usize::from(count)]
}

impl Machine {
    #[inline(never)]
    pub(super) fn execute(&mut self) -> Pause {
        let Self { heap, program, stack, frames, current, passes, most_frames, .. } = self;
        let heap: &mut Heap = heap;
        let (mut ops, mut next, mut base) =
            (&*program.ops, current.next as usize, current.base as usize);
        assert!(!ops.is_empty(), "code is compiled before it runs");
        let mut registers = window(stack, base);
        let pause = 'run: loop {
            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
            }
            macro_rules! pause {
                ($why:expr) => {{
                    cold_path();
                    break 'run $why;
                }};
            }
            // Only before an instruction, or at the end of a pass, are all values in registers.
            macro_rules! settle_first {
                () => {
                    if *heap.fuel.get_mut() < 0 {
                        pause!(Pause::Settle { tries_again: true })
                    }
                };
            }
            macro_rules! general {
                ($attempt:expr) => {{
                    settle_first!();
                    *heap.fuel.get_mut() -= price::GENERAL_INSTRUCTION as i64;
                    // Put away during a call, these two can stay in the processor's registers elsewhere.
                    current.next = next as u32;
                    let attempt = $attempt;
                    (ops, next) = (&*program.ops, current.next as usize);
                    assert!(!ops.is_empty());
                    match attempt {
                        Ok(value) => {
                            heap.forget_answers();
                            value
                        }
                        Err(trap) => pause!(Pause::Trap(trap)),
                    }
                }};
            }
            macro_rules! slowly {
                ($attempt:expr) => {{
                    cold_path();
                    general!($attempt)
                }};
            }
            macro_rules! count_pass {
                ($work:expr) => {
                    *passes += 1;
                    *heap.fuel.get_mut() -= $work as i64;
                };
            }
            // A jump back ends a loop's pass, which costs as much as the instructions that it spans.
            macro_rules! jump_back {
                ($offset:expr) => {{
                    next -= $offset.unsigned_abs() as usize;
                    count_pass!(price::of_instructions($offset.unsigned_abs() as usize));
                    if *heap.fuel.get_mut() < 0 {
                        pause!(Pause::Settle { tries_again: false })
                    }
                }};
            }
            macro_rules! jump {
                ($offset:expr) => {
                    if $offset < 0 { jump_back!($offset) } else { next += $offset as usize }
                };
            }
            // The hint keeps this a branch: a conditional move would stall the next fetch.
            macro_rules! jump_if {
                ($test:expr, $offset:expr) => {
                    if $test {
                        jump!($offset);
                        black_box(())
                    }
                };
            }
            macro_rules! arithmetic {
                ($operator:expr, $it:ident, $right:expr) => {
                    if let (Value::Int(left), Value::Int(right)) = (r![$it.left], $right)
                        && $operator != Operator::Divide
                    {
                        match quick::whole($operator, left, right) {
                            Some(number) => r![$it.to] = Value::Int(number),
                            None => {
                                r![$it.to] =
                                    slowly!(heap.arithmetic(r![$it.left], $operator, $right, false))
                            }
                        }
                    } else if let Some(number) = quick::decimal($operator, r![$it.left], $right) {
                        r![$it.to] = number.into()
                    } else {
                        r![$it.to] =
                            slowly!(heap.arithmetic(r![$it.left], $operator, $right, $it.in_place))
                    }
                };
            }
            macro_rules! test {
                ($comparison:expr, $it:ident, $right:expr, $offset:expr) => {
                    if let (Value::Int(left), Value::Int(right)) = (r![$it.left], $right) {
                        jump_if!(
                            quick::holds($comparison, left, right) == Some($it.wanted),
                            $offset
                        )
                    } else {
                        cold_path();
                        let holds = match quick::comparison($comparison, r![$it.left], $right) {
                            Some(holds) => holds,
                            None => general!(heap.holds(r![$it.left], $comparison, $right)),
                        };
                        jump_if!(holds == $it.wanted, $offset)
                    }
                };
            }
            macro_rules! push_frame {
                ($result:expr, $wants:expr, $next:expr, $start:expr) => {
                    let caller = Position { next: next as u32, base: base as u32 };
                    frames.push(Frame {
                        caller,
                        result: (base + usize::from($result)) as u32,
                        wants: $wants,
                    });
                    (next, base) = ($next as usize, base + usize::from($start));
                    registers = window(stack, base);
                };
            }
            macro_rules! back_to {
                ($frame:expr) => {
                    (next, base) = ($frame.caller.next as usize, $frame.caller.base as usize);
                    registers = window(stack, base);
                };
            }
            macro_rules! give_back {
                ($value:expr) => {{
                    let value = $value;
                    let Some(frame) = frames.pop_if(|frame| frame.wants == Wants::Result) else {
                        pause!(Pause::Return(value))
                    };
                    stack[frame.result as usize] = value;
                    back_to!(frame);
                }};
            }
            macro_rules! call {
                ($callee:expr, $first:expr, $start:expr, $count:expr) => {{
                    let (callee, first, start, count): (Value, Register, Register, u8) =
                        ($callee, $first, $start, $count);
                    if let Value::Function(function) = callee
                        && heap.functions[function].plain_count == Some(count)
                    {
                        settle_first!();
                        if frames.len() >= *most_frames {
                            pause!(Pause::TooDeep)
                        }
                        let function = &heap.functions[function];
                        push_frame!(first, Wants::Result, function.start, start);
                        if !function.cells.is_empty() {
                            copy(&function.cells, &mut registers[usize::from(count)..]);
                        }
                        count_pass!(function.work);
                    } else if let Some(built_in) = built_ins::behind(callee) {
                        r![first] =
                            general!(built_in.call(heap, span_of(registers, start, count), &[]))
                    } else {
                        settle_first!();
                        pause!(Pause::Call { callee, first, start, count })
                    }
                }};
            }

            // A mask in place of a bounds check makes this one block, which LLVM copies into each
            // instruction's end.
            let op = &ops[next & (ops.len() - 1)];
            next += 1;
            match *op {
                Op::Move(to, from) => r![to] = r![from].moved(),
                Op::Constant(to, constant) => r![to] = heap.constants[constant as usize],
                Op::Int(to, number) => r![to] = Value::Int(number.into()),
                Op::None(to) => r![to] = Value::None,
                Op::Unset(to) => r![to] = Value::Unset,
                Op::Check(variable) => {
                    if let Value::Unset = r![variable] {
                        pause!(Pause::UnsetVariable)
                    }
                }
                Op::Global(to, slot) => match heap.globals[slot as usize] {
                    Value::Unset => pause!(Pause::UnknownGlobal(slot)),
                    value => r![to] = value,
                },
                Op::OwnGlobal(to, slot) => r![to] = heap.own_value(slot).unwrap_or_default(),
                Op::SetGlobal(from, slot) => heap.globals[slot as usize] = r![from].moved(),
                Op::NewCell(to) => r![to] = Value::Cell(heap.row(&[r![to]])),
                Op::Cell(to, cell) => match r![cell].row().and_then(|cell| heap.rows[cell].at(0)) {
                    None | Some(Value::Unset) => pause!(Pause::UnsetVariable),
                    Some(value) => r![to] = value,
                },
                Op::SetCell(cell, from) => {
                    if let Value::Cell(cell) = r![cell] {
                        heap.rows[cell][0] = r![from].moved();
                    }
                }

                Op::Add(it) => arithmetic!(Operator::Add, it, r![it.right]),
                Op::Subtract(it) => arithmetic!(Operator::Subtract, it, r![it.right]),
                Op::Multiply(it) => arithmetic!(Operator::Multiply, it, r![it.right]),
                Op::Divide(it) => arithmetic!(Operator::Divide, it, r![it.right]),
                Op::FloorDivide(it) => arithmetic!(Operator::FloorDivide, it, r![it.right]),
                Op::Remainder(it) => arithmetic!(Operator::Remainder, it, r![it.right]),
                Op::Arithmetic(operator, it) => arithmetic!(operator, it, r![it.right]),
                Op::AddInt(it) => arithmetic!(Operator::Add, it, Value::Int(it.right.into())),
                Op::SubtractInt(it) => {
                    arithmetic!(Operator::Subtract, it, Value::Int(it.right.into()))
                }
                Op::MultiplyInt(it) => {
                    arithmetic!(Operator::Multiply, it, Value::Int(it.right.into()))
                }
                Op::FloorDivideInt(it) => {
                    arithmetic!(Operator::FloorDivide, it, Value::Int(it.right.into()))
                }
                Op::RemainderInt(it) => {
                    arithmetic!(Operator::Remainder, it, Value::Int(it.right.into()))
                }
                Op::Unary(sign, to, operand) => r![to] = general!(heap.unary(sign, r![operand])),
                Op::Compare(comparison, to, left, right) => {
                    r![to] = match quick::comparison(comparison, r![left], r![right]) {
                        Some(holds) => holds.into(),
                        None => general!(heap.compare(r![left], comparison, r![right])),
                    }
                }

                Op::Jump(offset) => jump!(offset),
                Op::Begin(length) => next -= length as usize,
                Op::If(wanted, value, offset) => {
                    let holds = match r![value] {
                        Value::Bool(truth) => truth != 0,
                        Value::Int(number) => number != 0,
                        other => slowly!(heap.is_true(other)),
                    };
                    jump_if!(holds == wanted, offset)
                }
                Op::IfNone(wanted, value, offset) => {
                    jump_if!(matches!(r![value], Value::None) == wanted, offset)
                }
                Op::IfSet(wanted, value, offset) => {
                    jump_if!(matches!(r![value], Value::Unset) != wanted, offset)
                }
                Op::IfLess(it, offset) => test!(Comparison::Less, it, r![it.right], offset),
                Op::IfAtMost(it, offset) => test!(Comparison::AtMost, it, r![it.right], offset),
                Op::IfGreater(it, offset) => test!(Comparison::Greater, it, r![it.right], offset),
                Op::IfAtLeast(it, offset) => test!(Comparison::AtLeast, it, r![it.right], offset),
                Op::IfEqual(it, offset) => test!(Comparison::Equal, it, r![it.right], offset),
                Op::IfNotEqual(it, offset) => test!(Comparison::NotEqual, it, r![it.right], offset),
                Op::IfLessInt(it, offset) => {
                    test!(Comparison::Less, it, Value::Int(it.right.into()), offset)
                }
                Op::IfAtMostInt(it, offset) => {
                    test!(Comparison::AtMost, it, Value::Int(it.right.into()), offset)
                }
                Op::IfGreaterInt(it, offset) => {
                    test!(Comparison::Greater, it, Value::Int(it.right.into()), offset)
                }
                Op::IfAtLeastInt(it, offset) => {
                    test!(Comparison::AtLeast, it, Value::Int(it.right.into()), offset)
                }
                Op::IfEqualInt(it, offset) => {
                    test!(Comparison::Equal, it, Value::Int(it.right.into()), offset)
                }
                Op::IfNotEqualInt(it, offset) => {
                    test!(Comparison::NotEqual, it, Value::Int(it.right.into()), offset)
                }
                Op::Subroutine(link, offset) => {
                    r![link] = next.into();
                    jump!(offset)
                }

                Op::Item(to, container, key) => {
                    if let (Value::List(row) | Value::Tuple(row), Value::Int(index)) =
                        (r![container], r![key])
                        && let Some(item) = heap.rows[row].at(index)
                    {
                        r![to] = item.moved()
                    } else {
                        r![to] = slowly!(heap.item(r![container], r![key]))
                    }
                }
                Op::SetItem(container, key, value) => {
                    if let (Value::List(row), Value::Int(index)) = (r![container], r![key])
                        && let Some(item) = heap.rows[row].at_mut(index)
                    {
                        *item = r![value].moved()
                    } else {
                        slowly!(heap.set_item(r![container], r![key], r![value]))
                    }
                }
                Op::Slice(to, container, first) => {
                    let bounds = [0, 1, 2].map(|bound| r![first.wrapping_add(bound)].moved());
                    r![to] = general!(heap.slice(r![container], bounds))
                }
                Op::Attribute(to, object, name) => {
                    if let Value::Instance(object) = r![object]
                        && let Some(value) = heap.field(object, name)
                    {
                        r![to] = value
                    } else {
                        r![to] = slowly!(heap.attribute(r![object], name))
                    }
                }
                Op::SetAttribute(object, value, name) => {
                    if let Value::Instance(object) = r![object]
                        && let Some(field) = heap.field_mut(object, name)
                    {
                        *field = r![value].moved()
                    } else {
                        slowly!(heap.set_attribute(r![object], name, r![value]))
                    }
                }
                Op::CheckMethod(object, name) => {
                    if heap.method(r![object], name).is_none() {
                        slowly!(heap.check_attribute(r![object], name))
                    }
                }
                Op::NewList(to, first, count) => {
                    r![to] = Value::List(heap.row(span_of(registers, first, count)))
                }
                Op::NewTuple(to, first, count) => {
                    r![to] = heap.tuple(span_of(registers, first, count))
                }
                Op::NewDict(to) => r![to] = heap.dict(Dict::default()),
                Op::Append(container, item) => match r![container] {
                    Value::Set(set) => slowly!(heap.set_add(set, r![item])),
                    Value::List(list) => heap.append(list, r![item]),
                    _ => {}
                },
                Op::Unpack(first, count, from) => match heap.sequence(r![from]) {
                    Some(items) if items.len() == usize::from(count) => {
                        copy(items, &mut registers[usize::from(first)..])
                    }
                    _ => {
                        let items = slowly!(heap.unpack(r![from], count.into(), None));
                        copy(&items, &mut registers[usize::from(first)..])
                    }
                },
                Op::Format { value, conversion, has_format } => {
                    let format = has_format.then(|| r![value.wrapping_add(1)]);
                    r![value] = general!(heap.field_text(r![value], conversion, format))
                }
                Op::Join(to, first, count) => {
                    r![to] = general!(heap.concatenated(span_of(registers, first, count)))
                }

                Op::Iterate(state) => match r![state] {
                    Value::List(_) | Value::Tuple(_) => r![state.wrapping_add(1)] = Value::Int(0),
                    Value::Range(range) => copy(
                        &quick::counting(&heap.rows[range]),
                        &mut registers[usize::from(state)..],
                    ),
                    other => {
                        let (items, cursor) = slowly!(heap.iterate(other));
                        (r![state], r![state.wrapping_add(1)]) = (items, Value::Int(cursor));
                    }
                },
                Op::Next { to, state, body } => {
                    let cursor = state.wrapping_add(1);
                    macro_rules! pass_with {
                        ($cursor:expr, $position:expr, $item:expr) => {{
                            (r![$cursor], r![to]) = (Value::Int($position), $item);
                            jump_back!(body)
                        }};
                    }
                    if let Value::Int(number) = r![state] {
                        if let (Value::Int(left @ 1..), Value::Int(step)) =
                            (r![cursor], r![state.wrapping_add(2)])
                        {
                            r![cursor] = Value::Int(left - 1);
                            pass_with!(state, number.wrapping_add(step), Value::Int(number))
                        }
                    } else if let (Value::List(row) | Value::Tuple(row), Value::Int(index)) =
                        (r![state], r![cursor])
                    {
                        if let Some(item) = heap.rows[row].at(index) {
                            pass_with!(cursor, index + 1, item.moved())
                        }
                    } else if let Value::Generator(generator) = r![state] {
                        match heap.rows[generator][1] {
                            Value::Int(_) if frames.len() >= *most_frames => pause!(Pause::TooDeep),
                            Value::Int(start) => {
                                r![state.wrapping_add(3)] = r![state];
                                push_frame!(to, Wants::Item, start, state.wrapping_add(4));
                                let saved = &mut heap.rows[generator];
                                copy(&saved[2..], registers);
                                saved.truncate(2);
                                saved[1] = RUNNING;
                            }
                            BROKEN => {
                                pause!(Pause::Trap(Trap::unsupported(
                                    "going on with an iterator after its error"
                                )))
                            }
                            RUNNING => {
                                pause!(Pause::Trap(Trap::error(
                                    Type::ValueError,
                                    "generator already executing"
                                )))
                            }
                            _ => {}
                        }
                    } else {
                        let position = r![cursor].as_int().unwrap_or_default();
                        if let Some((item, position)) = slowly!(heap.step(r![state], position)) {
                            pass_with!(cursor, position, item)
                        }
                    }
                }

                Op::Call { first, count } => call!(r![first], first, first.wrapping_add(1), count),
                Op::CallGlobal { first, count, slot } => match heap.globals[slot as usize] {
                    Value::Unset => pause!(Pause::UnknownGlobal(slot)),
                    callee => call!(callee, first, first.wrapping_add(1), count),
                },
                Op::CallMethod { first, count, name } => {
                    if let Value::List(list) = r![first]
                        && (name, count) == (Special::Append.into(), 1)
                    {
                        heap.append(list, r![first.wrapping_add(1)]);
                        r![first] = Value::None;
                    } else if let Some((callee, takes_object)) = heap.method(r![first], name) {
                        let own = u8::from(takes_object);
                        call!(callee, first, first.wrapping_add(1 - own), count + own)
                    } else {
                        settle_first!();
                        pause!(Pause::Method { first, count, name })
                    }
                }
                Op::Return(result) => give_back!(r![result].moved()),
                Op::NewGenerator { live, name } => {
                    let generator = heap.row(&[heap.constants[name as usize], next.into()]);
                    heap.grew(size_of_val(span_of(registers, 0, live)));
                    heap.rows[generator].extend(span_of(registers, 0, live));
                    give_back!(Value::Generator(generator))
                }
                Op::Yield { item, live } => {
                    let item = r![item].moved();
                    let (Some(frame), Value::Generator(generator)) =
                        (frames.pop(), stack[base - 1])
                    else {
                        unreachable!("only a loop resumes a generator")
                    };
                    let saved = &mut heap.rows[generator];
                    saved[1] = next.into();
                    stack[base..][..usize::from(live)]
                        .iter()
                        .for_each(|&value| saved.push(value.moved()));
                    back_to!(frame);
                    if let Op::Next { to, body, .. } = ops[next - 1] {
                        r![to] = item;
                        *heap.fuel.get_mut() -= price::of_instructions(live.into()) as i64;
                        jump_back!(body)
                    }
                }
                Op::Rare(index) => {
                    settle_first!();
                    pause!(Pause::Rare(index))
                }
            }
        };
        *current = Position { next: next as u32, base: base as u32 };
        pause
    }
}
