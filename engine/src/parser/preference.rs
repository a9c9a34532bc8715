//! Which of several things with fitting names a command is likely to mean.

use super::grammar::Gap;
use super::nouns::Want;
use super::scope::is_hidden;
use crate::model::{Field, Id, Side, kinds};
use crate::rules::Verb;
use crate::world::World;

/// Among equal fits, the lowest is meant.
pub fn unsuitability(world: &World, id: Id, want: Want) -> (bool, bool, bool) {
    let has = |field| world.has(id, field);
    let flag = |field| world.flag(id, field);
    let is_mine = world.carries(Id::PLAYER, id);
    let is_theirs = !is_mine && world.surroundings(id).any(|outer| world.is(outer, kinds::MONSTER));
    let right_sort = match want.gap {
        Gap::Monster | Gap::Enemy => world.is(id, kinds::MONSTER),
        Gap::Held | Gap::Carried | Gap::Weapon => is_mine,
        Gap::Loose => world.is(id, kinds::ITEM) && world.holder(id).is_none(),
        Gap::Theirs => is_theirs && want.target.is_none_or(|owner| world.carries(owner, id)),
        Gap::Exit => world.exits(world.here()).iter().any(|exit| exit.door == Some(id)),
        Gap::Item => world.is(id, kinds::ITEM) && !is_theirs,
        _ => !is_theirs,
    };
    let right_state = match want.verb {
        _ if want.gap == Gap::Enemy => world.side(id) == Side::Enemy,
        _ if want.gap == Gap::Thing => true,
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
    // A question never gives away what is hidden.
    (!right_sort, !right_state, is_hidden(world, id))
}
