//! What `time`, `os` and the prelude need from outside Python.

use super::{Arguments, BuiltIn, row};
use crate::interpreter::Task;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Reason, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;

pub const ROWS: &[BuiltIn] = &[
    row("time.time", 0..=0, clock),
    row("time.monotonic", 0..=0, clock),
    row("time.perf_counter", 0..=0, clock),
    row("time.sleep", 1..=1, sleep),
    row("os._clear_screen", 0..=0, |_, _| Err(Trap::new(Reason::Tell(Task::ClearScreen)))),
    row("_shown_items", 1..=1, |heap, arguments| {
        let items = heap.shown_items(arguments[0])?;
        Ok(heap.list(items))
    }),
    row("_begin_writing", 1..=1, |heap, arguments| {
        let (outer, containers) = (heap.being_written.len(), heap.items(arguments[0])?);
        heap.being_written.extend(containers);
        Ok(outer.into())
    }),
    row("_end_writing", 1..=1, |heap, arguments| {
        let outer = heap.index(arguments[0])?;
        heap.being_written.truncate(outer as usize);
        Ok(Value::None)
    }),
];

/// CPython counts a wait in nanoseconds, in 64 bits.
const LONGEST_SLEEP: f64 = i64::MAX as f64 / 1e9;

fn clock(heap: &mut Heap, _: &Arguments<'_>) -> Attempt {
    heap.ask(|| Task::Clock)
}

fn sleep(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let seconds = match arguments[0] {
        Value::Float(seconds) => seconds.get(),
        whole => heap.index(whole)? as f64,
    };
    Err(if seconds.is_nan() {
        Trap::error(Type::ValueError, "Invalid value NaN (not a number)")
    } else if seconds.abs() >= LONGEST_SLEEP {
        Trap::unworded(Type::OverflowError)
    } else if seconds < 0.0 {
        Trap::error(Type::ValueError, "sleep length must be non-negative")
            .because(heap.unusable(arguments.of, arguments[0]))
    } else {
        Trap::new(Reason::Tell(Task::Sleep(seconds)))
    })
}
