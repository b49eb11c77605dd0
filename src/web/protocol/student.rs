//! The messages of the student's desk.

use super::Picked;
use crate::dialogue::complete::Vocabulary;
use crate::render::Role;

messages! {
    /// All that a session is made from: what was saved, and what to start with if nothing was.
    #[derive(Default)]
    pub struct Beginning {
        pub recording: String,
        /// As `keeping.rs` saves them.
        pub variables: Vec<(String, String)>,
        pub seed: Option<String>,
        pub random: u32,
        /// The students' copy. It takes the place of the recording's, whose goals may be older.
        pub assignment: Option<String>,
        pub player: Option<String>,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum PageRequest {
        Begin { beginning: Beginning },
        Submit { text: String },
        /// Stop, while nothing runs.
        Cancel,
        Open { file: Picked },
        RunCode { code: String },
        Download { code: String },
    }

    /// How things stand after a request.
    pub struct View {
        pub label: String,
        /// What the next line starts with, inside an indented block.
        pub indent: String,
        pub moves: Vec<Button>,
        /// Whether a question, a block or a replay is open.
        pub is_waiting: bool,
        pub unfinished: String,
        pub history: Vec<String>,
        pub vocabulary: Vocabulary,
        pub files: Vec<String>,
        pub homework: Option<Homework>,
        pub summary: Summary,
        /// Those that have changed, with null for one that is gone.
        pub variables: Vec<(String, Option<String>)>,
        pub effects: Effects,
    }

    /// What one request asks of the page.
    #[derive(Default)]
    pub struct Effects {
        /// Whether its output is read from its first heading, rather than at its end.
        pub reads_from_top: bool,
        /// What the editor holds until the student types in it.
        pub starter: Option<String>,
        /// What went wrong when their code ran.
        pub problems: Option<Vec<Problem>>,
        pub elsewhere: Option<Elsewhere>,
        /// It played more than can be saved, so the page goes back to before it.
        pub is_too_long: bool,
        /// Whether what earlier requests showed is taken away.
        pub clears_screen: bool,
    }

    /// Other work to open. The work in hand stays as it is.
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Elsewhere {
        /// `id` is that of its player's work on its assignment.
        Recording { text: String, id: Option<String> },
        Assignment { text: String },
    }

    /// What My work shows.
    pub struct Summary {
        pub title: String,
        pub contents: String,
        pub file_name: String,
        /// Whether its recording holds neither a command nor a function.
        pub is_empty: bool,
    }

    /// A button, and the line that it types.
    #[derive(Clone, PartialEq)]
    pub struct Button {
        pub command: String,
        pub note: String,
        pub is_enabled: bool,
        /// Whether a second tap at once is meant.
        pub repeats: bool,
    }

    pub struct Homework {
        pub title: String,
        pub instructions: String,
        pub player: String,
        pub tally: String,
        pub goals: Vec<GoalCard>,
    }

    pub struct GoalCard {
        pub title: String,
        pub worth: String,
        pub met: bool,
        pub advice: String,
        /// Why it is not met.
        pub findings: Vec<String>,
        pub more_checks: Option<String>,
        pub function: Option<String>,
        /// The `def` that the trials called.
        pub tried: Option<String>,
        pub trials: Vec<TrialRow>,
        /// A command to begin with.
        pub begin: Option<String>,
    }

    pub struct TrialRow {
        pub call: String,
        pub expected: String,
        pub got: String,
        pub held: bool,
    }

    /// Its place is counted in UTF-16 units, as the editor counts.
    pub struct Problem {
        pub from: usize,
        pub to: usize,
        pub message: String,
    }

    /// Help with a line that is being typed.
    #[derive(Default)]
    pub struct Assistance {
        pub spans: Vec<(Role, String)>,
        pub usage: Option<String>,
        /// What stands before the word under the cursor, and what that word could become.
        pub kept: String,
        pub offers: Vec<String>,
    }

    /// An assignment before anyone plays it.
    pub struct Cover {
        pub title: String,
        pub identity: String,
    }
}
