//! Which of several things with fitting names a command is likely to mean.

use super::grammar::Slot;
use super::nouns::Expected;
use super::scope::is_hidden;
use crate::model::{Field, Id, Side, kinds};
use crate::rules::Verb;
use crate::world::World;

/// A sort key for things whose names match equally well. The lowest is taken to be meant.
pub fn unsuitability(world: &World, id: Id, expected: Expected) -> (bool, bool, bool) {
    let has = |field| world.has(id, field);
    let flag = |field| world.flag(id, field);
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
        Slot::Exit => world.exits(world.here()).iter().any(|exit| exit.door == Some(id)),
        Slot::Item => world.is(id, kinds::ITEM) && !is_a_monsters,
        _ => !is_a_monsters,
    };
    let right_state = match expected.verb {
        _ if expected.slot == Slot::Enemy => world.side(id) == Side::Enemy,
        _ if expected.slot == Slot::Thing => true,
        Some(Verb::Get) => !flag(Field::Fixed),
        Some(Verb::Open) => world.is_shut(id),
        Some(Verb::Close) => flag(Field::Open),
        Some(Verb::Read) => has(Field::Writing) || has(Field::Effects),
        Some(Verb::Ready) => world.is(id, kinds::WEAPON) && world.readied(Id::PLAYER) != Some(id),
        Some(Verb::Wear) => has(Field::Wear) && !flag(Field::Worn),
        Some(Verb::Remove) => flag(Field::Worn),
        Some(Verb::Light) => flag(Field::Light),
        Some(Verb::Extinguish) => flag(Field::Lit),
        Some(Verb::Eat | Verb::Drink | Verb::Use)
            if world.get(id, Field::Servings).int() == Some(0) =>
        {
            false
        }
        Some(Verb::Eat) => flag(Field::Edible),
        Some(Verb::Drink) => flag(Field::Drinkable),
        Some(Verb::Free) => has(Field::Captive),
        _ => true,
    };
    // Hidden things rank last, so that "Which do you mean?" never gives one away.
    (!right_sort, !right_state, is_hidden(world, id))
}
