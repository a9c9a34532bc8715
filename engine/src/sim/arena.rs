//! One thread's world and Lua state. Each fight is rolled back, so it costs what it touched.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::Memory;
use super::adventure::{Adventure, Encounter, Origin};
use super::fight::{Fight, Finish, Spectator};
use super::policy::Policy;
use crate::event::Log;
use crate::model::{Coded, Field, Id, Refill, Spot};
use crate::rules::{Cx, Hook, HookSet, Hooks, Outcome};
use crate::script::{Precedence, Script};
use crate::world::state::Shelf;
use crate::world::{Mark, World};

pub struct Arena {
    adventure: Arc<Adventure>,
    origin: Origin,
    world: World,
    log: Log,
    script: Script,
    /// Set if the scripts were to be watched, and could only be loaded as they are.
    unwatchable: Option<Memory>,
    /// The moment before `state` met the script.
    unbound: Mark,
    /// The records whose opening depends on the seed, by room; `None` is offstage.
    openings_by_room: BTreeMap<Option<Id>, Vec<Id>>,
    rooms_with_openings: Rc<BTreeSet<Id>>,
    /// Those that each fight rolls, in definition order.
    openings: Vec<Id>,
}

/// How to load the scripts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scripts {
    /// As in play.
    Plain,
    /// So that [`Arena::take_memory`] can tell whether one fight has left anything for the next.
    Watched,
}

impl Arena {
    pub fn new(adventure: &Arc<Adventure>, origin: &Origin, scripts: Scripts) -> Outcome<Self> {
        let (script, unwatchable) = load(adventure, scripts)?;
        let mut log = Log { is_muted: true, ..Log::default() };
        let (world, openings) = match origin {
            Origin::Situation(situation) => (situation.world(adventure.model.clone()), Vec::new()),
            Origin::Arrival(_) => {
                let mut world = World::new(adventure.model.clone(), 0);
                let openings = open_the_certain(&mut Cx::new(&mut world, &mut log, &script))?;
                world.commit_for_good();
                (world, openings)
            }
        };
        let mut openings_by_room = BTreeMap::<_, Vec<_>>::new();
        for &id in &openings {
            openings_by_room.entry(world.room_of(id)).or_default().push(id);
        }
        let mut arena = Self {
            adventure: adventure.clone(),
            origin: origin.clone(),
            unbound: world.mark(),
            world,
            log,
            script,
            unwatchable,
            rooms_with_openings: Rc::new(openings_by_room.keys().flatten().copied().collect()),
            openings_by_room,
            openings,
        };
        arena.bind()?;
        Ok(arena)
    }

    /// Whether an encounter starts from the same world as this.
    pub fn serves(&self, encounter: &Encounter) -> bool {
        // Each fight taken from a game has an `Adventure` of its own.
        Arc::ptr_eq(&self.adventure, &encounter.adventure)
    }

    /// Leaves out the opening rolls of other rooms, so that a fight costs the same in any size of adventure.
    pub fn confine_to(&mut self, room: Id) {
        // A `refill` handler may do anything, wherever its weapon lies.
        if self.heard().contains(Hook::Refill) {
            return;
        }
        let near = [room, self.world.here()];
        let places = BTreeSet::from([None, Some(near[0]), Some(near[1])]);
        let openings = places.iter().filter_map(|place| self.openings_by_room.get(place));
        self.openings = openings.flatten().copied().collect();
        self.openings.sort_by_key(|&id| self.world.order(id));
        self.world.fence_off(self.rooms_with_openings.clone(), near);
    }

    /// Whether a script has looked into one of those rooms, so that the last fight may have been wrong.
    pub fn needs_every_room(&self) -> bool {
        self.world.is_fence_crossed()
    }

    pub fn open_every_room(&mut self) {
        self.openings = self.openings_by_room.values().flatten().copied().collect();
        self.openings.sort_by_key(|&id| self.world.order(id));
        self.world.remove_fence();
    }

