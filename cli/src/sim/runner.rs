//! Long work: the progress bar and Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use varn_engine::sim::{Fault, Options, Progress};

use crate::output::{self, Screen};
use crate::{Failure, interrupt};

const TICK: Duration = Duration::from_millis(40);
/// Work that is over sooner than this shows no bar.
const BEFORE_THE_BAR: Duration = Duration::from_millis(400);

pub fn options(runs: u64, policy: &str) -> Options {
    let mut options = Options::default();
    (options.runs, options.policy) = (runs, policy.into());
    options.threads = std::thread::available_parallelism().map_or(1, usize::from);
    options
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

fn watched<T>(
    options: &Options,
    mut watch: impl FnMut(&Progress, Duration) + Send,
    work: impl FnOnce(&Options) -> T,
) -> T {
    let (mut options, began) = (options.clone(), Instant::now());
    options.progress = Progress::default();
    let (progress, (working, ticks)) = (&options.progress, mpsc::channel::<()>());
    interrupt::deferred(|| {
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ticks.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if interrupt::has_come() {
                        progress.stop();
                    }
                    watch(progress, began.elapsed());
                }
            });
            let _working = working;
            work(&options)
        })
    })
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
