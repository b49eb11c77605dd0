//! Modules, their global variables, and the part of the library that is written in Python.

use super::heap::{Global, Heap, Module};
use super::symbols::Symbol;
use super::value::{Handle, Value};

/// The session's own variables.
pub const MAIN: Handle = Handle::new(0);
pub const PRELUDE: Handle = Handle::new(1);

pub static LIBRARY: [(&str, &str); 10] = [
    ("collections", include_str!("library/collections.py")),
    ("copy", include_str!("library/copy.py")),
    ("math", include_str!("library/math.py")),
    ("os", include_str!("library/os.py")),
    ("random", include_str!("library/random.py")),
    ("statistics", include_str!("library/statistics.py")),
    ("string", include_str!("library/string.py")),
    ("sys", include_str!("library/sys.py")),
    ("time", include_str!("library/time.py")),
    ("typing", include_str!("library/typing.py")),
];

/// Each built-in function that is written in Python: its name, and its text after `def`.
pub fn prelude_functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = [include_str!("library/prelude.py"), include_str!("library/machine.py")];
    let functions = files.into_iter().flat_map(|file| file.split("\ndef ").skip(1));
    functions.filter_map(|text| Some((text.split_once('(')?.0, text)))
}

impl Heap {
    pub fn add_module(&mut self, module: Module) -> Handle {
        self.modules.push(module);
        Handle::new(self.modules.len() - 1)
    }

    pub fn module(&self, module: Handle) -> &Module {
        &self.modules[module.index()]
    }

    pub fn module_named(&self, name: &str) -> Option<Handle> {
        self.modules.iter().position(|module| module.name == name).map(Handle::new)
    }

    /// Where a module's variable lies among the globals. It gets a place if it has none.
    pub fn slot(&mut self, module: Handle, name: Symbol) -> u32 {
        *self.modules[module.index()].slots.entry(name).or_insert_with(|| {
            self.globals.push(Value::Unset);
            self.owners.push(Global {
                name,
                module,
                built_in: Value::Unset,
                lacking: None,
                is_set_by_functions: false,
            });
            self.globals.len() as u32 - 1
        })
    }

    /// A global variable's value, if the program has set it.
    pub fn own_value(&self, slot: u32) -> Option<Value> {
        let value = self.globals[slot as usize].if_set()?;
        (value != self.owners[slot as usize].built_in).then_some(value)
    }

    pub fn module_variable(&self, module: Handle, name: Symbol) -> Option<Value> {
        self.own_value(*self.module(module).slots.get(&name)?)
    }

    pub fn set_module_variable(&mut self, module: Handle, name: Symbol, value: Value) {
        let slot = self.slot(module, name) as usize;
        (self.globals[slot], self.owners[slot].built_in) = (value, Value::Unset);
    }

    /// All that a module has set, in the order in which they were first named.
    pub fn module_variables(&self, module: Handle) -> impl Iterator<Item = (Symbol, Value)> {
        let own = self.owners.iter().zip(0..).filter(move |(global, _)| global.module == module);
        own.filter_map(|(global, slot)| Some((global.name, self.own_value(slot)?)))
    }
}
