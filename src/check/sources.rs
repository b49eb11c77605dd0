//! A student's source files, and which of them is the program.

use std::io::Read;
use std::path::Path;

use crate::limits::Limit;
use crate::marking::roster::Student;
use crate::render::words::reason;
use crate::system::files;
use crate::text;
use crate::text::has_extension;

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
            "java" => Some(Self::Java),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            other => (!NOT_PROGRAMS.contains(&other)).then_some(Self::Other),
        }
    }
}

pub struct SourceFile {
    /// A relative path that cannot leave its folder.
    pub name: String,
    pub language: Option<Language>,
    /// UTF-8 if the file is text, since compilers choke on what Notepad may save.
    pub bytes: Vec<u8>,
    /// A helper that lay beside the file that was named.
    is_borrowed: bool,
}

impl SourceFile {
    fn new(name: &str, bytes: Vec<u8>) -> Self {
        // A colon would name a drive on Windows.
        Self {
            name: name.replace(':', "_"),
            language: Language::of(name),
            bytes: text::decode(&bytes).map_or(bytes, String::into_bytes),
            is_borrowed: false,
        }
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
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
            tokens.extend((word > 0 || "{}(".contains(first)).then_some(&rest[..length]));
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

    fn imports(&self, module: &str) -> bool {
        ["import", "from"].iter().any(|word| self.text().contains(&format!("{word} {module}")))
    }

    fn mentions(&self, word: &str) -> bool {
        self.text()
            .split(|next: char| !next.is_alphanumeric() && next != '_')
            .any(|found| found == word)
    }
}

#[derive(Default)]
pub struct Collected {
    pub sources: Vec<SourceFile>,
    /// The names of the files that are no program.
    pub others: Vec<String>,
    /// Those that may be one and were not read, each with why.
    pub unread: Vec<String>,
}

pub fn collect(student: &Student) -> Collected {
    let (mut found, mut room) = (Collected::default(), Limit::SubmittedBytes.max());
    student.each_file(&mut |name, content| {
        let mut bytes = Vec::new();
        let wanted = Language::of(name).is_some()
            || ["h", "hpp", "txt"].iter().any(|extension| has_extension(name, extension));
        let read = content.and_then(|content| {
            content.take(if wanted { room } else { 0 }).read_to_end(&mut bytes)
        });
        match read {
            Err(error) => found.unread.push(format!("{name} was not read: {}", reason(&error))),
            Ok(length) if wanted && (length as u64) < room => {
                room -= length as u64;
                found.sources.push(SourceFile::new(name, bytes));
            }
            // A film or a built program is large, and is no loss.
            Ok(_) if wanted && Language::of(name) != Some(Language::Other) => {
                found.unread.push(format!("{name} was not read: sources are limited to 32 MiB"));
            }
            Ok(_) => found.others.push(name.to_owned()),
        }
    });
    let sources = &mut found.sources;
    if let ([only], [_]) = (&student.files[..], &sources[..])
        && let Some(folder) = only.on_disk().and_then(Path::parent)
    {
        add_helpers_beside(folder, sources);
    }
    add_first_names(sources);
    found
}

/// Canvas calls a second upload of `candy.h` `candy-1.h`, which no `#include` or `import` finds.
fn add_first_names(sources: &mut Vec<SourceFile>) {
    let renamed = sources.iter().filter_map(|source| {
        let (stem, extension) = source
            .name
            .rsplit_once('.')
            .filter(|(_, extension)| ["h", "hpp", "py"].contains(extension))?;
        let (stem, upload) = stem.rsplit_once('-')?;
        Some((format!("{stem}.{extension}"), upload.parse::<u32>().ok()?, source.bytes.clone()))
    });
    let mut renamed: Vec<(String, u32, Vec<u8>)> = renamed.collect();
    renamed.sort_by_key(|(_, upload, _)| std::cmp::Reverse(*upload));
    for (name, _, bytes) in renamed {
        if sources.iter().all(|source| source.name != name) {
            sources.push(SourceFile { is_borrowed: true, ..SourceFile::new(&name, bytes) });
        }
    }
}

/// A file that is checked on its own may need a class, module or header that lies beside it.
fn add_helpers_beside(folder: &Path, sources: &mut Vec<SourceFile>) {
    let entries = std::fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.retain(|name| {
        *name != sources[0].name
            && (Language::of(name) == sources[0].language || has_extension(name, "h"))
    });
    names.sort();
    let is_needed = |name: &String, sources: &[SourceFile]| {
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        sources.iter().any(|source| match source.language {
            Some(Language::Java) => source.mentions(stem),
            Some(Language::Python) => source.imports(stem),
            _ => source.text().contains(&format!("\"{stem}.h\"")),
        })
    };
    while let Some(index) = names.iter().position(|name| is_needed(name, sources)) {
        let name = names.remove(index);
        let helper = files::read_bytes(&folder.join(&name), Limit::DataFileBytes)
            .map(|bytes| SourceFile::new(&name, bytes));
        // Another program is no helper, and a helper is never the program.
        let helper = helper
            .ok()
            .filter(|helper| helper.language == Some(Language::Python) || !helper.has_main());
        sources.extend(helper.map(|helper| SourceFile { is_borrowed: true, ..helper }));
    }
}

/// The file to run, and whether another was as likely.
pub fn choose<'a>(
    sources: &'a [SourceFile],
    hints: &[String],
    runs_others: bool,
) -> Option<(&'a SourceFile, bool)> {
    let mut candidates: Vec<&SourceFile> =
        sources.iter().filter(|file| file.language.is_some() && !file.is_borrowed).collect();
    let is_other = |file: &&SourceFile| file.language == Some(Language::Other);
    if !runs_others || !candidates.iter().all(is_other) {
        candidates.retain(|file| !is_other(file));
    }
    let is_imported = |file: &SourceFile| {
        file.language == Some(Language::Python)
            && sources.iter().any(|other| {
                other.name != file.name
                    && other.bytes != file.bytes
                    && other.imports(file.stem().split('-').next().unwrap_or_default())
            })
    };
    let likelihood = |file: &SourceFile| {
        let (name, text) = (file.name.to_lowercase(), file.text().to_lowercase());
        let mentions = hints.iter().filter(|keyword| text.contains(*keyword)).count();
        let named = hints
            .iter()
            .any(|keyword| name.rsplit('/').next().is_some_and(|name| name.contains(keyword)));
        (file.has_main() && !is_imported(file), !name.contains("test"), named, mentions)
    };
    // Of two that are alike, the later name is the later upload: `prog-1.py` after `prog.py`.
    candidates.sort_by_cached_key(|file| (likelihood(file), file.stem().to_owned()));
    let chosen = candidates.pop()?;
    Some((chosen, candidates.last().is_some_and(|&other| likelihood(other) == likelihood(chosen))))
}
