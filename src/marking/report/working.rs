//! The working behind a mark, from which a teacher can defend it. It shows what is hidden.

use super::Mark;
use crate::render::Page;
use crate::text::typography::revealed;

pub(super) const HEADING: &str = "The working behind each mark. It is not for students.";

pub fn workings(marks: &[Mark<'_>]) -> Vec<u8> {
    let rule = format!("\n{}\n", "-".repeat(HEADING.len()));
    let each = marks.iter().flat_map(|mark| [rule.clone(), mark.working()]);
    [HEADING.to_owned(), "\n".into()].into_iter().chain(each).collect::<String>().into_bytes()
}

impl Mark<'_> {
    pub fn working(&self) -> String {
        let mut page = Page::default();
        page.say(format!(
            "{}: {}",
            self.student.title(),
            self.fraction().as_deref().unwrap_or("no mark")
        ));
        self.notes().into_iter().for_each(|note| page.hang("Note: ", note));
        page.gap();
        self.verdicts.lines().chain(self.account.lines()).for_each(|line| page.verbatim(line));
        self.show_details(&mut page, |criterion| [&*criterion.reason, &criterion.working].concat());
        page.gap();
        self.code().lines().for_each(|line| page.verbatim(line));
        revealed(page.plain().trim_end()) + "\n"
    }
}
