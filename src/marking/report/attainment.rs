//! Whether a criterion or a case is met, where "we cannot tell" is an answer of its own.

/// The better is the greater, so that the best of several recordings counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attainment {
    Unmet,
    /// It needs a value that we lack, or something that we did not read.
    #[default]
    Unknown,
    Met,
}

impl Attainment {
    pub fn word(self) -> &'static str {
        ["unmet", "unknown", "met"][self as usize]
    }

    /// The only way from an attainment to points. What is unknown has none, not even 0.
    pub fn points(self, worth: f64) -> Option<f64> {
        match self {
            Self::Met => Some(worth),
            Self::Unknown if worth > 0.0 => None,
            _ => Some(0.0),
        }
    }
}
