//! The fixed words in which work is judged.

use crate::text::words;

words! {
    /// Whether a goal or a case is met. The better is the greater.
    #[derive(Default)]
    Attainment {
        Unmet = "unmet",
        /// It needs a value that we lack, or something that we did not read or run.
        #[default]
        Unknown = "unknown",
        Met = "met",
    }
}

words! {
    /// How a student's work stands as a whole. The last three are for a single program.
    Status {
        Consistent = "consistent", Mismatch = "mismatch", Unreadable = "unreadable",
        TooLong = "too_long", OtherRules = "other_rules", OtherAssignment = "other_assignment",
        OtherPlayer = "other_player", NoPlayer = "no_player", SeveralPlayers = "several_players",
        Missing = "missing", Pass = "pass", Review = "review", Fail = "fail",
    }
}

words! {
    /// How a program did on one case of a problem.
    Ruling { Pass = "pass", Review = "review", Fail = "fail", Unmarked = "unmarked" }
}

words! {
    /// Why it got that ruling.
    Reason {
        Right = "right", Answered = "answered", WrongAnswer = "wrong_answer",
        OtherReading = "other_reading", WrongDice = "wrong_dice", WrongRounds = "wrong_rounds",
        IgnoredInput = "ignored_input", NoOutput = "no_output", NeverVaries = "never_varies",
        Crash = "crash", Timeout = "timeout", OutputFlood = "output_flood",
        CompileError = "compile_error", UnclearOutput = "unclear_output",
        UnclearDialogue = "unclear_dialogue", WantsMoreInput = "wants_more_input",
        NeedsALibrary = "needs_a_library", NeedsATerminal = "needs_a_terminal",
        Unsupported = "unsupported", Confined = "confined", FixedSeed = "fixed_seed",
        TooFewGames = "too_few_games", NotWorkedOut = "not_worked_out", NoProgram = "no_program",
        NotRun = "not_run",
    }
}

#[derive(Clone, Debug)]
pub struct Judged {
    pub ruling: Ruling,
    pub reason: Reason,
    /// The output that decided it, or what was measured.
    pub line: String,
    pub scenario: Option<Scenario>,
}

/// What makes a program do again what it was judged on.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub typed: String,
    /// Its random numbers, where the judge chose them.
    pub draws: Vec<u64>,
}

impl Attainment {
    pub fn of(is_met: bool) -> Self {
        if is_met { Self::Met } else { Self::Unmet }
    }

    /// The only way to points. What is unknown has none, not even 0.
    pub fn points(self, worth: f64, share: f64) -> Option<f64> {
        match self {
            Self::Unknown if worth > 0.0 => None,
            _ => Some(worth * share),
        }
    }
}

impl Judged {
    pub fn pass(line: impl Into<String>) -> Self {
        Self { ruling: Ruling::Pass, ..Self::fail(Reason::Right, line) }
    }

    pub fn review(reason: Reason, line: impl Into<String>) -> Self {
        Self::fail(reason, line).in_doubt()
    }

    pub fn fail(reason: Reason, line: impl Into<String>) -> Self {
        Self { ruling: Ruling::Fail, reason, line: line.into(), scenario: None }
    }

    /// The same finding, for a person to decide.
    pub fn in_doubt(self) -> Self {
        Self { ruling: Ruling::Review, ..self }
    }

    pub fn seen_in(self, scenario: Option<Scenario>) -> Self {
        Self { scenario, ..self }
    }

    pub fn attainment(&self) -> Attainment {
        match self.ruling {
            Ruling::Pass => Attainment::Met,
            Ruling::Fail => Attainment::Unmet,
            Ruling::Review | Ruling::Unmarked => Attainment::Unknown,
        }
    }
}
