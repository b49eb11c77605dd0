//! Small pieces of English.

use std::fmt::Display;
use std::time::Duration;

pub use crate::text::shortened;

/// How much of a user's text a message repeats.
const LONGEST_QUOTE: usize = 60;
const MOST_LISTED: usize = 10;

/// For the few words that differ between the terminal and the page.
pub const fn here<'a>(in_a_terminal: &'a str, on_the_page: &'a str) -> &'a str {
    if cfg!(target_family = "wasm") { on_the_page } else { in_a_terminal }
}

/// What drops an open block.
pub const STOP: &str = here("Ctrl-C", "Stop");

/// A number with commas between the thousands of its whole part.
pub fn number(value: impl Display) -> String {
    let text = value.to_string();
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let mut grouped = String::new();
    for (index, digit) in whole.char_indices() {
        let follows_digit = grouped.ends_with(|last: char| last.is_ascii_digit());
        if follows_digit && (whole.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped + fraction
}

pub fn decimal(value: f64, places: usize) -> String {
    number(format_args!("{value:.places$}"))
}

/// Marks and scores have up to two places.
pub fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

pub fn score(value: f64) -> String {
    rounded(value).to_string()
}

/// `1 roll`, `2 rolls`, `3 inches`.
pub fn counted(amount: impl Display, noun: &str) -> String {
    let amount = number(amount);
    let ending = match amount.as_str() {
        "1" => "",
        _ if noun.ends_with("ch") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{amount} {noun}{ending}")
}

/// `a, b or c`, where `last` is the word before the last item.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// `a, b and 3 more`.
pub fn some_of(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let more = items
        .len()
        .checked_sub(MOST_LISTED)
        .filter(|&more| more > 0)
        .map(|more| format!("{} more", number(more)));
    listed(items.take(MOST_LISTED).map(|item| item.to_string()).chain(more), "and")
}

/// A file's name as a command takes it.
pub fn file_name(name: &str) -> String {
    match name {
        _ if name.contains('"') => format!("'{name}'"),
        _ if name.contains([' ', ';', '#', '\'']) => format!("\"{name}\""),
        _ => name.to_owned(),
    }
}

/// Something that was or can be typed, in backticks.
pub fn code(text: impl Display) -> String {
    format!("`{}`", shortened(text, LONGEST_QUOTE))
}

/// The system's message, without its error number.
pub fn reason(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

/// `a moment ago`, `3 hours ago`.
pub fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")]
        .map(|(seconds, unit)| (age.as_secs() / seconds, unit));
    let largest = units.into_iter().find(|(amount, _)| *amount > 0);
    largest.map_or("a moment ago".to_owned(), |(amount, unit)| {
        format!("{} ago", counted(amount, unit))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_well() {
        assert_eq!(
            [number(999), number(-100_000), decimal(1231.509, 1)],
            ["999", "-100,000", "1,231.5"]
        );
        assert_eq!([counted(1, "inch"), counted(0, "inch")], ["1 inch", "0 inches"]);
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!([score(0.1 + 0.2), score(4.0)], ["0.3", "4"]);
    }

    #[test]
    fn only_the_whole_part_is_grouped() {
        assert_eq!(
            [12.5, 0.25, 1.0, 1.5, 100.75, 1234.5].map(|worth| counted(score(worth), "mark")),
            ["12.5 marks", "0.25 marks", "1 mark", "1.5 marks", "100.75 marks", "1,234.5 marks"]
        );
        assert_eq!(decimal(-1234.56789, 5), "-1,234.56789");
    }
}
