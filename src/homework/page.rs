//! An assignment inside a copy of the page.

use super::Assignment;
use crate::render::errors::Explanation;
use crate::text::escaped;

const START: &str = r#"<script id="assignment" type="text/plain">"#;
const END: &str = "</script>";

pub fn is_a_page(text: &str) -> bool {
    text.contains(START)
}

impl Assignment {
    /// A page that holds another assignment gets this one in its place.
    pub fn inside(&self, page: &str) -> Result<String, Explanation> {
        let (before, after) = page
            .split_once(START)
            .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
            .ok_or_else(|| {
                Explanation::new(
                    "it is not a Fairground page that can hold an assignment",
                    "use the `fairground.html` of this release",
                )
            })?;
        // Without `<` no text can end the element, and ASCII survives any site's guess at the encoding.
        let text =
            serde_json::to_string(&*self.students_copy).unwrap_or_default().replace('<', "\\u003c");
        Ok([before, START, &escaped(text, |found| !found.is_ascii()), END, after].concat())
    }
}
