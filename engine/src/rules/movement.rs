//! Moving within a room, the free short step, and changing stance.

use super::{Action, Attempt, Cost, Cx, Verb, action, out_of_line};
use crate::dice::round;
use crate::model::{Id, Msg, Ruleset, TravelCode, key, kinds};
use crate::world::{World, exits, things};

/// Returns the position of `who` after approaching `other` by at most `varns`, never passing it.
pub(super) fn toward(world: &World, who: Id, other: Id, varns: i32) -> i32 {
    let from = world.position(who);
    (from + (world.position(other) - from).clamp(-varns, varns)).min(world.length_around(who))
}

/// Returns the position of `who` after backing away from `other`. From distance 0 it moves toward
/// the farther wall.
pub fn away_from(world: &World, who: Id, other: Id, varns: i32) -> i32 {
    let from = world.position(who);
    let length = world.length_around(who);
    let direction = match (from - world.position(other)).signum() {
        0 if length - from > from => 1,
        0 => -1,
        direction => direction,
    };
    (from + direction * varns).clamp(0, length)
}

pub(super) fn roll_travel(cx: &mut Cx<'_>, who: Id) -> i32 {
    let least = cx.world.get(who, key::MIN_TRAVEL_RANGE);
    let most = cx.world.get(who, key::MAX_TRAVEL_RANGE);
    cx.dice().between(least, most)
}

/// Moves `who` to a position, as an approach to or a retreat from `other`. The move is free if it
/// counts as the turn's short step.
pub(super) fn travel_to(cx: &mut Cx<'_>, who: Id, to: i32, other: Id, travel: i32) -> Attempt {
    let from = cx.world.position(who);
    let there = cx.world.position(other);
    let covered = (to - from).abs();
    let before = (there - from).abs();
    let after = (there - to).abs();
    let passes = (there - from).signum() * (there - to).signum() < 0;
    let verb = if after < before && !passes { Verb::Approach } else { Verb::Retreat };
    let steps_up = after == 0 && covered <= round(travel, 5);
    let steps_back =
        (before, after) == (0, 1) && cx.world.reach(who, cx.world.readied(who)).min == 1;
    let is_short = (steps_up || steps_back) && !has_stepped(cx, who);
    let action = Action { amount: Some(covered), ..Action::at(verb, other) };
    action::with_events(cx, who, &action, |cx| {
        cx.world.set(who, key::POSITION, to.min(cx.world.length_around(who)));
        match verb {
            _ if passes => emit!(cx, WrappedAround, who, other, after),
            Verb::Approach if after == 0 => emit!(cx, Reached, who, other),
            Verb::Approach => emit!(cx, Approached, who, other, covered, after),
            _ => emit!(cx, Retreated, who, other, covered, after),
        }
        if !is_short {
            return Ok(Cost::Turn);
        }
        cx.world.progress.stepped |= who == Id::PLAYER;
        Ok(Cost::Free)
    })
}

/// Whether the turn's free short step is used up. Only the player's is stored, since a monster's
/// whole turn is one call.
#[inline]
pub fn has_stepped(cx: &Cx<'_>, who: Id) -> bool {
    who == Id::PLAYER && cx.world.progress.stepped
}

/// Returns whether an attack with this weapon starts with an automatic step from distance 0 to 1.
#[inline]
pub fn can_step_back(cx: &Cx<'_>, who: Id, target: Id, weapon: Option<Id>) -> bool {
    let world = &*cx.world;
    let is_crowded = || {
        world.features(who).has_ranges
            && world.together(who, target)
            && world.distance(who, target) == 0
            && world.get(who, key::TRAVEL_CODE) != Some(TravelCode::None)
    };
    world.reach(who, weapon).min == 1 && out_of_line(is_crowded)
}

pub(super) fn step_back(cx: &mut Cx<'_>, who: Id, target: Id) {
    cx.world.set(who, key::POSITION, away_from(cx.world, who, target, 1));
    emit!(cx, SteppedBack, who);
}

/// Moves someone who attacks an item into the weapon's optimal band, unless enemies are present.
pub(super) fn move_into_range(cx: &mut Cx<'_>, who: Id, thing: Id, weapon: Option<Id>) {
    if cx.world.features(who).has_ranges && !cx.world.is_opposed(who) {
        let to = match cx.world.reach(who, weapon).gap(cx.world.distance(who, thing)) {
            gap @ 0.. => toward(cx.world, who, thing, gap),
            gap => away_from(cx.world, who, thing, -gap),
        };
        cx.world.set(who, key::POSITION, to);
    }
}

/// Returns the name of the stance that a parry value falls in.
pub fn stance(parry: i32) -> Msg {
    match parry {
        ..=20 => Msg::Frenzied,
        21..=40 => Msg::Offensive,
        41..=60 => Msg::Neutral,
        61..=80 => Msg::Defensive,
        _ => Msg::Fortified,
    }
}

pub(super) fn change_parry(cx: &mut Cx<'_>, who: Id, parry: i32) -> Attempt {
    if !cx.world.features(who).has_parry {
        refuse!(cx.world, NotEnhanced);
    }
    if !(0..=100).contains(&parry) {
        refuse!(cx.world, ParryRange);
    }
    action::with_events(
        cx,
        who,
        &Action { amount: Some(parry), ..Action::new(Verb::Parry) },
        |cx| {
            let is_new_stance = stance(parry) != stance(cx.world.get(who, key::PARRY));
            cx.world.set(who, key::PARRY, parry);
            if is_new_stance {
                emit!(cx, StanceChanged, who, stance(parry), parry);
            } else if who == Id::PLAYER {
                emit!(cx, ParryShown, who, stance(parry), parry);
            }
            Ok(if is_new_stance { Cost::Turn } else { Cost::Free })
        },
    )
}

pub(super) fn check_present(cx: &Cx<'_>, actor: Id, thing: Id) -> Attempt<()> {
    let world = &*cx.world;
    let room = world.room_of(actor);
    let is_exposed = || {
        std::iter::once(thing)
            .chain(world.surroundings(thing))
            .all(|id| things::is_exposed(world, id))
    };
    let is_door = || room.is_some_and(|room| exits::is_item_or_door_in(world, thing, room));
    if !(world.is(thing, kinds::THING) && world.room_of(thing) == room && is_exposed() || is_door())
    {
        refuse!(world, NotHere, thing);
    }
    Ok(())
}

/// Refuses a thing that is absent, held by another or, in a fight, beyond the handling distance.
pub(super) fn check_reach(cx: &Cx<'_>, actor: Id, thing: Id, verb: Verb) -> Attempt<()> {
    check_present(cx, actor, thing)?;
    let world = &*cx.world;
    let owner = world.surroundings(thing).find(|&holder| world.is(holder, kinds::CREATURE));
    if let Some(owner) = owner.filter(|&owner| owner != actor && verb != Verb::Request) {
        refuse!(world, HeldByAnother, owner, thing);
    }
    let distance = world.distance(actor, thing);
    if distance > Ruleset::for_turn(world, actor).handling_distance()
        && world.features(actor).has_ranges
        && world.is_opposed(actor)
    {
        refuse!(world, OutOfReach, thing, distance);
    }
    Ok(())
}

pub(super) fn walk_up(cx: &mut Cx<'_>, actor: Id, thing: Id, verb: Verb) -> Attempt<()> {
    check_reach(cx, actor, thing, verb)?;
    Ruleset::for_turn(cx.world, actor).walk_up_to(cx.world, actor, thing);
    Ok(())
}
