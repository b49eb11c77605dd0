//! The command language: its grammar, syntax tree and command table.

mod arguments;
mod blocks;
mod canonical;
mod commands;
mod error;
mod expression;
mod names;
mod scripting;
mod statement;
pub mod table;
mod tokens;
mod tree;

pub use blocks::{Mode, Pending, check_script, statements};
pub use canonical::Quoted;
pub use error::{Fault, SyntaxError, Wanted};
pub use expression::parse_expression;
pub use names::{Function, KEYWORDS, Kind, Name, Subject, Variable};
pub use tree::*;

#[cfg(test)]
mod tests;
