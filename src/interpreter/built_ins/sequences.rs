//! The functions that take any container or iterable, and ranges and slices.

use super::{Arguments, BuiltIn, MANY, named_row, row};
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::{Comparison, Operator};
use crate::work::price;

pub const ROWS: &[BuiltIn] = &[
    row("hash", 1..=1, |heap, arguments| Ok(heap.hash(arguments[0])?.into())),
    row("iter", 1..=2, iter),
    row("len", 1..=1, len),
    named_row("max", 1..=MANY, &["key", "default"], |heap, arguments| {
        extreme(heap, arguments, Comparison::Greater)
    }),
    named_row("min", 1..=MANY, &["key", "default"], |heap, arguments| {
        extreme(heap, arguments, Comparison::Less)
    }),
    row("range", 1..=3, |heap, arguments| heap.range(arguments.values)),
    row("range.count", 2..=2, |heap, arguments| {
        Ok(usize::from(heap.contains(arguments[0], arguments[1])?).into())
    }),
    row("range.index", 2..=2, range_index),
    row("reversed", 1..=1, reversed),
    row("slice", 1..=3, slice),
    named_row("sum", 1..=2, &["start"], sum),
    row("_begin", 1..=1, begin),
    row(
        "_is_instance",
        1..=1,
        |_, arguments| Ok(matches!(arguments[0], Value::Instance(_)).into()),
    ),
    row("_is_iterable", 1..=1, |heap, arguments| Ok(heap.is_iterable(arguments[0]).into())),
    row("_is_plain_iterator", 1..=1, is_plain_iterator),
    row("_matches", 2..=2, |heap, arguments| Ok(heap.matches(arguments[0], arguments[1])?.into())),
    row("_stepper", 1..=1, stepper),
    row("_whole", 1..=1, whole),
];

fn len(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if let Value::Range(row) = arguments[0] {
        let count = i64::try_from(heap.progression(row).count());
        return count.map(Value::Int).map_err(|_| Trap::unworded(Type::OverflowError));
    }
    Ok(heap.length(arguments[0])?.into())
}

fn iter(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    match *arguments.values {
        [iterable] => heap.iterator(iterable),
        _ if heap.is_callable(arguments[0]) => {
            heap.call_prelude("_callable_iterator_iterator", arguments.values)
        }
        _ => Err(arguments.misfit(heap)),
    }
}

/// Like `iter`, for one `for` that comes later. That is quicker over a sequence itself.
fn begin(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    match arguments[0] {
        Value::List(_) | Value::Tuple(_) | Value::Range(_) | Value::Short(_) | Value::Text(_) => {
            Ok(arguments[0])
        }
        _ => stepper(heap, arguments),
    }
}

/// Like `iter`, but any number of `for` loops can go on with the result, and call no `__iter__`.
fn stepper(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    match arguments[0] {
        Value::Instance(_) => Ok(heap.iterate(arguments[0])?.0),
        iterable => heap.iterator(iterable),
    }
}

fn is_plain_iterator(_: &mut Heap, arguments: &Arguments) -> Attempt {
    Ok(matches!(arguments[0], Value::Iterator(_) | Value::Generator(_)).into())
}

/// An argument that must be a whole number, of any size.
fn whole(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    if let Value::Big(_) = arguments[0] {
        Ok(arguments[0])
    } else {
        Ok(heap.index(arguments[0])?.into())
    }
}

fn slice(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let bounds = match *arguments.values {
        [stop] => [Value::None, stop, Value::None],
        _ => [arguments[0], arguments[1], arguments[2].if_set().unwrap_or(Value::None)],
    };
    Ok(Value::Slice(heap.row(&bounds)))
}

fn range_index(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let (Value::Range(row), Value::Int(number)) = (arguments[0], arguments[1]) else {
        return Err(Trap::unsupported("`range.index` of anything but a whole number"));
    };
    match heap.progression(row).position(number.into()) {
        Some(position) => Ok(heap.whole(position.into())),
        None => Err(Trap::error(Type::ValueError, format!("{number} is not in range"))),
    }
}

fn reversed(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let value = arguments[0];
    let generator = match value {
        Value::Dict(dict) => return Ok(heap.reversed_dict(value, dict)),
        Value::View(view) => return Ok(heap.reversed_dict(value, view.handle())),
        Value::Range(_) => {
            let backwards = heap.slice(value, [Value::None, Value::None, Value::Int(-1)])?;
            return heap.iterator(backwards);
        }
        Value::List(_) => "_list_reverseiterator_iterator",
        Value::Tuple(_) | Value::Short(_) | Value::Text(_) => "_reversed_iterator",
        _ => match heap.special(value, Special::Reversed) {
            None if heap.special(value, Special::GetItem).is_some() => "_reversed_iterator",
            None | Some(Value::None) => {
                return Err(heap.incapable(
                    value,
                    "is not reversible",
                    heap.wrong_types("reversed", &[value]),
                ));
            }
            Some(method) => return heap.call(method, &[value]),
        },
    };
    heap.call_prelude(generator, &[value, heap.length(value)?.into()])
}

