//! Lists and tuples.

use super::{Arguments, BuiltIn, MANY, named_row, row};
use crate::interpreter::Mistake;
use crate::interpreter::heap::Heap;
use crate::interpreter::operations::items::counted_from_start;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, VALUE_BYTES, Value};
use crate::language::Operator;
use crate::work::price;

pub const ROWS: &[BuiltIn] = &[
    row("list", 0..=1, list),
    row("list.append", 2..=2, append),
    row("list.clear", 1..=1, clear),
    row("list.copy", 1..=1, list),
    row("list.count", 2..=2, count),
    row("list.extend", 2..=2, extend),
    row("list.index", 2..=4, index),
    row("list.insert", 3..=3, insert),
    row("list.pop", 1..=2, pop),
    row("list.remove", 2..=2, remove),
    row("list.reverse", 1..=1, reverse),
    named_row("list.sort", 1..=MANY, &["key", "reverse"], sort),
    row("tuple", 0..=1, tuple),
    row("tuple.count", 2..=2, count),
    row("tuple.index", 2..=4, index),
    row("_sort_plainly", 3..=3, sort_plainly),
];

/// The row of the list or the tuple whose method is called.
fn own(heap: &Heap, arguments: &Arguments) -> Attempt<Handle> {
    arguments[0].row().ok_or_else(|| arguments.misfit(heap))
}

fn list(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let items = arguments[0].if_set().map_or(Ok(Vec::new()), |iterable| heap.items(iterable))?;
    Ok(heap.list(items))
}

fn tuple(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let items = match arguments[0] {
        Value::Tuple(_) => return Ok(arguments[0]),
        Value::Unset => Vec::new(),
        iterable => heap.items(iterable)?,
    };
    Ok(heap.tuple(&items))
}

fn append(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    heap.append(own(heap, arguments)?, arguments[1]);
    Ok(Value::None)
}

fn clear(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let list = own(heap, arguments)?;
    heap.rows[list].truncate(0);
    Ok(Value::None)
}

fn extend(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    heap.list_extend(own(heap, arguments)?, arguments[1])?;
    Ok(Value::None)
}

fn count(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let items = &heap.rows[own(heap, arguments)?];
    heap.charge(price::ITEM / 2 * items.len() as u64)?;
    let add = |count: usize, &item| Ok(count + usize::from(heap.matches(item, arguments[1])?));
    let counted: Attempt<usize> = items.iter().try_fold(0, add);
    match counted {
        Err(trap) if trap.calls_python() => heap.call_prelude("_count", arguments.values),
        counted => Ok(counted?.into()),
    }
}

/// Where the second argument is, between the third and the fourth.
fn find(heap: &Heap, arguments: &Arguments) -> Attempt<Option<usize>> {
    let items = &heap.rows[own(heap, arguments)?];
    let length = items.len() as i64;
    let place = |bound: Value, otherwise: i64| -> Attempt<usize> {
        if bound != Value::Unset && !bound.is_whole() {
            return Err(arguments.misfit(heap));
        }
        let bound = heap.bound(bound)?.unwrap_or(otherwise);
        Ok(if bound < 0 { (bound + length).max(0) } else { bound.min(length) } as usize)
    };
    let (start, stop) = (place(arguments[2], 0)?, place(arguments[3], length)?);
    match heap.position(items.get(start..stop).unwrap_or_default(), arguments[1]) {
        Err(trap) if trap.calls_python() => {
            let found = heap
                .call_prelude("_find", &[arguments[0], arguments[1], start.into(), stop.into()])?;
            // The comparisons may have shortened the list.
            Ok(found.as_int().and_then(|index| counted_from_start(index, items.len())))
        }
        found => Ok(found?.map(|index| start + index)),
    }
}

fn index(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if let Some(index) = find(heap, arguments)? {
        return Ok(index.into());
    }
    let mut message = String::new();
    if let Value::List(_) = arguments[0] {
        heap.write_repr(arguments[1], &mut message)?;
        message.push_str(" is not in list");
    } else {
        message.push_str("tuple.index(x): x not in tuple");
    }
    Err(Trap::error(Type::ValueError, message).because(heap.unusable(arguments.of, arguments[1])))
}

fn remove(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let Some(index) = find(heap, arguments)? else {
        let mistake = heap.unusable(arguments.of, arguments[1]);
        return Err(Trap::error(Type::ValueError, "list.remove(x): x not in list").because(mistake));
    };
    heap.list_remove(own(heap, arguments)?, index)?;
    Ok(Value::None)
}

