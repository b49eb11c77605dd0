//! Tables that fit the page: columns wrap, and on a very narrow page rows become lists.

use super::page::{mark_commands, wrap};
use super::{Page, Role, Styled, styled};

/// The second is for a page that has no room for the first.
const GUTTERS: [usize; 2] = [2, 1];
/// A column of words is not squeezed below this.
const NARROWEST_COLUMN: usize = 12;

pub struct Table {
    /// All empty for a table without a heading row.
    headings: Vec<Styled>,
    is_numeric: Vec<bool>,
    rows: Vec<Vec<Styled>>,
}

impl Table {
    /// A heading that starts with `>` is a column of numbers, set to the right.
    pub fn new(headings: &[&str]) -> Self {
        Self {
            headings: headings
                .iter()
                .map(|heading| Role::Faint.of(heading.trim_start_matches('>')))
                .collect(),
            is_numeric: headings.iter().map(|heading| heading.starts_with('>')).collect(),
            rows: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: Vec<Styled>) {
        self.rows.push(cells);
    }

    fn widths(&self, page_width: usize, gutter: usize) -> Option<Vec<usize>> {
        let widest = |column: usize| {
            self.rows.iter().chain([&self.headings]).map(|row| row[column].width()).max()
        };
        let mut widths: Vec<usize> = (0..self.headings.len())
            .map(|column| widest(column).unwrap_or(0).min(page_width))
            .collect();
        while widths.iter().sum::<usize>() + gutter * (widths.len() - 1) > page_width {
            let wrappable =
                widths.iter_mut().zip(&self.is_numeric).filter(|(_, numeric)| !**numeric);
            *wrappable
                .map(|(width, _)| width)
                .max()
                .filter(|width| **width > NARROWEST_COLUMN)? -= 1;
        }
        Some(widths)
    }

    pub fn draw(self, page: &mut Page) {
        let fit = |gutter| Some((self.widths(page.width, gutter)?, gutter));
        let Some((widths, gutter)) = GUTTERS.into_iter().find_map(fit) else {
            return self.draw_as_list(page);
        };
        let has_headings = self.headings.iter().any(|heading| heading.width() > 0);
        for row in has_headings.then_some(&self.headings).into_iter().chain(&self.rows) {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(cell, &width)| wrap(mark_commands(vec![cell.clone()]), width));
            let cells: Vec<Vec<Vec<Styled>>> = cells.collect();
            for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let (mut pieces, mut padding) = (Vec::new(), 0);
                for (column, cell) in cells.iter().enumerate() {
                    let part = cell.get(line).cloned().unwrap_or_default();
                    let used: usize = part.iter().map(Styled::width).sum();
                    let spare = widths[column].saturating_sub(used);
                    let before = if self.is_numeric[column] { spare } else { 0 };
                    padding += before;
                    if used > 0 {
                        pieces.push(" ".repeat(std::mem::take(&mut padding)).into());
                        pieces.extend(part);
                    }
                    padding += spare - before + gutter;
                }
                page.verbatim(pieces);
            }
        }
    }

    fn draw_as_list(self, page: &mut Page) {
        for row in self.rows {
            let mut cells = self.headings.iter().zip(row).filter(|(_, cell)| cell.width() > 0).map(
                |(heading, cell)| {
                    let label = if heading.width() > 0 {
                        format!("{}: ", heading.text())
                    } else {
                        String::new()
                    };
                    styled![Role::Faint.of(label), cell]
                },
            );
            page.say(cells.next().unwrap_or_default());
            cells.for_each(|cell| page.hang("  ", cell));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(width: usize) -> String {
        let (mut table, mut page) = (Table::new(&["name", ">cost"]), Page::new(width));
        table.row(styled!["a very large panda", "1,500"]);
        table.row(styled!["kazoo", "75"]);
        table.draw(&mut page);
        page.plain()
    }

    #[test]
    fn a_table_wraps_and_then_becomes_a_list() {
        assert_eq!(
            drawn(20),
            "name            cost\na very large   1,500\npanda\nkazoo             75\n"
        );
        assert!(drawn(18).contains("a very large 1,500"));
        assert_eq!(
            drawn(14),
            "name: a very\nlarge panda\n  cost: 1,500\nname: kazoo\n  cost: 75\n"
        );
    }
}
