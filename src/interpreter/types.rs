//! The built-in classes. Each has its place at the start of the heap's classes.

use super::value::Handle;

macro_rules! types {
    (
        values { $($value:ident = $name:literal: $base:ident,)* }
        errors { $($error:ident: $parent:ident,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(clippy::enum_variant_names, reason = "they are Python's names")]
        pub enum Type { $($value,)* $($error,)* }

        /// Each with its name and its parent.
        pub const TYPES: &[(Type, &str, Type)] = &[
            $((Type::$value, $name, Type::$base),)*
            $((Type::$error, stringify!($error), Type::$parent),)*
        ];
    };
}

types! {
    values {
        Object = "object": Object,
        Class = "type": Object,
        Int = "int": Object,
        Bool = "bool": Int,
        Float = "float": Object,
        Str = "str": Object,
        List = "list": Object,
        Tuple = "tuple": Object,
        Range = "range": Object,
        Slice = "slice": Object,
        Dict = "dict": Object,
        Set = "set": Object,
        FrozenSet = "frozenset": Object,
        Super = "super": Object,
        Property = "property": Object,
        StaticMethod = "staticmethod": Object,
        ClassMethod = "classmethod": Object,
        None = "NoneType": Object,
        NotImplemented = "NotImplementedType": Object,
        Ellipsis = "ellipsis": Object,
        Keys = "dict_keys": Object,
        Values = "dict_values": Object,
        Items = "dict_items": Object,
        Function = "function": Object,
        BuiltIn = "builtin_function_or_method": Object,
        Method = "method": Object,
        Module = "module": Object,
        Iterator = "iterator": Object,
        Generator = "generator": Object,
        Facts = "facts": Dict,
    }
    errors {
        BaseException: Object,
        SystemExit: BaseException,
        KeyboardInterrupt: BaseException,
        GeneratorExit: BaseException,
        Exception: BaseException,
        ArithmeticError: Exception,
        OverflowError: ArithmeticError,
        ZeroDivisionError: ArithmeticError,
        FloatingPointError: ArithmeticError,
        AssertionError: Exception,
        AttributeError: Exception,
        EOFError: Exception,
        ImportError: Exception,
        ModuleNotFoundError: ImportError,
        LookupError: Exception,
        IndexError: LookupError,
        KeyError: LookupError,
        MemoryError: Exception,
        NameError: Exception,
        UnboundLocalError: NameError,
        OSError: Exception,
        FileNotFoundError: OSError,
        PermissionError: OSError,
        TimeoutError: OSError,
        RuntimeError: Exception,
        NotImplementedError: RuntimeError,
        RecursionError: RuntimeError,
        StopIteration: Exception,
        SyntaxError: Exception,
        IndentationError: SyntaxError,
        TypeError: Exception,
        ValueError: Exception,
        Warning: Exception,
    }
}

impl Type {
    pub fn handle(self) -> Handle {
        Handle::new(self as usize)
    }

    /// `None` for a class that a program made.
    pub fn of_class(class: Handle) -> Option<Self> {
        TYPES.get(class.index()).map(|(found, ..)| *found)
    }

    pub fn name(self) -> &'static str {
        TYPES[self as usize].1
    }

    pub fn is_an_error(self) -> bool {
        self as usize >= Self::BaseException as usize
    }

    /// Whether a program can name it.
    pub fn is_public(self) -> bool {
        (self as usize) < Self::None as usize || self.is_an_error()
    }
}
