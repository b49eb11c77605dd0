//! The time that a program sees where nobody waits for it, which is the same on every computer.

use crate::work::Meter;

/// The start of 2026, in seconds since 1970.
const START: f64 = 1_767_225_600.0;
const WORK_PER_SECOND: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    slept: f64,
}

impl Clock {
    pub fn sleep(&mut self, seconds: f64) {
        self.slept += seconds;
    }

    /// In seconds since 1970.
    pub fn now(self, meter: &Meter) -> f64 {
        START + self.slept + meter.spent() as f64 / WORK_PER_SECOND
    }
}
