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

// The page leaves out the tools that use the rest of the core.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod check;
mod dialogue;
mod dice;
mod embed;
mod games;
mod homework;
mod interpreter;
mod language;
mod limits;
mod marking;
mod outcome;
mod puzzles;
mod render;
mod replay;
mod running;
mod session;
#[cfg(test)]
mod testing;
mod text;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "built for its tests"))]
mod web;
mod work;

#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod documents;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod processes;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod prompt;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod suite;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod system;

pub use embed::{InvalidSeed, Outcome, Session};

/// The `fairground` binary. It is no part of the library's interface.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main;

/// What the fuzz targets call.
#[cfg(fuzzing)]
pub mod fuzzing;
