//! Algorithm sheets as Markdown, Word and PDF.

mod markdown;
#[cfg(feature = "documents")]
mod pdf;
#[cfg(feature = "documents")]
mod word;

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::render::errors::Explanation;
use crate::render::sheet::Part;
use crate::text::has_extension;
use crate::text::typography::visible;

/// One sheet, which starts a page.
pub struct Handout {
    pub title: String,
    /// The labelled lines at the top. An empty one is left to be written in.
    pub details: [(&'static str, String); 3],
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Word,
    Pdf,
}

/// The share of a test table's width that each column takes, in percent.
#[cfg(feature = "documents")]
const TEST_COLUMNS: [usize; 4] = [9, 28, 31, 32];

impl Format {
    pub fn of(path: &Path) -> Result<Self, Explanation> {
        let formats = [("docx", Self::Word), ("pdf", Self::Pdf), ("md", Self::Markdown)];
        let found = formats.into_iter().find(|(extension, _)| has_extension(path, extension));
        found.map(|(_, format)| format).ok_or_else(|| {
            Explanation::new(
                format!("the name {} does not say which format to write", path.display()),
                "end it with `.docx`, `.pdf` or `.md`",
            )
        })
    }

    pub fn write(self, handouts: &[Handout]) -> Result<Vec<u8>, Explanation> {
        match self {
            Self::Markdown => Ok(markdown::write(handouts).into_bytes()),
            #[cfg(feature = "documents")]
            Self::Word => word::write(handouts),
            #[cfg(feature = "documents")]
            Self::Pdf => pdf::write(handouts),
            #[cfg(not(feature = "documents"))]
            Self::Word | Self::Pdf => Err(Explanation::new(
                "this build cannot write Word or PDF",
                "write a `.md` file, or install it again without `--no-default-features`",
            )),
        }
    }
}

/// One line of a user's text, with accents composed and nothing that a document cannot hold.
fn clean(text: &str) -> String {
    let safe = |character| match character {
        '\n' | '\t' => ' ',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        other => visible(other),
    };
    text.nfc().map(safe).collect()
}
