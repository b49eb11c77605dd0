//! How a script got to a failure.

use crate::language::Name;
use crate::text::Place;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Innermost first.
    pub levels: Vec<Level>,
    /// The session adds its seed, if dice were used.
    pub seed: Option<String>,
}

/// One running function or script. Values are as they would be typed, and cut short.
#[derive(Clone, Debug)]
pub struct Level {
    pub function: Option<Name>,
    pub parameters: Vec<(Name, String)>,
    /// The variables of the loops around the place, outermost first.
    pub loops: Vec<(Name, String)>,
    /// Which pass each `repeat` around the place is in, from 1.
    pub passes: Vec<i64>,
    /// The call or the `source` that began this level.
    pub entered_at: Option<Place>,
    /// How many levels lie between this one and the next that is kept.
    pub left_out: usize,
}
