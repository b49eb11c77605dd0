//! Horizontal bar graphs, scaled to the page.

use super::{Page, Role, styled};

/// Fewer columns than this are no graph, so figures give way, or each bar gets its own line.
const LEAST_ROOM: usize = 5;

pub struct Bar {
    /// A label, then figures. All are set to the right.
    pub cells: Vec<String>,
    pub amount: f64,
}

/// Draws the bars and returns what one `*` stands for. With `whole`, that is a whole number.
pub fn draw(page: &mut Page, bars: &[Bar], whole: bool) -> f64 {
    let columns = bars.first().map_or(0, |bar| bar.cells.len());
    let widest = |column: usize| bars.iter().map(|bar| bar.cells[column].len()).max().unwrap_or(0);
    let mut shown: Vec<(usize, usize)> =
        (0..columns).map(|column| (column, widest(column))).collect();
    let room = |shown: &[(usize, usize)]| {
        page.width.saturating_sub(shown.iter().map(|(_, width)| width + 2).sum())
    };
    while room(&shown) < LEAST_ROOM && shown.len() > 2 {
        shown.remove(1);
    }
    let is_stacked = room(&shown) < LEAST_ROOM;
    let longest = if is_stacked { page.width } else { room(&shown) };
    let exact = bars.iter().map(|bar| bar.amount).fold(0.0, f64::max) / longest as f64;
    let per_star = if whole { exact.ceil().max(1.0) } else { exact };
    for bar in bars {
        let cells: Vec<String> =
            shown.iter().map(|&(column, width)| format!("{:>width$}", bar.cells[column])).collect();
        // What occurred is never an empty bar.
        let stars =
            if bar.amount > 0.0 { ((bar.amount / per_star).round() as usize).max(1) } else { 0 };
        let (figures, bar) = (cells.join("  "), Role::Picture.of("*".repeat(stars)));
        if is_stacked {
            page.say(figures.trim_start());
            page.verbatim(bar);
        } else {
            page.verbatim(styled![figures, if stars > 0 { "  " } else { "" }, bar]);
        }
    }
    per_star
}

/// A gauge such as `[####......]`, which is empty only at zero and full only at `most`.
pub fn gauge(amount: u32, most: u32, width: usize) -> String {
    let filled = (amount as usize * width).div_ceil(most.max(1) as usize);
    let filled = filled.min(width - usize::from(amount < most));
    format!("[{}{}]", "#".repeat(filled), ".".repeat(width - filled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_fit_and_a_rare_value_still_shows() {
        let bar = |amount: f64| Bar { cells: vec!["x".into(), amount.to_string()], amount };
        let mut page = Page::new(19);
        assert_eq!(draw(&mut page, &[bar(1000.0), bar(1.0), bar(0.0)], true), 100.0);
        assert_eq!(page.plain(), "x  1000  **********\nx     1  *\nx     0\n");
    }
}
