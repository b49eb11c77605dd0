//! Every stated limit, in one place. `docs/limits.md` lists them for users.

const MIB: u64 = 1 << 20;

macro_rules! limits {
    ($($limit:ident = $most:expr,)*) => {
        /// A bound on size or effort. Input past one is refused with the limit's name.
        ///
        /// The modules below hold the bounds that have an error or a verdict of their own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit { $($limit),* }

        impl Limit {
            /// The largest amount that is still accepted.
            pub const fn max(self) -> u64 {
                match self { $(Self::$limit => $most),* }
            }
        }
    };
}

limits! {
    ScriptBytes = 64 * MIB,
    OpenScriptBytes = 128 * MIB,
    LineBytes = MIB,
    BlockBytes = 8 * MIB,
    ValueBytes = 16 * MIB,
    ObjectBytes = 160 * MIB,
    StepWork = 4_000_000_000,
    ValueDepth = 200,
    VariableBytes = 256 * MIB,
    DataFileBytes = MIB,
    GradebookBytes = 64 * MIB,
    PageFileBytes = 16 * MIB,
    ClassBytes = 2048 * MIB,
    ClassFiles = 20_000,
    RecordingBytes = 256 * MIB,
    RecordingLineBytes = 4 * MIB,
    RecordedStoryBytes = 16 * MIB,
    JournalOutcomes = 1_000_000,
    JournalBytes = 256 * MIB,
    Nesting = 64,
    RollsInARow = 100_000,
    LoopPasses = 100_000_000,
    Calls = 1_000,
    CrapsGames = 1_000_000_000_000,
    SimulatedGames = 100_000_000,
    WholeNumber = i64::MAX as u64,
    EmiliaRangeEnd = 100_000_000_000_000,
    EmiliaListed = 1_000_000,
    Dice = 1_000,
    Sides = 1_000,
    OddsOutcomes = 10_000,
    LoadedFaces = 10_000,
    SeedCharacters = 200,
    GradedWork = 10_000_000_000,
    GoalWork = 2_000_000_000,
    GoalBytes = 64 * MIB,
    CodeBytes = MIB,
    SubmittedFiles = 500,
    SubmittedZips = 10,
    SubmittedBytes = 32 * MIB,
    TableCells = 5_000_000,
    SavedGames = 20,
    TestSeeds = 1_000_000,
}

impl Limit {
    /// Accepts `amount`, or returns this limit as the error.
    pub fn check(self, amount: impl TryInto<u64>) -> Result<(), Self> {
        match amount.try_into() {
            Ok(amount) if amount <= self.max() => Ok(()),
            _ => Err(self),
        }
    }
}

/// A story, and what `story lint` explores.
pub mod story {
    /// Items, monsters and flags together.
    pub const MOST_MARKS: usize = 256;
    pub const MOST_HEALTH: u64 = 10_000;
    /// A scene's choices, and a monster's moves or edges.
    pub const MOST_ROWS: usize = 50;
    pub const LONGEST_ID: usize = 60;
    pub const MOST_STATES: usize = 200_000;
    pub const MOST_FIGHT_TURNS: usize = 5_000_000;
    /// Placing a finding reads the file again, and nobody mends more than this at once.
    pub const MOST_FINDINGS: usize = 50;
}

/// A file of house rules.
pub mod rules {
    pub const MOST_ROUNDS: u64 = 100;
    /// Tiers, and prizes.
    pub const MOST_ROWS: usize = 50;
    pub const LARGEST_FACTOR: u64 = 1_000_000;
    pub const LONGEST_NAME: usize = 60;
}

pub mod puzzles {
    /// A range this narrow may lie anywhere, because its numbers can be factorised one by one.
    pub const MOST_NEIGHBOURS: u64 = 100_000;
    /// The rows in each half of a sheet's test plan.
    pub const MOST_TESTS: usize = 200;
}

pub mod scripts {
    /// How many of a script's errors are reported.
    pub const MOST_ERRORS: usize = 20;
    /// The levels of a syntax tree: its blocks, and then each operator, call and attribute.
    pub const TALLEST_TREE: usize = 100;
    /// No decimal has a digit further than this from its point.
    pub const MOST_PLACES: i64 = 1_100;
    pub const MOST_THREADS: i64 = 256;
}

