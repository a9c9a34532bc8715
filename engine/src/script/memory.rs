//! Finds out whether scripts keep anything in Lua itself, where no rollback reaches it.
//!
//! Lua changes only by assignments and a few library functions. Watched scripts are rewritten so that
//! all of those report when they change a table, coroutine or variable that is older than the last
//! check. Whatever is newer can only be kept by such a change, so with no report Lua is as it was.

use std::cell::{Cell, RefCell};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use mlua::{Function, Table, Value as LuaValue};

use super::{Script, answers, failure, sandbox};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span, printable};

/// Rewrites a script into a chunk that takes `note_table`, `report` and `last_check`, and returns the script.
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
    /// For a script that fails only while it is watched.
    pub(crate) fn at_fault(fault: &Diagnostic) -> Self {
        Self { file: fault.file().into(), line: fault.line(), is_certain: false }
    }
}

/// `memory.lua` describes its parts.
pub struct Watcher {
    instrumenter: Instrumenter,
    note_table: Function,
    report: Function,
    last_check: Table,
    scratch: Table,
    /// The first report since the last check.
    reported: RefCell<Option<Span>>,
    /// Whether any Lua has run since the last check.
    has_run: Cell<bool>,
}

impl Script {
    /// The check: where watched scripts have first kept something since the last one.
    pub fn take_memory(&self) -> Option<Memory> {
        let watcher = self.host.watcher.get()?;
        // This only overwrites numbers. If it failed even so, nothing could be vouched for.
        let check = || watcher.last_check.raw_set(1, self.host.serials.next()?);
        if watcher.has_run.take() && check().is_err() {
            report_memory(self);
        }
        let place = watcher.reported.take()?;
        answers::forget_answers(self);
        let file = printable(&place.source.path).to_string();
        Some(Memory { file, line: place.line(), is_certain: true })
    }
}

/// Watches every script that is compiled from now on.
pub(super) fn install(script: &Script, instrumenter: Instrumenter) -> mlua::Result<()> {
    let last_check = script.lua.create_sequence_from([0])?;
    let scratch = sandbox::weak_table(&script.lua, "k")?;
    let report = script.function(|script, ()| {
        report_memory(script);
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
    let note_table = sandbox::prelude_chunk(&script.lua, include_str!("memory.lua")).call(given)?;
    let reported = RefCell::default();
    let has_run = Cell::new(true);
    let watcher =
        Watcher { instrumenter, note_table, report, last_check, scratch, reported, has_run };
    script.host.watcher.get_or_init(|| watcher);
    Ok(())
}

/// `compile` makes a function of a script's text.
pub(super) fn compile_watched(
    script: &Script,
    source: &Arc<Source>,
    compile: impl FnOnce(&Arc<Source>) -> mlua::Result<Function>,
) -> mlua::Result<Function> {
    let Some(watcher) = script.host.watcher.get() else { return compile(source) };
    let chunk = compile(&(watcher.instrumenter)(source))?;
    chunk.call((&watcher.note_table, &watcher.report, &watcher.last_check))
}

pub fn is_watched(script: &Script) -> bool {
    script.host.watcher.get().is_some()
}

/// Whether Lua is known to hold just what it held when the scripts had loaded.
pub(super) fn is_as_loaded(script: &Script) -> bool {
    script.host.watcher.get().is_some_and(|watcher| watcher.reported.borrow().is_none())
}

pub(super) fn note_entering(script: &Script) {
    script.host.watcher.get().inspect(|watcher| watcher.has_run.set(true));
}

/// For a table that the engine empties before each use.
pub(super) fn note_scratch(script: &Script, table: &Table) -> mlua::Result<()> {
    script.host.watcher.get().map_or(Ok(()), |watcher| watcher.scratch.raw_set(table, true))
}

/// Called before the engine changes a table that is a script's own.
pub(super) fn note_changing(script: &Script, table: &Table) -> mlua::Result<()> {
    let Some(watcher) = script.host.watcher.get() else { return Ok(()) };
    watcher.note_table.call::<LuaValue>(table).map(drop)
}

/// Notes that the line that is running keeps something.
pub(super) fn report_memory(script: &Script) {
    if let Some(watcher) = script.host.watcher.get().filter(|_| !script.is_loading()) {
        let unknown = || Source::new(super::loading::MAIN, "").span(0..0);
        watcher
            .reported
            .borrow_mut()
            .get_or_insert_with(|| failure::caller(script).unwrap_or_else(unknown));
    }
}
