//! What the unit tests share.

use std::path::Path;
use std::sync::{Arc, Mutex};

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::outcome::{FileError, FileFault, Outcome};
use crate::session::{Host, Session, Sink};
use crate::text::Source;
use crate::work::{Meter, Unwatched};

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Text made of the language's own words and signs, which gets further than random letters do.
pub fn token_soup() -> impl Strategy<Value = String> {
    let others = "0 1 2 5 9 -1 2.5 1e3 1e30 10,000 2d6 x last .count points over true null ( ) [ ] , ; \
        .. + - * // % = == < \" ' “ é # : \\ and or not in as worth error until when count len at none \
 f( f\"{x}\" ** += [0] .append( range( max( def return break \
        is else .pop( .split( \"\"\" math random sum( end= -> class try except raise lambda { } yield with match case @";
    let tokens: Vec<&str> =
        crate::language::table::words().chain(others.split_whitespace()).chain(["\n"; 8]).collect();
    let token = (proptest::sample::select(tokens), proptest::bool::weighted(0.9));
    proptest::collection::vec(token, 0..14).prop_map(|tokens| {
        tokens
            .into_iter()
            .flat_map(|(token, spaced)| [token, if spaced { " " } else { "" }])
            .collect()
    })
}

/// Lines that between them use every command. Many are refused in one state and not in another.
pub fn lines() -> Vec<&'static str> {
    include_str!("../tests/data/every-command.txt").lines().collect()
}

pub fn some_lines() -> impl Strategy<Value = Vec<&'static str>> {
    proptest::collection::vec(proptest::sample::select(lines()), 0..30)
}

/// A session whose work is bounded, so that no generated script runs for long.
pub fn session(seed: u64) -> Session {
    let meter = Meter::new(Arc::new(Unwatched), 200_000_000);
    Session::new(Seed::from_number(seed), Rules::built_in(), meter)
}

pub fn run(session: &mut Session, text: &str) -> Vec<Arc<Outcome>> {
    let mut outcomes = Vec::new();
    session.run_script(&Arc::new(Source::new("", text)), &mut outcomes);
    outcomes
}

/// A disk that holds one file, and is full once `room` is used up.
#[derive(Clone)]
pub struct Disk {
    text: Arc<Mutex<String>>,
    room: usize,
}

impl Disk {
    pub fn with_room(room: usize) -> Self {
        Self { text: Arc::default(), room }
    }

    pub fn text(&self) -> String {
        self.text.lock().unwrap().clone()
    }
}

impl Sink for Disk {
    fn append(&mut self, more: &str) -> Result<(), FileError> {
        let mut text = self.text.lock().unwrap();
        if text.len() + more.len() > self.room {
            return Err(FileFault::CannotWrite("full".into()).at(Path::new("game")));
        }
        text.push_str(more);
        Ok(())
    }

    fn clear(&mut self) -> Result<(), FileError> {
        self.text.lock().unwrap().clear();
        Ok(())
    }

    fn discard(self: Box<Self>) {}
}

impl Host for Disk {
    fn show(&mut self, _: &Arc<Outcome>) -> std::ops::ControlFlow<()> {
        std::ops::ControlFlow::Continue(())
    }

    fn create(&mut self, _: &Path) -> Result<Box<dyn Sink>, FileError> {
        Ok(Box::new(self.clone()))
    }
}
