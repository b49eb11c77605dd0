//! Reading the TOML files that users write: rules, stories, sheets and assignments.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::typography::as_typed;
use super::{Place, Source, Span, closest};

/// The version of each of these formats but the assignment.
pub const VERSION: i64 = 1;

/// The keys and list positions that lead to a value.
pub type KeyPath = Vec<String>;

/// Builds a [`KeyPath`]: `key_path!["tiers", 2, "factor"]`.
macro_rules! key_path {
    ($($step:expr),* $(,)?) => { Vec::<String>::from([$($step.to_string()),*]) };
}
pub(crate) use key_path;

/// What is wrong in a data file.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// The TOML reader's own message.
    Toml(String),
    NoVersion,
    /// With the latest that is read.
    OtherVersion(i64),
    OutOfRange(RangeInclusive<u64>),
    Count(&'static str, RangeInclusive<usize>),
    Blank,
    Repeated(&'static str),
    Unknown {
        what: &'static str,
        name: String,
        suggestion: Option<String>,
    },
    /// A rule of the format, in the manual's words.
    Breaks(&'static str),
    /// What the language says about a piece of it in the file.
    Refused(String),
}

impl Flaw {
    pub fn unknown<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            what,
            name: name.to_owned(),
            suggestion: closest(name, known).map(str::to_owned),
        }
    }
}

/// A flaw that was found after reading, and the way to it.
pub type Check = Result<(), (KeyPath, Flaw)>;

#[derive(Clone, Debug)]
pub struct DataError {
    pub place: Place,
    pub flaw: Flaw,
}

pub fn require(holds: bool, path: KeyPath, flaw: Flaw) -> Check {
    if holds { Ok(()) } else { Err((path, flaw)) }
}

pub fn within(value: impl Into<u64>, range: RangeInclusive<u64>, path: KeyPath) -> Check {
    require(range.contains(&value.into()), path, Flaw::OutOfRange(range))
}

pub fn counted(
    count: usize,
    what: &'static str,
    range: RangeInclusive<usize>,
    path: KeyPath,
) -> Check {
    require(range.contains(&count), path, Flaw::Count(what, range))
}

pub fn not_blank(text: &str, path: KeyPath) -> Check {
    require(!text.trim().is_empty(), path, Flaw::Blank)
}

/// A file that is valid TOML and has the right version.
#[derive(Clone, Debug)]
pub struct DataFile {
    pub source: Arc<Source>,
    pub version: i64,
}

impl DataFile {
    /// Reads a file's content. Keys ignore letter case.
    pub fn read<T: DeserializeOwned>(source: Source) -> Result<(T, Self), DataError> {
        Self::read_up_to(VERSION, source)
    }

    /// For a format that has had several versions.
    pub fn read_up_to<T: DeserializeOwned>(
        latest: i64,
        source: Source,
    ) -> Result<(T, Self), DataError> {
        let file = Self { source: Arc::new(straighten(source)), version: latest };
        let toml_error = |error: toml::de::Error| DataError {
            place: Place::new(&file.source, Span::new(error.span().unwrap_or_default())),
            flaw: Flaw::Toml(error.message().to_owned()),
        };
        let mut root = DeTable::parse(&file.source.text).map_err(toml_error)?;
        lower_keys(root.get_mut()).map_err(|span| DataError {
            place: Place::new(&file.source, span),
            flaw: Flaw::Repeated("key"),
        })?;
        let written = root.get_mut().remove("version").map(Spanned::into_inner);
        let written = written.ok_or_else(|| file.error((key_path![], Flaw::NoVersion)))?;
        let version = written.as_integer().and_then(|version| version.as_str().parse().ok());
        let version = version
            .filter(|version| (1..=latest).contains(version))
            .ok_or_else(|| file.error((key_path!["version"], Flaw::OtherVersion(latest))))?;
        let content = T::deserialize(Deserializer::from(root)).map_err(toml_error)?;
        Ok((content, Self { version, ..file.clone() }))
    }

