//! What a reload did to the fight at hand, worked out on another thread so that play never waits.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use varn_engine::sim::{Encounter, Fault, Options, Progress, Simulator};

use super::RUNS;
use crate::sim::{runner, table};

/// The numbers of fights to try in turn. A slow fight stops at an early one, and gets a wide margin.
const STEPS: [u64; 4] = [2, 20, 200, RUNS];
/// With fewer, the margin of a shift cannot be trusted, so only the new chance is given.
const FEWEST_TO_COMPARE: u64 = 200;
/// A step that would take longer than this is not begun.
const LONGEST_STEP: Duration = Duration::from_secs(5);
/// As much as a main thread has, since scripts may nest events deeply.
const STACK: usize = 8 << 20;

/// A forecast under way. Dropping it stops the work.
pub struct Forecast {
    line: Receiver<String>,
    progress: Progress,
}

impl Forecast {
    /// Compares the fight under the old files and the new, and calls `wake` when the line is ready.
    pub fn start(
        before: Encounter,
        after: Encounter,
        policy: &str,
        wake: impl FnOnce() + Send + 'static,
    ) -> Option<Self> {
        let mut options = runner::options(RUNS, policy);
        // One core is left to the game.
        options.threads = options.threads.saturating_sub(1).max(1);
        let progress = options.progress.clone();
        let (sender, line) = mpsc::channel();
        let work = move || {
            let outcome = compare(&before, &after, options).unwrap_or_else(|fault| failure(&fault));
            if sender.send(format!("  {}: {outcome}", after.room())).is_ok() {
                wake();
            }
        };
        std::thread::Builder::new().stack_size(STACK).spawn(work).ok()?;
        Some(Self { line, progress })
    }

    /// The line that follows the reload's receipt, if it is ready in time.
    pub fn wait(&self, patience: Duration) -> Option<String> {
        self.line.recv_timeout(patience).ok()
    }
}

impl Drop for Forecast {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

fn compare(before: &Encounter, after: &Encounter, mut options: Options) -> Result<String, Fault> {
    let mut outcome = String::new();
    let [mut old_files, mut new_files] = [(); 2].map(|()| Simulator::default());
    for runs in STEPS {
        let began = Instant::now();
        options.runs = runs;
        let new = new_files.simulate(after, &options)?;
        let old = (runs >= FEWEST_TO_COMPARE)
            .then(|| old_files.simulate(before, &options).ok())
            .flatten();
        let chance = match old {
            Some(old) => table::shift(&new.shift_since(&old)),
            None => table::interval(&new, new.wins),
        };
        let basis =
            if runs < RUNS { format!(", by only {}", table::fights(runs)) } else { String::new() };
        outcome = format!("{chance} (the chance to win from here{basis})");
        if options.progress.is_stopped() || 10 * began.elapsed() > LONGEST_STEP {
            break;
        }
    }
    Ok(outcome)
}

fn failure(Fault { diagnostic, .. }: &Fault) -> String {
    let place = format!("{}:{}", diagnostic.file(), diagnostic.line());
    format!("this fight cannot be simulated: {diagnostic} ({place})")
}
