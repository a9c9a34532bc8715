//! SAVE and RESTORE, and where saves are kept.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use super::history::History;
use super::reload::attach_script;
use super::{Game, Reply, save_format};
use crate::compile::compile;
use crate::event::Event;
use crate::limits;
use crate::model::Directory;
use crate::script::Precedence;
use crate::world::{Loss, World};

const UNNAMED: &str = "quicksave";

/// Where saves are kept. A name is letters, digits, `-` and `_`, and never a path.
pub trait Saves {
    /// Stores a save. If it fails, the earlier save of that name must be unharmed.
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()>;

    /// Fetches a save, or fails with [`io::ErrorKind::NotFound`].
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// The names of all saves.
    fn list(&self) -> io::Result<Vec<String>>;
}

/// Saves held in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemorySaves(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl MemorySaves {
    /// Deletes a save.
    pub fn remove(&self, name: &str) {
        self.0.borrow_mut().remove(name);
    }
}

impl Saves for MemorySaves {
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(name.into(), contents.into());
        Ok(())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.borrow().get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.0.borrow().keys().cloned().collect())
    }
}

/// What the player typed, as a name that is safe for a file anywhere.
pub(crate) fn file_name(typed: &str) -> Option<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();

    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    (is_plain && crate::pack::is_portable_name(&name) && (1..=40).contains(&name.chars().count()))
        .then_some(name)
}

/// What the player is told of a save that has been loaded.
struct Restoring {
    dropped: Vec<String>,
    losses: Vec<Loss>,
    events: Vec<Event>,
}

impl Game {
    pub(super) fn to_save(&self, world: &World, history: &History) -> io::Result<Vec<u8>> {
        let save = save_format::write(
            world,
            &self.things_not_to_save(world),
            history.played(),
            self.sources.character.as_ref(),
        )?;
        limits::SAVE.check(save.len()).map_err(io::Error::other)?;
        Ok(save.into_bytes())
    }

    /// A save of this moment, even if the game has ended.
    pub(crate) fn present_save(&self) -> Option<Vec<u8>> {
        self.to_save(&self.world, &self.history).ok()
    }

    /// Goes to a save's moment without a word, and keeps nothing of the game that it replaces.
    pub(crate) fn jump_to_save(&mut self, save: &[u8]) -> Result<(), String> {
        let (restored, ..) = self.load_save(save, &mut Reply::default())?;
        self.replace_with(restored);
        self.sitting.note_edit();
        self.resume(&mut Reply::default());
        Ok(())
    }

    fn write_save(&mut self, name: &str) -> io::Result<()> {
        let save = self.to_save(&self.world, &self.history)?;
        self.saves.write(name, &save)?;
        self.note_saved(name, &save);
        self.sitting.note_written(name, &save);
        Ok(())
    }

    fn save_name(&self, typed: &str, reply: &mut Reply) -> Option<String> {
        file_name(typed).or_else(|| {
            answer!(self, reply, BadSaveName, typed);
            None
        })
    }

    pub(super) fn save(&mut self, typed: Option<&str>, reply: &mut Reply) -> bool {
        let Some(name) = self.save_name(typed.unwrap_or(UNNAMED), reply) else { return false };
        let written = self.write_save(&name);
        match &written {
            Ok(()) => answer!(self, reply, Saved, name),
            Err(error) => {
                self.sitting.note_failure(error);
                answer!(self, reply, SaveFailed, name, error.to_string());
            }
        }
        written.is_ok()
    }

    pub(super) fn list_saves(&mut self, reply: &mut Reply) {
        let mut names = self.saves.list().unwrap_or_default();
        names.sort();
        self.sitting.note_listed(&names);
        if names.is_empty() {
            answer!(self, reply, NoSaves)
        } else {
            answer!(self, reply, SavesListed, names.join(", "))
        }
    }

    pub(super) fn restore(&mut self, typed: Option<&str>, reply: &mut Reply) -> bool {
        let Some(name) = self.save_name(typed.unwrap_or(UNNAMED), reply) else { return false };
        let restored = match self.saves.read(&name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                answer!(self, reply, NoSuchSave, name);
                self.list_saves(reply);
                return false;
            }
            Err(error) => {
                self.sitting.note_failure(&error);
                Err(error.to_string())
            }
            Ok(contents) => {
                self.sitting.note_read(&name, &contents);
                self.restore_from(&name, &contents, reply)
            }
        };
        restored.map_err(|reason| answer!(self, reply, RestoreFailed, name, reason)).is_ok()
    }

    /// Returns the saved game, and what to tell of restoring it.
    fn load_save(&self, contents: &[u8], reply: &mut Reply) -> Result<(Self, Restoring), String> {
        let load =
            |character| compile(self.sources.with_character(character), Directory::default());
        let character = save_format::outline(contents).and_then(|save| save.character());
        let Ok(compiled) = load(character.clone()) else {
            // The save may be damaged, or another adventure's, which would be the better reason.
            save_format::read(contents, &self.world.model)?;
            return Err(match character {
                Some(_) => "the adventure no longer takes the character that it was played as",
                None => "the adventure no longer loads",
            }
            .into());
        };
        let saved = save_format::read(contents, &compiled.model)?;
        self.check_owner(character.as_ref())?;
        let (mut world, losses) =
            World::merge(compiled.model.clone(), saved.directory.into(), saved.played);
        let events =
            attach_script(&compiled.script, &mut world, Precedence::Play).map_err(|fault| {
                reply.diagnostics.push(fault);
                "a script failed"
            })?;
        let files = Box::new(self.sources.clone());
        let mut restored = Self::assemble(files, compiled, world, self.audience);
        restored.history = History::restored(saved.history);
        restored.has_changed = true;
        Ok((restored, Restoring { dropped: saved.dropped, losses, events }))
    }

    /// The running game is replaced only once the saved one has loaded without error.
    fn restore_from(
        &mut self,
        name: &str,
        contents: &[u8],
        reply: &mut Reply,
    ) -> Result<(), String> {
        let (restored, Restoring { dropped, losses, events }) = self.load_save(contents, reply)?;
        self.autosaves.restored = Some(name.into());
        self.switch_to(restored, reply, |game, reply| {
            answer!(game, reply, Restored, name);
            game.tell_owner(reply);
            if !dropped.is_empty() {
                answer!(game, reply, Dropping, dropped.join(", "));
            }
            game.tell_losses(&losses, reply);
            game.narrate(&events, reply);
            game.tell_situation(reply);
        });
        self.note_saved(name, contents);
        Ok(())
    }
}
