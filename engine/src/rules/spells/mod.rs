//! Casting a spell: choosing its target, and what it does there.

pub mod ability;

use super::resistance::{self, DamageType};
use super::{
    Action, Attempt, Cause, Cost, Cx, Harm, Hook, Outcome, Stop, action, attack, containers, harm,
    movement, people,
};
use crate::event::One;
use crate::model::{Field, Id, Spell, SpellEffect, SpellTarget, Value, key, kinds};
use crate::world::World;

pub(super) fn cast(cx: &mut Cx<'_>, caster: Id, action: &Action) -> Attempt {
    let name = action.word.clone().unwrap_or_default();
    let model = cx.world.model.clone();
    let Some(spell) =
        model.spell(&name).filter(|spell| ability::current(cx.world, caster, spell) > 0)
    else {
        refuse!(
            cx.world,
            SpellUnknown,
            model.spell(&name).map_or(name.as_str(), |spell| name_of(cx.world, spell))
        );
    };
    ability::check_ready(cx.world, caster, spell)?;
    let target = choose_target(cx, caster, spell, action)?;
    let action = Action { target: Some(target), ..action.clone() };
    let mut fizzled = false;
    let cast = action::with_events(cx, caster, &action, |cx| {
        // A `before_cast` handler may have spent what it costs.
        ability::check_ready(cx.world, caster, spell)?;
        if is_hostile(cx.world, spell) && cx.world.is(target, kinds::MONSTER) {
            attack::provoke(cx, caster, target);
        }
        // The stock spells have words of their own for the player.
        if caster != Id::PLAYER || !spell.ability.is_built_in() {
            emit!(cx, Casts, One(caster), name_of(cx.world, spell));
        }
        fizzled = !ability::attempt(cx, caster, spell);
        if fizzled {
            return Err(Stop::Cancelled);
        }
        take_effect(cx, caster, spell, target)?;
        Ok(Cost::Turn)
    });
    // A spell that fails takes the turn, but `after_cast` is only for one that worked.
    if fizzled { Ok(Cost::Turn) } else { cast }
}

pub fn name_of<'a>(world: &'a World, spell: &Spell) -> &'a str {
    world.text(spell.record, key::NAME)
}

pub(super) fn is_hostile(world: &World, spell: &Spell) -> bool {
    world.get(spell.record, key::SPELL_TARGET) == Some(SpellTarget::Enemy)
}

/// Returns the spell's range, if the target is beyond it.
pub(super) fn range_exceeded(world: &World, caster: Id, spell: &Spell, target: Id) -> Option<i32> {
    let range = world.get(spell.record, key::SPELL_RANGE);
    range.filter(|&range| {
        world.features(caster).has_ranges && world.distance(caster, target) > range
    })
}

/// Everyone whom a spell at this target reaches.
pub(super) fn reached(world: &World, caster: Id, spell: &Spell, target: Id) -> Vec<Id> {
    let Some(radius) = world.get(spell.record, key::AREA) else { return vec![target] };
    let mut reached = harm::creatures_around(world, target, radius);
    let spares_caster = is_hostile(world, spell) || world.has(spell.record, Field::SPELL_DAMAGE);
    reached.retain(|&other| other != caster || !spares_caster);
    reached
}

fn choose_target(cx: &Cx<'_>, caster: Id, spell: &Spell, action: &Action) -> Attempt<Id> {
    let world = &*cx.world;
    let target = match world.get(spell.record, key::SPELL_TARGET) {
        Some(SpellTarget::Enemy) => {
            let target = attack::target_or_nearest(cx, caster, action)?;
            movement::check_present(cx, caster, target)?;
            if world.is(target, kinds::ITEM) && !world.has(target, Field::DISGUISES) {
                containers::check_smashable(cx, target)?;
            }
            target
        }
        Some(SpellTarget::Ally) => {
            let target = action.target.unwrap_or(caster);
            if !world.is(target, kinds::CREATURE) || !world.together(caster, target) {
                refuse!(world, CannotHeal, target);
            }
            target
        }
        _ => caster,
    };
    if let Some(range) = range_exceeded(world, caster, spell, target) {
        refuse!(world, TargetTooFar, target, world.distance(caster, target), range);
    }
    if is_hostile(world, spell) {
        attack::confirm_attack_on_non_enemy(cx, caster, target, action)?;
    }
    Ok(target)
}

/// What a spell's dice came to. They are rolled once, for all its targets.
struct Rolled {
    damage: Option<i32>,
    extras: Vec<(Option<DamageType>, i32)>,
    healing: Option<i32>,
    duration: Option<i32>,
}

