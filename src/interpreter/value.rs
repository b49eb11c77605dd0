//! The machine's values. Each is a tag and one word, and means something only with its heap.

/// A place in one of the heap's arenas. It is a whole word, so that a value travels in two of the
/// processor's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle(u64);

/// A handle and a number in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits(u64);

/// Comparing two with `==` asks whether they are the same object. `Heap::compare` has Python's `==`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// A variable before it is set, or an argument that was not given. No program sees it.
    #[default]
    Unset,
    None,
    NotImplemented,
    Ellipsis,
    /// 0 or 1.
    Bool(u64),
    Int(i64),
    Float(Bits),
    /// Every text of up to seven bytes, with its length in the eighth.
    Short(u64),
    /// A longer one: a buffer, and how many of its bytes.
    Text(Pair),
    /// Every whole number that does not fit `Int`.
    Big(Handle),
    Dict(Handle),
    /// A dictionary, and a [`View`] of it.
    View(Pair),
    /// A `set` or a `frozenset`.
    Set(Handle),
    Function(Handle),
    /// The number of a built-in function.
    BuiltIn(u64),
    /// The symbol of a function that the world answers for.
    Delegated(u64),
    Class(Handle),
    Module(Handle),

    // Each of the rest is a row of values.
    List(Handle),
    Tuple(Handle),
    /// Start, stop and step, each an `Int`.
    Range(Handle),
    /// Start, stop and step.
    Slice(Handle),
    /// Its fields, and its class.
    Instance(Pair),
    /// A function, and its first argument.
    Method(Handle),
    /// The one value of a variable that functions share.
    Cell(Handle),
    /// A container, and the `Int` cursor for `Heap::step`.
    Iterator(Handle),
    /// The name of its function, where it goes on, and its saved registers.
    Generator(Handle),
    /// The class to look above, and the object.
    Super(Handle),
    /// Its getter, setter and deleter, or `None`.
    Property(Handle),
    StaticMethod(Handle),
    ClassMethod(Handle),
}

// Limits and prices count a list by this size, so it must be the same in every build.
pub const VALUE_BYTES: usize = 16;
const _: () = assert!(size_of::<Value>() == VALUE_BYTES);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    Keys,
    Values,
    Items,
}

impl Handle {
    pub const fn new(index: usize) -> Self {
        Self(index as u64)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Pair {
    pub fn new(handle: Handle, number: usize) -> Self {
        Self(handle.0 | (number as u64) << 32)
    }

    pub fn handle(self) -> Handle {
        Handle(self.0 & u64::from(u32::MAX))
    }

    pub fn number(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// Of an instance.
    pub fn class(self) -> Handle {
        Handle(self.0 >> 32)
    }

    /// Of a dictionary's view.
    pub fn view(self) -> View {
        match self.number() {
            0 => View::Keys,
            1 => View::Values,
            _ => View::Items,
        }
    }
}

impl Bits {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    pub fn view(dict: Handle, view: View) -> Self {
        Self::View(Pair::new(dict, view as usize))
    }

    /// A whole number of 64 bits, as which `True` and `False` also count.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Bool(truth) => Some(truth as i64),
            _ => None,
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Int(_) | Self::Bool(_) | Self::Big(_))
    }

    pub fn is_number(self) -> bool {
        self.is_whole() || matches!(self, Self::Float(_))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Short(_) | Self::Text(_))
    }

    pub fn if_set(self) -> Option<Self> {
        if let Self::Unset = self { None } else { Some(self) }
    }

    /// The same value, read as two words. A value is written as two, and one wide read of it would
    /// have to wait for both. Looking at the tag keeps the compiler from merging the reads.
    #[inline(always)]
    pub fn moved(self) -> Self {
        match self {
            Self::Unset => Self::Unset,
            other => other,
        }
    }

    /// Like [`Self::if_set`], for an argument whose default is `None`.
    pub fn if_given(self) -> Option<Self> {
        if let Self::Unset | Self::None = self { None } else { Some(self) }
    }

    /// The row of values that it is, if any.
    pub fn row(self) -> Option<Handle> {
        match self {
            Self::Instance(object) => Some(object.handle()),
            Self::List(row)
            | Self::Tuple(row)
            | Self::Range(row)
            | Self::Slice(row)
            | Self::Method(row)
            | Self::Cell(row)
            | Self::Iterator(row)
            | Self::Generator(row)
            | Self::Super(row)
            | Self::Property(row)
            | Self::StaticMethod(row)
            | Self::ClassMethod(row) => Some(row),
            _ => None,
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth.into())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Int(number as i64)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Float(Bits(number.to_bits()))
    }
}
