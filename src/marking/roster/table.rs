//! A CSV file as a spreadsheet saves it, of which single cells can be changed.

use std::borrow::Cow;

use super::cells::{self, CellRanges};
use super::spelling::plain;
use crate::limits::Limit;
use crate::limits::marking::MOST_ROWS_ABOVE;
use crate::render::errors::{Explanation, explain};

pub struct Spreadsheet {
    text: String,
    pub delimiter: u8,
    /// As they are written, and in [`plain`] form.
    pub headings: Vec<String>,
    pub plain_headings: Vec<String>,
    rows: Vec<CellRanges>,
}

impl Spreadsheet {
    /// `is_heading` is given a row and the one below it. `None` if it accepts none.
    pub fn read(
        text: String,
        is_heading: impl Fn(&[String], &[String]) -> bool,
    ) -> Result<Option<Self>, Explanation> {
        let headings_with = |delimiter: u8| {
            let values = |row: CellRanges| {
                row.into_iter()
                    .map(|cell| cells::value(&text[cell]).into_owned())
                    .collect::<Vec<String>>()
            };
            let rows = cells::rows(&text, delimiter).map_while(Result::ok).map(values).enumerate();
            let rows: Vec<_> = rows
                .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
                .take(MOST_ROWS_ABOVE)
                .collect();
            let below = |index: usize| rows.get(index + 1).map_or(&[][..], |(_, row)| row);
            let found = (0..rows.len()).find(|&index| {
                rows[index].1.len() > 1 && is_heading(&rows[index].1, below(index))
            })?;
            Some((delimiter, rows[found].clone()))
        };
        let cells_with = |delimiter: u8| {
            text.bytes().filter(|&byte| [delimiter, b'\n', b'\r'].contains(&byte)).count()
        };
        let delimiters = [b'|', b'\t', b';', b','];
        delimiters
            .into_iter()
            .try_for_each(|delimiter| Limit::TableCells.check(cells_with(delimiter)))
            .map_err(|limit| explain(&limit.into()))?;
        let found = delimiters
            .into_iter()
            .filter_map(headings_with)
            .max_by_key(|(_, (_, headings))| headings.len());
        let Some((delimiter, (above, headings))) = found else { return Ok(None) };
        let rows = cells::rows(&text, delimiter)
            .skip(above + 1)
            .collect::<Result<Vec<CellRanges>, usize>>()
            .map_err(|offset| {
                Explanation::new(
                    format!("a quote on line {} is never closed", line_at(&text, offset)),
                    "save it as CSV again",
                )
            })?;
        let plain_headings = headings.iter().map(|heading| plain(heading)).collect();
        Ok(Some(Self { text, delimiter, headings, plain_headings, rows }))
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        0..self.rows.len()
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].len()
    }

    /// The line on which each row starts.
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().scan((0, 1), |(from, line), row| {
            *line += line_at(&self.text[*from..], row[0].start - *from) - 1;
            *from = row[0].start;
            Some(*line)
        })
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.plain_headings.iter().position(|found| found == heading)
    }

    pub fn cell(&self, row: usize, column: usize) -> Cow<'_, str> {
        self.rows[row]
            .get(column)
            .map(|cell| cells::value(&self.text[cell.clone()]))
            .unwrap_or_default()
    }

    /// The text with new cells in one column, and every other byte as it was. They are in row order.
    pub fn with_cells(&self, column: usize, cells: &[(usize, String)]) -> String {
        let (mut text, mut copied, delimiter) =
            (String::new(), 0, char::from(self.delimiter).to_string());
        for (row, value) in cells {
            let row = &self.rows[*row];
            let end = row.last().map_or(0, |cell| cell.end);
            let cell = row.get(column).cloned().unwrap_or(end..end);
            let quote = if self.text[cell.clone()].starts_with('"') || value.contains(&delimiter) {
                "\""
            } else {
                ""
            };
            let padding = delimiter.repeat((column + 1).saturating_sub(row.len()));
            text.extend([&self.text[copied..cell.start], &padding, quote, value, quote]);
            copied = cell.end;
        }
        text + &self.text[copied..]
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count().max(text[..offset].matches('\r').count()) + 1
}
