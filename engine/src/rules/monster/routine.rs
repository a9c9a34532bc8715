//! `routine`: a blow with each of several weapons, every turn.

use crate::model::{Field, Id, Value, key};
use crate::world::World;

/// The weapons of a monster's routine, in order. One that it carries a copy of is that copy, and the one
/// that it had readied is left out while it is lost.
pub fn weapons(world: &World, who: Id) -> Vec<Id> {
    let own = world.file_value(who, Field::WEAPON).id().map(|weapon| world.original(weapon));
    let to_use = |listed: Id| {
        let carried = world
            .items(who)
            .iter()
            .copied()
            .find(|&item| item == listed || world.original(item) == listed);
        carried
            .or((own != Some(listed)).then_some(listed))
            .filter(|&weapon| world.is_loaded(weapon))
    };
    world.get(who, key::ROUTINE).members().filter_map(Value::id).filter_map(to_use).collect()
}
