//! Entry points for `.ci/fuzz`. Each must return, without a panic, whatever the bytes.

use std::sync::Arc;

use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::session::Session;
use crate::text::{self, Source};
use crate::work::{Meter, Unwatched};
use crate::{render, replay};

fn brief() -> Meter {
    Meter::new(Arc::new(Unwatched), 2_000_000)
}

pub fn script(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else { return };
    let mut outcomes = Vec::new();
    let mut session = Session::new(Seed::from_number(0), Rules::built_in(), brief());
    let name = if bytes.len().is_multiple_of(2) { "fuzz" } else { "fuzz.py" };
    session.run_script(&Arc::new(Source::new(name, text)), &mut outcomes);
    for outcome in outcomes {
        render::outcome(&mut render::Page::new(bytes.len() % 90), &outcome);
        render::json(&outcome);
    }
}

pub fn recording(bytes: &[u8]) {
    let replayed = replay::replay(bytes, brief(), &mut drop);
    replayed.show_verdict(&mut render::Page::default());
}
