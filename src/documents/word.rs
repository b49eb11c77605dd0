//! A sheet as a Word document, with real styles, lists and tables.

use std::io::Cursor;

use docx_rs::*;

use super::{Handout, TEST_COLUMNS, clean};
use crate::render::errors::Explanation;
use crate::render::sheet::{Part, TEST_HEADINGS};

/// Lengths are in twentieths of a point: US Letter, with margins of an inch.
const PAGE: (u32, u32) = (12_240, 15_840);
const MARGIN: i32 = 1_440;
const TEXT_WIDTH: usize = 9_360;
const LINE_HEIGHT: f32 = 360.0;
const BULLETS: usize = 2;
const INK: &str = "1F3864";
const SHADE: &str = "E8ECF4";

fn font(name: &str) -> RunFonts {
    RunFonts::new().ascii(name).hi_ansi(name).cs(name)
}

fn styled_document() -> Docx {
    let style = |id: &str, name: &str, before: u32, after: u32| {
        let spacing = LineSpacing::new().before(before).after(after);
        Style::new(id, StyleType::Paragraph).name(name).based_on("Normal").line_spacing(spacing)
    };
    let bullet = Level::new(
        0,
        Start::new(1),
        NumberFormat::new("bullet"),
        LevelText::new("•"),
        LevelJc::new("left"),
    );
    let bullet = bullet.indent(Some(360), Some(SpecialIndentType::Hanging(260)), None, None);
    Docx::new()
        .page_size(PAGE.0, PAGE.1)
        .page_margin(PageMargin::new().top(MARGIN).bottom(MARGIN).left(MARGIN).right(MARGIN))
        .default_fonts(font("Calibri"))
        .default_size(22)
        .add_style(style("Heading1", "heading 1", 0, 160).size(36).bold().color(INK).outline_lvl(0))
        .add_style(
            style("Heading2", "heading 2", 220, 80).size(26).bold().color(INK).outline_lvl(1),
        )
        .add_style(style("BodyText", "Body Text", 0, 60))
        .add_style(style("ListBullet", "List Bullet", 0, 40))
        .add_style(style("TableText", "Table Text", 30, 30).size(20))
        .add_style(style("Code", "Code", 0, 0).size(19).fonts(font("Courier New")))
        .add_abstract_numbering(AbstractNumbering::new(BULLETS).add_level(bullet))
        .add_numbering(Numbering::new(BULLETS, BULLETS))
}

fn paragraph(style: &str, text: &str) -> Paragraph {
    Paragraph::new().style(style).add_run(Run::new().add_text(clean(text)))
}

fn cell(text: &str, percent: usize, is_label: bool, keeps_with_next: bool) -> TableCell {
    let run = Run::new().add_text(clean(text));
    let text = Paragraph::new()
        .style("TableText")
        .keep_next(keeps_with_next)
        .add_run(if is_label { run.bold() } else { run });
    let cell =
        TableCell::new().width(TEXT_WIDTH * percent / 100, WidthType::Dxa).add_paragraph(text);
    if is_label { cell.shading(Shading::new().fill(SHADE)) } else { cell }
}

fn row(cells: impl IntoIterator<Item = TableCell>, lines: usize) -> TableRow {
    let row = TableRow::new(cells.into_iter().collect()).cant_split();
    row.row_height(lines as f32 * LINE_HEIGHT).height_rule(HeightRule::AtLeast)
}

fn table(rows: impl IntoIterator<Item = TableRow>, percents: &[usize]) -> Table {
    Table::new(rows.into_iter().collect())
        .set_grid(percents.iter().map(|percent| TEXT_WIDTH * percent / 100).collect())
        .width(TEXT_WIDTH, WidthType::Dxa)
        .layout(TableLayoutType::Fixed)
        .margins(TableCellMargins::new().margin(0, 100, 0, 100))
}

fn add_part(document: Docx, part: &Part) -> Docx {
    match part {
        Part::Heading(text) => document.add_paragraph(paragraph("Heading2", text).keep_next(true)),
        Part::Paragraph(text) => {
            text.lines().map(|line| paragraph("BodyText", line)).fold(document, Docx::add_paragraph)
        }
        Part::Bullets(items) => {
            let bullet = |item: &String| {
                paragraph("ListBullet", item)
                    .numbering(NumberingId::new(BULLETS), IndentLevel::new(0))
            };
            items.iter().map(bullet).fold(document, Docx::add_paragraph)
        }
        Part::Tests(tests) => {
            let heading = row(
                TEST_HEADINGS
                    .iter()
                    .zip(TEST_COLUMNS)
                    .map(|(text, width)| cell(text, width, true, true)),
                1,
            );
            let rows = tests.iter().enumerate().map(|(index, test)| {
                let cells = test
                    .iter()
                    .zip(TEST_COLUMNS)
                    .map(|(text, width)| cell(text, width, false, index + 1 < tests.len()));
                row(cells, if test[1].is_empty() { 2 } else { 1 })
            });
            document.add_table(table([heading].into_iter().chain(rows), &TEST_COLUMNS))
        }
        Part::Code(code) => {
            let count = code.lines().count();
            let lines = code
                .lines()
                .enumerate()
                .map(|(index, line)| paragraph("Code", line).keep_next(index + 1 < count));
            lines.fold(document, Docx::add_paragraph)
        }
        Part::Space(lines) => {
            document.add_table(table([row([cell("", 100, false, false)], *lines)], &[100]))
        }
    }
}

pub fn write(handouts: &[Handout]) -> Result<Vec<u8>, Explanation> {
    let mut document = styled_document();
    for (index, handout) in handouts.iter().enumerate() {
        let details = handout.details.iter().map(|(label, value)| {
            row([cell(label, 22, true, true), cell(value, 78, false, true)], 1)
        });
        let title =
            paragraph("Heading1", &handout.title).keep_next(true).page_break_before(index > 0);
        document = handout
            .parts
            .iter()
            .fold(document.add_paragraph(title).add_table(table(details, &[22, 78])), add_part);
    }
    if let Some(Part::Space(_)) = handouts.last().and_then(|handout| handout.parts.last()) {
        // Word wants a paragraph after the last table.
        document = document.add_paragraph(Paragraph::new());
    }
    let mut bytes = Cursor::new(Vec::new());
    let packed = document.build().pack(&mut bytes);
    packed.map_err(|error| {
        Explanation::new(format!("the document cannot be made: {error}"), "try `.pdf` or `.md`")
    })?;
    Ok(bytes.into_inner())
}
