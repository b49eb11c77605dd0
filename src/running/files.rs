//! A student's source files.

use std::path::Path;
use std::sync::Arc;

use crate::text::typography::words_in;
use crate::text::{self, Source, TextError};

/// What is handed in beside a program, and is never one.
const NOT_PROGRAMS: [&str; 26] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "rtf", "pages", "png", "jpg", "jpeg", "gif", "heic",
    "csv", "json", "jsonl", "xml", "html", "class", "o", "h", "hpp", "zip", "iml", "xlsx", "pptx",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    /// Whatever `--run` runs.
    Other,
}

impl Language {
    pub fn of(name: &str) -> Option<Self> {
        let extension =
            Path::new(name).extension().map(|extension| extension.to_string_lossy().to_lowercase());
        match extension.as_deref().unwrap_or_default() {
            "py" => Some(Self::Python),
            // Notepad adds the second extension unasked.
            "txt" if name.to_lowercase().ends_with(".py.txt") => Some(Self::Python),
            "java" => Some(Self::Java),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            other => (!NOT_PROGRAMS.contains(&other)).then_some(Self::Other),
        }
    }
}

/// What is known about when a file was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Order {
    /// The recording that holds it, and its place in that.
    pub recording: Option<(usize, u64)>,
    /// When the course system says that it came, in a form that sorts as text. It may be empty.
    pub uploaded: String,
}

impl Order {
    pub fn is_after(&self, other: &Self) -> bool {
        match (self.recording, other.recording) {
            (Some((own, later)), Some((same, earlier))) if own == same => later > earlier,
            _ => !other.uploaded.is_empty() && self.uploaded > other.uploaded,
        }
    }
}

#[derive(Clone)]
pub struct SourceFile {
    /// Its name is a relative path that cannot leave its folder.
    pub source: Arc<Source>,
    /// What it holds if that is no text, as in a built program.
    binary: Option<Arc<[u8]>>,
    pub language: Option<Language>,
    pub order: Order,
    /// A helper that lay beside the file that was named.
    pub is_borrowed: bool,
}

/// A file of Python, with the student's other files that it imports, by their modules' names.
#[derive(Clone, PartialEq)]
pub struct Program {
    pub main: Arc<Source>,
    pub modules: Arc<[(String, Arc<Source>)]>,
}

impl Program {
    pub fn alone(main: Source) -> Self {
        Self { main: Arc::new(main), modules: Arc::default() }
    }

    pub fn mentions(&self, wanted: &[&str]) -> bool {
        let sources = self.modules.iter().map(|(_, module)| module).chain([&self.main]);
        sources.flat_map(|source| words_in(&source.text)).any(|word| wanted.contains(&word))
    }
}

impl SourceFile {
    pub fn new(source: Arc<Source>, order: Order) -> Self {
        let language = Language::of(&source.name);
        Self { source, binary: None, language, order, is_borrowed: false }
    }

    /// Text is decoded, since compilers choke on what Notepad may save. Python has to be text.
    pub fn of_bytes(name: &str, bytes: Vec<u8>, order: Order) -> Result<Self, TextError> {
        // A colon would name a drive on Windows.
        let mut name = name.replace(':', "_");
        let is_python = Language::of(&name) == Some(Language::Python);
        if is_python && !text::has_extension(&name, "py") {
            name.truncate(name.len() - ".txt".len());
        }
        let (text, binary) = match text::decode(&bytes) {
            Ok(text) => (text, None),
            Err(error) if is_python => return Err(error),
            Err(_) => (String::new(), Some(bytes.into())),
        };
        Ok(Self { binary, ..Self::new(Arc::new(Source::new(name, text)), order) })
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.binary.as_deref().unwrap_or(self.text().as_bytes())
    }

    pub fn is_python(&self) -> bool {
        self.language == Some(Language::Python)
    }

    /// Its own name, and then that name without each `(1)` or `-1` that a course system may have added.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let name = self.source.file_name();
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let stems = std::iter::successors(Some(stem), |stem| without_number(stem));
        stems.map(move |stem| [stem, extension].concat())
    }

    pub fn is_called(&self, wanted: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(wanted))
    }

    /// The words on its lines that import.
    pub fn imported(&self) -> impl Iterator<Item = &str> {
        let lines = self.text().lines().filter(|line| line.contains("import "));
        lines.flat_map(words_in)
    }

    /// The words and braces of C-like code, without its comments and literals.
    pub fn tokens(&self) -> Vec<&str> {
        let (mut rest, mut tokens) = (self.text(), Vec::new());
        while let Some(first) = rest.chars().next() {
            let through =
                |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
            let word = rest
                .find(|next: char| !next.is_alphanumeric() && !"_.$".contains(next))
                .unwrap_or(rest.len());
            let length = match first {
                _ if rest.starts_with("//") => through("\n"),
                _ if rest.starts_with("/*") => through("*/"),
                '"' | '\'' => {
                    let mut escaped = false;
                    let closes = |next: char| {
                        let closes = !escaped && (next == first || next == '\n');
                        escaped = !escaped && next == '\\';
                        closes
                    };
                    rest[1..].find(closes).map_or(rest.len(), |at| at + 2)
                }
                _ => word.max(first.len_utf8()),
            };
            if word > 0 || "{}(".contains(first) {
                tokens.push(&rest[..length]);
            }
            rest = &rest[length..];
        }
        tokens
    }

    pub fn has_main(&self) -> bool {
        match self.language {
            Some(Language::Java | Language::C | Language::Cpp) => {
                self.tokens().windows(2).any(|pair| pair == ["main", "("])
            }
            language => language.is_some(),
        }
    }
}

fn without_number(stem: &str) -> Option<&str> {
    let (before, number) = match stem.strip_suffix(')') {
        Some(open) => open.rsplit_once('(')?,
        None => stem.rsplit_once('-')?,
    };
    number.parse::<u16>().ok().map(|_| before.trim_end())
}
