//! What is left of a Python program without its names, comments and spacing.

use std::collections::HashMap;

use super::lexer::{Lexer, Quotes, Token, TokenKind};

/// Numbers each name by where it first stands.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    fn numbered(&mut self, name: &'a str) -> String {
        let next = self.0.len();
        format!("name {}", self.0.entry(name).or_insert(next))
    }

    fn spell(&mut self, token: Token<'a>) -> String {
        match (token.kind, Quotes::opening(token.text)) {
            (TokenKind::Name, _) => self.numbered(token.text),
            (TokenKind::Text, Some(quotes)) => {
                let inside = token.text[quotes.opening..].trim_end_matches(['"', '\'']);
                let mut spelt = String::from('"');
                for (index, part) in inside.split(['{', '}']).enumerate() {
                    match quotes.is_formatted && index % 2 == 1 {
                        true => spelt.extend(tokens(part).map(|token| self.spell(token))),
                        false => spelt.extend(part.split_whitespace()),
                    }
                }
                spelt
            }
            _ => token.text.to_owned(),
        }
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    Lexer { text, is_script: false, joins_lines: false }.tokens(0)
}

/// Its tokens, spelt alike in all programs that differ in nothing else.
pub fn skeleton(text: &str) -> Vec<String> {
    let (all, mut names): (Vec<Token<'_>>, _) = (tokens(text).collect(), Names::default());
    let mut spelt = Vec::new();
    for line in all.split(|token| token.kind == TokenKind::Newline) {
        // A text that stands alone is a comment too.
        if !matches!(line, [only] if only.kind == TokenKind::Text) {
            spelt.extend(line.iter().map(|token| names.spell(*token)));
        }
    }
    spelt
}

#[cfg(test)]
mod tests {
    use super::skeleton;

    #[test]
    fn only_names_comments_and_spacing_are_lost() {
        let first = "total = 0\nfor n in range(3):\n    total += n\nprint(f'Sum: {total:>4}')\n";
        let renamed = "\"\"\"Mine.\"\"\"\ns=0 # sum\n\nfor i in range( 3 ):\n\ts+=i\nprint(f\"Sum:  {s:>4}\")";
        assert_eq!(skeleton(first), skeleton(renamed));
        for (old, new) in [("3", "4"), ("+= n", "-= n"), ("+= n", "+= total"), ("Sum", "All")] {
            assert_ne!(skeleton(first), skeleton(&first.replace(old, new)), "{new}");
        }
    }
}
