//! The overrides as a file of version 2.

use super::{Override, Overrides, Owner};
use crate::marking::csv::{as_text, quoted_csv};
use crate::text::decode_anything;

pub const HEADINGS: [&str; 10] =
    ["student", "goal", "score", "out_of", "adjust", "reason", "file", "earned", "work", "version"];
const VERSION: &str = "2";

/// All its digits, so that saving changes no mark.
fn digits(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

impl Override {
    fn cell(&self, heading: &str) -> String {
        match heading {
            "student" => as_text(&self.student),
            "goal" => as_text(&self.goal),
            "score" => digits(self.score),
            "out_of" => digits(self.out_of),
            "adjust" => self.adjust.map(|by| as_text(&by.to_string())).unwrap_or_default(),
            "reason" => as_text(&self.reason),
            "earned" => digits(self.earned),
            "work" => as_text(&self.work),
            "version" => VERSION.into(),
            _ => String::new(),
        }
    }
}

impl Owner {
    fn cell(&self, heading: &str) -> String {
        match heading {
            "student" => as_text(&self.student),
            "file" => as_text(&self.file),
            "work" => as_text(&self.work),
            "version" => VERSION.into(),
            _ => String::new(),
        }
    }
}

impl Overrides {
    /// It is empty while there are none.
    pub fn text(&self) -> String {
        if self.rows.is_empty() && self.owners.is_empty() {
            return String::new();
        }
        let owners = self.owners.iter().map(|owner| HEADINGS.map(|heading| owner.cell(heading)));
        let rows = self.rows.iter().map(|row| HEADINGS.map(|heading| row.cell(heading)));
        let all = [HEADINGS.map(String::from)].into_iter().chain(owners).chain(rows);
        decode_anything(&quoted_csv(all.map(Vec::from)))
    }
}
