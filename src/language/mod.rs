//! The language: Python, and the words that a script adds to it.
//!
//! Text passes through `lexer` (tokens), `grammar` (the statements and headings of a line),
//! `layout` (where blocks open and close), `builder` (the tree) and `scopes` (declared names).

mod builder;
mod canonical;
mod command;
mod declaration;
mod error;
mod expr;
mod forgiving;
mod glossary;
mod grammar;
mod indent;
mod layout;
mod lexemes;
mod lexer;
mod logical_lines;
mod names;
mod pending;
mod salvage;
mod scopes;
mod script;
mod skeleton;
pub mod table;
mod tree;

pub use canonical::Quoted;
pub use command::*;
pub use declaration::Declaration;
pub use error::{Misfit, SyntaxError, SyntaxFault, Wanted};
pub use expr::*;
pub use forgiving::forgiven;
pub use glossary::{Term, term};
pub use grammar::{Mode, parse_expression, python_expression};
pub use indent::indent_of;
pub use lexemes::{Lexeme, lexemes};
pub use logical_lines::LogicalLines;
pub use names::{KEYWORDS, Kind, Name, Puzzle, SessionVariable, Subject};
pub use pending::Pending;
pub use salvage::salvaged;
pub use script::{Script, script_statements, statements, typed_statements};
pub use skeleton::Skeleton;
pub use tree::*;

#[cfg(test)]
mod tests;
