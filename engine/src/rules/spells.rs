//! The player's four spells.

use super::{Action, Attempt, Cause, Cost, Cx, Harm, Hook, Outcome, Stop};
use crate::dice::Dice;
use crate::model::{Coded, Field, FieldKey, Id, Spell, key, kinds};

const BLAST_RANGE: i32 = 60;

/// The fields of a spell's permanent and current ability.
pub fn ability_fields(spell: Spell) -> (FieldKey<i32>, FieldKey<Option<i32>>) {
    match spell {
        Spell::Blast => (key::BLAST_ABILITY, key::BLAST_LEFT),
        Spell::Heal => (key::HEAL_ABILITY, key::HEAL_LEFT),
        Spell::Speed => (key::SPEED_ABILITY, key::SPEED_LEFT),
        Spell::Power => (key::POWER_ABILITY, key::POWER_LEFT),
    }
}

impl Cx<'_> {
    pub(super) fn cast(&mut self, actor: Id, action: &Action) -> Attempt {
        let name = action.word.clone().unwrap_or_default();
        let known = Spell::ALL.iter().copied().find(|spell| spell.code().name == *name);
        let Some(spell) =
            known.filter(|&spell| actor == Id::PLAYER && self.current_ability(spell) > 0)
        else {
            refuse!(self.world, SpellUnknown, name);
        };
        let target = match spell {
            Spell::Blast => self.blast_target(action)?,
            Spell::Heal => action.target.unwrap_or(actor),
            Spell::Speed | Spell::Power => actor,
        };
        let is_patient =
            self.world.is(target, kinds::CREATURE) && self.world.together(actor, target);
        if spell == Spell::Heal && !is_patient {
            refuse!(self.world, CannotHeal, target);
        }
        let action = Action { target: Some(target), ..action.clone() };
        let mut fizzled = false;
        let cast = self.with_events(actor, &action, |cx| {
            cx.provoke_if_blasted(spell, target);
            fizzled = !cx.roll_spell(spell);
            if fizzled {
                return Err(Stop::Cancelled);
            }
            cx.take_effect(spell, target)?;
            Ok(Cost::Turn)
        });
        // A spell that fails takes the turn, but `after_cast` is only for one that worked.
        if fizzled { Ok(Cost::Turn) } else { cast }
    }

    fn blast_target(&self, action: &Action) -> Attempt<Id> {
        let target = self.target_or_nearest(Id::PLAYER, action)?;
        self.check_present(Id::PLAYER, target)?;
        if self.world.is(target, kinds::ITEM) && !self.world.has(target, Field::DISGUISES) {
            self.check_smashable(target)?;
        }
        let distance = self.world.distance(Id::PLAYER, target);
        if distance > BLAST_RANGE && self.world.features(Id::PLAYER).has_ranges {
            refuse!(self.world, TargetTooFar, target, distance, BLAST_RANGE);
        }
        self.confirm_attack_on_non_enemy(Id::PLAYER, target, action)?;
        Ok(target)
    }

    fn provoke_if_blasted(&mut self, spell: Spell, target: Id) {
        if spell == Spell::Blast && self.world.is(target, kinds::MONSTER) {
            self.provoke(Id::PLAYER, target);
        }
    }

    fn current_ability(&self, spell: Spell) -> i32 {
        let (permanent, current) = ability_fields(spell);
        let permanent = self.world.get(Id::PLAYER, permanent);
        self.world.get(Id::PLAYER, current).map_or(permanent, |current| current.min(permanent))
    }

    fn roll_spell(&mut self, spell: Spell) -> bool {
        let (permanent, current) = ability_fields(spell);
        let name = spell.code().name;
        let ability = self.current_ability(spell);
        let roll = self.dice().percent();
        tell!(self, TraceSpell, name, roll, ability);
        if roll == 100 {
            self.world.set(Id::PLAYER, current, 0);
            tell!(self, SpellLost, name);
            return false;
        }
        if roll > ability.clamp(4, 94) {
            tell!(self, SpellFailed, name);
            return false;
        }
        self.world.set(Id::PLAYER, current, ability / 2 + 1);
        let learnt = self.world.get(Id::PLAYER, permanent);
        if self.dice().percent() + self.intellect_bonus() > learnt && learnt < 100 {
            self.world.set(Id::PLAYER, permanent, (learnt + 2).min(100));
            tell!(self, SpellRose, name);
        }
        true
    }

    fn take_effect(&mut self, spell: Spell, target: Id) -> Outcome {
        match spell {
            Spell::Blast => {
                let unmasked = self.unmask(target);
                if let Some(monster) = unmasked {
                    self.provoke(Id::PLAYER, monster);
                }
                let target = unmasked.unwrap_or(target);
                let damage = self.dice().roll(Dice::new(2, 5));
                if self.world.is(target, kinds::ITEM) {
                    self.damage_item(Id::PLAYER, target, damage);
                } else {
                    self.harm(Harm {
                        victim: target,
                        attacker: Some(Id::PLAYER),
                        cause: Cause::Spell,
                        amount: damage as i32,
                    })?;
                }
            }
            Spell::Heal => {
                let amount = self.dice().die(12);
                if self.heal(target, amount) == 0 {
                    tell!(self, NothingToHeal, target);
                }
            }
            Spell::Speed => {
                let turns = self.dice().die(10) + 11;
                self.world.add(Id::PLAYER, key::SPEED_TURNS, turns);
                tell!(self, SpeedBegan);
            }
            Spell::Power if self.heard.contains(Hook::Power) => {
                self.raise(Hook::Power, |world| [world.here().into()])?;
            }
            Spell::Power => tell!(self, PowerCast),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn recover_spells(&mut self) {
        let stats = self.world.stats(Id::PLAYER);
        let left = [stats.blast_left, stats.heal_left, stats.speed_left, stats.power_left];
        if left.iter().any(Option::is_some) || stats.speed_turns > 0 {
            self.restore_spell_abilities();
        }
    }

    #[inline(never)]
    fn restore_spell_abilities(&mut self) {
        for &spell in Spell::ALL {
            let (permanent, current) = ability_fields(spell);
            // A lost spell stays at 0.
            let Some(ability @ 1..) = self.world.get(Id::PLAYER, current) else { continue };
            match ability + (ability / 10).max(1) {
                rested if rested >= self.world.get(Id::PLAYER, permanent) => {
                    self.world.revert(Id::PLAYER, current.field)
                }
                ability => self.world.set(Id::PLAYER, current, ability),
            }
        }
        if let turns @ 1.. = self.world.get(Id::PLAYER, key::SPEED_TURNS) {
            self.world.set(Id::PLAYER, key::SPEED_TURNS, turns - 1);
            if turns == 1 {
                tell!(self, SpeedEnded);
            }
        }
    }
}