    pub fn heard(&self) -> HookSet {
        self.script.heard()
    }

    /// Where watched scripts have kept something outside `state`, since this was last asked.
    pub fn take_memory(&self) -> Option<Memory> {
        self.unwatchable.clone().or_else(|| self.script.take_memory())
    }

    /// Starts Lua afresh, so that whatever scripts keep outside `state` is forgotten too.
    pub fn restart_scripts(&mut self, scripts: Scripts) -> Outcome {
        (self.script, self.unwatchable) = load(&self.adventure, scripts)?;
        self.world.roll_back(self.unbound.clone());
        self.bind()
    }

    fn bind(&mut self) -> Outcome {
        self.world.state = match &self.origin {
            Origin::Situation(situation) => situation.state(),
            Origin::Arrival(_) => Shelf::default(),
        };
        self.script.bind_state(&mut self.world, Precedence::Play)
    }

    pub fn fight<S: Spectator>(
        &mut self,
        (encounter, policy): (&Encounter, &Policy),
        seed: u64,
        spectator: &mut S,
    ) -> Outcome<Option<Finish>> {
        self.log.is_muted = !S::LISTENS;
        self.rehearse(seed, spectator, |fight, openings| {
            fight.set_the_scene(encounter, openings)?;
            fight.play_out(encounter, policy)
        })
    }

    pub fn meets_enemy(&mut self, encounter: &Encounter, seed: u64) -> Outcome<bool> {
        let met = self.rehearse(seed, &mut (), |fight, openings| {
            fight.set_the_scene(encounter, openings).map(|()| fight.is_on(encounter.room))
        });
        if self.take_memory().is_some() {
            self.restart_scripts(Scripts::Watched)?;
        }
        met
    }

    /// Runs `work` under a seed, and leaves no trace of it.
    fn rehearse<S: Spectator, T>(
        &mut self,
        seed: u64,
        spectator: &mut S,
        work: impl FnOnce(&mut Fight<'_, S>, &[Id]) -> Outcome<T>,
    ) -> Outcome<T> {
        let start = self.world.mark();
        self.world.reseed(seed);
        self.log.events.clear();
        self.log.scores.clear();
        let cx = Cx::new(&mut self.world, &mut self.log, &self.script);
        let done = work(&mut Fight::new(cx, &self.script, spectator), &self.openings);
        self.world.roll_back(start);
        done
    }
}

/// A script that is just within one of Lua's own limits may be past it once rewritten.
fn load(adventure: &Adventure, scripts: Scripts) -> Outcome<(Script, Option<Memory>)> {
    let Adventure { sources, model, instrumenter, .. } = adventure;
    let mut unwatchable = None;
    if scripts == Scripts::Watched {
        match Script::again(sources, model, Some(instrumenter)) {
            Ok(script) => return Ok((script, None)),
            Err(fault) => unwatchable = Some(Memory::at_fault(&fault)),
        }
    }
    Ok((Script::again(sources, model, None)?, unwatchable))
}

/// Does the part of a new game that is the same for every seed, and gives the records that are left.
fn open_the_certain(cx: &mut Cx<'_>) -> Outcome<Vec<Id>> {
    cx.world.pin(Id::PLAYER, Field::Location, cx.world.here());
    cx.know_belongings();
    let mut left = Vec::new();
    for id in cx.world.ids() {
        let refill = Refill::of(cx.world.get(id, Field::AmmoRefillCode));
        // A `refill` handler can see which weapons have been filled before its own.
        let has_rolled_fill = cx.world.int(id, Field::MaxAmmoCount) > 0
            && (matches!(refill, Some(Refill::Random | Refill::Recovery))
                || cx.hears(Hook::Refill));
        if has_rolled_fill
            || cx.world.get(id, Field::Friendliness).int().is_some()
            || Spot::of(cx.world.get(id, Field::Position)) == Some(Spot::Random)
        {
            left.push(id);
        } else {
            cx.first_fill(id)?;
        }
    }
    Ok(left)
}
