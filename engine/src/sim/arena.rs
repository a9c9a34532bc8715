//! One thread's world and Lua state. Each fight is rolled back, so it costs what it touched.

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
    world: World,
    log: Log,
    script: Script,
    /// The moment before `state` met the script.
    unbound: Mark,
    /// The records whose opening depends on the seed, in definition order.
    openings: Vec<Id>,
    /// Those left out of `openings`, since they are far from the fight.
    fenced_off: Vec<Id>,
}

impl Arena {
    pub fn new(adventure: &Adventure, origin: &Origin) -> Outcome<Self> {
        let script = Script::again(&adventure.sources, &adventure.model)?;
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
        let mut arena =
            Self { unbound: world.mark(), world, log, script, openings, fenced_off: Vec::new() };
        arena.bind(origin)?;
        Ok(arena)
    }

    /// Leaves out the opening rolls of other rooms, so that a fight costs the same in any size of adventure.
    pub fn confined_to(mut self, encounter: &Encounter) -> Self {
        // A `refill` handler may do anything, wherever its weapon lies.
        if !self.heard().contains(Hook::Refill) {
            let (world, near) = (&self.world, [encounter.room, self.world.here()]);
            let far_room = |id: &Id| world.room_of(*id).filter(|room| !near.contains(room));
            (self.fenced_off, self.openings) =
                self.openings.iter().partition(|id| far_room(id).is_some());
            let rooms: Vec<Id> = self.fenced_off.iter().filter_map(far_room).collect();
            self.world.fence_off(&rooms);
        }
        self
    }

    /// Whether a script has looked into one of those rooms, so that the last fight may have been wrong.
    pub fn needs_every_room(&self) -> bool {
        self.world.is_fence_crossed()
    }

    pub fn open_every_room(&mut self) {
        self.openings.append(&mut self.fenced_off);
        self.openings.sort_by_key(|&id| self.world.order(id));
        self.world.fence_off(&[]);
    }

    pub fn is_scripted(&self) -> bool {
        !self.script.is_idle()
    }

    pub fn heard(&self) -> HookSet {
        self.script.heard()
    }

    /// Starts Lua afresh, so that whatever scripts keep outside `state` is forgotten too.
    pub fn restart_scripts(&mut self, encounter: &Encounter) -> Outcome {
        let Encounter { adventure, origin, .. } = encounter;
        self.script = Script::again(&adventure.sources, &adventure.model)?;
        self.world.roll_back(self.unbound.clone());
        self.bind(origin)
    }

    fn bind(&mut self, origin: &Origin) -> Outcome {
        self.world.state = match origin {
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
    ) -> Outcome<Finish> {
        self.log.is_muted = !S::LISTENS;
        self.rehearse(seed, spectator, |fight, openings| {
            fight.set_the_scene(encounter, openings)?;
            fight.play_out(encounter, policy)
        })
    }

    pub fn meets_enemy(&mut self, encounter: &Encounter, seed: u64) -> Outcome<bool> {
        self.rehearse(seed, &mut (), |fight, openings| {
            fight.set_the_scene(encounter, openings).map(|()| fight.is_on(encounter.room))
        })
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
