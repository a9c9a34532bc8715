//! Who is in a tactical fight, in what order they act, and where they stand.

use serde::Serialize;

use super::{Floor, NounPhrase, id_of, name_of};
use crate::event::{Arg, CombatantPlace};
use crate::world::World;

/// A tactical fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Battlefield {
    /// The ground that it is fought on.
    pub floor: Floor,
    /// Everyone in it, the player included, in the order in which they act.
    pub fighters: Vec<Fighter>,
}

/// One entry in the order of play.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fighter {
    /// What the player can call it in this fight, such as `c1`.
    pub local_id: String,
    /// The higher acts first.
    pub initiative: i32,
    /// Who and where it is, unless it is a monster in the dark.
    pub in_sight: Option<FighterInSight>,
}

/// What the player knows of a [`Fighter`] who can be seen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FighterInSight {
    /// Its id.
    pub id: String,
    /// The name of one.
    pub name: String,
    /// How a sentence names it.
    pub noun: NounPhrase,
    /// Metres from the start of the room.
    pub position: i32,
    /// 1 if it faces the room's end, and -1 if its start.
    pub facing: i32,
}

impl Battlefield {
    pub(crate) fn now(world: &World) -> Self {
        Self::of(world, &CombatantPlace::all(world))
    }

    /// `places` may be from earlier in the turn, when the fight began.
    pub(crate) fn of(world: &World, places: &[CombatantPlace]) -> Self {
        let fighter = |place: &CombatantPlace| Fighter {
            local_id: place.local_id.clone(),
            initiative: place.initiative,
            in_sight: FighterInSight::of(world, place),
        };
        Self { floor: Floor::of(world), fighters: places.iter().map(fighter).collect() }
    }
}

impl FighterInSight {
    fn of(world: &World, place: &CombatantPlace) -> Option<Self> {
        let Arg::Thing(who, count) = place.who else { return None };
        Some(Self {
            id: id_of(world, who),
            name: name_of(world, who),
            noun: NounPhrase::of(world, who, count),
            position: place.position,
            facing: place.facing,
        })
    }
}
