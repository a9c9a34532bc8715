//! Whether a monster that has no weapon does better to fetch one than to fight as it is.

use super::{acting_members, focus, rearm};
use crate::format::Switch;
use crate::model::{Ap, Id, Ruleset, TravelCode, key};
use crate::rules::{Cx, expected_blow_damage};
use crate::world::{Gait, World, battlefield};

/// Whether an unarmed monster's codes let it look for a weapon that it never had.
pub(super) fn may_arm(world: &World, who: Id) -> bool {
    world.model.format.has(Switch::UnarmedFetchWeapons)
        && rearm::ever_rearms(world, who)
        && world.features(who).has_ranges
        && world.is_opposed(who)
        && !world.fight_data(who).derived.traits.has_routine
}

/// Returns the weapon that would win the fight soonest, if that is sooner than with none.
pub(super) fn best_to_fetch(cx: &Cx<'_>, who: Id, weapons: impl Iterator<Item = Id>) -> Option<Id> {
    let world = &*cx.world;
    let opponent = focus::current(cx, who).or_else(|| world.nearest_opponent(who))?;
    // The other members of a group strike with what it carries already.
    let is_in_use = |weapon| world.members(who) > 1 && world.holder(weapon) == Some(who);
    let turns = |weapon| turns_to_win(world, who, opponent, weapon);
    let (weapon, turns_armed) = weapons
        .filter(|&weapon| !is_in_use(weapon) && has_space_for(world, who, opponent, weapon))
        .map(|weapon| (weapon, turns(Some(weapon))))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    (turns_armed < turns(None)).then_some(weapon)
}

/// Whether the opponent would be far enough off for the weapon, once the monster had it.
fn has_space_for(world: &World, who: Id, opponent: Id, weapon: Id) -> bool {
    let reach = world.reach(who, Some(weapon));
    let distance = world.distance(weapon, opponent);
    match world.get(who, key::TRAVEL_CODE) {
        _ if rearm::is_immobile(world, who) => reach.min <= distance,
        Some(TravelCode::Close) => reach.min <= Ruleset::for_turn(world, who).handling_distance(),
        _ => reach.optimal_min <= distance.max(1),
    }
}

/// Estimates the turns that it takes to fetch a weapon, get in range and kill every opponent.
fn turns_to_win(world: &World, who: Id, opponent: Id, weapon: Option<Id>) -> f64 {
    let has_ap = battlefield::has_action_points(world, who);
    let damage_per_turn = |weapon| {
        let strikes =
            if has_ap { Ap::TURN.0 / battlefield::strike_cost(world, weapon).0 } else { 1 };
        f64::from(strikes * world.attacks(who).abs())
            * expected_blow_damage(world, who, opponent, weapon)
    };
    // Only one member of a group gets the weapon.
    let damage =
        damage_per_turn(weapon) + f64::from(acting_members(world, who) - 1) * damage_per_turn(None);
    let health = |id| f64::from(world.health(id) + (world.members(id) - 1) * world.hardiness(id));
    let fighting = world.opponents(who).map(health).sum::<f64>() / damage;

    let start = weapon.unwrap_or(who);
    let to_weapon = world.distance(who, start) - Ruleset::for_turn(world, who).handling_distance();
    let to_opponent = world.distance(start, opponent) - world.reach(who, weapon).max;
    let walking = match to_weapon.max(0) + to_opponent.max(0) {
        0 => 0.0,
        varns => f64::from(varns) / varns_per_turn(world, who),
    };
    let readying = weapon.map_or(0.0, |_| if has_ap { 0.5 } else { 1.0 });
    walking + readying + fighting
}

fn varns_per_turn(world: &World, who: Id) -> f64 {
    if rearm::is_immobile(world, who) {
        0.0
    } else if battlefield::has_action_points(world, who) {
        battlefield::pace(world, who).range(Ap::TURN, Gait::Advance).into()
    } else {
        f64::from(world.get(who, key::MIN_TRAVEL_RANGE) + world.get(who, key::MAX_TRAVEL_RANGE))
            / 2.0
    }
}
