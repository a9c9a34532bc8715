//! One simulation, in batches that any thread may take. Tallies are whole numbers and no fight can
//! affect the next, so no result depends on which thread ran which batch.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::adventure::Encounter;
use super::arena::{Arena, Scripts};
use super::policy::Policy;
use super::tally::Tally;
use super::{Fault, Memory, Options};

const BATCH: u64 = 500;
/// A batch of whole routes can take many seconds, so progress is told after this many fights.
const PROGRESS_STEP: u64 = 20;

/// The fights of one batch.
struct Batch {
    runs: Range<u64>,
    /// Those before this one count as progress already, even if the batch is fought again.
    told: Cell<u64>,
}

impl Batch {
    fn new(runs: Range<u64>) -> Self {
        Self { told: runs.start.into(), runs }
    }
}

pub struct Batches {
    encounter: Encounter,
    policy: Policy,
    options: Options,
    next: AtomicU64,
    /// Lowered to a batch that fails, so that those before it are still fought.
    end: AtomicU64,
}

impl Batches {
    pub fn new(encounter: &Encounter, options: &Options) -> Result<Self, Fault> {
        Ok(Self {
            policy: Policy::named(&options.policy, &encounter.adventure.model)?,
            encounter: encounter.clone(),
            options: options.clone(),
            next: 0.into(),
            end: options.runs.div_ceil(BATCH).into(),
        })
    }

    pub fn count(&self) -> u64 {
        self.end.load(Ordering::Relaxed)
    }

    /// Fights batches until none is left. `kept` is this thread's arena from its last simulation.
    pub fn run_remaining(&self, kept: &mut Option<Arena>) -> Result<Tally, Fault> {
        self.in_arena(kept, |arena| {
            let mut total = Tally::new(&self.options);
            loop {
                let number = self.next.fetch_add(1, Ordering::Relaxed);
                if number >= self.count() || self.options.progress.is_stopped() {
                    return Ok(total);
                }
                let runs =
                    number * BATCH..self.options.runs.min((number + 1).saturating_mul(BATCH));
                let batch = Batch::new(runs);
                let fought = self.fight_batch(arena, &batch);
                total.merge(
                    fought.inspect_err(|_| _ = self.end.fetch_min(number, Ordering::Relaxed))?,
                );
                self.tell_progress(&batch, batch.runs.end);
            }
        })
    }

    /// Runs the first fight only to see whether it fails.
    pub fn try_first(&self, kept: &mut Option<Arena>) -> Result<(), Fault> {
        self.in_arena(kept, |arena| self.fight_batch(arena, &Batch::new(0..1)).map(drop))
    }

    /// Runs `work` in the kept arena or a new one. The arena is kept afterwards unless `work`
    /// failed.
    fn in_arena<T>(
        &self,
        kept: &mut Option<Arena>,
        work: impl FnOnce(&mut Arena) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Encounter { adventure, origin, room, itinerary, .. } = &self.encounter;
        let mut arena = match kept.take().filter(|arena| arena.can_run(&self.encounter)) {
            Some(arena) => arena,
            None => Arena::new(adventure, origin, Scripts::Instrumented)?,
        };
        match itinerary {
            Some(_) => arena.include_every_room(),
            None => arena.confine_to(*room),
        }
        let done = work(&mut arena)?;
        *kept = Some(arena);
        Ok(done)
    }

    /// Fights a batch with instrumented scripts and only the nearby rooms set up, and repeats it in
    /// a slower mode if the scripts need one.
    fn fight_batch(&self, arena: &mut Arena, batch: &Batch) -> Result<Tally, Fault> {
        let mut fought = self.fight_instrumented(arena, batch);
        if arena.needs_every_room() {
            arena.include_every_room();
            arena.restart_scripts(Scripts::Instrumented)?;
            fought = self.fight_instrumented(arena, batch);
        }
        // Instrumenting changes the wording of errors and costs instructions, so a failure is tried again without it.
        fought.or_else(|fault| {
            let mut tally = self.fight_plain(arena, batch)?;
            tally.note_memory(Memory::suspected_at(&fault.diagnostic));
            arena.restart_scripts(Scripts::Instrumented)?;
            Ok(tally)
        })
    }

    /// Fights with one Lua state, which is restarted whenever a script stores something outside
    /// `state`.
    fn fight_instrumented(&self, arena: &mut Arena, batch: &Batch) -> Result<Tally, Fault> {
        let mut tally = Tally::new(&self.options);
        for run in self.until_stopped(batch) {
            self.fight(arena, run, &mut tally)?;
            if let Some(memory) = arena.take_memory() {
                tally.note_memory(memory);
                arena.restart_scripts(Scripts::Instrumented)?;
            }
        }
        Ok(tally)
    }

    /// Fights with a fresh Lua state each time, exactly as `narrate` does.
    fn fight_plain(&self, arena: &mut Arena, batch: &Batch) -> Result<Tally, Fault> {
        arena.include_every_room();
        let mut tally = Tally::new(&self.options);
        for run in self.until_stopped(batch) {
            arena.restart_scripts(Scripts::Plain)?;
            self.fight(arena, run, &mut tally)?;
        }
        Ok(tally)
    }

    fn until_stopped(&self, batch: &Batch) -> impl Iterator<Item = u64> {
        batch.runs.clone().take_while(|_| !self.options.progress.is_stopped()).inspect(|&run| {
            if run >= batch.told.get() + PROGRESS_STEP {
                self.tell_progress(batch, run);
            }
        })
    }

    fn tell_progress(&self, batch: &Batch, next_run: u64) {
        self.options.progress.advance(next_run - batch.told.replace(next_run));
    }

    fn fight(&self, arena: &mut Arena, run: u64, tally: &mut Tally) -> Result<(), Fault> {
        let seed = self.options.seed_of(run);
        let result = arena.fight(&self.encounter, &self.policy, seed, tally);
        let result = result.map_err(|diagnostic| Fault { diagnostic, seed: Some(seed) })?;
        result.inspect(|result| tally.count(run, result));
        Ok(())
    }
}
