//! Dealing with monsters short of fighting them: gifts, requests, speech, captives and disguises.

use super::{Action, Attempt, Cost, Cx, Verb};
use crate::model::{Field, Id, MOST_GOLD, Side, Value, key, kinds};

const WINNING_GIFT: i32 = 3000;
const WINNING_GOLD: i32 = 5000;

impl Cx<'_> {
    pub(super) fn give(&mut self, actor: Id, action: &Action) -> Attempt<()> {
        let Some(to) =
            action.target.filter(|&to| to != actor && self.world.is(to, kinds::CREATURE))
        else {
            refuse!(self.world, NobodyToGiveTo);
        };
        if actor == Id::PLAYER && self.world.side(to) == Side::Enemy {
            refuse!(self.world, GiftRefused, to);
        }
        let is_generous = match action.item {
            Some(item) => self.give_item(actor, item, to)?,
            None => self.give_gold(actor, action.amount.unwrap_or(0), to)?,
        };
        if is_generous && actor == Id::PLAYER && self.world.side(to) == Side::Neutral {
            self.world.set(to, key::FRIENDLINESS, Side::Friend);
            tell!(self, TurnedFriend, to);
        }
        Ok(())
    }

    fn give_gold(&mut self, actor: Id, gold: i32, to: Id) -> Attempt<bool> {
        let purse = self.world.get(actor, key::GOLD);
        if !(1..=purse).contains(&gold) {
            refuse!(self.world, NotEnoughGold, purse);
        }
        self.world.add(actor, key::GOLD, -gold);
        self.world.set(to, key::GOLD, (self.world.get(to, key::GOLD) + gold).min(MOST_GOLD));
        tell!(self, GaveGold, actor, gold, to);
        // Gifts add up, but the purse that it began with is no gift.
        let own = self.world.filed(to, Field::GOLD).int().unwrap_or(0);
        Ok(gold.max(self.world.get(to, key::GOLD) - own) >= WINNING_GOLD)
    }

    fn give_item(&mut self, actor: Id, item: Id, to: Id) -> Attempt<bool> {
        self.take_in_hand(actor, item)?;
        self.walk_up(actor, to, Verb::Give)?;
        let is_nourishing =
            self.world.get(item, key::EDIBLE) || self.world.get(item, key::DRINKABLE);
        if is_nourishing && to != Id::PLAYER && self.check_serving(item).is_ok() {
            let verb = if self.world.get(item, key::EDIBLE) { Verb::Eat } else { Verb::Drink };
            self.serve(to, item, verb)?;
            if self.world.holder(item) == Some(actor) && self.world.together(actor, to) {
                tell!(self, HandedBack, to, item);
            }
            return Ok(false);
        }
        self.check_can_carry(to, item)?;
        self.let_go(actor, item)?;
        self.world.relocate(item, Some(to));
        tell!(self, Gave, actor, item, to);
        if to != Id::PLAYER
            && self.world.is(item, kinds::WEAPON)
            && self.world.readied(to).is_none()
            && self.world.get(to, key::FIGHTS)
        {
            super::monster::cost_if_done(self.perform(to, &Action::on(Verb::Ready, item)))?;
        }
        Ok(self.world.get(item, key::WORTH) >= WINNING_GIFT)
    }

    pub(super) fn request(&mut self, actor: Id, item: Id, asked: Option<Id>) -> Attempt<()> {
        let owner =
            self.world.surroundings(item).find(|&place| self.world.is(place, kinds::CREATURE));
        if let Some(asked) = asked.filter(|&asked| Some(asked) != owner) {
            refuse!(self.world, NotTheirs, asked, item);
        }
        let Some(holder) = owner.filter(|&holder| holder != actor) else {
            refuse!(self.world, NobodyHasIt, item);
        };
        if self.world.side(holder) != self.world.side(actor) {
            refuse!(self.world, RequestRefused, holder);
        }
        self.check_can_carry(actor, item)?;
        self.world.relocate(item, Some(actor));
        tell!(self, Gave, holder, item, actor);
        if actor == Id::PLAYER {
            self.introduce(item)?;
        }
        Ok(())
    }

    /// SAY and SMILE.
    pub(super) fn say_or_smile(&mut self, actor: Id, action: &Action) -> Attempt {
        if action.verb == Verb::Say {
            tell!(self, Said, actor, action.word.clone().unwrap_or_default());
            return Ok(Cost::Turn);
        }
        tell!(self, Smiled, actor);
        for who in self.world.monsters_in_sight() {
            match self.world.side(who) {
                _ if actor != Id::PLAYER || action.target.is_some_and(|target| target != who) => {}
                Side::Friend => tell!(self, FriendResponds, who),
                Side::Neutral => tell!(self, NeutralResponds, who),
                Side::Enemy => tell!(self, EnemyResponds, who),
            }
        }
        Ok(Cost::Turn)
    }

    pub(super) fn free(&mut self, actor: Id, bonds: Id) -> Attempt<()> {
        let Some(captive) = self.world.get(bonds, key::CAPTIVE) else {
            refuse!(self.world, NotBound, bonds)
        };
        if let Some(guard) = self.world.present_guard(actor, bonds) {
            refuse!(self.world, Guarded, guard);
        }
        if self.world.get(bonds, key::KEY).is_some_and(|key| !self.has_key(actor, key)) {
            refuse!(self.world, NeedsKeyToFree, bonds);
        }
        self.replace_with(bonds, captive);
        tell!(self, Freed, actor, captive);
        Ok(())
    }

    /// Swaps a disguise for its monster, if the thing is one.
    pub(super) fn unmask(&mut self, thing: Id) -> Option<Id> {
        let monster = self.world.get(thing, key::DISGUISES)?;
        self.show_effects_of(thing, Field::EFFECTS);
        self.replace_with(thing, monster);
        if !self.world.has(thing, Field::EFFECTS) {
            tell!(self, Unmasked, thing, monster);
        }
        Some(monster)
    }

    fn replace_with(&mut self, thing: Id, monster: Id) {
        if !self.world.get(monster, key::DEAD) {
            self.set_down(monster, thing);
            // "Open chest. Attack it."
            if self.world.get(Id::PLAYER, key::IT).members().any(|it| it.id() == Some(thing)) {
                self.world.set(Id::PLAYER, key::IT, Value::list([monster.into()]));
                self.world.set(Id::PLAYER, key::HIM, monster);
            }
        }
        self.world.relocate(thing, None);
    }
}
