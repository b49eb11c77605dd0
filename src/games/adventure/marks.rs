//! What a story remembers: items, flags and beaten monsters, in one set.

use std::sync::Arc;

use serde::Deserialize;

use crate::limits::story::MOST_MARKS;

/// A set of marks, by their numbers in the story.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks([u64; MOST_MARKS / 64]);

impl Marks {
    pub fn only(mark: usize) -> Self {
        let mut words = Self::default().0;
        words[mark / 64] = 1 << (mark % 64);
        Self(words)
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn has_all(self, other: Self) -> bool {
        other.without(self) == Self::default()
    }

    pub fn has(self, mark: usize) -> bool {
        self.has_all(Self::only(mark))
    }

    pub fn meets(self, needs: &MarkList, unless: &MarkList) -> bool {
        self.has_all(needs.marks) && self.without(unless.marks) == self
    }
}

/// A name that a story gives to something. It ignores letter case.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Id(pub Arc<str>);

impl From<String> for Id {
    fn from(text: String) -> Self {
        Self(text.trim().to_lowercase().into())
    }
}

/// Marks as a story names them, and as a set once the story is checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "OneOrMore")]
pub struct MarkList {
    pub names: Vec<Id>,
    pub marks: Marks,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an id in quotes, or a list of them")]
enum OneOrMore {
    One(Id),
    More(Vec<Id>),
}

impl From<OneOrMore> for MarkList {
    fn from(written: OneOrMore) -> Self {
        let names = match written {
            OneOrMore::One(name) => vec![name],
            OneOrMore::More(names) => names,
        };
        Self { names, marks: Marks::default() }
    }
}
