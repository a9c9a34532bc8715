//! The one merge: what play changed is laid over a model, for a reload and a restore alike.

use std::sync::Arc;

use super::journal::Entry;
use super::state::{StateTable, Visited};
use super::{Progress, Settings, World, settle};
use crate::model::field::Type;
use crate::model::{Directory, Field, Id, Model, NIL, Table, Value, is_list, key};

/// All that play has done, apart from any model.
pub struct Played {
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

/// Something that play had done and the new files have no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    PlayersRoom,
    /// This thing's place is gone, so it is back where the files put it.
    Place(Id),
}

impl World {
    /// Lays `played` over a model. `directory` is the model's, plus the names of made things.
    pub fn merge(
        model: Arc<Model>,
        directory: Arc<Directory>,
        played: Played,
    ) -> (Self, Vec<Loss>) {
        let mut world = Self::new(model, played.seed);
        world.directory = directory;
        world.progress = played.progress;
        world.set_settings(played.settings);
        world.state = played.state;
        for (serial, (id, template)) in played.made.into_iter().enumerate() {
            world.install(id, template, serial);
        }
        for Change { id, field, value } in played.changes {
            let value =
                if is_keyed(field) { with_overlay(world.filed(id, field), &value) } else { value };
            world.write(id, field, Some(value));
        }
        let losses = settle::all(&mut world);
        world.commit_for_good();
        (world, losses)
    }
}

pub fn played(world: &World) -> Played {
    played_sharing(world, &mut Visited::new())
}

/// This game under edited files. Unlike in a restore, what the author has just retyped wins.
pub fn reloaded(world: &World, model: Arc<Model>, settings: &Settings) -> (World, Vec<Loss>) {
    let edit = Edit { world, new: &model };
    let mut copies = Visited::new();
    let mut played = played_sharing(world, &mut copies);
    played.settings = settings.clone();
    played.changes.retain_mut(|change| edit.spares(change));
    if edit.retyped(Id::ADVENTURE, Field::DEFAULT_COMBAT)
        || edit.retyped(world.here(), Field::COMBAT)
    {
        played.settings.enhanced_combat = None;
    }
    let mut journal = world.journal.of_past_turns();
    for turn in &mut journal.turns {
        turn.predates_edit = true;
        turn.entries.retain_mut(|entry| edit.carries(entry, &mut copies));
    }
    let rearmed: Vec<Id> =
        model.order.iter().copied().filter(|&id| edit.retyped(id, Field::WEAPON)).collect();
    let (mut world, losses) = World::merge(model.clone(), model.directory.clone(), played);
    for who in rearmed {
        hand_over_filed_weapon(&mut world, who);
    }
    world.commit_for_good();
    world.journal = journal;
    (world, losses)
}

/// A world that shares nothing with this one, and has the same turns to undo.
pub fn copy(world: &World) -> World {
    let mut copies = Visited::new();
    let played = played_sharing(world, &mut copies);
    let (mut copy, _) = World::merge(world.model.clone(), world.directory.clone(), played);
    copy.journal = world.journal.of_past_turns();
    let edit = Edit { world, new: &world.model };
    for turn in &mut copy.journal.turns {
        turn.entries.retain_mut(|entry| edit.carries(entry, &mut copies));
    }
    copy
}

fn played_sharing(world: &World, copies: &mut Visited<StateTable>) -> Played {
    let ids = world.ids();
    let change = |id, field| {
        let value = world.value(id, field);
        let value = if is_keyed(field) { overlay(world.filed(id, field), &value) } else { value };
        Change { id, field, value }
    };
    let changes_of = |&id: &Id| world.changed(id).iter().map(move |field| change(id, field));
    Played {
        seed: world.seed,
        progress: world.progress.clone(),
        settings: world.settings.clone(),
        state: world.state.duplicate(copies),
        made: ids.iter().filter_map(|&id| Some((id, world.template(id)?))).collect(),
        changes: ids.iter().flat_map(changes_of).collect(),
    }
}

/// Readied means carried, wherever play had left the weapon.
fn hand_over_filed_weapon(world: &mut World, who: Id) {
    if let Some(weapon) =
        world.filed(who, Field::WEAPON).id().filter(|_| !world.get(who, key::DEAD))
    {
        world.relocate(weapon, Some(who));
        world.revert(who, Field::WEAPON);
    }
}

