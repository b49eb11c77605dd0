//! Colouring a line while it is typed, when it is rarely complete enough to parse.

use crate::language::{KEYWORDS, table};
use crate::render::{Role, Theme};
use crate::text::typography::visible;

pub fn highlight(line: &str, theme: Theme) -> String {
    let (mut painted, mut rest, mut starts_statement, mut in_message) =
        (String::new(), line, true, false);
    while let Some(first) = rest.chars().next() {
        let to_line_end = rest.find('\n').unwrap_or(rest.len());
        let word =
            rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len());
        let follows_digit =
            line[..line.len() - rest.len()].ends_with(|last: char| last.is_ascii_digit());
        let (length, role) = match first {
            '\n' => (1, Role::Plain),
            _ if in_message => (to_line_end, Role::Good),
            '#' => (to_line_end, Role::Faint),
            '"' | '\'' if !follows_digit => {
                (rest[1..to_line_end].find(first).map_or(to_line_end, |end| end + 2), Role::Good)
            }
            '0'..='9' => (word, Role::Warning),
            _ if word == 0 => (first.len_utf8(), Role::Plain),
            _ if starts_statement && table::find(&rest[..word]).is_some() => (word, Role::Command),
            _ if KEYWORDS.contains(&&*rest[..word].to_lowercase()) => (word, Role::Picture),
            _ => (word, Role::Plain),
        };
        let (token, after) = rest.split_at(length);
        let safe: String = token
            .chars()
            .map(|found| if found.is_whitespace() { found } else { visible(found) })
            .collect();
        theme.paint(role, &safe, &mut painted);
        in_message =
            role == Role::Command && table::find(token).is_some_and(table::Spec::takes_any_text);
        starts_statement = matches!(first, ';' | '\n') || (starts_statement && first == ' ');
        rest = after;
    }
    painted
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
