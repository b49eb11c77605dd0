//! All objects of one machine, and the counting of the work and memory that they take.

mod arena;
mod collect;
pub mod dict;
mod milestones;
mod near_halves;
mod objects;
mod row;
pub mod set;
mod text;

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use arena::Arena;
use dict::Dict;
pub use near_halves::NearHalves;
use num_bigint::BigInt;
pub use objects::{Class, Function, Global, Module};
pub use row::Row;
use set::Set;
use text::Buffer;
pub use text::Text;

use super::Task;
use super::built_ins::Twister;
use super::symbols::{Special, Symbol, Symbols};
use super::trap::{Attempt, Callee, Reason, Trap};
use super::types::{TYPES, Type};
use super::value::{Handle, VALUE_BYTES, Value};
use crate::limits::Limit;
use crate::work::price;

/// What any object takes apart from its content. It is the same in every build, as marks must be.
pub const OBJECT_BYTES: usize = 48;
/// How much work is done between two looks at the meter and the memory.
pub const TANK: i64 = 50_000;
/// No collection comes sooner than this after the last.
const LEAST_GROWTH: usize = 1 << 20;
/// An arena does not shrink to save fewer places than this.
const PLACES_KEPT: usize = 1 << 16;

/// A `Cell` that is `Sync`, so that an operation which only reads can count its work.
#[derive(Debug, Default)]
pub struct Counter(AtomicI64);

impl Counter {
    pub fn get(&self) -> i64 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, count: i64) {
        self.0.store(count, Relaxed);
    }

    pub fn get_mut(&mut self) -> &mut i64 {
        self.0.get_mut()
    }
}

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

/// What a question of the current operation was about, and its answer.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub callee: Option<Callee>,
    pub subject: Value,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub struct Heap {
    pub rows: Arena<Row>,
    buffers: Arena<Buffer>,
    pub bigs: Arena<BigInt>,
    pub dicts: Arena<Dict>,
    pub sets: Arena<Set>,
    pub functions: Arena<Function>,
    pub classes: Arena<Class>,
    pub modules: Vec<Module>,
    pub globals: Vec<Value>,
    /// For each of those, whose it is.
    pub owners: Vec<Global>,
    /// Whether a call may run a script, which may set any of them.
    pub has_sourcing_functions: bool,
    pub constants: Vec<Value>,
    pub symbols: Symbols,
    /// The name of the text that was begun last, for `sys.argv`.
    pub program_name: String,
    /// Python's own generator, once a program has seeded it.
    pub twister: Option<Box<Twister>>,
    pub ignores_seeds: bool,
    pub near_halves: Option<NearHalves>,
    /// The containers whose `repr` waits for Python code.
    pub being_written: Vec<Value>,
    /// Whether `print` also calls the `__repr__` of what it is given, for JSON.
    pub describes_printed_objects: bool,

    /// The work that may still be done before the next look. Less than 0 calls for one.
    pub fuel: Counter,
    pub memory_limit: Limit,
    /// What the last collection left, and what was added since.
    live_bytes: usize,
    new_bytes: usize,

    pub answers: Vec<Answer>,
    /// How many of them this try of the operation has used.
    pub answers_used: Counter,
}

impl Heap {
    pub fn new(memory_limit: Limit) -> Self {
        let mut classes = Arena::default();
        for &(built_in, name, parent) in TYPES {
            classes.add(Class::new(name, (built_in != Type::Object).then(|| parent.handle())));
        }
        Self {
            rows: Arena::default(),
            buffers: Arena::default(),
            bigs: Arena::default(),
            dicts: Arena::default(),
            sets: Arena::default(),
            functions: Arena::default(),
            classes,
            modules: Vec::new(),
            globals: Vec::new(),
            owners: Vec::new(),
            has_sourcing_functions: false,
            constants: Vec::new(),
            symbols: Symbols::default(),
            program_name: String::new(),
            twister: None,
            ignores_seeds: false,
            near_halves: None,
            being_written: Vec::new(),
            describes_printed_objects: false,
            fuel: Counter(TANK.into()),
            memory_limit,
            live_bytes: 0,
            new_bytes: 0,
            answers: Vec::new(),
            answers_used: Counter::default(),
        }
    }

    /// Counts work, before it is done where its size is known. One operation may take only so much,
    /// because nothing can stop it.
    pub fn charge(&self, work: u64) -> Attempt<()> {
        const MOST: i64 = Limit::StepWork.max() as i64;
        let left = self.fuel.get() - work.min(2 * MOST as u64) as i64;
        if left < -MOST {
            return Err(Limit::StepWork.into());
        }
        self.fuel.set(left);
        Ok(())
    }

