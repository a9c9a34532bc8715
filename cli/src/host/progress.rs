//! A progress bar and Ctrl-C for simulations.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use varn_engine::sim::Progress;

use crate::host::interrupt;
use crate::output;

const TICK: Duration = Duration::from_millis(40);
/// Work that is over sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);

/// Runs about `fights` fights under a bar, which only a terminal shows. Ctrl-C stops `progress`.
pub fn with_bar<T>(progress: &Progress, fights: u64, work: impl FnOnce() -> T) -> T {
    let (working, finished) = mpsc::channel();
    interrupt::deferred(|| {
        std::thread::scope(|scope| {
            scope.spawn(move || monitor(progress, fights, &finished));
            // Dropping the sender ends the monitor, even if the work panics.
            let _working = working;
            work()
        })
    })
}

fn monitor(progress: &Progress, fights: u64, finished: &Receiver<()>) {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {human_pos} fights, {eta} left");
    let began = Instant::now();
    let mut bar = None;
    while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        if interrupt::is_requested() {
            progress.stop();
        }
        if began.elapsed() >= BAR_DELAY
            && !output::is_plain()
            && let Ok(style) = &style
        {
            let bar = bar.get_or_insert_with(|| ProgressBar::new(fights).with_style(style.clone()));
            bar.set_position(progress.fights().min(fights));
        }
    }
    bar.iter().for_each(ProgressBar::finish_and_clear);
}
