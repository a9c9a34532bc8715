//! Monsters in one room that have one name.

use super::World;
use crate::format::Switch;
use crate::model::{Id, key, kinds};

/// The words that tell them apart, which the parser reads too.
pub const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

/// A monster's place among those of its name, from 0, if there are others. The order is fixed, so that the second rat
/// stays the second as they move about.
pub fn place_of(world: &World, who: Id) -> Option<usize> {
    if !world.model.format.has(Switch::LikeThingsAreCounted)
        || !world.is(who, kinds::MONSTER)
        || world.members(who) > 1
    {
        return None;
    }
    let name = world.get(who, key::NAME);
    let present = world.creatures(world.get(who, key::LOCATION)?).iter();
    let mut alike = present.filter(|&&other| world.get(other, key::NAME) == name);
    let place = alike.position(|&other| other == who)?;
    (place > 0 || alike.next().is_some()).then_some(place)
}

/// "second", or past the ninth "10th".
pub fn ordinal(place: usize) -> String {
    let number = place + 1;
    let ending = match (number % 10, number / 10 % 10) {
        (1..=3, tens) if tens != 1 => ["st", "nd", "rd"][number % 10 - 1],
        _ => "th",
    };
    ORDINALS.get(place).map_or_else(|| format!("{number}{ending}"), |&word| word.into())
}
