//! All of the prompt that needs no terminal.

pub mod complete;
pub mod highlight;
