//! A line of output as words, numbers and signs.

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// In lower case, and split at `_` and where `candyBars` changes case.
    Word(String),
    Number {
        value: f64,
        places: usize,
    },
    Sign(char),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number { value, .. } = *self { Some(value) } else { None }
    }

    pub fn is(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word))
    }

    pub fn starts_with(&self, stems: &[impl AsRef<str>]) -> bool {
        self.word().is_some_and(|word| stems.iter().any(|stem| word.starts_with(stem.as_ref())))
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self, Self::Sign(sign) if signs.contains(*sign))
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number(text: &str) -> (Token, usize) {
    let mut length = usize::from(text.starts_with('-'));
    length += digits(&text[length..]);
    let may_be_grouped = length <= 3;
    while may_be_grouped && text[length..].starts_with(',') && digits(&text[length + 1..]) == 3 {
        length += 4;
    }
    let places = text[length..].strip_prefix('.').map_or(0, digits);
    length += places + usize::from(places > 0);
    (
        Token::Number {
            value: text[..length].replace(',', "").parse().unwrap_or(f64::MAX),
            places,
        },
        length,
    )
}

/// The length of a bracket that only dresses a label, as in `1 [quarters]` or `1 ('dime')`.
fn bracket_around_a_word(line: &str, at: usize) -> Option<usize> {
    let is_of_a_word = |found: char| found.is_alphabetic() || " '\"".contains(found);
    let (before, after) = (&line[..at], line.get(at + 1..)?);
    let encloses = |(open, close): (char, char)| {
        (line[at..].starts_with(open) && after.trim_start_matches(is_of_a_word).starts_with(close))
            || (line[at..].starts_with(close)
                && before.trim_end_matches(is_of_a_word).ends_with(open))
    };
    [('[', ']'), ('(', ')'), ('<', '>'), ('{', '}')].into_iter().any(encloses).then_some(1)
}

pub fn tokens(line: &str) -> Vec<Token> {
    let (mut rest, mut found) = (line, Vec::new());
    while let Some(first) = rest.chars().next() {
        let before = line[..line.len() - rest.len()].chars().next_back();
        let signed = "-.".contains(first)
            && digits(&rest[1..]) > 0
            && before.is_none_or(|before| " :=(".contains(before));
        let (token, length) = if first.is_ascii_digit() || signed {
            number(rest)
        } else if let Some(plural) =
            ["(s)", "(es)"].iter().find(|plural| rest.starts_with(**plural))
        {
            (Token::Sign(' '), plural.len())
        } else if let Some(length) = bracket_around_a_word(line, line.len() - rest.len()) {
            (Token::Sign(' '), length)
        } else if rest.starts_with("..") {
            // A row of dots leads from a label to its number.
            (Token::Sign(':'), rest.len() - rest.trim_start_matches('.').len())
        } else if first.is_alphabetic() {
            let mut was_lower = false;
            let ends = |next: char| {
                !next.is_alphabetic()
                    || (std::mem::replace(&mut was_lower, next.is_lowercase())
                        && next.is_uppercase())
            };
            let length = rest.find(ends).unwrap_or(rest.len());
            (Token::Word(rest[..length].to_lowercase()), length)
        } else {
            (Token::Sign(first), first.len_utf8())
        };
        found.extend((!token.is_sign(" _*'\"")).then_some(token));
        rest = &rest[length..];
    }
    found
}
