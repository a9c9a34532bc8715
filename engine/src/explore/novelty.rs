//! What a command changed, and whether that has been seen before.

use std::collections::{BTreeMap, BTreeSet};

use super::script_index::ScriptIndex;
use crate::dice::fingerprint;
use crate::model::field::Access;
use crate::model::{Coded, Field, Id, Key, Side, Value, kinds};
use crate::world::World;
use crate::world::snapshot::{FieldDiff, WorldSnapshot};

/// Where `varn.talk` keeps its place in `state`. If leaving a dialogue counted as new, it would always be chosen.
const DIALOGUE: &str = "varn_dialogue";

/// A slot, such as one field of one record, took a new value. The slot and the values are hashed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Observation {
    slot: u64,
    value: u64,
    replaced: Option<u64>,
}

/// The values that each slot has been seen to take.
#[derive(Clone)]
pub struct SeenValues {
    values: BTreeMap<u64, BTreeSet<u64>>,
    /// A slot with this many values is taken to be a counter, and no more of its values count as new.
    most_values: usize,
}

impl SeenValues {
    pub fn new(most_values: usize) -> Self {
        Self { values: BTreeMap::new(), most_values }
    }

    pub fn is_novel(&self, change: &Change) -> bool {
        change.observations.iter().any(|observation| {
            let seen = self.values.get(&observation.slot);
            seen.is_none_or(|seen| {
                seen.len() < self.most_values && !seen.contains(&observation.value)
            })
        })
    }

    /// Marks the values that a change replaced as seen, so that reversing the change does not count as new.
    pub fn learn_old_values(&mut self, change: &Change) {
        for observation in &change.observations {
            let seen = self.values.entry(observation.slot).or_default();
            seen.extend(observation.replaced.filter(|_| seen.len() < self.most_values));
        }
    }

    /// Marks a change's values as seen, and returns whether any was new.
    pub fn learn(&mut self, change: &Change) -> bool {
        let is_novel = self.is_novel(change);
        for observation in &change.observations {
            let seen = self.values.entry(observation.slot).or_default();
            if seen.len() < self.most_values {
                seen.insert(observation.value);
            }
        }
        is_novel
    }
}

/// The difference between two moments, without the fields that walking and fighting change all the time.
#[derive(Default)]
pub struct Change {
    observations: Vec<Observation>,
    /// Whether the player gave something up: a possession, gold, health or goodwill.
    pub has_cost: bool,
}

impl Change {
    /// `world` must be in the state that `after` records.
    pub fn between(
        before: &WorldSnapshot,
        after: &WorldSnapshot,
        world: &World,
        script_index: &ScriptIndex,
    ) -> Self {
        let mut change = Self::default();
        before.diff(after).iter().for_each(|diff| change.add_difference(diff, world, script_index));
        change.compare(fingerprint(b"state"), &before.state, &after.state, world);
        if before.progress.timers != after.progress.timers {
            for timer in after.progress.timers.list() {
                let slot = fingerprint(timer.event.as_bytes());
                change.observations.push(Observation {
                    slot,
                    value: timer.turns_left.into(),
                    replaced: None,
                });
            }
        }
        change
    }

    pub fn without(&self, other: &Self) -> Self {
        let observations = self
            .observations
            .iter()
            .filter(|observation| !other.observations.contains(observation));
        Self { observations: observations.copied().collect(), has_cost: self.has_cost }
    }

