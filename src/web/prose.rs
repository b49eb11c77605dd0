//! The paragraphs, lists and code in what a teacher wrote.

use super::protocol::Block;

const FENCE: &str = "```";

/// The number of a list's item, if it has one, and its text.
fn item(line: &str) -> Option<(Option<u32>, &str)> {
    let (marker, text) = line.trim_start().split_once(' ')?;
    if matches!(marker, "-" | "*" | "•") {
        return Some((None, text));
    }
    let number = marker.strip_suffix(['.', ')'])?.parse().ok()?;
    Some((Some(number), text))
}

fn indented(line: &str) -> Option<&str> {
    line.strip_prefix("    ").or_else(|| line.strip_prefix('\t'))
}

/// As in Markdown, code is fenced or indented. A paragraph keeps its line ends, as in the terminal.
pub fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = text.lines().map(str::trim_end).peekable();
    let is_fence = |line: &str| line.trim_start().starts_with(FENCE);
    while let Some(line) = lines.next() {
        if is_fence(line) {
            let code: Vec<&str> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
            blocks.push(Block::Code { text: code.join("\n") });
        } else if let Some(first) = indented(line) {
            let mut code = first.to_owned();
            while let Some(next) = lines.next_if(|next| next.is_empty() || indented(next).is_some())
            {
                code = code + "\n" + indented(next).unwrap_or_default();
            }
            blocks.push(Block::Code { text: code.trim_end().to_owned() });
        } else if let Some((first, text)) = item(line) {
            let mut items = vec![text.to_owned()];
            let goes_on =
                |next: &&str| !is_fence(next) && (item(next).is_some() || next.starts_with(' '));
            while let Some(next) = lines.next_if(goes_on) {
                match (item(next), items.last_mut()) {
                    (None, Some(last)) => *last = format!("{last} {}", next.trim_start()),
                    (found, _) => items.extend(found.map(|(_, text)| text.to_owned())),
                }
            }
            blocks.push(Block::List { first, items });
        } else if !line.is_empty() {
            let mut text = line.to_owned();
            let is_plain = |next: &&str| {
                !next.is_empty()
                    && !is_fence(next)
                    && item(next).is_none()
                    && indented(next).is_none()
            };
            while let Some(next) = lines.next_if(is_plain) {
                text = text + "\n" + next;
            }
            blocks.push(Block::Paragraph { text });
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::{Block, blocks};

    #[test]
    fn paragraphs_lists_and_code_are_kept() {
        let text = "Ask for\na price.\n2. Add\n   tax.\n3) Print:\n```python\n- 1\n\n  x\n```\n- a\n\n    if x:\n\n        y\n\nEnd";
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
        let expected = [
            Block::Paragraph { text: "Ask for\na price.".into() },
            Block::List { first: Some(2), items: owned(&["Add tax.", "Print:"]) },
            Block::Code { text: "- 1\n\n  x".into() },
            Block::List { first: None, items: owned(&["a"]) },
            Block::Code { text: "if x:\n\n    y".into() },
            Block::Paragraph { text: "End".into() },
        ];
        assert_eq!(blocks(text), expected);
    }
}
