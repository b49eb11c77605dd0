//! Set: from the form to a homework, and back.

mod draft;
mod expected;
mod opening;
mod orphans;
mod proof;
mod unfinished;

pub use opening::{adopt, ready_made};
pub use proof::check;

use super::{Done, Office};
use crate::render::errors::Explanation;
use crate::web::protocol::Draft;

impl Office {
    /// Gives the assignment's text.
    pub(super) fn publish(&self, draft: &Draft, page: Option<&str>) -> Done<String> {
        let unsound = || {
            Explanation::new("the homework still has mistakes", "mend what is marked in the form")
        };
        let assignment = check(draft, &self.meter).1.ok_or_else(unsound)?;
        let (ending, text) = match page {
            Some(page) => (".html", assignment.inside(page)?),
            None => ("-teacher.toml", assignment.content.text()),
        };
        self.browser.download(&(assignment.slug() + ending), text.as_bytes());
        Ok(assignment.students_copy.to_string())
    }
}

#[cfg(test)]
mod tests;
