//! Things that run out: lights, food and drink.

use super::{Attempt, Cause, Cx, Harm, Outcome, Stop, Verb, describe, harm, items};
use crate::model::{Field, Id, key};
use crate::world::{World, light, things};

const LOW_FUEL: i32 = 20;

/// `flame` is what the player said to light it with, which need not be named.
pub(super) fn light(cx: &mut Cx<'_>, actor: Id, item: Id, flame: Option<Id>) -> Attempt<()> {
    if !cx.world.get(item, key::LIGHT) {
        refuse!(cx.world, NotALight, item);
    }
    if cx.world.get(item, key::LIT) {
        refuse!(cx.world, AlreadyLit, item);
    }
    if cx.world.get(item, key::FUEL).int() == Some(0) {
        refuse!(cx.world, NoFuel, item);
    }
    if let Some(flame) =
        flame.filter(|&flame| cx.world.get(flame, key::LIGHT) && !cx.world.get(flame, key::LIT))
    {
        refuse!(cx.world, NotLit, flame);
    }
    let was_dark = !light::is_lit(cx.world, cx.world.here());
    let is_portable = !cx.world.get(item, key::FIXED);
    if is_portable && !was_dark {
        items::take_in_hand(cx, actor, item)?;
    }
    for other in lights_of(cx, actor) {
        extinguish(cx, other)?;
    }
    cx.world.set(item, key::LIT, true);
    emit!(cx, Lit, actor, item);
    if was_dark && light::is_lit(cx.world, cx.world.here()) {
        // Nothing can be taken in the dark, so here the taking comes second.
        if is_portable && let Err(Stop::Fault(fault)) = items::take_in_hand(cx, actor, item) {
            return Err(fault.into());
        }
        describe::show_room(cx, describe::is_told_in_full(cx.world))?;
    }
    Ok(())
}

pub(super) fn extinguish(cx: &mut Cx<'_>, item: Id) -> Attempt<()> {
    if !cx.world.get(item, key::LIT) {
        refuse!(cx.world, NotLit, item);
    }
    cx.world.set(item, key::LIT, false);
    emit!(cx, WentOut, item);
    Ok(())
}

fn lights_of(cx: &Cx<'_>, holder: Id) -> Vec<Id> {
    cx.world.items(holder).iter().copied().filter(|&item| cx.world.get(item, key::LIT)).collect()
}

/// Burns a turn's fuel. Only lights in the player's room burn, so that the cost of a turn does not
/// grow with the adventure.
#[inline]
pub(super) fn burn_fuel(cx: &mut Cx<'_>) {
    if light::has_light(cx.world, cx.world.here()) {
        burn_lights(cx);
    }
}

#[inline(never)]
fn burn_lights(cx: &mut Cx<'_>) {
    let room = cx.world.here();
    let world = &*cx.world;
    let places = world.creatures(room).iter().chain([&room]);
    let in_view = places
        .flat_map(|&place| things::nested(world, place, |item| things::is_exposed(world, item)));
    let lights: Vec<Id> = in_view.filter(|&item| world.get(item, key::LIT)).collect();
    for item in lights {
        let Some(fuel) = cx.world.get(item, key::FUEL).int() else { continue };
        let left = (fuel - 1).max(0);
        cx.world.set(item, key::FUEL, left);
        if left == 0 {
            cx.world.set(item, key::LIT, false);
            emit!(cx, BurntOut, item);
        } else if left <= LOW_FUEL && (left % 5 == 0 || left < 4) {
            emit!(cx, FuelLow, item, left);
        }
    }
}

pub(super) fn is_consumable(world: &World, item: Id) -> bool {
    world.get(item, key::EDIBLE) || world.get(item, key::DRINKABLE)
}

pub(super) fn consume(cx: &mut Cx<'_>, actor: Id, item: Id, verb: Verb) -> Attempt<()> {
    match verb {
        Verb::Eat if !cx.world.get(item, key::EDIBLE) => {
            refuse!(cx.world, NotEdible, item)
        }
        Verb::Drink if !cx.world.get(item, key::DRINKABLE) => {
            refuse!(cx.world, NotDrinkable, item)
        }
        _ => {}
    }
    check_serving(cx, item)?;
    Ok(serve(cx, actor, item, verb)?)
}

pub(super) fn check_serving(cx: &Cx<'_>, item: Id) -> Attempt<()> {
    if things::is_shut(cx.world, item) {
        refuse!(cx.world, OpenItFirst, item);
    }
    if cx.world.get(item, key::SERVINGS).int() == Some(0) {
        refuse!(cx.world, NoneLeft, item);
    }
    Ok(())
}

/// Consumes one serving. Finished food disappears, and a finished drink leaves a worthless vessel.
pub(super) fn serve(cx: &mut Cx<'_>, who: Id, item: Id, verb: Verb) -> Outcome {
    let is_food = verb == Verb::Eat;
    let left = cx.world.get(item, key::SERVINGS).int().map(|servings| servings - 1);
    match (is_food, left) {
        (true, Some(0)) => emit!(cx, AteAll, who, item),
        (true, _) => emit!(cx, Ate, who, item),
        (false, Some(0)) => emit!(cx, DrankAll, who, item),
        (false, _) => emit!(cx, Drank, who, item),
    }
    if let Some(left) = left {
        cx.world.set(item, key::SERVINGS, left);
    }
    if left == Some(0) {
        cx.world.set(item, key::WORTH, 0);
        if is_food && !cx.world.has(item, Field::CONTAINER) {
            cx.world.relocate(item, None);
        }
    }
    let [heals, harms] = [Field::HEALS, Field::HARMS].map(|field| {
        let dice = cx.world.value(item, field).dice().unwrap_or_default();
        cx.dice().roll(dice).clamp(0, i32::MAX.into()) as i32
    });
    harm::heal(cx, who, heals);
    harm::deal(
        cx,
        Harm {
            victim: who,
            attacker: None,
            cause: Cause::Poison,
            damage_type: None,
            amount: harms,
        },
    )
    .map(drop)
}
