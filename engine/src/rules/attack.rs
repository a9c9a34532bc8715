//! The attack action: choosing the weapon, confirming an attack on a non-enemy, and striking.

use super::monster::cost_if_done;
use super::odds::check_band;
use super::{Action, Attempt, Blow, Cost, Cx, Hook, Outcome, Stop, Verb, aim, out_of_line};
use crate::event::fact;
use crate::model::{Id, Side, key, kinds};

impl Cx<'_> {
    /// The weapon is `action.item`, which is the actor itself for bare hands.
    #[inline(never)]
    pub(super) fn attack(&mut self, actor: Id, action: &Action) -> Attempt {
        let target = self.target_or_nearest(actor, action)?;
        let readied = self.world.readied(actor);
        let weapon = match action.item {
            Some(item) if item == actor => None,
            Some(item) if Some(item) != readied => refuse!(self.world, NotReadied, item),
            _ => readied,
        };
        if self.world.is(target, kinds::ITEM) {
            return self.attack_thing(actor, target, &attack_with(weapon, target));
        }
        let needs_step = !self.has_stepped(actor) && self.can_step_back(actor, target, weapon);
        if needs_step || self.hears(Hook::Before(Verb::Attack)) {
            let action = Action { confirmed: action.confirmed, ..attack_with(weapon, target) };
            return self.attack_after_changes(actor, target, &action, needs_step);
        }
        let blow = aim(self.world, actor, target, weapon)?;
        self.confirm_attack_on_non_enemy(actor, target, action)?;
        self.strike_for_turn(blow)?;
        self.finish_action(actor, Verb::Attack, move || attack_with(weapon, target))?;
        Ok(Cost::Turn)
    }

    /// An attack that a step back or a `before_attack` handler comes before, so that it is aimed afterwards.
    #[inline(never)]
    fn attack_after_changes(
        &mut self,
        actor: Id,
        target: Id,
        action: &Action,
        needs_step: bool,
    ) -> Attempt {
        let weapon = action.item;
        if !needs_step || weapon.is_some_and(|weapon| !self.world.is_loaded(weapon)) {
            self.aim_again(actor, target, weapon)?;
        }
        self.confirm_attack_on_non_enemy(actor, target, action)?;
        self.with_events(actor, action, |cx| {
            if needs_step {
                cx.step_back(actor, target);
            }
            cx.strike_for_turn(cx.aim_again(actor, target, weapon)?)?;
            Ok(Cost::Turn)
        })
    }

    /// A script asks for one blow at a time. The player gets a whole turn's worth.
    #[inline(always)]
    fn strike_for_turn(&mut self, first: Blow) -> Outcome {
        let Blow { attacker, defender, weapon, .. } = first;
        self.provoke(attacker, defender);
        let mut left =
            if attacker == Id::PLAYER { self.world.get(attacker, key::ATTACKS).abs() } else { 1 };
        let mut blow = first;
        while weapon.is_none() || weapon == self.world.readied(attacker) {
            self.strike(&blow)?;
            left -= 1;
            if left <= 0 {
                break;
            }
            let Ok(next) = self.aim_again(attacker, defender, weapon) else { break };
            blow = next;
        }
        Ok(())
    }

    /// One blow that a monster has chosen, at someone who is with it.
    #[inline(always)]
    pub(super) fn perform_blow(&mut self, blow: &Blow) -> Outcome {
        let &Blow { attacker, defender, weapon, .. } = blow;
        let is_ready = blow.is_legal() && weapon.is_none_or(|weapon| self.world.is_loaded(weapon));
        if !is_ready || self.hears(Hook::Before(Verb::Attack)) {
            return self.perform_blow_after_handlers(attacker, defender, weapon);
        }
        self.strike(blow)?;
        self.finish_action(attacker, Verb::Attack, move || attack_with(weapon, defender))
    }

    /// A `before_attack` handler may change anything, so the blow is aimed again.
    #[inline(never)]
    fn perform_blow_after_handlers(
        &mut self,
        attacker: Id,
        defender: Id,
        weapon: Option<Id>,
    ) -> Outcome {
        let attempt = self.with_events(attacker, &attack_with(weapon, defender), |cx| {
            cx.strike(&cx.aim_again(attacker, defender, weapon)?)?;
            Ok(Cost::Turn)
        });
        cost_if_done(attempt).map(drop)
    }

    /// [`aim`], for the rarer paths that need no copy of it inlined.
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
            self.world.side(target) != Side::Enemy && self.world.is(target, kinds::MONSTER);
        if is_peaceful && actor == Id::PLAYER && !action.confirmed {
            return Err(Stop::Confirm(out_of_line(|| fact!(self.world, ConfirmAttack, target))));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn provoke(&mut self, actor: Id, target: Id) {
        if actor == Id::PLAYER && self.world.side(target) != Side::Enemy {
            self.lose_goodwill(target);
        }
    }

    #[cold]
    fn lose_goodwill(&mut self, target: Id) {
        if self.world.side(target) == Side::Friend {
            self.world.set(target, key::FRIENDLINESS, Side::Neutral);
            tell!(self, TurnedNeutral, target);
        } else {
            self.world.set(target, key::FRIENDLINESS, Side::Enemy);
            tell!(self, TurnedEnemy, target);
            self.keep_current_positions();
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

fn attack_with(weapon: Option<Id>, target: Id) -> Action {
    Action { item: weapon, ..Action::at(Verb::Attack, target) }
}
