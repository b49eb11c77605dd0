//! Text as people really save and type it, and places in it.

mod charset;
pub mod data;
mod json;
mod lines;
mod shorten;
mod source;
mod suggest;
pub mod typography;
mod worded;

pub use charset::{Charset, encode};
pub use json::{escaped, json_line, points, whole_if_possible};
pub use lines::{Line, Lines, TextError, check_is_text, decode, decode_anything};
pub use shorten::shortened;
pub use source::{Place, Source, Span, has_extension};
pub use suggest::closest;
pub(crate) use worded::words;

#[cfg(test)]
mod tests;