/// The items of a container that is quicker to go through here than in the prelude.
fn ready_items(heap: &mut Heap, iterable: Value) -> Attempt<Option<Vec<Value>>> {
    match iterable {
        Value::Range(_) | Value::Iterator(_) | Value::Generator(_) | Value::Instance(_) => Ok(None),
        _ => heap.items(iterable).map(Some),
    }
}

/// `min` or `max`: the first item that no other beats.
fn extreme(heap: &mut Heap, arguments: &Arguments, beats: Comparison) -> Attempt {
    if let ([first, second], []) = (arguments.values, arguments.named)
        && first.is_number()
        && second.is_number()
    {
        return Ok(best(heap, arguments.values, beats)?.unwrap_or_default());
    }
    let key = arguments.by_name(heap, "key").if_set().unwrap_or(Value::None);
    let default = arguments.by_name(heap, "default").if_set();
    let is_one_iterable = arguments.values.len() == 1;
    if default.is_some() && !is_one_iterable {
        return Err(arguments.misfit(heap));
    }
    let attempt = match key {
        Value::None if is_one_iterable => {
            ready_items(heap, arguments[0])?.map(|items| best(heap, &items, beats))
        }
        Value::None => Some(best(heap, arguments.values, beats)),
        _ => None,
    };
    let found = match attempt {
        Some(found) if !found.as_ref().is_err_and(Trap::calls_python) => found?,
        _ => {
            let iterable =
                if is_one_iterable { arguments[0] } else { heap.tuple(arguments.values) };
            let is_max = Value::from(beats == Comparison::Greater);
            let found = heap.call_prelude("_extreme", &[is_max, iterable, key])?;
            heap.sequence(found).and_then(|found| found.first().copied())
        }
    };
    found.or(default).ok_or_else(|| {
        Trap::error(Type::ValueError, format!("{}() arg is an empty sequence", arguments.of))
            .because(heap.unusable(arguments.of, arguments[0]))
    })
}

fn best(heap: &Heap, items: &[Value], beats: Comparison) -> Attempt<Option<Value>> {
    let [mut best, ref others @ ..] = *items else { return Ok(None) };
    heap.charge(price::ITEM * others.len() as u64)?;
    for &item in others {
        let is_better = match (item, best) {
            (Value::Int(item), Value::Int(best)) if beats == Comparison::Less => item < best,
            (Value::Int(item), Value::Int(best)) => item > best,
            (Value::Float(item), Value::Float(best)) if beats == Comparison::Less => {
                item.get() < best.get()
            }
            (Value::Float(item), Value::Float(best)) => item.get() > best.get(),
            _ => {
                heap.charge(2 * price::ITEM)?;
                heap.is_true(heap.compare(item, beats, best)?)?
            }
        };
        if is_better {
            best = item;
        }
    }
    Ok(Some(best))
}

fn sum(heap: &mut Heap, arguments: &Arguments) -> Attempt {
    let start = arguments[1].if_set().unwrap_or(Value::Int(0));
    let items = ready_items(heap, arguments[0])?;
    if start.is_text() && heap.is_iterable(arguments[0]) {
        let message = "sum() can't sum strings [use ''.join(seq) instead]";
        return Err(Trap::error(Type::TypeError, message)
            .because(heap.wrong_types("sum", arguments.values)));
    }
    // Any other sum makes objects, which must be collected along the way.
    let is_small = |item: &Value| matches!(item, Value::Int(_) | Value::Bool(_) | Value::Float(_));
    let Some(items) = items.filter(|items| is_small(&start) && items.iter().all(is_small)) else {
        return heap.call_prelude("_sum", &[arguments[0], start]);
    };
    items.into_iter().try_fold(start, |total, item| match (total, item) {
        (Value::Int(a), Value::Int(b)) if let Some(total) = a.checked_add(b) => Ok(total.into()),
        (Value::Float(a), Value::Float(b)) => Ok((a.get() + b.get()).into()),
        _ => heap.arithmetic(total, Operator::Add, item, false),
    })
}

impl Heap {
    /// An operator between containers. `None` if it does not apply to these.
    pub fn container_arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
        in_place: bool,
    ) -> Attempt<Option<Value>> {
        match (left, operator) {
            (_, Operator::Add | Operator::Multiply) => {
                self.sequence_arithmetic(left, operator, right, in_place)
            }
            (Value::Dict(dict), Operator::BitOr)
                if !matches!(right, Value::View(_)) || in_place =>
            {
                self.dict_union(dict, right, in_place)
            }
            (_, Operator::BitOr | Operator::BitAnd | Operator::BitXor | Operator::Subtract) => {
                self.set_arithmetic(left, operator, right, in_place)
            }
            _ => Ok(None),
        }
    }
}
