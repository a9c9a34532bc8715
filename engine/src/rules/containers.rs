//! Containers and doors: opening, locks, smashing and stowing.

use super::{Action, Attempt, Cx};
use crate::model::{Coded, Field, Id, Msg, Placement, Value, key};

pub(super) fn placement_word(placement: Placement) -> Msg {
    [Msg::In, Msg::On, Msg::Under, Msg::Behind][placement as usize]
}

impl Cx<'_> {
    pub(super) fn open(&mut self, actor: Id, item: Id, tool: Option<Id>) -> Attempt<()> {
        match self.world.value(item, Field::OPEN) {
            Value::Bool(false) => {}
            Value::Bool(true) => refuse!(self.world, AlreadyOpen, item),
            _ => refuse!(self.world, NotOpenable, item),
        }
        if self.world.get(item, key::LOCKED) {
            match self.world.get(item, key::KEY) {
                Some(key) if tool.is_some_and(|tool| tool != key) => {
                    refuse!(self.world, WrongKey, tool.unwrap_or(key), item)
                }
                Some(key) if tool.is_some() || self.has_key(actor, key) => {
                    tell!(self, Unlocked, actor, item, key)
                }
                Some(_) => refuse!(self.world, NeedsKey, item),
                None if self.world.has(item, Field::STRENGTH) => {
                    refuse!(self.world, NeedsForce, item)
                }
                None => refuse!(self.world, WillNotOpen, item),
            }
        }
        self.world.set(item, key::LOCKED, false);
        self.world.set(item, key::OPEN, true);
        tell!(self, Opened, actor, item);
        if self.world.has(item, Field::OPEN_EFFECTS)
            && !self.world.get(item, key::OPEN_EFFECTS_SHOWN)
        {
            self.world.set(item, key::OPEN_EFFECTS_SHOWN, true);
            self.show_effects_of(item, Field::OPEN_EFFECTS);
        }
        self.show_contents(item, Placement::In)?;
        self.release(item);
        Ok(())
    }

    /// A key works if it is carried, worn or lying in the room.
    pub(super) fn has_key(&self, actor: Id, key: Id) -> bool {
        self.world.carries(actor, key) && self.check_present(actor, key).is_ok()
            || self.world.get(key, key::LOCATION) == self.world.room_of(actor)
                && !self.world.is_concealed(key)
    }

    fn release(&mut self, container: Id) {
        while let Some(&monster) = self.world.creatures(container).first() {
            self.set_down(monster, container);
            tell!(self, Emerged, monster, container);
        }
    }

    pub(super) fn close(&mut self, actor: Id, item: Id) -> Attempt<()> {
        match self.world.value(item, Field::OPEN) {
            _ if self.world.get(item, key::SMASHED) => refuse!(self.world, TooBroken, item),
            Value::Bool(true) => {}
            Value::Bool(false) => refuse!(self.world, AlreadyShut, item),
            _ => refuse!(self.world, NotOpenable, item),
        }
        self.world.set(item, key::OPEN, false);
        tell!(self, Closed, actor, item);
        Ok(())
    }

    pub(super) fn put(&mut self, actor: Id, item: Id, action: &Action) -> Attempt<()> {
        let Some(container) = action.target else { refuse!(self.world, NothingHappens) };
        let world = &*self.world;
        let named =
            |way: &&Placement| action.word.as_ref().is_some_and(|word| way.code().name == **word);
        let placement = *Placement::ALL.iter().find(named).unwrap_or(&Placement::In);
        let word = placement_word(placement);
        if !world
            .get(container, key::CONTAINER)
            .members()
            .any(|way| Placement::of(way) == Some(placement))
        {
            refuse!(world, NotAContainer, word, container);
        }
        if !world.can_hold(container, item) {
            refuse!(world, InsideItself, item);
        }
        if placement == Placement::In && world.is_shut(container) {
            refuse!(world, OpenItFirst, container);
        }
        if world.get(item, key::LOCATION) == Some(container) && world.placement(item) == placement {
            refuse!(world, AlreadyStowed, item, word, container);
        }
        self.take_in_hand(actor, item)?;
        self.walk_up(actor, container, action.verb)?;
        let world = &*self.world;
        let exceeds = |field, amount: i64| {
            world.value(container, field).int().is_some_and(|most| amount > most.into())
        };
        let weight =
            world.load(container) + world.load(item) + i64::from(world.get(item, key::WEIGHT));
        if exceeds(Field::CAPACITY, weight)
            || exceeds(Field::MAX_ITEMS, world.items(container).len() as i64 + 1)
        {
            refuse!(world, NoRoom, item, word, container);
        }
        self.let_go(actor, item)?;
        self.world.relocate(item, Some(container));
        self.world.set(item, key::PLACEMENT, placement);
        if matches!(placement, Placement::Under | Placement::Behind) {
            self.world.set(container, key::SEARCHED, true);
        }
        tell!(self, Stowed, actor, item, word, container);
        Ok(())
    }

    pub(super) fn check_smashable(&self, thing: Id) -> Attempt<()> {
        if !self.world.has(thing, Field::STRENGTH) || self.world.get(thing, key::SMASHED) {
            refuse!(self.world, NotSmashable, thing);
        }
        Ok(())
    }

    /// Smashed, a thing is open for good and worthless, and spills what it held.
    pub(super) fn damage_item(&mut self, actor: Id, thing: Id, damage: i64) {
        let strength = self.world.get(thing, key::STRENGTH).unwrap_or(0);
        let wounds = (i64::from(self.world.get(thing, key::WOUNDS)) + damage.max(0))
            .min(strength.into()) as i32;
        self.world.set(thing, key::WOUNDS, wounds);
        if wounds < strength {
            return tell!(self, Battered, actor, thing);
        }
        tell!(self, Smashed, actor, thing);
        self.world.set(thing, key::SMASHED, true);
        self.world.set(thing, key::OPEN, true);
        self.world.set(thing, key::LOCKED, false);
        self.world.set(thing, key::WORTH, 0);
        let mut spilt = self.world.items(thing).to_vec();
        spilt.iter().for_each(|&item| self.set_down(item, thing));
        spilt.retain(|&item| !self.world.is_concealed(item));
        if !spilt.is_empty() {
            tell!(self, Spilt, thing, &spilt[..]);
        }
        self.release(thing);
    }
}
