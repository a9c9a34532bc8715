//! A creature as a fighter: its weapon, its side and its health.

use super::contents::List;
use super::{Reach, World};
use crate::dice::Dice;
use crate::model::{Field, Id, Side, key};

impl World {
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
        self.get(weapon, key::MAX_AMMO_COUNT) > 0 && self.ruleset_uses_ammo(weapon)
    }

    #[inline(never)]
    fn ruleset_uses_ammo(&self, weapon: Id) -> bool {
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

    /// The health of all the members of a group together.
    #[inline]
    pub fn total_health(&self, who: Id) -> i64 {
        let others = i64::from(self.members(who) - 1);
        i64::from(self.health(who)) + others * i64::from(self.hardiness(who))
    }

    #[inline]
    pub fn members(&self, who: Id) -> i32 {
        self.fight_data(who).members()
    }

    #[inline]
    pub fn health(&self, who: Id) -> i32 {
        self.fight_data(who).health()
    }

    /// How badly hurt someone is, from 0 when unhurt to 5 near death.
    pub fn condition(&self, who: Id) -> usize {
        match self.get(who, key::WOUNDS) {
            0 => 0,
            wounds => (1 + 5 * wounds / self.hardiness(who).max(1)).min(5) as usize,
        }
    }

    /// With its bonuses, as are `attacks`, `armor` and `agility`.
    #[inline]
    pub fn hardiness(&self, who: Id) -> i32 {
        (self.stats(who).hardiness + self.derived(who).traits.hardiness).max(1)
    }

    /// Blows a turn. The sign is that of the field.
    #[inline]
    pub fn attacks(&self, who: Id) -> i32 {
        match (self.stats(who).attacks, self.derived(who).traits.attacks) {
            (own, 0) => own,
            (own, bonus) => (own.abs() + bonus).clamp(0, 25) * if own < 0 { -1 } else { 1 },
        }
    }

    #[inline]
    pub fn damage_bonus(&self, who: Id) -> i32 {
        self.stats(who).damage_bonus + self.derived(who).traits.damage_bonus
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

    /// The percentage chance that a monster moves. The default is lower for one that fights at
    /// range, which could otherwise never be caught.
    pub fn travel_odds(&self, who: Id) -> i32 {
        let by_default =
            || if self.reach(who, self.readied(who)).optimal_min > 0 { 70 } else { 100 };
        self.get(who, key::TRAVEL_ODDS).unwrap_or_else(by_default)
    }

    pub fn initial_parry(&self, who: Id) -> i32 {
        self.get(who, key::PREFERRED_PARRY)
            .or(self.file_value(who, Field::PARRY).int())
            .unwrap_or(50)
    }
}
