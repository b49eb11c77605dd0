//! What a homework asks, and the one judge of whether a session has done it.

mod assignment;
mod criterion;
mod forgiving;
mod goals;
mod judge;
mod names;
mod nearest;
mod page;
mod player;
mod record;
mod rubric;
mod sandbox;
mod sequences;
mod spelling;
mod verdict;

pub use assignment::{
    Assignment, Content, Fit, Goal, Mistake, READY_MADE, is_a_teachers_file, slug, slug_of_title,
    worked_out,
};
pub use criterion::{Criterion, Signature};
pub use forgiving::forgiven;
pub use goals::{given_by, of_copy, take_up};
pub use judge::{Memory, judge};
pub use player::Player;
pub use rubric::{PROVIDED, Rubric};
pub use verdict::{Doubt, Verdict};

#[cfg(test)]
mod tests;
