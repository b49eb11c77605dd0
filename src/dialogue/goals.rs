//! Telling the player when a goal becomes met.

use super::{Dialogue, Screen};
use crate::render::goals;

impl Dialogue {
    pub fn note_goals(&mut self, screen: &mut dyn Screen) {
        // After Ctrl-C they are judged with the next line.
        let Some(Ok(now)) = self.session.progress() else { return };
        let mut has_changed = false;
        for (goal, before) in
            now.goals.iter().zip(self.progress.iter().flat_map(|before| &before.goals))
        {
            if goal.is_met() != before.is_met() {
                has_changed = true;
                screen.remark(&mut |page| goals::change(page, goal, &now));
            }
            if let Some(warning) =
                goals::outside(goal).filter(|_| goal.reading.outside != before.reading.outside)
            {
                screen.complain(&mut |page| page.warn(&warning));
            }
        }
        if has_changed && now.goals.iter().all(|goal| goal.is_met() || goal.is_the_teachers()) {
            screen.hint(&format!(
                "That is every goal. {}",
                screen.how_to_hand_in(&self.session, &now.file_name)
            ));
        }
        self.progress = Some(now);
    }
}
