//! Containers and doors: opening, locks, smashing and stowing.

use super::{Action, Attempt, Cx, Verb, action, describe, items, movement};
use crate::model::{Coded, Field, Id, Msg, Placement, Value, key};
use crate::world::derived::weight;
use crate::world::{repair, things};

pub(super) fn open(cx: &mut Cx<'_>, actor: Id, item: Id, tool: Option<Id>) -> Attempt<()> {
    match cx.world.value(item, Field::OPEN) {
        Value::Bool(false) => {}
        Value::Bool(true) => refuse!(cx.world, AlreadyOpen, item),
        _ => refuse!(cx.world, NotOpenable, item),
    }
    if cx.world.get(item, key::LOCKED) {
        unlock(cx, actor, item, tool)?;
    }
    cx.world.set(item, key::LOCKED, false);
    cx.world.set(item, key::OPEN, true);
    emit!(cx, Opened, actor, item);
    if cx.world.has(item, Field::OPEN_EFFECTS) && !cx.world.get(item, key::OPEN_EFFECTS_SHOWN) {
        cx.world.set(item, key::OPEN_EFFECTS_SHOWN, true);
        describe::show_effects_of(cx, item, Field::OPEN_EFFECTS);
    }
    describe::show_contents(cx, item, Placement::In)?;
    release_creatures(cx, item);
    Ok(())
}

pub(super) fn unlock(cx: &mut Cx<'_>, actor: Id, item: Id, tool: Option<Id>) -> Attempt<()> {
    if !cx.world.get(item, key::LOCKED) {
        refuse!(cx.world, NotLocked, item);
    }
    match cx.world.get(item, key::KEY) {
        Some(key) if tool.is_some_and(|tool| tool != key) => {
            refuse!(cx.world, WrongKey, tool.unwrap_or(key), item)
        }
        Some(key) if tool.is_some() || has_key(cx, actor, key) => {
            emit!(cx, Unlocked, actor, item, key)
        }
        Some(_) => refuse!(cx.world, NeedsKey, item),
        None if cx.world.has(item, Field::STRENGTH) => {
            refuse!(cx.world, NeedsForce, item)
        }
        None => refuse!(cx.world, WillNotOpen, item),
    }

    cx.world.set(item, key::LOCKED, false);
    Ok(())
}

/// Locks a thing that has a `key`, closing it first if need be.
pub(super) fn lock(cx: &mut Cx<'_>, actor: Id, item: Id, tool: Option<Id>) -> Attempt<()> {
    let key = match (cx.world.get(item, key::KEY), tool) {
        _ if cx.world.get(item, key::LOCKED) => refuse!(cx.world, AlreadyLocked, item),
        (Some(key), _) if tool.is_none_or(|tool| tool == key) && has_key(cx, actor, key) => key,
        _ => refuse!(cx.world, NoKeyToLock, item),
    };
    if !things::is_shut(cx.world, item) {
        action::perform(cx, actor, &Action::on(Verb::Close, item))?;
    }
    // A `before_close` handler may have stood in for the action, and left it open.
    if things::is_shut(cx.world, item) {
        cx.world.set(item, key::LOCKED, true);
        emit!(cx, Locked, actor, item, key);
    }
    Ok(())
}

/// Returns whether the key is carried, worn or lying in sight in the room.
pub(super) fn has_key(cx: &Cx<'_>, actor: Id, key: Id) -> bool {
    cx.world.carries(actor, key) && movement::check_present(cx, actor, key).is_ok()
        || cx.world.get(key, key::LOCATION) == cx.world.room_of(actor)
            && !things::is_concealed(cx.world, key)
}

fn release_creatures(cx: &mut Cx<'_>, container: Id) {
    while let Some(&monster) = cx.world.creatures(container).first() {
        items::set_down(cx, monster, container);
        emit!(cx, Emerged, monster, container);
    }
}

