//! The attack action: choosing the weapon, confirming an attack on a non-enemy, and striking.

use super::odds::check_band;
use super::{Action, Attempt, Blow, Cost, Cx, Hook, Stop, Verb, aim};
use crate::event::fact;
use crate::model::{Id, Side, key, kinds};

impl Cx<'_> {
    /// The weapon is `action.item`, which is the actor itself for bare hands.
    pub(super) fn attack(&mut self, actor: Id, action: &Action) -> Attempt {
        let target = self.target_or_nearest(actor, action)?;
        let readied = self.world.readied(actor);
        let weapon = match action.item {
            Some(item) if item == actor => None,
            Some(item) if Some(item) != readied => refuse!(self.world, NotReadied, item),
            _ => readied,
        };
        let action = Action {
            item: weapon,
            confirmed: action.confirmed,
            ..Action::at(Verb::Attack, target)
        };
        if self.world.is(target, kinds::ITEM) {
            return self.attack_thing(actor, target, &action);
        }
        let needs_step = !self.has_stepped(actor) && self.can_step_back(actor, target, weapon);
        let is_loaded = weapon.is_none_or(|weapon| self.world.is_loaded(weapon));
        let aimed = if needs_step && is_loaded {
            None
        } else {
            Some(aim(self.world, actor, target, weapon)?)
        };
        self.confirm_attack_on_non_enemy(actor, target, &action)?;
        self.with_events(actor, &action, |cx| {
            if needs_step {
                cx.step_back(actor, target);
            }
            let is_in_hand = |cx: &Self| weapon.is_none() || weapon == cx.world.readied(actor);
            let blow = match aimed {
                Some(blow) if !cx.has_before_attack_handler() => blow,
                _ => cx.aim_again(actor, target, weapon)?,
            };
            cx.provoke(actor, target);
            // A script asks for one blow at a time; the player gets a whole turn's worth.
            let mut left =
                if actor == Id::PLAYER { cx.world.get(actor, key::ATTACKS).abs() } else { 1 };
            let mut next = Some(blow);
            while let Some(blow) = next.filter(|_| is_in_hand(cx)) {
                cx.strike(&blow)?;
                left -= 1;
                next = if left > 0 { cx.aim_again(actor, target, weapon).ok() } else { None };
            }
            Ok(Cost::Turn)
        })
    }

    /// One blow that a monster has already chosen, at someone who is with it.
    #[inline]
    pub(super) fn perform_blow(&mut self, blow: &Blow) -> Attempt {
        let &Blow { attacker, defender, weapon, .. } = blow;
        let action = Action { item: weapon, ..Action::at(Verb::Attack, defender) };
        self.with_events(attacker, &action, |cx| {
            let is_sound = !cx.has_before_attack_handler()
                && blow.is_legal()
                && weapon.is_none_or(|weapon| cx.world.is_loaded(weapon));
            let blow = if is_sound { *blow } else { cx.aim_again(attacker, defender, weapon)? };
            cx.strike(&blow)?;
            Ok(Cost::Turn)
        })
    }

    /// Whether a handler gets to change things between the aiming of a blow and its striking.
    #[inline]
    fn has_before_attack_handler(&self) -> bool {
        self.hears(Hook::Before(Verb::Attack))
    }

    #[inline(never)]
    fn aim_again(&self, attacker: Id, defender: Id, weapon: Option<Id>) -> Attempt<Blow> {
        aim(self.world, attacker, defender, weapon)
    }

    #[inline]
    pub(super) fn target_or_nearest(&self, actor: Id, action: &Action) -> Attempt<Id> {
        let nearest = || self.world.nearest_opponent(actor);
        match action.target.or_else(nearest) {
            Some(target) if target == actor => refuse!(self.world, NotYourself),
            Some(target) => Ok(target),
            None => refuse!(self.world, NoEnemy),
        }
    }

    #[inline]
    pub(super) fn confirm_attack_on_non_enemy(
        &self,
        actor: Id,
        target: Id,
        action: &Action,
    ) -> Attempt<()> {
        let is_peaceful =
            self.world.is(target, kinds::MONSTER) && self.world.side(target) != Side::Enemy;
        if actor == Id::PLAYER && is_peaceful && !action.confirmed {
            return Err(Stop::Confirm(fact!(self.world, ConfirmAttack, target)));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn provoke(&mut self, actor: Id, target: Id) {
        match (actor, self.world.side(target)) {
            (Id::PLAYER, Side::Friend) => {
                self.world.set(target, key::FRIENDLINESS, Side::Neutral);
                tell!(self, TurnedNeutral, target);
            }
            (Id::PLAYER, Side::Neutral) => {
                self.world.set(target, key::FRIENDLINESS, Side::Enemy);
                tell!(self, TurnedEnemy, target);
                self.keep_current_positions();
            }
            _ => {}
        }
    }

    /// Smashing needs no roll to hit. An attack on a disguise goes on against what was behind it.
    #[inline(never)]
    fn attack_thing(&mut self, actor: Id, thing: Id, action: &Action) -> Attempt {
        self.check_present(actor, thing)?;
        let weapon = action.item;
        if let Some(weapon) = weapon.filter(|&weapon| !self.world.is_loaded(weapon)) {
            refuse!(self.world, NoAmmo, weapon);
        }
        if self.world.is_opposed(actor) {
            check_band(self.world, &Blow::new(self.world, actor, thing, weapon))?;
        }
        self.with_events(actor, action, |cx| {
            cx.move_into_range(actor, thing, weapon);
            if let Some(monster) = cx.unmask(thing) {
                if let Ok(blow) = aim(cx.world, actor, monster, weapon) {
                    cx.provoke(actor, monster);
                    cx.strike(&blow)?;
                }
                return Ok(Cost::Turn);
            }
            cx.check_smashable(thing)?;
            let dice = Blow::new(cx.world, actor, thing, weapon).dice(cx.world);
            let damage = cx.dice().roll(dice);
            cx.damage_item(actor, thing, damage);
            if let Some(weapon) = weapon {
                cx.spend_ammo(actor, weapon);
                cx.check_ammo(actor, weapon)?;
            }
            Ok(Cost::Turn)
        })
    }
}
