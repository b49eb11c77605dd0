//! The calls between WebAssembly and the page. Only JSON, numbers and bytes cross.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

use super::browser::Browser;
use super::protocol::{CodeFile, LogLine};
use super::tab::{self, Tab};
use super::teacher::Office;
use super::{assist, code, files, recordings};
use crate::text::Source;
use crate::work::Watch;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn show(lines: &str);
    fn show_unfinished(text: &str);
    fn clear_screen();
    fn record(text: &str, is_fresh: bool);
    fn progress(share: f64);
    fn interrupted() -> bool;
    fn now() -> f64;
    fn set_stopped(is_stopped: bool);
    /// Gives how many bytes it read, or -1.
    fn read(file: usize, position: f64, buffer: &mut [u8]) -> i32;
    fn download(name: &str, bytes: &[u8]);
}

struct Worker;

impl Watch for Worker {
    fn interrupted(&self) -> bool {
        interrupted()
    }

    fn progress(&self, done: u64, total: u64) {
        progress(done as f64 / total as f64);
    }
}

impl Browser for Worker {
    fn show(&self, lines: &[LogLine]) {
        show(&json(lines));
    }

    fn show_unfinished(&self, text: &str) {
        show_unfinished(text);
    }

    fn clear_screen(&self) {
        clear_screen();
    }

    fn record(&self, text: &str, is_fresh: bool) {
        record(text, is_fresh);
    }

    fn set_stopped(&self, is_stopped: bool) {
        set_stopped(is_stopped);
    }

    fn now(&self) -> Option<f64> {
        Some(now())
    }

    fn read(&self, file: usize, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let gone =
            |_| io::Error::other("it is a folder, or has moved or changed since it was picked");
        usize::try_from(read(file, position as f64, buffer)).map_err(gone)
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        download(name, bytes);
    }
}

thread_local! {
    static TAB: RefCell<Option<Tab>> = const { RefCell::new(None) };
    static OFFICE: RefCell<Office> = RefCell::new(Office::new(Arc::new(Worker)));
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

fn parsed<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("the page follows the protocol")
}

#[wasm_bindgen]
pub fn play(request: &str, columns: usize) -> String {
    let browser: Arc<dyn Browser> = Arc::new(Worker);
    TAB.with_borrow_mut(|open| json(tab::answer(open, parsed(request), columns, &browser)))
}

#[wasm_bindgen]
pub fn teach(request: &str) -> String {
    OFFICE.with_borrow_mut(|office| json(office.answer(parsed(request))))
}

#[wasm_bindgen]
pub fn assist(text: &str, before: &str, words: &str) -> String {
    let (vocabulary, files): (Option<_>, _) = parsed(words);
    json(assist::assist(text, before, &vocabulary.unwrap_or_default(), files))
}

#[wasm_bindgen]
pub fn problems(name: &str, text: &str) -> String {
    json(code::problems(&Source::new(name, text)))
}

#[wasm_bindgen]
pub fn new_file_name(typed: &str, taken: &str) -> String {
    json(files::new_name(typed, &parsed::<Vec<String>>(taken)))
}

#[wasm_bindgen]
pub fn with_files(recording: &str, files: &str) -> String {
    json(recordings::with_files(recording, &parsed::<Vec<CodeFile>>(files)))
}

#[wasm_bindgen]
pub fn files_of_old_work(recording: &str, code: &str) -> String {
    json(recordings::files_of_old_work(recording, code))
}

#[wasm_bindgen]
pub fn seed(link: &str) -> String {
    json(assist::seed(link))
}

#[wasm_bindgen]
pub fn player(typed: &str) -> String {
    json(assist::player(typed))
}

#[wasm_bindgen]
pub fn cover(students_copy: &str) -> String {
    json(assist::cover(students_copy))
}

#[wasm_bindgen]
pub fn functions_in(history: &str) -> String {
    assist::functions_in(&parsed::<Vec<String>>(history))
}

/// What `fairground --json` prints, for the test that compares the two builds.
#[wasm_bindgen]
pub fn facts(seed: &str, script: &str) -> Option<String> {
    let outcomes = crate::Session::new(seed).ok()?.run(script);
    Some(outcomes.iter().map(|outcome| outcome.json() + "\n").collect())
}
