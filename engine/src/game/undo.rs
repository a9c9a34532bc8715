//! UNDO, and the games that RESTART and RESTORE leave behind for it.

use super::history::History;
use super::reload::{Migrated, migrate};
use super::{Game, Reply};
use crate::format::Switch;
use crate::limits;
use crate::source::Character;
use crate::world::World;

pub(super) const NOT_KEPT: &str = "The game that you left could not be kept as a save";

/// A game that RESTART or RESTORE replaced.
pub(super) struct Abandoned {
    world: World,
    history: History,
    character: Option<Character>,
    /// The turn at which the game that replaced it began.
    next_began: u32,
}

impl Game {
    /// Switches to another game, and keeps this one for UNDO and as a save. `announce` tells of the new game.
    pub(super) fn switch_to(
        &mut self,
        next: Self,
        reply: &mut Reply,
        announce: impl FnOnce(&mut Self, &mut Reply),
    ) {
        let had_begun = self.is_under_way();
        // A failure to save is only reported, since a full disk must not stop RESTART or RESTORE.
        let kept = self.keep_abandoned_game();
        let Self { world, history, sources, .. } = self.replace_with(next);
        self.autosaves.note_new_game();
        reply.changed = true;
        announce(self, reply);
        if let Err(error) = kept {
            reply.note(format!("{NOT_KEPT}: {error}."));
        }
        if world.model.format.has(Switch::UndoRestartAndRestore) {
            if self.abandoned.len() == limits::UNDO_GAMES.most {
                self.abandoned.remove(0);
            }
            let has_ended = world.progress.ending.is_some();
            self.abandoned.push(Abandoned {
                world,
                history,
                character: sources.character,
                next_began: self.turn(),
            });
            if had_begun && !has_ended {
                answer!(self, reply, CanUndo);
            }
        }
    }

    /// Returns whether there was anything to take back.
    pub(super) fn undo(&mut self, reply: &mut Reply) -> bool {
        // A game whose first turns are past the limit of UNDO cannot be unwound to its beginning.
        let is_at_start = self.history.last_turn().is_none();
        let turn = self.turn();
        match self.abandoned.pop_if(|left| is_at_start && left.next_began == turn) {
            Some(left) => self.return_to(left, reply),
            None => self.undo_turn(reply),
        }
    }

    pub(super) fn undo_turn(&mut self, reply: &mut Reply) -> bool {
        let room = self.world.here();
        if !self.world.undo() {
            answer!(self, reply, NothingToUndo);
            return false;
        }
        self.note_change(reply);
        self.pending = None;
        self.history.undo();
        answer!(self, reply, Undone);
        if self.world.here() != room {
            self.show_room_unchanged(false, reply);
        }
        self.resume(reply);
        self.tell_battlefield(reply);
        self.tell_question(reply);
        true
    }

    /// The files may have been edited since, so the game is carried over as in a reload.
    fn return_to(&mut self, left: Abandoned, reply: &mut Reply) -> bool {
        let migrated = migrate(
            &left.world,
            left.world.settings(),
            self.sources.with_character(left.character.clone()),
        );
        let Migrated { compiled, world, losses, events } = match migrated {
            Ok(migrated) => migrated,
            Err(report) => {
                reply.diagnostics.extend(report.diagnostics);
                self.abandoned.push(left);
                return false;
            }
        };
        self.world = world;
        self.script = compiled.script;
        self.sources = compiled.sources;
        self.history = left.history;
        self.pending = None;
        self.note_change(reply);
        answer!(self, reply, BackInGame);
        self.tell_losses(&losses, reply);
        self.narrate(&events, reply);
        self.tell_situation(reply);
        true
    }
}
