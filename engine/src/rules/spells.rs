//! The player's four spells.

use super::{
    Action, Attempt, Cause, Cost, Cx, Harm, Hook, Outcome, Stop, action, attack, blow, containers,
    harm, movement, people,
};
use crate::dice::Dice;
use crate::model::{Coded, Field, FieldKey, Id, Spell, key, kinds};
use crate::world::World;

const BLAST_RANGE: i32 = 60;

pub(super) fn cast(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let name = action.word.clone().unwrap_or_default();
    let known = Spell::ALL.iter().copied().find(|spell| spell.code().name == *name);
    let Some(spell) =
        known.filter(|&spell| actor == Id::PLAYER && current_ability(cx.world, spell) > 0)
    else {
        refuse!(cx.world, SpellUnknown, name);
    };
    let target = match spell {
        Spell::Blast => blast_target(cx, action)?,
        Spell::Heal => action.target.unwrap_or(actor),
        Spell::Speed | Spell::Power => actor,
    };
    let can_be_healed = cx.world.is(target, kinds::CREATURE) && cx.world.together(actor, target);
    if spell == Spell::Heal && !can_be_healed {
        refuse!(cx.world, CannotHeal, target);
    }
    let action = Action { target: Some(target), ..action.clone() };
    let mut fizzled = false;
    let cast = action::with_events(cx, actor, &action, |cx| {
        provoke_if_blasted(cx, spell, target);
        fizzled = !roll_spell(cx, spell);
        if fizzled {
            return Err(Stop::Cancelled);
        }
        take_effect(cx, spell, target)?;
        Ok(Cost::Turn)
    });
    // A spell that fails takes the turn, but `after_cast` is only for one that worked.
    if fizzled { Ok(Cost::Turn) } else { cast }
}

fn blast_target(cx: &Cx<'_>, action: &Action) -> Attempt<Id> {
    let target = attack::target_or_nearest(cx, Id::PLAYER, action)?;
    movement::check_present(cx, Id::PLAYER, target)?;
    if cx.world.is(target, kinds::ITEM) && !cx.world.has(target, Field::DISGUISES) {
        containers::check_smashable(cx, target)?;
    }
    let distance = cx.world.distance(Id::PLAYER, target);
    if distance > BLAST_RANGE && cx.world.features(Id::PLAYER).has_ranges {
        refuse!(cx.world, TargetTooFar, target, distance, BLAST_RANGE);
    }
    attack::confirm_attack_on_non_enemy(cx, Id::PLAYER, target, action)?;
    Ok(target)
}

fn provoke_if_blasted(cx: &mut Cx<'_>, spell: Spell, target: Id) {
    if spell == Spell::Blast && cx.world.is(target, kinds::MONSTER) {
        attack::provoke(cx, Id::PLAYER, target);
    }
}

fn roll_spell(cx: &mut Cx<'_>, spell: Spell) -> bool {
    let (permanent, current) = ability_fields(spell);
    let name = spell.code().name;
    let ability = current_ability(cx.world, spell);
    let roll = cx.dice().percent();
    emit!(cx, TraceSpell, name, roll, ability);
    if roll == 100 {
        cx.world.set(Id::PLAYER, current, 0);
        emit!(cx, SpellLost, name);
        return false;
    }
    if roll > ability.clamp(4, 94) {
        emit!(cx, SpellFailed, name);
        return false;
    }
    cx.world.set(Id::PLAYER, current, ability / 2 + 1);
    let learnt = cx.world.get(Id::PLAYER, permanent);
    if cx.dice().percent() + blow::intellect_bonus(cx) > learnt && learnt < 100 {
        cx.world.set(Id::PLAYER, permanent, (learnt + 2).min(100));
        emit!(cx, SpellRose, name);
    }
    true
}

fn take_effect(cx: &mut Cx<'_>, spell: Spell, target: Id) -> Outcome {
    match spell {
        Spell::Blast => {
            let unmasked = people::unmask(cx, target);
            if let Some(monster) = unmasked {
                attack::provoke(cx, Id::PLAYER, monster);
            }
            let target = unmasked.unwrap_or(target);
            let damage = cx.dice().roll(Dice::new(2, 5));
            if cx.world.is(target, kinds::ITEM) {
                containers::damage_item(cx, Id::PLAYER, target, damage);
            } else {
                harm::deal(
                    cx,
                    Harm {
                        victim: target,
                        attacker: Some(Id::PLAYER),
                        cause: Cause::Spell,
                        amount: damage as i32,
                    },
                )?;
            }
        }
        Spell::Heal => {
            let amount = cx.dice().die(12);
            if harm::heal(cx, target, amount) == 0 {
                emit!(cx, NothingToHeal, target);
            }
        }
        Spell::Speed => {
            let turns = cx.dice().die(10) + 11;
            cx.world.add(Id::PLAYER, key::SPEED_TURNS, turns);
            emit!(cx, SpeedBegan);
        }
        Spell::Power if cx.has_handler(Hook::Power) => {
            cx.raise(Hook::Power, |world| [world.here().into()])?;
        }
        Spell::Power => emit!(cx, PowerCast),
    }
    Ok(())
}

/// Restores a turn's worth of each spell's ability, and counts down Speed.
#[inline]
pub(super) fn recover(cx: &mut Cx<'_>) {
    let stats = cx.world.stats(Id::PLAYER);
    let left = [stats.blast_left, stats.heal_left, stats.speed_left, stats.power_left];
    if left.iter().any(Option::is_some) || stats.speed_turns > 0 {
        restore_spell_abilities(cx);
    }
}

#[inline(never)]
fn restore_spell_abilities(cx: &mut Cx<'_>) {
    for &spell in Spell::ALL {
        let (permanent, current) = ability_fields(spell);
        // A lost spell stays at 0.
        let Some(ability @ 1..) = cx.world.get(Id::PLAYER, current) else { continue };
        match ability + (ability / 10).max(1) {
            rested if rested >= cx.world.get(Id::PLAYER, permanent) => {
                cx.world.revert(Id::PLAYER, current.field)
            }
            ability => cx.world.set(Id::PLAYER, current, ability),
        }
    }
    if let turns @ 1.. = cx.world.get(Id::PLAYER, key::SPEED_TURNS) {
        cx.world.set(Id::PLAYER, key::SPEED_TURNS, turns - 1);
        if turns == 1 {
            emit!(cx, SpeedEnded);
        }
    }
}

/// Returns the fields of a spell's permanent and current ability.
pub fn ability_fields(spell: Spell) -> (FieldKey<i32>, FieldKey<Option<i32>>) {
    match spell {
        Spell::Blast => (key::BLAST_ABILITY, key::BLAST_LEFT),
        Spell::Heal => (key::HEAL_ABILITY, key::HEAL_LEFT),
        Spell::Speed => (key::SPEED_ABILITY, key::SPEED_LEFT),
        Spell::Power => (key::POWER_ABILITY, key::POWER_LEFT),
    }
}

/// Returns the player's chance to cast a spell now, which each casting lowers.
pub fn current_ability(world: &World, spell: Spell) -> i32 {
    let (permanent, current) = ability_fields(spell);
    let permanent = world.get(Id::PLAYER, permanent);
    world.get(Id::PLAYER, current).map_or(permanent, |current| current.min(permanent))
}
