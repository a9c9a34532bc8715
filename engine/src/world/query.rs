//! Questions about the world that the rules, the parser and the narrator share.

use super::World;
use super::contents::List;
use crate::dice::Dice;
use crate::format::Switch;
use crate::model::exit::{Exit, place_within};
use crate::model::{Features, Field, Id, Placement, Ruleset, Side, key, kinds};

/// A weapon's four ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub min: i32,
    pub optimal_min: i32,
    pub optimal_max: i32,
    pub max: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    TooClose,
    Close,
    Optimal,
    Far,
    TooFar,
}

impl Reach {
    #[inline]
    pub fn band(self, distance: i32) -> Band {
        match distance {
            d if d < self.min => Band::TooClose,
            d if d < self.optimal_min => Band::Close,
            d if d <= self.optimal_max => Band::Optimal,
            d if d <= self.max => Band::Far,
            _ => Band::TooFar,
        }
    }

    pub fn allows(self, distance: i32) -> bool {
        (self.min..=self.max).contains(&distance)
    }

    /// How far to approach (positive) or retreat (negative) to reach the optimal band.
    pub fn gap(self, distance: i32) -> i32 {
        distance - distance.min(self.optimal_max).max(self.optimal_min)
    }
}

impl World {
    /// The player's room.
    #[inline]
    pub fn here(&self) -> Id {
        self.here
    }

    /// What holds a thing, then what holds that, and so on out to the room.
    pub fn surroundings(&self, id: Id) -> impl Iterator<Item = Id> {
        let outer = |&id: &Id| self.get(id, key::LOCATION);
        // The bound matters only while a merge has yet to break a circle.
        std::iter::successors(outer(&id), outer).take(self.entities.len())
    }

    #[inline]
    pub fn room_of(&self, id: Id) -> Option<Id> {
        self.derived(id).room.or_else(|| self.room_around(id))
    }

    #[cold]
    #[inline(never)]
    fn room_around(&self, id: Id) -> Option<Id> {
        self.surroundings(id).find(|&place| self.is(place, kinds::ROOM))
    }

    /// The creature that has a thing directly in hand.
    #[inline]
    pub fn holder(&self, item: Id) -> Option<Id> {
        self.get(item, key::LOCATION).filter(|&place| self.is(place, kinds::CREATURE))
    }

    /// Whether `who` has it, in hand or in something carried.
    pub fn carries(&self, who: Id, item: Id) -> bool {
        self.surroundings(item).any(|place| place == who)
    }

    /// The combat model in force where `id` is.
    #[inline]
    pub fn ruleset(&self, id: Id) -> Ruleset {
        self.derived(id).ruleset.unwrap_or_else(|| self.ruleset_around(id))
    }

    /// What the combat model has where `id` is.
    #[inline]
    pub fn features(&self, id: Id) -> Features {
        self.ruleset(id).features()
    }

    #[cold]
    #[inline(never)]
    fn ruleset_around(&self, id: Id) -> Ruleset {
        self.ruleset_of_room(self.room_around(id))
    }

    pub(super) fn ruleset_of_room(&self, room: Option<Id>) -> Ruleset {
        let own = room.and_then(|room| self.get(room, key::COMBAT));
        let by_default = || self.get(Id::ADVENTURE, key::DEFAULT_COMBAT);
        let declared = own.or_else(by_default).unwrap_or(Ruleset::DEFAULT);
        declared.with_setting(self.settings.enhanced_combat)
    }

    #[inline]
    pub fn length_around(&self, id: Id) -> i32 {
        self.get(self.room_of(id).unwrap_or_else(|| self.here()), key::LENGTH)
    }

    #[inline]
    pub fn position(&self, id: Id) -> i32 {
        self.derived(id).position.unwrap_or_else(|| self.position_of_thing(id))
    }

    #[cold]
    #[inline(never)]
    fn position_of_thing(&self, id: Id) -> i32 {
        let place = self.get(id, key::LOCATION);
        // A door is in every room that has an exit through it, and is seen from the player's.
        if self.is(id, kinds::ITEM) && self.model.doors.contains(&id) && self.holder(id).is_none() {
            return place_within(&self.value(id, Field::POSITION), self.length_around(Id::PLAYER));
        }
        if let Some(position) = self.get(id, key::POSITION).int()
            && place.is_some_and(|place| self.is(place, kinds::ROOM))
        {
            return position;
        }
        let carriers = self.surroundings(id).take_while(|&place| !self.is(place, kinds::ROOM));
        place_within(
            &self.value(carriers.last().unwrap_or(id), Field::POSITION),
            self.length_around(id),
        )
    }

    #[inline]
    pub fn distance(&self, a: Id, b: Id) -> i32 {
        (self.position(a) - self.position(b)).abs()
    }

