//! The messages of the teacher's desk.

use super::{LogLine, Picked};

messages! {
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum TeacherRequest {
        /// Each `random` number gives other hidden checks.
        ReadyMade { random: u32 },
        Check { draft: Draft },
        /// An assignment or an unfinished form takes the draft's place. Rules and a story go into it.
        Adopt { draft: Draft, file: Picked },
        /// Gives the students' page, made from this one, or else the teacher's own file.
        Publish { draft: Draft, page: Option<String> },
        /// What a file would be to this job.
        Sort { job: Job, file: Picked },
        Mark { job: Job },
        Overrule { job: Job, student: String, change: Ruling },
        Look { job: Job, student: String },
        /// `file` is a position among the dossier's files.
        Read { job: Job, student: String, file: usize },
        /// From its start, with all that is typed so far. The same `dice` give the same run.
        Run { job: Job, student: String, file: usize, typed: Vec<String>, dice: u32 },
        Replay { job: Job, student: String },
        Export { job: Job, export: Export },
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum TeacherReply {
        ReadyMade { goals: Vec<DraftGoal> },
        Check { proof: Proof },
        Adopt { draft: Draft, source: DraftSource },
        /// The draft remembers what was handed out.
        Publish { handed_out: String },
        /// With its overrides, if it is such a file.
        Sort { sort: FileSort, about: String, overrides: String },
        Mark { results: Results },
        /// `student` is the one whose row has the change.
        Overrule { overrides: String, results: Results, student: String },
        Look { dossier: Dossier },
        /// The file's bytes come with it.
        Read { reading: FileView },
        Run { screen: Vec<LogLine>, is_asking: bool },
        Replay { steps: Vec<Vec<LogLine>> },
        Export,
    }

    /// The form, as it is typed. It is stored, so a change needs a version in `unfinished.rs`.
    #[derive(Clone, Default)]
    pub struct Draft {
        pub title: String,
        pub instructions: String,
        pub has_own_dice: bool,
        /// The prefix, which follows the title while it is empty.
        pub seed: String,
        pub rounds: String,
        pub max_rolls: String,
        /// The other keys of a rules file.
        pub rules: String,
        pub story: String,
        pub goals: Vec<DraftGoal>,
        /// The assignment as it was last downloaded or opened. Students may have that one.
        pub handed_out: Option<String>,
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum DraftKind { #[default] Play, Function, Program, Problem, ByHand }

    #[derive(Clone, Default)]
    pub struct DraftGoal {
        /// It stays the same while goals are added, moved and removed.
        pub key: usize,
        pub kind: DraftKind,
        pub title: String,
        pub worth: String,
        pub partial: bool,
        pub task: String,
        pub advice: String,
        pub file: String,
        pub starter: String,
        pub function: String,
        pub problem: String,
        pub solution: String,
        #[cfg_attr(test, ts(type = "\"text\" | \"numbers\" | \"exact\""))]
        pub compare: crate::homework::Compare,
        /// A call, a condition or a reading on each line.
        pub expect: String,
        pub hidden: String,
        pub accept: String,
        /// Each is the lines that are typed.
        pub runs: Vec<String>,
        pub hidden_runs: Vec<String>,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum DraftSource { Assignment, Unfinished, Rules, Story }

    #[derive(Default)]
    pub struct Proof {
        pub slips: Vec<Slip>,
        /// The changes after which work that is already handed out would not count.
        pub orphans: Vec<Slip>,
        pub warnings: Vec<String>,
        pub expected: Vec<Expected>,
        pub summary: String,
        /// The teacher's whole file, once there is no slip.
        pub assignment: Option<String>,
    }

    #[derive(PartialEq)]
    pub struct Slip {
        /// The goal's key.
        pub goal: Option<usize>,
        pub field: String,
        pub message: String,
    }

    /// What a goal's solution does for each call or run.
    pub struct Expected {
        pub goal: usize,
        pub shown: Vec<String>,
        pub hidden: Vec<String>,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum FileSort { Assignment, Rubric, Rules, Story, Gradebook, Overrides, Download, Submission }

    /// What the flags of `grade` say.
    #[derive(Clone, Default, PartialEq)]
    pub struct Job {
        pub scheme: SchemeFiles,
        pub class: ClassFiles,
        /// The text of their file, which is empty while there are none.
        pub overrides: String,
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

    /// What the teacher says of one student, as it is typed.
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Ruling {
        /// Without a score and a remark, it takes the earlier ones back.
        Goal { goal: usize, score: String, remark: String },
        Mark { score: String, adjust: String, reason: String },
        Owner { file: String, owner: String },
        Remove { line: usize },
    }

    #[derive(Clone, Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Export { Gradebook, Marks, Notes, Working }

    pub struct Results {
        /// What needs attention comes first.
        pub rows: Vec<ResultRow>,
        pub goals: Vec<GoalBar>,
        pub tally: String,
        pub report: Vec<LogLine>,
        /// The gradebook's columns, and the one that is filled in.
        pub columns: Vec<String>,
        pub column: Option<String>,
        /// That column's maximum and that of the marks, if they differ and no scale is chosen.
        pub maxima: Option<(f64, f64)>,
        /// The gradebook's students, each with a key for the overrides.
        pub people: Vec<(String, String)>,
        /// How the names of the files that are downloaded start.
        pub stem: String,
    }

    #[derive(Default)]
    pub struct ResultRow {
        pub student: String,
        /// How requests and the overrides name the student.
        pub handle: String,
        /// It is empty where the work is sound.
        pub status: String,
        pub mark: String,
        pub score: Option<f64>,
        pub goals: Vec<GoalSign>,
        pub notes: Vec<String>,
        pub needs_attention: bool,
        /// Whether a goal waits for the teacher's score.
        pub needs_a_score: bool,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[serde(rename_all = "snake_case")]
    pub enum GoalSign { Met, Partly, Unmet, Unknown, Unjudged }

    pub struct GoalBar {
        pub title: String,
        pub met: usize,
        pub judged: usize,
        /// The scores and remarks that the teacher has given for it, the commonest first.
        pub remarks: Vec<(String, String)>,
    }

    #[derive(Default)]
    pub struct Dossier {
        pub goals: Vec<GoalResult>,
        pub files: Vec<String>,
        /// The one that the teacher most likely wants to read.
        pub first_file: usize,
        pub has_a_game: bool,
        /// How the overrides name each thing that was handed in.
        pub submissions: Vec<String>,
        /// Each override that is not for a goal, by its line and in words.
        pub rulings: Vec<(usize, String)>,
        pub note: String,
        pub working: String,
    }

    pub struct GoalResult {
        pub title: String,
        pub sign: GoalSign,
        /// Its own worth, out of which it is scored, and what it has of that.
        pub worth: String,
        pub earned: Option<String>,
        pub is_by_hand: bool,
        pub needs_a_score: bool,
        pub file: Option<usize>,
        pub why: Vec<LogLine>,
        /// What the teacher has given. Both may be empty.
        pub score: String,
        pub remark: String,
    }

    /// Only the kinds of file that can run no script are shown as more than text.
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum FileView {
        Text { lines: Vec<LogLine>, can_run: bool },
        /// The words of a Word document.
        Prose { lines: Vec<LogLine> },
        Picture { media_type: String },
        Pdf,
        Other { why: String },
    }
}
