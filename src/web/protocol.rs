//! What the page asks and is told. `page/protocol.ts` has the same types.

use serde::{Deserialize, Serialize};

use crate::render::Role;

#[derive(Deserialize)]
pub struct Beginning {
    /// The seed that a link names, and a random number for when there is none.
    pub link: Option<String>,
    pub random: u64,
    pub last_game: Option<LastGame>,
    pub columns: usize,
}

#[derive(Deserialize)]
pub struct LastGame {
    pub recording: String,
    pub age_seconds: u64,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PageRequest {
    Submit {
        text: String,
    },
    /// Ctrl-C, while nothing runs.
    Cancel,
    /// The file's bytes come beside the request.
    Open {
        name: String,
    },
    Download,
    /// Changes nothing, for the view of a session that was restored.
    View,
}

#[derive(Clone, Default, Serialize)]
pub struct LogLine {
    /// Whether the player typed it.
    pub typed: bool,
    pub spans: Vec<(Role, String)>,
}

/// A button, and the line that it types.
#[derive(Serialize)]
pub struct Button {
    pub command: String,
    pub note: String,
}

#[derive(Serialize)]
pub struct DownloadedFile {
    pub name: String,
    pub text: String,
}

/// How things stand after a request.
#[derive(Serialize)]
pub struct View {
    pub label: String,
    /// What the next line starts with, inside an indented block.
    pub indent: String,
    pub moves: Vec<Button>,
    /// Whether a question, a block or a replay is open.
    pub is_waiting: bool,
    pub history: Vec<String>,
    pub download: Option<DownloadedFile>,
    pub seed: String,
    /// The session's recording, and how many sessions have had one before it.
    pub recording: String,
    pub earlier_games: usize,
    pub largest_file: u64,
}

/// Help with a line that is being typed.
#[derive(Default, Serialize)]
pub struct Assistance {
    pub spans: Vec<(Role, String)>,
    pub usage: Option<String>,
    /// What stands before the word under the cursor, and what that word could become.
    pub kept: String,
    pub offers: Vec<String>,
}
