//! What a homework asks, and the one judge of whether a session has done it.

mod criterion;
mod judge;
mod names;
mod nearest;
mod record;
mod rubric;
mod sandbox;
mod verdict;

pub use criterion::Criterion;
pub use judge::{Memory, judge};
pub use rubric::{PROVIDED, Rubric};
pub use verdict::{Doubt, Verdict};
