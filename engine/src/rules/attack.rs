//! The attack action: choosing the weapon, confirming an attack on a non-enemy, and striking.

use super::monster::cost_if_done;
use super::odds::check_band;
use super::{
    Action, Attempt, Blow, Cost, Cx, Hook, Outcome, Stop, Verb, action, aim, ammo, blow,
    containers, fight, movement, out_of_line, people,
};
use crate::event::fact;
use crate::model::{Id, Side, key, kinds};

/// Performs ATTACK. The weapon is `action.item`, which is the actor itself for bare hands.
#[inline(never)]
pub(super) fn perform(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let target = target_or_nearest(cx, actor, action)?;
    let readied = cx.world.readied(actor);
    let weapon = match action.item {
        Some(item) if item == actor => None,
        Some(item) if Some(item) != readied => refuse!(cx.world, NotReadied, item),
        _ => readied,
    };
    if cx.world.is(target, kinds::ITEM) {
        return attack_thing(cx, actor, target, &attack_with(weapon, target));
    }
    let needs_step =
        !movement::has_stepped(cx, actor) && movement::can_step_back(cx, actor, target, weapon);
    if needs_step || cx.has_handler(Hook::Before(Verb::Attack)) {
        let action = Action { confirmed: action.confirmed, ..attack_with(weapon, target) };
        return attack_after_changes(cx, actor, target, &action, needs_step);
    }
    let blow = aim(cx.world, actor, target, weapon)?;
    confirm_attack_on_non_enemy(cx, actor, target, action)?;
    strike_for_turn(cx, blow)?;
    action::finish_action(cx, actor, Verb::Attack, move || attack_with(weapon, target))?;
    Ok(Cost::Turn)
}

/// Attacks after a step back or a `before_attack` handler. Either can change the blow, so it is
/// aimed afterwards.
#[inline(never)]
fn attack_after_changes(
    cx: &mut Cx<'_>,
    actor: Id,
    target: Id,
    action: &Action,
    needs_step: bool,
) -> Attempt {
    let weapon = action.item;
    if !needs_step || weapon.is_some_and(|weapon| !cx.world.is_loaded(weapon)) {
        aim_out_of_line(cx, actor, target, weapon)?;
    }
    confirm_attack_on_non_enemy(cx, actor, target, action)?;
    action::with_events(cx, actor, action, |cx| {
        if needs_step {
            movement::step_back(cx, actor, target);
        }
        strike_for_turn(cx, aim_out_of_line(cx, actor, target, weapon)?)?;
        Ok(Cost::Turn)
    })
}

/// Strikes all of the player's blows for the turn. Anyone else strikes once, since a script asks
/// for one blow at a time.
#[inline(always)]
fn strike_for_turn(cx: &mut Cx<'_>, first: Blow) -> Outcome {
    let Blow { attacker, defender, weapon, .. } = first;
    provoke(cx, attacker, defender);
    let mut left = if attacker == Id::PLAYER { cx.world.attacks(attacker).abs() } else { 1 };
    let mut blow = first;
    while weapon.is_none() || weapon == cx.world.readied(attacker) {
        blow::strike(cx, &blow)?;
        left -= 1;
        if left <= 0 {
            break;
        }
        let Ok(next) = aim_out_of_line(cx, attacker, defender, weapon) else { break };
        blow = next;
    }
    Ok(())
}

/// Strikes one blow that a monster has chosen. The defender must be in its room.
#[inline(always)]
pub(super) fn perform_blow(cx: &mut Cx<'_>, blow: &Blow) -> Outcome {
    let &Blow { attacker, defender, weapon, .. } = blow;
    let is_ready = blow.is_legal() && weapon.is_none_or(|weapon| cx.world.is_loaded(weapon));
    if !is_ready || cx.has_handler(Hook::Before(Verb::Attack)) {
        return perform_blow_with_events(cx, attacker, defender, weapon);
    }
    blow::strike(cx, blow)?;
    action::finish_action(cx, attacker, Verb::Attack, move || attack_with(weapon, defender))
}

