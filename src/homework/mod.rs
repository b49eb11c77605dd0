//! What a homework asks, and the one judge of whether a student has done it.

mod agreement;
mod assignment;
mod calls;
mod conditions;
mod criterion;
mod finding;
mod goals;
mod judge;
mod loading;
mod names;
mod nearest;
mod page;
mod player;
mod printout;
mod programs;
mod record;
mod rubric;
mod sandbox;
mod sequences;
mod spelling;
mod verdict;

pub use assignment::{
    Answer, Assignment, Content, Fit, Goal, Mistake, is_a_teachers_file, ready_made, slug,
    slug_of_title,
};
pub use criterion::{Criterion, Demand, Signature};
pub use finding::{Work, definition_in, files_of};
pub use goals::{given_by, of_copy, take_up};
pub use judge::{Memory, judge};
pub use page::is_a_page;
pub use player::Player;
pub use printout::Compare;
pub use rubric::{PROVIDED, Rubric};
pub use verdict::{Doubt, Tried, Verdict};

#[cfg(test)]
mod tests;
