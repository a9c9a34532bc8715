//! Changing fields, and making and removing things.

use std::sync::Arc;

use super::derived::{self, has_dependents};
use super::journal::Entry;
use super::{Contents, Entity, FightData, World, battlefield, contents, repair};
use crate::model::{
    Coded, Field, FieldKey, FieldSet, FieldType, Id, Key, Kind, Value, defaults, key, kinds,
};

impl World {
    /// Sets a field. Does nothing if the record's kind lacks it, or it already has this value.
    // Inlined so that a constant key compiles to a plain write to its member.
    #[inline(always)]
    pub fn set<T: FieldType>(&mut self, id: Id, key: FieldKey<T>, value: impl Into<T>) {
        let value: T = value.into();
        let field = key.field;
        let Some(member) = key.member.filter(|_| field.is_only_in_stats()) else {
            return self.set_value(id, field, value);
        };
        let data = self.fight_data(id);
        let present = (member.get)(&data.stats);
        if *present == value || data.kind & field.built_in_spec().kinds == 0 {
            return;
        }
        if has_dependents(field) {
            return self.force_set(id, field, value);
        }
        let before = data.changed.contains(field).then(|| present.clone().into());
        self.journal.open.push(Entry::Field { id, field, before });
        let data = self.fight_data_mut(id);
        data.changed.insert(field);
        *(member.get_mut)(&mut data.stats) = value;
    }

    #[inline(always)]
    pub fn add(&mut self, id: Id, key: FieldKey<i32>, amount: i32) {
        self.set(id, key, self.get(id, key).saturating_add(amount));
    }

    /// Sets a field of any type. The caller has checked that the value suits it.
    pub fn set_value(&mut self, id: Id, field: Field, value: impl Into<Value>) {
        let value = value.into();
        if self.value(id, field) != value {
            self.replace(id, field, Some(value));
        }
    }

    /// Like [`World::set_value`], but marks the field as changed even if it already has this value,
    /// so that it stops following the files.
    pub fn force_set(&mut self, id: Id, field: Field, value: impl Into<Value>) {
        self.replace(id, field, Some(value.into()));
    }

    /// Sets one entry inside a table field, and journals only that entry. Nothing may be derived
    /// from the field. Returns `false` if the table that would hold the entry is missing.
    pub fn set_entry(&mut self, id: Id, field: Field, path: &[Key], value: &Value) -> bool {
        let Some((key, outer)) = path.split_last() else { return false };
        let holder = outer.iter().fold(self.stored(id, field), |table, key| table.at(key.clone()));
        if holder.table().is_none() {
            return false;
        }
        if holder.at(key.clone()) == value {
            return true;
        }
        if !self.changed(id).contains(field) {
            self.force_set(id, field, self.value(id, field));
        }
        if let Some(before) = self.put_entry(id, field, path, value.clone()) {
            self.journal.open.push(Entry::Key { id, field, path: path.into(), before });
        }
        true
    }

    /// As [`World::set_entry`] for one key, and it makes the table if there is none.
    pub fn set_key(&mut self, id: Id, field: Field, key: Key, value: &Value) {
        if !self.has(id, field) {
            self.set_value(id, field, Value::list([]));
        }
        self.set_entry(id, field, &[key], value);
    }

    /// Discards play's change to a field, so that it has its value from the files again.
    #[inline]
    pub fn revert(&mut self, id: Id, field: Field) {
        if self.changed(id).contains(field) {
            self.replace(id, field, None);
        }
    }

    /// Moves a thing, and resets what depended on its old place, such as being readied or worn.
    pub fn relocate(&mut self, thing: Id, place: Option<Id>) {
        let from = self.get(thing, key::LOCATION);
        if from == place {
            return;
        }
        if let Some(holder) = from.filter(|&holder| self.get(holder, key::WEAPON) == Some(thing)) {
            self.disarm(holder);
        }
        if self.is(thing, kinds::ITEM) {
            self.set(thing, key::WORN, false);
            let first = place.and_then(|place| self.get(place, key::CONTAINER).members().next());
            self.set(thing, key::PLACEMENT, first.and_then(Coded::of));
        }
        if thing == Id::PLAYER {
            self.progress.round = 0;
        }
        self.set(thing, key::FOCUS, None);
        if self.is(thing, kinds::CREATURE) {
            battlefield::leave(self, thing);
        }
        self.set(thing, key::LOCATION, place);
        repair::clamp_position(self, thing);
    }

    pub fn disarm(&mut self, who: Id) {
        self.set(who, key::LOST_WEAPON, self.get(who, key::WEAPON));
        self.set(who, key::WEAPON, None);
    }

