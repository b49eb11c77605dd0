//! The PDF's fonts: measuring text, wrapping it, and finding what they cannot show.

use krilla::text::KrillaGlyph;
use unicode_segmentation::UnicodeSegmentation;

use super::shaper::Shaper;

const RIGHT_TO_LEFT: [std::ops::RangeInclusive<char>; 3] =
    ['\u{590}'..='\u{8ff}', '\u{fb1d}'..='\u{fdff}', '\u{fe70}'..='\u{fefc}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    Regular,
    Bold,
    Mono,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub typeface: Typeface,
    pub size: f32,
}

impl Style {
    pub fn line_height(self) -> f32 {
        self.size * 1.35
    }
}

pub fn font_files() -> [&'static [u8]; 3] {
    [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()]
}

pub struct Fonts([Shaper; 3]);

impl Fonts {
    pub fn load() -> Self {
        Self(font_files().map(Shaper::new))
    }

    /// The first character that would be drawn as a box, or in the wrong order.
    pub fn lacks(&self, text: &str, typeface: Typeface) -> Option<char> {
        // Lines are laid out from left to right only.
        let runs_right_to_left =
            |character: char| RIGHT_TO_LEFT.iter().any(|block| block.contains(&character));
        text.chars().find(|&character| {
            !self.0[typeface as usize].has(character) || runs_right_to_left(character)
        })
    }

    pub fn glyphs(&mut self, text: &str, typeface: Typeface) -> Vec<KrillaGlyph> {
        self.0[typeface as usize].glyphs(text)
    }

    pub fn width(&mut self, text: &str, style: Style) -> f32 {
        let glyphs = self.glyphs(text, style.typeface);
        glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>() * style.size
    }

    /// Breaks at spaces, and inside a word that is wider than a whole line.
    pub fn wrap(&mut self, text: &str, style: Style, room: f32) -> Vec<String> {
        let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
        for word in text.split_inclusive(' ') {
            let fits_a_line = self.width(word.trim_end(), style) <= room;
            let pieces: Vec<&str> =
                if fits_a_line { vec![word] } else { word.graphemes(true).collect() };
            for piece in pieces {
                if used + self.width(piece.trim_end(), style) > room && !line.is_empty() {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line += piece;
                used += self.width(piece, style);
            }
        }
        lines.push(line);
        lines
    }
}
