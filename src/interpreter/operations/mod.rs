//! What Python's operators and protocols do with each kind of value.

pub mod arithmetic;
pub mod attributes;
pub mod classes;
pub mod compare;
pub mod copies;
pub mod format;
pub mod hash;
pub mod identity;
pub mod instructions;
pub mod items;
pub mod iteration;
pub mod missing;
pub mod numbers;
pub mod repr;
pub mod sets;
pub mod slices;
pub mod sorting;
