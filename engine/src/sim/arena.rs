//! One thread's world and Lua state. Each fight is rolled back afterwards, which costs only as much
//! as the fight changed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::Memory;
use super::adventure::{Adventure, Encounter, Origin};
use super::fight::{Fight, FightResult, Observer};
use super::policy::Policy;
use crate::event::Log;
use crate::model::{Field, Id, NamedPosition, Refill, key};
use crate::rules::{Cx, Hook, HookSet, Hooks, Outcome, PlanCache, ammo, opening};
use crate::script::{Precedence, Script, state};
use crate::world::state::StateTable;
use crate::world::{Mark, World, checkpoint, unrolled_rooms};

/// A world and its scripts, reused for one fight after another.
pub struct Arena {
    adventure: Arc<Adventure>,
    origin: Origin,
    world: World,
    log: Log,
    script: Script,
    plan_cache: PlanCache,
    /// Set if instrumenting the scripts failed, so that they were loaded plain.
    instrument_failure: Option<Memory>,
    /// The world before `state` was bound to the script, which a restart of Lua goes back to.
    before_binding: Mark,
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
    /// Rewritten, so that [`Arena::take_memory`] can tell whether one fight has left anything for the next.
    Instrumented,
}

impl Arena {
    pub fn new(adventure: &Arc<Adventure>, origin: &Origin, scripts: Scripts) -> Outcome<Self> {
        let (script, instrument_failure) = load(adventure, scripts)?;
        let mut log = Log { is_muted: true, ..Log::default() };
        let (world, openings) = match origin {
            Origin::Situation(situation) => (situation.world(adventure.model.clone()), Vec::new()),
            Origin::Arrival(_) => {
                let mut world = World::new(adventure.model.clone(), 0);
                let openings = apply_seedless_setup(&mut Cx::new(&mut world, &mut log, &script))?;
                world.commit_without_undo();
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
            before_binding: world.mark(),
            world,
            log,
            script,
            plan_cache: PlanCache::default(),
            instrument_failure,
            rooms_with_openings: Rc::new(openings_by_room.keys().flatten().copied().collect()),
            openings_by_room,
            openings,
        };
        arena.bind()?;
        Ok(arena)
    }

    /// Whether an encounter starts from the same world as this.
    pub fn can_run(&self, encounter: &Encounter) -> bool {
        // Each fight taken from a game has an `Adventure` of its own.
        Arc::ptr_eq(&self.adventure, &encounter.adventure)
    }

    /// Skips the opening rolls of other rooms, so that the cost of a fight does not grow with the
    /// adventure.
    pub fn confine_to(&mut self, room: Id) {
        // A `refill` handler may do anything, wherever its weapon lies.
        if self.handled_hooks().contains(Hook::Refill) {
            return;
        }
        let near = [room, self.world.here()];
        let places = BTreeSet::from([None, Some(near[0]), Some(near[1])]);
        let openings = places.iter().filter_map(|place| self.openings_by_room.get(place));
        self.openings = openings.flatten().copied().collect();
        self.openings.sort_by_key(|&id| self.world.order(id));
        unrolled_rooms::watch(&mut self.world, self.rooms_with_openings.clone(), near);
    }

    /// Returns whether a script has read a room that [`Arena::confine_to`] skipped, so that the
    /// last fight may have been wrong.
    pub fn needs_every_room(&self) -> bool {
        unrolled_rooms::were_accessed(&self.world)
    }

    /// Undoes [`Arena::confine_to`].
    pub fn include_every_room(&mut self) {
        self.openings = self.openings_by_room.values().flatten().copied().collect();
        self.openings.sort_by_key(|&id| self.world.order(id));
        unrolled_rooms::stop_watching(&mut self.world);
    }

    pub fn handled_hooks(&self) -> HookSet {
        self.script.handled_hooks()
    }

    /// Returns where instrumented scripts have stored something outside `state` since the last
    /// call.
    pub fn take_memory(&self) -> Option<Memory> {
        self.instrument_failure.clone().or_else(|| self.script.take_memory())
    }

    /// Starts Lua afresh, so that whatever scripts keep outside `state` is forgotten too.
    pub fn restart_scripts(&mut self, scripts: Scripts) -> Outcome {
        let (script, instrument_failure) = load(&self.adventure, scripts)?;
        self.script = script;
        self.instrument_failure = instrument_failure;
        self.world.roll_back(self.before_binding.clone());
        self.bind()
    }

    fn bind(&mut self) -> Outcome {
        self.world.state = match &self.origin {
            Origin::Situation(situation) => situation.state(),
            Origin::Arrival(_) => StateTable::default(),
        };
        state::bind_to_world(&self.script, &mut self.world, Precedence::Play)?;
        checkpoint::set(&mut self.world);
        Ok(())
    }

    pub fn fight<S: Observer>(
        &mut self,
        encounter: &Encounter,
        policy: &Policy,
        seed: u64,
        observer: &mut S,
    ) -> Outcome<Option<FightResult>> {
        self.log.is_muted = !S::WANTS_EVENTS;
        self.run_and_roll_back(seed, observer, |fight, openings| {
            fight.play(encounter, policy, openings)
        })
    }

    pub fn meets_enemy(&mut self, encounter: &Encounter, seed: u64) -> Outcome<bool> {
        let met = self.run_and_roll_back(seed, &mut (), |fight, openings| {
            fight.set_up(encounter, openings).map(|()| fight.is_under_way(encounter.room))
        });
        if self.take_memory().is_some() {
            self.restart_scripts(Scripts::Instrumented)?;
        }
        met
    }

    /// Runs `work` under a seed, and then undoes all that it changed.
    fn run_and_roll_back<S: Observer, T>(
        &mut self,
        seed: u64,
        observer: &mut S,
        work: impl FnOnce(&mut Fight<'_, S>, &[Id]) -> Outcome<T>,
    ) -> Outcome<T> {
        self.world.reseed(seed);
        self.log.events.clear();
        let scores = self.log.scores.get_or_insert_default();
        scores.clear();
        if scores.blows.is_some() != observer.wants_each_blow() {
            scores.blows = observer.wants_each_blow().then(Vec::new);
        }
        let mut cx = Cx::new(&mut self.world, &mut self.log, &self.script);
        cx.plan_cache = Some(&mut self.plan_cache);
        let done = work(&mut Fight::new(cx, &self.script, observer), &self.openings);
        checkpoint::restore(&mut self.world);
        done
    }
}

/// Loads the scripts. It falls back on plain ones, since instrumenting can exceed one of Lua's own
/// limits.
fn load(adventure: &Adventure, scripts: Scripts) -> Outcome<(Script, Option<Memory>)> {
    let Adventure { sources, model, instrumenter, .. } = adventure;
    let mut instrument_failure = None;
    if scripts == Scripts::Instrumented {
        match Script::load_again(sources, model, Some(instrumenter)) {
            Ok(script) => return Ok((script, None)),
            Err(fault) => instrument_failure = Some(Memory::suspected_at(&fault)),
        }
    }
    Ok((Script::load_again(sources, model, None)?, instrument_failure))
}

/// Does the part of a new game that is the same for every seed. Returns the records that still need
/// opening rolls.
fn apply_seedless_setup(cx: &mut Cx<'_>) -> Outcome<Vec<Id>> {
    cx.world.force_set(Id::PLAYER, Field::LOCATION, cx.world.here());
    opening::mark_inventory_seen(cx);
    let mut left = Vec::new();
    for id in cx.world.ids() {
        let refill = cx.world.get(id, key::AMMO_REFILL_CODE);
        // A `refill` handler can see which weapons have been filled before its own.
        let has_rolled_fill = cx.world.get(id, key::MAX_AMMO_COUNT) > 0
            && (matches!(refill, Some(Refill::Random | Refill::Recovery))
                || cx.has_handler(Hook::Refill));
        if has_rolled_fill
            || cx.world.get(id, key::FRIENDLINESS).int().is_some()
            || cx.world.get(id, key::POSITION).code() == Some(NamedPosition::Random)
        {
            left.push(id);
        } else {
            ammo::first_fill(cx, id)?;
        }
    }
    Ok(left)
}
