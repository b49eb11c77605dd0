//! The teacher's tools: whose work this is, what it earns, and the report.

mod class;
mod csv;
pub mod grade;
pub mod report;
pub mod roster;

pub use class::{Class, Marked};