    /// Refuses an object that is too large. Call it before making one whose size a program chooses.
    #[inline]
    pub fn check_size(&self, bytes: impl TryInto<u64> + Copy) -> Attempt<()> {
        Ok(Limit::ObjectBytes.check(bytes).and(self.memory_limit.check(bytes))?)
    }

    /// Like [`Self::check_size`], for a row of this many values.
    pub fn check_length(&self, values: impl TryInto<u64>) -> Attempt<()> {
        self.check_size(values.try_into().unwrap_or(u64::MAX).saturating_mul(VALUE_BYTES as u64))
    }

    /// Counts new memory, and the work of filling it. Making an object does this by itself.
    pub fn grew(&mut self, bytes: usize) {
        self.new_bytes = self.new_bytes.saturating_add(bytes);
        *self.fuel.get_mut() -= price::of_memory(bytes) as i64;
    }

    pub fn row(&mut self, values: &[Value]) -> Handle {
        self.grew(OBJECT_BYTES + size_of_val(values));
        let (handle, row) = self.rows.vacancy();
        row.fill_anew(values);
        handle
    }

    pub fn list(&mut self, values: Vec<Value>) -> Value {
        self.grew(OBJECT_BYTES + size_of_val(&*values));
        Value::List(self.rows.add(values.into()))
    }

    pub fn tuple(&mut self, values: &[Value]) -> Value {
        Value::Tuple(self.row(values))
    }

    pub fn append(&mut self, list: Handle, item: Value) {
        self.grew(VALUE_BYTES);
        self.rows[list].push(item.moved());
    }

    /// The items of a list or a tuple.
    pub fn sequence(&self, value: Value) -> Option<&[Value]> {
        if let Value::List(row) | Value::Tuple(row) = value { Some(&self.rows[row]) } else { None }
    }

    /// An `Int` if it fits.
    pub fn whole(&mut self, number: BigInt) -> Value {
        i64::try_from(&number).map(Value::Int).unwrap_or_else(|_| {
            self.grew(OBJECT_BYTES + number.bits() as usize / 8);
            Value::Big(self.bigs.add(number))
        })
    }

    pub fn dict(&mut self, dict: Dict) -> Value {
        self.grew(OBJECT_BYTES + dict.bytes());
        Value::Dict(self.dicts.add(dict))
    }

    /// What Python code gives. See [`super::trap`] for how. A question is known again by its
    /// function and its first argument, so neither may be made anew in each try.
    pub fn call(&self, function: Value, arguments: &[Value]) -> Attempt {
        self.consult(Callee::Value(function), arguments)
    }

    /// Like [`Self::call`], for a function of the prelude.
    pub fn call_prelude(&self, name: &'static str, arguments: &[Value]) -> Attempt {
        self.consult(Callee::Prelude(name), arguments)
    }

    /// Calls a special method of `arguments[0]`, if a class that is written in Python gives it one.
    pub fn call_special(&self, name: Special, arguments: &[Value]) -> Attempt<Option<Value>> {
        self.special(arguments[0], name).map(|method| self.call(method, arguments)).transpose()
    }

    pub fn consult(&self, callee: Callee, arguments: &[Value]) -> Attempt {
        let subject = arguments.first().copied().unwrap_or_default();
        self.charge(price::ANSWER)?;
        self.answered(Some(callee), subject)
            .ok_or_else(|| Trap::new(Reason::Call(callee, arguments.to_vec())))
    }

    pub fn bytes(&self) -> usize {
        self.live_bytes + self.new_bytes
    }

    /// What the session supplies for a task.
    pub fn ask(&self, task: impl FnOnce() -> Task) -> Attempt {
        self.charge(price::ANSWER)?;
        self.answered(None, Value::Unset).ok_or_else(|| Trap::new(Reason::Ask(task())))
    }

    /// The operation is done.
    pub fn forget_answers(&mut self) {
        if !self.answers.is_empty() {
            self.answers.clear();
            self.answers_used.set(0);
        }
    }

    /// The symbol of a name that a running program has come up with.
    pub fn intern(&mut self, name: &str) -> Symbol {
        self.symbols.find(name).unwrap_or_else(|| {
            self.grew(collect::NAME_BYTES + name.len());
            self.symbols.intern(name)
        })
    }

    pub fn name_text(&mut self, name: Symbol) -> Value {
        let name = self.symbols.name(name).clone();
        self.text(name.as_str())
    }

    fn answered(&self, callee: Option<Callee>, subject: Value) -> Option<Value> {
        let used = self.answers_used.get();
        let answer = self.answers.get(used as usize)?;
        if (answer.callee, answer.subject) != (callee, subject) {
            return None;
        }
        self.answers_used.set(used + 1);
        Some(answer.value)
    }
}
