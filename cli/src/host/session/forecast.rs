//! What a reload did to the fight at hand, worked out on another thread so that play never waits.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use varn_engine::sim::study::Forecast;
use varn_engine::sim::{Encounter, Fault, Progress, STACK_SIZE};

use crate::host::simulation;

/// A forecast under way. Dropping it stops the work.
pub struct PendingForecast {
    line: Receiver<String>,
    progress: Progress,
}

impl PendingForecast {
    /// Compares the fight under the old files and the new, and calls `wake` when the line is ready.
    pub fn start(
        before: Encounter,
        after: Encounter,
        policy: &str,
        delay: Duration,
        wake: impl FnOnce() + Send + 'static,
    ) -> Option<Self> {
        let options = simulation::background_options(policy);
        let progress = options.progress.clone();
        let (sender, line) = mpsc::channel();
        let work = move || {
            std::thread::sleep(delay);
            let outcome = match Forecast::run(&before, &after, &options, simulation::clock) {
                Ok(forecast) => forecast.to_string(),
                Err(fault) => failure(&fault),
            };
            if sender.send(format!("  {}: {outcome}", after.room())).is_ok() {
                wake();
            }
        };
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work).ok()?;
        Some(Self { line, progress })
    }

    /// The line that follows the reload's receipt, if it is ready in time.
    pub fn wait(&self, timeout: Duration) -> Option<String> {
        self.line.recv_timeout(timeout).ok()
    }
}

impl Drop for PendingForecast {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

fn failure(fault: &Fault) -> String {
    let diagnostic = &fault.diagnostic;
    let place = format!("{}:{}", diagnostic.file(), diagnostic.line());
    format!("this fight cannot be simulated: {diagnostic} ({place})")
}
