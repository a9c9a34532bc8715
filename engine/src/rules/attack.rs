//! The attack action: choosing the weapon, asking before a betrayal, and striking.

use super::odds::check_band;
use super::{Action, Attempt, Blow, Cost, Cx, Stop, Verb, aim};
use crate::event::fact;
use crate::model::{Field, Id, Side, kinds};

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
        let action = Action { target: Some(target), item: weapon, ..action.clone() };
        if self.world.is(target, kinds::ITEM) {
            return self.attack_thing(actor, target, &action);
        }
        let needs_step = !self.has_stepped(actor) && self.can_step_back(actor, target, weapon);
        if !needs_step || weapon.is_some_and(|weapon| !self.world.is_loaded(weapon)) {
            aim(self.world, actor, target, weapon)?;
        }
        self.confirm_betrayal(actor, target, &action)?;
        self.around(actor, &action, |cx| {
            if needs_step {
                cx.step_back(actor, target);
            }
            aim(cx.world, actor, target, weapon)?;
            cx.provoke(actor, target);
            // A script asks for one blow at a time; the player gets a whole turn's worth.
            let blows =
                if actor == Id::PLAYER { cx.world.int(actor, Field::Attacks).abs() } else { 1 };
            for _ in 0..blows.max(1) {
                match aim(cx.world, actor, target, weapon) {
                    Ok(blow) if weapon.is_none() || weapon == cx.world.readied(actor) => {
                        cx.strike(&blow)?
                    }
                    _ => break,
                }
            }
            Ok(Cost::Turn)
        })
    }

    /// One blow that a monster has already chosen.
    pub(super) fn deliver(&mut self, blow: &Blow) -> Attempt {
        let action = Action { item: blow.weapon, ..Action::at(Verb::Attack, blow.defender) };
        self.around(blow.attacker, &action, |cx| {
            let blow = aim(cx.world, blow.attacker, blow.defender, blow.weapon)?;
            cx.strike(&blow)?;
            Ok(Cost::Turn)
        })
    }

    pub(super) fn target_or_nearest(&self, actor: Id, action: &Action) -> Attempt<Id> {
        let nearest = || self.world.nearest_opponent(actor);
        match action.target.or_else(nearest) {
            Some(target) if target == actor => refuse!(self.world, NotYourself),
            Some(target) => Ok(target),
            None => refuse!(self.world, NoEnemy),
        }
    }

    pub(super) fn confirm_betrayal(&self, actor: Id, target: Id, action: &Action) -> Attempt<()> {
        let is_peaceful =
            self.world.is(target, kinds::MONSTER) && self.world.side(target) != Side::Enemy;
        if actor == Id::PLAYER && is_peaceful && !action.confirmed {
            return Err(Stop::Confirm(fact!(self.world, ConfirmAttack, target)));
        }
        Ok(())
    }

    pub(super) fn provoke(&mut self, actor: Id, target: Id) {
        match (actor, self.world.side(target)) {
            (Id::PLAYER, Side::Friend) => {
                self.world.set(target, Field::Friendliness, Side::Neutral);
                tell!(self, TurnedNeutral, target);
            }
            (Id::PLAYER, Side::Neutral) => {
                self.world.set(target, Field::Friendliness, Side::Enemy);
                tell!(self, TurnedEnemy, target);
                self.hold_places();
            }
            _ => {}
        }
    }

    /// Smashing needs no roll to hit. An attack on a disguise goes on against what was behind it.
    fn attack_thing(&mut self, actor: Id, thing: Id, action: &Action) -> Attempt {
        self.check_present(actor, thing)?;
        let weapon = action.item;
        if let Some(weapon) = weapon.filter(|&weapon| !self.world.is_loaded(weapon)) {
            refuse!(self.world, NoAmmo, weapon);
        }
        if self.world.is_opposed(actor) {
            check_band(self.world, &Blow::new(self.world, actor, thing, weapon))?;
        }
        self.around(actor, action, |cx| {
            cx.take_aim_at(actor, thing, weapon);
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
            cx.batter(actor, thing, damage);
            if let Some(weapon) = weapon {
                cx.spend_round(actor, weapon);
                cx.check_rounds(actor, weapon)?;
            }
            Ok(Cost::Turn)
        })
    }
}
