//! Applies the changes made in play to a model. Both reloading and restoring a save use this.

use std::sync::Arc;

use super::journal::Entry;
use super::state::{StateTable, Visited};
use super::{Progress, Settings, World, repair};
use crate::load::check_value;
use crate::model::field::Type;
use crate::model::{Directory, Field, Id, Model, NIL, Table, Value, is_list, key};

/// Everything that play has changed, independent of any model.
pub struct PlayState {
    pub seed: u64,
    pub progress: Progress,
    pub settings: Settings,
    pub state: StateTable,
    /// Each thing that a script made, with its template, oldest first.
    pub made: Vec<(Id, Id)>,
    pub changes: Vec<Change>,
}

#[derive(Clone)]
pub struct Change {
    pub id: Id,
    pub field: Field,
    /// For `data` and `exits`, only the keys that differ from the files. Nil removes one.
    pub value: Value,
}

/// A change made in play that the new files no longer allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    PlayersRoom,
    /// This thing's place is gone, so it is back where the files put it.
    Place(Id),
}

impl World {
    /// Builds a world by applying `play` to a model. `directory` is the model's, plus the names of
    /// made things.
    pub fn merge(
        model: Arc<Model>,
        directory: Arc<Directory>,
        play: PlayState,
    ) -> (Self, Vec<Loss>) {
        let mut world = Self::new(model, play.seed);
        world.directory = directory;
        world.progress = play.progress;
        world.set_settings(play.settings);
        world.state = play.state;
        for (serial, (id, template)) in play.made.into_iter().enumerate() {
            world.install(id, template, serial);
        }
        for Change { id, field, value } in play.changes {
            let value = if is_keyed(field) {
                with_overlay(world.file_value(id, field), &value)
            } else {
                value
            };
            world.write(id, field, Some(value));
        }
        let losses = repair::all(&mut world);
        world.commit_without_undo();
        (world, losses)
    }
}

/// Extracts everything that play has changed.
pub fn play_state(world: &World) -> PlayState {
    copy_play_state(world, &mut Visited::new())
}

/// Builds this game's world on an edited model. Unlike in a restore, a value that the author has
/// just edited wins over play's.
pub fn reloaded(world: &World, model: Arc<Model>, settings: &Settings) -> (World, Vec<Loss>) {
    let edit = Edit { world, new: &model };
    let mut copies = Visited::new();
    let mut play = copy_play_state(world, &mut copies);
    play.settings = settings.clone();
    play.changes.retain_mut(|change| edit.keep_change(change));
    if edit.was_edited(Id::ADVENTURE, Field::DEFAULT_COMBAT)
        || edit.was_edited(world.here(), Field::COMBAT)
    {
        play.settings.enhanced_combat = None;
    }
    let mut journal = world.journal.clone_past_turns();
    for turn in &mut journal.turns {
        turn.predates_edit = true;
        turn.entries.retain_mut(|entry| edit.keep_entry(entry, &mut copies));
    }
    let rearmed: Vec<Id> =
        model.order.iter().copied().filter(|&id| edit.was_edited(id, Field::WEAPON)).collect();
    let (mut world, losses) = World::merge(model.clone(), model.directory.clone(), play);
    for who in rearmed {
        ready_weapon_from_files(&mut world, who);
    }
    world.commit_without_undo();
    world.journal = journal;
    (world, losses)
}

/// A world that shares nothing with this one, and has the same turns to undo.
pub fn copy(world: &World) -> World {
    let mut copies = Visited::new();
    let play = copy_play_state(world, &mut copies);
    let (mut copy, _) = World::merge(world.model.clone(), world.directory.clone(), play);
    copy.journal = world.journal.clone_past_turns();
    let edit = Edit { world, new: &world.model };
    for turn in &mut copy.journal.turns {
        turn.entries.retain_mut(|entry| edit.keep_entry(entry, &mut copies));
    }
    copy
}

