//! Setting up a new game or a new record, including the opening rolls that each record gets once:
//! friendliness, a random position, and ammunition.

use super::{Cx, Hook, Outcome, ammo, describe, fight};
use crate::model::{Id, NamedPosition, Side, key, kinds};
use crate::world::bonuses;

/// Makes the opening rolls of every record that has not had them: all of them in a new game, the new ones after a merge.
pub fn initialize_records(cx: &mut Cx<'_>) -> Outcome {
    // Refill handlers come last, so that they find every side and position settled.
    roll_all(cx);
    cx.world.ids().into_iter().try_for_each(|id| ammo::first_fill(cx, id))
}

/// Rolls every record's friendliness and position, where those are still random.
pub fn roll_all(cx: &mut Cx<'_>) {
    cx.world.ids().into_iter().for_each(|id| roll(cx, id));
}

/// Marks what the player starts with as seen, so that it gets no first-sight description.
pub fn mark_inventory_seen(cx: &mut Cx<'_>) {
    for place in 0..cx.world.items(Id::PLAYER).len() {
        cx.world.set(cx.world.items(Id::PLAYER)[place], key::SEEN, true);
    }
}

/// Shows a new game's first room, unless a `start` handler has moved the player and so shown it.
pub fn show_first_room(cx: &mut Cx<'_>) -> Outcome {
    let room = cx.world.here();
    if !cx.world.get(room, key::SEEN) {
        fight::take_starting_places(cx);
        describe::show_room(cx, true)?;
        super::score::award_for(cx, room);
        cx.raise(Hook::Enter, |_| [room.into()])?;
    }
    Ok(())
}

/// Makes a thing from a template, with its own copy of a monster's weapon and belongings.
pub fn make(cx: &mut Cx<'_>, template: Id, place: Option<Id>) -> Outcome<Id> {
    let made = cx.world.create(template);
    cx.world.relocate(made, place);
    roll(cx, made);
    ammo::first_fill(cx, made)?;
    let model = cx.world.model.clone();
    let template = cx.world.template(made).unwrap_or(template);
    if cx.world.is(made, kinds::MONSTER) {
        for (item, _) in
            model.iter().filter(|(_, record)| record.get(key::LOCATION) == Some(template))
        {
            let copy = make(cx, item, Some(made))?;
            if model.get(template, key::WEAPON) == Some(item) {
                cx.world.set(made, key::WEAPON, copy);
            }
        }
    }
    Ok(made)
}

/// Rolls one record's friendliness and position, where those are still random.
pub fn roll(cx: &mut Cx<'_>, id: Id) {
    let world = &mut *cx.world;
    if let Some(chance) = world.get(id, key::FRIENDLINESS).int() {
        let charm = (2 * (bonuses::statistic(world, Id::PLAYER, key::CHARISMA) - 10)).min(28);
        let chance = if (1..100).contains(&chance) { chance + charm } else { chance };
        let mut dice = world.opening_dice(id, "friendliness");
        let side = match (dice.percent() <= chance, dice.percent() <= chance) {
            (false, _) => Side::Enemy,
            (true, false) => Side::Neutral,
            (true, true) => Side::Friend,
        };
        world.set(id, key::FRIENDLINESS, side);
    }
    if world.get(id, key::POSITION).code() == Some(NamedPosition::Random)
        && world.room_of(id).is_some()
    {
        let position = world.opening_dice(id, "position").between(0, world.length_around(id));
        world.set(id, key::POSITION, position);
    }
}
