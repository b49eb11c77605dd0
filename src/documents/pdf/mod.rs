//! A sheet as a PDF.

mod fonts;
mod layout;
mod shaper;

use fonts::Fonts;
use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;
use krilla::text::Font;
use layout::{Ink, Layout, PAGE};

use super::{Handout, clean};
use crate::render::errors::Explanation;

fn fill(red: u8, green: u8, blue: u8) -> Option<Fill> {
    Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() })
}

fn draw(surface: &mut Surface<'_>, mark: &Ink, fonts: &mut Fonts, embedded: &[Font; 3]) {
    match *mark {
        Ink::Text { ref text, .. } if text.trim().is_empty() => {}
        Ink::Text { x, y, style, ref text, is_heading } => {
            surface.set_stroke(None);
            surface.set_fill(if is_heading { fill(0x1f, 0x38, 0x64) } else { fill(0, 0, 0) });
            let (font, text) = (embedded[style.typeface as usize].clone(), text.trim_end());
            let glyphs = fonts.glyphs(text, style.typeface);
            surface.draw_glyphs(Point::from_xy(x, y), &glyphs, font, text, style.size, false);
        }
        Ink::Frame { x, y, width, height, shaded } => {
            let mut outline = PathBuilder::new();
            Rect::from_xywh(x, y, width, height)
                .into_iter()
                .for_each(|frame| outline.push_rect(frame));
            surface.set_stroke(Some(Stroke {
                paint: rgb::Color::new(0x80, 0x80, 0x80).into(),
                width: 0.5,
                ..Stroke::default()
            }));
            surface.set_fill(fill(0xe8, 0xec, 0xf4).filter(|_| shaded));
            outline.finish().iter().for_each(|path| surface.draw_path(path));
        }
    }
}

pub fn write(handouts: &[Handout]) -> Result<Vec<u8>, Explanation> {
    const USE_WORD: &str =
        "write a `.docx` file instead: Word finds a font for it, and can save a PDF";
    let mut layout = Layout::of(handouts);
    if let Some(character) = layout.lacking {
        return Err(Explanation::new(
            format!("the PDF's font cannot show `{character}` (U+{:04X})", character as u32),
            USE_WORD,
        ));
    }
    let embedded = fonts::font_files()
        .map(|file| Font::new(file.into(), 0).expect("the embedded fonts are sound"));
    let mut document = Document::new();
    let titles: Vec<String> = handouts.iter().map(|handout| clean(&handout.title)).collect();
    document.set_metadata(Metadata::new().title(titles.join("; ")).language("en".into()));
    for marks in &layout.pages {
        let mut page =
            document.start_page_with(PageSettings::from_wh(PAGE.0, PAGE.1).unwrap_or_default());
        let mut surface = page.surface();
        marks.iter().for_each(|mark| draw(&mut surface, mark, &mut layout.fonts, &embedded));
    }
    document
        .finish()
        .map_err(|error| Explanation::new(format!("the PDF cannot be made: {error:?}"), USE_WORD))
}
