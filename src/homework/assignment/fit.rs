//! Whether a recording was played for this assignment. Only the teacher's file is trusted.

use super::format::Goal;
use super::{Assignment, Content};
use crate::games::multiplier::Rules;
use crate::homework::Player;
use crate::limits::Limit;
use crate::render::words::{code, shortened};
use crate::session::recording::Header;
use crate::text::Source;

const LONGEST_TITLE: usize = 60;

pub enum Fit {
    Same,
    /// The teacher may have mended a goal since.
    OtherGoals,
    /// With the difference, in words.
    Other(String),
}

impl Assignment {
    pub fn fit(&self, header: &Header) -> Fit {
        match &header.assignment {
            None => Fit::Other("it was played without the assignment".into()),
            Some(text) if *text == self.students_copy => Fit::Same,
            Some(text) => {
                let text = Limit::DataFileBytes.check(text.len()).ok().map(|()| &**text);
                match text.and_then(|text| Content::read(Source::new("", text)).ok()) {
                    Some((copy, _)) => self.fit_of(&copy),
                    None => Fit::Other("the assignment in its first line is damaged".into()),
                }
            }
        }
    }

    /// Whether the player can go on in a recording that starts so.
    pub fn is_played_by(&self, player: &Player, header: &Header) -> bool {
        Player::of(header).as_ref() == Some(player)
            && self.seed_for(player).is_none_or(|seed| seed == header.seed)
            && !matches!(self.fit(header), Fit::Other(_))
    }

    fn fit_of(&self, copy: &Content) -> Fit {
        let prefix =
            |content: &Content| content.prefix().map_or("none".into(), |seed| code(seed.as_str()));
        let asked = |content: &Content| -> Vec<Goal> {
            let shown = content.for_students().goals.into_iter();
            shown
                .map(|goal| Goal {
                    advice: String::new(),
                    task: String::new(),
                    starter: String::new(),
                    ..goal
                })
                .collect()
        };
        let own = &self.shown;
        Fit::Other(match own.unlike(copy) {
            Some("title") => {
                let [theirs, ours] =
                    [copy.title.trim(), self.title()].map(|title| shortened(title, LONGEST_TITLE));
                format!("it was played for \"{theirs}\", and this assignment is \"{ours}\"")
            }
            Some("seed") => format!(
                "its assignment's seed is {}, and the teacher's is {}",
                prefix(copy),
                prefix(own)
            ),
            Some("rules") => "its assignment has other rules than the teacher's".into(),
            Some(_) => "its assignment has another story than the teacher's".into(),
            None if asked(copy) == asked(own) => return Fit::Same,
            None => return Fit::OtherGoals,
        })
    }
}

impl Content {
    /// The first key in which they differ so that a recording for one does not fit the other.
    pub fn unlike(&self, other: &Self) -> Option<&'static str> {
        let rules = |content: &Self| Rules::with(content.rules.clone().unwrap_or_default()).ok();
        if self.plain_title() != other.plain_title() {
            Some("title")
        } else if self.prefix() != other.prefix() {
            Some("seed")
        } else if rules(self) != rules(other) {
            Some("rules")
        } else if self.story != other.story && self.read_story().ok() != other.read_story().ok() {
            Some("story")
        } else {
            None
        }
    }
}
