//! Hot reload: a fresh model and Lua state, swapped in only if they load.

use std::collections::BTreeSet;

use super::{Game, Reply};
use crate::compile::{self, Compiled, Report, compile_with_warnings};
use crate::diagnostic::Diagnostic;
use crate::event::{Event, Log};
use crate::narrate;
use crate::rules::{Cost, Cx, Outcome, describe, opening};
use crate::script::{Precedence, Script, state};
use crate::source::Sources;
use crate::text::counted;
use crate::view::Receipt;
use crate::world::{Loss, Settings, World, merge};

impl Game {
    /// Reads the files again and carries the game over to them. If they are as they were, there is no reply.
    ///
    /// If they have errors, the reply holds those, and the game goes on under the last good version.
    pub fn reload(&mut self) -> Option<Reply> {
        let sources = compile::read(&*self.files).map(|read| read.with_character(self.character()));
        let mut reply = Reply::default();
        let read = sources.clone().unwrap_or_default();
        if self.broken.as_ref().unwrap_or(&self.sources).differences(&read).is_empty() {
            return None;
        }
        self.sitting.note_edit();
        let reloaded = sources.and_then(|sources| self.carry_over(sources, &mut reply));
        self.broken = reloaded.is_err().then_some(read);
        reply.reloaded = reloaded.is_ok();
        if let Err(report) = reloaded {
            let errors = counted(report.errors(), "error");
            reply.note(format!(
                "Not reloaded: {errors}. The game goes on under the last good version."
            ));
            reply.diagnostics = report.diagnostics;
        }
        Some(reply)
    }

    pub(crate) fn warnings(&self) -> Option<&[Diagnostic]> {
        self.warnings.as_deref()
    }

    pub(crate) fn has_broken_files(&self) -> bool {
        self.broken.is_some()
    }

    fn carry_over(&mut self, sources: Sources, reply: &mut Reply) -> Result<(), Report> {
        // If the last reload deleted records, start from the world before it. They may only have been moving
        // between files, or read while an editor was saving, and should come back as play left them.
        let base = self.before_deletion.as_ref().unwrap_or(&self.world);
        let Migrated { compiled, world, losses, events } =
            migrate(base, self.world.settings(), sources)?;
        let Compiled { sources, script, report, printed, .. } = compiled;

        reply.diagnostics.extend(self.new_warnings(&report.diagnostics));
        let receipt = Receipt::of(&self.sources.differences(&sources), &self.world, &world);
        reply.lines.extend(narrate::receipt(&receipt));
        reply.receipts.push(receipt);
        let has_deletions = base.model.order.iter().any(|&id| !world.exists(id));
        let old = std::mem::replace(&mut self.world, world);
        let earlier_world = self.before_deletion.take();
        let has_moved = old.here() != self.world.here();
        self.sources = sources;
        self.script = script;
        self.warnings = Some(report.diagnostics);
        // An open question may be about something that is gone.
        self.pending = self.pending.take().filter(|_| !has_deletions && !has_moved);
        self.narrate(&printed, reply);
        self.narrate(&events, reply);
        self.tell_losses(&losses, reply);
        if has_moved {
            self.transact(reply, |cx, _| describe::show_room(cx, true).map(|()| Some(Cost::Free)));
        }
        self.resume(reply);
        self.before_deletion = has_deletions.then(|| earlier_world.unwrap_or(old));
        Ok(())
    }

    /// Those of `warnings` that the files in play do not have. Those files are linted here if they never were.
    fn new_warnings(&self, warnings: &[Diagnostic]) -> Vec<Diagnostic> {
        if warnings.is_empty() {
            return Vec::new();
        }
        let lint = || {
            compile::inspect(&self.sources, |loaded| loaded.report().diagnostics)
                .unwrap_or_default()
        };
        let known = self.warnings.clone().unwrap_or_else(lint);
        let known: BTreeSet<&str> = known.iter().map(Diagnostic::message).collect();
        warnings.iter().filter(|found| !known.contains(found.message())).cloned().collect()
    }

    pub(super) fn tell_losses(&self, losses: &[Loss], reply: &mut Reply) {
        for loss in losses {
            match *loss {
                Loss::PlayersRoom => answer!(self, reply, RoomGone),
                Loss::Place(thing) => answer!(self, reply, PlaceGone, thing),
            }
        }
    }
}

/// A game's world, carried over to another version of its files.
pub(super) struct Migrated {
    pub compiled: Compiled,
    pub world: World,
    pub losses: Vec<Loss>,
    /// What happened while the records that are new to the world were set up.
    pub events: Vec<Event>,
}

/// Compiles `sources`, and lays what play changed in `old` over them. No running game is touched.
pub(super) fn migrate(
    old: &World,
    settings: &Settings,
    sources: Sources,
) -> Result<Migrated, Report> {
    let compiled = compile_for(old, sources)?;
    let (mut world, losses) = merge::reloaded(old, compiled.model.clone(), settings);
    let events =
        attach_script(&compiled.script, &mut world, Precedence::Edit).map_err(Report::of)?;
    Ok(Migrated { compiled, world, losses, events })
}

/// Compiles with the ids of a running game. A renamed record keeps the id that it had.
fn compile_for(world: &World, sources: Sources) -> Result<Compiled, Report> {
    let compiled = compile_with_warnings(sources, world.directory.emptied())?;
    let mut directory = world.directory.emptied();
    let mut has_renames = false;
    for (old, id) in compiled.model.renames() {
        let new = compiled.model.directory.name(id);
        if let (Some(kept), None) = (world.directory.find(old), world.directory.find(new)) {
            directory.rename(kept, new);
            has_renames = true;
        }
    }
    if has_renames { compile_with_warnings(compiled.sources, directory) } else { Ok(compiled) }
}

/// Binds a fresh Lua state to a merged world, and sets up the records that are new to that world.
pub(super) fn attach_script(
    script: &Script,
    world: &mut World,
    precedence: Precedence,
) -> Outcome<Vec<Event>> {
    let mut log = Log::default();
    state::bind_to_world(script, world, precedence)?;
    opening::initialize_records(&mut Cx::new(world, &mut log, script))?;
    world.commit_without_undo();
    Ok(log.events)
}
