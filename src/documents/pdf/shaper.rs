//! Turning text into the glyphs of one font.

use std::collections::HashMap;

use krilla::text::{GlyphId, KrillaGlyph};
use rustybuzz::{Direction, Face, Script, ShapePlan, UnicodeBuffer};

/// Shaping is most of a PDF's cost, so each script is planned once, and each word shaped once.
pub struct Shaper {
    face: Face<'static>,
    plans: HashMap<Script, ShapePlan>,
    words: HashMap<String, Vec<KrillaGlyph>>,
}

impl Shaper {
    pub fn new(file: &'static [u8]) -> Self {
        let face = Face::from_slice(file, 0).expect("the embedded fonts are sound");
        Self { face, plans: HashMap::new(), words: HashMap::new() }
    }

    pub fn has(&self, character: char) -> bool {
        self.face.glyph_index(character).is_some()
    }

    /// Their lengths are shares of the font's size.
    pub fn glyphs(&mut self, text: &str) -> Vec<KrillaGlyph> {
        let (mut glyphs, mut start) = (Vec::new(), 0);
        for word in words_and_spaces(text) {
            if !self.words.contains_key(word) {
                let shaped = self.shape(word);
                self.words.insert(word.to_owned(), shaped);
            }
            glyphs.extend(self.words[word].iter().map(|glyph| KrillaGlyph {
                text_range: start + glyph.text_range.start..start + glyph.text_range.end,
                ..glyph.clone()
            }));
            start += word.len();
        }
        glyphs
    }

    fn shape(&mut self, word: &str) -> Vec<KrillaGlyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(word);
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        // Digits and signs have no script, and are set as among Latin letters.
        if buffer.script() == rustybuzz::script::UNKNOWN {
            buffer.set_script(rustybuzz::script::LATIN);
        }
        let (face, script) = (&self.face, buffer.script());
        let plan = self.plans.entry(script).or_insert_with(|| {
            ShapePlan::new(face, Direction::LeftToRight, Some(script), None, &[])
        });
        let shaped = rustybuzz::shape_with_plan(face, plan, buffer);

        let (infos, share) =
            (shaped.glyph_infos(), |units: i32| units as f32 / face.units_per_em() as f32);
        let glyphs = infos.iter().zip(shaped.glyph_positions()).map(|(info, position)| {
            // A glyph stands for the text up to the next cluster, which is what a reader copies.
            let next = infos.get(infos.partition_point(|other| other.cluster <= info.cluster));
            KrillaGlyph::new(
                GlyphId::new(info.glyph_id),
                share(position.x_advance),
                share(position.x_offset),
                share(position.y_offset),
                share(position.y_advance),
                info.cluster as usize..next.map_or(word.len(), |next| next.cluster as usize),
                None,
            )
        });
        glyphs.collect()
    }
}

fn words_and_spaces(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_inclusive(' ').flat_map(|piece| {
        let word = piece.trim_end_matches(' ');
        [word, &piece[word.len()..]]
    });
    pieces.filter(|piece| !piece.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_stand_for_all_of_the_text_in_order() {
        let mut shaper = Shaper::new(dejavu::sans::regular());
        for text in ["", " ", "office  office ", "Zoë 12 Ζωή Зоя", "q\u{323}\u{307} x"] {
            let mut ranges: Vec<_> =
                shaper.glyphs(text).into_iter().map(|glyph| glyph.text_range).collect();
            ranges.dedup();
            assert_eq!(ranges.into_iter().map(|range| &text[range]).collect::<String>(), text);
        }
    }
}
