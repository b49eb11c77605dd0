//! Words for what runs without an error, and differs from Python.

use super::{Explanation, point_at};
use crate::language::{Difference, Warning};
use crate::render::Page;
use crate::render::words::code;

pub fn explain_warning(difference: &Difference) -> Explanation {
    match difference {
        Difference::LostParameter { function, parameter, is_returned } => {
            let (function, parameter) = (function.as_str(), parameter.as_str());
            let keep = code(format_args!("items = {function}(items)"));
            Explanation::new(
                format!(
                    "{} changes only its own copy of the list {}; in Python the caller's list would change",
                    code(function),
                    code(parameter)
                ),
                match is_returned {
                    true => format!("keep what it returns, as in {keep}"),
                    false => format!(
                        "to keep the change, {} and write {keep}",
                        code(format_args!("return {parameter}"))
                    ),
                },
            )
        }
        Difference::LostRow(name) => Explanation::new(
            format!(
                "{} is a copy, so this change does not reach the list that `for` goes through; in Python it would",
                code(name.as_str())
            ),
            "go through the positions with `for i in range(len(rows))`, and change `rows[i]`",
        ),
        Difference::Spellings([first, second]) => Explanation::new(
            format!(
                "{} and {} are one variable here, and two in Python",
                code(first),
                code(second)
            ),
            "names ignore letter case; if you mean two, give one another name",
        ),
        Difference::Indent { is_inside: true } => Explanation::new(
            "this line is inside the block above, though it is not indented",
            "where there is an `end`, only that closes a block; move the `end` up, or indent the line",
        ),
        Difference::Indent { is_inside: false } => Explanation::new(
            "this line is outside the block above, though it is indented",
            "that block has had its `end`; move the `end` down, or take the indent away",
        ),
        Difference::Escape => Explanation::new(
            "this escape is kept as it is typed; in Python it stands for a character",
            "type the character itself, or use `chr(176)` with its code; `\\\\` is a backslash",
        ),
    }
}

pub fn show_warning(page: &mut Page, warning: &Warning) {
    let explanation = explain_warning(&warning.difference);
    page.warn(&explanation.message);
    point_at(page, &warning.place);
    explanation.show_help(page);
}
