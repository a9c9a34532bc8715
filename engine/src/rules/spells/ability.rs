//! Whether a creature can cast a spell now, and what casting takes out of it.
//!
//! A spell with a `cost` or a recharge is limited by that. Any other tires its caster, as in Eamon: each
//! casting halves the chance of the next, which then recovers turn by turn.

use std::sync::Arc;

use super::name_of;
use crate::model::{Field, FieldKey, Id, Key, Spell, Value, key};
use crate::rules::{Attempt, Cx, blow};
use crate::world::{World, bonuses};

/// The chance to cast a spell when rested; 0 if it is unknown.
pub fn full(world: &World, who: Id, spell: &Spell) -> i32 {
    bonuses::added_to(world, who, spell.ability, world.value(who, spell.ability).int().unwrap_or(0))
}

/// The chance to cast a spell now.
pub fn current(world: &World, who: Id, spell: &Spell) -> i32 {
    let full = full(world, who, spell);
    left(world, who, spell).filter(|_| tires(world, spell)).map_or(full, |left| left.min(full))
}

/// The spells that a creature can try to cast now.
pub fn ready(world: &World, who: Id) -> impl Iterator<Item = &Spell> {
    world.model.spells.iter().filter(move |spell| {
        current(world, who, spell) > 0 && check_ready(world, who, spell).is_ok()
    })
}

/// Refuses a spell that is recharging, or that costs more than the caster has.
pub(super) fn check_ready(world: &World, who: Id, spell: &Spell) -> Attempt<()> {
    if is_recharging(world, who, spell) {
        refuse!(world, SpellRecharging, name_of(world, spell));
    }
    for (resource, field, amount) in costs(world, who, spell) {
        if field.and_then(|field| world.value(who, field).int()).unwrap_or(0) < amount {
            refuse!(
                world,
                SpellTooCostly,
                name_of(world, spell),
                amount,
                resource.replace('_', " ")
            );
        }
    }
    Ok(())
}

pub fn is_recharging(world: &World, who: Id, spell: &Spell) -> bool {
    !world.get(who, key::SPELL_WAITS).at(spell.key.as_str()).is_nil()
}

/// Each resource's name, its field if this creature has one, and the amount.
pub fn costs(world: &World, who: Id, spell: &Spell) -> Vec<(String, Option<Field>, i32)> {
    let entries = world.get(spell.record, key::COST).table().into_iter().flatten();
    let cost = |(name, amount): (&Key, &Value)| {
        let name = name.to_value().str()?.to_owned();
        let field = world.schema().find(world.kind(who)?, &name);
        Some((name, field, amount.int()?))
    };
    entries.filter_map(cost).collect()
}

/// Pays for a spell and rolls for it. Returns whether it works.
pub(super) fn attempt(cx: &mut Cx<'_>, who: Id, spell: &Spell) -> bool {
    let ability = current(cx.world, who, spell);
    pay(cx.world, who, spell);
    let roll = cx.dice().percent();
    emit!(cx, TraceSpell, spell.key.as_str(), roll, ability);
    let tires = tires(cx.world, spell);
    if tires && roll == 100 {
        set_left(cx.world, who, spell, Some(0));
        if who == Id::PLAYER {
            emit!(cx, SpellLost, name_of(cx.world, spell));
            return false;
        }
    }
    if roll > if tires { ability.clamp(4, 94) } else { ability } {
        emit!(cx, SpellFailed, name_of(cx.world, spell));
        return false;
    }
    if tires {
        set_left(cx.world, who, spell, Some(ability / 2 + 1));
        if who == Id::PLAYER {
            practise(cx, spell);
        }
    }
    true
}

fn practise(cx: &mut Cx<'_>, spell: &Spell) {
    let learnt = cx.world.value(Id::PLAYER, spell.ability).int().unwrap_or(0);
    // A spell that only a garment grants is never learnt.
    if cx.dice().percent() + blow::intellect_bonus(cx) > learnt && (1..100).contains(&learnt) {
        cx.world.set_value(Id::PLAYER, spell.ability, (learnt + 2).min(100));
        emit!(cx, SpellRose, name_of(cx.world, spell));
    }
}

