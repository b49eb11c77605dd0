//! Mark: a class's files and the teacher's overrides, with the same code as `grade`.

mod class;
mod dossier;
mod exports;
mod files;
mod game;
mod overrides;
mod results;
mod sorting;
mod trying;
mod viewing;
mod word;

pub use class::Memory;
pub use trying::run;
pub use viewing::view_of;

#[cfg(test)]
mod tests;
