//! Who is on the battlefield: each combatant has an initiative, a number, and a metre with no opponent on it.

use std::collections::{BTreeMap, BTreeSet};

use crate::event::{CombatantPlace, Event};
use crate::model::{Ap, Facing, Field, Id, Ruleset, Side, key};
use crate::rules::{Cx, fight};
use crate::world::{World, battlefield, bonuses};

/// Adds new combatants, removes those who no longer fight, and separates opponents.
///
/// It follows every action, so it looks at everyone only if a recent write calls for that.
pub(super) fn update_battlefield(cx: &mut Cx<'_>, initiator: Option<Side>) {
    let is_on = fight::is_in_progress(cx) && cx.world.ruleset(Id::PLAYER) == Ruleset::Tactical;
    if is_on && cx.world.caches.battlefield_changes.as_ref().is_some_and(Vec::is_empty) {
        debug_assert!(is_battlefield_current(cx));
        return;
    }
    apply_battlefield_changes(cx, is_on, initiator);
}

#[inline(never)]
fn apply_battlefield_changes(cx: &mut Cx<'_>, is_on: bool, initiator: Option<Side>) {
    let changes = cx.world.caches.battlefield_changes.take();
    let is_minor = |&(who, field): &(Id, Field)| needs_no_update(cx.world, who, field);
    match changes.filter(|changes| is_on && changes.iter().all(is_minor)) {
        Some(mut changes) => {
            debug_assert!(is_battlefield_current(cx));
            changes.clear();
            cx.world.caches.battlefield_changes = Some(changes);
        }
        None if is_on => rebuild_battlefield(cx, initiator),
        None => cx
            .world
            .copy_of_creatures(cx.world.here())
            .into_iter()
            .for_each(|who| remove_from_battlefield(cx, who)),
    }
}

fn remove_from_battlefield(cx: &mut Cx<'_>, who: Id) {
    if battlefield::is_on_battlefield(cx.world, who) {
        battlefield::leave(cx.world, who);
    }
}

/// Whether a full update changes nothing.
fn is_battlefield_current(cx: &mut Cx<'_>) -> bool {
    let mark = cx.world.mark();
    rebuild_battlefield(cx, None);
    !cx.world.has_changed_since(&mark)
}

fn rebuild_battlefield(cx: &mut Cx<'_>, initiator: Option<Side>) {
    for who in cx.world.copy_of_creatures(cx.world.here()) {
        if cx.world.side(who) == Side::Neutral {
            remove_from_battlefield(cx, who);
        }
    }
    let combatants = fight::combatants(cx);
    let is_opening = !battlefield::is_on_battlefield(cx.world, Id::PLAYER);
    let were_apart = separate_opponents(cx, &combatants);
    add_and_number_combatants(cx, &combatants, initiator);
    if is_opening && !cx.log.is_muted {
        cx.log.events.push(Event::BattleBegan(CombatantPlace::all(cx.world)));
    }
    // Changes are not tracked, so the next update is a full one, if opponents may still share a
    // metre or a combatant is dead. `needs_no_update` checks neither.
    if were_apart && combatants.iter().all(|&who| !cx.world.get(who, key::DEAD)) {
        cx.world.caches.battlefield_changes = Some(Vec::new());
    }
}

/// Adds newcomers to the battlefield. Anyone with no number, or a duplicate, gets the next after
/// the highest of its living allies.
fn add_and_number_combatants(cx: &mut Cx<'_>, combatants: &[Id], initiator: Option<Side>) {
    let number_of = |world: &World, who| world.get(who, key::LOCAL_NUMBER).unwrap_or(0);
    let is_alive = |world: &World, who| !world.get(who, key::DEAD);
    let mut living = <[BTreeSet<(i32, Id)>; 3]>::default();
    for &who in combatants.iter().filter(|&&who| is_alive(cx.world, who)) {
        living[cx.world.side(who) as usize].insert((number_of(cx.world, who), who));
    }
    let mut taken = BTreeSet::new();
    for &who in combatants {
        let side = cx.world.side(who) as usize;
        living[side].remove(&(number_of(cx.world, who), who));
        if !battlefield::is_on_battlefield(cx.world, who) {
            join_battlefield(cx, who, initiator);
        }
        let mut number = number_of(cx.world, who);
        // One who changes sides may bring a number that is taken.
        if number == 0 || taken.contains(&(side, number)) {
            number = living[side].last().map_or(0, |&(highest, _)| highest) + 1;
            cx.world.set(who, key::LOCAL_NUMBER, number);
        }
        taken.insert((side, number));
        if is_alive(cx.world, who) {
            living[side].insert((number, who));
        }
    }
}

fn join_battlefield(cx: &mut Cx<'_>, who: Id, initiator: Option<Side>) {
    let world = &mut *cx.world;
    // Dice of its own, so that a latecomer or an edit changes no other roll.
    let roll =
        world.opening_dice(who, &format!("initiative in turn {}", world.progress.turn)).die(20);
    let modifier = (bonuses::statistic(world, who, key::PERCEPTION) - 10).div_euclid(2);
    world.set(who, key::INITIATIVE, roll + modifier);
    world.set(who, key::BEGAN_FIGHT, initiator == Some(world.side(who)));
    world.revert(who, Field::LOCAL_NUMBER);
    world.set(who, key::DEFENDING, 0);
    world.set(who, key::AP, if who == Id::PLAYER { Ap::TURN } else { Ap::NONE });
    if !world.has(who, Field::FACING) {
        let nearest = world.nearest_opponent(who);
        let is_left = nearest.is_some_and(|other| world.position(other) < world.position(who));
        world.set(who, key::FACING, if is_left { Facing::Left } else { Facing::Right });
    }
    emit!(cx, TraceInitiative, who, roll, modifier);
}

/// Moves opponents that share a metre apart: the later in the list goes to the nearest free one.
/// Returns whether all were apart already.
fn separate_opponents(cx: &mut Cx<'_>, combatants: &[Id]) -> bool {
    let is_enemy = |world: &World, who| world.side(who) == Side::Enemy;
    let spot = |world: &World, who| (is_enemy(world, who), world.position(who));
    // For each side and position, the index of the last combatant who starts there.
    let last_at: BTreeMap<(bool, i32), usize> =
        combatants.iter().map(|&who| spot(cx.world, who)).zip(0..).collect();
    let mut earlier = BTreeSet::new();
    let mut were_apart = true;
    for (index, &who) in combatants.iter().enumerate() {
        let opposing = !is_enemy(cx.world, who);
        let has_earlier = |position| earlier.contains(&(opposing, position));
        let has_later = |position| last_at.get(&(opposing, position)) > Some(&index);
        let here = cx.world.position(who);
        if has_earlier(here) {
            let length = cx.world.length_around(who);
            let mut nearby = (1..=length)
                .flat_map(|step| [here + step, here - step])
                .filter(|&position| (0..=length).contains(&position) && !has_earlier(position));
            let free = nearby.clone().find(|&position| !has_later(position));
            cx.world.set(who, key::POSITION, free.or_else(|| nearby.next()).unwrap_or(here));
            were_apart = false;
        }
        earlier.insert(spot(cx.world, who));
    }
    were_apart
}

/// Whether a battlefield that needed no update before this write still needs none.
fn needs_no_update(world: &World, who: Id, field: Field) -> bool {
    let is_apart = || world.opponents(who).all(|other| world.distance(who, other) > 0);
    world.get(who, key::LOCATION) != Some(world.here()) || field == Field::POSITION && is_apart()
}
