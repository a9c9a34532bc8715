//! Rolling a planned blow and applying it: hits, criticals, fumbles and what the player learns.

use super::multiplier::{UNSCALED, scale_damage};
use super::odds::skill_key;
use super::{Blow, Cause, Cx, Harm, Hook, Outcome};
use crate::dice::{Dice, round};
use crate::event::One;
use crate::model::{Field, Id, key};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    Ordinary,
    Critical,
}

impl Cx<'_> {
    pub(super) fn strike(&mut self, blow: &Blow) -> Outcome {
        let chance = self.odds(blow, |_, _| {})?;
        let roll = self.dice().percent();
        tell!(self, TraceBlow, blow.attacker, blow.defender, roll, chance);
        if let Some(weapon) = blow.weapon {
            self.spend_ammo(blow.attacker, weapon);
        }
        if roll <= chance {
            self.resolve_hit(blow, if roll <= 4 { Force::Critical } else { Force::Ordinary })?;
        } else {
            self.resolve_miss(blow, roll)?;
        }
        blow.weapon.map_or(Ok(()), |weapon| self.check_ammo(blow.attacker, weapon))
    }

    fn resolve_hit(&mut self, blow: &Blow, force: Force) -> Outcome {
        let multiplier = self.multiplier(blow, |_, _| {})?;
        let damage = self.roll_damage(blow.dice(self.world), multiplier, blow.defender, force);
        let is_critical = force == Force::Critical;
        self.harm(Harm {
            victim: blow.defender,
            attacker: Some(blow.attacker),
            cause: Cause::Attack { blow: *blow, is_critical },
            amount: damage,
        })?;
        if let (Id::PLAYER, Some(weapon)) = (blow.attacker, blow.weapon)
            && self.dice().die(4) == 1
        {
            self.improve_skills(weapon);
        }
        let outcome = || [damage.into(), is_critical.into()];
        self.raise(Hook::Hit, |world| blow.event_fields(world).into_iter().chain(outcome()))
            .map(drop)
    }

    fn resolve_miss(&mut self, blow: &Blow, roll: i32) -> Outcome {
        self.log.score(blow.score(None));
        let fumbled = blow.weapon.filter(|_| roll >= 97);
        match fumbled {
            Some(weapon) => self.fumble(blow, weapon)?,
            None => tell!(self, Miss, One(blow.attacker), One(blow.defender)),
        }
        let outcome = || [0.into(), fumbled.is_some().into()];
        self.raise(Hook::Miss, |world| blow.event_fields(world).into_iter().chain(outcome()))
            .map(drop)
    }

    #[inline]
    fn roll_damage(&mut self, dice: Dice, multiplier: i64, victim: Id, force: Force) -> i32 {
        match force {
            Force::Ordinary => self.roll_against_armor(dice, multiplier, self.world.armor(victim)),
            Force::Critical => self.roll_critical_damage(dice, multiplier, victim),
        }
    }

    #[cold]
    fn roll_critical_damage(&mut self, dice: Dice, multiplier: i64, victim: Id) -> i32 {
        let roll = self.dice().percent();
        tell!(self, TraceCritical, roll);
        let halves = match roll {
            ..=49 => return self.roll_against_armor(dice, multiplier, 0),
            50..=85 => 3,
            86..=95 => 5,
            96..=99 => 7,
            _ => return (self.world.health(victim) - 2).max(0),
        };
        let sides = round(dice.sides as i32 * halves, 2) as u32;
        self.roll_against_armor(Dice { sides, ..dice }, multiplier, self.world.armor(victim))
    }

    #[inline]
    fn roll_against_armor(&mut self, dice: Dice, multiplier: i64, armor: i32) -> i32 {
        let scaled = scale_damage(self.dice().roll(dice), multiplier);
        (scaled - i64::from(armor)).clamp(0, i32::MAX.into()) as i32
    }

    #[cold]
    #[inline(never)]
    fn fumble(&mut self, blow: &Blow, weapon: Id) -> Outcome {
        let who = blow.attacker;
        let dice = blow.dice(self.world);
        let roll = self.dice().percent();
        tell!(self, TraceFumble, roll);
        tell!(self, Fumble, One(who), weapon);
        match roll {
            ..=40 => {}
            41..=80 => {
                tell!(self, Dropped, One(who), weapon);
                self.set_down(weapon, who);
            }
            81..=95 if self.world.get(weapon, key::MAGIC) => tell!(self, Sparks, weapon),
            81..=90 => self.damage_weapon(weapon, dice),
            91..=95 => {
                self.break_weapon(weapon);
                if self.dice().die(2) == 1 {
                    let force =
                        if self.dice().die(5) == 1 { Force::Critical } else { Force::Ordinary };
                    self.hit_self(who, dice, force)?;
                }
            }
            96..=99 => self.hit_self(who, dice, Force::Ordinary)?,
            _ => self.hit_self(who, dice, Force::Critical)?,
        }
        Ok(())
    }

    /// A plain number has no sides to lose, so it loses a point.
    fn damage_weapon(&mut self, weapon: Id, dice: Dice) {
        let worn = match dice {
            Dice { count: 0, bonus: 2.., .. } => Dice { bonus: dice.bonus - 1, ..dice },
            Dice { sides: 2.., .. } => Dice { sides: dice.sides - 1, ..dice },
            _ => return self.break_weapon(weapon),
        };
        self.world.set(weapon, key::DAMAGE, worn);
        tell!(self, WeaponDamaged, weapon);
    }

    fn break_weapon(&mut self, weapon: Id) {
        tell!(self, WeaponBroke, weapon);
        self.world.relocate(weapon, None);
    }

    fn hit_self(&mut self, who: Id, dice: Dice, force: Force) -> Outcome {
        let amount = self.roll_damage(dice, UNSCALED, who, force);
        self.harm(Harm { victim: who, attacker: Some(who), cause: Cause::Fumble, amount })
    }

    pub(super) fn intellect_bonus(&self) -> i32 {
        2 * (self.world.get(Id::PLAYER, key::INTELLECT) - 13)
    }

    #[inline(never)]
    fn improve_skills(&mut self, weapon: Id) {
        let bonus = self.intellect_bonus();
        let key = skill_key(self.world.get(weapon, key::WEAPON_TYPE));
        let skill = self.world.get(Id::PLAYER, key);
        if self.dice().percent() + bonus > skill && skill < 122 {
            self.world.set(Id::PLAYER, key, (skill + 2).min(122));
            tell!(self, SkillRose, self.world.value(weapon, Field::WEAPON_TYPE));
        }
        let burden = self.world.burden(Id::PLAYER);
        let expertise = self.world.get(Id::PLAYER, key::EXPERTISE);
        let most = burden.min(100);
        if expertise < most && self.dice().die(burden) + round(burden * bonus, 100) > expertise {
            self.world.set(Id::PLAYER, key::EXPERTISE, (expertise + 2).min(most));
            tell!(self, ExpertiseRose);
        }
    }
}