fn copy_play_state(world: &World, copies: &mut Visited<StateTable>) -> PlayState {
    let ids = world.ids();
    let change = |id, field| {
        let value = world.value(id, field);
        let value =
            if is_keyed(field) { overlay(world.file_value(id, field), &value) } else { value };
        Change { id, field, value }
    };
    let changes_of = |&id: &Id| world.changed(id).iter().map(move |field| change(id, field));
    PlayState {
        seed: world.seed,
        progress: world.progress.clone(),
        settings: world.settings.clone(),
        state: world.state.duplicate(copies),
        made: ids.iter().filter_map(|&id| Some((id, world.template(id)?))).collect(),
        changes: ids.iter().flat_map(changes_of).collect(),
    }
}

/// Gives `who` the weapon that the files say it has readied, wherever play had left that weapon.
fn ready_weapon_from_files(world: &mut World, who: Id) {
    if let Some(weapon) =
        world.file_value(who, Field::WEAPON).id().filter(|_| !world.get(who, key::DEAD))
    {
        world.relocate(weapon, Some(who));
        world.revert(who, Field::WEAPON);
    }
}

/// Compares a world's model with an edited one.
struct Edit<'a> {
    world: &'a World,
    new: &'a Model,
}

impl Edit<'_> {
    /// Whether the author changed what is written for this field. A changed default does not count.
    fn was_edited(&self, id: Id, field: Field) -> bool {
        match (self.world.model.record(id), self.new.record(id)) {
            (Some(old), Some(new)) => old.written_value(field) != new.written_value(field),
            _ => false,
        }
    }

    /// Whether the edit discards play's change to this field.
    fn discards(&self, id: Id, field: Field) -> bool {
        let is_made = self.world.template(id).is_some();
        let record = self.world.record_id(id);
        let same_kind = self.new.record(record).map(|new| new.kind) == self.world.kind(id);
        let was_moved = || !is_made && self.was_edited(id, Field::LOCATION);
        match field {
            _ if !same_kind && field != Field::LOCATION => true,
            Field::LOCATION | Field::WEAPON | Field::POSITION if is_made => false,
            // A thing whose `location` was edited is reset to its written position, and revived.
            Field::POSITION | Field::PLACEMENT | Field::WORN | Field::DEAD if was_moved() => true,
            Field::WOUNDS | Field::COUNT | Field::THINNED
                if was_moved() && self.world.get(id, key::DEAD) =>
            {
                true
            }
            Field::PREFERRED_PARRY => self.was_edited(record, Field::PARRY),
            Field::LOST_WEAPON => self.was_edited(record, Field::WEAPON),
            Field::THINNED => self.was_edited(record, Field::COUNT),
            Field::BLAST_LEFT => self.was_edited(id, Field::BLAST_ABILITY),
            Field::HEAL_LEFT => self.was_edited(id, Field::HEAL_ABILITY),
            Field::SPEED_LEFT => self.was_edited(id, Field::SPEED_ABILITY),
            Field::POWER_LEFT => self.was_edited(id, Field::POWER_ABILITY),
            _ => !is_keyed(field) && self.was_edited(record, field),
        }
    }

    /// Removes the edited keys from a change. Returns whether to keep the change.
    fn keep_change(&self, change: &mut Change) -> bool {
        if is_keyed(change.field) {
            let (old, new) = self.old_and_new(change.id, change.field);
            change.value = without_edited_keys(&change.value, old, new);
        }
        if change.field == Field::ABILITIES_LEFT {
            self.rest_edited_spells(change.id, &mut change.value);
        }
        !self.discards(change.id, change.field) && self.still_takes(change.field, &change.value)
    }

    /// Removes from `abilities_left` each spell whose ability was edited.
    fn rest_edited_spells(&self, who: Id, left: &mut Value) {
        let Value::Table(left) = left else { return };
        for spell in self.world.model.spells.iter() {
            if self.was_edited(self.world.record_id(who), spell.ability) {
                Arc::make_mut(left).remove(&spell.key.as_str().into());
            }
        }
    }

    /// Whether a value that play wrote is still valid, since an edit may have changed a declaration.
    fn still_takes(&self, field: Field, value: &Value) -> bool {
        let Some(old) = self.world.schema().custom(field) else { return true };
        let Some(new) = self.new.schema().custom(field) else { return false };
        let spec = self.new.schema().spec(field);
        let checked =
            || check_value(&self.new.directory, &self.new.tactics, (spec.name, spec.ty), value);
        old.is_same_as(new)
            && match (old.ty, new.ty) {
                _ if value.is_nil() => true,
                // It may name a made thing, which the model lacks. References are repaired afterwards.
                (Type::Ref(_), Type::Ref(_)) => old.is_list == new.is_list,
                _ => checked().is_ok_and(|checked| checked == *value),
            }
    }

    /// Adapts an entry of the undo history to the new files. Returns whether to keep the entry.
    fn keep_entry(&self, entry: &mut Entry, copies: &mut Visited<StateTable>) -> bool {
        match entry {
            Entry::Field { id, field, before } => {
                if let Some(value) = before.as_mut().filter(|_| is_keyed(*field)) {
                    let (old, new) = self.old_and_new(*id, *field);
                    *value =
                        with_overlay(new, &without_edited_keys(&overlay(old, value), old, new));
                }
                if let Some(left) = before.as_mut().filter(|_| *field == Field::ABILITIES_LEFT) {
                    self.rest_edited_spells(*id, left);
                }
                !self.discards(*id, *field)
                    && self.still_takes(*field, before.as_ref().unwrap_or(&NIL))
            }
            Entry::Key { id, field, path, .. } => {
                let (old, new) = self.old_and_new(*id, *field);
                let written = path.iter().take(1).map(|key| (key.clone(), Value::Nil));
                let written = Value::Table(Arc::new(written.collect()));
                without_edited_keys(&written, old, new) == written && !self.discards(*id, *field)
            }
            Entry::State { table, before, .. } => {
                *table = table.duplicate(copies);
                *before = before.duplicate(copies);
                true
            }
            Entry::Made(_) => true,
        }
    }

    /// A field's value in the old files and in the new.
    fn old_and_new(&self, id: Id, field: Field) -> (&Value, &Value) {
        (self.world.file_value(id, field), self.new.value(self.world.record_id(id), field))
    }
}

