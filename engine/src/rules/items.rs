//! Taking, dropping, reading and using things.

use super::{Action, Attempt, Cx, Verb};
use crate::model::{Field, Id, Placement, Tone, key, kinds};

impl Cx<'_> {
    pub(super) fn get(&mut self, actor: Id, item: Id) -> Attempt<()> {
        if self.world.holder(item) == Some(actor) {
            refuse!(self.world, AlreadyHeld, item);
        }
        if self.world.get(item, key::FIXED) {
            refuse!(self.world, Immovable, item);
        }
        if let Some(guard) = self.world.guard_against_taking(actor, item) {
            refuse!(self.world, Guarded, guard);
        }
        self.uncover(item);
        self.check_can_carry(actor, item)?;
        self.world.relocate(item, Some(actor));
        tell!(self, Took, actor, item);
        if actor == Id::PLAYER {
            self.introduce(item)?;
        }
        Ok(())
    }

    pub(super) fn check_can_carry(&self, actor: Id, item: Id) -> Attempt<()> {
        let world = &*self.world;
        let weight = i64::from(world.get(item, key::WEIGHT)) + world.load(item);
        let limit = 10 * i64::from(world.get(actor, key::HARDINESS));
        if actor == Id::PLAYER && !world.carries(actor, item) && world.load(actor) + weight > limit
        {
            if weight > limit {
                refuse!(world, TooHeavyToLift, item);
            }
            refuse!(world, TooHeavy, item);
        }
        Ok(())
    }

    /// Moving a thing leaves behind what was under or behind it.
    fn uncover(&mut self, cover: Id) {
        let mut covered = self.world.items(cover).to_vec();
        covered.retain(|&item| {
            matches!(self.world.placement(item), Placement::Under | Placement::Behind)
        });
        covered.iter().for_each(|&item| self.set_down(item, cover));
        covered.retain(|&item| !self.world.is_concealed(item));
        if !covered.is_empty() {
            tell!(self, Uncovered, cover, &covered[..]);
        }
    }

    /// Commands that need a thing in hand try to take it first.
    pub(super) fn take_in_hand(&mut self, actor: Id, item: Id) -> Attempt<()> {
        if self.world.holder(item) != Some(actor) {
            self.perform(actor, &Action::on(Verb::Get, item))?;
        }
        // A script may have stood in for the taking.
        if self.world.holder(item) == Some(actor) { Ok(()) } else { Err(super::Stop::Cancelled) }
    }

    pub(super) fn drop(&mut self, actor: Id, item: Id) -> Attempt<()> {
        if !self.world.carries(actor, item) {
            refuse!(self.world, NotHeld, item);
        }
        self.let_go(actor, item)?;
        tell!(self, Dropped, actor, item);
        self.set_down(item, actor);
        Ok(())
    }

    /// What dropping, stowing and giving have in common.
    pub(super) fn let_go(&mut self, actor: Id, item: Id) -> Attempt<()> {
        // What the player has carried needs no introduction, and can be found again in the dark.
        if actor == Id::PLAYER {
            self.first_sight(item)?;
        }
        if self.world.get(item, key::WORN) {
            self.perform(actor, &Action::on(Verb::Remove, item))?;
        }
        if self.world.get(item, key::LIT) {
            self.extinguish(item)?;
        }
        if self.world.readied(actor) == Some(item) {
            self.world.set(actor, key::WEAPON, None::<Id>);
        }
        Ok(())
    }

    /// Puts a thing on the floor where `beside` is, or offstage if that is.
    pub(super) fn set_down(&mut self, thing: Id, beside: Id) {
        let is_door = self.world.is(beside, kinds::ITEM)
            && self.world.is_furnishing(beside, self.world.here());
        let room = if is_door { Some(self.world.here()) } else { self.world.room_of(beside) };
        let position = self.world.position(beside);
        self.world.relocate(thing, room);
        self.world.pin(thing, Field::POSITION, position);
    }

    pub(super) fn read(&mut self, item: Id) -> Attempt<()> {
        if !self.world.has(item, Field::WRITING) && !self.world.has(item, Field::EFFECTS) {
            refuse!(self.world, NothingToRead, item);
        }
        if self.world.is_shut(item)
            && !self.world.has(item, Field::CONTAINER)
            && !self.world.model.doors.contains(&item)
        {
            refuse!(self.world, OpenItFirst, item);
        }
        self.show_prose(self.world.get(item, key::WRITING).cloned(), Tone::Plain);
        self.show_effects_of(item, Field::EFFECTS);
        Ok(())
    }

    /// USE stands for whichever verb suits the thing.
    pub(super) fn use_item(&mut self, actor: Id, item: Id, action: &Action) -> Attempt<()> {
        let world = &*self.world;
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
            None => refuse!(world, NoUse, item),
        };
        self.perform(actor, &meant).map(std::mem::drop)
    }
}
