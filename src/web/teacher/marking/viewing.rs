//! How a handed-in file is shown. Its first bytes decide, so no name can make it run as a page.

use super::word;
use crate::dialogue::highlight;
use crate::limits::page::{LONGEST_SPAN, MOST_SHOWN_BYTES};
use crate::render::Role;
use crate::running::Language;
use crate::text::typography::revealed;
use crate::text::{decode, has_extension, shortened};
use crate::web::protocol::{FileView, LogLine};

const PICTURES: [(&[u8], &str); 3] =
    [(b"\x89PNG\r\n", "image/png"), (b"\xff\xd8\xff", "image/jpeg"), (b"GIF8", "image/gif")];

/// A piece, such as a long text, may go on over several lines.
pub fn in_lines(pieces: impl IntoIterator<Item = (Role, String)>) -> Vec<LogLine> {
    let mut lines = vec![LogLine::default()];
    for (role, piece) in pieces {
        for (index, part) in piece.split('\n').enumerate() {
            if index > 0 {
                lines.push(LogLine::default());
            }
            let part = shortened(revealed(part.trim_end_matches('\r')), LONGEST_SPAN);
            let Some(LogLine { spans, .. }) = lines.last_mut() else { continue };
            match spans.last_mut() {
                Some((last, text)) if *last == role => text.push_str(&part),
                _ => spans.push((role, part)),
            }
        }
    }
    lines
}

fn listing(text: &str, is_code: bool) -> Vec<LogLine> {
    let text = text.trim_end();
    let (shown, rest) = text.split_at(text.floor_char_boundary(MOST_SHOWN_BYTES));
    let mut pieces: Vec<(Role, String)> = match is_code {
        true => highlight::roles(shown).collect(),
        false => vec![(Role::Plain, shown.to_owned())],
    };
    if !rest.is_empty() {
        pieces.push((Role::Warning, "\n... Save the file to read the rest.".into()));
    }
    in_lines(pieces)
}

pub fn view_of(name: &str, bytes: &[u8]) -> FileView {
    if let Some((_, media_type)) = PICTURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        FileView::Picture { media_type: (*media_type).to_owned() }
    } else if bytes.starts_with(b"%PDF-") {
        FileView::Pdf
    } else if let Some(text) = word::text_of(bytes) {
        let caution = "These are only its words. Save it to see its layout and pictures.\n";
        let lines = [in_lines([(Role::Faint, caution.into())]), listing(&text, false)].concat();
        FileView::Prose { lines }
    } else if let Ok(text) = decode(bytes) {
        let can_run = Language::of(name) == Some(Language::Python);
        FileView::Text { lines: listing(&text, can_run || has_extension(name, "fair")), can_run }
    } else {
        FileView::Other { why: "This page cannot show it. Save it, and open it from there.".into() }
    }
}
