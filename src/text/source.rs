//! A text with a name, and places in it that an error can point at.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The limits keep every source far below 4 GiB.
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A script, a data file or a typed line.
#[derive(Debug, Default)]
pub struct Source {
    /// Empty for what is typed at the prompt.
    pub name: String,
    pub text: String,
    /// Where the file names in it start from.
    pub folder: PathBuf,
    /// For a piece of a longer stream.
    pub lines_before: usize,
    line_ends: OnceLock<Vec<u32>>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.text == other.text)
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    /// Whether it is Python alone, without Fairground's own words.
    pub fn is_python(&self) -> bool {
        has_extension(&self.name, "py")
    }

    /// Its name without any folder.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The number of the line that holds `offset`, and that line's bytes.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let ends = self
            .line_ends
            .get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at as u32).collect());
        let index = ends.partition_point(|&end| (end as usize) < offset);
        let start = index.checked_sub(1).map_or(0, |before| ends[before] as usize + 1);
        let end = ends.get(index).map_or(self.text.len(), |&end| end as usize);
        (self.lines_before + index + 1, start..end)
    }
}

/// A span together with the source that it lies in.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Span) -> Self {
        Self { source: Arc::clone(source), span }
    }

    pub fn whole(source: Source) -> Self {
        Self { span: Span::new(0..source.text.len()), source: Arc::new(source) }
    }

    pub fn line(&self) -> usize {
        self.source.line_at(self.span.range().start).0
    }

    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }
}

pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
