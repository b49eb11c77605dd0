//! Placing a sheet's text and boxes on pages. Lengths are points from the top left corner.

use super::fonts::{Fonts, Style, Typeface};
use crate::documents::{Handout, TEST_COLUMNS, clean};
use crate::render::sheet::{Part, TEST_HEADINGS};

/// US Letter.
pub const PAGE: (f32, f32) = (612.0, 792.0);
const MARGIN: f32 = 60.0;
const TEXT_WIDTH: f32 = PAGE.0 - 2.0 * MARGIN;
const TEXT_HEIGHT: f32 = PAGE.1 - 2.0 * MARGIN;
const PADDING: f32 = 4.0;
const INDENT: f32 = 14.0;
const HANDWRITING: f32 = 18.0;

const TITLE: Style = Style { typeface: Typeface::Bold, size: 17.0 };
const HEADING: Style = Style { typeface: Typeface::Bold, size: 11.5 };
const BODY: Style = Style { typeface: Typeface::Regular, size: 9.5 };
const CELL: Style = Style { typeface: Typeface::Regular, size: 8.5 };
const LABEL: Style = Style { typeface: Typeface::Bold, size: 8.5 };
const CODE: Style = Style { typeface: Typeface::Mono, size: 9.0 };

#[derive(Clone)]
pub enum Ink {
    /// `y` is the baseline.
    Text {
        x: f32,
        y: f32,
        style: Style,
        text: String,
        is_heading: bool,
    },
    Frame {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        shaded: bool,
    },
}

/// A slice of the page's width that is never split. Its marks are placed from its own top.
#[derive(Clone, Default)]
struct Strip {
    height: f32,
    marks: Vec<Ink>,
}

pub struct Layout {
    pub fonts: Fonts,
    pub pages: Vec<Vec<Ink>>,
    /// The first character that the fonts cannot show.
    pub lacking: Option<char>,
    used: f32,
}

impl Layout {
    pub fn of(handouts: &[Handout]) -> Self {
        let mut layout = Self { fonts: Fonts::load(), pages: Vec::new(), lacking: None, used: 0.0 };
        handouts.iter().for_each(|handout| layout.add(handout));
        layout
    }

    fn add(&mut self, handout: &Handout) {
        let first_page = self.pages.len();
        self.new_page();
        let mut top = self.lines(&handout.title, TITLE, 0.0);
        top.push(Strip { height: 6.0, marks: Vec::new() });
        for (label, value) in &handout.details {
            top.extend(self.row(&[(label, 22, true), (value, 78, false)], 0.0));
        }
        self.place(top, None);
        let mut heading = Vec::new();
        for part in &handout.parts {
            let strips = self.strips(part);
            if let Part::Heading(_) = part {
                heading = strips;
                continue;
            }
            let repeated = matches!(part, Part::Tests(_)).then(|| strips[0].clone());
            self.place([std::mem::take(&mut heading), strips].concat(), repeated);
        }
        let count = self.pages.len() - first_page;
        for (index, page) in self.pages[first_page..].iter_mut().enumerate() {
            let text = format!("Page {} of {count}", index + 1);
            let x = PAGE.0 - MARGIN - self.fonts.width(&text, CELL);
            page.push(Ink::Text {
                x,
                y: PAGE.1 - MARGIN / 2.0,
                style: CELL,
                text,
                is_heading: false,
            });
        }
    }

    fn strips(&mut self, part: &Part) -> Vec<Strip> {
        match part {
            Part::Heading(text) => {
                let gap = |height: f32| vec![Strip { height, marks: Vec::new() }];
                [gap(10.0), self.lines(text, HEADING, 0.0), gap(3.0)].concat()
            }
            Part::Paragraph(text) => {
                text.lines().flat_map(|line| self.lines(line, BODY, 0.0)).collect()
            }
            Part::Bullets(items) => {
                let bullets = items.iter().flat_map(|item| {
                    let mut lines = self.lines(item, BODY, INDENT);
                    lines[0].marks.insert(
                        0,
                        Ink::Text {
                            x: MARGIN + 3.0,
                            y: BODY.size,
                            style: BODY,
                            text: "•".into(),
                            is_heading: false,
                        },
                    );
                    lines
                });
                bullets.collect()
            }
            Part::Tests(tests) => {
                let mut strips = self.row(
                    &std::array::from_fn::<_, 4, _>(|at| {
                        (TEST_HEADINGS[at], TEST_COLUMNS[at], true)
                    }),
                    0.0,
                );
                for test in tests {
                    let least = if test[1].is_empty() { 2.0 * HANDWRITING } else { 0.0 };
                    strips.extend(self.row(
                        &std::array::from_fn::<_, 4, _>(|at| {
                            (test[at].as_str(), TEST_COLUMNS[at], false)
                        }),
                        least,
                    ));
                }
                strips
            }
            Part::Code(code) => {
                let lines = code.lines().flat_map(|line| {
                    let indent = self.fonts.width(" ", CODE)
                        * (line.len() - line.trim_start_matches(' ').len()) as f32;
                    self.lines(line.trim_start_matches(' '), CODE, indent.min(TEXT_WIDTH / 2.0))
                });
                lines.collect()
            }
            Part::Space(lines) => self.row(&[("", 100, false)], *lines as f32 * HANDWRITING),
        }
    }

