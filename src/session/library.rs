//! The user's code as it stands: their files, and the latest `def`, `class` and `import` that they typed.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Session;
use crate::interpreter::{Data, EvalError, Interpreter, Outside, World};
use crate::language::{Declaration, Kind, Name, SessionVariable, Statement, salvaged};
use crate::limits::Limit;
use crate::text::Source;
use crate::text::typography::words_in;
use crate::work::Meter;

/// A class may need one that was declared again after it, and that one another.
const MOST_PASSES: usize = 4;
const AFTER_ALL_TYPING: u64 = u64::MAX / 2;

/// Of two, the later has the greater revision.
#[derive(Clone)]
pub struct Revised<T> {
    pub revision: u64,
    pub code: T,
}

#[derive(Default)]
pub struct Library {
    functions: HashMap<Arc<str>, Revised<Declaration>>,
    /// The latest spelling of each function's name, by that name in small letters.
    spellings: HashMap<String, Arc<str>>,
    imports: HashMap<Arc<str>, Revised<Declaration>>,
    files: BTreeMap<String, Revised<Arc<Source>>>,
    revision: u64,
}

/// Imports come first, because a class or a default may need them.
fn in_order<'a>(all: impl Iterator<Item = &'a Revised<Declaration>>) -> Vec<&'a Declaration> {
    let mut all: Vec<&Revised<Declaration>> = all.collect();
    all.sort_by_key(|known| (known.code.function.is_some(), known.revision));
    all.into_iter().map(|known| &known.code).collect()
}

impl Library {
    fn revised<T>(&mut self, code: T) -> Revised<T> {
        self.revision += 1;
        Revised { revision: self.revision, code }
    }

    /// Whether declaring this again would change nothing, since no file has come after it.
    pub fn holds(&self, declaration: &Declaration) -> bool {
        let Some(name) = &declaration.function else {
            return self.imports.contains_key(&declaration.text);
        };
        self.functions.get(name.as_str()).is_some_and(|known| {
            known.code == *declaration && self.files().all(|file| file.revision < known.revision)
        })
    }

    pub fn add(&mut self, declaration: Declaration) {
        let known = self.revised(declaration);
        match known.code.function.as_ref().map(|name| Arc::<str>::from(name.as_str())) {
            Some(name) => {
                self.spellings.insert(name.to_lowercase(), Arc::clone(&name));
                self.functions.insert(name, known)
            }
            None => self.imports.insert(Arc::clone(&known.code.text), known),
        };
    }

    /// Whether this text of the file is the latest code of all.
    pub fn ends_with(&self, file: &Source) -> bool {
        let known = self.files.get(file.file_name());
        known.is_some_and(|known| known.revision == self.revision && known.code.text == file.text)
    }

    /// A file is known by its name alone, without its folder.
    pub fn set_file(&mut self, file: &Source) {
        let known = self.revised(Arc::new(Source::new(file.file_name(), &*file.text)));
        self.files.insert(known.code.name.clone(), known);
    }

