//! The messages of the teacher's desk.

use super::{LogLine, Picked};

messages! {
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum TeacherRequest {
        ReadyMade,
        Check { draft: Draft },
        /// An assignment takes the draft's place. House rules and a story go into it.
        Adopt { draft: Draft, file: Picked },
        /// Downloads the students' page, made from this one, or else the teacher's own file.
        Publish { draft: Draft, page: Option<String> },
        Sort { file: Picked },
        Mark { job: Job },
        Look { job: Job, student: String },
        Export { job: Job, export: Export },
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum TeacherReply {
        ReadyMade { goals: Vec<DraftGoal> },
        Check { checked: Proof },
        Adopt { draft: Draft },
        Publish,
        Sort { sort: FileSort, about: String, overrides: Vec<OverrideRow> },
        Mark { results: Results },
        Look { dossier: Dossier },
        Export,
    }

    /// The form, as it is typed.
    #[derive(Clone, Default)]
    pub struct Draft {
        pub title: String,
        pub instructions: String,
        /// The prefix, which follows the title while it is empty.
        pub seed: Option<String>,
        pub rounds: String,
        pub max_rolls: String,
        /// The other keys of a rules file.
        pub rules: String,
        pub story: String,
        pub goals: Vec<DraftGoal>,
    }

    #[derive(Clone, Default)]
    pub struct DraftGoal {
        pub title: String,
        pub worth: String,
        pub function: String,
        pub solution: String,
        /// A call or a condition on each line.
        pub expect: String,
        pub hidden: String,
        pub advice: String,
    }

    #[derive(Default)]
    pub struct Proof {
        pub slips: Vec<Slip>,
        /// For each goal, the conditions that its calls became.
        pub worked_out: Vec<Vec<String>>,
        pub summary: String,
        /// Once there is no slip.
        pub students_copy: Option<String>,
    }

    pub struct Slip {
        pub goal: Option<usize>,
        pub field: String,
        pub message: String,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum FileSort { Assignment, Rubric, Rules, Story, Gradebook, Overrides, Download, Submission }

    /// What the flags of `grade` say.
    #[derive(Clone, Default, PartialEq)]
    pub struct Job {
        pub scheme: SchemeFiles,
        pub class: ClassFiles,
        pub overrides: Vec<OverrideRow>,
        pub column: Option<String>,
        pub out_of: Option<f64>,
    }

    #[derive(Clone, Default, PartialEq)]
    pub struct SchemeFiles {
        pub assignment: Option<Picked>,
        pub rubric: Option<Picked>,
        pub rules: Option<Picked>,
        pub story: Option<Picked>,
    }

    #[derive(Clone, Default, PartialEq)]
    pub struct ClassFiles {
        pub files: Vec<Picked>,
        pub folders: Vec<Folder>,
        pub gradebook: Option<Picked>,
        /// The system's word, if the download is misread.
        pub system: Option<String>,
    }

    /// Each file is named by its path inside the folder.
    #[derive(Clone, PartialEq)]
    pub struct Folder {
        pub name: String,
        pub files: Vec<Picked>,
        pub empty_folders: Vec<String>,
    }

    #[derive(Clone, Default, PartialEq)]
    pub struct OverrideRow {
        pub student: String,
        pub score: String,
        pub adjust: String,
        pub reason: String,
        pub file: String,
    }

    #[derive(Clone, Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Export { Gradebook, Marks, Notes, Working, Overrides }

    pub struct Results {
        /// What needs attention comes first.
        pub rows: Vec<ResultRow>,
        pub goals: Vec<GoalBar>,
        pub tally: String,
        pub report: Vec<LogLine>,
        /// The gradebook's columns, and the one that is filled in.
        pub columns: Vec<String>,
        pub column: Option<String>,
        /// That column's maximum, if it is not that of the marks.
        pub other_maximum: Option<f64>,
        /// The gradebook's students, each with a key for the overrides.
        pub people: Vec<(String, String)>,
    }

    pub struct ResultRow {
        pub student: String,
        /// How the overrides name the student.
        pub handle: String,
        pub status: String,
        pub mark: Option<String>,
        pub goals: Vec<String>,
        pub notes: Vec<String>,
        pub needs_attention: bool,
        /// How the overrides name the submission, if there is one.
        pub file: Option<String>,
        /// The positions of the overrides that were used for it.
        pub overrides: Vec<usize>,
    }

    pub struct GoalBar {
        pub title: String,
        pub met: usize,
        pub judged: usize,
    }

    #[derive(Default)]
    pub struct Dossier {
        pub note: String,
        pub working: String,
        pub code: String,
        pub steps: Vec<Vec<LogLine>>,
    }
}
