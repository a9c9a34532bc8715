//! All that play changes, as plain data laid over the model.
//!
//! A field that play has not changed has its value from the files. Every write is journalled and
//! marks its field as changed, for undo, saves and reload.

pub mod battlefield;
pub mod bonuses;
pub mod checkpoint;
mod combatant;
pub mod conditions;
mod contents;
pub mod derived;
pub mod exits;
mod fight_data;
mod id_list;
mod journal;
pub mod light;
pub mod merge;
mod places;
mod progress;
mod reach;
pub mod reachable;
pub mod repair;
pub mod sight;
mod situation;
pub mod snapshot;
pub mod space;
pub mod state;
pub mod text;
pub mod things;
mod timers;
pub mod twins;
pub mod unrolled_rooms;
mod write;

use std::sync::Arc;

pub use battlefield::{Gait, Pace};
pub use fight_data::FightData;
pub use journal::Mark;
pub use merge::{Change, Loss, PlayState, overlay};
pub use progress::{Ending, Progress, Setting, Settings};
pub use reach::{Band, Reach};
pub use reachable::Reachable;
pub use sight::Sight;
pub use situation::Situation;
pub use timers::{Timer, Timers};

use crate::dice::Stream;
use crate::model::{
    Directory, Field, FieldKey, FieldSet, FieldType, Id, Kind, Kinds, Model, NIL, Record, Schema,
    Stats, Text, Value, kinds,
};
use checkpoint::Checkpoint;
use contents::Contents;
use derived::Caches;
use journal::Journal;
use state::StateTable;

pub struct World {
    pub model: Arc<Model>,
    /// The model's directory, plus the things that scripts made.
    pub directory: Arc<Directory>,
    pub seed: u64,
    pub progress: Progress,
    settings: Settings,
    pub state: StateTable,
    pub caches: Caches,
    /// Indexed by id, as are the next two.
    entities: Vec<Entity>,
    fight_data: Vec<FightData>,
    contents: Vec<Contents>,
    made_count: usize,
    /// The player's room.
    here: Id,
    unrolled_rooms: Option<Box<unrolled_rooms::UnrolledRooms>>,
    checkpoint: Option<Box<Checkpoint>>,
    journal: Journal,
}

#[derive(Clone, Default)]
struct Entity {
    /// Its values in the model.
    file_values: Arc<[Value]>,
    /// Its current values, which share `file_values` until the first write. Fields that are only in
    /// [`Stats`] are not updated here.
    values: Arc<[Value]>,
    /// Its place in definition order.
    order: usize,
    /// For a thing that a script made: the record whose fields it follows.
    template: Option<Id>,
}

impl World {
    /// The world as the files have it, before any opening roll.
    pub fn new(model: Arc<Model>, seed: u64) -> Self {
        let mut world = Self::without_records(model.clone(), seed);
        world.grow_to(model.directory.len());
        for (order, (id, record)) in model.iter().enumerate() {
            world.add_record(id, record, order, None);
        }
        for &id in &model.order {
            contents::enter(&mut world, id);
        }
        derived::derive_all(&mut world);
        world
    }

    /// A world with ids and `state` but no records, which is all that scripts need while loading.
    pub fn without_records(model: Arc<Model>, seed: u64) -> Self {
        Self::empty(model, seed, Progress::new(seed), StateTable::default())
    }

    /// An empty world, to swap in while this one is moved elsewhere.
    pub fn placeholder(&self) -> Self {
        Self::empty(self.model.clone(), self.seed, self.progress.clone(), self.state.clone())
    }

    fn empty(model: Arc<Model>, seed: u64, progress: Progress, state: StateTable) -> Self {
        Self {
            // Share the model's directory. Sharing a game's would make the next `create` copy it
            // whole.
            directory: model.directory.clone(),
            model,
            seed,
            progress,
            settings: Settings::default(),
            state,
            caches: Caches::default(),
            entities: Vec::new(),
            fight_data: Vec::new(),
            contents: Vec::new(),
            made_count: 0,
            here: Id::PLAYER,
            unrolled_rooms: None,
            checkpoint: None,
            journal: Journal::default(),
        }
    }

    fn grow_to(&mut self, count: usize) {
        if count > self.entities.len() {
            self.entities.resize(count, Entity::default());
            self.fight_data.resize(count, FightData::BLANK);
            self.contents.resize(count, Contents::default());
        }
    }

    fn add_record(&mut self, id: Id, record: &Record, order: usize, template: Option<Id>) {
        let file_values = record.values.clone();
        self.entities[id.index()] =
            Entity { values: file_values.clone(), file_values, order, template };
        self.fight_data_mut(id).kind = record.kind.bit();
        self.load_stats(id);
    }

