//! The built-ins about classes and attributes.

use super::{Arguments, BuiltIn, MANY, named_row, row};
use crate::interpreter::heap::Heap;
use crate::interpreter::known::names_for;
use crate::interpreter::symbols::Symbol;
use crate::interpreter::trap::{Attempt, Callee, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value};
use crate::limits::Limit;
use crate::work::price;

pub static ROWS: &[BuiltIn] = &[
    row("type", 1..=3, |heap, given| match given.values {
        [Value::Iterator(_) | Value::Generator(_)] => {
            Err(Trap::unsupported("the `type` of an iterator"))
        }
        [value] => Ok(Value::Class(heap.class_of(*value))),
        [_, _] => Err(given.misfit(heap)),
        _ => Err(Trap::unsupported("making a class with `type`")),
    }),
    row("isinstance", 2..=2, |heap, given| {
        Ok(is_among(heap, heap.class_of(given[0]), given[1], given, 0)?.into())
    }),
    row("issubclass", 2..=2, |heap, given| match given[0] {
        Value::Class(class) => Ok(is_among(heap, class, given[1], given, 0)?.into()),
        _ => Err(given.misfit(heap)),
    }),
    row("callable", 1..=1, |heap, given| Ok(heap.is_callable(given[0]).into())),
    row("getattr", 2..=3, |heap, given| {
        let name = symbol(heap, given)?;
        match given[2] {
            Value::Unset => heap.attribute(given[0], name),
            _ => heap.call_prelude("_attribute_or", given.values),
        }
    }),
    row("setattr", 3..=3, |heap, given| {
        let name = symbol(heap, given)?;
        heap.set_attribute(given[0], name, given[2]).map(|()| Value::None)
    }),
    row("delattr", 2..=2, |heap, given| {
        let name = symbol(heap, given)?;
        heap.delete_attribute(given[0], name).map(|()| Value::None)
    }),
    row("super", 0..=2, |heap, given| match *given.values {
        [Value::Class(class), object] => {
            let own = if let Value::Class(own) = object { own } else { heap.class_of(object) };
            if !heap.is_subclass(own, class) && !heap.is_subclass(heap.class_of(object), class) {
                return Err(given.misfit(heap));
            }
            Ok(Value::Super(heap.row(given.values)))
        }
        [_, _] => Err(given.misfit(heap)),
        _ => Err(Trap::unsupported("this use of `super`")),
    }),
    named_row("property", 0..=4, &["fget", "fset", "fdel", "doc"], |heap, given| {
        Ok(Value::Property(
            heap.row(&[0, 1, 2].map(|part| given[part].if_set().unwrap_or(Value::None))),
        ))
    }),
    row("property.getter", 2..=2, |heap, given| with_part(heap, given, 0)),
    row("property.setter", 2..=2, |heap, given| with_part(heap, given, 1)),
    row("property.deleter", 2..=2, |heap, given| with_part(heap, given, 2)),
    row("staticmethod", 1..=1, |heap, given| Ok(Value::StaticMethod(heap.row(given.values)))),
    row("classmethod", 1..=1, |heap, given| Ok(Value::ClassMethod(heap.row(given.values)))),
    row("id", 1..=1, |_, given| {
        identity(given[0]).ok_or_else(|| Trap::unsupported("the `id` of a number or a text"))
    }),
    row("eval", 1..=3, |heap, given| match given.values {
        [text] if text.is_text() => heap.consult(Callee::Eval, given.values),
        [_] => {
            Err(Trap::error(Type::TypeError, "eval() arg 1 must be a string, bytes or code object"))
        }
        _ => Err(Trap::unsupported("`eval` with variables of its own")),
    }),
    row("_initialise_object", 1..=1, |_, _| Ok(Value::None)),
    row("_initialise_error", 1..=MANY, |heap, given| {
        heap.set_error_arguments(given[0], &given.values[1..]).map(|()| Value::None)
    }),
    row("_unsupported", 1..=1, |heap, given| {
        Err(Trap::unsupported(heap.str(given[0]).as_deref().unwrap_or_default()))
    }),
    row("_special", 2..=2, |heap, given| {
        let name = symbol(heap, given)?;
        Ok(heap.class_attribute(heap.class_of(given[0]), name).unwrap_or(Value::None))
    }),
    row("_type_name", 1..=1, |heap, given| {
        let name = heap.type_name(given[0]).to_owned();
        Ok(heap.text(&name))
    }),
    row("_fields", 1..=1, |heap, given| {
        let mut pairs = Vec::new();
        for (name, value) in heap.fields(given[0]) {
            let name = heap.name_text(name);
            pairs.push(heap.tuple(&[name, value]));
        }
        Ok(heap.list(pairs))
    }),
    row("_blank", 1..=1, |heap, given| match given[0] {
        Value::Class(class) => heap.blank(class),
        _ => Err(given.misfit(heap)),
    }),
    row("_misfit", 1..=MANY, |heap, given| {
        let name = heap.str(given[0]).map(|name| name.to_string()).unwrap_or_default();
        let sign = names_for(true).iter().find(|known| **known == name);
        Err(Trap::unworded(Type::TypeError)
            .because(heap.wrong_types(sign.unwrap_or(&"this"), &given.values[1..])))
    }),
];

/// The name that the second argument holds.
fn symbol(heap: &mut Heap, given: &Arguments<'_>) -> Attempt<Symbol> {
    let name = heap.str(given[1]).ok_or_else(|| given.misfit(heap))?.to_string();
    Limit::LineBytes.check(name.len())?;
    Ok(heap.intern(&name))
}

fn is_among(
    heap: &Heap,
    class: Handle,
    classes: Value,
    given: &Arguments<'_>,
    depth: usize,
) -> Attempt<bool> {
    heap.charge(price::ITEM)?;
    Limit::ValueDepth.check(depth)?;
    match classes {
        Value::Class(other) => {
            heap.charge(price::ITEM * heap.lineage(class).count() as u64)?;
            Ok(heap.is_subclass(class, other))
        }
        Value::Tuple(row) => {
            for &other in heap.rows[row].iter() {
                if is_among(heap, class, other, given, depth + 1)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        // `zip` and its like are classes in CPython, and so is much of `typing`.
        _ if heap.is_prelude(classes) || matches!(classes, Value::Instance(_)) => {
            Err(Trap::unsupported(format!("`{}` with this class", given.of)))
        }
        _ => Err(given.misfit(heap)),
    }
}

fn with_part(heap: &mut Heap, given: &Arguments<'_>, part: usize) -> Attempt {
    let mut parts = given[0].row().map(|property| heap.rows[property].to_vec()).unwrap_or_default();
    parts[part] = given[1];
    Ok(Value::Property(heap.row(&parts)))
}

/// A number that no other living object has. Like an address, it means nothing more.
fn identity(value: Value) -> Option<Value> {
    const FIRST_ADDRESS: usize = 1 << 28;
    let (arena, handle) = match value {
        Value::Dict(dict) => (1, dict),
        Value::Set(set) => (2, set),
        Value::Function(function) => (3, function),
        Value::Class(class) => (4, class),
        Value::Module(module) => (5, module),
        _ => (0, value.row()?),
    };
    Some(Value::Int(16 * (FIRST_ADDRESS as i64 + 8 * handle.index() as i64 + arena)))
}
