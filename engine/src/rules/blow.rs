//! Rolling a blow and applying it: hits, criticals, fumbles and gains in the player's skill.

use super::multiplier::{UNSCALED, scale_damage};
use super::odds;
use super::resistance::{self, DamageType};
use super::{
    Action, Blow, Cause, Cost, Cx, HandlerResult, Harm, Hook, Outcome, Verb, action, ammo,
    blow_report, harm, items, stacks,
};
use crate::dice::{Dice, round};
use crate::event::One;
use crate::format::Switch;
use crate::model::{Field, Id, Msg, key};
use crate::world::{World, bonuses};

/// From farther than this, a weapon that can be thrown is.
const ARMS_LENGTH: i32 = 1;

impl Blow {
    #[inline]
    pub(super) fn is_thrown(&self, world: &World) -> bool {
        self.distance > ARMS_LENGTH
            && self.weapon.is_some_and(|weapon| world.get(weapon, key::THROWN))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    Ordinary,
    Critical,
}

/// Rolls a blow to hit, and applies the hit or the miss.
pub(super) fn strike(cx: &mut Cx<'_>, blow: &Blow) -> Outcome {
    let redirected;
    let mut blow = blow;
    if cx.has_handler(Hook::Blow) {
        let Some(allowed) = ask_before_blow(cx, blow)? else { return Ok(()) };
        redirected = allowed;
        blow = &redirected;
    }
    let (chance, critical_odds) = odds::chance_to_hit(cx, blow, |_, _| {})?;
    let target_was_at =
        if blow.distance > ARMS_LENGTH { cx.world.position(blow.defender) } else { 0 };
    let roll = cx.dice().percent();
    emit!(cx, TraceBlow, blow.attacker, blow.defender, roll, chance);
    if let Some(weapon) = blow.weapon {
        ammo::spend_round(cx, blow.attacker, weapon);
    }
    if roll <= chance {
        resolve_hit(
            cx,
            blow,
            if roll <= critical_odds { Force::Critical } else { Force::Ordinary },
        )?;
    } else {
        resolve_miss(cx, blow, roll)?;
    }
    let Some(weapon) = blow.weapon else { return Ok(()) };
    if blow.is_thrown(cx.world) {
        land(cx, blow, weapon, target_was_at);
    }
    ammo::finish_shot(cx, blow.attacker, weapon)
}

/// Lets scripts cancel a blow, or give it to another creature.
#[inline(never)]
fn ask_before_blow(cx: &mut Cx<'_>, blow: &Blow) -> Outcome<Option<Blow>> {
    let answer = cx.ask(Hook::Blow, blow.event_fields(cx.world))?;
    let defender = answer.and_then(|event| event.get("defender").id());
    // Whoever steps in takes the blow as it was aimed, at the same range.
    let defender =
        defender.filter(|&defender| cx.world.together(blow.attacker, defender) && !cx.is_over());
    Ok(defender.map(|defender| Blow { defender, ..*blow }))
}

/// Leaves a thrown weapon where its target stood, unless a fumble has already taken it.
#[cold]
fn land(cx: &mut Cx<'_>, blow: &Blow, weapon: Id, position: i32) {
    if cx.world.holder(weapon) == Some(blow.attacker) {
        let weapon = stacks::split_off(cx.world, weapon, 1);
        items::set_down(cx, weapon, blow.attacker);
        cx.world.set(weapon, key::POSITION, position);
        if cx.world.together(blow.attacker, blow.defender) {
            emit!(cx, Lands, weapon, One(blow.defender));
        }
    }
}

fn resolve_hit(cx: &mut Cx<'_>, blow: &Blow, force: Force) -> Outcome {
    let multiplier = odds::multiplier(cx, blow, |_, _| {})?;
    let is_critical = force == Force::Critical;
    let cause = Cause::Attack { blow: *blow, is_critical };
    let harm = Harm {
        victim: blow.defender,
        attacker: Some(blow.attacker),
        cause,
        damage_type: None,
        amount: 0,
    };
    let damage = if cx.may_adjust_harm || is_critical && cx.has_handler(Hook::Critical) {
        deal_by_type(cx, blow, harm, multiplier, force)?
    } else {
        let amount = roll_damage(cx, blow.dice(cx.world), multiplier, blow.defender, force);
        harm::deal(cx, Harm { amount, ..harm })?
    };
    if let (Id::PLAYER, Some(weapon)) = (blow.attacker, blow.weapon)
        && cx.dice().die(4) == 1
    {
        improve_skills(cx, weapon);
    }
    if !cx.has_handler(Hook::Hit) {
        return Ok(());
    }
    let outcome = [damage.into(), is_critical.into()];
    harm::raise_about(
        cx,
        Hook::Hit,
        blow.defender,
        blow.event_fields(cx.world).into_iter().chain(outcome),
    )
}

/// Rolls and deals a hit that may have types of damage, or a critical that scripts decide.
#[inline(never)]
fn deal_by_type(
    cx: &mut Cx<'_>,
    blow: &Blow,
    harm: Harm,
    multiplier: i64,
    force: Force,
) -> Outcome<i32> {
    let source = blow.weapon.unwrap_or(blow.attacker);
    let damage_type = DamageType::of(cx.world, source);
    let dice = blow.dice(cx.world);
    let amount = match scripted_critical(cx, blow, force, dice, damage_type)? {
        Some(fixed) => roll_against_armor(cx, fixed, multiplier, cx.world.armor(blow.defender)),
        None => roll_damage(cx, dice, multiplier, blow.defender, force),
    };
    let mut extras = Vec::new();
    for (damage_type, dice) in resistance::extra_damage(cx.world, source) {
        let dice = scripted_critical(cx, blow, force, dice, damage_type)?.unwrap_or(dice);
        extras.push((damage_type, roll_against_armor(cx, dice, multiplier, 0)));
    }
    harm::deal_with_extras(cx, Harm { damage_type, amount, ..harm }, &extras)
}

/// What a `critical` handler says that these dice come to, as dice that always roll it.
fn scripted_critical(
    cx: &mut Cx<'_>,
    blow: &Blow,
    force: Force,
    dice: Dice,
    damage_type: Option<DamageType>,
) -> Outcome<Option<Dice>> {
    if force != Force::Critical || !cx.has_handler(Hook::Critical) {
        return Ok(None);
    }
    let name = damage_type.map(|damage_type| damage_type.name(cx.world));
    let fields = blow.event_fields(cx.world).into_iter().chain([dice.into(), name.into()]);
    let answer = cx.ask(Hook::Critical, fields)?;
    Ok(answer
        .and_then(|event| event.get("amount").int())
        .map(|amount| Dice::new(0, 0).plus(amount)))
}

fn resolve_miss(cx: &mut Cx<'_>, blow: &Blow, roll: i32) -> Outcome {
    cx.log.score(blow.score(None));
    let is_fumble = roll > 100 - cx.world.get(Id::ADVENTURE, key::FUMBLE_ODDS);
    // A routine's weapon that is not carried is a tail or a claw, which cannot be dropped.
    let fumbled =
        blow.weapon.filter(|&weapon| is_fumble && cx.world.holder(weapon) == Some(blow.attacker));
    match fumbled {
        Some(weapon) => fumble(cx, blow, weapon)?,
        None if cx.log.is_muted => {}
        None => announce_miss(cx, blow),
    }
    let outcome = || [0.into(), fumbled.is_some().into()];
    cx.raise(Hook::Miss, |world| blow.event_fields(world).into_iter().chain(outcome())).map(drop)
}

#[inline(never)]
fn announce_miss(cx: &mut Cx<'_>, blow: &Blow) {
    if !cx.log.is_muted {
        blow_report::log(cx, blow, Msg::Miss, None);
        emit!(cx, Miss, One(blow.attacker), One(blow.defender));
    }
}

#[inline(always)]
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

#[inline(always)]
fn roll_against_armor(cx: &mut Cx<'_>, dice: Dice, multiplier: i64, armor: i32) -> i32 {
    let scaled = scale_damage(cx.dice().roll(dice), multiplier);
    (scaled - i64::from(armor)).clamp(0, i32::MAX.into()) as i32
}

#[cold]
#[inline(never)]
fn fumble(cx: &mut Cx<'_>, blow: &Blow, weapon: Id) -> Outcome {
    if cx.raise(Hook::Fumble, |world| blow.event_fields(world))? != HandlerResult::Proceed {
        announce_miss(cx, blow);
        return Ok(());
    }
    let who = blow.attacker;
    let dice = cx.world.damage_dice(weapon);
    let roll = cx.dice().percent();
    emit!(cx, TraceFumble, roll);
    emit!(cx, Fumble, One(who), weapon);
    match roll {
        ..=40 => {}
        41..=80 => drop_fumbled(cx, who, weapon)?,
        81..=95 if cx.world.get(weapon, key::MAGIC) => emit!(cx, Sparks, weapon),
        81..=90 => damage_weapon(cx, weapon, dice),
        91..=95 => {
            break_weapon(cx, weapon);
            if cx.dice().die(2) == 1 {
                let force = if cx.dice().die(5) == 1 { Force::Critical } else { Force::Ordinary };
                hit_self(cx, who, weapon, force)?;
            }
        }
        96..=99 => hit_self(cx, who, weapon, Force::Ordinary)?,
        _ => hit_self(cx, who, weapon, Force::Critical)?,
    }
    Ok(())
}

fn drop_fumbled(cx: &mut Cx<'_>, who: Id, weapon: Id) -> Outcome {
    let let_fall = |cx: &mut Cx<'_>| {
        emit!(cx, Dropped, One(who), weapon);
        items::set_down(cx, weapon, who);
        Ok(Cost::Turn)
    };
    let dropped = match cx.world.model.format.has(Switch::FumblesRaiseDrop) {
        true => action::with_events(cx, who, &Action::on(Verb::Drop, weapon), let_fall),
        false => let_fall(cx),
    };
    super::monster::cost_if_done(dropped).map(drop)
}

