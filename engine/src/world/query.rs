//! Questions about the world that the rules, the parser and the narrator share.

use super::World;
use crate::dice::Dice;
use crate::format::Switch;
use crate::model::exit::{Exit, place_within};
use crate::model::{
    Coded, Features, Field, Id, NATURAL_RANGES, Placement, Ruleset, Side, Value, WEAPON_RANGES,
    kinds,
};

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
    #[inline(always)]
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
    #[inline(always)]
    pub fn here(&self) -> Id {
        self.here
    }

    /// What holds a thing, then what holds that, and so on out to the room.
    pub fn surroundings(&self, id: Id) -> impl Iterator<Item = Id> {
        let outer = |&id: &Id| self.link(id, Field::Location);
        // The bound matters only while a merge has yet to break a circle.
        std::iter::successors(outer(&id), outer).take(self.entities.len())
    }

    #[inline(always)]
    pub fn room_of(&self, id: Id) -> Option<Id> {
        self.digest(id, |digest| digest.room).or_else(|| self.room_around(id))
    }

    #[cold]
    fn room_around(&self, id: Id) -> Option<Id> {
        self.surroundings(id).find(|&place| self.is(place, kinds::ROOM))
    }

    /// The creature that has a thing directly in hand.
    #[inline(always)]
    pub fn holder(&self, item: Id) -> Option<Id> {
        self.link(item, Field::Location).filter(|&place| self.is(place, kinds::CREATURE))
    }

    /// Whether `who` has it, in hand or in something carried.
    pub fn carries(&self, who: Id, item: Id) -> bool {
        self.surroundings(item).any(|place| place == who)
    }

    /// The combat model in force where `id` is.
    #[inline(always)]
    pub fn ruleset(&self, id: Id) -> Ruleset {
        let declared = match self.digest(id, |digest| (digest.room, digest.ruleset)) {
            (Some(_), ruleset) => ruleset,
            _ => self.ruleset_around(id),
        };
        declared.with_setting(self.settings.enhanced_combat)
    }

    /// What the combat model has where `id` is.
    #[inline(always)]
    pub fn features(&self, id: Id) -> Features {
        self.ruleset(id).features()
    }

    #[cold]
    fn ruleset_around(&self, id: Id) -> Ruleset {
        self.declared_ruleset(self.room_around(id))
    }

    pub(super) fn declared_ruleset(&self, room: Option<Id>) -> Ruleset {
        let own = room.and_then(|room| Ruleset::of(self.get(room, Field::Combat)));
        let by_default = || Ruleset::of(self.get(Id::ADVENTURE, Field::DefaultCombat));
        own.or_else(by_default).unwrap_or(Ruleset::DEFAULT)
    }

    #[inline]
    pub fn length_around(&self, id: Id) -> i32 {
        self.int(self.room_of(id).unwrap_or_else(|| self.here()), Field::Length)
    }

    #[inline(always)]
    pub fn position(&self, id: Id) -> i32 {
        self.digest(id, |digest| digest.position).unwrap_or_else(|| self.position_of_thing(id))
    }

    #[cold]
    fn position_of_thing(&self, id: Id) -> i32 {
        let place = self.link(id, Field::Location);
        // A door is in every room that has an exit through it, and is seen from the player's.
        if self.is(id, kinds::ITEM) && self.model.doors.contains(&id) && self.holder(id).is_none() {
            return place_within(self.get(id, Field::Position), self.length_around(Id::PLAYER));
        }
        if let (Value::Int(position), Some(place)) = (self.get(id, Field::Position), place)
            && self.is(place, kinds::ROOM)
        {
            return *position as i32;
        }
        let carriers = self.surroundings(id).take_while(|&place| !self.is(place, kinds::ROOM));
        place_within(
            self.get(carriers.last().unwrap_or(id), Field::Position),
            self.length_around(id),
        )
    }

    #[inline(always)]
    pub fn distance(&self, a: Id, b: Id) -> i32 {
        (self.position(a) - self.position(b)).abs()
    }

    /// A weapon's damage, or a creature's natural one.
    #[inline(always)]
    pub fn damage_dice(&self, id: Id) -> Dice {
        self.digest(id, |digest| digest.damage)
    }

    /// The ranges of a weapon, or of `who`'s natural ones.
    #[inline(always)]
    pub fn reach(&self, who: Id, weapon: Option<Id>) -> Reach {
        match weapon {
            Some(weapon) => self.reach_in(weapon, WEAPON_RANGES),
            None => self.reach_in(who, NATURAL_RANGES),
        }
    }

    #[inline(always)]
    fn reach_in(&self, id: Id, fields: [Field; 4]) -> Reach {
        Reach {
            min: self.int(id, fields[0]),
            optimal_min: self.int(id, fields[1]),
            optimal_max: self.int(id, fields[2]),
            max: self.int(id, fields[3]),
        }
    }

    #[inline(always)]
    pub fn readied(&self, who: Id) -> Option<Id> {
        self.link(who, Field::Weapon)
    }

    #[inline(always)]
    pub fn uses_ammo(&self, weapon: Id) -> bool {
        self.int(weapon, Field::MaxAmmoCount) > 0 && self.features(weapon).uses_ammo
    }

    #[inline(always)]
    pub fn is_loaded(&self, weapon: Id) -> bool {
        !self.uses_ammo(weapon) || self.int(weapon, Field::AmmoCount) > 0
    }

    #[inline(always)]
    pub fn side(&self, who: Id) -> Side {
        self.digest(who, |digest| digest.side)
    }

    /// Whether both are alive in one room.
    #[inline(always)]
    pub fn together(&self, a: Id, b: Id) -> bool {
        let alive_in = |id| self.digest(id, |digest| digest.alive_in);
        alive_in(a).is_some() && alive_in(a) == alive_in(b)
    }

    /// The living creatures of one side in `who`'s room, `who` aside.
    #[inline(always)]
    fn others_on(&self, who: Id, side: Option<Side>) -> impl Iterator<Item = Id> + Clone {
        let (present, is_listed) = match self.link(who, Field::Location).zip(side) {
            Some((place, side)) => match self.listed_side(place, side) {
                Some(listed) => (listed, true),
                None => (self.creatures(place), false),
            },
            None => (&[][..], true),
        };
        let is_on_side = move |id| Some(self.side(id)) == side && !self.flag(id, Field::Dead);
        present.iter().copied().filter(move |&id| id != who && (is_listed || is_on_side(id)))
    }

    #[inline(always)]
    pub fn opponents(&self, who: Id) -> impl Iterator<Item = Id> + Clone {
        self.others_on(who, self.side(who).opposite())
    }

    pub fn allies(&self, who: Id) -> impl Iterator<Item = Id> + Clone {
        self.others_on(who, Some(self.side(who)))
    }

    #[inline(always)]
    pub fn opposes(&self, who: Id, other: Id) -> bool {
        let place = self.link(who, Field::Location);
        Some(self.side(other)) == self.side(who).opposite()
            && place.is_some()
            && place == self.link(other, Field::Location)
            && !self.flag(other, Field::Dead)
    }

    pub fn nearest_opponent(&self, who: Id) -> Option<Id> {
        self.opponents(who).min_by_key(|&other| self.distance(who, other))
    }

    #[inline(always)]
    pub fn is_opposed(&self, who: Id) -> bool {
        self.digest(who, |digest| digest.is_opposed)
    }

    /// Of all the members of a group.
    #[inline]
    pub fn total_health(&self, who: Id) -> i64 {
        let others = i64::from(self.members(who) - 1);
        i64::from(self.health(who)) + others * i64::from(self.int(who, Field::Hardiness))
    }

    #[inline(always)]
    pub fn members(&self, who: Id) -> i32 {
        self.int(who, Field::Count).max(1)
    }

    /// The living have at least 1, even if an edit has put their hardiness below their wounds.
    #[inline(always)]
    pub fn health(&self, who: Id) -> i32 {
        if self.flag(who, Field::Dead) {
            0
        } else {
            (self.int(who, Field::Hardiness) - self.int(who, Field::Wounds)).max(1)
        }
    }

    /// 0 when unhurt, up to 5 near death.
    pub fn condition(&self, who: Id) -> usize {
        match self.int(who, Field::Wounds) {
            0 => 0,
            wounds => (1 + 5 * wounds / self.int(who, Field::Hardiness).max(1)).min(5) as usize,
        }
    }

    #[inline(always)]
    pub fn armor(&self, who: Id) -> i32 {
        self.digest(who, |digest| digest.armor)
    }

    #[inline(always)]
    pub fn burden(&self, who: Id) -> i32 {
        self.digest(who, |digest| digest.burden)
    }

    /// With Speed counted.
    #[inline(always)]
    pub fn agility(&self, who: Id) -> i32 {
        self.int(who, Field::Agility) * if self.int(who, Field::SpeedTurns) > 0 { 2 } else { 1 }
    }

    /// The most that the player moves in a turn.
    pub fn player_travel(&self) -> i32 {
        (self.int(Id::PLAYER, Field::Agility) / 2).clamp(4, 15)
    }

    /// One who keeps its distance moves less surely by default, or it could never be caught.
    pub fn travel_odds(&self, who: Id) -> i32 {
        let by_default =
            || if self.reach(who, self.readied(who)).optimal_min > 0 { 70 } else { 100 };
        self.get(who, Field::TravelOdds).int().unwrap_or_else(by_default)
    }

    pub fn initial_parry(&self, who: Id) -> i32 {
        self.get(who, Field::PreferredParry)
            .int()
            .or(self.filed(who, Field::Parry).int())
            .unwrap_or(50)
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
        Placement::of(self.get(item, Field::Placement)).unwrap_or(Placement::In)
    }

    /// The item's `guard`, if that monster is alive and in the same room as `who`.
    pub fn present_guard(&self, who: Id, item: Id) -> Option<Id> {
        self.link(item, Field::Guard).filter(|&guard| self.together(who, guard))
    }

    /// The monster that stops `who` from taking the item. Only the player is ever stopped.
    pub fn guard_against_taking(&self, who: Id, item: Id) -> Option<Id> {
        let applies = who == Id::PLAYER && self.model.format.has(Switch::GuardStopsTaking);
        self.present_guard(who, item).filter(|_| applies)
    }

    pub fn is_shut(&self, item: Id) -> bool {
        *self.get(item, Field::Open) == Value::Bool(false)
    }

    /// Whether the container that directly holds an item, if one does, lets it be seen.
    pub fn is_exposed(&self, item: Id) -> bool {
        let Some(container) =
            self.link(item, Field::Location).filter(|&place| self.is(place, kinds::ITEM))
        else {
            return true;
        };
        match self.placement(item) {
            Placement::In => !self.is_shut(container),
            Placement::On => true,
            Placement::Under | Placement::Behind => self.flag(container, Field::Searched),
        }
    }

    /// Whether the player has yet to name it.
    pub fn is_concealed(&self, item: Id) -> bool {
        self.flag(item, Field::Hidden) || self.flag(item, Field::Embedded)
    }

    pub fn exits(&self, room: Id) -> Vec<Exit> {
        Exit::all(self.get(room, Field::Exits))
    }

    /// The exits that the player knows of: all but those behind a hidden door.
    pub fn known_exits(&self, room: Id) -> Vec<Exit> {
        let mut exits = self.exits(room);
        exits.retain(|exit| exit.door.is_none_or(|door| !self.flag(door, Field::Hidden)));
        exits
    }

    #[inline]
    pub fn has_doors(&self, room: Id) -> bool {
        self.has(room, Field::Exits)
            && self.get(room, Field::Exits).members().any(|exit| !exit.at("door").is_nil())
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
        self.is(thing, kinds::ITEM) && self.link(thing, Field::Location) == Some(room)
            || self.has_doors(room) && self.exits(room).iter().any(|exit| exit.door == Some(thing))
    }

    #[inline(always)]
    pub fn is_lit(&self, room: Id) -> bool {
        !self.flag(room, Field::Dark) || self.has_light(room)
    }

    /// [`World::has_light`] without its cache.
    #[cold]
    pub(super) fn search_for_light(&self, room: Id) -> bool {
        let gives_light = |item| self.flag(item, Field::Lit);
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
        items.retain(|&item| self.flag(item, Field::Listed) && !self.is_concealed(item));
        items
    }
}
