//! A form that is not finished, as the browser keeps it and as a file has it.

use serde::Deserialize;

use crate::render::errors::Explanation;
use crate::text::Source;
use crate::web::protocol::Draft;

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Stored {
    version: u64,
    unfinished_homework: serde_json::Value,
}

pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"unfinished_homework\"")
}

pub fn read(Source { name, text, .. }: &Source) -> Result<Draft, Explanation> {
    let damaged =
        |_| Explanation::new(format!("{name} is damaged or cut off"), "open an earlier copy of it");
    let stored: Stored = serde_json::from_str(text).map_err(damaged)?;
    if stored.version != VERSION {
        let message = format!("{name} is of version {}", stored.version);
        return Err(Explanation::new(message, "a later release may read it"));
    }
    serde_json::from_value(stored.unfinished_homework).map_err(damaged)
}
