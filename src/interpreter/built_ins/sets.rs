//! Sets and frozen sets.

use super::{Arguments, BuiltIn, MANY, row};
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::language::{Comparison, Operator};

pub const ROWS: &[BuiltIn] = &[
    row("set", 0..=1, |heap, arguments| construct(heap, arguments[0], false)),
    row("set.add", 2..=2, add),
    row("set.clear", 1..=1, clear),
    row("set.copy", 1..=1, union),
    row("set.difference", 1..=MANY, difference),
    row("set.difference_update", 1..=MANY, |heap, arguments| {
        change(heap, arguments, Operator::Subtract)
    }),
    row("set.discard", 2..=2, |heap, arguments| discard(heap, arguments).map(|_| Value::None)),
    row("set.intersection", 1..=MANY, intersection),
    row("set.intersection_update", 1..=MANY, intersection_update),
    row("set.isdisjoint", 2..=2, is_disjoint),
    row("set.issubset", 2..=2, is_subset),
    row("set.issuperset", 2..=2, is_superset),
    row("set.pop", 1..=1, pop),
    row("set.remove", 2..=2, remove),
    row("set.symmetric_difference", 2..=2, symmetric_difference),
    row("set.symmetric_difference_update", 2..=2, |heap, arguments| {
        change(heap, arguments, Operator::BitXor)
    }),
    row("set.union", 1..=MANY, union),
    row("set.update", 1..=MANY, |heap, arguments| change(heap, arguments, Operator::BitOr)),
    row("frozenset", 0..=1, |heap, arguments| construct(heap, arguments[0], true)),
    row("frozenset.copy", 1..=1, |_, arguments| Ok(arguments[0])),
    row("frozenset.difference", 1..=MANY, difference),
    row("frozenset.intersection", 1..=MANY, intersection),
    row("frozenset.isdisjoint", 2..=2, is_disjoint),
    row("frozenset.issubset", 2..=2, is_subset),
    row("frozenset.issuperset", 2..=2, is_superset),
    row("frozenset.symmetric_difference", 2..=2, symmetric_difference),
    row("frozenset.union", 1..=MANY, union),
];

/// The set whose method is called.
fn own(heap: &Heap, arguments: &Arguments) -> Attempt<Handle> {
    if let Value::Set(set) = arguments[0] { Ok(set) } else { Err(arguments.misfit(heap)) }
}

fn construct(heap: &mut Heap, source: Value, is_frozen: bool) -> Attempt {
    match source {
        Value::Unset => Ok(Value::Set(heap.empty_set(is_frozen))),
        Value::Set(set) if is_frozen && heap.sets[set].is_frozen => Ok(source),
        _ => match heap.set_of(source, is_frozen) {
            Err(trap) if trap.calls_python() => {
                let made = heap.call_prelude("_set_of", &[source])?;
                if let Value::Set(set) = made {
                    heap.sets[set].is_frozen = is_frozen;
                }
                Ok(made)
            }
            made => made.map(Value::Set),
        },
    }
}

fn add(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    heap.set_add(own(heap, arguments)?, arguments[1])?;
    Ok(Value::None)
}

fn clear(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let set = own(heap, arguments)?;
    heap.sets[set].clear();
    Ok(Value::None)
}

/// Whether it was a member.
fn discard(heap: &mut Heap, arguments: &Arguments) -> Attempt<bool> {
    let set = own(heap, arguments)?;
    let found = heap.set_find(set, heap.sought(arguments[1])?)?;
    Ok(found.map(|index| heap.sets[set].remove(index)).is_some())
}

fn remove(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if discard(heap, arguments)? {
        return Ok(Value::None);
    }
    Err(Trap::key_error(arguments[1]).because(heap.unusable(arguments.of, arguments[1])))
}

fn pop(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let member = heap.set_pop(own(heap, arguments)?)?;
    member.ok_or_else(|| Trap::error(Type::KeyError, "pop from an empty set"))
}

/// A method that changes its set by each argument in turn.
fn change(heap: &mut Heap, arguments: &Arguments, operator: Operator) -> Attempt {
    if let [_, other] = *arguments.values {
        heap.change_set(own(heap, arguments)?, operator, other)?;
        return Ok(Value::None);
    }
    // A retry must not repeat the changes that are made.
    let method = super::named(arguments.of).unwrap_or(Value::None);
    let others = heap.tuple(&arguments.values[1..]);
    heap.call_prelude("_call_with_each", &[arguments[0], method, others])
}

fn union(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    heap.union(own(heap, arguments)?, &arguments.values[1..]).map(Value::Set)
}

fn intersection(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let (set, others) = (own(heap, arguments)?, &arguments.values[1..]);
    if others.is_empty() {
        return union(heap, arguments);
    }
    others.iter().try_fold(set, |set, &other| heap.intersection(set, other)).map(Value::Set)
}

fn intersection_update(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if let Value::Set(shared) = intersection(heap, arguments)? {
        heap.move_members(shared, own(heap, arguments)?);
    }
    Ok(Value::None)
}

fn difference(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let [_, first, ref others @ ..] = *arguments.values else { return union(heap, arguments) };
    let rest = heap.difference(own(heap, arguments)?, first)?;
    others.iter().try_for_each(|&other| heap.discard_all(rest, other))?;
    Ok(Value::Set(rest))
}

fn symmetric_difference(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    heap.symmetric_difference(own(heap, arguments)?, arguments[1]).map(Value::Set)
}

fn is_disjoint(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if let Value::Set(_) = arguments[1] {
        let shared = heap.intersection(own(heap, arguments)?, arguments[1])?;
        return Ok(heap.sets[shared].is_empty().into());
    }
    heap.call_prelude("_is_disjoint", arguments.values)
}

fn is_subset(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let other = heap.as_set(arguments[1])?;
    heap.compare(arguments[0], Comparison::AtMost, Value::Set(other))
}

fn is_superset(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if let Value::Set(_) = arguments[1] {
        return heap.compare(arguments[0], Comparison::AtLeast, arguments[1]);
    }
    heap.call_prelude("_is_within", &[arguments[1], arguments[0]])
}
