//! A recording's lines as JSON, read as a stream.

use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::ReplayFault;
use crate::limits::Limit;
use crate::render::words::reason;
use crate::session::recording::{FORMAT, Header, VERSION, looks_like_one};
use crate::text::typography::{as_typed, is_blank};
use crate::text::{self, Line, Lines};
use crate::work::{Meter, price};

/// Most recordings show what they are this early.
const FIRST_LOOK_BYTES: u64 = 1024;

/// How PNG and JPEG files start.
const PICTURES: [&[u8]; 2] = [b"\x89PNG", b"\xFF\xD8\xFF"];

#[derive(PartialEq)]
pub struct RecordedCommand {
    pub input: String,
    pub facts: Map<String, Json>,
}

/// The whole content, if it may be a recording. A long comment may stand above its first line.
pub fn if_a_recording(content: &mut dyn BufRead) -> io::Result<Option<impl BufRead + '_>> {
    let mut start = Vec::new();
    for more in [FIRST_LOOK_BYTES, Limit::RecordingLineBytes.max()] {
        content.take(more).read_to_end(&mut start)?;
        if looks_like_one(&text::decode_anything(&start)) {
            return Ok(Some(io::Cursor::new(start).chain(content)));
        }
        // A class's screenshots may be most of its download.
        if PICTURES.iter().any(|mark| start.starts_with(mark)) {
            break;
        }
    }
    Ok(None)
}

/// The first line alone, if it is sound.
pub fn header_of(recording: impl BufRead, meter: &Meter) -> Option<Header> {
    Reader::new(recording).header(meter).ok()
}

/// Whether `later` holds all that `earlier` does, however each was saved.
pub fn continues(later: impl BufRead, earlier: impl BufRead, meter: &Meter) -> bool {
    let (mut later, mut earlier) = (Reader::new(later), Reader::new(earlier));
    let mut compare = || -> Result<bool, ReplayFault> {
        if later.header(meter)?.line() != earlier.header(meter)?.line() {
            return Ok(false);
        }
        while let Some(entry) = earlier.entry(meter)? {
            if later.entry(meter)? != Some(entry) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    compare().unwrap_or(false)
}

/// A blank line, a comment such as a student's name, or a fence from pasting into a message.
fn is_no_entry(line: &str) -> bool {
    let line = line.trim_start_matches(is_blank);
    line.is_empty() || ["#", "//", "```"].iter().any(|start| line.starts_with(start))
}

/// Another program may have rewritten `5` as `5.0`, or the reverse.
pub fn with_whole_numbers(value: &Json) -> Json {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    match (value, value.as_f64()) {
        (Json::Array(items), _) => items.iter().map(with_whole_numbers).collect(),
        (Json::Object(facts), _) => {
            facts.iter().map(|(name, fact)| (name, with_whole_numbers(fact))).collect()
        }
        (_, Some(number)) if number.fract() == 0.0 && number.abs() < EXACT => {
            (number as i64).into()
        }
        _ => value.clone(),
    }
}

pub struct Reader<'a> {
    lines: io::Result<Lines<'a>>,
    pub line: usize,
    pub torn: Option<usize>,
    pub sound_bytes: u64,
    pub ends_cleanly: bool,
}

pub fn parse_line(text: &str) -> serde_json::Result<Map<String, Json>> {
    // A word processor may have curled the quotes.
    serde_json::from_str(text).or_else(|error| {
        serde_json::from_str(&text.chars().map(as_typed).collect::<String>()).map_err(|_| error)
    })
}

impl<'a> Reader<'a> {
    pub fn new(input: impl BufRead + 'a) -> Self {
        Self {
            lines: Lines::new(input, Limit::RecordingLineBytes.max()),
            line: 0,
            torn: None,
            sound_bytes: 0,
            ends_cleanly: true,
        }
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.lines.as_ref().map_or(UTF_8, |lines| lines.encoding)
    }

    fn next_line(&mut self, meter: &Meter) -> Result<Option<Line>, ReplayFault> {
        let lines = self.lines.as_mut().map_err(|error| ReplayFault::Damaged(reason(error)))?;
        loop {
            let line = lines.next_line().map_err(|error| {
                self.line += 1;
                match error.kind() {
                    io::ErrorKind::FileTooLarge => ReplayFault::TooLarge(Limit::RecordingLineBytes),
                    _ => ReplayFault::Damaged(reason(&error)),
                }
            })?;
            Limit::RecordingBytes.check(lines.bytes_read).map_err(ReplayFault::TooLarge)?;
            self.sound_bytes = lines.bytes_read;
            let Some(line) = line else { return Ok(None) };
            self.line = line.number;
            meter.spend(price::of_recorded_line(line.text.len())).map_err(ReplayFault::Halt)?;
            if !is_no_entry(&line.text) {
                return Ok(Some(line));
            }
            self.ends_cleanly = line.ended;
            meter.spend(price::BLANK_LINE).map_err(ReplayFault::Halt)?;
        }
    }

    pub fn header(&mut self, meter: &Meter) -> Result<Header, ReplayFault> {
        let line = self.next_line(meter)?.ok_or(ReplayFault::NotARecording)?;
        text::check_is_text(&line.text).map_err(ReplayFault::NotText)?;
        let damaged = |error: serde_json::Error| ReplayFault::Damaged(error.to_string());
        let facts = parse_line(&line.text).map_err(|error| {
            if line.text.contains(FORMAT) { damaged(error) } else { ReplayFault::NotARecording }
        })?;
        let facts = with_whole_numbers(&Json::Object(facts));
        if facts["format"] != FORMAT {
            return Err(ReplayFault::NotARecording);
        }
        if !facts["version"].as_u64().is_some_and(|version| (1..=VERSION).contains(&version)) {
            return Err(ReplayFault::LaterVersion);
        }
        let header = Header::deserialize(facts).map_err(damaged)?;
        let copy = header.assignment.as_ref().map_or(0, |text| text.len());
        meter.spend(copy as u64 * price::PARSED_BYTE).map_err(ReplayFault::Halt)?;
        let rules = &header.rules;
        let in_order = rules.tiers.is_sorted_by_key(|tier| tier.points)
            && rules.prizes.is_sorted_by_key(|prize| prize.cost);
        if rules.check().is_err() || !in_order {
            return Err(ReplayFault::Damaged("its rules make no sense".into()));
        }
        self.ends_cleanly = line.ended;
        Ok(header)
    }

    pub fn entry(&mut self, meter: &Meter) -> Result<Option<RecordedCommand>, ReplayFault> {
        let Some(line) = self.next_line(meter)? else {
            return Ok(None);
        };
        match parse_line(&line.text) {
            Ok(facts) => {
                self.ends_cleanly = line.ended;
                let input = facts.get("input").and_then(Json::as_str).map(str::to_owned);
                Ok(Some(RecordedCommand {
                    input: input.ok_or_else(|| ReplayFault::Damaged("it has no `input`".into()))?,
                    facts,
                }))
            }
            Err(error) => {
                // A crash leaves the start of a line, perhaps padded with zeros, and nothing after it.
                let is_cut_off = error.is_eof() || line.text.ends_with('\0');
                let is_last = matches!(self.next_line(meter), Ok(None));
                self.line = line.number;
                if !(is_cut_off && is_last) {
                    return Err(ReplayFault::Damaged(format!(
                        "it is not valid JSON at column {}",
                        error.column()
                    )));
                }
                (self.torn, self.sound_bytes, self.ends_cleanly) =
                    (Some(line.number), line.offset, true);
                Ok(None)
            }
        }
    }
}
