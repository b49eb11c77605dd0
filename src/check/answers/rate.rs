//! The share of craps games won: a percentage, a fraction, or counts of wins and losses.

use super::tokens::{Token, tokens};

/// The result is at the end, after any throws.
const LAST_LINES: usize = 15;
const WON: &[&str] = &["win", "won"];
const LOST: &[&str] = &["los", "house", "casino"];
const HOUSE: &[&str] = &["house", "casino"];
const PLAYED: &[&str] = &["game", "played", "round", "simulat", "trial", "times", "total"];
const SHARE: &[&str] =
    &["percent", "probab", "rate", "chance", "odds", "ratio", "fraction", "proportion", "pct"];
const NOT_THE_RESULT: &[&str] = &[
    "theor", "expect", "exact", "true", "should", "error", "differ", "first", "come", "point",
    "edge", "second",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Rate {
    pub percent: f64,
    /// One step of the last digit that is shown, in percent.
    pub step: f64,
    pub games: Option<u64>,
    /// False if several numbers could be the result.
    pub is_sure: bool,
    pub line: String,
}

/// A number with the words that belong to it.
struct Phrase<'a> {
    value: f64,
    places: usize,
    has_percent_sign: bool,
    /// Its label, or else the words on both sides.
    words: Vec<Token>,
    /// Whether it follows `out of` or `/`.
    is_whole: bool,
    line: &'a str,
}

impl Phrase<'_> {
    fn says(&self, stems: &[&str]) -> bool {
        self.words.iter().any(|word| word.starts_with(stems))
    }
}

/// Typed input is not echoed, so a result may share its line with the prompt before it.
fn without_prompt(line: &str) -> &str {
    let asks = tokens(line)
        .first()
        .is_some_and(|word| word.is(&["enter", "input", "type", "please", "how"]));
    line.split_once(|end| end == '?' || (asks && ":>".contains(end))).map_or(line, |(_, rest)| rest)
}

fn phrases(line: &str) -> Vec<Phrase<'_>> {
    let all = tokens(without_prompt(line));
    let numbers = all.iter().enumerate().filter_map(|(at, token)| match *token {
        Token::Number { value, places } => Some((at, value, places)),
        _ => None,
    });
    let phrases = numbers.map(|(at, value, places)| {
        let linked = at > 0 && all[at - 1].is_sign(":=");
        let has_percent_sign =
            all.get(at + 1).is_some_and(|next| next.is_sign("%") || next.is(&["percent"]));
        let in_clause = |token: &&Token| token.word().is_some() && !token.is(&["and"]);
        // In `won: 4930 (49.3%)`, the share has the label of the count before it.
        let is_aside = at > 1
            && all[at - 1].is_sign("(")
            && all[at - 2].number().is_some()
            && has_percent_sign;
        let (end, linked) = if is_aside {
            (
                at - 2 - usize::from(at > 2 && all[at - 3].is_sign(":=")),
                at > 2 && all[at - 3].is_sign(":="),
            )
        } else {
            (at - usize::from(linked), linked)
        };
        // `Wins and losses together` is one label.
        let in_label = |token: &&Token| {
            in_clause(token)
                || (linked
                    && token.word().is_some()
                    && all[..end].iter().all(|token| token.number().is_none()))
        };
        let before =
            all[..end].iter().rev().skip_while(|token| token.is_sign("(%)")).take_while(in_label);
        let before: Vec<Token> = before.cloned().collect();
        let after = all[at + 1..]
            .iter()
            .skip(usize::from(has_percent_sign))
            .take_while(in_clause)
            .take(if has_percent_sign { 4 } else { 2 });
        let after: Vec<Token> = after
            .take_while(|token| has_percent_sign || !token.is(&["out", "of", "you", "the", "with"]))
            .cloned()
            .collect();
        let decides = |words: &[Token]| {
            words.iter().any(|word| word.starts_with(WON) || word.starts_with(LOST))
        };
        let is_whole =
            at > 0 && (all[at - 1].is_sign("/") || all[at - 1].is(&["of", "in", "after", "over"]));
        // In `4929 wins 5071 losses` a number's word follows it; in `won 4929 lost 5071` it leads.
        let first = all.iter().position(|token| token.starts_with(WON) || token.starts_with(LOST));
        let words_follow =
            first.is_some_and(|first| first > 0 && all[first - 1].number().is_some());
        let words = if linked {
            before
        } else if is_whole && !has_percent_sign && places == 0 {
            Vec::new()
        } else if decides(&after) && (words_follow || !decides(&before)) {
            after
        } else if decides(&before) {
            before
        } else {
            [before, after].concat()
        };
        Phrase { value, places, has_percent_sign, words, is_whole, line }
    });
    phrases.collect()
}

