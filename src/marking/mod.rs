//! The teacher's tools: whose work this is, what it earns, and the report.

pub mod grade;
pub mod report;
pub mod roster;