pub(super) fn close(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    match cx.world.value(item, Field::OPEN) {
        _ if cx.world.get(item, key::SMASHED) => refuse!(cx.world, TooBroken, item),
        Value::Bool(true) => {}
        Value::Bool(false) => refuse!(cx.world, AlreadyShut, item),
        _ => refuse!(cx.world, NotOpenable, item),
    }
    cx.world.set(item, key::OPEN, false);
    emit!(cx, Closed, actor, item);
    Ok(())
}

pub(super) fn put(cx: &mut Cx<'_>, actor: Id, item: Id, action: &Action) -> Attempt<()> {
    let Some(container) = action.target else { refuse!(cx.world, NothingHappens) };
    let world = &*cx.world;
    let named =
        |way: &&Placement| action.word.as_ref().is_some_and(|word| way.code().name == **word);
    let placement = *Placement::ALL.iter().find(named).unwrap_or(&Placement::In);
    let word = placement_word(placement);
    if !world
        .get(container, key::CONTAINER)
        .members()
        .any(|way| Placement::of(way) == Some(placement))
    {
        refuse!(world, NotAContainer, word, container);
    }
    if !repair::can_hold(world, container, item) {
        refuse!(world, InsideItself, item);
    }
    if placement == Placement::In && things::is_shut(world, container) {
        refuse!(world, OpenItFirst, container);
    }
    if world.get(item, key::LOCATION) == Some(container)
        && things::placement(world, item) == placement
    {
        refuse!(world, AlreadyStowed, item, word, container);
    }
    items::take_in_hand(cx, actor, item)?;
    movement::walk_up(cx, actor, container, action.verb)?;
    let world = &*cx.world;
    let exceeds = |field, amount: i64| {
        world.value(container, field).int().is_some_and(|most| amount > most.into())
    };
    let weight = weight::load(world, container)
        + weight::load(world, item)
        + i64::from(things::weight(world, item));
    if exceeds(Field::CAPACITY, weight)
        || exceeds(Field::MAX_ITEMS, world.items(container).len() as i64 + 1)
    {
        refuse!(world, NoRoom, item, word, container);
    }
    items::stop_using(cx, actor, item)?;
    cx.world.relocate(item, Some(container));
    cx.world.set(item, key::PLACEMENT, placement);
    if matches!(placement, Placement::Under | Placement::Behind) {
        cx.world.set(container, key::SEARCHED, true);
    }
    emit!(cx, Stowed, actor, item, word, container);
    Ok(())
}

pub(super) fn placement_word(placement: Placement) -> Msg {
    [Msg::In, Msg::On, Msg::Under, Msg::Behind][placement as usize]
}

pub(super) fn check_smashable(cx: &Cx<'_>, thing: Id) -> Attempt<()> {
    if !cx.world.has(thing, Field::STRENGTH) || cx.world.get(thing, key::SMASHED) {
        refuse!(cx.world, NotSmashable, thing);
    }
    Ok(())
}

/// Damages an item. Once smashed, it stays open, is worthless and spills its contents.
pub(super) fn damage_item(cx: &mut Cx<'_>, actor: Id, thing: Id, damage: i64) {
    let strength = cx.world.get(thing, key::STRENGTH).unwrap_or(0);
    let wounds =
        (i64::from(cx.world.get(thing, key::WOUNDS)) + damage.max(0)).min(strength.into()) as i32;
    cx.world.set(thing, key::WOUNDS, wounds);
    if wounds < strength {
        return emit!(cx, Battered, actor, thing);
    }
    emit!(cx, Smashed, actor, thing);
    cx.world.set(thing, key::SMASHED, true);
    cx.world.set(thing, key::OPEN, true);
    cx.world.set(thing, key::LOCKED, false);
    cx.world.set(thing, key::WORTH, 0);
    let mut spilt = cx.world.items(thing).to_vec();
    spilt.iter().for_each(|&item| items::set_down(cx, item, thing));
    spilt.retain(|&item| !things::is_concealed(cx.world, item));
    if !spilt.is_empty() {
        emit!(cx, Spilt, thing, &spilt[..]);
    }
    release_creatures(cx, thing);
}
