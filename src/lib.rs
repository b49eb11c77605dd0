//! Fairground's games and puzzles, for a program that wants to embed them.
//!
//! Make a [`Session`], run lines of the command language in it, and read each [`Outcome`]:
//!
//! ```
//! let mut session = fairground::Session::new("42")?;
//! let outcomes = session.run("coupons 25; print last.left * 2");
//!
//! assert_eq!(outcomes[0].kind(), "coupons");
//! assert!(outcomes[0].json().contains(r#""candy_bars":2"#));
//! assert_eq!(outcomes[1].text(), "4\n");
//! assert!(session.run("weight 6.5")[0].is_failure());
//! # Ok::<(), fairground::InvalidSeed>(())
//! ```

mod cli;
mod dialogue;
mod dice;
mod documents;
mod embed;
mod games;
mod interpreter;
mod language;
mod limits;
mod marking;
mod prompt;
mod puzzles;
mod render;
mod replay;
mod session;
mod suite;
mod system;
#[cfg(test)]
mod testing;
mod text;
mod work;

pub use embed::{InvalidSeed, Outcome, Session};

/// The `fairground` binary. It is no part of the library's interface.
#[doc(hidden)]
pub use cli::main;

/// What the fuzz targets call.
#[cfg(fuzzing)]
pub mod fuzzing;