fn insert(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let (list, index) = (own(heap, arguments)?, heap.index(arguments[1])?);
    let length = heap.rows[list].len();
    let index = counted_from_start(index, length).unwrap_or(if index < 0 { 0 } else { length });
    heap.charge(index.min(length - index) as u64 / 2)?;
    heap.grew(VALUE_BYTES);
    heap.rows[list].insert(index, arguments[2]);
    Ok(Value::None)
}

fn pop(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let list = own(heap, arguments)?;
    let index = arguments[1].if_set().map_or(Ok(-1), |index| heap.index(index))?;
    let length = heap.rows[list].len();
    let Some(position) = counted_from_start(index, length) else {
        let message = if length == 0 { "pop from empty list" } else { "pop index out of range" };
        let mistake = Mistake::NoIndex { of: heap.brief(arguments[0]), index, length };
        return Err(Trap::error(Type::IndexError, message).because(mistake));
    };
    heap.list_remove(list, position)
}

fn reverse(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let list = own(heap, arguments)?;
    heap.charge(heap.rows[list].len() as u64)?;
    heap.rows[list].reverse();
    Ok(Value::None)
}

fn sort(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if arguments.values.len() > 1 {
        return Err(Trap::error(Type::TypeError, "sort() takes no positional arguments").because(
            Mistake::WrongBuiltInArguments { name: arguments.of, given: arguments.values.len() },
        ));
    }
    let list = own(heap, arguments)?;
    let key = arguments.by_name(heap, "key").if_set().unwrap_or(Value::None);
    let reverse = arguments.by_name(heap, "reverse").if_set();
    let is_reversed = reverse.map_or(Ok(0), |reverse| heap.index(reverse))? != 0;
    if key == Value::None && heap.sort_by_keys(list, list, is_reversed)? {
        return Ok(Value::None);
    }
    heap.call_prelude("_sort", &[arguments[0], key, is_reversed.into()])
}

fn sort_plainly(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let keys = arguments[1].row().ok_or_else(|| arguments.misfit(heap))?;
    Ok(heap.sort_by_keys(own(heap, arguments)?, keys, arguments[2] == true.into())?.into())
}

impl Heap {
    pub fn list_extend(&mut self, list: Handle, iterable: Value) -> Attempt<()> {
        let items = match self.items(iterable) {
            // A generator may look at the list while that grows.
            Err(trap) if trap.calls_python() => {
                return self.call_prelude("_extend", &[Value::List(list), iterable]).map(drop);
            }
            items => items?,
        };
        self.check_length(self.rows[list].len() + items.len())?;
        self.grew(VALUE_BYTES * items.len());
        self.rows[list].extend(&items);
        Ok(())
    }

    /// `index` must be in the list.
    pub fn list_remove(&mut self, list: Handle, index: usize) -> Attempt {
        self.charge(index.min(self.rows[list].len() - index) as u64 / 2)?;
        Ok(self.rows[list].remove(index))
    }

    /// `+` and `*`. `None` if they do not apply.
    pub(super) fn sequence_arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
        in_place: bool,
    ) -> Attempt<Option<Value>> {
        let result = match (left, operator, right) {
            (Value::List(list), Operator::Add, _) if in_place => {
                self.list_extend(list, right)?;
                left
            }
            (Value::List(a), Operator::Add, Value::List(b))
            | (Value::Tuple(a), Operator::Add, Value::Tuple(b)) => {
                self.check_length(self.rows[a].len() + self.rows[b].len())?;
                self.sequence_like(left, [&*self.rows[a], &*self.rows[b]].concat())
            }
            (Value::List(list), Operator::Multiply, times) if in_place && times.is_whole() => {
                let items = self.repeated(list, times)?;
                self.grew(VALUE_BYTES * items.len());
                self.rows[list] = items.into();
                left
            }
            (sequence @ (Value::List(row) | Value::Tuple(row)), Operator::Multiply, times)
            | (times, Operator::Multiply, sequence @ (Value::List(row) | Value::Tuple(row)))
                if times.is_whole() =>
            {
                self.sequence_like(sequence, self.repeated(row, times)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    fn sequence_like(&mut self, model: Value, items: Vec<Value>) -> Value {
        if let Value::List(_) = model { self.list(items) } else { self.tuple(&items) }
    }

    fn repeated(&self, row: Handle, times: Value) -> Attempt<Vec<Value>> {
        let (items, times) = (&self.rows[row], self.index(times)?.max(0) as u64);
        if items.is_empty() {
            return Ok(Vec::new());
        }
        self.check_length(times.saturating_mul(items.len() as u64))?;
        Ok(items.repeat(times as usize))
    }
}
