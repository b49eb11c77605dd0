//! The teacher's and the author's tools: tests, replay, grading, checking programs, documents.

pub mod check;
pub mod documents;
pub mod grade;
pub mod replay;
pub mod report;
pub mod submissions;
pub mod test_runner;