    fn wrap(&mut self, text: &str, style: Style, room: f32) -> Vec<String> {
        let text = clean(text);
        self.lacking = self.lacking.or(self.fonts.lacks(&text, style.typeface));
        self.fonts.wrap(&text, style, room)
    }

    fn lines(&mut self, text: &str, style: Style, indent: f32) -> Vec<Strip> {
        let is_heading = style.size > BODY.size;
        let line = |text| Ink::Text { x: MARGIN + indent, y: style.size, style, text, is_heading };
        let wrapped = self.wrap(text, style, TEXT_WIDTH - indent).into_iter();
        wrapped.map(|text| Strip { height: style.line_height(), marks: vec![line(text)] }).collect()
    }

    /// Each cell is its text, its share of the width and whether it is a label.
    /// A row that is too tall for a page comes in several strips.
    fn row(&mut self, cells: &[(&str, usize, bool)], least_height: f32) -> Vec<Strip> {
        const MOST_LINES: usize = 40;
        let width_of = |percent: usize| TEXT_WIDTH * percent as f32 / 100.0;
        let style_of = |is_label: bool| if is_label { LABEL } else { CELL };
        let wrapped = cells.iter().map(|&(text, percent, is_label)| {
            self.wrap(text, style_of(is_label), width_of(percent) - 2.0 * PADDING)
        });
        let wrapped: Vec<Vec<String>> = wrapped.collect();
        let tallest = wrapped.iter().map(Vec::len).max().unwrap_or(1);
        let strips = (0..tallest).step_by(MOST_LINES).map(|first| {
            let height = ((tallest - first).min(MOST_LINES) as f32 * CELL.line_height()
                + 1.5 * PADDING)
                .max(least_height);
            let (mut x, mut marks) = (MARGIN, Vec::new());
            for (&(_, percent, is_label), lines) in cells.iter().zip(&wrapped) {
                marks.push(Ink::Frame {
                    x,
                    y: 0.0,
                    width: width_of(percent),
                    height,
                    shaded: is_label,
                });
                marks.extend(lines.iter().skip(first).take(MOST_LINES).enumerate().map(
                    |(index, text)| {
                        let y = PADDING + CELL.size * 0.9 + index as f32 * CELL.line_height();
                        Ink::Text {
                            x: x + PADDING,
                            y,
                            style: style_of(is_label),
                            text: text.clone(),
                            is_heading: false,
                        }
                    },
                ));
                x += width_of(percent);
            }
            Strip { height, marks }
        });
        strips.collect()
    }

    fn new_page(&mut self) {
        self.pages.push(Vec::new());
        self.used = 0.0;
    }

    /// Keeps a section on one page if it can. `repeated` starts each further page of it.
    fn place(&mut self, strips: Vec<Strip>, repeated: Option<Strip>) {
        let height: f32 = strips.iter().map(|strip| strip.height).sum();
        let opening: f32 = strips.iter().take(5).map(|strip| strip.height).sum();
        if self.used > 0.0
            && self.used + if height < TEXT_HEIGHT / 2.0 { height } else { opening } > TEXT_HEIGHT
        {
            self.new_page();
        }
        for strip in strips {
            if self.used + strip.height > TEXT_HEIGHT {
                self.new_page();
                repeated.iter().for_each(|heading| self.put(heading.clone()));
            }
            self.put(strip);
        }
    }

    fn put(&mut self, mut strip: Strip) {
        for Ink::Text { y, .. } | Ink::Frame { y, .. } in &mut strip.marks {
            *y += MARGIN + self.used;
        }
        self.used += strip.height;
        if let Some(page) = self.pages.last_mut() {
            page.append(&mut strip.marks);
        }
    }
}
