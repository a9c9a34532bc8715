//! Sharing fights among threads. A batch is always the same fights, begun in a fresh Lua state,
//! and tallies are whole numbers, so no result depends on who fought what.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::adventure::Encounter;
use super::arena::Arena;
use super::fight::Finish;
use super::policy::Policy;
use super::tally::Tally;
use super::{Fault, Options, Summary};

const BATCH: u64 = 500;
/// How many of a batch's first fights are fought again at its end, to see whether Lua remembers.
const SPOT_CHECKS: usize = 4;
/// As much as a main thread has, since scripts may nest events deeply.
const STACK: usize = 8 << 20;

struct Work<'a> {
    encounter: &'a Encounter,
    policy: &'a Policy,
    options: &'a Options,
    next_batch: AtomicU64,
    /// Lowered to a batch that fails, so that those before it are still fought.
    batches: AtomicU64,
}

pub fn run(encounter: &Encounter, policy: &Policy, options: &Options) -> Result<Summary, Fault> {
    let batches = options.runs.div_ceil(BATCH);
    let work = Work { encounter, policy, options, next_batch: 0.into(), batches: batches.into() };
    // A script that runs away should not get its allowance of memory once on each of many threads.
    if options.threads > 2 && batches > 2 {
        let mut arena = Arena::new(&encounter.adventure, &encounter.origin)?;
        work.fight(&mut arena, 0, &mut Tally::new(options))?;
    }
    let shares: Vec<_> = std::thread::scope(|scope| {
        let spawn = |_| {
            let thread = std::thread::Builder::new().stack_size(STACK);
            thread.spawn_scoped(scope, || work.take_batches()).ok()
        };
        // If the system has no more threads to give, those that there are do it all.
        let others: Vec<_> = (1..batches.min(options.threads as u64)).map_while(spawn).collect();
        let own = work.take_batches();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.chain([own]).collect()
    });
    let (mut total, mut faults) = (Tally::new(options), Vec::new());
    for share in shares {
        match share {
            Ok(tally) => total.absorb(tally),
            Err(fault) => faults.push(fault),
        }
    }
    let run_of = |fault: &Fault| fault.seed.map(|seed| seed.wrapping_sub(options.seed_of(0)));
    match faults.into_iter().min_by_key(run_of) {
        Some(first) => Err(first),
        None => Ok(total.summary(&encounter.adventure.model, options)),
    }
}

impl Work<'_> {
    fn take_batches(&self) -> Result<Tally, Fault> {
        let Encounter { adventure, origin, .. } = self.encounter;
        let mut arena = Arena::new(adventure, origin)?.confined_to(self.encounter);
        let (mut total, mut is_fresh) = (Tally::new(self.options), true);
        loop {
            let batch = self.next_batch.fetch_add(1, Ordering::Relaxed);
            if batch >= self.batches.load(Ordering::Relaxed) || self.options.progress.is_stopped() {
                return Ok(total);
            }
            let runs = batch * BATCH..self.options.runs.min((batch + 1).saturating_mul(BATCH));
            let fought = if arena.is_scripted() {
                if !std::mem::take(&mut is_fresh) {
                    arena.restart_scripts(self.encounter)?;
                }
                self.fight_scripted(&mut arena, runs.clone()).map(|tally| total.absorb(tally))
            } else {
                self.unstopped(runs.clone())
                    .try_for_each(|run| self.fight(&mut arena, run, &mut total).map(drop))
            };
            if let Err(fault) = fought {
                self.batches.fetch_min(batch, Ordering::Relaxed);
                return Err(fault);
            }
            self.options.progress.advance(runs.end - runs.start);
        }
    }

    /// Tries the quick way first, and goes back if the scripts turn out to need a slower one.
    fn fight_scripted(&self, arena: &mut Arena, runs: Range<u64>) -> Result<Tally, Fault> {
        let mut fought = self.fight_in_one_state(arena, runs.clone());
        if arena.needs_every_room() {
            arena.open_every_room();
            arena.restart_scripts(self.encounter)?;
            fought = self.fight_in_one_state(arena, runs.clone());
        }
        fought.map_or_else(|| self.fight_apart(arena, runs), Ok)
    }

    /// A handler can keep things in a top-level `local`, which no rollback reaches. So this gives
    /// nothing if a fight fails, or goes another way the second time.
    fn fight_in_one_state(&self, arena: &mut Arena, runs: Range<u64>) -> Option<Tally> {
        let (mut tally, mut first) = (Tally::new(self.options), Vec::new());
        for run in self.unstopped(runs) {
            let finish = self.fight(arena, run, &mut tally).ok()?;
            first.extend((first.len() < SPOT_CHECKS).then_some((run, finish)));
        }
        let repeats = |(run, finish)| {
            let seed = self.options.seed_of(run);
            arena.fight((self.encounter, self.policy), seed, &mut ()).ok() == Some(finish)
        };
        first.into_iter().all(repeats).then_some(tally)
    }

    /// Each fight in a Lua state of its own, exactly as `narrate` has it.
    fn fight_apart(&self, arena: &mut Arena, runs: Range<u64>) -> Result<Tally, Fault> {
        arena.open_every_room();
        let mut tally = Tally::new(self.options);
        for run in self.unstopped(runs) {
            arena.restart_scripts(self.encounter)?;
            self.fight(arena, run, &mut tally)?;
        }
        tally.has_leaky_scripts = true;
        Ok(tally)
    }

    fn unstopped(&self, runs: Range<u64>) -> impl Iterator<Item = u64> {
        runs.take_while(|_| !self.options.progress.is_stopped())
    }

    fn fight(&self, arena: &mut Arena, run: u64, tally: &mut Tally) -> Result<Finish, Fault> {
        let seed = self.options.seed_of(run);
        let finish = arena.fight((self.encounter, self.policy), seed, tally);
        let finish = finish.map_err(|diagnostic| Fault { diagnostic, seed: Some(seed) })?;
        tally.count(run, &finish);
        Ok(finish)
    }
}
