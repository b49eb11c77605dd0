//! Finding the student that a file's name or a teacher's text stands for.

use std::collections::{BTreeSet, HashMap};

use super::{Field, Gradebook, KEYS, spelt};
use crate::marking::roster::spelling::{self, is_filler, is_number, words};

/// A shorter number in a file's name is more likely a date or a week than an id.
const SHORTEST_ID: usize = 5;

impl Gradebook {
    /// The rows of which the whole text is a key, or else the name.
    pub fn find_exactly(&self, text: &str) -> Vec<usize> {
        let is_participant = |row: &usize| {
            spelling::key(&self.cell(*row, Field::Participant)) == spelling::key(text)
        };
        let rows = KEYS.into_iter().chain([Field::Name]).flat_map(|field| {
            let rows = self.rows_with(field, text).into_iter();
            rows.filter(move |row| {
                field != Field::Participant || is_number(text) || is_participant(row)
            })
        });
        rows.collect::<BTreeSet<usize>>().into_iter().collect()
    }

    /// The row that has exactly this as its key, or else those that [`Self::find_exactly`] gives.
    pub fn whom(&self, text: &str) -> Vec<usize> {
        let rows = self.find_exactly(text);
        let keyed: Vec<usize> = rows.iter().copied().filter(|&row| self.key(row) == text).collect();
        if keyed.len() == 1 { keyed } else { rows }
    }

    /// The rows by each username, mailbox and id, as [`spelling::key`] spells them.
    pub fn by_player(&self) -> HashMap<String, BTreeSet<usize>> {
        let mut rows: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for row in self.students() {
            for (field, key) in self.keys(row) {
                let mailbox = key.split('@').next().unwrap_or_default();
                rows.entry(spelt(field, mailbox)).or_default().insert(row);
            }
        }
        rows
    }

    /// The words of each way in which a file's name may say whose it is.
    pub(super) fn spellings(&self, row: usize) -> Vec<Vec<String>> {
        let name = words(&self.name(row));
        let joined = (0..name.len().min(6))
            .map(|start| vec![[&name[start..], &name[..start]].concat().concat()]);
        let keys =
            self.keys(row).into_iter().filter(|(field, _)| *field != Field::Participant).flat_map(
                |(field, key)| {
                    let mailbox = key
                        .split_once('@')
                        .filter(|_| field != Field::Number)
                        .map(|(mailbox, _)| words(mailbox));
                    mailbox.into_iter().chain([words(&key)])
                },
            );
        let says_enough = |words: &Vec<String>| {
            words.iter().any(|word| !is_number(word) || word.len() >= SHORTEST_ID)
        };
        joined.chain(keys).chain([name.clone()]).filter(says_enough).collect()
    }

    /// The rows that account for every word of the text, apart from dates and words such as `game`.
    ///
    /// A word that is left over may be part of another person's name, so that row does not count.
    pub fn find(&self, text: &str) -> Vec<usize> {
        let exact = self.find_exactly(text);
        if !exact.is_empty() {
            return exact;
        }
        let typed = words(text);
        let is_an_id =
            |word: &str| word.len() >= SHORTEST_ID && !self.find_exactly(word).is_empty();
        let says_nothing = |word: &String| is_filler(word) || (is_number(word) && !is_an_id(word));
        let is_theirs = |row: &usize| {
            let mut spellings = self.spellings(*row);
            spellings.retain(|words| words.iter().all(|word| typed.contains(word)));
            let name = words(&self.name(*row));
            let is_accounted_for = |word: &String| {
                says_nothing(word)
                    || name.contains(word)
                    || spellings.iter().any(|words| words.contains(word))
            };
            spellings.iter().flatten().any(|word| !is_filler(word))
                && typed.iter().all(is_accounted_for)
        };
        let candidates: BTreeSet<usize> =
            typed.iter().filter_map(|word| self.by_word.get(word)).flatten().copied().collect();
        let mut rows: BTreeSet<usize> = candidates.into_iter().filter(is_theirs).collect();
        // `ana 2` may be Ana's second game, or the login `ana2`.
        rows.extend(
            (2..=typed.len().min(4))
                .flat_map(|length| self.rows_with(Field::Login, &typed[..length].concat()))
                .filter(|_| typed.iter().skip(1).all(says_nothing)),
        );
        rows.into_iter().collect()
    }
}
