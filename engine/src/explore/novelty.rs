//! What a command changed, and whether that has been seen before.

use std::collections::{BTreeMap, BTreeSet};

use super::clues::Clues;
use crate::dice::fingerprint;
use crate::model::field::Access;
use crate::model::{Coded, Field, Id, Key, Side, Value, kinds};
use crate::world::World;
use crate::world::snapshot::{Moment, Shift};

/// That something, such as one field of one record, came to have a value. Both are hashed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    slot: u64,
    value: u64,
    replaced: Option<u64>,
}

/// The facts met so far.
#[derive(Clone)]
pub struct Memory {
    values: BTreeMap<u64, BTreeSet<u64>>,
    /// After this many values a slot is taken for a counter, and no more of them are news.
    most_values: usize,
}

impl Memory {
    pub fn new(most_values: usize) -> Self {
        Self { values: BTreeMap::new(), most_values }
    }

    pub fn is_news(&self, change: &Change) -> bool {
        change.facts.iter().any(|fact| {
            let met = self.values.get(&fact.slot);
            met.is_none_or(|met| met.len() < self.most_values && !met.contains(&fact.value))
        })
    }

    /// Makes the values that a change replaced old news, so that undoing it is no gain.
    pub fn learn_origins(&mut self, change: &Change) {
        for fact in &change.facts {
            let met = self.values.entry(fact.slot).or_default();
            met.extend(fact.replaced.filter(|_| met.len() < self.most_values));
        }
    }

    /// Gives whether it was news.
    pub fn learn(&mut self, change: &Change) -> bool {
        let is_news = self.is_news(change);
        for fact in &change.facts {
            let met = self.values.entry(fact.slot).or_default();
            if met.len() < self.most_values {
                met.insert(fact.value);
            }
        }
        is_news
    }
}

/// The difference between two moments, without the small change of walking and fighting.
#[derive(Default)]
pub struct Change {
    facts: Vec<Fact>,
    /// Whether the player gave something up: a possession, gold, health or goodwill.
    pub has_price: bool,
}

impl Change {
    /// `world` stands at `after`.
    pub fn between(before: &Moment, after: &Moment, world: &World, clues: &Clues) -> Self {
        let mut change = Self::default();
        before.shifts_to(after).iter().for_each(|shift| change.weigh(shift, world, clues));
        change.compare(fingerprint(b"state"), &before.state, &after.state, world);
        if before.progress.timers != after.progress.timers {
            for timer in after.progress.timers.list() {
                let slot = fingerprint(timer.event.as_bytes());
                change.facts.push(Fact { slot, value: timer.turns_left.into(), replaced: None });
            }
        }
        change
    }

    pub fn without(&self, other: &Self) -> Self {
        let facts = self.facts.iter().filter(|fact| !other.facts.contains(fact));
        Self { facts: facts.copied().collect(), has_price: self.has_price }
    }

    fn weigh(&mut self, shift: &Shift<'_>, world: &World, clues: &Clues) {
        use Field::*;
        let Shift { id, field, .. } = *shift;
        let [before, after] =
            [shift.before, shift.after].map(|value| value.unwrap_or(world.filed(id, field)));
        let slot = join(world.original(id).index() as u64, field as u64);
        let was_carried = |place: Id| place == Id::PLAYER || world.carries(Id::PLAYER, place);
        let (is_told, has_price) = match field {
            _ if before == after => (false, false),
            Location if id == Id::PLAYER => {
                // A slot for each room, since there is no end to the rooms that are news.
                return self.facts.push(Fact {
                    slot: join(slot, hash(after, world)),
                    value: 0,
                    replaced: None,
                });
            }
            Location if before.id().is_some_and(was_carried) && !world.carries(Id::PLAYER, id) => {
                (after.id().is_some_and(|place| clues.are_linked(world, id, place)), true)
            }
            // Companions are always on the move.
            Location if world.is(id, kinds::MONSTER) && world.side(id) == Side::Friend => {
                (before.is_nil(), false)
            }
            Friendliness => (true, friendliness_rank(after) < friendliness_rank(before)),
            Wounds => (false, id == Id::PLAYER && after.int() > before.int()),
            Gold if id == Id::PLAYER => (after.int() > before.int(), after.int() < before.int()),
            Servings => (false, true),
            Open => (after.is_true(), !after.is_true()),
            Worn | Lit => (after.is_true(), false),
            Seen => (world.is(id, kinds::ROOM), false),
            _ => (!is_incidental(field), false),
        };
        self.has_price |= has_price;
        if is_told {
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
            return self.facts.push(Fact { slot, value: hash(after, world), replaced });
        };
        let gone = before.table().into_iter().flat_map(|old| old.keys());
        for key in table.keys().chain(gone.filter(|key| !table.contains_key(key))) {
            // The members of a list share a slot, or a log would be news for ever.
            let name = if let Key::Int(_) = key { 0 } else { hash(&key.to_value(), world) };
            self.compare(join(slot, name), before.at(key.clone()), after.at(key.clone()), world);
        }
    }
}

fn friendliness_rank(side: &Value) -> Option<u8> {
    Side::of(side).map(|side| side as u8)
}

/// Whether a field changes all the time in ordinary play, and opens no way by doing so.
fn is_incidental(field: Field) -> bool {
    use Field::*;
    let is_story = matches!(field, Dead | Smashed | Searched);
    let is_bookkeeping = field.spec().access == Access::Engine && !is_story;
    is_bookkeeping
        || field.group().is_some()
        || matches!(field, Position | Placement | Fuel | Worth | Gold | Expertise)
        || matches!(field, Weapon | Damage | AmmoCount | Count | Parry | Focus | Facing | Ap)
}

fn hash(value: &Value, world: &World) -> u64 {
    match value {
        Value::Ref(id) => join(1, world.original(*id).index() as u64),
        _ => fingerprint(value.show(&world.directory).as_bytes()),
    }
}

fn join(first: u64, second: u64) -> u64 {
    fingerprint([first, second].map(u64::to_le_bytes).as_flattened())
}
