//! Names as numbers, so that looking one up compares no text.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;

use super::built_ins::{self, Methods};
use crate::language::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub u32);

macro_rules! specials {
    ($($special:ident = $name:literal,)*) => {
        /// The names that the interpreter itself looks for. Each is the symbol of its own number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Special { $($special,)* }

        const SPECIALS: &[&str] = &[$($name,)*];
    };
}

specials! {
    Init = "__init__", Call = "__call__", GetAttr = "__getattr__",
    Str = "__str__", Repr = "__repr__", Format = "__format__",
    Bool = "__bool__", Int = "__int__", Float = "__float__", Hash = "__hash__",
    Eq = "__eq__", Ne = "__ne__", Lt = "__lt__", Le = "__le__", Gt = "__gt__", Ge = "__ge__",
    Len = "__len__", Contains = "__contains__", Missing = "__missing__",
    GetItem = "__getitem__", SetItem = "__setitem__", DelItem = "__delitem__",
    Iter = "__iter__", Next = "__next__", Reversed = "__reversed__",
    Neg = "__neg__", Pos = "__pos__", Invert = "__invert__", Abs = "__abs__", Round = "__round__",
    Add = "__add__", RAdd = "__radd__", IAdd = "__iadd__",
    Sub = "__sub__", RSub = "__rsub__", ISub = "__isub__",
    Mul = "__mul__", RMul = "__rmul__", IMul = "__imul__",
    TrueDiv = "__truediv__", RTrueDiv = "__rtruediv__", ITrueDiv = "__itruediv__",
    FloorDiv = "__floordiv__", RFloorDiv = "__rfloordiv__", IFloorDiv = "__ifloordiv__",
    Mod = "__mod__", RMod = "__rmod__", IMod = "__imod__",
    Pow = "__pow__", RPow = "__rpow__", IPow = "__ipow__",
    MatMul = "__matmul__", RMatMul = "__rmatmul__", IMatMul = "__imatmul__",
    LShift = "__lshift__", RLShift = "__rlshift__", ILShift = "__ilshift__",
    RShift = "__rshift__", RRShift = "__rrshift__", IRShift = "__irshift__",
    And = "__and__", RAnd = "__rand__", IAnd = "__iand__",
    Or = "__or__", ROr = "__ror__", IOr = "__ior__",
    Xor = "__xor__", RXor = "__rxor__", IXor = "__ixor__",
    Doc = "__doc__", Name = "__name__", Class = "__class__", Cause = "__cause__",
    Args = "args", Append = "append",
}

impl From<Special> for Symbol {
    fn from(special: Special) -> Self {
        Self(special as u32)
    }
}

impl Symbol {
    pub fn is_special(self) -> bool {
        (self.0 as usize) < SPECIALS.len()
    }
}

#[derive(Clone, Debug)]
struct Entry {
    name: Name,
    methods: Methods,
}

#[derive(Clone, Debug, Default)]
struct Table {
    entries: Vec<Entry>,
    numbers: HashMap<Name, Symbol>,
}

impl Table {
    fn add(&mut self, name: Name, symbol: Symbol) {
        let methods = built_ins::methods_named(name.as_str());
        self.numbers.insert(name.clone(), symbol);
        self.entries.push(Entry { name, methods });
    }
}

/// Shared by all machines, so that making or copying one costs little.
static SPECIAL_TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    for (name, number) in SPECIALS.iter().zip(0..) {
        table.add(Name::new(name), Symbol(number));
    }
    table
});

#[derive(Clone, Debug, Default)]
pub struct Symbols(Table);

impl Symbols {
    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.0.numbers.get(name).or_else(|| SPECIAL_TABLE.numbers.get(name)).copied()
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        self.find(name).unwrap_or_else(|| {
            let symbol = Symbol((SPECIALS.len() + self.0.entries.len()) as u32);
            self.0.add(Name::new(name), symbol);
            symbol
        })
    }

    fn entry(&self, symbol: Symbol) -> &Entry {
        match (symbol.0 as usize).checked_sub(SPECIALS.len()) {
            Some(index) => &self.0.entries[index],
            None => &SPECIAL_TABLE.entries[symbol.0 as usize],
        }
    }

    pub fn name(&self, symbol: Symbol) -> &Name {
        &self.entry(symbol).name
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.name(symbol).as_str()
    }

    /// The built-in methods that have this name.
    pub fn methods(&self, symbol: Symbol) -> &Methods {
        &self.entry(symbol).methods
    }

    pub fn count(&self) -> usize {
        self.0.entries.len()
    }
}

pub type SymbolMap<T> = hashbrown::HashMap<Symbol, T, BuildHasherDefault<SymbolHasher>>;

/// Symbols are small numbers that we chose, so one multiplication spreads them.
#[derive(Default)]
pub struct SymbolHasher(u64);

impl Hasher for SymbolHasher {
    fn write_u32(&mut self, symbol: u32) {
        self.0 = u64::from(symbol).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(self.0 as u32 ^ u32::from(byte)));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
