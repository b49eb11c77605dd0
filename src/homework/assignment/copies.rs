//! Telling a teacher's file from what is made of it for students.

use super::Content;
use crate::homework::page::is_a_page;
use crate::text::Source;

/// Whether the text is an assignment that a teacher wrote, even one with mistakes in it.
pub fn is_a_teachers_file(text: &str) -> bool {
    match Content::read(Source::new("", text)) {
        Ok((content, _)) => !content.is_a_copy_as(text),
        Err(_) => !is_a_page(text) && text.lines().any(starts_goals),
    }
}

fn starts_goals(line: &str) -> bool {
    let line = line.split_whitespace().collect::<String>().to_lowercase();
    line.starts_with("[[goal") || line.starts_with("goals=")
}

impl Content {
    /// Only a copy counts its hidden checks.
    pub(super) fn lacks_hidden_conditions(&self) -> bool {
        self.goals.iter().any(|goal| goal.more_checks.is_some_and(|count| count > 0))
    }

    /// Only a copy has answers, too.
    pub fn is_a_copy(&self) -> bool {
        self.lacks_hidden_conditions() || self.goals.iter().any(|goal| !goal.answers.is_empty())
    }

    /// With nothing to hide, a teacher's file still differs from its copy in comments and layout.
    fn is_a_copy_as(&self, text: &str) -> bool {
        *self == self.for_students() && (self.is_a_copy() || text.lines().eq(self.text().lines()))
    }
}
