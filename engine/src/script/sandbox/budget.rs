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
pub const ENDLESS_GROWTH_HELP: &str = "look for a table or a string that grows without end";

#[derive(Default)]
pub struct Budget {
    spent: Cell<i64>,
    /// How many handlers are running, one inside another.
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
    exceeded: RefCell<Option<Diagnostic>>,
}

impl Budget {
    pub fn renew(&self) {
        self.spent.set(0);
        self.depth.set(0);
        self.output_bytes.set(0);
        self.started_at.set(None);
        self.exceeded.take();
    }

    pub fn left(&self) -> i64 {
        limits::INSTRUCTIONS.most as i64 - self.spent.get()
    }

    pub fn exceeded(&self) -> Option<Diagnostic> {
        self.exceeded.borrow().clone()
    }
}

impl Script {
    /// Returns how many Lua instructions the last command took. Exceeding any limit counts as the
    /// whole budget.
    pub fn instructions_spent(&self) -> i64 {
        let budget = &self.host.budget;
        let left = if budget.exceeded().is_some() { 0 } else { budget.left() };
        limits::INSTRUCTIONS.most as i64 - left
    }

    /// Charges instructions to the budget, and fails if any limit has been exceeded.
    pub(in crate::script) fn spend(&self, instructions: i64) -> mlua::Result<()> {
        let budget = &self.host.budget;
        budget.spent.set(budget.spent.get().saturating_add(instructions.max(0)));
        if let Some(exceeded) = budget.exceeded() {
            return Err(mlua::Error::external(exceeded));
        }
        if budget.left() < 0 {
            let help = "look for a loop that never ends, or a pattern that backtracks";
            return Err(exceed(self, limits::INSTRUCTIONS, help));
        }
        Ok(())
    }
}

/// Charges for a string before it is copied out of Lua, since Lua's memory limit does not cover
/// the copy.
pub fn spend_on_text(script: &Script, text: &mlua::LuaString) -> mlua::Result<()> {
    script.spend(text.as_bytes().len() as i64 / 4)
}

/// Fails if the command has run too long. This is the engine's only use of a clock. A single
/// instruction can copy or compare megabytes of text, and Lua gives no way to count that. Any other
/// endless loop hits the instruction limit first.
pub(super) fn check_time(script: &Script) -> mlua::Result<()> {
    let budget = &script.host.budget;
    let now = Instant::now();
    let started_at = budget.started_at.get().unwrap_or(now);
    budget.started_at.set(Some(started_at));
    if now - started_at > Duration::from_secs(limits::SECONDS.most as u64) {
        return Err(exceed(script, limits::SECONDS, "look for a loop that works on a huge text"));
    }
    Ok(())
}

/// Counts text that is about to be shown.
pub fn count_output(script: &Script, bytes: usize) -> mlua::Result<()> {
    let output_bytes = &script.host.budget.output_bytes;
    output_bytes.set(output_bytes.get().saturating_add(bytes));
    check_limit(script, limits::OUTPUT, output_bytes.get(), ENDLESS_LOOP_HELP)?;
    check_limit(
        script,
        limits::OUTPUT_LINES,
        script.host.log.borrow().events.len(),
        ENDLESS_LOOP_HELP,
    )
}

/// Counts what has just been put into the world.
pub fn count_stored(script: &Script, bytes: usize) -> mlua::Result<()> {
    let written = script.world_mut().count_written_bytes(bytes);
    check_limit(script, limits::WRITES, written, ENDLESS_LOOP_HELP)?;
    // Measuring walks all stored data, so it is done only after a sixteenth of the limit has
    // been added.
    let unmeasured_bytes = &script.host.budget.unmeasured_bytes;
    unmeasured_bytes.set(unmeasured_bytes.get() + bytes);
    if unmeasured_bytes.get() > limits::STATE.most / 16 {
        let stored = state::stored_bytes(&script.world());
        check_limit(script, limits::STATE, stored, ENDLESS_GROWTH_HELP)?;
        unmeasured_bytes.set(0);
    }
    Ok(())
}

pub fn check_limit(script: &Script, limit: Limit, amount: usize, help: &str) -> mlua::Result<()> {
    if amount > limit.most { Err(exceed(script, limit, help)) } else { Ok(()) }
}

/// Marks a limit as exceeded for the rest of the command, and returns the error to raise.
pub fn exceed(script: &Script, limit: Limit, help: &str) -> mlua::Error {
    let found = limit_diagnostic(limit, help).at(&failure::caller(script));
    mlua::Error::external(script.host.budget.exceeded.borrow_mut().get_or_insert(found).clone())
}

pub fn limit_diagnostic(limit: Limit, help: &str) -> Diagnostic {
    Diagnostic::new(Problem::Limit, format!("this script ran past {limit}"), help)
}
