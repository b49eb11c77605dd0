//! Tests of the built program, used as its users use it.

mod check;
#[cfg(target_os = "linux")]
mod confinement;
mod course;
mod files;
mod grade;
mod homework;
#[cfg(unix)]
mod homework_at_the_prompt;
mod language;
mod manual;
mod promises;
#[cfg(unix)]
mod prompt;
mod python;
mod recordings;
mod roster;
mod scripts;
mod second_day;
mod sheets;
mod stories;
mod support;
mod test_runner;
mod unknown;
