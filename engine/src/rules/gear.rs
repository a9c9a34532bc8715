//! Readying weapons, and wearing armour and clothes.

use super::{Action, Attempt, Cx, Verb, action, items};
use crate::format::Switch;
use crate::model::{Id, Wear, key, kinds};
use crate::world::World;

/// Whether READY means WEAR, as it does for a shield.
pub(super) fn is_worn_instead(world: &World, item: Id) -> bool {
    world.model.format.has(Switch::FullerParser)
        && !world.is(item, kinds::WEAPON)
        && world.get(item, key::WEAR) == Some(Wear::Shield)
}

pub(super) fn ready(cx: &mut Cx<'_>, actor: Id, weapon: Id) -> Attempt<()> {
    let world = &*cx.world;
    if !world.is(weapon, kinds::WEAPON) {
        refuse!(world, NotAWeapon, weapon);
    }
    if !world.is_loaded(weapon) {
        refuse!(world, NoAmmo, weapon);
    }
    if world.readied(actor) == Some(weapon) {
        refuse!(world, AlreadyReadied, weapon);
    }
    if let Some(shield) = worn_shield(world, actor)
        && world.get(weapon, key::HANDS) == 2
    {
        refuse!(world, NeedsBothHands, weapon, shield);
    }
    items::take_in_hand(cx, actor, weapon)?;
    cx.world.set(actor, key::WEAPON, weapon);
    emit!(cx, Readied, actor, weapon);
    Ok(())
}

pub(super) fn wear(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    let world = &*cx.world;
    let Some(sort) = garment(world, item) else { refuse!(world, NotWearable, item) };
    if world.get(item, key::WORN) {
        refuse!(world, AlreadyWorn, item);
    }
    let clashes = |other| {
        sort != Wear::Clothing
            && other != Wear::Clothing
            && (sort == Wear::Shield) == (other == Wear::Shield)
    };
    let in_the_way = match world.get(item, key::SLOT) {
        Some(slot) => last_in_full_slot(world, actor, slot),
        None => worn(world, actor, clashes),
    };
    if let Some(other) = in_the_way {
        refuse!(world, RemoveFirst, other);
    }
    if let Some(weapon) = world.readied(actor).filter(|&weapon| world.get(weapon, key::HANDS) == 2)
        && sort == Wear::Shield
    {
        refuse!(world, NeedsBothHands, weapon, item);
    }
    items::take_in_hand(cx, actor, item)?;
    cx.world.set(item, key::WORN, true);
    emit!(cx, PutOn, actor, item);
    Ok(())
}

/// Takes a thing off, or out of its container.
pub(super) fn remove(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    if cx.world.get(item, key::LOCATION).is_some_and(|place| cx.world.is(place, kinds::ITEM)) {
        return action::perform(cx, actor, &Action::on(Verb::Get, item)).map(drop);
    }
    if !cx.world.get(item, key::WORN) {
        refuse!(cx.world, NotWorn, item);
    }
    cx.world.set(item, key::WORN, false);
    emit!(cx, TookOff, actor, item);
    Ok(())
}

/// One of the garments that fill a slot, if it has no room for another.
fn last_in_full_slot(world: &World, who: Id, slot: &str) -> Option<Id> {
    let room = world.get(Id::ADVENTURE, key::SLOTS).at(slot).int().unwrap_or(1);
    let is_there = |&item: &Id| world.get(item, key::WORN) && world.text(item, key::SLOT) == slot;
    world.items(who).iter().copied().filter(is_there).nth(room.max(1) as usize - 1)
}

fn garment(world: &World, item: Id) -> Option<Wear> {
    world.get(item, key::WEAR)
}

fn worn(world: &World, who: Id, test: impl Fn(Wear) -> bool) -> Option<Id> {
    let is_it = |&item: &Id| world.get(item, key::WORN) && garment(world, item).is_some_and(&test);
    world.items(who).iter().copied().find(is_it)
}

#[inline]
pub(super) fn worn_shield(world: &World, who: Id) -> Option<Id> {
    worn(world, who, |sort| sort == Wear::Shield)
}

/// Returns whether an item is a loaded weapon that no shield keeps `who` from readying.
#[inline]
pub fn can_wield(world: &World, who: Id, item: Id) -> bool {
    world.is(item, kinds::WEAPON)
        && world.is_loaded(item)
        && (world.get(item, key::HANDS) == 1 || worn_shield(world, who).is_none())
}