/// Raises `before_attack` and then aims the blow again, since a handler may change anything.
#[inline(never)]
fn perform_blow_with_events(
    cx: &mut Cx<'_>,
    attacker: Id,
    defender: Id,
    weapon: Option<Id>,
) -> Outcome {
    let attempt = action::with_events(cx, attacker, &attack_with(weapon, defender), |cx| {
        blow::strike(cx, &aim_out_of_line(cx, attacker, defender, weapon)?)?;
        Ok(Cost::Turn)
    });
    cost_if_done(attempt).map(drop)
}

/// Calls [`aim`] without inlining it, for the rarer paths.
#[inline(never)]
fn aim_out_of_line(cx: &Cx<'_>, attacker: Id, defender: Id, weapon: Option<Id>) -> Attempt<Blow> {
    aim(cx.world, attacker, defender, weapon)
}

#[inline]
pub(super) fn target_or_nearest(cx: &Cx<'_>, actor: Id, action: &Action) -> Attempt<Id> {
    let nearest = || cx.world.nearest_opponent(actor);
    match action.target.or_else(nearest) {
        Some(target) if target == actor => refuse!(cx.world, NotYourself),
        Some(target) => Ok(target),
        None => refuse!(cx.world, NoEnemy),
    }
}

#[inline]
pub(super) fn confirm_attack_on_non_enemy(
    cx: &Cx<'_>,
    actor: Id,
    target: Id,
    action: &Action,
) -> Attempt<()> {
    let is_peaceful = cx.world.side(target) != Side::Enemy && cx.world.is(target, kinds::MONSTER);
    if is_peaceful && actor == Id::PLAYER && !action.confirmed {
        return Err(Stop::Confirm(out_of_line(|| fact!(cx.world, ConfirmAttack, target))));
    }
    Ok(())
}

/// Makes a friend whom the player attacks neutral, and a neutral an enemy.
#[inline]
pub(super) fn provoke(cx: &mut Cx<'_>, actor: Id, target: Id) {
    if actor == Id::PLAYER && cx.world.side(target) != Side::Enemy {
        lower_friendliness(cx, target);
    }
}

#[cold]
fn lower_friendliness(cx: &mut Cx<'_>, target: Id) {
    if cx.world.side(target) == Side::Friend {
        cx.world.set(target, key::FRIENDLINESS, Side::Neutral);
        emit!(cx, TurnedNeutral, target);
    } else {
        cx.world.set(target, key::FRIENDLINESS, Side::Enemy);
        emit!(cx, TurnedEnemy, target);
        fight::keep_current_positions(cx);
    }
}

/// Attacks an item, with no roll to hit. If it is a disguise, the monster behind it is attacked.
#[inline(never)]
fn attack_thing(cx: &mut Cx<'_>, actor: Id, thing: Id, action: &Action) -> Attempt {
    movement::check_present(cx, actor, thing)?;
    let weapon = action.item;
    if let Some(weapon) = weapon.filter(|&weapon| !cx.world.is_loaded(weapon)) {
        refuse!(cx.world, NoAmmo, weapon);
    }
    if cx.world.is_opposed(actor) {
        check_band(cx.world, &Blow::new(cx.world, actor, thing, weapon))?;
    }
    action::with_events(cx, actor, action, |cx| {
        movement::move_into_range(cx, actor, thing, weapon);
        if let Some(monster) = people::unmask(cx, thing) {
            if let Ok(blow) = aim(cx.world, actor, monster, weapon) {
                provoke(cx, actor, monster);
                blow::strike(cx, &blow)?;
            }
            return Ok(Cost::Turn);
        }
        containers::check_smashable(cx, thing)?;
        let dice = Blow::new(cx.world, actor, thing, weapon).dice(cx.world);
        let damage = cx.dice().roll(dice);
        containers::damage_item(cx, actor, thing, damage);
        if let Some(weapon) = weapon {
            ammo::spend_round(cx, actor, weapon);
            ammo::finish_shot(cx, actor, weapon)?;
        }
        Ok(Cost::Turn)
    })
}

fn attack_with(weapon: Option<Id>, target: Id) -> Action {
    Action { item: weapon, ..Action::at(Verb::Attack, target) }
}
