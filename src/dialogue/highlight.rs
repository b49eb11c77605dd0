//! Colouring a line while it is typed, when it is rarely complete enough to parse.

use crate::language::{Lexeme, lexemes};
use crate::render::{Role, Theme};
use crate::text::typography::visible;

/// The pieces of a line, each with as many characters as were typed.
pub fn roles(line: &str) -> impl Iterator<Item = (Role, String)> {
    lexemes(line).map(|(lexeme, token)| {
        let role = match lexeme {
            Lexeme::Command => Role::Command,
            Lexeme::Keyword => Role::Picture,
            Lexeme::Number => Role::Warning,
            Lexeme::Text => Role::Good,
            Lexeme::Comment => Role::Faint,
            Lexeme::Name | Lexeme::Separator | Lexeme::Other => Role::Plain,
        };
        let safe: String = token
            .chars()
            .map(|found| if found.is_whitespace() { found } else { visible(found) })
            .collect();
        (role, safe)
    })
}

pub fn highlight(line: &str, theme: Theme) -> String {
    roles(line).map(|(role, text)| theme.painted(role, &text)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, token_soup};

    #[test]
    fn a_command_word_and_a_comment_stand_out() {
        let theme = Theme::new(true);
        let expected =
            theme.painted(Role::Command, "bank") + " " + &theme.painted(Role::Faint, "# roll");
        assert_eq!(highlight("bank # roll", theme), expected);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn highlighting_keeps_the_text(line in token_soup()) {
            prop_assert_eq!(highlight(&line, Theme::PLAIN), line);
        }
    }
}
