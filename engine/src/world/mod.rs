//! All that play changes, as plain data laid over the model.
//!
//! A field that play has not changed reads as the files have it. Every write goes through
//! [`World::set`], which journals it and marks it as play's, for undo, saves and reload.

mod battlefield;
mod digest;
mod fence;
mod id_list;
mod journal;
mod merge;
mod progress;
mod query;
mod reachable;
mod settle;
mod sight;
mod situation;
pub mod snapshot;
mod space;
pub mod state;
mod timers;

use std::sync::Arc;

use smallvec::SmallVec;

pub use battlefield::{Gait, Pace};
pub use journal::Mark;
pub use merge::{Change, Loss, Played, overlay};
pub use progress::{Ending, Progress, Setting, Settings};
pub use query::{Band, Reach};
pub use reachable::Reachable;
pub use sight::Sight;
pub use situation::Situation;
pub use timers::{Timer, Timers};

use crate::dice::Stream;
use crate::model::{
    Coded, Directory, Field, FieldSet, Id, Key, Kind, Kinds, Model, NIL, Value, defaults, kinds,
};
use digest::{Digest, Survey, has_no_dependents, place_of};
use id_list::IdList;
use journal::{Entry, Journal};
use state::StateTable;

pub struct World {
    pub model: Arc<Model>,
    /// The model's, plus the things that scripts made.
    pub directory: Arc<Directory>,
    pub seed: u64,
    pub progress: Progress,
    pub settings: Settings,
    pub state: StateTable,
    pub survey: Survey,
    entities: Vec<Entity>,
    /// One for each entity.
    digests: Vec<Digest>,
    made_count: usize,
    /// The player's room.
    here: Id,
    fence: Option<Box<fence::Fence>>,
    journal: Journal,
}

#[derive(Clone, Default)]
struct Entity {
    /// No bit is set for an id that names nothing now.
    kind: Kinds,
    /// Its values in the model.
    filed: Arc<[Value]>,
    /// A copy of those, made at the first write.
    written: Vec<Value>,
    changed: FieldSet,
    /// Its place in definition order.
    order: usize,
    /// For a thing that a script made: the record whose fields it follows.
    template: Option<Id>,
    creatures: IdList,
    items: IdList,
}

impl Entity {
    #[inline(always)]
    fn value(&self, field: Field) -> &Value {
        self.written.get(field.slot()).unwrap_or_else(|| &self.filed[field.slot()])
    }

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [Value] {
        if self.written.is_empty() {
            self.copy_filed();
        }
        &mut self.written
    }

    #[cold]
    fn copy_filed(&mut self) {
        self.written = self.filed.to_vec();
    }
}

impl World {
    /// The world as the files have it, before any opening roll.
    pub fn new(model: Arc<Model>, seed: u64) -> Self {
        let mut world = Self::without_records(model.clone(), seed);
        world.entities.resize(model.directory.len(), Entity::default());
        world.digests.resize(model.directory.len(), Digest::BLANK);
        for (order, (id, record)) in model.iter().enumerate() {
            let entity = &mut world.entities[id.index()];
            entity.kind = record.kind.bit();
            entity.filed = record.values.clone();
            entity.order = order;
            world.mirror_all(id);
        }
        for &id in &model.order {
            world.enter(id);
        }
        world.derive_all();
        world
    }

    /// It has ids and `state`, which is all that loading needs.
    pub fn without_records(model: Arc<Model>, seed: u64) -> Self {
        Self::empty(model, seed, Progress::new(seed), StateTable::default())
    }

    /// A world with nothing in it, to stand in for this one while it is lent out.
    pub fn vacant(&self) -> Self {
        Self::empty(self.model.clone(), self.seed, self.progress.clone(), self.state.clone())
    }

