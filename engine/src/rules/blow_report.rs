//! Notes what the narrator needs to find words for a blow. The simulator never comes here.

use super::{Blow, Cx, condition_words};
use crate::event::{BlowReport, Event, One, ToArg};
use crate::format::Switch;
use crate::model::{AttackStyle, Force, Id, Msg, WeaponType, key};
use crate::world::World;

/// Call it just before the blow's stock fact, which is `fact`. `hit` is the damage, and whether it was critical.
#[cold]
#[inline(never)]
pub(super) fn log(cx: &mut Cx<'_>, blow: &Blow, fact: Msg, hit: Option<(i32, bool)>) {
    let world = &*cx.world;
    let &Blow { attacker, defender, weapon, distance, band } = blow;
    // An author who has reworded the stock message gets that.
    if !world.model.format.has(Switch::FightsInProse)
        || world.model.messages.contains_key(&fact)
        || world.room_of(attacker) != Some(world.here())
    {
        return;
    }
    let (damage, is_critical) = hit.unwrap_or_default();
    let is_deadly = damage >= world.health(defender);
    let share = 100 * i64::from(damage) / i64::from(world.hardiness(defender).max(1));
    let is_low_roll = 2 * i64::from(damage) <= blow.dice(world).most();
    let force = match share {
        _ if damage == 0 => Force::Tries,
        _ if is_critical && !is_low_roll => Force::Heavy,
        33.. => Force::Heavy,
        ..15 if is_low_roll && !is_deadly && !is_critical => Force::Light,
        _ => Force::Solid,
    };
    cx.log.events.push(Event::Blow(Box::new(BlowReport {
        attacker,
        defender,
        names: [attacker, defender].map(|who| One(who).to_arg(world)),
        weapon,
        style: style_of(world, blow),
        band,
        distance,
        damage: hit.map(|hit| hit.0),
        force,
        is_critical,
        is_deadly,
        condition: condition_words(world, defender),
    })));
}

fn style_of(world: &World, blow: &Blow) -> AttackStyle {
    let source = blow.weapon.unwrap_or(blow.attacker);
    let name = world.text(source, key::NAME);
    let by_type = || match world.get(source, key::WEAPON_TYPE) {
        _ if world.get(source, key::MAX_AMMO_COUNT) > 0
            && world.get(source, key::MAX_RANGE) > 3 =>
        {
            AttackStyle::Shoot
        }
        Some(WeaponType::Bow) => AttackStyle::Shoot,
        Some(WeaponType::Axe) => AttackStyle::Chop,
        Some(WeaponType::Club) => AttackStyle::Bash,
        Some(WeaponType::Spear) => AttackStyle::Thrust,
        Some(WeaponType::Sword) => AttackStyle::Slash,
        None => AttackStyle::Strike,
    };
    match world.get(source, key::ATTACK_STYLE) {
        _ if blow.is_thrown(world) => AttackStyle::Hurl,
        Some(style) => style,
        None if source == Id::PLAYER => AttackStyle::Punch,
        None if blow.weapon.is_some() => AttackStyle::of_weapon_named(name).unwrap_or_else(by_type),
        None => AttackStyle::of_creature_named(name)
            .filter(|_| blow.distance <= 3)
            .unwrap_or(AttackStyle::Strike),
    }
}
