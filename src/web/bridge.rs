//! The calls between WebAssembly and the worker that runs it.
//!
//! Only text, numbers and bytes cross, so between two calls the module's memory is the whole
//! session. The page copies that memory to save the session, and to go back to it after Stop.

use std::cell::RefCell;
use std::sync::Arc;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::protocol::LogLine;
use super::tab::Tab;
use super::transcript::Browser;
use crate::work::Watch;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn show(lines: &str);
    fn progress(share: f64);
    fn interrupted() -> bool;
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
}

thread_local! {
    static TAB: RefCell<Option<Tab>> = const { RefCell::new(None) };
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

fn with_tab<T: Serialize>(act: impl FnOnce(&mut Tab) -> T) -> String {
    TAB.with_borrow_mut(|tab| json(act(tab.as_mut().expect("the page calls `begin` first"))))
}

#[wasm_bindgen]
pub fn begin(beginning: &str) {
    let beginning = serde_json::from_str(beginning).expect("the page follows the protocol");
    TAB.set(Some(Tab::begin(beginning, Arc::new(Worker))));
}

#[wasm_bindgen]
pub fn answer(request: &str, bytes: Vec<u8>, columns: usize) -> String {
    let request = serde_json::from_str(request).expect("the page follows the protocol");
    with_tab(|tab| tab.answer(request, bytes, columns))
}

#[wasm_bindgen]
pub fn assist(text: &str, before: &str) -> String {
    with_tab(|tab| tab.assist(text, before))
}

/// What `fairground --json` prints, for the test that compares the two builds.
#[wasm_bindgen]
pub fn facts(seed: &str, script: &str) -> Option<String> {
    let outcomes = crate::Session::new(seed).ok()?.run(script);
    Some(outcomes.iter().map(|outcome| outcome.json() + "\n").collect())
}
