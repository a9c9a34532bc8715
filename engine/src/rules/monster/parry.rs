//! How each parry code moves a monster's parry.

use super::targets::acting_members;
use super::took_turn;
use crate::dice::{Stream, round};
use crate::model::{Coded, Field, Id, ParryCode, System, Value, key, kinds};
use crate::rules::{Cx, Outcome, monster, movement, with_dice};
use crate::world::{World, light, space};

/// Changes a monster's parry by its code, if its parry roll passes. Returns whether that took the
/// turn.
#[inline(always)]
pub(in crate::rules) fn reconsider(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let varies = cx.world.get(who, key::PARRY_CODE) != Some(ParryCode::NeverVaries);
    if varies && monster::is_triggered(cx, who, System::Parry) {
        choose_parry(cx, who)
    } else {
        Ok(false)
    }
}

#[inline(never)]
fn choose_parry(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let code = cx.world.value(who, Field::PARRY_CODE);
    let current = cx.world.get(who, key::PARRY);
    let wanted = match ParryCode::of(&code) {
        Some(code) => with_dice(cx.world, |world, dice| parry_for_code(code, world, who, dice)),
        None => {
            monster::ask_tactic(cx, who, System::Parry, &code, Value::Nil)?.int().unwrap_or(current)
        }
    };
    let wanted = wanted.clamp(0, 100);
    emit!(cx, TraceParry, who, code, current, wanted);
    Ok(wanted != cx.world.get(who, key::PARRY)
        && took_turn(movement::change_parry(cx, who, wanted))?)
}

/// Returns someone's parry to its out-of-combat value: the preferred one, or a monster's initial
/// one.
pub(in crate::rules) fn reset(cx: &mut Cx<'_>, who: Id) {
    match cx.world.get(who, key::PREFERRED_PARRY) {
        Some(preferred) => cx.world.set(who, key::PARRY, preferred),
        None if cx.world.is(who, kinds::MONSTER) => cx.world.revert(who, Field::PARRY),
        None => {}
    }
}

#[inline(never)]
pub(in crate::rules) fn reset_all_in_room(cx: &mut Cx<'_>) {
    let room = cx.world.here();
    for place in 0..cx.world.creatures(room).len() {
        reset(cx, cx.world.creatures(room)[place]);
    }
}

fn parry_for_code(code: ParryCode, world: &World, who: Id, dice: &mut Stream) -> i32 {
    let parry_of = |id| world.get(id, key::PARRY);
    let hardiness_of = |id| world.hardiness(id);
    let initial = world.initial_parry(who);
    let current = parry_of(who);
    let mut distances = world.opponents(who).map(|other| world.distance(who, other));
    match code {
        ParryCode::NeverVaries => current,
        ParryCode::Random => dice.between(0, 100),
        ParryCode::OffenseToDefense => {
            initial.max(round(100 * world.get(who, key::WOUNDS), hardiness_of(who)))
        }
        ParryCode::DefenseToOffense => {
            initial.min(round(100 * world.health(who), hardiness_of(who)))
        }
        ParryCode::TrendToPreferred if dice.die(5) == 5 => dice.between(current - 20, current + 20),
        ParryCode::TrendToPreferred => match round(3 * (initial - current), 10) {
            0 => current + (initial - current).signum(),
            step => current + step,
        },
        ParryCode::MirrorPlayer => parry_of(Id::PLAYER),
        ParryCode::CounterPlayer => 100 - parry_of(Id::PLAYER),
        ParryCode::Alternating => 100 - current,
        ParryCode::CrowdAware => {
            let crowd: i32 = world.opponents(who).map(|id| acting_members(world, id)).sum();
            initial + 10 * (crowd - 1)
        }
        ParryCode::RangeDependent => match distances.min() {
            Some(..=3) => 20,
            Some(4..=15) => 50,
            _ => 80,
        },
        ParryCode::ProgressivelyAggressive => current - 5,
        ParryCode::CoordinatedTeam => match world.allies(who).count() as i32 {
            0 => initial,
            allies => 100 - round(world.allies(who).map(parry_of).sum(), allies),
        },
        ParryCode::AbilityDependent => {
            let reach = world.reach(who, world.readied(who));
            if distances.any(|distance| reach.allows(distance)) { initial } else { 100 - initial }
        }
        ParryCode::EnvironmentDependent => {
            initial
                + 5 * space::walls_beside(world, who)
                + 20 * i32::from(!light::is_lit(world, world.here()))
        }
        ParryCode::PackMentality => {
            let leader = world.allies(who).min_by_key(|&ally| -hardiness_of(ally));
            leader
                .filter(|&leader| hardiness_of(leader) > hardiness_of(who))
                .map_or(initial, parry_of)
        }
    }
}
