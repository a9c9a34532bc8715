//! A monster's blows for the round.

use std::iter;

use smallvec::SmallVec;

use super::routine;
use crate::model::{Id, Stats, key, kinds};
use crate::rules::{Blow, Cx, Outcome, attack, monster};
use crate::world::World;

const MOST_ACTING: i32 = 5;

/// Strikes every blow of every acting member. With `aimed`, all go to that target, and they stop
/// once it is gone.
#[inline(always)]
pub(in crate::rules) fn strike_with_all_members(
    cx: &mut Cx<'_>,
    who: Id,
    aimed: Option<Id>,
) -> Outcome {
    let &Stats { fights, count, weapon, .. } = cx.world.stats(who);
    let attacks = cx.world.attacks(who);
    if count > 1 || !fights || cx.world.fight_data(who).derived.traits.has_routine {
        return strike_as_group(cx, who, attacks, aimed);
    }
    strike_with_member(cx, who, weapon.filter(|&weapon| cx.world.is_loaded(weapon)), attacks, aimed)
}

/// The same, for a monster that is too close to use its readied weapon. Each member whose weapon
/// reaches nobody strikes without it.
#[inline(never)]
pub(in crate::rules) fn strike_unarmed(cx: &mut Cx<'_>, who: Id, aimed: Option<Id>) -> Outcome {
    let world = &*cx.world;
    let reaches = |&weapon: &Id| {
        let mut targets = world.opponents(who).filter(|&other| aimed.is_none_or(|id| id == other));
        targets.any(|other| Blow::new(world, who, other, Some(weapon)).is_legal())
    };
    if routine::weapons(world, who).iter().any(reaches) {
        return strike_with_all_members(cx, who, aimed);
    }
    let mut weapons = members_weapons(world, who);
    weapons.iter_mut().for_each(|weapon| *weapon = weapon.filter(reaches));
    let attacks = world.attacks(who);
    weapons.into_iter().try_for_each(|weapon| strike_with_member(cx, who, weapon, attacks, aimed))
}

pub fn acting_members(world: &World, who: Id) -> i32 {
    world.members(who).min(MOST_ACTING)
}

/// Returns each acting member's weapon: the readied one, then the spares, then none. The list is
/// made in advance, so that losing a weapon in mid-round does not reassign the others.
pub fn members_weapons(world: &World, who: Id) -> SmallVec<[Option<Id>; MOST_ACTING as usize]> {
    let readied = world.readied(who);
    let spares = world.items(who).iter().copied().filter(|&item| {
        world.is(item, kinds::WEAPON) && Some(item) != readied && world.is_loaded(item)
    });
    let first = readied.filter(|&weapon| world.is_loaded(weapon));
    let weapons = iter::once(first).chain(spares.map(Some)).chain(iter::repeat(None));
    let strikes = world.get(who, key::FIGHTS) && world.attacks(who) != 0;
    weapons.take(if strikes { acting_members(world, who) as usize } else { 0 }).collect()
}

#[inline(never)]
fn strike_as_group(cx: &mut Cx<'_>, who: Id, attacks: i32, aimed: Option<Id>) -> Outcome {
    if cx.world.fight_data(who).derived.traits.has_routine && cx.world.get(who, key::FIGHTS) {
        return (0..acting_members(cx.world, who)).try_for_each(|_| strike_routine(cx, who, aimed));
    }
    members_weapons(cx.world, who)
        .into_iter()
        .try_for_each(|weapon| strike_with_member(cx, who, weapon, attacks, aimed))
}

/// One member's blow with each weapon of the routine that has a target in range. If none has,
/// it may still strike with a readied weapon that is not in the routine.
fn strike_routine(cx: &mut Cx<'_>, who: Id, aimed: Option<Id>) -> Outcome {
    let mut target = aimed;
    let mut has_struck = false;
    for weapon in routine::weapons(cx.world, who) {
        // An earlier blow may have dropped it, or ended the fight.
        if !monster::is_fighting(cx, who) || !routine::weapons(cx.world, who).contains(&weapon) {
            continue;
        }
        let is_in_range = |&target: &Id| {
            cx.world.together(who, target)
                && Blow::new(cx.world, who, target, Some(weapon)).is_legal()
        };
        let mut chosen = target.filter(is_in_range);
        if chosen.is_none()
            && aimed.is_none()
            && cx.world.opponents(who).any(|other| is_in_range(&other))
        {
            chosen = cx.world.ruleset(who).choose_target(cx, who, Some(weapon), None);
        }
        if let Some(chosen) = chosen {
            (target, has_struck) = (Some(chosen), true);
            attack::perform_blow(cx, &Blow::new(cx.world, who, chosen, Some(weapon)))?;
        }
    }
    match cx.world.readied(who) {
        Some(other) if !has_struck && !routine::weapons(cx.world, who).contains(&other) => {
            strike_with_member(cx, who, Some(other), 1, aimed)
        }
        _ => Ok(()),
    }
}

#[inline(always)]
fn strike_with_member(
    cx: &mut Cx<'_>,
    who: Id,
    weapon: Option<Id>,
    attacks: i32,
    aimed: Option<Id>,
) -> Outcome {
    let mut last_target = None;
    for _ in 0..attacks.abs() {
        let has_weapon = weapon.is_none_or(|weapon| {
            cx.world.get(weapon, key::LOCATION) == Some(who) && cx.world.is_loaded(weapon)
        });
        if !has_weapon || !monster::is_fighting(cx, who) {
            break;
        }
        let target = match aimed {
            Some(target) => cx.world.together(who, target).then_some(target),
            None => {
                let previous = last_target.filter(|_| attacks > 0);
                cx.world.ruleset(who).choose_target(cx, who, weapon, previous)
            }
        };
        let Some(target) = target else { break };
        last_target = Some(target);
        attack::perform_blow(cx, &Blow::new(cx.world, who, target, weapon))?;
    }
    Ok(())
}