fn take_effect(cx: &mut Cx<'_>, caster: Id, spell: &Spell, target: Id) -> Outcome {
    let unmasked = if is_hostile(cx.world, spell) { people::unmask(cx, target) } else { None };
    if let Some(monster) = unmasked {
        attack::provoke(cx, caster, monster);
    }
    let target = unmasked.unwrap_or(target);
    let [damage, healing, duration] = [key::SPELL_DAMAGE, key::SPELL_HEALS, key::DURATION]
        .map(|key| cx.world.get(spell.record, key));
    let extras = resistance::extra_damage(cx.world, spell.record);
    let mut roll = |dice| cx.dice().roll(dice).clamp(0, 1_000_000_000) as i32;
    let rolled = Rolled {
        damage: damage.map(&mut roll),
        extras: extras.into_iter().map(|(damage_type, dice)| (damage_type, roll(dice))).collect(),
        healing: healing.map(&mut roll),
        duration: duration.map(&mut roll),
    };
    if let Some(damage) = rolled.damage.filter(|_| cx.world.is(target, kinds::ITEM)) {
        containers::damage_item(cx, caster, target, damage.into());
    }
    for victim in reached(cx.world, caster, spell, target) {
        if cx.world.is(victim, kinds::CREATURE) && cx.world.health(victim) > 0 {
            affect(cx, caster, spell, victim, &rolled)?;
        }
    }
    Ok(())
}

fn affect(cx: &mut Cx<'_>, caster: Id, spell: &Spell, target: Id, rolled: &Rolled) -> Outcome {
    let parties: [Value; 4] =
        [caster.into(), spell.record.into(), target.into(), cx.world.room_of(target).into()];
    let mut multiplier = 1.0;
    if cx.has_handler(Hook::SpellHit) {
        let Some(answer) = cx.ask(Hook::SpellHit, parties.clone().into_iter().chain([1.into()]))?
        else {
            emit!(cx, SpellResisted, target, name_of(cx.world, spell));
            return Ok(());
        };
        multiplier = answer.get("multiplier").as_f64().unwrap_or(1.0);
    }
    let damage = deal_damage(cx, caster, spell, target, rolled, multiplier)?;
    if rolled.healing.is_some_and(|amount| harm::heal(cx, target, amount) == 0) {
        emit!(cx, NothingToHeal, target);
    }
    match cx.world.get(spell.record, key::SPELL_EFFECT) {
        Some(SpellEffect::Speed) => {
            let turns =
                cx.world.get(target, key::SPEED_TURNS).saturating_add(rolled.duration.unwrap_or(1));
            cx.world.set(target, key::SPEED_TURNS, turns.min(1_000_000));
            if target == Id::PLAYER { emit!(cx, SpeedBegan) } else { emit!(cx, Hastened, target) }
        }
        Some(SpellEffect::Power) if cx.has_handler(Hook::Power) => {
            cx.raise(Hook::Power, |world| [world.here().into()])?;
        }
        Some(SpellEffect::Power) => emit!(cx, PowerCast),
        None => {}
    }
    let outcome = [damage.into(), rolled.duration.into(), multiplier.into()];
    harm::raise_about(cx, Hook::SpellEffect, target, parties.into_iter().chain(outcome))
}

/// Deals a spell's damage to one creature or, if it has an area, to each member of a group.
fn deal_damage(
    cx: &mut Cx<'_>,
    caster: Id,
    spell: &Spell,
    victim: Id,
    rolled: &Rolled,
    multiplier: f64,
) -> Outcome<i32> {
    if rolled.damage.is_none() && rolled.extras.is_empty() {
        return Ok(0);
    }
    let scale = |amount| resistance::scale(cx.world, amount, multiplier);
    let extras: Vec<_> =
        rolled.extras.iter().map(|&(damage_type, amount)| (damage_type, scale(amount))).collect();
    let harm = Harm {
        victim,
        attacker: Some(caster),
        cause: Cause::Spell(spell.record),
        damage_type: DamageType::of(cx.world, spell.record),
        amount: scale(rolled.damage.unwrap_or(0)),
    };
    let members =
        if cx.world.has(spell.record, Field::AREA) { cx.world.members(victim) } else { 1 };
    let mut total = 0_i32;
    for _ in 0..members {
        if cx.world.health(victim) > 0 {
            total = total.saturating_add(harm::deal_with_extras(cx, harm, &extras)?);
        }
    }
    Ok(total)
}
