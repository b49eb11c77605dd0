//! Fairground in a browser. `page` draws it; all that it shows is decided here and below.

mod assist;
#[cfg(target_family = "wasm")]
mod bridge;
mod browser;
mod code;
mod files;
mod goals;
mod keeping;
mod moves;
mod opening;
mod printing;
mod prose;
mod protocol;
mod recordings;
mod running;
mod screen;
mod tab;
mod teacher;
mod transcript;
mod trials;

#[cfg(test)]
mod tests;
