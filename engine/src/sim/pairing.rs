//! One cell of a matrix: the player with one weapon, alone against one monster. It is set up in the
//! world and rolled back with the fight, so that no cell needs the adventure loaded again.

use crate::model::{Field, Id, Side, Wear, key, kinds};
use crate::rules::{Cx, Outcome, ammo, opening};

#[derive(Clone, Copy)]
pub struct Pairing {
    pub weapon: Id,
    pub monster: Id,
}

impl Pairing {
    pub fn set_up(self, cx: &mut Cx<'_>, room: Id) -> Outcome {
        self.clear_ground(cx, room);
        self.bring_monster(cx, room)?;
        self.arm_player(cx)
    }

    /// Takes away all other fighters, and every weapon that either side might change to.
    fn clear_ground(self, cx: &mut Cx<'_>, room: Id) {
        let world = &mut *cx.world;
        world.set(room, key::DARK, false);
        for place in [room, world.here()] {
            for who in world.copy_of_creatures(place) {
                if who != Id::PLAYER && who != self.monster {
                    world.relocate(who, None);
                }
            }
        }
        for place in [room, Id::PLAYER] {
            while let Some(&weapon) =
                world.items(place).iter().find(|&&item| world.is(item, kinds::WEAPON))
            {
                world.relocate(weapon, None);
            }
        }
    }

    fn bring_monster(self, cx: &mut Cx<'_>, room: Id) -> Outcome {
        let monster = self.monster;
        cx.world.relocate(monster, Some(room));
        cx.world.set(monster, key::FRIENDLINESS, Side::Enemy);
        // A battlefield heeds a monster's own position only in its own room.
        let record = cx.world.model.record(monster);
        if record.is_some_and(|record| record.written.contains(Field::POSITION))
            && cx.world.features(room).has_battlefield
        {
            cx.world.set(monster, key::KEEPS_PLACE, true);
        }
        // The opening rolls of the room that it came from may have been skipped.
        opening::roll(cx, monster);
        let mut place = 0;
        while let Some(&item) = cx.world.items(monster).get(place) {
            ammo::first_fill(cx, item)?;
            place += 1;
        }
        Ok(())
    }

    fn arm_player(self, cx: &mut Cx<'_>) -> Outcome {
        let weapon = match cx.world.carries(self.monster, self.weapon) {
            true => opening::make(cx, self.weapon, None)?,
            false => self.weapon,
        };
        let world = &mut *cx.world;
        let is_shield = |&item: &Id| {
            world.get(item, key::WORN) && world.get(item, key::WEAR) == Some(Wear::Shield)
        };
        if world.get(weapon, key::HANDS) == 2
            && let Some(shield) = world.items(Id::PLAYER).iter().copied().find(is_shield)
        {
            world.set(shield, key::WORN, false);
        }
        world.relocate(weapon, Some(Id::PLAYER));
        for concealment in [key::HIDDEN, key::EMBEDDED, key::FIXED] {
            world.set(weapon, concealment, false);
        }
        world.set(weapon, key::SEEN, true);
        world.set(Id::PLAYER, key::WEAPON, weapon);
        ammo::first_fill(cx, weapon)
    }
}
