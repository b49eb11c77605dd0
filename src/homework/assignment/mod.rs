//! One file that sets, shows and marks a homework.

mod conditions;
mod copies;
mod doubts;
mod fit;
mod format;
mod goal;
mod ready_made;
mod runs;
mod solution;

use std::sync::Arc;

pub use copies::is_a_teachers_file;
pub use fit::Fit;
pub use format::{Answer, Content, Goal};
pub use ready_made::ready_made;
use unicode_normalization::UnicodeNormalization;

use super::{Criterion, Player};
use crate::dice::Seed;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::limits::assignment::{LONGEST_NAME, LONGEST_TITLE, MOST_GOALS};
use crate::limits::scripts::MOST_ERRORS;
use crate::outcome::{Cause, Error};
use crate::text::data::{
    Check, DataError, DataFile, Flaw, KeyPath, counted, key_path, not_blank, require,
};
use crate::text::typography::as_typed;
use crate::text::{Place, Source};
use crate::work::Meter;

const LONGEST_SLUG: usize = 40;

pub struct Assignment {
    pub content: Content,
    pub criteria: Vec<Criterion>,
    pub rules: Arc<Rules>,
    pub story: Arc<Story>,
    file: DataFile,
    /// What students get, and its text, which their recordings hold.
    pub shown: Content,
    pub students_copy: Arc<str>,
}

/// `path` leads to the value that is wrong, as far as that is known.
pub struct Mistake {
    pub path: KeyPath,
    pub error: Error,
}

impl From<DataError> for Mistake {
    fn from(error: DataError) -> Self {
        Self { path: KeyPath::new(), error: Error::new(error.place.clone(), error) }
    }
}

/// Gathers what is wrong, so that a teacher hears of it all at once.
struct Proofreader<'a> {
    file: DataFile,
    assigns_seeds: bool,
    meter: &'a Meter,
    mistakes: Vec<Mistake>,
}

impl Proofreader<'_> {
    fn has_room(&self) -> bool {
        self.mistakes.len() < MOST_ERRORS
    }

    fn check(&mut self, check: Check) {
        if let (Err(flaw), true) = (check, self.has_room()) {
            self.mistakes.push(Mistake { path: flaw.0.clone(), ..self.file.error(flaw).into() });
        }
    }

    /// For a mistake at a place in the text of one value.
    fn within(&mut self, path: KeyPath, piece: &Place, cause: impl Into<Cause>) {
        if self.has_room() {
            let place = self.file.place_within(&path, piece);
            let cause = match cause.into() {
                Cause::Data(error) => DataError { place: place.clone(), ..*error }.into(),
                cause => cause,
            };
            self.mistakes.push(Mistake { path, error: Error::new(place, cause) });
        }
    }

    fn at(&mut self, path: KeyPath, cause: impl Into<Cause>) {
        if self.has_room() {
            self.mistakes.push(Mistake { error: Error::new(self.file.place(&path), cause), path });
        }
    }

    fn title(&mut self, title: &str, path: KeyPath) {
        self.check(not_blank(title, path.clone()));
        self.check(counted(title.chars().count(), "characters", 0..=LONGEST_TITLE, path));
    }
}

fn whole(text: &str) -> Place {
    Place::whole(Source::new("", text))
}

impl Content {
    /// The same in any letter case, and after a word processor.
    fn plain_title(&self) -> String {
        let typed: String = self.title.chars().map(as_typed).nfc().collect();
        typed.split_whitespace().collect::<Vec<&str>>().join(" ").to_lowercase()
    }

    fn prefix(&self) -> Option<Seed> {
        Seed::typed(self.seed.as_ref()?).ok()
    }

    fn read_story(&self) -> Result<Arc<Story>, DataError> {
        let read =
            |text: &String| Story::read(Source::new("the assignment's story", text)).map(Arc::new);
        self.story.as_ref().map_or_else(|| Ok(Story::built_in()), read)
    }
}