pub mod marking {
    /// All of one student's recordings together may hold this many times the work of one.
    pub const ALLOWANCES_PER_STUDENT: u64 = 3;
    /// A title or a `sep=` line may come before the headings, and a maximum before the students.
    pub const MOST_ROWS_ABOVE: usize = 20;
}

/// An assignment's file, and its players.
pub mod assignment {
    pub const MOST_GOALS: usize = 50;
    /// In each of a goal's lists.
    pub const MOST_CONDITIONS: usize = 100;
    pub const LONGEST_TITLE: usize = 200;
    pub const LONGEST_FILE_NAME: usize = 255;
    /// What a solution may give or print for one call or run, and what a student's code may print.
    pub const ANSWER_BYTES: usize = 20_000;
    pub const PRINTED_BYTES: usize = 256 << 10;
    pub const LARGEST_WORTH: u64 = 1_000_000;
    /// A seed's prefix and a player's name, which together must fit in a seed.
    pub const LONGEST_NAME: usize = 90;
}

/// A problem's file, and what `check` allows a student's program.
pub mod programs {
    pub const MOST_CASES: usize = 200;
    pub const USUAL_SECONDS: u64 = 5;
    /// On our own machine, a run gets about the work that CPython does in its time.
    pub const WORK_PER_SECOND: u64 = 1_000_000_000;
    /// From one question to the next, a Multiplier gets this part of a run's work.
    pub const TURNS_IN_A_RUN: u64 = 25;
    pub const MOST_ANSWERS: usize = 20;
    pub const MEMORY_BYTES: u64 = 512 << 20;
    pub const OUTPUT_BYTES: u64 = 4 << 20;
    /// Some craps programs print every throw.
    pub const CRAPS_OUTPUT_BYTES: u64 = 64 << 20;
    /// How much is kept from each end of a long output.
    pub const KEPT_BYTES: u64 = 32 << 10;
    pub const TRANSCRIPT_BYTES: usize = 2 << 10;
    /// After this many, the program is taken to hang on the remaining inputs too.
    pub const MOST_TIMEOUTS: usize = 2;
    /// By the clock, a run may last this many times its processor time, and at least the seconds below.
    pub const WAITING_FACTOR: u64 = 4;
    pub const LEAST_WAITING_SECONDS: u64 = 10;
    pub const MOST_PROCESSES: usize = 64;
    /// Java starts some twenty of its own, and other programs of the user's count too.
    pub const MOST_THREADS: u64 = 512;
    /// Input that the assignment does not define is not worth a long wait.
    pub const UNMARKED_SECONDS: u64 = 2;
    /// Trying out a craps program may take this many times the limit for one run.
    pub const RUNS_OF_TIME: u64 = 24;
    /// How many ways through a Multiplier's questions are tried.
    pub const MOST_RUNS: usize = 400;
    /// More draws than this without a question is a game that plays itself.
    pub const MOST_DRAWS: usize = 20_000;
    pub const MOST_PATIENCE: u64 = 20;
    pub const LONGEST_TIMEOUT: u64 = 600;
    pub const COMPILER_SECONDS: u64 = 60;
    pub const COMPILER_MEMORY_BYTES: u64 = 2 << 30;
    pub const COMPILER_FILE_BYTES: u64 = 256 << 20;
}

/// How much of one line's output the page shows.
pub mod page {
    pub const FIRST_LINES: usize = 1_000;
    pub const FIRST_BYTES: usize = 200_000;
    pub const LAST_LINES: usize = 40;
    pub const LONGEST_SPAN: usize = 10_000;
    pub const MOST_SPANS: usize = 500;
    /// A program that prints more without a pause is stopped.
    pub const FLOOD_LINES: u64 = 200_000;
    pub const FLOOD_BYTES: usize = 20_000_000;
    /// Larger variables are not saved, since their text would fill the browser's memory.
    pub const SAVED_VARIABLE_BYTES: usize = 48_000_000;
    /// Of a student's game, on the teacher's desk.
    pub const MOST_STEPS: usize = 5_000;
    /// Of a student's file, or of what their program prints, on the teacher's desk.
    pub const MOST_SHOWN_BYTES: usize = 100_000;
}
