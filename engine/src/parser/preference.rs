//! Which of several things with fitting names a command is likely to mean.

use super::grammar::Slot;
use super::nouns::Expected;
use super::scope::is_hidden;
use crate::format::Switch;
use crate::model::{Field, Id, Side, key, kinds};
use crate::rules::Verb;
use crate::world::{World, exits, things};

/// A sort key for things whose names match equally well. The lowest is taken to be meant.
pub fn unsuitability(world: &World, id: Id, expected: Expected) -> (bool, bool, bool, bool) {
    let has = |field| world.has(id, field);
    let flag = |key| world.get::<bool>(id, key);
    let is_mine = world.carries(Id::PLAYER, id);
    let is_a_monsters =
        !is_mine && world.surroundings(id).any(|outer| world.is(outer, kinds::MONSTER));
    let right_sort = match expected.slot {
        Slot::Monster | Slot::Enemy => world.is(id, kinds::MONSTER),
        Slot::Held | Slot::Carried | Slot::Weapon => is_mine,
        Slot::Loose => world.is(id, kinds::ITEM) && world.holder(id).is_none(),
        Slot::Theirs => {
            is_a_monsters && expected.target.is_none_or(|owner| world.carries(owner, id))
        }
        Slot::Exit => exits::all(world, world.here()).iter().any(|exit| exit.door == Some(id)),
        Slot::Item | Slot::Garments | Slot::Worn => world.is(id, kinds::ITEM) && !is_a_monsters,
        _ => !is_a_monsters,
    };
    let right_state = match expected.verb {
        _ if expected.slot == Slot::Enemy => world.side(id) == Side::Enemy,
        _ if expected.target == Some(id) && world.model.format.has(Switch::FullerParser) => false,
        Some(Verb::SwitchOn | Verb::SwitchOff | Verb::Switch) => {
            has(Field::SWITCHED_ON) || flag(key::LIGHT)
        }
        Some(Verb::Lock | Verb::Unlock) if expected.slot == Slot::Thing => {
            has(Field::KEY) && flag(key::LOCKED) == (expected.verb == Some(Verb::Unlock))
        }
        Some(Verb::Lock | Verb::Unlock) => {
            expected.target.is_some_and(|lock| world.get(lock, key::KEY) == Some(id))
        }
        Some(Verb::Enter | Verb::Sit | Verb::Lie | Verb::Ride) => flag(key::ENTERABLE),
        Some(Verb::Talk) => world.is(id, kinds::MONSTER),
        _ if expected.slot == Slot::Thing => true,
        Some(Verb::Get) => !flag(key::FIXED),
        Some(Verb::Open) => things::is_shut(world, id),
        Some(Verb::Close) => world.get(id, key::OPEN) == Some(true),
        Some(Verb::Read) => has(Field::WRITING) || has(Field::EFFECTS),
        Some(Verb::Ready) => world.is(id, kinds::WEAPON) && world.readied(Id::PLAYER) != Some(id),
        Some(Verb::Wear) => has(Field::WEAR) && !flag(key::WORN),
        Some(Verb::Remove) => flag(key::WORN),
        Some(Verb::Light) => flag(key::LIGHT),
        Some(Verb::Extinguish) => flag(key::LIT),
        Some(Verb::Eat | Verb::Drink | Verb::Use)
            if world.get(id, key::SERVINGS).int() == Some(0) =>
        {
            false
        }
        Some(Verb::Eat) => flag(key::EDIBLE),
        Some(Verb::Drink) => flag(key::DRINKABLE),
        Some(Verb::Free) => has(Field::CAPTIVE),
        _ => true,
    };
    // Hidden things rank last, so that "Which do you mean?" never gives one away.
    (!right_sort, !right_state, things::is_scenery(world, id), is_hidden(world, id))
}