    /// Copies the record's values into its [`Stats`], except those that play has written.
    fn load_stats(&mut self, id: Id) {
        let values = self.entities[id.index()].values.clone();
        let data = self.fight_data_mut(id);
        for field in FieldSet::STATS.iter() {
            if data.kind & field.built_in_spec().kinds != 0 && !data.changed.contains(field) {
                data.stats.set_value(field, &values[field.slot()]);
            }
        }
    }

    /// Reads a field. It is unset if the record's kind lacks it, or the id has no record.
    // Inlined so that a constant key compiles to a plain read of its member.
    #[inline(always)]
    pub fn get<T: FieldType>(&self, id: Id, key: FieldKey<T>) -> T::Read<'_> {
        match key.member {
            Some(member) => (member.get)(self.stats(id)).as_read(),
            None => T::read(self.stored(id, key.field)),
        }
    }

    /// Reads a text field. Returns "" if it is unset.
    pub fn text(&self, id: Id, key: FieldKey<Option<Text>>) -> &str {
        self.get(id, key).map_or("", |text| text)
    }

    /// Reads a field of any type.
    pub fn value(&self, id: Id, field: Field) -> Value {
        match field.is_only_in_stats() && self.changed(id).contains(field) {
            true => self.stats(id).value(field),
            false => self.stored(id, field).clone(),
        }
    }

    /// Whether a field is set.
    #[inline]
    pub fn has(&self, id: Id, field: Field) -> bool {
        if field.is_only_in_stats() {
            self.has_stat(id, field)
        } else {
            !self.stored(id, field).is_nil()
        }
    }

    #[inline(never)]
    fn has_stat(&self, id: Id, field: Field) -> bool {
        !self.value(id, field).is_nil()
    }

    #[inline]
    pub fn stats(&self, id: Id) -> &Stats {
        &self.fight_data(id).stats
    }

    #[inline]
    pub fn fight_data(&self, id: Id) -> &FightData {
        match self.fight_data.get(id.index()) {
            Some(data) => data,
            None => {
                mark_cold();
                &FightData::BLANK
            }
        }
    }

    #[inline(always)]
    fn stored(&self, id: Id, field: Field) -> &Value {
        self.slot(id, field).map_or(&NIL, |slot| &self.entities[id.index()].values[slot])
    }

    /// Where the record keeps the field, if it has it.
    #[inline(always)]
    fn slot(&self, id: Id, field: Field) -> Option<usize> {
        self.schema().slot(self.fight_data(id).kind, field)
    }

    #[inline]
    pub fn schema(&self) -> &Schema {
        self.model.schema()
    }

    #[inline]
    pub fn is(&self, id: Id, kinds: Kinds) -> bool {
        self.fight_data(id).kind & kinds != 0
    }

    pub fn exists(&self, id: Id) -> bool {
        self.is(id, kinds::ANY)
    }

    pub fn kind(&self, id: Id) -> Option<Kind> {
        self.directory.kind(id)
    }

    /// Every record, in definition order, then what scripts made.
    pub fn ids(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.directory.ids().filter(|&id| self.exists(id)).collect();
        ids.sort_by_key(|&id| self.order(id));
        ids
    }

    pub fn order(&self, id: Id) -> usize {
        self.entities.get(id.index()).map_or(0, |entity| entity.order)
    }

    pub fn template(&self, id: Id) -> Option<Id> {
        self.entities.get(id.index())?.template
    }

    /// The id of the model's record for a thing: its template if a script made it, or else its own.
    fn record_id(&self, id: Id) -> Id {
        self.template(id).unwrap_or(id)
    }

    /// The declared record that a copy or a made thing stands for; otherwise the id itself.
    pub fn original(&self, id: Id) -> Id {
        let id = self.record_id(id);
        self.model.record(id).and_then(|record| record.copy_of).unwrap_or(id)
    }

    /// A field's value in the files, ignoring any change made in play.
    pub fn file_value(&self, id: Id, field: Field) -> &Value {
        self.model.value(self.record_id(id), field)
    }

    /// The fields that play has written.
    #[inline]
    pub fn changed(&self, id: Id) -> FieldSet {
        self.fight_data(id).changed
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        let changes_rulesets = settings.enhanced_combat != self.settings.enhanced_combat;
        self.settings = settings;
        if changes_rulesets {
            derived::derive_all(self);
        }
    }

    /// Restarts the dice from another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        (self.progress.combat_dice, self.progress.script_dice) = Progress::dice(seed);
    }

    /// A stream for one record's opening rolls, independent of every other record's.
    pub fn opening_dice(&self, id: Id, purpose: &str) -> Stream {
        Stream::joined(self.seed, &[purpose, " of ", self.directory.name(id)])
    }
}

/// Tells the compiler that a branch is rare. `std::hint::cold_path` is newer than Rust 1.93.
#[cold]
fn mark_cold() {}
