//! What is left of a Python program without its names, comments and spacing.

use std::collections::{BTreeSet, HashMap};

use super::lexer::{Lexer, Quotes, Token, TokenKind};
use crate::text::typography::words_in;

#[derive(Debug, Default, PartialEq)]
pub struct Skeleton {
    /// Each name is a number, by where it first stands, and all texts are alike.
    pub tokens: Vec<String>,
    /// Those in its texts. Replacing a name everywhere changes some of these too.
    pub words: BTreeSet<String>,
}

#[derive(Default)]
struct Reader<'a> {
    names: HashMap<&'a str, usize>,
    skeleton: Skeleton,
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    Lexer { text, is_script: false, joins_lines: false }.tokens(0)
}

impl<'a> Reader<'a> {
    fn read(&mut self, token: Token<'a>) {
        let spelling = match (token.kind, Quotes::opening(token.text)) {
            (TokenKind::Name, _) => {
                let next = self.names.len();
                format!("name {}", self.names.entry(token.text).or_insert(next))
            }
            (TokenKind::Text, Some(quotes)) => {
                self.read_text(&token.text[quotes.opening..], quotes.is_formatted);
                "a text".to_owned()
            }
            _ => token.text.to_owned(),
        };
        self.skeleton.tokens.push(spelling);
    }

    fn read_text(&mut self, inside: &'a str, is_formatted: bool) {
        for (index, part) in inside.split(['{', '}']).enumerate() {
            if is_formatted && index % 2 == 1 {
                tokens(part).for_each(|token| self.read(token));
            } else {
                self.skeleton.words.extend(words_in(part).map(str::to_lowercase));
            }
        }
    }
}

impl Skeleton {
    pub fn of(text: &str) -> Self {
        let (all, mut reader): (Vec<Token<'_>>, _) = (tokens(text).collect(), Reader::default());
        for line in all.split(|token| token.kind == TokenKind::Newline) {
            // A text that stands alone is a comment too.
            if !matches!(line, [only] if only.kind == TokenKind::Text) {
                line.iter().for_each(|token| reader.read(*token));
            }
        }
        reader.skeleton
    }
}

#[cfg(test)]
mod tests {
    use super::Skeleton;

    #[test]
    fn only_names_comments_and_spacing_are_lost() {
        let first = "total = 0\nfor n in range(3):\n    total += n\nprint(f'Sum: {total:>4}')\n";
        let renamed = "\"\"\"Mine.\"\"\"\ns=0 # sum\n\nfor i in range( 3 ):\n\ts+=i\nprint(f\"Sum:  {s:>4}\")";
        assert_eq!(Skeleton::of(first), Skeleton::of(renamed));
        for (old, new) in [("3", "4"), ("+= n", "-= n"), ("+= n", "+= total"), ("Sum", "All")] {
            assert_ne!(Skeleton::of(first), Skeleton::of(&first.replace(old, new)), "{new}");
        }
    }
}
