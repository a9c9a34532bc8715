//! Which rooms and things the player can reach from the start, and which locks prevent it.

use std::collections::BTreeMap;

use super::Lint;
use crate::model::exit::{Destination, Exit};
use crate::model::{Field, Id, Placement, Value, key, kinds};
use crate::world::{exits, things};

pub struct Reachability {
    /// Each room's exits, indexed by id.
    exits: Vec<Vec<Exit>>,
    /// The positions at which the player can enter each room. Nil stands for the default.
    arrivals: BTreeMap<Id, Vec<Value>>,
    /// Indexed by id: whether the record could be reached if every lock were open.
    reached: Vec<bool>,
    /// The locks that can be reached but never opened, in the order met.
    pub unopenable_locks: Vec<Id>,
    /// For each record that only an unopenable lock keeps out of reach, that lock.
    pub blocked_by: BTreeMap<Id, Id>,
}

impl Reachability {
    pub fn of(lint: &Lint<'_>) -> Self {
        let world = &lint.world;
        let exits: Vec<Vec<Exit>> = world.directory.ids().map(|id| exits::all(world, id)).collect();
        let mut arrivals = BTreeMap::<Id, Vec<Value>>::new();
        let start = lint
            .model()
            .record(Id::PLAYER)
            .and_then(|player| player.written_value(Field::POSITION));
        arrivals.entry(world.here()).or_default().push(start.cloned().unwrap_or_default());
        for exit in exits.iter().flatten() {
            if let Destination::Room(room) = exit.to {
                arrivals.entry(room).or_default().push(exit.arrive.clone());
            }
        }

        let mut flood = FloodFill {
            lint,
            exits: &exits,
            reached: vec![false; exits.len()],
            behind_lock: BTreeMap::new(),
            locks_seen: Vec::new(),
            ignores_locks: false,
        };
        let may_teleport_player = lint.scripts.may_teleport_player();
        let scripts = &lint.scripts;
        let may_be_placed =
            |id| scripts.may_change(id, &[Field::LOCATION]) || scripts.may_give_items();
        let scripted = lint.each(kinds::ROOM | kinds::THING).filter(|&id| {
            scripts.uses(id)
                && if world.is(id, kinds::ROOM) { may_teleport_player } else { may_be_placed(id) }
        });
        flood.fill_from(scripted.chain([world.here()]).collect());

        let mut unopenable_locks = std::mem::take(&mut flood.locks_seen);
        unopenable_locks.retain(|lock| flood.behind_lock.contains_key(lock));
        let mut beyond = std::mem::take(&mut flood.behind_lock);
        let mut blocked_by = BTreeMap::new();
        flood.ignores_locks = true;
        for &lock in &unopenable_locks {
            let found = flood.fill_from(beyond.remove(&lock).unwrap_or_default());
            blocked_by.extend(found.into_iter().map(|id| (id, lock)));
        }
        let reached = flood.reached;
        Self { exits, arrivals, reached, unopenable_locks, blocked_by }
    }

    pub fn reaches(&self, id: Id) -> bool {
        self.reached[id.index()]
    }

    pub fn exits(&self, room: Id) -> &[Exit] {
        &self.exits[room.index()]
    }

    pub fn arrivals(&self, room: Id) -> &[Value] {
        self.arrivals.get(&room).map_or(&[], Vec::as_slice)
    }
}

struct FloodFill<'a> {
    lint: &'a Lint<'a>,
    exits: &'a [Vec<Exit>],
    reached: Vec<bool>,
    /// For each lock that cannot be opened yet, the records directly behind it.
    behind_lock: BTreeMap<Id, Vec<Id>>,
    /// The locks that blocked the way, in the order found.
    locks_seen: Vec<Id>,
    ignores_locks: bool,
}

impl FloodFill<'_> {
    /// Marks everything reachable from `pending`, and returns the records that were not marked
    /// before.
    fn fill_from(&mut self, mut pending: Vec<Id>) -> Vec<Id> {
        let mut found = Vec::new();
        let mut locks_by_key = BTreeMap::<Id, Vec<Id>>::new();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut self.reached[id.index()], true) {
                continue;
            }
            found.push(id);
            for lock in locks_by_key.remove(&id).into_iter().flatten() {
                pending.extend(self.behind_lock.remove(&lock).into_iter().flatten());
            }
            for (next, lock) in self.neighbours(id) {
                let Some(lock) = lock.filter(|&lock| self.cannot_be_opened(lock)) else {
                    pending.push(next);
                    continue;
                };
                let beyond = self.behind_lock.entry(lock).or_default();
                if beyond.is_empty() {
                    self.locks_seen.push(lock);
                    let key = self.lint.world.get(lock, key::KEY);
                    key.into_iter().for_each(|key| locks_by_key.entry(key).or_default().push(lock));
                }
                beyond.push(next);
            }
        }
        found
    }

    /// The records that are reachable from this one, each with the lock in the way, if any.
    fn neighbours(&self, id: Id) -> Vec<(Id, Option<Id>)> {
        let world = &self.lint.world;
        let inside = world.creatures(id).iter().chain(world.items(id));
        let mut neighbours: Vec<_> = inside
            .map(|&thing| (thing, (things::placement(world, thing) == Placement::In).then_some(id)))
            .collect();
        for exit in &self.exits[id.index()] {
            neighbours.extend(exit.door.map(|door| (door, None)));
            match exit.to {
                Destination::Room(room) => neighbours.push((room, exit.door)),
                // Leaving the adventure is recorded as reaching `Id::ADVENTURE`.
                Destination::WayOut => neighbours.push((Id::ADVENTURE, exit.door)),
                Destination::Nowhere => {}
            }
        }
        neighbours.extend(
            [key::BODY, key::DISGUISES]
                .into_iter()
                .filter_map(|key| Some((world.get(id, key)?, None))),
        );
        neighbours.extend(world.get(id, key::CAPTIVE).map(|captive| (captive, Some(id))));
        neighbours
    }

    fn cannot_be_opened(&self, lock: Id) -> bool {
        let world = &self.lint.world;
        let key = self.lint.world.get(lock, key::KEY);
        let is_locked =
            world.get(lock, key::LOCKED) || world.has(lock, Field::CAPTIVE) && key.is_some();
        is_locked
            && !self.ignores_locks
            && !key.is_some_and(|key| self.reached[key.index()])
            && !world.has(lock, Field::STRENGTH)
            && !self
                .lint
                .scripts
                .may_change(lock, &[Field::LOCKED, Field::OPEN, Field::KEY, Field::STRENGTH])
    }
}
