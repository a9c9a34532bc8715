//! The answer to RANGE: how far off things are, and how well each weapon suits that distance.

use serde::Serialize;

use super::{NounPhrase, Phrase, Surroundings, id_of, noun_phrase_of};
use crate::model::{Id, Msg, kinds};
use crate::world::{Band, World, sight};

/// The answer to RANGE.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ranges {
    /// What the player named or else all that is in sight: nearest first, and monsters first on a tie.
    pub targets: Vec<RangeTarget>,
    /// As [`Status::surroundings`](super::Status::surroundings).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<Surroundings>,
}

/// A monster or an item, and how far off it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RangeTarget {
    /// Its id.
    pub id: String,
    /// How a sentence names it.
    pub noun: NounPhrase,
    /// In varns.
    pub distance: i32,
    /// The same in words, from `band_here` to `band_very_far_away`.
    pub band: Phrase,
    /// For a monster: the readied weapon or bare hands, and then each spare weapon. An item has none.
    pub weapons: Vec<WeaponRange>,
}

/// How well one weapon suits the distance to a monster.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WeaponRange {
    /// Its id. With none, it is bare hands.
    pub id: Option<String>,
    /// How a sentence names it.
    pub noun: Option<NounPhrase>,
    /// Whether it is what the player would now strike with.
    pub readied: bool,
    /// Such as `range_optimal`, `range_too_far` or `range_empty`.
    pub status: Phrase,
    /// The varns to approach to be in its optimal band or, if negative, to retreat. It is 0 if the weapon is empty.
    pub approach: i32,
}

/// A distance in words.
pub(crate) fn distance_band(distance: i32) -> Msg {
    match distance {
        0 => Msg::BandHere,
        1..=3 => Msg::BandCloseBy,
        4..=15 => Msg::BandNearby,
        16..=40 => Msg::BandFarAway,
        _ => Msg::BandVeryFarAway,
    }
}

impl Ranges {
    pub(crate) fn to_all_in_sight(world: &World) -> Self {
        let sight = sight::current(world);
        let things = sight.monsters.into_iter().chain(sight.items);
        let mut targets: Vec<_> = things.map(|id| RangeTarget::of(world, id)).collect();
        targets.sort_by_key(|target| target.distance);
        for weapon in targets.iter_mut().flat_map(|target| &mut target.weapons) {
            // The full list uses one word for both, since `approach` says which way it is off.
            if matches!(weapon.status.0, Msg::RangeClose | Msg::RangeFar) {
                weapon.status = Phrase(Msg::RangeSuboptimal);
            }
        }
        Self { targets, surroundings: Surroundings::of(world) }
    }

    pub(crate) fn to(world: &World, thing: Id) -> Self {
        Self { targets: vec![RangeTarget::of(world, thing)], surroundings: Surroundings::of(world) }
    }
}

impl RangeTarget {
    fn of(world: &World, thing: Id) -> Self {
        let distance = world.distance(Id::PLAYER, thing);
        let weapons = if world.is(thing, kinds::MONSTER) { weapons(world) } else { Vec::new() };
        Self {
            id: id_of(world, thing),
            noun: noun_phrase_of(world, thing),
            distance,
            band: Phrase(distance_band(distance)),
            weapons: weapons.into_iter().map(|it| WeaponRange::of(world, it, distance)).collect(),
        }
    }
}

/// The readied weapon, which is `None` for bare hands, and then the spares.
fn weapons(world: &World) -> Vec<Option<Id>> {
    let readied = world.readied(Id::PLAYER);
    let carried = world.items(Id::PLAYER).iter().copied();
    let spares = carried.filter(|&item| world.is(item, kinds::WEAPON) && Some(item) != readied);
    std::iter::once(readied).chain(spares.map(Some)).collect()
}

impl WeaponRange {
    fn of(world: &World, weapon: Option<Id>, distance: i32) -> Self {
        let reach = world.reach(Id::PLAYER, weapon);
        let is_empty = weapon.is_some_and(|weapon| !world.is_loaded(weapon));
        let status = match reach.band(distance) {
            _ if is_empty => Msg::RangeEmpty,
            Band::TooClose => Msg::RangeTooClose,
            Band::Close => Msg::RangeClose,
            Band::Optimal => Msg::RangeOptimal,
            Band::Far => Msg::RangeFar,
            Band::TooFar => Msg::RangeTooFar,
        };
        Self {
            id: weapon.map(|weapon| id_of(world, weapon)),
            noun: weapon.map(|weapon| noun_phrase_of(world, weapon)),
            readied: weapon == world.readied(Id::PLAYER),
            status: Phrase(status),
            approach: if is_empty { 0 } else { reach.gap(distance) },
        }
    }
}
