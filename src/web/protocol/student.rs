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

    /// A file of My code.
    #[derive(Clone, Debug, PartialEq)]
    pub struct CodeFile {
        pub name: String,
        pub text: String,
        /// Greater for a file that was changed later, and 0 for one that is as it was offered.
        pub edited: u32,
    }

    /// The editor has the only copy of the code, so every request brings it along.
    pub struct PageMessage {
        pub request: PageRequest,
        pub files: Vec<CodeFile>,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum PageRequest {
        Begin { beginning: Beginning },
        Submit { text: String },
        /// Stop, while nothing runs.
        Cancel,
        Open { file: Picked },
        Run { file: String, case: Option<Case> },
        /// Judges the files as they stand. It shows nothing, and loses nothing if it is stopped.
        Check,
        /// Says what the recording holds that the page has just handed out.
        DescribeDownload,
        Rename { player: String },
    }

    /// One of a goal's trials, for the student to watch.
    #[derive(Clone, Debug, PartialEq)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Case {
        Call { text: String },
        Typed { lines: String, draws: Vec<u64> },
    }

    /// How things stand after a request.
    pub struct View {
        pub status: String,
        /// What stands in front of an answer that is being waited for.
        pub question: Option<String>,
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
        /// Where the code stopped when it was run or checked.
        pub failures: Vec<Failure>,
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
        /// All that the editor starts with: the student's files, and those that the goals ask for.
        pub files: Option<Vec<CodeFile>>,
        /// A file for the editor to take in.
        pub opened: Option<CodeFile>,
        /// Whether the goals now stand for the files that came with the request.
        pub is_checked: bool,
        pub elsewhere: Option<Elsewhere>,
        /// It played more than can be saved, so the page goes back to before it.
        pub is_too_long: bool,
    }

    /// Other work to open. The work in hand stays as it is.
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Elsewhere {
        /// Its `text` holds no files. `id` is that of its player's work on its assignment.
        Recording { text: String, files: Vec<CodeFile>, id: Option<String> },
        /// The same homework under a corrected username.
        Renamed { text: String, files: Vec<CodeFile>, id: String, note: String },
        Assignment { text: String },
    }

    /// What My work shows.
    pub struct Summary {
        pub title: String,
        pub contents: String,
        pub file_name: String,
    }

    /// A button, and the line that it types.
    #[derive(Clone, PartialEq)]
    pub struct Button {
        pub command: String,
        pub note: String,
        /// What it shows in place of its command.
        pub caption: Option<String>,
        pub is_enabled: bool,
        /// Whether a second tap at once is meant.
        pub repeats: bool,
    }

    pub struct Homework {
        pub title: String,
        pub instructions: Vec<Block>,
        pub player: String,
        /// What another username would do to the work.
        pub renaming: String,
        pub standing: String,
        /// How many goals are not left to the teacher.
        pub judged: usize,
        /// Whether any goal is about playing.
        pub has_play: bool,
        /// The files that the goals ask for by name.
        pub files: Vec<String>,
        pub goals: Vec<GoalCard>,
    }

    /// A part of what a teacher wrote.
    #[derive(Debug, PartialEq)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Block {
        Paragraph { text: String },
        /// `first` is the number of the first item, if they have numbers.
        List { first: Option<u32>, items: Vec<String> },
        Code { text: String },
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum Tick {
        Met,
        Unmet,
        /// The teacher decides.
        Unknown,
    }

    pub struct GoalCard {
        pub title: String,
        pub worth: String,
        pub tick: Tick,
        pub task: Vec<Block>,
        pub advice: Vec<Block>,
        /// Why it is not met, or what is worth knowing although it is.
        pub findings: Vec<String>,
        /// What holds whatever the student does, such as that it has hidden checks.
        pub notes: Vec<String>,
        /// The editor's file that it is about.
        pub file: Option<String>,
        /// Whether the page judges its code.
        pub is_checked_here: bool,
        /// Whether there is any work for it.
        pub is_begun: bool,
        pub function: Option<String>,
        /// Those that fail come first.
        pub trials: Vec<TrialRow>,
        /// What the first column of the trials holds.
        pub heading: String,
        /// A run of the program, as the checker saw it.
        pub transcript: String,
        /// A command to begin with.
        pub begin: Option<String>,
    }

    pub struct TrialRow {
        pub asked: String,
        /// What is compared, where that is not a call's result.
        pub aspect: Option<String>,
        /// What was expected and what came, unless the remark says it all.
        pub sides: Option<(Marked, Marked)>,
        pub tick: Tick,
        pub remark: Option<String>,
        pub printed: String,
        pub case: Option<Case>,
    }

    /// A text, cut at its first difference from another.
    #[derive(Debug, PartialEq)]
    pub struct Marked {
        pub before: String,
        pub differing: Option<String>,
        pub after: String,
    }

    pub struct Failure {
        pub file: String,
        pub problem: Problem,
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
