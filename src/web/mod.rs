//! Fairground in a browser. `page` draws it; all that it shows is decided here and below.

mod assist;
#[cfg(target_family = "wasm")]
mod bridge;
mod browser;
mod code;
mod goals;
mod keeping;
mod moves;
mod opening;
mod printing;
mod protocol;
mod screen;
mod tab;
mod teacher;
mod transcript;

#[cfg(test)]
mod tests;
