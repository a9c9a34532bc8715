//! Changing weapon by choice, and getting one back after losing it.

use super::{cost_if_done, focus, took_turn};
use crate::dice::Stream;
use crate::model::{Coded, Field, Id, RearmCode, Ruleset, System, TravelCode, Value, key, kinds};
use crate::rules::movement::{self, toward};
use crate::rules::{Action, Cost, Cx, Outcome, Verb, action, monster, pick, resistance, with_dice};
use crate::world::{World, things};

/// Changes a monster's weapon by its code, if its rearm roll passes. Returns whether that took the
/// turn.
#[inline(always)]
pub(in crate::rules) fn reconsider_weapon(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    match cx.world.get(who, key::REARM_CODE) {
        Some(RearmCode::None) => Ok(false),
        _ => choose_weapon(cx, who),
    }
}

#[inline(never)]
fn choose_weapon(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let code = cx.world.value(who, Field::REARM_CODE);
    let Some(current) = cx.world.readied(who) else { return Ok(false) };
    let built_in = RearmCode::of(&code);
    let focus = focus::current(cx, who);
    let lacks_focus = built_in == Some(RearmCode::BestForRange) && focus.is_none();
    if lacks_focus || !monster::is_triggered(cx, who, System::Rearm) {
        return Ok(false);
    }
    let chosen = match built_in {
        Some(code) => with_dice(cx.world, |world, dice| {
            weapon_for_code(code, world, who, current, focus, dice)
        }),
        None => {
            let weapons = Value::list(weapons_within(cx.world, who, 0).map(Value::from));
            monster::ask_tactic(cx, who, System::Rearm, &code, weapons)?.id()
        }
    };
    let chosen = chosen.unwrap_or(current);
    emit!(cx, TraceRearm, who, code, chosen);
    Ok(chosen != current && took_turn(action::act(cx, who, &Action::on(Verb::Ready, chosen)))?)
}

/// Returns the weapon that a disarmed monster goes for: its own, else the nearest, else the
/// strongest.
pub(in crate::rules) fn weapon_to_recover(cx: &Cx<'_>, who: Id) -> Option<Id> {
    let world = &*cx.world;
    let own = world.get(who, key::LOST_WEAPON).filter(|_| world.readied(who).is_none())?;
    let is_immobile = world.get(who, key::TRAVEL_CODE) == Some(TravelCode::None)
        || world.get(who, key::MAX_TRAVEL_RANGE) == 0;
    let lane = Ruleset::for_turn(world, who).movement_bounds(world, who);
    let is_past_an_opponent = |weapon| {
        lane.is_some_and(|(left, right)| !(left - 1..=right + 1).contains(&world.position(weapon)))
    };
    let preference =
        |&weapon: &Id| (weapon != own, distance_to(world, who, weapon), -worth(world, who, weapon));
    weapons_within(world, who, if is_immobile { 0 } else { i32::MAX })
        .filter(|&weapon| !is_past_an_opponent(weapon))
        .min_by_key(preference)
}

/// Makes a disarmed monster walk to a weapon and ready it. Returns whether that took the turn.
#[inline]
pub(in crate::rules) fn recover_weapon(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let stats = cx.world.stats(who);
    let is_disarmed = stats.weapon.is_none() && stats.lost_weapon.is_some();
    if is_disarmed { fetch_weapon(cx, who) } else { Ok(false) }
}

#[cold]
fn fetch_weapon(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let Some(weapon) = weapon_to_recover(cx, who) else { return Ok(false) };
    let world = &*cx.world;
    let must_walk = world.is_opposed(who) && distance_to(world, who, weapon) > 0;
    emit!(cx, TraceFetches, who, weapon);
    if must_walk {
        let travel = movement::roll_travel(cx, who);
        let to = toward(cx.world, who, weapon, travel);
        if travel == 0 {
            return Ok(true);
        }
        match cost_if_done(movement::travel_to(cx, who, to, weapon, travel))? {
            Some(Cost::Free) => {}
            moved => return Ok(moved.is_some()),
        }
    }
    took_turn(action::perform(cx, who, &Action::on(Verb::Ready, weapon)))
}

fn weapon_for_code(
    code: RearmCode,
    world: &World,
    who: Id,
    current: Id,
    focus: Option<Id>,
    dice: &mut Stream,
) -> Option<Id> {
    let weapons = weapons_within(world, who, 0);
    match code {
        RearmCode::None => None,
        RearmCode::Random => pick(dice, weapons),
        RearmCode::Strongest => {
            let best = weapons.min_by_key(|&weapon| -worth(world, who, weapon))?;
            (worth(world, who, best) > worth(world, who, current)).then_some(best)
        }
        RearmCode::BestForRange => {
            let distance = world.distance(who, focus?);
            let range_gap = |weapon| match world.reach(who, Some(weapon)) {
                reach if reach.allows(distance) => reach.gap(distance).abs(),
                _ => i32::MAX,
            };
            let best =
                weapons.min_by_key(|&weapon| (range_gap(weapon), -worth(world, who, weapon)))?;
            (range_gap(best) < range_gap(current)).then_some(best)
        }
    }
}

/// Returns the loaded weapons that `who` carries, then those on the floor within `varns`.
fn weapons_within(world: &World, who: Id, varns: i32) -> impl Iterator<Item = Id> + Clone {
    let floor = world.room_of(who).map_or(&[][..], |room| world.items(room));
    let can_take = move |&item: &Id| {
        !world.get(item, key::FIXED)
            && !things::is_concealed(world, item)
            && distance_to(world, who, item) <= varns
    };
    let all = world.items(who).iter().copied().chain(floor.iter().copied().filter(can_take));
    all.filter(|&item| {
        world.is(item, kinds::WEAPON) && !world.has(item, Field::DISGUISES) && world.is_loaded(item)
    })
}

fn distance_to(world: &World, who: Id, item: Id) -> i32 {
    if world.features(who).has_ranges { world.distance(who, item) } else { 0 }
}

/// Ranks a weapon by its mean damage, allowing for the resistance of whoever the monster is fighting.
fn worth(world: &World, who: Id, weapon: Id) -> i64 {
    let mean = doubled_mean_damage(world, weapon) as f64 / 2.0;
    let focus = world.get(who, key::FOCUS).filter(|&focus| world.opposes(who, focus));
    let opponent = focus.or_else(|| world.nearest_opponent(who));
    (100.0
        * opponent
            .map_or(mean, |opponent| resistance::mean_from(world, weapon, opponent, mean, 1.0)))
        as i64
}

pub fn doubled_mean_damage(world: &World, weapon: Id) -> i64 {
    world.damage_dice(weapon).doubled_mean()
}