/// Whether play's changes to a field are kept key by key.
fn is_keyed(field: Field) -> bool {
    field.is_built_in() && field.built_in_spec().ty.has_keys() && field.is_in_tables()
}

/// The keys in which `value` differs from `base`, with nil for those that it lacks.
pub fn overlay(base: &Value, value: &Value) -> Value {
    let empty = Table::new();
    let base = base.table().unwrap_or(&empty);
    let value = value.table().unwrap_or(&empty);
    let differing = value.iter().filter(|&(key, value)| base.get(key) != Some(value));
    let removed = base.keys().filter(|key| !value.contains_key(key)).map(|key| (key, &NIL));
    let entries = differing.chain(removed).map(|(key, value)| (key.clone(), value.clone()));
    Value::Table(Arc::new(entries.collect()))
}

fn with_overlay(base: &Value, overlay: &Value) -> Value {
    let mut table = base.table().cloned().unwrap_or_default();
    table.extend(overlay.table().cloned().unwrap_or_default());
    table.retain(|_, value| !value.is_nil());
    Value::Table(Arc::new(table))
}

fn without_edited_keys(changed: &Value, old: &Value, new: &Value) -> Value {
    let mut table = changed.table().cloned().unwrap_or_default();
    // The members of a list shift together, so an edit to any of them replaces it whole.
    let is_edited_list =
        old != new && old.table().is_some_and(|old| !old.is_empty() && is_list(old));
    table.retain(|key, _| !is_edited_list && old.at(key.clone()) == new.at(key.clone()));
    Value::Table(Arc::new(table))
}
