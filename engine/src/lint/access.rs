//! What the player can get to: rooms, and the things in them.

use std::collections::BTreeMap;

use super::Lint;
use crate::model::exit::{Destination, Exit};
use crate::model::{Field, Id, Placement, Value, kinds};

pub struct Access {
    /// Each room's, by id.
    exits: Vec<Vec<Exit>>,
    /// Where in each room the player may turn up. Nil is an exit that does not say.
    arrivals: BTreeMap<Id, Vec<Value>>,
    /// By id: what can be reached if every lock can be opened.
    reached: Vec<bool>,
    /// The locks that can be reached but never opened, in the order met.
    pub stuck: Vec<Id>,
    /// For what is only behind one of those: which.
    pub behind: BTreeMap<Id, Id>,
}

impl Access {
    pub fn of(lint: &Lint<'_>) -> Self {
        let world = &lint.world;
        let exits: Vec<Vec<Exit>> = world.directory.ids().map(|id| world.exits(id)).collect();
        let mut arrivals = BTreeMap::<Id, Vec<Value>>::new();
        let start =
            lint.model().record(Id::PLAYER).and_then(|player| player.typed(Field::Position));
        arrivals.entry(world.here()).or_default().push(start.cloned().unwrap_or_default());
        for exit in exits.iter().flatten() {
            if let Destination::Room(room) = exit.to {
                arrivals.entry(room).or_default().push(exit.arrive.clone());
            }
        }

        let mut flood = Flood {
            lint,
            exits: &exits,
            reached: vec![false; exits.len()],
            waiting: BTreeMap::new(),
            met: Vec::new(),
            picks_locks: false,
        };
        let may_transport = lint.scripts.may_transport();
        let scripts = &lint.scripts;
        let is_brought = |id| scripts.may_change(id, &[Field::Location]) || scripts.may_hand_over();
        let scripted = lint.each(kinds::ROOM | kinds::THING).filter(|&id| {
            scripts.uses(id)
                && if world.is(id, kinds::ROOM) { may_transport } else { is_brought(id) }
        });
        flood.spread(scripted.chain([world.here()]).collect());

        let mut stuck = std::mem::take(&mut flood.met);
        stuck.retain(|lock| flood.waiting.contains_key(lock));
        let mut beyond = std::mem::take(&mut flood.waiting);
        let mut behind = BTreeMap::new();
        flood.picks_locks = true;
        for &lock in &stuck {
            let found = flood.spread(beyond.remove(&lock).unwrap_or_default());
            behind.extend(found.into_iter().map(|id| (id, lock)));
        }
        let reached = flood.reached;
        Self { exits, arrivals, reached, stuck, behind }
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

struct Flood<'a> {
    lint: &'a Lint<'a>,
    exits: &'a [Vec<Exit>],
    reached: Vec<bool>,
    /// What lies beyond each lock that is still shut.
    waiting: BTreeMap<Id, Vec<Id>>,
    met: Vec<Id>,
    picks_locks: bool,
}

impl Flood<'_> {
    /// Gives all that it newly reached.
    fn spread(&mut self, mut pending: Vec<Id>) -> Vec<Id> {
        let mut found = Vec::new();
        let mut locks_by_key = BTreeMap::<Id, Vec<Id>>::new();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut self.reached[id.index()], true) {
                continue;
            }
            found.push(id);
            for lock in locks_by_key.remove(&id).into_iter().flatten() {
                pending.extend(self.waiting.remove(&lock).into_iter().flatten());
            }
            for (next, lock) in self.leads_from(id) {
                let Some(lock) = lock.filter(|&lock| self.is_shut_fast(lock)) else {
                    pending.push(next);
                    continue;
                };
                let beyond = self.waiting.entry(lock).or_default();
                if beyond.is_empty() {
                    self.met.push(lock);
                    let key = self.lint.world.link(lock, Field::Key);
                    key.into_iter().for_each(|key| locks_by_key.entry(key).or_default().push(lock));
                }
                beyond.push(next);
            }
        }
        found
    }

    /// What comes within reach along with this, each with what must be unlocked first.
    fn leads_from(&self, id: Id) -> Vec<(Id, Option<Id>)> {
        let world = &self.lint.world;
        let inside = world.creatures(id).iter().chain(world.items(id));
        let mut leads: Vec<_> = inside
            .map(|&thing| (thing, (world.placement(thing) == Placement::In).then_some(id)))
            .collect();
        for exit in &self.exits[id.index()] {
            leads.extend(exit.door.map(|door| (door, None)));
            match exit.to {
                Destination::Room(room) => leads.push((room, exit.door)),
                // The adventure's own id stands for the way out of it.
                Destination::WayOut => leads.push((Id::ADVENTURE, exit.door)),
                Destination::Nowhere => {}
            }
        }
        leads.extend(
            [Field::Body, Field::Disguises]
                .into_iter()
                .filter_map(|field| Some((world.link(id, field)?, None))),
        );
        leads.extend(world.link(id, Field::Captive).map(|captive| (captive, Some(id))));
        leads
    }

    fn is_shut_fast(&self, lock: Id) -> bool {
        let world = &self.lint.world;
        let key = self.lint.world.link(lock, Field::Key);
        let is_locked =
            world.flag(lock, Field::Locked) || world.has(lock, Field::Captive) && key.is_some();
        is_locked
            && !self.picks_locks
            && !key.is_some_and(|key| self.reached[key.index()])
            && !world.has(lock, Field::Strength)
            && !self
                .lint
                .scripts
                .may_change(lock, &[Field::Locked, Field::Open, Field::Key, Field::Strength])
    }
}
