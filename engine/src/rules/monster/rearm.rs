//! Changing weapon by choice, and going to get one.

use smallvec::SmallVec;

use super::{arming, cornered, cost_if_done, focus, readying, took_turn};
use crate::dice::Stream;
use crate::format::Switch;
use crate::model::{Coded, Field, Id, RearmCode, Ruleset, System, TravelCode, Value, key, kinds};
use crate::rules::movement::{self, toward};
use crate::rules::{
    Action, Cost, Cx, Outcome, Verb, action, can_wield, monster, pick, resistance, with_dice,
};
use crate::world::{World, things};

/// The turns for which a built-in code keeps the weapon that it has changed to.
const TURNS_KEPT: i32 = 2;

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
    let must_pay = built_in.is_some() && cx.world.model.format.has(Switch::WeaponChangesMustPay);
    if must_pay && keeps_new_weapon(cx.world, who, current)
        || lacks_focus
        || !monster::is_triggered(cx, who, System::Rearm)
    {
        return Ok(false);
    }
    let chosen = match built_in {
        Some(code) => {
            let mut weapons: SmallVec<[Id; 4]> = weapons_within(cx.world, who, 0).collect();
            if must_pay {
                weapons.retain(|&mut weapon| would_use(cx, who, code, current, weapon));
            }
            with_dice(cx.world, |world, dice| {
                weapon_for_code(code, world, who, current, focus, &weapons, dice)
            })
        }
        None => {
            let weapons = Value::list(weapons_within(cx.world, who, 0).map(Value::from));
            monster::ask_tactic(cx, who, System::Rearm, &code, weapons)?.id()
        }
    };
    let chosen = chosen.unwrap_or(current);
    emit!(cx, TraceRearm, who, code, chosen);
    let has_changed = chosen != current && took_turn(readying::ready(cx, who, chosen))?;
    if has_changed && must_pay {
        cx.world.set(who, key::REARM_WAIT, TURNS_KEPT);
    }
    Ok(has_changed)
}

/// Counts off a turn with a weapon that was just changed to, and returns whether to keep it. One that
/// every opponent is too close for is not kept.
fn keeps_new_weapon(world: &mut World, who: Id, weapon: Id) -> bool {
    if world.get(who, key::REARM_WAIT) == 0 {
        return false;
    }
    world.add(who, key::REARM_WAIT, -1);
    let least = world.reach(who, Some(weapon)).min;
    world.opponents(who).any(|other| world.distance(who, other) >= least)
}

/// Whether a monster would get to strike with a weapon, rather than lose its turn for nothing.
fn would_use(cx: &Cx<'_>, who: Id, code: RearmCode, current: Id, weapon: Id) -> bool {
    let world = &*cx.world;
    let [held, reach] = [current, weapon].map(|weapon| world.reach(who, Some(weapon)));
    let travels = || {
        !is_immobile(world, who)
            && world.travel_odds(who) > 0
            && world.get(who, key::TRAVEL_TURNS) > 0
    };
    match (code, world.get(who, key::TRAVEL_CODE)) {
        (RearmCode::Random, _) => {
            weapon == current
                || world.opponents(who).any(|other| reach.allows(world.distance(who, other)))
        }
        // Its own next moves would make it change back.
        (RearmCode::BestForRange, Some(TravelCode::Close)) if travels() => {
            reach.optimal_min <= held.optimal_min
        }
        (RearmCode::BestForRange, Some(TravelCode::Open)) if travels() => {
            reach.max >= held.max || !cornered::can_back_off(cx, who, held.min)
        }
        _ => true,
    }
}

/// Whether a monster's rearm code ever gets to choose.
pub(super) fn ever_rearms(world: &World, who: Id) -> bool {
    world.get(who, key::REARM_CODE) != Some(RearmCode::None)
        && world.get(who, key::REARM_ODDS) > 0
        && world.get(who, key::REARM_TURNS) > 0
}

pub(super) fn is_immobile(world: &World, who: Id) -> bool {
    world.get(who, key::TRAVEL_CODE) == Some(TravelCode::None)
        || world.get(who, key::MAX_TRAVEL_RANGE) == 0
}