    /// A weapon's damage, or a creature's natural one.
    #[inline]
    pub fn damage_dice(&self, id: Id) -> Dice {
        self.fight_data(id).damage_dice()
    }

    /// The ranges of a weapon, or of `who`'s natural ones.
    #[inline]
    pub fn reach(&self, who: Id, weapon: Option<Id>) -> Reach {
        match weapon {
            Some(weapon) => self.fight_data(weapon).weapon_reach(),
            None => self.fight_data(who).natural_reach(),
        }
    }

    #[inline]
    pub fn readied(&self, who: Id) -> Option<Id> {
        self.get(who, key::WEAPON)
    }

    #[inline]
    pub fn uses_ammo(&self, weapon: Id) -> bool {
        self.get(weapon, key::MAX_AMMO_COUNT) > 0 && self.counts_ammo_near(weapon)
    }

    #[inline(never)]
    fn counts_ammo_near(&self, weapon: Id) -> bool {
        self.features(weapon).uses_ammo
    }

    #[inline]
    pub fn is_loaded(&self, weapon: Id) -> bool {
        !self.uses_ammo(weapon) || self.get(weapon, key::AMMO_COUNT) > 0
    }

    #[inline]
    pub fn side(&self, who: Id) -> Side {
        self.derived(who).side
    }

    /// Whether both are alive in one room.
    #[inline]
    pub fn together(&self, a: Id, b: Id) -> bool {
        let room = self.derived(a).alive_in;
        room.is_some() && room == self.derived(b).alive_in
    }

    /// The living creatures of one side in `who`'s place.
    #[inline]
    fn living_beside(&self, who: Id, side: Side) -> &[Id] {
        let Some(place) = self.get(who, key::LOCATION) else { return &[] };
        self.list(place, List::Living(side))
    }

    #[inline]
    pub fn opponents(&self, who: Id) -> impl ExactSizeIterator<Item = Id> + Clone {
        let opposite = self.side(who).opposite();
        opposite.map_or(&[][..], |side| self.living_beside(who, side)).iter().copied()
    }

    pub fn allies(&self, who: Id) -> impl Iterator<Item = Id> + Clone {
        self.living_beside(who, self.side(who)).iter().copied().filter(move |&id| id != who)
    }

    #[inline]
    pub fn opposes(&self, who: Id, other: Id) -> bool {
        let own = self.derived(who);
        let opposition = self.get(who, key::LOCATION).zip(own.side.opposite());
        opposition.is_some() && opposition == self.derived(other).listed_side
    }

    #[inline(never)]
    pub fn nearest_opponent(&self, who: Id) -> Option<Id> {
        self.opponents(who).min_by_key(|&other| self.distance(who, other))
    }

    #[inline]
    pub fn is_opposed(&self, who: Id) -> bool {
        self.derived(who).is_opposed
    }

    /// Of all the members of a group.
    #[inline]
    pub fn total_health(&self, who: Id) -> i64 {
        let others = i64::from(self.members(who) - 1);
        i64::from(self.health(who)) + others * i64::from(self.get(who, key::HARDINESS))
    }

    #[inline]
    pub fn members(&self, who: Id) -> i32 {
        self.fight_data(who).members()
    }

    #[inline]
    pub fn health(&self, who: Id) -> i32 {
        self.fight_data(who).health()
    }

    /// 0 when unhurt, up to 5 near death.
    pub fn condition(&self, who: Id) -> usize {
        match self.get(who, key::WOUNDS) {
            0 => 0,
            wounds => (1 + 5 * wounds / self.get(who, key::HARDINESS).max(1)).min(5) as usize,
        }
    }

    #[inline]
    pub fn armor(&self, who: Id) -> i32 {
        self.derived(who).armor
    }

    #[inline]
    pub fn burden(&self, who: Id) -> i32 {
        self.derived(who).burden
    }

    #[inline]
    pub fn agility(&self, who: Id) -> i32 {
        self.fight_data(who).agility()
    }

    /// The most that the player moves in a turn.
    pub fn player_travel(&self) -> i32 {
        (self.get(Id::PLAYER, key::AGILITY) / 2).clamp(4, 15)
    }

    /// One who keeps its distance moves less surely by default, or it could never be caught.
    pub fn travel_odds(&self, who: Id) -> i32 {
        let by_default =
            || if self.reach(who, self.readied(who)).optimal_min > 0 { 70 } else { 100 };
        self.get(who, key::TRAVEL_ODDS).unwrap_or_else(by_default)
    }

    pub fn initial_parry(&self, who: Id) -> i32 {
        self.get(who, key::PREFERRED_PARRY).or(self.filed(who, Field::PARRY).int()).unwrap_or(50)
    }

