//! From files to the form.

use super::Done;
use crate::games::adventure::Story;
use crate::games::multiplier::{Changes, Rules};
use crate::homework::{self, Content, Goal, slug};
use crate::render::errors::Explanation;
use crate::text::Source;
use crate::text::data::DataFile;
use crate::web::opening::{FileKind, kind_of};
use crate::web::protocol::{Draft, DraftGoal};
use crate::work::Meter;

pub fn ready_made(meter: &Meter) -> Done<Vec<DraftGoal>> {
    let (content, _) = Content::read(Source::new("", homework::ready_made(0, meter)))?;
    let has_conditions = |goal: &Goal| !goal.expect.is_empty();
    Ok(content.goals.into_iter().filter(has_conditions).map(DraftGoal::from).collect())
}

impl From<Goal> for DraftGoal {
    fn from(goal: Goal) -> Self {
        let Goal {
            title,
            worth,
            function,
            calls,
            hidden_calls,
            expect,
            hidden,
            advice,
            solution,
            task,
            ..
        } = goal;
        let (expect, hidden) = ([calls, expect].concat(), [hidden_calls, hidden].concat());
        let advice = [task, advice].join(" ").trim().to_owned();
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
                let (Content { title, instructions, seed, story, rules, goals, .. }, _) =
                    Content::read(source)?;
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