fn tires(world: &World, spell: &Spell) -> bool {
    ![Field::COST, Field::RECHARGE, Field::RECHARGE_ODDS]
        .iter()
        .any(|&field| world.has(spell.record, field))
}

fn pay(world: &mut World, who: Id, spell: &Spell) {
    for (_, field, amount) in costs(world, who, spell) {
        if let Some((field, had)) =
            field.and_then(|field| Some((field, world.value(who, field).int()?)))
        {
            world.set_value(who, field, had - amount);
        }
    }
    let turns = world.get(spell.record, key::RECHARGE);
    if turns > Some(0) || world.has(spell.record, Field::RECHARGE_ODDS) {
        set_entry(world, who, key::SPELL_WAITS, spell, Some(turns.unwrap_or(0)));
    }
}

/// Gives a creature a turn's rest: abilities recover, spells recharge, and Speed wears off.
#[inline]
pub(in crate::rules) fn recover(cx: &mut Cx<'_>, who: Id) {
    let data = cx.world.fight_data(who);
    if data.derived.traits.has_spells || data.stats.speed_turns > 0 {
        recover_spells(cx, who);
    }
}

#[inline(never)]
fn recover_spells(cx: &mut Cx<'_>, who: Id) {
    for spell in &cx.world.model.clone().spells {
        // A lost spell stays at 0.
        if let Some(ability @ 1..) = left(cx.world, who, spell) {
            let rested = ability + (ability / 10).max(1);
            let is_full = rested >= full(cx.world, who, spell);
            set_left(cx.world, who, spell, (!is_full).then_some(rested));
        }
        match cx.world.get(who, key::SPELL_WAITS).at(spell.key.as_str()).int() {
            Some(turns @ 1..) => set_entry(cx.world, who, key::SPELL_WAITS, spell, Some(turns - 1)),
            Some(_)
                if cx
                    .world
                    .get(spell.record, key::RECHARGE_ODDS)
                    .is_none_or(|odds| cx.dice().percent() <= odds) =>
            {
                set_entry(cx.world, who, key::SPELL_WAITS, spell, None);
            }
            _ => {}
        }
    }
    if let turns @ 1.. = cx.world.get(who, key::SPEED_TURNS) {
        cx.world.set(who, key::SPEED_TURNS, turns - 1);
        if turns == 1 && who == Id::PLAYER {
            emit!(cx, SpeedEnded);
        }
    }
}

/// Saves have always kept the player's stock spells in fields of their own.
fn own_field(who: Id, spell: &Spell) -> Option<FieldKey<Option<i32>>> {
    let key = match spell.ability {
        Field::BLAST_ABILITY => key::BLAST_LEFT,
        Field::HEAL_ABILITY => key::HEAL_LEFT,
        Field::SPEED_ABILITY => key::SPEED_LEFT,
        Field::POWER_ABILITY => key::POWER_LEFT,
        _ => return None,
    };
    (who == Id::PLAYER).then_some(key)
}

/// What is left of an ability, or `None` when rested.
fn left(world: &World, who: Id, spell: &Spell) -> Option<i32> {
    match own_field(who, spell) {
        Some(key) => world.get(who, key),
        None => world.get(who, key::ABILITIES_LEFT).at(spell.key.as_str()).int(),
    }
}

fn set_left(world: &mut World, who: Id, spell: &Spell, left: Option<i32>) {
    match (own_field(who, spell), left) {
        (Some(key), Some(left)) => world.set(who, key, left),
        (Some(key), None) => world.revert(who, key.field),
        (None, _) => set_entry(world, who, key::ABILITIES_LEFT, spell, left),
    }
}

fn set_entry(world: &mut World, who: Id, key: FieldKey<Value>, spell: &Spell, number: Option<i32>) {
    let mut table =
        Value::Table(Arc::new(world.get(who, key).table().cloned().unwrap_or_default()));
    table.replace_at(&[spell.key.as_str().into()], number.into());
    world.set_value(who, key.field, table);
}
