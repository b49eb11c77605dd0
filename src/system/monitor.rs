//! Ctrl-C, and the progress bar for long work.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::platform::is_capable_terminal;
use crate::work::Watch;

pub const INTERRUPTED_STATUS: u8 = 130;
/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(250);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static ENDS_AT_ONCE: AtomicBool = AtomicBool::new(false);

pub fn catch_interrupts() {
    let handler = || {
        if ENDS_AT_ONCE.load(Relaxed) {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
        INTERRUPTED.store(true, Relaxed);
    };
    // Without a handler Ctrl-C still ends the program, only less gently.
    ctrlc::set_handler(handler).ok();
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub fn forget_interrupt() {
    INTERRUPTED.store(false, Relaxed);
}

/// For a blocked read, or work with nothing to undo: Ctrl-C ends the program at once.
pub fn abruptly<T>(work: impl FnOnce() -> T) -> T {
    ENDS_AT_ONCE.store(true, Relaxed);
    let result = work();
    ENDS_AT_ONCE.store(false, Relaxed);
    result
}

/// Notices Ctrl-C, and shows a bar if standard error is a terminal.
pub fn with_progress() -> Arc<dyn Watch> {
    if is_capable_terminal(&io::stderr()) { Arc::new(Progress::default()) } else { silent() }
}

/// Notices Ctrl-C only, for work whose progress is shown as part of something larger.
pub fn silent() -> Arc<dyn Watch> {
    Arc::new(Silent)
}

struct Silent;

impl Watch for Silent {
    fn interrupted(&self) -> bool {
        interrupted()
    }
}

/// When the current task began, and its bar once it has one.
#[derive(Default)]
struct Progress(Mutex<Option<(Instant, Option<ProgressBar>)>>);

impl Watch for Progress {
    fn interrupted(&self) -> bool {
        interrupted()
    }

    fn progress(&self, done: u64, total: u64) {
        let mut task = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (began, bar) = task.get_or_insert_with(|| (Instant::now(), None));
        if began.elapsed() > PATIENCE {
            let style = || ProgressStyle::with_template("[{wide_bar}] {percent:>3}% {eta:>3}");
            let style =
                || style().unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("#.");
            bar.get_or_insert_with(|| ProgressBar::new(total).with_style(style()))
                .set_position(done);
        }
    }

    fn finish(&self) {
        if let Some((_, Some(bar))) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }
}
