//! Long work: the progress bar, Ctrl-C and time limits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use varn_engine::sim::{Fault, Options, Progress};

use crate::Failure;
use crate::output::{self, Screen};

const TICK: Duration = Duration::from_millis(40);
/// Work that is over sooner than this shows no bar.
const BEFORE_THE_BAR: Duration = Duration::from_millis(400);
/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

static IS_WORKING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn options(runs: u64, policy: &str) -> Options {
    let mut options = Options::default();
    (options.runs, options.policy) = (runs, policy.into());
    options.threads = std::thread::available_parallelism().map_or(1, usize::from);
    options
}

/// From now on Ctrl-C stops the work in hand. With none, or the second time, it ends the program.
pub fn catch_interrupts() {
    // It fails if it is installed already. Failing otherwise leaves Ctrl-C as it was.
    let _ = ctrlc::set_handler(|| {
        if !IS_WORKING.load(Ordering::SeqCst) || IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
            std::process::exit(INTERRUPTED_STATUS);
        }
    });
}

pub fn leave_if_interrupted() {
    if IS_INTERRUPTED.load(Ordering::SeqCst) {
        std::process::exit(INTERRUPTED_STATUS);
    }
}

/// Runs about `fights` fights under a progress bar, which only a terminal shows.
pub fn with_bar<T>(options: &Options, fights: u64, work: impl FnOnce(&Options) -> T) -> T {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {human_pos} fights, {eta} left");
    let mut bar = None;
    let watch = |progress: &Progress, elapsed| {
        if elapsed >= BEFORE_THE_BAR
            && let Ok(style) = &style
        {
            let bar = bar.get_or_insert_with(|| ProgressBar::new(fights).with_style(style.clone()));
            bar.set_position(progress.fights().min(fights));
        }
    };
    let done = watched(options, watch, work);
    bar.iter().for_each(ProgressBar::finish_and_clear);
    done
}

/// Stops the work if it goes on for too long.
pub fn within<T>(options: &Options, limit: Duration, work: impl FnOnce(&Options) -> T) -> T {
    let watch = |progress: &Progress, elapsed| {
        if elapsed >= limit {
            progress.stop();
        }
    };
    watched(options, watch, work)
}

fn watched<T>(
    options: &Options,
    mut watch: impl FnMut(&Progress, Duration) + Send,
    work: impl FnOnce(&Options) -> T,
) -> T {
    let (mut options, began) = (options.clone(), Instant::now());
    options.progress = Progress::default();
    let (progress, (working, ticks)) = (&options.progress, mpsc::channel::<()>());
    IS_INTERRUPTED.store(false, Ordering::SeqCst);
    IS_WORKING.store(true, Ordering::SeqCst);
    let done = std::thread::scope(|scope| {
        scope.spawn(move || {
            while ticks.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if IS_INTERRUPTED.load(Ordering::SeqCst) {
                    progress.stop();
                }
                watch(progress, began.elapsed());
            }
        });
        let _working = working;
        work(&options)
    });
    IS_WORKING.store(false, Ordering::SeqCst);
    done
}

/// Shows why a simulation failed. `flags` are those that lead `varn sim` to the same fight.
pub fn refusal(fault: &Fault, flags: &str) -> Failure {
    let Fault { diagnostic, seed, .. } = fault;
    let Some(seed) = seed else {
        return Failure::Usage(format!("{diagnostic}: {}", diagnostic.help()));
    };
    output::complain(&Screen::stderr().diagnostics(std::slice::from_ref(diagnostic)));
    Failure::Other(failed_in(*seed, flags))
}

pub fn failed_in(seed: u64, flags: &str) -> String {
    format!(
        "a script failed in the fight with seed {seed}; `varn sim {flags} --show {seed}` narrates it"
    )
}
