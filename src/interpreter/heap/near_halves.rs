//! Roundings that the last bits of a decimal decided.
//!
//! `2.5 * 1.13` and `2.5 + 2.5 * 0.13` are both 2.825, but Python rounds them to 2.82 and 2.83.
//! A grader needs to know that either would have been right.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_NOTED: usize = 1_000;
const MOST_PLACES: i64 = 9;
/// As a share of the number.
const NEARNESS: f64 = 1e-12;

/// Each is the two results that were possible, without their sign.
#[derive(Clone, Debug, Default)]
pub struct NearHalves(Arc<Mutex<Vec<[f64; 2]>>>);

impl NearHalves {
    fn noted(&self) -> MutexGuard<'_, Vec<[f64; 2]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, number: f64, places: i64) {
        if !(1..=MOST_PLACES).contains(&places) {
            return;
        }
        let scale = 10f64.powi(places as i32);
        let scaled = number.abs() * scale;
        // An exact half, such as 0.125, is decided by the rule for rounding, and by no accident.
        let is_exact = (number * 2f64.powi(places as i32 + 1)).fract() == 0.0;
        if !is_exact && (scaled.fract() - 0.5).abs() <= scaled * NEARNESS {
            let mut noted = self.noted();
            if noted.len() < MOST_NOTED {
                noted.push([scaled.floor() / scale, scaled.ceil() / scale]);
            }
        }
    }

    pub fn take(&self) -> Vec<[f64; 2]> {
        std::mem::take(&mut self.noted())
    }
}