struct Edit<'a> {
    world: &'a World,
    new: &'a Model,
}

impl Edit<'_> {
    /// Whether the author changed what is written. A default that moved is no edit.
    fn retyped(&self, id: Id, field: Field) -> bool {
        match (self.world.model.record(id), self.new.record(id)) {
            (Some(old), Some(new)) => old.typed(field) != new.typed(field),
            _ => false,
        }
    }

    /// Whether an edit takes this field away from play.
    fn overrules(&self, id: Id, field: Field) -> bool {
        let is_made = self.world.template(id).is_some();
        let record = self.world.template(id).unwrap_or(id);
        let same_kind = self.new.record(record).map(|new| new.kind) == self.world.kind(id);
        let was_moved = || !is_made && self.retyped(id, Field::LOCATION);
        match field {
            _ if !same_kind && field != Field::LOCATION => true,
            Field::LOCATION | Field::WEAPON | Field::POSITION if is_made => false,
            // A thing that the author puts somewhere stands where the files say, and alive.
            Field::POSITION | Field::PLACEMENT | Field::WORN | Field::DEAD if was_moved() => true,
            Field::WOUNDS | Field::COUNT | Field::THINNED
                if was_moved() && self.world.get(id, key::DEAD) =>
            {
                true
            }
            Field::PREFERRED_PARRY => self.retyped(record, Field::PARRY),
            Field::LOST_WEAPON => self.retyped(record, Field::WEAPON),
            Field::THINNED => self.retyped(record, Field::COUNT),
            Field::BLAST_LEFT => self.retyped(id, Field::BLAST_ABILITY),
            Field::HEAL_LEFT => self.retyped(id, Field::HEAL_ABILITY),
            Field::SPEED_LEFT => self.retyped(id, Field::SPEED_ABILITY),
            Field::POWER_LEFT => self.retyped(id, Field::POWER_ABILITY),
            _ => !is_keyed(field) && self.retyped(record, field),
        }
    }

    fn spares(&self, change: &mut Change) -> bool {
        if is_keyed(change.field) {
            let (old, new) = self.filed(change.id, change.field);
            change.value = without_retyped(&change.value, old, new);
        }
        !self.overrules(change.id, change.field)
    }

    /// Fits one entry of the undo history to the new files, or drops it.
    fn carries(&self, entry: &mut Entry, copies: &mut Visited<StateTable>) -> bool {
        match entry {
            Entry::Field { id, field, before } => {
                if let Some(value) = before.as_mut().filter(|_| is_keyed(*field)) {
                    let (old, new) = self.filed(*id, *field);
                    *value = with_overlay(new, &without_retyped(&overlay(old, value), old, new));
                }
                !self.overrules(*id, *field)
            }
            Entry::Key { id, field, path, .. } => {
                let (old, new) = self.filed(*id, *field);
                let written = path.iter().take(1).map(|key| (key.clone(), Value::Nil));
                let written = Value::Table(Arc::new(written.collect()));
                without_retyped(&written, old, new) == written && !self.overrules(*id, *field)
            }
            Entry::State { table, before, .. } => {
                *table = table.duplicate(copies);
                *before = before.duplicate(copies);
                true
            }
            Entry::Made(_) => true,
        }
    }

    fn filed(&self, id: Id, field: Field) -> (&Value, &Value) {
        (self.world.filed(id, field), self.new.value(self.world.template(id).unwrap_or(id), field))
    }
}

/// Whether play's changes to a field are kept key by key.
fn is_keyed(field: Field) -> bool {
    field.is_built_in()
        && matches!(field.built_in_spec().ty, Type::Exits | Type::Free)
        && field.is_in_tables()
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

fn without_retyped(changed: &Value, old: &Value, new: &Value) -> Value {
    let mut table = changed.table().cloned().unwrap_or_default();
    // The members of a list shift together, so an edit to any of them replaces it whole.
    let is_edited_list =
        old != new && old.table().is_some_and(|old| !old.is_empty() && is_list(old));
    table.retain(|key, _| !is_edited_list && old.at(key.clone()) == new.at(key.clone()));
    Value::Table(Arc::new(table))
}