    /// Creates an offstage thing that takes its fields from `template` as the files have it.
    pub fn create(&mut self, template: Id) -> Id {
        let template = self.record_id(template);
        self.progress.made += 1;
        let name =
            format!("{}#{}", self.directory.name(self.original(template)), self.progress.made);
        let id = Arc::make_mut(&mut self.directory).intern(&name);
        self.install(id, template, self.progress.made as usize);
        self.journal.open.push(Entry::Made(id));
        id
    }

    /// Adds a made thing to the world, without journalling. `serial` orders it among the made
    /// things.
    pub(super) fn install(&mut self, id: Id, template: Id, serial: usize) {
        let model = self.model.clone();
        let Some(record) = model.record(template) else { return };
        self.made_count += 1;
        Arc::make_mut(&mut self.directory).set_kind(id, Some(record.kind));
        self.grow_to(id.index() + 1);
        self.clear(id);
        self.add_record(id, record, model.order.len() + serial, Some(template));
        // A made thing does not inherit its template's location or weapon.
        self.write(id, Field::LOCATION, Some(Value::Nil));
        self.write(id, Field::WEAPON, Some(Value::Nil));
        derived::derive_made(self, id);
    }

    /// Removes a made thing from the world, without journalling.
    pub(super) fn uninstall(&mut self, id: Id) {
        self.made_count -= usize::from(self.template(id).is_some());
        self.write(id, Field::LOCATION, Some(Value::Nil));
        Arc::make_mut(&mut self.directory).set_kind(id, None);
        if id.index() < self.entities.len() {
            self.clear(id);
        }
    }

    fn clear(&mut self, id: Id) {
        *self.fight_data_mut(id) = FightData { is_dirty: true, ..FightData::BLANK };
        self.entities[id.index()] = Entity::default();
        self.contents[id.index()] = Contents::default();
    }

    /// Journals and writes a field. `None` restores its value from the files.
    fn replace(&mut self, id: Id, field: Field, value: Option<Value>) {
        if self.slot(id, field).is_some() {
            let before = self.changed(id).contains(field).then(|| self.value(id, field));
            self.journal.open.push(Entry::Field { id, field, before });
            self.write(id, field, value);
        }
    }

    /// Writes without journalling, and updates what depends on the field.
    pub(super) fn write(&mut self, id: Id, field: Field, value: Option<Value>) {
        let Some(slot) = self.slot(id, field) else { return };
        if !has_dependents(field) && value.is_some() {
            return self.put(id, field, slot, value);
        }
        let from = self.get(id, key::LOCATION);
        let affects_defaults =
            defaults::affects_defaults(field) || value.is_none() && defaults::is_derived(field);
        if field == Field::LOCATION {
            contents::leave(self, id);
        }
        self.put(id, field, slot, value);
        if affects_defaults {
            self.derive_defaults(id, defaults::derive);
        }
        if field == Field::LOCATION {
            contents::enter(self, id);
        }
        if has_dependents(field) {
            derived::update(self, id, field, from);
        }
    }

    #[inline]
    fn put(&mut self, id: Id, field: Field, slot: usize, value: Option<Value>) {
        let is_changed = value.is_some();
        let value = value.unwrap_or_else(|| self.entities[id.index()].file_values[slot].clone());
        let data = self.fight_data_mut(id);
        if is_changed {
            data.changed.insert(field)
        } else {
            data.changed.remove(field)
        }
        data.stats.set_value(field, &value);
        if !field.is_only_in_stats() {
            self.values_mut(id)[slot] = value;
        }
    }

    /// Writes one entry of a field that play has changed, without journalling, and returns the old
    /// value.
    pub(super) fn put_entry(
        &mut self,
        id: Id,
        field: Field,
        path: &[Key],
        value: Value,
    ) -> Option<Value> {
        let slot = self.slot(id, field)?;
        let is_changed = self.changed(id).contains(field);
        is_changed.then(|| self.values_mut(id)[slot].replace_at(path, value))?
    }

    /// Runs one of the functions in [`defaults`] on a record's values.
    pub(super) fn derive_defaults(
        &mut self,
        id: Id,
        derive: impl FnOnce(Kind, &mut [Value], FieldSet),
    ) {
        let Some(record) = self.model.record(self.record_id(id)) else { return };
        let kind = record.kind;
        let given = record.written.union(self.changed(id));
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.have_defaults_changed = true;
        }
        derive(kind, self.values_mut(id), given);
        self.load_stats(id);
    }

    fn values_mut(&mut self, id: Id) -> &mut [Value] {
        Arc::make_mut(&mut self.entities[id.index()].values)
    }
}
