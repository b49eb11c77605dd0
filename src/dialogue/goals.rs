//! Telling the player when a goal becomes met.

use super::{Dialogue, Screen};
use crate::render::goals;

impl Dialogue {
    pub fn note_goals(&mut self, screen: &mut dyn Screen) {
        // After Ctrl-C they are judged with the next line.
        let Some(Ok(now)) = self.session.progress() else { return };
        let before = self.progress.iter().flat_map(|before| &before.goals);
        let changed: Vec<_> =
            now.goals.iter().zip(before).filter(|(now, before)| now.met != before.met).collect();
        for (goal, _) in &changed {
            screen.remark(&mut |page| goals::change(page, goal, &now));
        }
        if !changed.is_empty() && now.met() == now.goals.len() {
            screen.hint(&format!(
                "That is every goal. {}",
                screen.how_to_hand_in(&self.session, &now.file_name)
            ));
        }
        self.progress = Some(now);
    }
}
