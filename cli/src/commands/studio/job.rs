//! Simulations that go on beside the game.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use varn_engine::sim::{Fault, Options, Progress, STACK_SIZE};

use super::board::Board;
use super::protocol::Part;
use crate::host::simulation;

/// Simulating waits this long, since the page may need every core to draw a reply or a save.
pub const TIME_TO_DRAW: Duration = Duration::from_millis(120);

/// Work on another thread. Dropping it stops the work, which then posts nothing more.
pub struct Job {
    worker: Worker,
    thread: Option<JoinHandle<()>>,
}

/// The work's own side of a [`Job`].
#[derive(Clone)]
pub struct Worker {
    board: Arc<Board>,
    /// Stopped when the work is to end with what it has.
    progress: Progress,
    /// Stopped when nobody wants that either.
    wanted: Progress,
}

impl Job {
    pub fn start(board: &Arc<Board>, work: impl FnOnce(&Worker) + Send + 'static) -> Self {
        let worker = Worker {
            board: board.clone(),
            progress: Progress::default(),
            wanted: Progress::default(),
        };
        let own = worker.clone();
        let thread = std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn(move || {
                std::thread::sleep(TIME_TO_DRAW);
                work(&own);
            })
            .ok();
        Self { worker, thread }
    }

    /// Makes it post what it has so far, and end.
    pub fn finish_early(&self) {
        self.worker.progress.stop();
    }

    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.worker.wanted.stop();
        self.finish_early();
    }
}

impl Worker {
    pub fn options(&self, policy: &str, runs: u64) -> Options {
        let mut options = simulation::background_options(policy);
        (options.runs, options.progress) = (runs, self.progress.clone());
        options
    }

    pub fn is_stopped(&self) -> bool {
        self.progress.is_stopped()
    }

    pub fn fights(&self) -> u64 {
        self.progress.fights()
    }

    pub fn post(&self, part: &Part<'_>) {
        self.board.post_unless_stopped(&self.wanted, part);
    }
}

pub fn in_words(Fault { diagnostic, .. }: &Fault) -> String {
    diagnostic.in_words_with_place()
}
