//! The command line's flags and subcommands.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::limits::{Limit, programs, scripts};
use crate::marking::roster::{SYSTEMS, System};

const EXAMPLES: &str = "\
Examples:
  fairground                           play at the prompt; type `help` there
  fairground -e 'emilia 1..1000'       run one line
  fairground --seed 42 game.fair       run a script with known dice
  fairground --record game.jsonl       play, and record it to hand in
  fairground assign --example          print a homework to cut down
  fairground --assignment week.toml    do a homework
  fairground test scripts              run a folder of scripts as tests
  fairground grade class.zip --assignment week.toml --csv marks.csv
  fairground check multiplier programs.zip
  fairground sheet coupons -o coupons.docx

Exit status: 0 all well, 1 something was refused or failed, 2 a wrong call or an
unusable file, 130 interrupted.";

#[derive(Parser)]
#[command(name = "fairground", version, about, after_help = EXAMPLES)]
pub struct Call {
    #[command(subcommand)]
    pub tool: Option<Tool>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// Write one JSON object for each outcome, and nothing else, to standard output
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// Play or grade the Multiplier under house rules
    #[arg(long, global = true, value_name = "FILE", display_order = 101)]
    pub rules: Option<PathBuf>,
    /// When to use colour; `auto` follows the stream and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 102)]
    pub color: Colour,
    /// How many threads to use; never changes a result
    #[arg(long, global = true, value_name = "N", display_order = 103)]
    #[arg(value_parser = value_parser!(u16).range(1..=scripts::MOST_THREADS))]
    pub threads: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Colour {
    Auto,
    Always,
    Never,
}

#[derive(Args, Default, PartialEq)]
pub struct PlayArgs {
    /// Scripts to run in one session; `-` is standard input
    #[arg(value_name = "SCRIPT")]
    pub scripts: Vec<PathBuf>,
    /// Run a line; may be repeated, and mixes with scripts in the order given
    #[arg(short = 'e', value_name = "LINE", allow_hyphen_values = true)]
    pub lines: Vec<String>,
    /// Stay at the prompt afterwards
    #[arg(short = 'i')]
    pub interactive: bool,
    /// A number or a word that decides all the dice
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// Show only `print`, failures and errors
    #[arg(short, long)]
    pub quiet: bool,
    /// Go on after an error; the exit status is still 1
    #[arg(long)]
    pub keep_going: bool,
    /// Record the session in a new file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Do a homework, with its goals, seed, rules and story
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    pub assignment: Option<PathBuf>,
    /// The name to put in a recording; for a homework, your school username
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Replay a recording, then go on playing and recording in it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "record", "player", "rules", "assignment"])]
    pub resume: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Tool {
    /// Check a homework, and write the students' copy of it
    #[command(after_help = "Examples:\n  fairground assign --example > week.toml\n  \
        fairground assign week.toml -o students.toml\n  \
        fairground assign week.toml --page fairground.html -o week.html")]
    Assign(AssignArgs),
    /// Run scripts as tests, each in a fresh session with seed 0
    #[command(after_help = "Example:\n  fairground test scripts --junit report.xml")]
    Test(TestArgs),
    /// Play a recording again and check it
    #[command(after_help = "Example:\n  fairground replay game.jsonl --step")]
    Replay(ReplayArgs),
    /// Mark a class's recordings and Python files
    #[command(
        after_help = "Example:\n  fairground grade class.zip --assignment week.toml --feedback \
             notes \\\n    --gradebook export.csv --column 'Week 3' -o import.csv"
    )]
    Grade(GradeArgs),
    /// Run students' own programs against the rules
    #[command(
        after_help = "Examples:\n  fairground check coupons programs.zip --csv marks.csv\n  \
             fairground check weight ana.rb --run 'ruby {}'"
    )]
    Check(CheckArgs),
    /// Write algorithm sheets as Word, PDF or Markdown
    #[command(
        after_help = "Example:\n  fairground sheet coupons weight --student 'Your Name' -o homework.docx"
    )]
    Sheet(SheetArgs),
    /// Check or draw an adventure's story
    #[command(subcommand)]
    Story(StoryArgs),
    /// Print a script that makes a shell complete these commands
    #[command(after_help = "Example:\n  fairground completions bash > \
             ~/.local/share/bash-completion/completions/fairground")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct AssignArgs {
    /// The assignment, with its hidden checks and solutions
    #[arg(required_unless_present = "example")]
    pub file: Option<PathBuf>,
    /// Print an assignment of all the ready-made goals, with fresh hidden checks
    #[arg(long, conflicts_with_all = ["file", "page"])]
    pub example: bool,
    /// Put the students' copy inside a copy of this page
    #[arg(long, value_name = "HTML", requires = "output")]
    pub page: Option<PathBuf>,
    /// Where to write the students' copy; without it, the file is only checked
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Replace that file if it exists, unless it is a teacher's assignment
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct TestArgs {
    /// Scripts, or folders to search for `.fair` files
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Rewrite the `.out` files, and make one for each script that is named itself
    #[arg(long)]
    pub update: bool,
    /// Play each test under this homework, with its hidden conditions; the seed is the player's name
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    pub assignment: Option<PathBuf>,
    /// Start each test from this seed, and not from 0
    #[arg(long, alias = "player", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// Run each test once for every seed in a range, both ends included
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    pub seeds: Option<RangeInclusive<u64>>,
    /// Run only the tests whose path holds this text
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Let a warning fail the run
    #[arg(long)]
    pub strict: bool,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A recording, or with `--student` a class's zip or folder
    pub file: PathBuf,
    /// Show this student's games, by their id or name
    #[arg(long, value_name = "ID")]
    pub student: Option<String>,
    /// The system that the class was downloaded from, if it is misread
    #[arg(long, value_name = "SYSTEM", value_parser = systems(), ignore_case = true, requires = "student")]
    pub from: Option<&'static System>,
    /// Wait for Enter after each command
    #[arg(long)]
    pub step: bool,
    /// Print the session as a test script
    #[arg(long, conflicts_with = "step")]
    pub as_script: bool,
}