    pub fn error(&self, (path, flaw): (KeyPath, Flaw)) -> DataError {
        DataError { place: self.place(&path), flaw }
    }

    /// Where a piece of a text value is written, unless escapes hide that.
    pub fn place_within(&self, path: &[String], piece: &Place) -> Place {
        let (whole, inner) = (self.place(path), piece.span.range());
        let Some(at) = whole.text().find(&piece.source.text) else { return whole };
        let start = whole.span.range().start + at;
        Place::new(&self.source, Span::new(start + inner.start..start + inner.end))
    }

    /// Where a value is written, or as near to it as the file goes.
    pub fn place(&self, path: &[String]) -> Place {
        let mut span = 0..0;
        if let Ok(root) = DeTable::parse(&self.source.text) {
            let root = DeValue::Table(root.into_inner());
            let mut value = &root;
            for step in path {
                let Some(inner) = child(value, step) else { break };
                (span, value) = (inner.span(), inner.get_ref());
            }
        }
        Place::new(&self.source, Span::new(span))
    }
}

fn child<'a, 'i>(value: &'a DeValue<'i>, step: &str) -> Option<&'a Spanned<DeValue<'i>>> {
    match value {
        DeValue::Array(items) => items.get(step.parse::<usize>().ok()?),
        DeValue::Table(table) => table
            .iter()
            .find(|(key, _)| key.get_ref().to_lowercase() == step)
            .map(|(_, value)| value),
        _ => None,
    }
}

/// Undoes a word processor's substitutions, but only if they are what spoils the file.
fn straighten(mut source: Source) -> Source {
    if !source.text.is_ascii() && DeTable::parse(&source.text).is_err() {
        // Apostrophes and dashes in prose are left alone unless that is not enough.
        let repairs: [fn(char) -> bool; 2] = [|typed| matches!(typed, '"' | ' '), |_| true];
        let repaired = repairs.into_iter().find_map(|wanted| {
            let repair =
                |found: char| if wanted(as_typed(found)) { as_typed(found) } else { found };
            let text: String = source.text.chars().map(repair).collect();
            DeTable::parse(&text).is_ok().then_some(text)
        });
        source.text = repaired.unwrap_or(source.text);
    }
    source
}

/// Fails with the place of a key that repeats another in a different case.
fn lower_keys(table: &mut DeTable<'_>) -> Result<(), Span> {
    for (key, mut value) in std::mem::take(table) {
        lower_keys_within(value.get_mut())?;
        let lower = Spanned::new(key.span(), key.get_ref().to_lowercase().into());
        if table.insert(lower, value).is_some() {
            return Err(Span::new(key.span()));
        }
    }
    Ok(())
}

fn lower_keys_within(value: &mut DeValue<'_>) -> Result<(), Span> {
    match value {
        DeValue::Table(table) => lower_keys(table),
        DeValue::Array(items) => {
            items.iter_mut().try_for_each(|item| lower_keys_within(item.get_mut()))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    struct Names {
        names: Vec<String>,
    }

    fn read(text: &str) -> Result<(Names, DataFile), DataError> {
        DataFile::read(Source::new("names.toml", text))
    }

    #[test]
    fn case_and_curly_quotes_do_not_matter() {
        let (content, file) = read("Version = 1\nNAMES =\u{a0}[“a”, “it’s”]").unwrap();
        assert_eq!(content.names, ["a", "it’s"]);
        assert_eq!(file.place(&key_path!["names", 1]).text(), "\"it’s\"");
    }

    #[test]
    fn curly_quotes_inside_valid_text_are_kept() {
        assert_eq!(read("version = 1\nnames = [\"“a”\"]").unwrap().0.names, ["“a”"]);
    }

    #[test]
    fn the_version_is_checked_first() {
        assert_eq!(read("names = 3").unwrap_err().flaw, Flaw::NoVersion);
        assert_eq!(read("version = 2\nnames = 3").unwrap_err().flaw, Flaw::OtherVersion(1));
    }
}