    fn add_difference(&mut self, diff: &FieldDiff<'_>, world: &World, script_index: &ScriptIndex) {
        let FieldDiff { id, field, .. } = *diff;
        let [before, after] =
            [diff.before, diff.after].map(|value| value.unwrap_or(world.file_value(id, field)));
        let slot = hash_pair(world.original(id).index() as u64, field.index() as u64);
        let was_carried = |place: Id| place == Id::PLAYER || world.carries(Id::PLAYER, place);
        let (is_significant, has_cost) = match field {
            _ if before == after => (false, false),
            Field::LOCATION if id == Id::PLAYER => {
                // Each room gets its own slot. In a shared one, rooms past `most_values` would not count as
                // new.
                return self.observations.push(Observation {
                    slot: hash_pair(slot, hash(after, world)),
                    value: 0,
                    replaced: None,
                });
            }
            Field::LOCATION
                if before.id().is_some_and(was_carried) && !world.carries(Id::PLAYER, id) =>
            {
                (after.id().is_some_and(|place| script_index.are_linked(world, id, place)), true)
            }
            // Companions follow the player, so only their first appearance counts.
            Field::LOCATION if world.is(id, kinds::MONSTER) && world.side(id) == Side::Friend => {
                (before.is_nil(), false)
            }
            Field::FRIENDLINESS => (true, friendliness_rank(after) < friendliness_rank(before)),
            Field::WOUNDS => (false, id == Id::PLAYER && after.int() > before.int()),
            Field::GOLD if id == Id::PLAYER => {
                (after.int() > before.int(), after.int() < before.int())
            }
            Field::LOCATION if world.has(id, Field::ALSO_IN) => (after.is_nil(), false),
            Field::SERVINGS => (false, true),
            Field::OPEN => (after.is_true(), !after.is_true()),
            Field::WORN | Field::LIT => (after.is_true(), false),
            Field::SEEN => (world.is(id, kinds::ROOM), false),
            _ => (!is_incidental(field), false),
        };
        self.has_cost |= has_cost;
        if is_significant {
            self.compare(slot, before, after, world);
        }
    }

    fn compare(&mut self, slot: u64, before: &Value, after: &Value, world: &World) {
        if before == after {
            return;
        }
        let Some(table) = after.table().filter(|new| !new.is_empty() || before.table().is_some())
        else {
            let replaced = Some(hash(before, world));
            return self.observations.push(Observation {
                slot,
                value: hash(after, world),
                replaced,
            });
        };
        let gone = before.table().into_iter().flat_map(|old| old.keys());
        let gone = gone.filter(|key| key.to_value().str() != Some(DIALOGUE));
        for key in table.keys().chain(gone.filter(|key| !table.contains_key(key))) {
            // The members of a list share a slot, or each entry added to a log would count as new.
            let name = if let Key::Int(_) = key { 0 } else { hash(&key.to_value(), world) };
            self.compare(
                hash_pair(slot, name),
                before.at(key.clone()),
                after.at(key.clone()),
                world,
            );
        }
    }
}

fn friendliness_rank(side: &Value) -> Option<u8> {
    Side::of(side).map(|side| side as u8)
}

/// Whether a field changes all the time in ordinary play, and opens no way by doing so.
fn is_incidental(field: Field) -> bool {
    let is_story = matches!(field, Field::DEAD | Field::SMASHED | Field::SEARCHED);
    let is_bookkeeping =
        field.is_built_in() && field.built_in_spec().access == Access::Engine && !is_story;
    is_bookkeeping
        || field.group().is_some()
        || matches!(
            field,
            Field::POSITION
                | Field::PLACEMENT
                | Field::FUEL
                | Field::WORTH
                | Field::GOLD
                | Field::EXPERTISE
        )
        || matches!(
            field,
            Field::WEAPON
                | Field::DAMAGE
                | Field::AMMO_COUNT
                | Field::COUNT
                | Field::PARRY
                | Field::FOCUS
                | Field::FACING
                | Field::AP
        )
}

fn hash(value: &Value, world: &World) -> u64 {
    match value {
        Value::Ref(id) => hash_pair(1, world.original(*id).index() as u64),
        _ => fingerprint(value.show(&world.directory).as_bytes()),
    }
}

fn hash_pair(first: u64, second: u64) -> u64 {
    fingerprint([first, second].map(u64::to_le_bytes).as_flattened())
}
