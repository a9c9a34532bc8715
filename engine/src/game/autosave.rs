//! The autosave, and the numbered saves that keep the games which it would otherwise replace.

use std::cmp::Reverse;
use std::io;

use super::Game;
use super::save_format::{self, Outline};
use crate::dice::fingerprint;
use crate::limits;
use crate::world::merge;

const AUTOSAVE: &str = "autosave";

/// What the session knows about its saves. It outlives a RESTART.
#[derive(Default)]
pub(super) struct Autosaves {
    /// Off until the host provides storage. A transcript has none, so its SAVES lists only what it saved.
    pub keeps_abandoned_games: bool,
    /// The autosave as this session last wrote or read it.
    own: Option<OwnAutosave>,
    /// The save that was last restored. The player may want it again, so no kept game replaces it.
    pub restored: Option<String>,
    /// The saves in which games have been kept since the host last asked.
    kept: Vec<String>,
}

struct OwnAutosave {
    fingerprint: u64,
    /// How far the current game had got in it.
    turn: u32,
}

impl Autosaves {
    /// Called when RESTART or RESTORE replaces the game, since the autosave has no turn of the new one.
    pub fn note_new_game(&mut self) {
        if let Some(own) = &mut self.own {
            own.turn = 0;
        }
    }

    fn saved_turn(&self) -> u32 {
        self.own.as_ref().map_or(0, |own| own.turn)
    }

    fn is_own(&self, save: &[u8]) -> bool {
        self.own.as_ref().is_some_and(|own| own.fingerprint == fingerprint(save))
    }
}

impl Game {
    /// Saves under the name `autosave`, unless nothing has been played. Of a game that has ended,
    /// it saves the moment before the last turn.
    ///
    /// If that save holds another game, it is first kept under another name: see [`Game::take_kept_saves`].
    pub fn autosave(&mut self) -> io::Result<()> {
        if !self.is_under_way() && self.autosaves.own.is_none() {
            return Ok(());
        }
        let Some((save, turn)) = self.last_playable_moment()? else { return Ok(()) };
        if self.ending().is_some() && turn <= self.autosaves.saved_turn() {
            return Ok(());
        }
        match self.saves.read(AUTOSAVE) {
            Ok(old) if old == save => {}
            Ok(old) => {
                if !self.autosaves.is_own(&old) {
                    self.keep_as_numbered_save(&old)?;
                }
                self.saves.write(AUTOSAVE, &save)?;
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.saves.write(AUTOSAVE, &save)?;
            }
            Err(error) => return Err(error),
        }
        self.autosaves.own = Some(OwnAutosave { fingerprint: fingerprint(&save), turn });
        Ok(())
    }

    /// The names of the saves, such as `autosave-1`, in which games have been kept since this was
    /// last called: those left by RESTART or RESTORE, and those that the autosave held.
    pub fn take_kept_saves(&mut self) -> Vec<String> {
        std::mem::take(&mut self.autosaves.kept)
    }

    /// Notes that a save holds the current game.
    pub(super) fn note_saved(&mut self, name: &str, contents: &[u8]) {
        if name == AUTOSAVE {
            self.autosaves.own =
                Some(OwnAutosave { fingerprint: fingerprint(contents), turn: self.turn() });
        } else {
            self.has_named_save = true;
        }
    }

    /// Keeps the current game as a save, before RESTART or RESTORE replaces it.
    pub(super) fn keep_abandoned_game(&mut self) -> io::Result<()> {
        if !self.autosaves.keeps_abandoned_games || !self.is_under_way() || self.has_named_save {
            return Ok(());
        }
        self.last_playable_moment()?.map_or(Ok(()), |(save, _)| self.keep_as_numbered_save(&save))
    }

    /// Returns a save and its turn: of the game as it is or, if it has ended, as it was a turn
    /// before.
    fn last_playable_moment(&self) -> io::Result<Option<(Vec<u8>, u32)>> {
        if self.ending().is_none() {
            return Ok(Some((self.to_save(&self.world, &self.history)?, self.turn())));
        }
        let mut world = merge::copy(&self.world);
        let mut history = self.history.clone();
        history.undo();
        if !world.undo() || world.progress.ending.is_some() || world.progress.turn == 0 {
            return Ok(None);
        }
        Ok(Some((self.to_save(&world, &history)?, world.progress.turn)))
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.turn() > 0 || self.has_changed
    }

    /// Writes a save over whichever numbered one is the least loss.
    fn keep_as_numbered_save(&mut self, save: &[u8]) -> io::Result<()> {
        let outline = save_format::outline(save);
        let mut candidates = Vec::new();
        for number in 1..=limits::KEPT_GAMES.most {
            let name = format!("{AUTOSAVE}-{number}");
            let cost = match self.saves.read(&name) {
                Ok(old) if old == save => return Ok(()),
                Ok(_) if self.autosaves.restored.as_ref() == Some(&name) => continue,
                Ok(old) => replacement_cost(save_format::outline(&old), outline.as_ref()),
                Err(error) if error.kind() == io::ErrorKind::NotFound => ReplacementCost::Unused,
                Err(_) => continue,
            };
            candidates.push((cost, name));
        }
        let (_, name) = candidates.into_iter().min().ok_or(io::ErrorKind::PermissionDenied)?;
        self.saves.write(&name, save)?;
        self.autosaves.kept.push(name);
        Ok(())
    }
}

/// What it costs to replace a numbered save, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ReplacementCost {
    /// An earlier moment of the same game; of several, the latest.
    EarlierMoment(Reverse<u32>),
    Unused,
    /// Another game of this many turns. The shortest goes first, so that false starts never push out a long
    /// game.
    Game(u32),
    /// A file that cannot be read as a save, perhaps from a newer Varn.
    Unknown,
}

fn replacement_cost(old: Option<Outline>, new: Option<&Outline>) -> ReplacementCost {
    match old {
        Some(old) if new.is_some_and(|new| new.continues(&old)) => {
            ReplacementCost::EarlierMoment(Reverse(old.turn()))
        }
        Some(old) => ReplacementCost::Game(old.turn()),
        None => ReplacementCost::Unknown,
    }
}
