//! From files to the form.

use super::Done;
use crate::games::adventure::Story;
use crate::games::multiplier::{Changes, Rules};
use crate::homework::{Content, Goal, READY_MADE, slug};
use crate::render::errors::Explanation;
use crate::text::Source;
use crate::text::data::DataFile;
use crate::web::opening::{FileKind, kind_of};
use crate::web::protocol::{Draft, DraftGoal};

pub fn ready_made() -> Done<Vec<DraftGoal>> {
    let (content, _): (Content, DataFile) = DataFile::read(Source::new("", READY_MADE))?;
    Ok(content.goals.into_iter().map(DraftGoal::from).collect())
}

impl From<Goal> for DraftGoal {
    fn from(Goal { title, worth, function, expect, hidden, advice, solution, .. }: Goal) -> Self {
        let lines = |conditions: Vec<String>| {
            conditions
                .iter()
                .map(|condition| condition.trim().replace('\n', " "))
                .collect::<Vec<String>>()
                .join("\n")
        };
        let [function, solution] = [function, solution].map(Option::unwrap_or_default);
        Self {
            title,
            worth: worth.to_string(),
            function,
            solution,
            expect: lines(expect),
            hidden: lines(hidden),
            advice,
        }
    }
}

impl Draft {
    fn with_rules(self, mut changes: Changes) -> Self {
        let [rounds, max_rolls] = [changes.rounds.take().map(u64::from), changes.max_rolls.take()]
            .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        Self { rounds, max_rolls, rules: toml::to_string(&changes).unwrap_or_default(), ..self }
    }

    /// An assignment's mistakes are left for the form to show, where they can be mended.
    pub fn adopt(self, source: Source) -> Done<Self> {
        let name = source.name.clone();
        let refuse = |what: &str, help: &str| {
            Err(Explanation::new(format!("{name} is {what}"), help).into())
        };
        match kind_of(&source.name, &source.text) {
            FileKind::Assignment => {
                let (Content { title, instructions, seed, story, rules, goals }, _) =
                    DataFile::read(source)?;
                if goals.iter().any(|goal| goal.more_checks.is_some()) {
                    return refuse(
                        "the students' copy, which lacks the hidden checks",
                        "open your own file",
                    );
                }
                let seed =
                    seed.map(|prefix| if prefix == slug(&title) { String::new() } else { prefix });
                let (story, goals) =
                    (story.unwrap_or_default(), goals.into_iter().map(DraftGoal::from).collect());
                Ok(Self { title, instructions, seed, story, goals, ..Self::default() }
                    .with_rules(rules.unwrap_or_default()))
            }
            FileKind::Rules => {
                let (changes, file): (Changes, DataFile) = DataFile::read(source)?;
                Rules::with(changes.clone()).map_err(|flaw| file.error(flaw))?;
                Ok(self.with_rules(changes))
            }
            FileKind::Story => Ok(Self { story: Story::read(source)?.text().to_owned(), ..self }),
            _ => refuse(
                "no assignment, house rules or story",
                "open your own file, whose name ends in `.toml`",
            ),
        }
    }
}
