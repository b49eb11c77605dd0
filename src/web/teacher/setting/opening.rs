//! From files to the form.

use super::unfinished;
use crate::games::adventure::Story;
use crate::games::multiplier::{Changes, Rules};
use crate::homework::{self, Content, Goal, is_a_page, slug_of_title};
use crate::render::errors::Explanation;
use crate::text::Source;
use crate::text::data::DataFile;
use crate::web::opening::{FileKind, kind_of};
use crate::web::protocol::{Draft, DraftGoal, DraftSource};
use crate::web::teacher::Done;
use crate::work::Meter;

const OPEN_YOUR_OWN: &str = "open your own file, whose name ends in `.toml`";

pub fn ready_made(random: u32, meter: &Meter) -> Done<Vec<DraftGoal>> {
    let (content, _) = Content::read(Source::new("", homework::ready_made(random.into(), meter)))?;
    let named = |goal: Goal| DraftGoal { title: goal.title.clone(), ..DraftGoal::new(0, goal) };
    Ok(content.goals.into_iter().map(named).collect())
}

impl Draft {
    fn of(content: Content) -> Self {
        let handed_out = Some(content.text());
        let Content { title, instructions, seed, story, rules, goals, .. } = content;
        let goals = goals.into_iter().enumerate().map(|(key, goal)| DraftGoal::new(key, goal));
        let draft = Self {
            has_own_dice: seed.is_some(),
            seed: seed.filter(|prefix| *prefix != slug_of_title(&title)).unwrap_or_default(),
            story: story.unwrap_or_default(),
            goals: goals.collect(),
            title,
            instructions,
            handed_out,
            ..Self::default()
        };
        draft.with_rules(rules.unwrap_or_default())
    }

    fn with_rules(self, mut changes: Changes) -> Self {
        let [rounds, max_rolls] = [changes.rounds.take().map(u64::from), changes.max_rolls.take()]
            .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        Self { rounds, max_rolls, rules: toml::to_string(&changes).unwrap_or_default(), ..self }
    }
}

/// An assignment's mistakes are left for the form to show, where they can be mended.
pub fn adopt(draft: Draft, source: Source) -> Done<(Draft, DraftSource)> {
    let name = source.name.clone();
    let refuse =
        |what: &str| Err(Explanation::new(format!("{name} is {what}"), OPEN_YOUR_OWN).into());
    match kind_of(&source.name, &source.text) {
        _ if unfinished::is_one(&source.text) => {
            Ok((unfinished::read(&source)?, DraftSource::Unfinished))
        }
        _ if is_a_page(&source.text) => refuse("a page, which has no solutions or hidden checks"),
        FileKind::Assignment => match Content::read(source)?.0 {
            copy if copy.is_a_copy() => {
                refuse("the students' copy, which has no solutions or hidden checks")
            }
            content => Ok((Draft::of(content), DraftSource::Assignment)),
        },
        FileKind::Rules => {
            let (changes, file): (Changes, DataFile) = DataFile::read(source)?;
            Rules::with(changes.clone()).map_err(|flaw| file.error(flaw))?;
            Ok((draft.with_rules(changes), DraftSource::Rules))
        }
        FileKind::Story => {
            let story = Story::read(source)?.text().to_owned();
            Ok((Draft { story, ..draft }, DraftSource::Story))
        }
        _ => refuse("no assignment, house rules or story"),
    }
}