/// Clears what a monster remembers about weapons, when a fight ends.
pub(in crate::rules) fn reset(world: &mut World, who: Id) {
    world.revert(who, Field::REFUSED_WEAPONS);
    world.revert(who, Field::REARM_WAIT);
}

/// Returns the weapon that an unarmed monster goes for. If it was disarmed, that is its own, else the
/// nearest, else the strongest.
#[inline]
pub(in crate::rules) fn weapon_to_recover(cx: &Cx<'_>, who: Id) -> Option<Id> {
    if may_want_weapon(cx.world, who) { find_weapon(cx, who) } else { None }
}

#[inline(always)]
fn may_want_weapon(world: &World, who: Id) -> bool {
    let stats = world.stats(who);
    stats.weapon.is_none()
        && (stats.lost_weapon.is_some() || stats.rearm_code != Some(RearmCode::None))
}

#[inline(never)]
fn find_weapon(cx: &Cx<'_>, who: Id) -> Option<Id> {
    let world = &*cx.world;
    let lane = Ruleset::for_turn(world, who).movement_bounds(world, who);
    let is_past_an_opponent = |weapon| {
        lane.is_some_and(|(left, right)| !(left - 1..=right + 1).contains(&world.position(weapon)))
    };
    let weapons = weapons_within(world, who, if is_immobile(world, who) { 0 } else { i32::MAX })
        .filter(|&weapon| !is_past_an_opponent(weapon));
    match world.get(who, key::LOST_WEAPON) {
        Some(own) => weapons.min_by_key(|&weapon| {
            (weapon != own, distance_to(world, who, weapon), -worth(world, who, weapon))
        }),
        None if arming::may_arm(world, who) => arming::best_to_fetch(cx, who, weapons),
        None => None,
    }
}

/// Makes an unarmed monster walk to a weapon and ready it. Returns whether that took the turn.
#[inline]
pub(in crate::rules) fn recover_weapon(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    if may_want_weapon(cx.world, who) { fetch_weapon(cx, who) } else { Ok(false) }
}

#[cold]
fn fetch_weapon(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let Some(weapon) = weapon_to_recover(cx, who) else { return Ok(false) };
    let world = &*cx.world;
    let must_walk = world.is_opposed(who) && distance_to(world, who, weapon) > 0;
    if world.get(who, key::LOST_WEAPON).is_some() {
        emit!(cx, TraceFetches, who, weapon);
    } else {
        emit!(cx, TraceRearm, who, cx.world.value(who, Field::REARM_CODE), weapon);
    }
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
    let attempt = action::perform(cx, who, &Action::on(Verb::Ready, weapon));
    readying::note_refusal(cx.world, who, weapon, &attempt);
    took_turn(attempt)
}

fn weapon_for_code(
    code: RearmCode,
    world: &World,
    who: Id,
    current: Id,
    focus: Option<Id>,
    weapons: &[Id],
    dice: &mut Stream,
) -> Option<Id> {
    let weapons = weapons.iter().copied();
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

/// Returns the weapons that `who` could ready: those it carries, then those on the floor within `varns`.
fn weapons_within(world: &World, who: Id, varns: i32) -> impl Iterator<Item = Id> + Clone {
    let floor = world.room_of(who).map_or(&[][..], |room| world.items(room));
    let can_take = move |&item: &Id| {
        !world.get(item, key::FIXED)
            && !things::is_concealed(world, item)
            && distance_to(world, who, item) <= varns
    };
    let all = world.items(who).iter().copied().chain(floor.iter().copied().filter(can_take));
    let can_ready = move |item| {
        !world.model.format.has(Switch::UnarmedFetchWeapons)
            || can_wield(world, who, item) && !readying::was_refused(world, who, item)
    };
    all.filter(move |&item| {
        world.is(item, kinds::WEAPON)
            && !world.has(item, Field::DISGUISES)
            && world.is_loaded(item)
            && can_ready(item)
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
