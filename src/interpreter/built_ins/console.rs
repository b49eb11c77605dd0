//! `print` and `input`, and values as text.

use super::{Arguments, BuiltIn, MANY, named_row, row};
use crate::interpreter::code::Conversion;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Reason, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::interpreter::{Data, Printed, Task};
use crate::limits::Limit;
use crate::work::price;

pub static ROWS: &[BuiltIn] = &[
    named_row("print", 0..=MANY, &["sep", "end", "file", "flush"], print),
    row("input", 0..=1, input),
    named_row("str", 0..=3, &["object", "encoding", "errors"], |heap, given| match given[0] {
        _ if given[1] != Value::Unset || given[2] != Value::Unset => {
            Err(Trap::unsupported("bytes"))
        }
        Value::Unset => Ok(heap.text("")),
        value => heap.as_text(value, Conversion::Str),
    }),
    row("repr", 1..=1, |heap, given| heap.as_text(given[0], Conversion::Repr)),
    row("ascii", 1..=1, |heap, given| heap.as_text(given[0], Conversion::Ascii)),
    row("bool", 0..=1, |heap, given| {
        Ok((given[0] != Value::Unset && heap.is_true(given[0])?).into())
    }),
    row("sys._program_name", 0..=0, |heap, _| {
        let name = heap.program_name.clone();
        Ok(heap.text(&name))
    }),
    row("_write", 2..=2, |heap, given| {
        let text = heap.str(given[0]).ok_or_else(|| given.misfit(heap))?.to_string();
        let (values, is_aside) = (vec![Data::text(&text)], heap.is_true(given[1])?);
        write(heap, Printed { text, values, sep: None, end: Some(Data::text("")), is_aside })
    }),
];

fn write(heap: &Heap, printed: Printed) -> Attempt {
    Limit::ValueBytes.check(printed.text.len())?;
    heap.charge(price::COPIED_BYTE * printed.text.len() as u64)?;
    Err(Trap::new(Reason::Tell(Task::Print(printed))))
}

fn print(heap: &mut Heap, given: &Arguments<'_>) -> Attempt {
    let is_aside = is_standard_error(heap, given.by_name(heap, "file"))?;
    let setting = |name: &str| match given.by_name(heap, name).if_given() {
        None => Ok(None),
        Some(value) if let Some(text) = heap.str(value) => Ok(Some(Data::text(&text))),
        Some(value) => {
            let message = format!("{name} must be None or a string, not {}", heap.type_name(value));
            Err(Trap::error(Type::TypeError, message).because(heap.wrong_types("print", &[value])))
        }
    };
    let mut printed =
        Printed { sep: setting("sep")?, end: setting("end")?, is_aside, ..Printed::default() };
    for (index, &value) in given.values.iter().enumerate() {
        if index > 0 {
            printed.text += printed.sep.as_ref().and_then(Data::as_str).unwrap_or(" ");
        }
        let before = printed.text.len();
        match heap.write_str(value, &mut printed.text) {
            // What its `__str__` prints or raises must come after the text so far.
            Err(trap) if trap.calls_python() && index > 0 && !heap.describes_printed_objects => {
                let (so_far, rest) =
                    (heap.text(&printed.text[..before]), heap.tuple(&given.values[index..]));
                let [sep, end] = ["sep", "end"]
                    .map(|name| given.by_name(heap, name).if_given().unwrap_or(Value::None));
                return heap
                    .call_prelude("_print_apart", &[is_aside.into(), so_far, rest, sep, end]);
            }
            written => written?,
        }
        Limit::ValueBytes.check(printed.text.len())?;
    }
    printed.values =
        given.values.iter().map(|&value| heap.printed_copy(value)).collect::<Attempt<_>>()?;
    printed.text += printed.end.as_ref().and_then(Data::as_str).unwrap_or("\n");
    write(heap, printed)
}

fn is_standard_error(heap: &Heap, file: Value) -> Attempt<bool> {
    let flag = match file.if_given() {
        None => return Ok(false),
        Some(Value::Instance(file)) => {
            heap.symbols.find("_is_stderr").and_then(|name| heap.field(file, name))
        }
        Some(_) => None,
    };
    heap.is_true(flag.ok_or_else(|| Trap::unsupported("printing to a file"))?)
}

fn input(heap: &mut Heap, given: &Arguments<'_>) -> Attempt {
    let mut question = String::new();
    given.values.iter().try_for_each(|&value| heap.write_str(value, &mut question))?;
    Limit::ValueBytes.check(question.len())?;
    heap.charge(price::COMMAND / 2)?;
    match heap.ask(|| Task::Input(question))? {
        Value::None => Err(Trap::error(Type::EOFError, "EOF when reading a line")),
        line => Ok(line),
    }
}
