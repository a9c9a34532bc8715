//! Who is on the battlefield: each combatant has an initiative, a number, and a metre with no opponent on it.

use std::collections::{BTreeMap, BTreeSet};

use crate::event::{CombatantPlace, Event};
use crate::model::{Ap, Facing, Field, Id, Ruleset, Side, key};
use crate::rules::Cx;
use crate::world::World;

impl Cx<'_> {
    /// Adds new combatants, removes those who no longer fight, and separates opponents.
    ///
    /// It follows every action, so it looks at everyone only if a recent write calls for that.
    pub(super) fn update_battlefield(&mut self, beginner: Option<Side>) {
        let is_on = self.is_in_fight() && self.world.ruleset(Id::PLAYER) == Ruleset::Tactical;
        if is_on && self.world.caches.battlefield_changes.as_ref().is_some_and(Vec::is_empty) {
            debug_assert!(self.is_battlefield_current());
            return;
        }
        self.apply_battlefield_changes(is_on, beginner);
    }

    #[inline(never)]
    fn apply_battlefield_changes(&mut self, is_on: bool, beginner: Option<Side>) {
        let changes = self.world.caches.battlefield_changes.take();
        let is_minor = |&(who, field): &(Id, Field)| needs_no_update(self.world, who, field);
        match changes.filter(|changes| is_on && changes.iter().all(is_minor)) {
            Some(mut changes) => {
                debug_assert!(self.is_battlefield_current());
                changes.clear();
                self.world.caches.battlefield_changes = Some(changes);
            }
            None if is_on => self.rebuild_battlefield(beginner),
            None => self
                .world
                .copy_of_creatures(self.world.here())
                .into_iter()
                .for_each(|who| self.remove_from_battlefield(who)),
        }
    }

    fn remove_from_battlefield(&mut self, who: Id) {
        if self.world.is_on_battlefield(who) {
            self.world.leave_battlefield(who);
        }
    }

    /// Whether a full update changes nothing.
    fn is_battlefield_current(&mut self) -> bool {
        let mark = self.world.mark();
        self.rebuild_battlefield(None);
        !self.world.has_changed_since(&mark)
    }

    fn rebuild_battlefield(&mut self, beginner: Option<Side>) {
        for who in self.world.copy_of_creatures(self.world.here()) {
            if self.world.side(who) == Side::Neutral {
                self.remove_from_battlefield(who);
            }
        }
        let combatants = self.combatants();
        let is_opening = !self.world.is_on_battlefield(Id::PLAYER);
        let were_apart = self.separate_opponents(&combatants);
        self.add_and_number_combatants(&combatants, beginner);
        if is_opening && !self.log.is_muted {
            self.log.events.push(Event::BattleBegan(CombatantPlace::all(self.world)));
        }
        // A short room may have had no free metre, and `needs_no_update` does not look at the dead.
        if were_apart && combatants.iter().all(|&who| !self.world.get(who, key::DEAD)) {
            self.world.caches.battlefield_changes = Some(Vec::new());
        }
    }

    /// Whoever has no number, or one that an earlier combatant has, gets the next after its living allies'.
    fn add_and_number_combatants(&mut self, combatants: &[Id], beginner: Option<Side>) {
        let number_of = |world: &World, who| world.get(who, key::LOCAL_NUMBER).unwrap_or(0);
        let is_alive = |world: &World, who| !world.get(who, key::DEAD);
        let mut living = <[BTreeSet<(i32, Id)>; 3]>::default();
        for &who in combatants.iter().filter(|&&who| is_alive(self.world, who)) {
            living[self.world.side(who) as usize].insert((number_of(self.world, who), who));
        }
        let mut taken = BTreeSet::new();
        for &who in combatants {
            let side = self.world.side(who) as usize;
            living[side].remove(&(number_of(self.world, who), who));
            if !self.world.is_on_battlefield(who) {
                self.join_battlefield(who, beginner);
            }
            let mut number = number_of(self.world, who);
            // One who changes sides may bring a number that is taken.
            if number == 0 || taken.contains(&(side, number)) {
                number = living[side].last().map_or(0, |&(highest, _)| highest) + 1;
                self.world.set(who, key::LOCAL_NUMBER, number);
            }
            taken.insert((side, number));
            if is_alive(self.world, who) {
                living[side].insert((number, who));
            }
        }
    }

    fn join_battlefield(&mut self, who: Id, beginner: Option<Side>) {
        let world = &mut *self.world;
        // Dice of its own, so that a latecomer or an edit changes no other roll.
        let roll =
            world.opening_dice(who, &format!("initiative in turn {}", world.progress.turn)).die(20);
        let modifier = (world.get(who, key::PERCEPTION) - 10).div_euclid(2);
        world.set(who, key::INITIATIVE, roll + modifier);
        world.set(who, key::BEGAN_FIGHT, beginner == Some(world.side(who)));
        world.revert(who, Field::LOCAL_NUMBER);
        world.set(who, key::DEFENDING, 0);
        world.set(who, key::AP, if who == Id::PLAYER { Ap::TURN } else { Ap::NONE });
        if !world.has(who, Field::FACING) {
            let nearest = world.nearest_opponent(who);
            let is_left = nearest.is_some_and(|other| world.position(other) < world.position(who));
            world.set(who, key::FACING, if is_left { Facing::Left } else { Facing::Right });
        }
        tell!(self, TraceInitiative, who, roll, modifier);
    }

    /// Opponents keep 1 m apart. Whoever comes later in the list gives way, to the nearest free metre.
    /// Gives whether all were apart already.
    fn separate_opponents(&mut self, combatants: &[Id]) -> bool {
        let is_enemy = |world: &World, who| world.side(who) == Side::Enemy;
        let spot = |world: &World, who| (is_enemy(world, who), world.position(who));
        // For each side and position, the index of the last combatant who starts there.
        let last_at: BTreeMap<(bool, i32), usize> =
            combatants.iter().map(|&who| spot(self.world, who)).zip(0..).collect();
        let mut earlier = BTreeSet::new();
        let mut were_apart = true;
        for (index, &who) in combatants.iter().enumerate() {
            let opposing = !is_enemy(self.world, who);
            let has_earlier = |position| earlier.contains(&(opposing, position));
            let has_later = |position| last_at.get(&(opposing, position)) > Some(&index);
            let here = self.world.position(who);
            if has_earlier(here) {
                let length = self.world.length_around(who);
                let mut nearby = (1..=length)
                    .flat_map(|step| [here + step, here - step])
                    .filter(|&position| (0..=length).contains(&position) && !has_earlier(position));
                let free = nearby.clone().find(|&position| !has_later(position));
                self.world.set(who, key::POSITION, free.or_else(|| nearby.next()).unwrap_or(here));
                were_apart = false;
            }
            earlier.insert(spot(self.world, who));
        }
        were_apart
    }
}

/// Whether a battlefield that needed no update before this write still needs none.
fn needs_no_update(world: &World, who: Id, field: Field) -> bool {
    let is_apart = || world.opponents(who).all(|other| world.distance(who, other) > 0);
    world.get(who, key::LOCATION) != Some(world.here()) || field == Field::POSITION && is_apart()
}