impl Assignment {
    /// Checks all of it, and runs its solutions.
    pub fn read(source: Source, meter: &Meter) -> Result<Self, Vec<Mistake>> {
        let (content, file) = Content::read(source).map_err(|error| vec![error.into()])?;
        let assigns_seeds = content.seed.is_some();
        let mut reader = Proofreader { file, assigns_seeds, meter, mistakes: Vec::new() };
        reader.title(&content.title, key_path!["title"]);
        if let Some(prefix) = &content.seed {
            Seed::typed(prefix).map_err(|error| reader.at(key_path!["seed"], error)).ok();
            reader.check(counted(
                prefix.chars().count(),
                "characters",
                0..=LONGEST_NAME,
                key_path!["seed"],
            ));
        }
        let rules = Rules::with(content.rules.clone().unwrap_or_default())
            .map_err(|(path, flaw)| reader.check(Err(([key_path!["rules"], path].concat(), flaw))));
        let story = content
            .read_story()
            .map_err(|error| reader.within(key_path!["story"], &error.place.clone(), error));
        reader.check(counted(content.goals.len(), "goals", 1..=MOST_GOALS, key_path!["goals"]));
        let (mut criteria, mut shown) = (Vec::new(), content.for_students());
        for (index, goal) in content.goals.iter().enumerate().take(MOST_GOALS) {
            let is_new =
                content.goals[..index].iter().all(|other| other.title.trim() != goal.title.trim());
            reader.check(require(
                is_new,
                key_path!["goals", index, "title"],
                Flaw::Repeated("title"),
            ));
            let (criterion, answers) = reader.goal(index, goal);
            criteria.push(criterion);
            shown.goals[index].answers = answers;
        }
        let students_copy: Arc<str> = shown.text().into();
        Limit::DataFileBytes
            .check(students_copy.len())
            .map_err(|limit| reader.at(key_path![], limit))
            .ok();
        match (rules, story) {
            (Ok(rules), Ok(story)) if reader.mistakes.is_empty() => {
                let (rules, file) = (Arc::new(rules), reader.file);
                Ok(Self { content, criteria, rules, story, file, shown, students_copy })
            }
            _ => Err(reader.mistakes),
        }
    }

    pub fn title(&self) -> &str {
        self.content.title.trim()
    }

    pub fn lacks_hidden_conditions(&self) -> bool {
        self.content.lacks_hidden_conditions()
    }

    pub fn assigns_seeds(&self) -> bool {
        self.content.seed.is_some()
    }

    pub fn seed_for(&self, player: &Player) -> Option<Seed> {
        Seed::new(&format!("{}-{}", self.content.prefix()?.as_str(), player.as_str())).ok()
    }

    /// The same for every version that a recording would fit. Saved work is found by it, so it is frozen.
    pub fn identity(&self) -> String {
        let content = &self.content;
        let parts =
            serde_json::json!([content.plain_title(), content.prefix(), self.rules, content.story]);
        format!("{:016x}", Seed::from_number(0).key(&parts.to_string()).state()[0])
    }

    /// The names of the files that its goals ask for, each once.
    pub fn files(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for name in self.criteria.iter().filter_map(|criterion| criterion.file.as_deref()) {
            if !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                names.push(name);
            }
        }
        names
    }

    /// The title, as it starts a file's name.
    pub fn slug(&self) -> String {
        slug_of_title(self.title())
    }

    pub fn file_name_for(&self, player: &str) -> String {
        format!("{}-{}.jsonl", self.slug(), slug(player))
    }
}

pub fn slug_of_title(title: &str) -> String {
    Some(slug(title)).filter(|slug| !slug.is_empty()).unwrap_or("homework".into())
}

/// Letters and digits, with a dash for whatever stands between them.
pub fn slug(text: &str) -> String {
    let words = text.split(|found: char| !found.is_alphanumeric()).filter(|word| !word.is_empty());
    let whole = words.collect::<Vec<&str>>().join("-").to_lowercase();
    whole.chars().take(LONGEST_SLUG).collect::<String>().trim_end_matches('-').to_owned()
}
