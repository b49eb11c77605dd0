//! The command language: its grammar, syntax tree and command table.

mod arguments;
mod assignment;
mod blocks;
mod canonical;
mod command;
mod commands;
mod declaration;
mod definition;
mod error;
mod expr;
mod expression;
mod glossary;
mod imports;
mod indents;
mod joiner;
mod lexemes;
mod names;
mod pending;
mod quotes;
mod script;
mod scripting;
mod statement;
pub mod table;
mod targets;
mod tokens;
mod tree;
mod warnings;

pub use canonical::Quoted;
pub use command::*;
pub use declaration::Declaration;
pub use error::{Lacking, Misfit, SyntaxError, SyntaxFault, Wanted};
pub use expr::*;
pub use expression::parse_expression;
pub use glossary::{Term, term};
pub use imports::{Imported, MATH_NUMBERS, MODULES, functions_of};
pub use indents::{indent_of, is_an_arm};
pub use joiner::Joiner;
pub use lexemes::{Lexeme, lexemes};
pub use names::{KEYWORDS, Kind, Name, Puzzle, SessionVariable, Subject};
pub use pending::{INDENT, Indented, Pending};
pub use script::{Script, statements};
pub use tokens::Mode;
pub use tree::*;
pub use warnings::{Difference, Warner, Warning};

#[cfg(test)]
mod tests;
