//! Where `random` gets its numbers: from the session, or after `seed(n)` from CPython's generator.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use rand_mt::Mt;

use super::{Arguments, BuiltIn, named_row, row};
use crate::interpreter::Task;
use crate::interpreter::heap::Heap;
use crate::interpreter::operations::numbers::EXACT_IN_A_FLOAT;
use crate::interpreter::trap::{Attempt, Reason, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::Operator;
use crate::work::price;

pub const ROWS: &[BuiltIn] = &[
    row("random.random", 0..=0, random),
    named_row("random.randint", 2..=2, &["a", "b"], randint),
    named_row("random.choice", 1..=1, &["seq"], choice),
    row("random.getrandbits", 1..=1, getrandbits),
    row("random._seed", 1..=1, seed),
    row("random._below", 1..=1, |heap, arguments| below(heap, arguments[0])),
    row("random._bound", 2..=2, |heap, arguments| {
        let name = heap.known_text(arguments[1]).to_string();
        bound(heap, arguments[0], &name)
    }),
];

const SEEDING: u64 = 10_000;

/// The Mersenne Twister.
#[derive(Clone, Debug)]
pub struct Twister(Mt);

impl Twister {
    /// Up to 32, from the top of a word.
    fn few_bits(&mut self, count: u32) -> u32 {
        self.0.next_u32().unbounded_shr(32 - count)
    }

    /// Up to 64.
    fn bits(&mut self, count: u32) -> u64 {
        let low = u64::from(self.few_bits(count.min(32)));
        if count > 32 { low | u64::from(self.few_bits(count - 32)) << 32 } else { low }
    }
}

fn seed(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    heap.twister = match arguments[0] {
        _ if heap.ignores_seeds => None,
        Value::None => None,
        seed if seed.is_whole() => {
            let mut key = heap.big_index(seed)?.magnitude().to_u32_digits();
            key.resize(key.len().max(1), 0);
            heap.charge(SEEDING + price::ITEM * key.len() as u64)?;
            Some(Box::new(Twister(Mt::new_with_key(key))))
        }
        _ => return Err(Trap::unsupported("a seed that is not a whole number")),
    };
    Ok(Value::None)
}

/// A number from 0 to just before `count`, which is not 0.
fn draw(heap: &mut Heap, count: u64) -> Attempt<u64> {
    heap.charge(price::DRAW)?;
    let Some(twister) = &mut heap.twister else {
        return Ok(match heap.ask(|| Task::Draw(count))? {
            Value::Int(drawn) => drawn as u64,
            drawn => heap.big_index(drawn)?.to_u64().unwrap_or(0),
        });
    };
    loop {
        let drawn = twister.bits(count.ilog2() + 1);
        if drawn < count {
            return Ok(drawn);
        }
    }
}

fn many_bits(heap: &mut Heap, count: u64) -> Attempt<BigInt> {
    heap.check_size(count / 8)?;
    heap.charge(count)?;
    let mut words = Vec::new();
    for done in (0..count).step_by(32) {
        let wanted = (count - done).min(32) as u32;
        words.push(match &mut heap.twister {
            Some(twister) => twister.few_bits(wanted),
            None => draw(heap, 1 << wanted)? as u32,
        });
    }
    Ok(BigUint::new(words).into())
}

/// Like [`draw`], for a positive number of any size.
fn below(heap: &mut Heap, count: Value) -> Attempt {
    if let Value::Int(count @ 1..) = count {
        return Ok(Value::Int(draw(heap, count as u64)? as i64));
    }
    let count = heap.big_index(count)?;
    if let Some(count) = count.to_u64() {
        let drawn = draw(heap, count.max(1))?;
        return Ok(heap.whole(drawn.into()));
    }
    loop {
        let drawn = many_bits(heap, count.bits())?;
        if drawn < count.abs() {
            return Ok(heap.whole(drawn));
        }
    }
}

fn random(heap: &mut Heap, _: &Arguments<'_>) -> Attempt {
    let mantissa = match &mut heap.twister {
        Some(twister) => twister.bits(27) << 26 | twister.bits(26),
        None => draw(heap, EXACT_IN_A_FLOAT)?,
    };
    Ok((mantissa as f64 / EXACT_IN_A_FLOAT as f64).into())
}

fn getrandbits(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let Ok(count) = heap.index(arguments[0])?.try_into() else {
        return Err(Trap::error(Type::ValueError, "number of bits must be non-negative"));
    };
    let bits = many_bits(heap, count)?;
    Ok(heap.whole(bits))
}

/// An end or the step of a range, which may be a float without a fraction.
fn bound(heap: &mut Heap, value: Value, name: &str) -> Attempt {
    match value {
        Value::Float(number) if number.get().fract().abs() > 0.0 => {
            let error =
                Trap::error(Type::ValueError, format!("non-integer {name} for randrange()"));
            Err(error.because(heap.wrong_types("random.randint", &[value])))
        }
        _ => heap.whole_part(value)?.ok_or_else(|| {
            let class = if value.is_text() { Type::ValueError } else { Type::TypeError };
            Trap::unworded(class).because(heap.wrong_types("random.randint", &[value]))
        }),
    }
}

fn randint(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let stop = heap
        .arithmetic(arguments[1], Operator::Add, Value::Int(1), false)
        .map_err(|trap| trap.because(heap.wrong_types(arguments.of, arguments.values)))?;
    let (start, stop) = (bound(heap, arguments[0], "arg 1")?, bound(heap, stop, "stop")?);
    let count = heap.arithmetic(stop, Operator::Subtract, start, false)?;
    if heap.compare_numbers(count, Value::Int(0)).is_some_and(|order| order.is_le()) {
        let (shown, ends) = (heap.tuple(&[start, stop, count]), heap.tuple(arguments.values));
        let mut message = String::from("empty range for randrange() ");
        heap.write_repr(shown, &mut message)?;
        return Err(
            Trap::error(Type::ValueError, message).because(heap.unusable(arguments.of, ends))
        );
    }
    let drawn = below(heap, count)?;
    heap.arithmetic(start, Operator::Add, drawn, false)
}

fn choice(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let among = arguments[0];
    let length = match among {
        // A range may be longer than a `usize` can count.
        Value::Range(row) => heap.progression(row).count() as u64,
        _ => heap.length(among)? as u64,
    };
    if length == 0 {
        let error = Trap::error(Type::IndexError, "Cannot choose from an empty sequence");
        return Err(error.because(heap.unusable(arguments.of, among)));
    }
    // If the item comes from Python code, all this is tried again, and must draw the same number.
    let before = matches!(among, Value::Instance(_) | Value::Dict(_)).then(|| heap.twister.clone());
    let index = draw(heap, length)?.try_into().map_err(|_| Trap::unworded(Type::OverflowError))?;
    let item = heap.item(among, Value::Int(index));
    if let (Err(trap), Some(before)) = (&item, before)
        && matches!(*trap.0, Reason::Call(..))
    {
        heap.twister = before;
    }
    item
}
