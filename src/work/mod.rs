//! Counting, watching and stopping long work, without a clock.
//!
//! One unit of work is about one game of bulk craps. Work is counted, not
//! timed, so that a recording gets the same verdict on every computer.

pub mod price;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Interrupted,
    OutOfWork,
}

/// Whoever waits for the work. Worker threads call it too.
pub trait Watch: Send + Sync {
    fn interrupted(&self) -> bool {
        false
    }
    fn progress(&self, _done: u64, _total: u64) {}
    fn finish(&self) {}
}

/// A watch that shows nothing and never interrupts.
pub struct Unwatched;

impl Watch for Unwatched {}

struct Quiet(Arc<dyn Watch>);

impl Watch for Quiet {
    fn interrupted(&self) -> bool {
        self.0.interrupted()
    }
}

/// Adds up work against an allowance.
pub struct Meter {
    watch: Arc<dyn Watch>,
    allowance: u64,
    spent: AtomicU64,
}

impl Meter {
    pub fn new(watch: Arc<dyn Watch>, allowance: u64) -> Self {
        Self { watch, allowance, spent: AtomicU64::new(0) }
    }

    pub fn unlimited(watch: Arc<dyn Watch>) -> Self {
        Self::new(watch, u64::MAX)
    }

    #[cfg(test)]
    pub fn free() -> Self {
        Self::unlimited(Arc::new(Unwatched))
    }

    /// A meter with an allowance of its own, under the same watch.
    pub fn share(&self, allowance: u64) -> Self {
        Self::new(Arc::clone(&self.watch), allowance)
    }

    /// The same, for work whose progress is shown as part of something larger.
    pub fn quietly(&self, allowance: u64) -> Self {
        Self::new(Arc::new(Quiet(Arc::clone(&self.watch))), allowance)
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn left(&self) -> u64 {
        self.allowance.saturating_sub(self.spent())
    }

    /// Call this before the work where its size is known, so that a refusal is quick.
    pub fn spend(&self, units: u64) -> Result<(), Halt> {
        if self.spent.fetch_add(units, Relaxed).saturating_add(units) > self.allowance {
            return Err(Halt::OutOfWork);
        }
        self.poll()
    }

    pub fn poll(&self) -> Result<(), Halt> {
        if self.watch.interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Starts a task of `total` steps, whose progress is shown until it is dropped.
    pub fn task(&self, total: u64) -> Stretch<'_> {
        Stretch { meter: self, total, done: AtomicU64::new(0) }
    }
}

/// A stretch of work with a known number of steps.
pub struct Stretch<'a> {
    meter: &'a Meter,
    total: u64,
    done: AtomicU64,
}

impl Stretch<'_> {
    pub fn advance(&self, steps: u64) -> Result<(), Halt> {
        let done = self.done.fetch_add(steps, Relaxed) + steps;
        self.meter.watch.progress(done, self.total);
        self.meter.poll()
    }
}

impl Drop for Stretch<'_> {
    fn drop(&mut self) {
        self.meter.watch.finish();
    }
}

/// Splits `total` games into numbered blocks of a fixed size and plays them on all threads.
///
/// `merge` must not care about order; then the thread count cannot change the result.
pub fn in_blocks<T: Default + Send, E: Send>(
    total: u64,
    block_size: u64,
    play: impl Fn(u64, u64) -> Result<T, E> + Sync,
    merge: impl Fn(T, T) -> T + Sync,
) -> Result<T, E> {
    use rayon::prelude::*;

    if total <= block_size {
        // Small jobs never pay for starting the thread pool.
        return play(0, total);
    }
    (0..total.div_ceil(block_size))
        .into_par_iter()
        .map(|block| play(block, block_size.min(total - block * block_size)))
        .try_reduce(T::default, |left, right| Ok(merge(left, right)))
}