    /// For an editor's files, oldest first. They count as later than all that is typed, even afterwards.
    pub fn replace_files(&mut self, files: &[Arc<Source>]) {
        self.files.clear();
        for (file, revision) in files.iter().zip(AFTER_ALL_TYPING..) {
            self.files.insert(file.name.clone(), Revised { revision, code: Arc::clone(file) });
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Revised<Arc<Source>>> {
        self.files.values()
    }

    /// Whether the code in this text is kept as a file, and so not piece by piece.
    pub fn is_a_file(&self, source: &Source) -> bool {
        source.is_python() || self.files.contains_key(&source.name)
    }

    /// The function of this name, or else the latest whose name differs only in letter case.
    pub fn function(&self, wanted: &Name) -> Option<&Revised<Declaration>> {
        let alike = || self.functions.get(self.spellings.get(&wanted.as_str().to_lowercase())?);
        self.functions.get(wanted.as_str()).or_else(alike)
    }

    /// A function with the imports, and with all the other functions and classes that it may use.
    pub fn with_helpers<'a>(&'a self, function: &'a Revised<Declaration>) -> Vec<&'a Declaration> {
        let (mut needed, mut waiting) = (BTreeMap::new(), vec![function]);
        while let Some(known) = waiting.pop() {
            if needed.insert(known.revision, known).is_none() {
                let names = words_in(&known.code.text).map(|word| word.nfkc().collect::<String>());
                waiting.extend(names.filter_map(|name| self.functions.get(&*name)));
            }
        }
        in_order(needed.into_values().chain(self.imports.values()))
    }

    pub fn declarations(&self) -> Vec<&Declaration> {
        in_order(self.functions.values().chain(self.imports.values()))
    }

    pub fn functions(&self) -> Vec<&str> {
        let all = in_order(self.functions.values()).into_iter();
        all.filter_map(|declaration| Some(declaration.function.as_ref()?.as_str())).collect()
    }

    /// Whether it holds nothing but imports.
    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.files.is_empty()
    }

    /// All that was typed, for a person to read.
    pub fn text(&self) -> String {
        let all = self.declarations().into_iter();
        all.map(|declaration| &*declaration.text).collect::<Vec<&str>>().join("\n\n")
    }
}

/// Lets each declaration take effect, and gives those that fail. A class's body and a function's
/// defaults are code, so each may take only half of the work that is left.
pub fn declare_all<'a>(
    mut waiting: Vec<&'a Declaration>,
    interpreter: &mut Interpreter,
    meter: &Meter,
) -> Vec<(&'a Declaration, EvalError)> {
    let (mut allowance, mut failed) = (Limit::GoalWork.max(), Vec::new());
    for _ in 0..MOST_PASSES {
        failed.clear();
        for &declaration in &waiting {
            let own = meter.quietly(allowance / 2);
            let source = Arc::new(Source::new("", &*declaration.text));
            let declared = declaration.statement().map_err(EvalError::Syntax).and_then(|parsed| {
                interpreter.declare(&parsed, &source, &Alone(&own)).map_err(|failure| failure.error)
            });
            if let Err(error) = declared {
                failed.push((declaration, error));
            }
            allowance -= own.spent().min(allowance / 2);
        }
        if failed.len() == waiting.len() {
            break;
        }
        waiting = failed.iter().map(|(declaration, _)| *declaration).collect();
    }
    failed
}

/// A world with nothing in it.
pub struct Alone<'a>(pub &'a Meter);

impl World for Alone<'_> {
    fn variable(&self, variable: SessionVariable) -> Result<Data, EvalError> {
        let name = variable.word().to_owned();
        Err(EvalError::NotAlone(Outside::Variable { name, suggestion: None }))
    }

    fn outcomes(&self, _: Kind) -> Result<&[u32], EvalError> {
        Err(EvalError::NotAlone(Outside::Command("count".into())))
    }

    fn meter(&self) -> &Meter {
        self.0
    }
}

/// A replay only notes the code that it meets. A call of a function that cannot be brought back says
/// that it is missing.
impl Session {
    pub fn bring_back_functions(&mut self) {
        let Self { library, interpreter, meter, .. } = self;
        declare_all(library.declarations(), interpreter, meter);
        let mut files: Vec<&Revised<Arc<Source>>> = library.files().collect();
        files.sort_by_key(|file| file.revision);
        let own = meter.quietly(Limit::GoalWork.max());
        for file in files {
            let is_the_latest = |statement: &&Statement| {
                let declared = Declaration::read(file.code.slice(statement.span));
                let typed = declared.and_then(|found| library.function(&found.function?));
                statement.kind.declares()
                    && typed.is_none_or(|typed| typed.revision < file.revision)
            };
            for statement in salvaged(&file.code).0.iter().filter(is_the_latest) {
                interpreter.declare(statement, &file.code, &Alone(&own)).ok();
            }
        }
    }

    /// For those whose defaults need a variable that has been set since.
    pub fn bring_back_missing_functions(&mut self) {
        let mut missing = self.library.declarations();
        missing.retain(|declaration| {
            declaration.function.as_ref().is_some_and(|name| !self.interpreter.has(name.as_str()))
        });
        declare_all(missing, &mut self.interpreter, &self.meter);
    }
}
