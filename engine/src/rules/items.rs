//! Taking, dropping, reading and using things.

use super::{Action, Attempt, Cx, Outcome, Verb, action, describe, score, seats, stacks, supplies};
use crate::model::{Field, Id, Placement, Tone, key, kinds};
use crate::world::derived::weight;
use crate::world::{World, exits, text, things};

pub(super) fn get_item(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    if cx.world.holder(item) == Some(actor) {
        refuse!(cx.world, AlreadyHeld, item);
    }
    if things::is_scenery(cx.world, item) {
        refuse!(cx.world, OnlyScenery, item);
    }
    if cx.world.get(item, key::FIXED) {
        refuse!(cx.world, Immovable, item);
    }
    if let Some(guard) = things::guard_against_taking(cx.world, actor, item) {
        refuse!(cx.world, Guarded, guard);
    }
    seats::check_not_occupied(cx, item)?;
    leave_covered_items(cx, item);
    check_can_carry(cx, actor, item)?;
    cx.world.relocate(item, Some(actor));
    emit!(cx, Took, actor, item);
    if actor == Id::PLAYER {
        receive(cx, item)?;
    }
    Ok(())
}

/// What follows when an item comes into the player's hands.
pub(super) fn receive(cx: &mut Cx<'_>, item: Id) -> Outcome {
    describe::introduce(cx, item)?;
    stacks::pocket(cx, item);
    score::award_for(cx, item);
    Ok(())
}

/// Returns the most weight that someone can carry.
pub fn max_load(world: &World, who: Id) -> i32 {
    10 * world.hardiness(who)
}

pub(super) fn check_can_carry(cx: &Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    let world = &*cx.world;
    let weight = i64::from(things::weight(world, item)) + weight::load(world, item);
    let limit = i64::from(max_load(world, actor));
    if actor == Id::PLAYER
        && !world.carries(actor, item)
        && weight::load(world, actor) + weight > limit
    {
        if weight > limit {
            refuse!(world, TooHeavyToLift, item);
        }
        refuse!(world, TooHeavy, item);
    }
    Ok(())
}

/// Leaves on the floor whatever was under or behind an item that is being taken.
fn leave_covered_items(cx: &mut Cx<'_>, cover: Id) {
    let mut covered = cx.world.items(cover).to_vec();
    covered.retain(|&item| {
        matches!(things::placement(cx.world, item), Placement::Under | Placement::Behind)
    });
    covered.iter().for_each(|&item| set_down(cx, item, cover));
    covered.retain(|&item| !things::is_concealed(cx.world, item));
    if !covered.is_empty() {
        emit!(cx, Uncovered, cover, &covered[..]);
    }
}

/// Takes an item unless the actor holds it already, for commands that need it in hand.
pub(super) fn take_in_hand(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    if cx.world.holder(item) != Some(actor) {
        let outer = cx.log.taken_in_passing.replace(item);
        let taken = action::perform(cx, actor, &Action::on(Verb::Get, item));
        cx.log.taken_in_passing = outer;
        taken?;
    }
    // A `before_get` handler may have replaced the action without moving the item.
    if cx.world.holder(item) == Some(actor) { Ok(()) } else { Err(super::Stop::Cancelled) }
}

pub(super) fn drop_item(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    if !cx.world.carries(actor, item) {
        refuse!(cx.world, NotHeld, item);
    }
    stop_using(cx, actor, item)?;
    emit!(cx, Dropped, actor, item);
    set_down(cx, item, actor);
    Ok(())
}

/// Takes off, puts out and unreadies an item that is about to be dropped, stowed or given.
pub(super) fn stop_using(cx: &mut Cx<'_>, actor: Id, item: Id) -> Attempt<()> {
    // Marked as seen, it is not described as new, and can be found again in the dark.
    if actor == Id::PLAYER {
        describe::mark_seen(cx, item)?;
    }
    if cx.world.get(item, key::WORN) {
        action::perform(cx, actor, &Action::on(Verb::Remove, item))?;
    }
    if cx.world.get(item, key::LIT) {
        supplies::extinguish(cx, item)?;
    }
    if cx.world.readied(actor) == Some(item) {
        cx.world.set(actor, key::WEAPON, None::<Id>);
    }
    Ok(())
}

/// Puts a thing on the floor at the position of `beside`, or offstage if `beside` is offstage.
pub(super) fn set_down(cx: &mut Cx<'_>, thing: Id, beside: Id) {
    let is_door = cx.world.is(beside, kinds::ITEM)
        && exits::is_item_or_door_in(cx.world, beside, cx.world.here());
    let room = if is_door { Some(cx.world.here()) } else { cx.world.room_of(beside) };
    let position = cx.world.position(beside);
    cx.world.relocate(thing, room);
    cx.world.force_set(thing, Field::POSITION, position);
}

pub(super) fn read(cx: &mut Cx<'_>, item: Id) -> Attempt<()> {
    if !cx.world.has(item, Field::WRITING) && !cx.world.has(item, Field::EFFECTS) {
        refuse!(cx.world, NothingToRead, item);
    }
    if things::is_shut(cx.world, item)
        && !cx.world.has(item, Field::CONTAINER)
        && !cx.world.model.doors.contains(&item)
    {
        refuse!(cx.world, OpenItFirst, item);
    }
    describe::show_prose(cx, text::of(cx.world, item, Field::WRITING), Tone::Plain);
    describe::show_effects_of(cx, item, Field::EFFECTS);
    Ok(())
}

/// Performs USE as whichever verb suits the item.
pub(super) fn use_item(cx: &mut Cx<'_>, actor: Id, item: Id, action: &Action) -> Attempt<()> {
    let world = &*cx.world;
    let meant = match action.target {
        Some(lock) if world.get(lock, key::KEY) == Some(item) => Action {
            target: Some(item),
            ..Action::on(
                if world.has(lock, Field::CAPTIVE) { Verb::Free } else { Verb::Open },
                lock,
            )
        },
        Some(_) => refuse!(world, NothingHappens),
        None if world.is(item, kinds::WEAPON) => Action::on(Verb::Ready, item),
        None if world.get(item, key::DRINKABLE) => Action::on(Verb::Drink, item),
        None if world.get(item, key::EDIBLE) => Action::on(Verb::Eat, item),
        None if world.has(item, Field::WEAR) => Action::on(Verb::Wear, item),
        None if world.get(item, key::LIGHT) && !world.get(item, key::LIT) => {
            Action::on(Verb::Light, item)
        }
        None if world.model.format < Verb::Enter.since() => refuse!(world, NoUse, item),
        None if world.has(item, Field::SWITCHED_ON) => Action::at(Verb::Switch, item),
        None if world.get(item, key::ENTERABLE) => Action::at(Verb::Enter, item),
        None => refuse!(world, NoUse, item),
    };
    action::perform(cx, actor, &meant).map(drop)
}
