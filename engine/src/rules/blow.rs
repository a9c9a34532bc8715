//! Rolling a blow and applying it: hits, criticals, fumbles and gains in the player's skill.

use super::multiplier::{UNSCALED, scale_damage};
use super::odds::{self, skill_key};
use super::{Blow, Cause, Cx, Harm, Hook, Outcome, ammo, harm, items};
use crate::dice::{Dice, round};
use crate::event::One;
use crate::model::{Field, Id, key};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    Ordinary,
    Critical,
}

/// Rolls a blow to hit, and applies the hit or the miss.
pub(super) fn strike(cx: &mut Cx<'_>, blow: &Blow) -> Outcome {
    let chance = odds::chance_to_hit(cx, blow, |_, _| {})?;
    let roll = cx.dice().percent();
    emit!(cx, TraceBlow, blow.attacker, blow.defender, roll, chance);
    if let Some(weapon) = blow.weapon {
        ammo::spend_round(cx, blow.attacker, weapon);
    }
    if roll <= chance {
        resolve_hit(cx, blow, if roll <= 4 { Force::Critical } else { Force::Ordinary })?;
    } else {
        resolve_miss(cx, blow, roll)?;
    }
    blow.weapon.map_or(Ok(()), |weapon| ammo::finish_shot(cx, blow.attacker, weapon))
}

fn resolve_hit(cx: &mut Cx<'_>, blow: &Blow, force: Force) -> Outcome {
    let multiplier = odds::multiplier(cx, blow, |_, _| {})?;
    let damage = roll_damage(cx, blow.dice(cx.world), multiplier, blow.defender, force);
    let is_critical = force == Force::Critical;
    harm::deal(
        cx,
        Harm {
            victim: blow.defender,
            attacker: Some(blow.attacker),
            cause: Cause::Attack { blow: *blow, is_critical },
            amount: damage,
        },
    )?;
    if let (Id::PLAYER, Some(weapon)) = (blow.attacker, blow.weapon)
        && cx.dice().die(4) == 1
    {
        improve_skills(cx, weapon);
    }
    let outcome = || [damage.into(), is_critical.into()];
    cx.raise(Hook::Hit, |world| blow.event_fields(world).into_iter().chain(outcome())).map(drop)
}

fn resolve_miss(cx: &mut Cx<'_>, blow: &Blow, roll: i32) -> Outcome {
    cx.log.score(blow.score(None));
    let fumbled = blow.weapon.filter(|_| roll >= 97);
    match fumbled {
        Some(weapon) => fumble(cx, blow, weapon)?,
        None => emit!(cx, Miss, One(blow.attacker), One(blow.defender)),
    }
    let outcome = || [0.into(), fumbled.is_some().into()];
    cx.raise(Hook::Miss, |world| blow.event_fields(world).into_iter().chain(outcome())).map(drop)
}

#[inline]
fn roll_damage(cx: &mut Cx<'_>, dice: Dice, multiplier: i64, victim: Id, force: Force) -> i32 {
    match force {
        Force::Ordinary => roll_against_armor(cx, dice, multiplier, cx.world.armor(victim)),
        Force::Critical => roll_critical_damage(cx, dice, multiplier, victim),
    }
}

#[cold]
fn roll_critical_damage(cx: &mut Cx<'_>, dice: Dice, multiplier: i64, victim: Id) -> i32 {
    let roll = cx.dice().percent();
    emit!(cx, TraceCritical, roll);
    let halves = match roll {
        ..=49 => return roll_against_armor(cx, dice, multiplier, 0),
        50..=85 => 3,
        86..=95 => 5,
        96..=99 => 7,
        _ => return (cx.world.health(victim) - 2).max(0),
    };
    let sides = round(dice.sides as i32 * halves, 2) as u32;
    roll_against_armor(cx, Dice { sides, ..dice }, multiplier, cx.world.armor(victim))
}

#[inline]
fn roll_against_armor(cx: &mut Cx<'_>, dice: Dice, multiplier: i64, armor: i32) -> i32 {
    let scaled = scale_damage(cx.dice().roll(dice), multiplier);
    (scaled - i64::from(armor)).clamp(0, i32::MAX.into()) as i32
}

#[cold]
#[inline(never)]
fn fumble(cx: &mut Cx<'_>, blow: &Blow, weapon: Id) -> Outcome {
    let who = blow.attacker;
    let dice = blow.dice(cx.world);
    let roll = cx.dice().percent();
    emit!(cx, TraceFumble, roll);
    emit!(cx, Fumble, One(who), weapon);
    match roll {
        ..=40 => {}
        41..=80 => {
            emit!(cx, Dropped, One(who), weapon);
            items::set_down(cx, weapon, who);
        }
        81..=95 if cx.world.get(weapon, key::MAGIC) => emit!(cx, Sparks, weapon),
        81..=90 => damage_weapon(cx, weapon, dice),
        91..=95 => {
            break_weapon(cx, weapon);
            if cx.dice().die(2) == 1 {
                let force = if cx.dice().die(5) == 1 { Force::Critical } else { Force::Ordinary };
                hit_self(cx, who, dice, force)?;
            }
        }
        96..=99 => hit_self(cx, who, dice, Force::Ordinary)?,
        _ => hit_self(cx, who, dice, Force::Critical)?,
    }
    Ok(())
}

/// Takes one side off a weapon's dice, or one point off fixed damage. Breaks it if none can go.
fn damage_weapon(cx: &mut Cx<'_>, weapon: Id, dice: Dice) {
    let worn = match dice {
        Dice { count: 0, bonus: 2.., .. } => Dice { bonus: dice.bonus - 1, ..dice },
        Dice { sides: 2.., .. } => Dice { sides: dice.sides - 1, ..dice },
        _ => return break_weapon(cx, weapon),
    };
    cx.world.set(weapon, key::DAMAGE, worn);
    emit!(cx, WeaponDamaged, weapon);
}

fn break_weapon(cx: &mut Cx<'_>, weapon: Id) {
    emit!(cx, WeaponBroke, weapon);
    cx.world.relocate(weapon, None);
}

fn hit_self(cx: &mut Cx<'_>, who: Id, dice: Dice, force: Force) -> Outcome {
    let amount = roll_damage(cx, dice, UNSCALED, who, force);
    harm::deal(cx, Harm { victim: who, attacker: Some(who), cause: Cause::Fumble, amount })
}

pub(super) fn intellect_bonus(cx: &Cx<'_>) -> i32 {
    2 * (cx.world.get(Id::PLAYER, key::INTELLECT) - 13)
}

#[inline(never)]
fn improve_skills(cx: &mut Cx<'_>, weapon: Id) {
    let bonus = intellect_bonus(cx);
    let key = skill_key(cx.world.get(weapon, key::WEAPON_TYPE));
    let skill = cx.world.get(Id::PLAYER, key);
    if cx.dice().percent() + bonus > skill && skill < 122 {
        cx.world.set(Id::PLAYER, key, (skill + 2).min(122));
        emit!(cx, SkillRose, cx.world.value(weapon, Field::WEAPON_TYPE));
    }
    let burden = cx.world.burden(Id::PLAYER);
    let expertise = cx.world.get(Id::PLAYER, key::EXPERTISE);
    let most = burden.min(100);
    if expertise < most && cx.dice().die(burden) + round(burden * bonus, 100) > expertise {
        cx.world.set(Id::PLAYER, key::EXPERTISE, (expertise + 2).min(most));
        emit!(cx, ExpertiseRose);
    }
}
