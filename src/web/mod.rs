//! The prompt in a browser. `page` draws it; all that it shows is decided here and below.

#[cfg(target_family = "wasm")]
mod bridge;
mod moves;
mod opening;
mod protocol;
mod screen;
mod tab;
mod transcript;

#[cfg(test)]
mod tests;
