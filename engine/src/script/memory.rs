//! Detects scripts that keep data in Lua's own variables, which no rollback can undo.
//!
//! Lua's data changes only by assignments and a few library functions. Watched scripts are
//! rewritten so that all of those report when they change a table, coroutine or variable that is
//! older than the last check. A newer object can only be kept by such a change, so if nothing is
//! reported, Lua's data is as it was. Each call of [`Script::take_memory`] is a check.

use std::cell::{Cell, RefCell};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use mlua::{Function, Table, Value as LuaValue};

use super::{Script, answer_cache, failure, sandbox};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span, printable};

/// Rewrites a script into a chunk that takes `check_write`, `report` and `last_check`, and returns the script.
///
/// The public `sim::Adventure` holds one, and was released as unwind safe.
pub type Instrumenter = Arc<dyn Fn(&Arc<Source>) -> Arc<Source> + Send + Sync + RefUnwindSafe>;

/// A line at which a script changes something that is outside `state`, and so is never rolled back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Memory {
    /// The file's path inside the adventure.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// False if the script only could not be watched there, as when that would take it past a limit.
    pub is_certain: bool,
}

impl Memory {
    /// Returns the uncertain location for a script that fails only while it is watched.
    pub(crate) fn suspected_at(fault: &Diagnostic) -> Self {
        Self { file: fault.file().into(), line: fault.line(), is_certain: false }
    }
}

/// The state of the watch. `memory.lua` describes the Lua values.
pub(super) struct Watcher {
    instrumenter: Instrumenter,
    check_write: Function,
    report: Function,
    last_check: Table,
    scratch: Table,
    /// The first report since the last check.
    reported: RefCell<Option<Span>>,
    /// Whether any Lua has run since the last check.
    has_run: Cell<bool>,
}

impl Script {
    /// Returns the first line at which watched scripts kept something since the last call.
    pub fn take_memory(&self) -> Option<Memory> {
        let watcher = self.host.watcher.get()?;
        // This allocates nothing, so it should not fail. If it does, assume that something was kept.
        let check = || watcher.last_check.raw_set(1, self.host.serials.next()?);
        if watcher.has_run.take() && check().is_err() {
            report_current_line(self);
        }
        let place = watcher.reported.take()?;
        answer_cache::clear(self);
        let file = printable(&place.source.path).to_string();
        Some(Memory { file, line: place.line(), is_certain: true })
    }
}

/// Watches every script that is compiled from now on.
pub(super) fn install(script: &Script, instrumenter: Instrumenter) -> mlua::Result<()> {
    let last_check = script.lua.create_sequence_from([0])?;
    let scratch = sandbox::weak_table(&script.lua, "k")?;
    let report = script.function(|script, ()| {
        report_current_line(script);
        Ok(())
    })?;
    let given = script.lua.create_table_from([
        ("serials", &script.host.serials.table),
        ("proxies", &script.host.proxies.backings),
        ("scratch", &scratch),
        ("last_check", &last_check),
    ])?;
    given.set("metafield", script.function(sandbox::metafield)?)?;
    given.set("report", &report)?;
    let check_write =
        sandbox::prelude_chunk(&script.lua, include_str!("memory.lua")).call(given)?;
    let reported = RefCell::default();
    let has_run = Cell::new(true);
    let watcher =
        Watcher { instrumenter, check_write, report, last_check, scratch, reported, has_run };
    script.host.watcher.get_or_init(|| watcher);
    Ok(())
}

/// Compiles a script with `compile`, instrumenting it first if scripts are being watched.
pub(super) fn compile_watched(
    script: &Script,
    source: &Arc<Source>,
    compile: impl FnOnce(&Arc<Source>) -> mlua::Result<Function>,
) -> mlua::Result<Function> {
    let Some(watcher) = script.host.watcher.get() else { return compile(source) };
    let chunk = compile(&(watcher.instrumenter)(source))?;
    chunk.call((&watcher.check_write, &watcher.report, &watcher.last_check))
}

pub fn is_watched(script: &Script) -> bool {
    script.host.watcher.get().is_some()
}

/// Returns whether Lua is known to hold just what it held when the scripts had loaded.
pub(super) fn is_as_loaded(script: &Script) -> bool {
    script.host.watcher.get().is_some_and(|watcher| watcher.reported.borrow().is_none())
}

pub(super) fn mark_lua_as_run(script: &Script) {
    script.host.watcher.get().inspect(|watcher| watcher.has_run.set(true));
}

/// Stops writes to a table being reported, because the engine empties it before each use.
pub(super) fn exempt_scratch_table(script: &Script, table: &Table) -> mlua::Result<()> {
    script.host.watcher.get().map_or(Ok(()), |watcher| watcher.scratch.raw_set(table, true))
}

/// Reports a script's own table that the engine is about to change, if it is older than the last
/// check.
pub(super) fn check_table_write(script: &Script, table: &Table) -> mlua::Result<()> {
    let Some(watcher) = script.host.watcher.get() else { return Ok(()) };
    watcher.check_write.call::<LuaValue>(table).map(drop)
}

/// Records that the running line keeps something, unless a line has been recorded already.
pub(super) fn report_current_line(script: &Script) {
    if let Some(watcher) = script.host.watcher.get().filter(|_| !script.is_loading()) {
        watcher.reported.borrow_mut().get_or_insert_with(|| failure::caller_or_main(script));
    }
}
