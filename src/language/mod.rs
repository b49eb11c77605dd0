//! The command language: its grammar, syntax tree and command table.

mod arguments;
mod assignment;
mod blocks;
mod canonical;
mod command;
mod commands;
mod definition;
mod error;
mod expr;
mod expression;
mod imports;
mod joiner;
mod lexemes;
mod names;
mod scripting;
mod statement;
pub mod table;
mod targets;
mod tokens;
mod tree;

pub use blocks::{Pending, check_script, statements};
pub use canonical::Quoted;
pub use command::*;
pub use error::{Lacking, SyntaxError, SyntaxFault, Wanted};
pub use expr::*;
pub use expression::parse_expression;
pub use imports::{Imported, MATH_NUMBERS, MODULES, functions_of};
pub use joiner::Joiner;
pub use lexemes::{Lexeme, lexemes};
pub use names::{KEYWORDS, Kind, Name, Puzzle, SessionVariable, Subject};
pub use tokens::Mode;
pub use tree::*;

#[cfg(test)]
mod tests;