/// Takes one side off a weapon's dice, or one point off fixed damage. Breaks it if none can go.
fn damage_weapon(cx: &mut Cx<'_>, weapon: Id, dice: Dice) {
    let worn = match dice {
        Dice { count: 0, bonus: 2.., .. } => Dice { bonus: dice.bonus - 1, ..dice },
        Dice { sides: 2.., .. } => Dice { sides: dice.sides - 1, ..dice },
        _ => return break_weapon(cx, weapon),
    };
    let weapon = stacks::split_off(cx.world, weapon, 1);
    cx.world.set(weapon, key::DAMAGE, worn);
    emit!(cx, WeaponDamaged, weapon);
}

fn break_weapon(cx: &mut Cx<'_>, weapon: Id) {
    let weapon = stacks::split_off(cx.world, weapon, 1);
    emit!(cx, WeaponBroke, weapon);
    cx.world.relocate(weapon, None);
}

fn hit_self(cx: &mut Cx<'_>, who: Id, weapon: Id, force: Force) -> Outcome {
    let amount = roll_damage(cx, cx.world.damage_dice(weapon), UNSCALED, who, force);
    let damage_type = DamageType::of(cx.world, weapon);
    harm::deal(
        cx,
        Harm {
            victim: who,
            attacker: Some(who),
            cause: Cause::Fumble { weapon },
            damage_type,
            amount,
        },
    )
    .map(drop)
}

pub(super) fn intellect_bonus(cx: &Cx<'_>) -> i32 {
    2 * (bonuses::statistic(cx.world, Id::PLAYER, key::INTELLECT) - 13)
}

#[inline(never)]
fn improve_skills(cx: &mut Cx<'_>, weapon: Id) {
    let bonus = intellect_bonus(cx);
    let (field, skill) = odds::skill_with(cx.world, weapon);
    if cx.dice().percent() + bonus > skill && skill < 122 {
        cx.world.set_value(Id::PLAYER, field, (skill + 2).min(122));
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
