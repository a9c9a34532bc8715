//! The threads that share a simulation's batches.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::adventure::Encounter;
use super::arena::Arena;
use super::batches::Batches;
use super::tally::Tally;
use super::{Fault, Options, STACK_SIZE, Summary};

/// Runs simulations one after another. For the results of [`Adventure::encounters`](super::Adventure::encounters)
/// it sets the adventure up once, where [`Encounter::simulate`] would do so for each.
#[derive(Default)]
pub struct Simulator {
    arena: Option<Arena>,
    workers: Vec<Worker>,
}

/// A thread with an arena of its own. It ends when this is dropped.
struct Worker {
    jobs: Sender<Arc<Batches>>,
    results: Receiver<Result<Tally, Fault>>,
    thread: Option<JoinHandle<()>>,
}

impl Simulator {
    /// Fights an encounter many times.
    pub fn simulate(&mut self, encounter: &Encounter, options: &Options) -> Result<Summary, Fault> {
        let batches = Arc::new(Batches::new(encounter, options)?);
        let others = batches.count().min(options.threads as u64).saturating_sub(1) as usize;
        // One fight is tried first, so that a runaway script fills its memory limit once and not on every thread.
        if others > 1 {
            batches.try_first(&mut self.arena)?;
        }
        // If no more threads can be started, the existing ones do all the work.
        self.workers.extend((self.workers.len()..others).map_while(|_| Worker::spawn()));
        for worker in self.workers.iter().take(others) {
            // It fails only if the thread has panicked, which `wait_for_result` passes on.
            let _ = worker.jobs.send(batches.clone());
        }
        let own = batches.run_remaining(&mut self.arena);

        let mut total = Tally::new(options);
        let mut faults = Vec::new();
        for result in
            self.workers.iter_mut().take(others).filter_map(Worker::wait_for_result).chain([own])
        {
            match result {
                Ok(tally) => total.merge(tally),
                Err(fault) => faults.push(fault),
            }
        }
        let run_of = |fault: &Fault| fault.seed.map(|seed| seed.wrapping_sub(options.seed_of(0)));
        match faults.into_iter().min_by_key(run_of) {
            Some(first) => Err(first),
            None => Ok(total.summary(&encounter.adventure.model, options)),
        }
    }
}

impl Worker {
    fn spawn() -> Option<Self> {
        let (jobs, inbox) = mpsc::channel::<Arc<Batches>>();
        let (outbox, results) = mpsc::channel();
        let work = move || {
            let mut arena = None;
            // Sending only fails once nobody listens.
            inbox.iter().for_each(|batches| _ = outbox.send(batches.run_remaining(&mut arena)));
        };
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work).ok()?;
        Some(Self { jobs, results, thread: Some(thread) })
    }

    /// Waits for the worker's result for the last job, and passes on its panic if it had one.
    fn wait_for_result(&mut self) -> Option<Result<Tally, Fault>> {
        self.results.recv().ok().or_else(|| {
            self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            None
        })
    }
}