#[derive(Args)]
pub struct GradeArgs {
    /// Your own copy of the homework
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rubric", "rules", "story"])]
    pub assignment: Option<PathBuf>,
    /// The criteria: a script of `let` and `expect` lines
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// The story that students were to play, if not the built-in one
    #[arg(long, value_name = "FILE")]
    pub story: Option<PathBuf>,
    #[command(flatten)]
    pub class: ClassArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// `multiplier`, `coupons`, `weight`, `craps`, `emilia`, `decode`, or a problem's TOML file
    pub problem: String,
    /// Print a built-in problem's file, to change and pass in its place
    #[arg(long, conflicts_with = "paths")]
    pub print: bool,
    /// Let a Multiplier follow another reading of the rules; may be repeated
    #[arg(long, value_name = "READING", value_delimiter = ',')]
    pub accept: Vec<String>,
    /// The processor time that one run may take
    #[arg(long, value_name = "SECONDS", default_value_t = programs::USUAL_SECONDS)]
    #[arg(value_parser = value_parser!(u64).range(1..=programs::LONGEST_TIMEOUT))]
    pub timeout: u64,
    #[command(flatten)]
    pub class: ClassArgs,
}

/// What `grade` and `check` share.
#[derive(Args)]
pub struct ClassArgs {
    /// Files, folders, or a zip from Canvas, Moodle, Blackboard or Brightspace
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Take all the files as this one student's
    #[arg(long, value_name = "ID")]
    pub student: Option<String>,
    /// The system that the class was downloaded from, if it is misread
    #[arg(long, value_name = "SYSTEM", value_parser = systems(), ignore_case = true)]
    pub from: Option<&'static System>,
    /// Your own marks: a CSV of `student`, and `score`, `goal`, `adjust`, `file` or `reason`
    #[arg(long, value_name = "FILE")]
    pub overrides: Option<PathBuf>,
    /// Write the marks as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a note for each student that explains the mark
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Write the working behind each mark, for you alone
    #[arg(long, value_name = "FILE")]
    pub working: Option<PathBuf>,
    /// Your gradebook, exported as CSV; it is only read
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column to fill in
    #[arg(long, value_name = "NAME", requires_all = ["gradebook", "output"])]
    pub column: Option<String>,
    /// Where to write the filled-in gradebook
    #[arg(short, long, value_name = "OUT", requires = "column")]
    pub output: Option<PathBuf>,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// Scale the marks to this maximum
    #[arg(long, value_name = "POINTS", value_parser = points)]
    pub out_of: Option<f64>,
    /// How to run programs in other languages; `{}` stands for the file
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// Let programs reach your files and the network; needed where they cannot be confined
    #[arg(long)]
    pub unconfined: bool,
    /// Replace the files that an earlier run wrote
    #[arg(long)]
    pub force: bool,
}

impl ClassArgs {
    pub fn writes_notes(&self) -> bool {
        self.feedback.is_some() || self.gradescope.is_some() || self.working.is_some()
    }
}

fn systems() -> impl TypedValueParser<Value = &'static System> {
    let named = |word: String| {
        SYSTEMS
            .iter()
            .find(|system| system.word.eq_ignore_ascii_case(&word))
            .ok_or("no such system")
    };
    PossibleValuesParser::new(SYSTEMS.iter().map(|system| system.word)).try_map(named)
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(first, last)| {
        first.trim().parse::<u64>().ok().zip(last.trim().parse::<u64>().ok())
    });
    let (first, last) = ends
        .filter(|(first, last)| first <= last)
        .ok_or("write two whole numbers, the smaller first, as in 1..200")?;
    Limit::TestSeeds
        .check((last - first).saturating_add(1))
        .map_err(|_| "the limit is a million seeds")?;
    Ok(first..=last)
}

fn points(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| (0.01..=1e6).contains(points))
        .ok_or("use a number above 0, such as 10")
}

#[derive(Args)]
pub struct SheetArgs {
    /// `coupons`, `weight`, `craps`, or a sheet's TOML file; each starts a page
    #[arg(value_name = "PROBLEM", required_unless_present = "blank")]
    pub problems: Vec<String>,
    /// The file to write: `.docx`, `.pdf` or `.md`
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The student's name
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    pub student: String,
    /// The class or section
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub class: String,
    /// The assignment's title or number
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub assignment: String,
    /// Write the empty form, for students to fill in
    #[arg(long)]
    pub blank: bool,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Subcommand)]
pub enum StoryArgs {
    /// Explore every state, and report what cannot be reached or finished
    Lint {
        /// Without it, the built-in story
        file: Option<PathBuf>,
    },
    /// Draw the branches as a Mermaid flowchart
    Map {
        /// Without it, the built-in story
        file: Option<PathBuf>,
    },
}
