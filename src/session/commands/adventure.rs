//! The adventure's commands.

use std::sync::Arc;

use super::{Performed, Performer};
use crate::dice::Cup;
use crate::games::adventure::{Action, Adventure, AdventureError, Event, Story};
use crate::interpreter::Argument;
use crate::language::FileName;
use crate::outcome::{Adventured, Cause, Deed, Outcome};

impl Performer<'_> {
    pub(super) fn start_adventure(
        &mut self,
        file: Option<&FileName>,
        at: Option<&Argument>,
    ) -> Performed {
        let story = match file {
            Some(_) if self.session.header.assignment.is_some() => {
                return Err(Cause::SetByAssignment("story").into());
            }
            Some(file) => Arc::new(Story::read(self.read(file)?)?),
            None => self.session.story.clone().unwrap_or_else(Story::built_in),
        };
        let scene = at.map(Argument::word).transpose()?;
        let mut cup = Cup::new(&mut self.state.loaded, &mut self.state.adventure_dice);
        let (mut adventure, events) =
            Adventure::start(story, scene.as_deref(), &mut cup).map_err(|error| match at {
                Some(word) => Cause::from(error).at(word.span),
                None => error.into(),
            })?;
        adventure.given |= cup.used_loaded();
        let abandoned_one = self.state.adventure_under_way().is_some();
        Ok(self.keep(adventure, events, Deed::Started { jumped: at.is_some(), abandoned_one }))
    }

    pub(super) fn act(&mut self, action: Action) -> Performed {
        let mut adventure = self.state.adventure.take().ok_or(AdventureError::NotStarted)?;
        let action = adventure.interpret(action)?;
        let mut cup = Cup::new(&mut self.state.loaded, &mut self.state.adventure_dice);
        let events = adventure.act(action, &mut cup)?;
        adventure.given |= cup.used_loaded();
        Ok(self.keep(adventure, events, Deed::Acted(action)))
    }

    fn keep(&mut self, adventure: Adventure, events: Vec<Event>, deed: Deed) -> Outcome {
        let played =
            self.played(Adventured { turn: adventure.turn(events), deed }, adventure.given);
        self.state.adventure = Some(adventure);
        self.state.used_dice = true;
        self.state.adventured_last = true;
        Outcome::Adventure(Box::new(played))
    }
}
