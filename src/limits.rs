//! Every stated limit, in one place. `docs/limits.md` lists them for users.

const MIB: u64 = 1 << 20;

/// A bound on size or effort. Input past one is refused with the limit's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    ScriptBytes,
    OpenScriptBytes,
    LineBytes,
    BlockBytes,
    ValueBytes,
    VariableBytes,
    DataFileBytes,
    GradebookBytes,
    PageFileBytes,
    RecordingBytes,
    RecordingLineBytes,
    RecordedStoryBytes,
    JournalOutcomes,
    JournalBytes,
    Nesting,
    RollsInARow,
    LoopPasses,
    Calls,
    CrapsGames,
    SimulatedGames,
    WholeNumber,
    EmiliaRangeEnd,
    EmiliaListed,
    Dice,
    Sides,
    OddsOutcomes,
    LoadedFaces,
    SeedCharacters,
    GradedWork,
    SubmittedFiles,
    SubmittedZips,
    SubmittedBytes,
    TableCells,
    SavedGames,
    TestSeeds,
}

impl Limit {
    /// The largest amount that is still accepted.
    pub const fn max(self) -> u64 {
        match self {
            Self::ScriptBytes | Self::GradebookBytes => 64 * MIB,
            Self::LineBytes | Self::DataFileBytes => MIB,
            Self::OpenScriptBytes => 128 * MIB,
            Self::BlockBytes => 8 * MIB,
            Self::ValueBytes | Self::RecordedStoryBytes | Self::PageFileBytes => 16 * MIB,
            Self::VariableBytes | Self::RecordingBytes | Self::JournalBytes => 256 * MIB,
            Self::RecordingLineBytes => 4 * MIB,
            Self::JournalOutcomes | Self::EmiliaListed => 1_000_000,
            Self::Nesting => 64,
            Self::RollsInARow => 100_000,
            Self::LoopPasses => 100_000_000,
            Self::CrapsGames => 1_000_000_000_000,
            Self::SimulatedGames => 100_000_000,
            Self::WholeNumber => i64::MAX as u64,
            Self::EmiliaRangeEnd => 100_000_000_000_000,
            Self::Calls | Self::Dice | Self::Sides => 1_000,
            Self::OddsOutcomes | Self::LoadedFaces => 10_000,
            Self::SeedCharacters => 200,
            Self::SubmittedFiles => 500,
            Self::SubmittedZips => 10,
            Self::SavedGames => 20,
            Self::TestSeeds => 1_000_000,
            Self::SubmittedBytes => 32 * MIB,
            Self::TableCells => 5_000_000,
            Self::GradedWork => 10_000_000_000,
        }
    }

    /// Accepts `amount`, or returns this limit as the error.
    pub fn check(self, amount: impl TryInto<u64>) -> Result<(), Self> {
        match amount.try_into() {
            Ok(amount) if amount <= self.max() => Ok(()),
            _ => Err(self),
        }
    }
}