pub fn read(output: &str) -> Option<Rate> {
    let lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let all: Vec<Phrase<'_>> = lines[lines.len().saturating_sub(LAST_LINES)..]
        .iter()
        .flat_map(|line| phrases(line))
        .collect();
    let is_share = |phrase: &Phrase<'_>| {
        phrase.has_percent_sign
            || (phrase.places > 0 && phrase.value <= 100.0)
            || (phrase.says(SHARE) && !phrase.is_whole && phrase.value <= 100.0)
    };
    let is_about_a_throw = |phrase: &Phrase<'_>| {
        tokens(phrase.line)
            .iter()
            .any(|word| word.starts_with(&["roll", "threw", "throw", "dice", "point"]))
    };
    let counts: Vec<&Phrase<'_>> = all
        .iter()
        .filter(|phrase| {
            !is_share(phrase) && !phrase.says(NOT_THE_RESULT) && !is_about_a_throw(phrase)
        })
        .collect();
    let wins = counts.iter().rfind(|phrase| phrase.says(WON) && !phrase.says(LOST));
    let losses = counts
        .iter()
        .rfind(|phrase| phrase.says(LOST) && (!phrase.says(WON) || phrase.says(HOUSE)));
    let played = counts.iter().rfind(|phrase| {
        (phrase.is_whole || phrase.says(PLAYED)) && !phrase.says(WON) && !phrase.says(LOST)
    });
    let games = wins
        .zip(losses)
        .map(|(wins, losses)| wins.value + losses.value)
        .or(played.map(|played| played.value))
        .filter(|&games| games >= 1.0);
    let counted =
        wins.zip(games).filter(|(wins, games)| wins.value <= *games).map(|(wins, games)| Rate {
            percent: 100.0 * wins.value / games,
            step: 0.0,
            games: Some(games as u64),
            is_sure: true,
            line: wins.line.trim().to_owned(),
        });

    let shares = all
        .iter()
        .filter(|phrase| is_share(phrase) && !phrase.says(NOT_THE_RESULT) && !phrase.says(LOST));
    let mut shares: Vec<&Phrase<'_>> = shares.collect();
    if shares.iter().any(|phrase| phrase.says(WON)) {
        shares.retain(|phrase| phrase.says(WON));
    }
    let is_labelled = |phrase: &Phrase<'_>| {
        phrase.has_percent_sign || phrase.says(WON) || phrase.says(SHARE) || all.len() == 1
    };
    let shown = shares.iter().map(|phrase| {
        // `0.4929` is a fraction, even with a stray `%` after it.
        let scale = if phrase.value < 1.0 && phrase.places >= 2
            || (phrase.value <= 1.0 && !phrase.has_percent_sign)
        {
            100.0
        } else {
            1.0
        };
        let (percent, step) =
            (phrase.value * scale, scale / 10f64.powi(phrase.places.min(12) as i32));
        // A bare 0 or 1 is no rounding of about a half.
        let step = if percent == 0.0 || percent == 100.0 { step.min(0.01) } else { step };
        Rate {
            percent,
            step,
            games: games.map(|games| games as u64),
            is_sure: is_labelled(phrase),
            line: phrase.line.trim().to_owned(),
        }
    });
    let shown: Vec<Rate> = shown.collect();
    let agree = |one: &Rate, other: &Rate| {
        (one.percent - other.percent).abs() <= one.step.max(other.step) + 1e-4
    };
    match (shown.last(), counted) {
        (None, counted) => counted,
        (Some(last), Some(counted))
            if shown.iter().any(|rate| agree(rate, &counted)) || !last.is_sure =>
        {
            Some(counted)
        }
        (Some(last), _) => Some(Rate {
            is_sure: last.is_sure && shown.iter().all(|rate| agree(rate, last)),
            ..last.clone()
        }),
    }
}