    /// Every item within a place, at any depth, that `opens` lets through.
    pub fn nested(&self, place: Id, opens: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut found: Vec<Id> =
            self.items(place).iter().copied().filter(|&item| opens(item)).collect();
        let mut next = 0;
        while let Some(&container) = found.get(next) {
            found.extend(self.items(container).iter().filter(|&&item| opens(item)));
            next += 1;
        }
        found
    }

    pub fn placement(&self, item: Id) -> Placement {
        self.get(item, key::PLACEMENT).unwrap_or(Placement::In)
    }

    /// The item's `guard`, if that monster is alive and in the same room as `who`.
    pub fn present_guard(&self, who: Id, item: Id) -> Option<Id> {
        self.get(item, key::GUARD).filter(|&guard| self.together(who, guard))
    }

    /// The monster that stops `who` from taking the item. Only the player is ever stopped.
    pub fn guard_against_taking(&self, who: Id, item: Id) -> Option<Id> {
        let applies = who == Id::PLAYER && self.model.format.has(Switch::GuardStopsTaking);
        self.present_guard(who, item).filter(|_| applies)
    }

    pub fn is_shut(&self, item: Id) -> bool {
        self.get(item, key::OPEN) == Some(false)
    }

    /// Whether the container that directly holds an item, if one does, lets it be seen.
    pub fn is_exposed(&self, item: Id) -> bool {
        let Some(container) =
            self.get(item, key::LOCATION).filter(|&place| self.is(place, kinds::ITEM))
        else {
            return true;
        };
        match self.placement(item) {
            Placement::In => !self.is_shut(container),
            Placement::On => true,
            Placement::Under | Placement::Behind => self.get(container, key::SEARCHED),
        }
    }

    /// Whether the player has yet to name it.
    pub fn is_concealed(&self, item: Id) -> bool {
        self.get(item, key::HIDDEN) || self.get(item, key::EMBEDDED)
    }

    pub fn exits(&self, room: Id) -> Vec<Exit> {
        Exit::all(self.get(room, key::EXITS))
    }

    /// The exits that the player knows of: all but those behind a hidden door.
    pub fn known_exits(&self, room: Id) -> Vec<Exit> {
        let mut exits = self.exits(room);
        exits.retain(|exit| exit.door.is_none_or(|door| !self.get(door, key::HIDDEN)));
        exits
    }

    #[inline]
    pub fn has_doors(&self, room: Id) -> bool {
        self.has(room, Field::EXITS)
            && self.get(room, key::EXITS).members().any(|exit| !exit.at("door").is_nil())
    }

    /// What lies in a room, with the doors of its exits.
    pub fn furnishings(&self, room: Id) -> Vec<Id> {
        let mut things = self.items(room).to_vec();
        if !self.has_doors(room) {
            return things;
        }
        for door in self.exits(room).into_iter().filter_map(|exit| exit.door) {
            if !things.contains(&door) {
                things.push(door);
            }
        }
        things
    }

    /// Whether a thing is one of a room's [`World::furnishings`].
    pub fn is_furnishing(&self, thing: Id, room: Id) -> bool {
        self.is(thing, kinds::ITEM) && self.get(thing, key::LOCATION) == Some(room)
            || self.has_doors(room) && self.exits(room).iter().any(|exit| exit.door == Some(thing))
    }

    #[inline]
    pub fn is_lit(&self, room: Id) -> bool {
        !self.get(room, key::DARK) || self.has_light(room)
    }

    /// [`World::has_light`] without its cache.
    #[cold]
    #[inline(never)]
    pub(super) fn search_for_light(&self, room: Id) -> bool {
        let gives_light = |item| self.get(item, key::LIT);
        let shines = |&place: &Id| {
            self.items(place).iter().any(|&item| {
                gives_light(item)
                    || !self.items(item).is_empty()
                        && self
                            .nested(item, |inner| self.is_exposed(inner))
                            .into_iter()
                            .any(gives_light)
            })
        };
        self.creatures(room).iter().chain([&room]).any(shines)
    }

    /// The monsters in the player's room, as far as the light shows them.
    pub fn monsters_in_sight(&self) -> Vec<Id> {
        let present = if self.is_lit(self.here()) { self.creatures(self.here()) } else { &[] };
        present.iter().copied().filter(|&who| who != Id::PLAYER).collect()
    }

    /// The items that a description of the player's room lists.
    pub fn items_in_sight(&self) -> Vec<Id> {
        let mut items =
            if self.is_lit(self.here()) { self.furnishings(self.here()) } else { Vec::new() };
        items.retain(|&item| self.get(item, key::LISTED) && !self.is_concealed(item));
        items
    }
}