    fn empty(model: Arc<Model>, seed: u64, progress: Progress, state: StateTable) -> Self {
        Self {
            // Never a game's own: sharing that would make the next created thing copy it whole.
            directory: model.directory.clone(),
            model,
            seed,
            progress,
            settings: Settings::default(),
            state,
            survey: Survey::default(),
            entities: Vec::new(),
            digests: Vec::new(),
            made_count: 0,
            here: Id::PLAYER,
            fence: None,
            journal: Journal::default(),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id, field: Field) -> &Value {
        match self.entities.get(id.index()) {
            Some(entity) if entity.kind & field.spec().kinds != 0 => entity.value(field),
            _ => &NIL,
        }
    }

    #[inline(always)]
    pub fn int(&self, id: Id, field: Field) -> i32 {
        match place_of(field) {
            Some(place) => self.digest(id, |digest| digest.numbers[place]),
            None => self.get(id, field).int().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub fn flag(&self, id: Id, field: Field) -> bool {
        match place_of(field) {
            Some(place) => self.digest(id, |digest| digest.numbers[place] != 0),
            None => self.get(id, field).is_true(),
        }
    }

    #[inline(always)]
    pub fn link(&self, id: Id, field: Field) -> Option<Id> {
        match place_of(field) {
            Some(place) => {
                self.digest(id, |digest| digest.has(place).then_some(Id::at(digest.numbers[place])))
            }
            None => self.get(id, field).id(),
        }
    }

    /// A field's built-in code. A scripted tactic's name is none.
    #[inline(always)]
    pub fn code<T: Coded>(&self, id: Id, field: Field) -> Option<T> {
        match place_of(field) {
            Some(_) => T::ALL.get((self.int(id, field) as usize).wrapping_sub(1)).copied(),
            None => T::of(self.get(id, field)),
        }
    }

    #[inline(always)]
    pub fn has(&self, id: Id, field: Field) -> bool {
        match place_of(field) {
            Some(place) => self.digest(id, |digest| digest.has(place)),
            None => !self.get(id, field).is_nil(),
        }
    }

    #[inline]
    pub fn is(&self, id: Id, kinds: Kinds) -> bool {
        self.entities.get(id.index()).is_some_and(|entity| entity.kind & kinds != 0)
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

    /// The player and monsters directly in a place, in definition order.
    #[inline]
    pub fn creatures(&self, place: Id) -> &[Id] {
        self.entities.get(place.index()).map_or(&[], |entity| &entity.creatures)
    }

    /// A copy of [`World::creatures`], to walk while they change.
    #[inline(always)]
    pub fn copy_of_creatures(&self, place: Id) -> SmallVec<[Id; 8]> {
        SmallVec::from_slice(self.creatures(place))
    }

    /// The items directly in a room, a container or someone's hands, in definition order.
    #[inline]
    pub fn items(&self, place: Id) -> &[Id] {
        self.entities.get(place.index()).map_or(&[], |entity| &entity.items)
    }

    pub fn template(&self, id: Id) -> Option<Id> {
        self.entities.get(id.index())?.template
    }

    /// The declared record that a copy or a made thing stands for; otherwise the id itself.
    pub fn original(&self, id: Id) -> Id {
        let id = self.template(id).unwrap_or(id);
        self.model.record(id).and_then(|record| record.copy_of).unwrap_or(id)
    }

    /// What the files say, whatever play has done.
    pub fn filed(&self, id: Id, field: Field) -> &Value {
        self.model.get(self.template(id).unwrap_or(id), field)
    }

    #[inline]
    pub fn changed(&self, id: Id) -> FieldSet {
        self.entities.get(id.index()).map_or_else(FieldSet::default, |entity| entity.changed)
    }

    #[inline(always)]
    pub fn set(&mut self, id: Id, field: Field, value: impl Into<Value>) {
        let value = value.into();
        if !self.get(id, field).is_same(&value) {
            self.replace_any(id, field, Some(value));
        }
    }

    /// Written out in place, since wounds are added on every other blow.
    #[inline(always)]
    pub fn add(&mut self, id: Id, field: Field, amount: i32) {
        if amount != 0 {
            self.replace(id, field, Some(self.int(id, field).saturating_add(amount).into()));
        }
    }

    /// Like [`World::set`], but the value is play's even if the files happen to agree.
    pub fn pin(&mut self, id: Id, field: Field, value: impl Into<Value>) {
        self.replace_any(id, field, Some(value.into()));
    }

    /// Sets one entry inside a field from which nothing else follows, at the cost of that entry alone.
    /// It writes nothing and gives `false` if the table that would hold the entry is missing.
    pub fn set_entry(&mut self, id: Id, field: Field, path: &[Key], value: &Value) -> bool {
        let Some((key, outer)) = path.split_last() else { return false };
        let holder = outer.iter().fold(self.get(id, field), |table, key| table.at(key.clone()));
        if holder.table().is_none() {
            return false;
        }
        if holder.at(key.clone()).is_same(value) {
            return true;
        }
        if !self.changed(id).contains(field) {
            self.pin(id, field, self.get(id, field).clone());
        }
        if let Some(before) = self.put_entry(id, field, path, value.clone()) {
            self.journal.open.push(Entry::Key { id, field, path: path.into(), before });
        }
        true
    }

    /// Hands a field back to the files.
    #[inline]
    pub fn revert(&mut self, id: Id, field: Field) {
        if self.changed(id).contains(field) {
            self.replace_any(id, field, None);
        }
    }

    /// Moves a thing, keeping true what depends on where it is.
    pub fn relocate(&mut self, thing: Id, place: Option<Id>) {
        let from = self.link(thing, Field::Location);
        if from == place {
            return;
        }
        if let Some(holder) = from.filter(|&holder| self.link(holder, Field::Weapon) == Some(thing))
        {
            self.disarm(holder);
        }
        if self.is(thing, kinds::ITEM) {
            self.set(thing, Field::Worn, false);
            let first = place.and_then(|place| self.get(place, Field::Container).members().next());
            self.set(thing, Field::Placement, first.cloned());
        }
        if thing == Id::PLAYER {
            self.progress.round = 0;
        }
        self.set(thing, Field::Focus, Value::Nil);
        if self.is(thing, kinds::CREATURE) {
            self.leave_battlefield(thing);
        }
        self.set(thing, Field::Location, place);
        self.settle_position(thing);
    }

    pub fn disarm(&mut self, who: Id) {
        self.set(who, Field::LostWeapon, self.get(who, Field::Weapon).clone());
        self.set(who, Field::Weapon, Value::Nil);
    }

    /// A new offstage thing that follows `template`'s fields in the files.
    pub fn create(&mut self, template: Id) -> Id {
        let template = self.template(template).unwrap_or(template);
        self.progress.made += 1;
        let name =
            format!("{}#{}", self.directory.name(self.original(template)), self.progress.made);
        let id = Arc::make_mut(&mut self.directory).intern(&name);
        self.install(id, template, self.progress.made as usize);
        self.journal.open.push(Entry::Made(id));
        id
    }

    /// From now on, every roll is that of another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        (self.progress.combat_dice, self.progress.script_dice) = Progress::dice(seed);
    }

    /// The dice for a record's opening rolls, which no other record's can disturb.
    pub fn opening_dice(&self, id: Id, purpose: &str) -> Stream {
        Stream::joined(self.seed, &[purpose, " of ", self.directory.name(id)])
    }

    fn install(&mut self, id: Id, template: Id, serial: usize) {
        let Some(record) = self.model.record(template) else { return };
        let kind = record.kind;
        let filed = record.values.clone();
        let order = self.model.order.len() + serial;
        self.made_count += 1;
        Arc::make_mut(&mut self.directory).set_kind(id, Some(kind));
        self.entities.resize(self.entities.len().max(id.index() + 1), Entity::default());
        self.digests.resize(self.entities.len(), Digest::BLANK);
        self.digests[id.index()] = Digest::BLANK;
        self.entities[id.index()] = Entity {
            kind: kind.bit(),
            filed,
            order,
            template: Some(template),
            ..Entity::default()
        };
        self.mirror_all(id);
        // The template's place and weapon are its own.
        self.write(id, Field::Location, Some(Value::Nil));
        self.write(id, Field::Weapon, Some(Value::Nil));
    }

    fn uninstall(&mut self, id: Id) {
        self.made_count -= usize::from(self.template(id).is_some());
        self.write(id, Field::Location, Some(Value::Nil));
        Arc::make_mut(&mut self.directory).set_kind(id, None);
        if let Some(entity) = self.entities.get_mut(id.index()) {
            *entity = Entity::default();
            self.digests[id.index()] = Digest::BLANK;
        }
    }

    #[inline(never)]
    fn replace_any(&mut self, id: Id, field: Field, value: Option<Value>) {
        self.replace(id, field, value);
    }

    #[inline(always)]
    fn replace(&mut self, id: Id, field: Field, value: Option<Value>) {
        if self.is(id, field.spec().kinds) {
            let entity = &self.entities[id.index()];
            let before = entity.changed.contains(field).then(|| entity.value(field).clone());
            self.journal.open.push(Entry::Field { id, field, before });
            self.write(id, field, value);
        }
    }

    /// Writes without journalling. `None` means what the files say.
    #[inline(always)]
    fn write(&mut self, id: Id, field: Field, value: Option<Value>) {
        if !self.is(id, field.spec().kinds) {
            return;
        }
        if has_no_dependents(field) {
            self.put(id, field, value)
        } else {
            self.write_and_follow(id, field, value)
        }
    }

    #[inline(always)]
    fn put(&mut self, id: Id, field: Field, value: Option<Value>) {
        let is_plays = value.is_some();
        let entity = &mut self.entities[id.index()];
        let value = value.unwrap_or_else(|| entity.filed[field.slot()].clone());
        self.digests[id.index()].mirror(field, &value);
        entity.values_mut()[field.slot()] = value;
        if is_plays { entity.changed.insert(field) } else { entity.changed.remove(field) }
    }

    /// Writes one entry of a field that play has changed, without journalling, and gives what was there.
    fn put_entry(&mut self, id: Id, field: Field, path: &[Key], value: Value) -> Option<Value> {
        let entity = self.entities.get_mut(id.index()).filter(|own| own.changed.contains(field))?;
        entity.values_mut()[field.slot()].replace_at(path, value)
    }

    #[inline(never)]
    fn write_and_follow(&mut self, id: Id, field: Field, value: Option<Value>) {
        let from = self.link(id, Field::Location);
        let moves_defaults =
            defaults::moves_defaults(field) || value.is_none() && defaults::is_derived(field);
        if field == Field::Location {
            self.leave(id);
        }
        self.put(id, field, value);
        let entity = &mut self.entities[id.index()];
        if moves_defaults && let Some(record) = self.model.record(entity.template.unwrap_or(id)) {
            let given = record.written.union(entity.changed);
            defaults::derive(record.kind, entity.values_mut(), given);
            self.mirror_all(id);
        }
        if field == Field::Location {
            self.enter(id);
        }
        self.update_derived(id, field, from);
    }

    /// The list of contents in which a thing belongs.
    fn listing(&mut self, id: Id) -> Option<&mut IdList> {
        let is_creature = self.is(id, kinds::CREATURE);
        let place = self.link(id, Field::Location)?;
        let place = self.entities.get_mut(place.index())?;
        Some(if is_creature { &mut place.creatures } else { &mut place.items })
    }

    /// Where in that list it is, or would go.
    fn index_in_listing(&self, id: Id) -> Option<usize> {
        let place = self.link(id, Field::Location)?;
        let others =
            if self.is(id, kinds::CREATURE) { self.creatures(place) } else { self.items(place) };
        Some(others.partition_point(|&other| self.order(other) < self.order(id)))
    }

    fn enter(&mut self, id: Id) {
        if let Some(at) = self.index_in_listing(id)
            && let Some(listing) = self.listing(id)
        {
            listing.insert(at, id);
        }
    }

    fn leave(&mut self, id: Id) {
        if let Some(from) = self.index_in_listing(id)
            && let Some(listing) = self.listing(id)
            && let Some(offset) = listing[from..].iter().position(|&other| other == id)
        {
            listing.remove(from + offset);
        }
    }
}
