//! Values, and what operators do to them.

pub mod operators;
mod value;

pub use value::Value;
