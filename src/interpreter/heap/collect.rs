//! Mark and sweep, and the limit on memory.

use super::text::Buffer;
use super::{Class, Heap, LEAST_GROWTH, OBJECT_BYTES, Row};
use crate::interpreter::trap::Callee;
use crate::interpreter::types::TYPES;
use crate::interpreter::value::{Handle, VALUE_BYTES, Value};
use crate::limits::Limit;
use crate::work::price;

/// What a name takes, as a symbol or as a global variable.
pub const NAME_BYTES: usize = 128;

impl Heap {
    /// It is, once the heap has doubled. Near the limit that is sooner.
    pub fn is_collection_due(&self) -> bool {
        let limit = self.memory_limit.max() as usize;
        let room = limit.saturating_sub(self.live_bytes).max(limit / 8);
        self.new_bytes > self.live_bytes.clamp(LEAST_GROWTH, room)
    }

    /// Frees all that neither `roots` nor the heap's own tables reach. `code_bytes` counts as in use.
    pub fn collect(&mut self, mut roots: Vec<Value>, code_bytes: usize) -> Result<(), Limit> {
        self.rows.begin_marking();
        self.buffers.begin_marking();
        self.bigs.begin_marking();
        self.dicts.begin_marking();
        self.sets.begin_marking();
        self.functions.begin_marking();
        self.classes.begin_marking();

        roots.extend(self.globals.iter().chain(&self.constants));
        roots.extend(self.owners.iter().map(|global| global.built_in));
        roots.extend(self.answers.iter().flat_map(|answer| answer.values()));
        roots.extend((0..TYPES.len()).map(|class| Value::Class(Handle::new(class))));
        let mut bytes = code_bytes + NAME_BYTES * (self.symbols.count() + self.globals.len());
        bytes += size_of_val(&*roots);
        while let Some(value) = roots.pop() {
            bytes += self.mark(value, &mut roots);
        }

        let places = self.rows.sweep(Row::recycle)
            + self.buffers.sweep(Buffer::recycle)
            + self.bigs.sweep(forget)
            + self.dicts.sweep(forget)
            + self.sets.sweep(forget)
            + self.functions.sweep(forget)
            + self.classes.sweep(forget::<Class>);
        self.rows.iter_mut().for_each(Row::trim);
        *self.fuel.get_mut() -= price::of_collection(bytes, places) as i64;
        (self.live_bytes, self.new_bytes) = (bytes, 0);
        self.memory_limit.check(bytes)
    }

    /// Marks one object, adds what it holds to `waiting`, and gives its size.
    fn mark(&mut self, value: Value, waiting: &mut Vec<Value>) -> usize {
        let mut hold = |value: Value| {
            if !matches!(
                value,
                Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Short(_)
            ) {
                waiting.push(value);
            }
        };
        let content = match value {
            Value::Text(text) => self.buffers.mark(text.handle()).map(Buffer::bytes),
            Value::Big(big) => self.bigs.mark(big).map(|number| number.bits() as usize / 8),
            Value::View(view) => {
                hold(Value::Dict(view.handle()));
                None
            }
            Value::Dict(dict) => self.dicts.mark(dict).map(|dict| {
                dict.iter().flat_map(|(key, value)| [key, value]).for_each(&mut hold);
                dict.class.map(Value::Class).into_iter().chain([dict.factory]).for_each(hold);
                dict.bytes()
            }),
            Value::Set(set) => self.sets.mark(set).map(|set| {
                set.iter().for_each(hold);
                set.bytes()
            }),
            Value::Function(function) => self.functions.mark(function).map(|function| {
                function.defaults.iter().chain(&function.cells).copied().for_each(hold);
                OBJECT_BYTES + VALUE_BYTES * (function.defaults.len() + function.cells.len())
            }),
            Value::Class(class) => self.classes.mark(class).map(|class| {
                class
                    .attributes
                    .values()
                    .copied()
                    .chain(class.parent.map(Value::Class))
                    .for_each(hold);
                OBJECT_BYTES * (2 + class.attributes.len() + class.fields.len())
            }),
            _ => value.row().and_then(|row| self.rows.mark(row)).map(|row| {
                if let Value::Instance(object) = value {
                    hold(Value::Class(object.class()));
                }
                row.iter().copied().for_each(hold);
                size_of_val(&**row)
            }),
        };
        content.map_or(0, |bytes| OBJECT_BYTES + bytes)
    }
}

fn forget<T: Default>(object: &mut T) {
    *object = T::default();
}

impl super::Answer {
    pub fn values(&self) -> [Value; 3] {
        let callee =
            if let Some(Callee::Value(callee)) = self.callee { callee } else { Value::None };
        [callee, self.subject, self.value]
    }
}
