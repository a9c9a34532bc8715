//! Counts a script's instructions, time, output and stored data against their limits.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use crate::diagnostic::{Diagnostic, Problem};
use crate::limits::{self, Limit};
use crate::script::{Script, failure};
use crate::world::state;

/// What one call into the engine costs, in instructions.
pub const CALL: i64 = 50;
const ENDLESS_LOOP_HELP: &str = "look for a loop that never ends";
pub const GROWING: &str = "look for a table or a string that grows without end";

#[derive(Default)]
pub struct Budget {
    spent: Cell<i64>,
    pub depth: Cell<usize>,
    /// How often Lua has called the engine. It is never reset.
    pub calls: Cell<u64>,
    output_bytes: Cell<usize>,
    started_at: Cell<Option<Instant>>,
    /// Bytes stored since the total was last measured. Unlike the rest, it is not reset for each
    /// command.
    unmeasured_bytes: Cell<usize>,
    /// The limit that was exceeded. Once it is set every later check fails, so a script cannot
    /// catch it and go on.
    breach: RefCell<Option<Diagnostic>>,
}

impl Budget {
    pub fn renew(&self) {
        self.spent.set(0);
        self.depth.set(0);
        self.output_bytes.set(0);
        self.started_at.set(None);
        self.breach.take();
    }

    pub fn left(&self) -> i64 {
        limits::INSTRUCTIONS.most as i64 - self.spent.get()
    }

    pub fn breach(&self) -> Option<Diagnostic> {
        self.breach.borrow().clone()
    }
}

impl Script {
    pub(in crate::script) fn spend(&self, instructions: i64) -> mlua::Result<()> {
        let budget = &self.host.budget;
        budget.spent.set(budget.spent.get().saturating_add(instructions.max(0)));
        if let Some(breach) = budget.breach() {
            return Err(mlua::Error::external(breach));
        }
        if budget.left() < 0 {
            let help = "look for a loop that never ends, or a pattern that backtracks";
            return Err(breach(self, limits::INSTRUCTIONS, help));
        }
        Ok(())
    }
}

/// How many Lua instructions the last command took. Exceeding any limit counts as the whole
/// budget.
pub fn work_done(script: &Script) -> i64 {
    let left = if script.host.budget.breach().is_some() { 0 } else { script.host.budget.left() };
    limits::INSTRUCTIONS.most as i64 - left
}

/// Charges for a string before it is copied out of Lua, since Lua's memory limit does not cover
/// the copy.
pub(in crate::script) fn spend_on_text(
    script: &Script,
    text: &mlua::LuaString,
) -> mlua::Result<()> {
    script.spend(text.as_bytes().len() as i64 / 4)
}

/// The engine's only use of a clock. A single instruction can copy or compare megabytes of
/// text,
/// and Lua gives no way to count that. Any other endless loop hits the instruction limit first.
pub(super) fn check_time(script: &Script) -> mlua::Result<()> {
    let budget = &script.host.budget;
    let now = Instant::now();
    let started_at = budget.started_at.get().unwrap_or(now);
    budget.started_at.set(Some(started_at));
    if now - started_at > Duration::from_secs(limits::SECONDS.most as u64) {
        return Err(breach(script, limits::SECONDS, "look for a loop that works on a huge text"));
    }
    Ok(())
}

/// Counts text that is about to be shown.
pub(in crate::script) fn count_output(script: &Script, bytes: usize) -> mlua::Result<()> {
    let output_bytes = &script.host.budget.output_bytes;
    output_bytes.set(output_bytes.get().saturating_add(bytes));
    within(script, limits::OUTPUT, output_bytes.get(), ENDLESS_LOOP_HELP)?;
    within(script, limits::OUTPUT_LINES, script.host.log.borrow().events.len(), ENDLESS_LOOP_HELP)
}

/// Counts what has just been put into the world.
pub(in crate::script) fn count_stored(script: &Script, bytes: usize) -> mlua::Result<()> {
    let written = script.world_mut().note_written(bytes);
    within(script, limits::WRITES, written, ENDLESS_LOOP_HELP)?;
    // Measuring walks all stored data, so it is done only after a sixteenth of the limit has
    // been added.
    let unmeasured_bytes = &script.host.budget.unmeasured_bytes;
    unmeasured_bytes.set(unmeasured_bytes.get() + bytes);
    if unmeasured_bytes.get() > limits::STATE.most / 16 {
        let stored = state::stored_weight(&script.world());
        within(script, limits::STATE, stored, GROWING)?;
        unmeasured_bytes.set(0);
    }
    Ok(())
}

pub(in crate::script) fn within(
    script: &Script,
    limit: Limit,
    amount: usize,
    help: &str,
) -> mlua::Result<()> {
    if amount > limit.most { Err(breach(script, limit, help)) } else { Ok(()) }
}

pub(in crate::script) fn breach(script: &Script, limit: Limit, help: &str) -> mlua::Error {
    let found = ran_past(limit, help).at(&failure::caller(script));
    mlua::Error::external(script.host.budget.breach.borrow_mut().get_or_insert(found).clone())
}

pub fn ran_past(limit: Limit, help: &str) -> Diagnostic {
    Diagnostic::new(Problem::Limit, format!("this script ran past {limit}"), help)
}
