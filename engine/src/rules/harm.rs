//! Wounds, healing and death. Every loss of health is a [`Harm`] given to [`Cx::harm`].

use super::{Blow, Cx, Hook, Outcome, Verdict};
use crate::event::{One, Score};
use crate::model::{Field, Id, Msg, Side, key};
use crate::world::{Ending, World};

/// A loss of health that is about to happen.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub victim: Id,
    pub attacker: Option<Id>,
    pub cause: Cause,
    /// After armour, for the causes that armour stops.
    pub amount: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// A blow that has hit.
    Attack { blow: Blow, is_critical: bool },
    /// A fumbled blow that has hit the one who struck it.
    Fumble,
    /// The Blast spell.
    Spell,
    /// Food or drink that `harms`.
    Poison,
    /// `combat.damage`.
    Script,
    /// A script has assigned a lower `health`. Unless that kills, it has no message and no event.
    Assignment,
}

impl Cx<'_> {
    /// The one way to lose health.
    #[inline(always)]
    pub fn harm(&mut self, harm: Harm) -> Outcome {
        self.score_harm(&harm);
        if !self.log.is_muted {
            self.announce_harm(harm);
        }
        self.apply_harm(&harm)
    }

    /// Counts the damage for the simulator, which leaves out fumbles and poison.
    #[inline(always)]
    fn score_harm(&mut self, harm: &Harm) {
        let &Harm { victim, attacker, amount, .. } = harm;
        match harm.cause {
            Cause::Attack { blow, .. } => self.log.score(blow.score(Some(amount))),
            Cause::Spell => self.log.score(Score::Blast(amount)),
            Cause::Script | Cause::Assignment => {
                let world = &*self.world;
                let is_in_fight =
                    world.together(victim, Id::PLAYER) && world.side(victim) != Side::Neutral;
                if amount > 0 && is_in_fight && world.health(victim) > 0 {
                    self.log.score(Score::ScriptDamage { attacker, victim, damage: amount });
                }
            }
            Cause::Fumble | Cause::Poison => {}
        }
    }

    /// Tells how much damage was done, for the causes that have a message with the amount.
    #[inline(never)]
    fn announce_harm(&mut self, harm: Harm) {
        let victim = One(harm.victim);
        match harm.cause {
            Cause::Attack { blow, is_critical } => {
                let attacker = One(blow.attacker);
                if is_critical {
                    tell!(self, Critical, attacker);
                }
                match (harm.amount, blow.weapon) {
                    (0, _) => tell!(self, Absorbed, attacker, victim),
                    (amount, Some(weapon)) => tell!(self, Hit, attacker, victim, weapon, amount),
                    (amount, None) => tell!(self, HitUnarmed, attacker, victim, amount),
                }
            }
            Cause::Fumble => tell!(self, HitSelf, victim, harm.amount),
            Cause::Spell => tell!(self, Blasted, victim, harm.amount),
            Cause::Poison | Cause::Script | Cause::Assignment => {}
        }
    }

    #[inline(always)]
    fn apply_harm(&mut self, harm: &Harm) -> Outcome {
        let &Harm { victim, attacker, cause, amount } = harm;
        let health = self.world.health(victim);
        if amount <= 0 || health <= 0 {
            return Ok(());
        }
        if amount >= health {
            return self.apply_lethal_harm(victim, attacker, amount);
        }
        self.world.add(victim, key::WOUNDS, amount);
        if matches!(cause, Cause::Assignment) {
            return Ok(());
        }
        tell!(self, Condition, One(victim), condition_words(self.world, victim));
        self.raise(Hook::Wounded, move |world| {
            [victim.into(), attacker.into(), amount.into(), world.room_of(victim).into()]
        })
        .map(drop)
    }

    /// Kills the victim or one of its group, unless a script spares it.
    #[inline(never)]
    fn apply_lethal_harm(&mut self, victim: Id, attacker: Option<Id>, amount: i32) -> Outcome {
        let room = self.world.room_of(victim);
        if self.world.members(victim) > 1 {
            tell!(self, Died, One(victim));
            self.remove_members(victim, 1);
        } else {
            self.world.add(victim, key::WOUNDS, self.world.health(victim) - 1);
            let who = |_: &World| [victim.into(), attacker.into(), room.into()];
            if self.raise(Hook::BeforeDeath, who)? == Verdict::Proceed {
                if self.world.health(victim) > 0 {
                    self.die(victim);
                    self.raise(Hook::Death, who)?;
                }
                return Ok(());
            }
        }
        self.raise(Hook::Wounded, |_| [victim.into(), attacker.into(), amount.into(), room.into()])
            .map(drop)
    }

    /// Returns the wounds removed. The dead stay dead.
    pub fn heal(&mut self, who: Id, amount: i32) -> i32 {
        let health = self.world.health(who);
        let wounds = if health == 0 { 0 } else { self.world.get(who, key::HARDINESS) - health };
        let healed = amount.clamp(0, wounds);
        if healed > 0 {
            self.world.set(who, key::WOUNDS, wounds - healed);
            tell!(self, Healed, One(who), healed, condition_words(self.world, who));
        }
        healed
    }

    /// A group loses members, and the next one steps up unhurt.
    pub(super) fn remove_members(&mut self, group: Id, lost: i32) {
        self.world.add(group, key::COUNT, -lost);
        self.world.set(group, key::WOUNDS, 0);
        self.world.set(group, key::THINNED, true);
    }

    fn die(&mut self, victim: Id) {
        self.world.add(victim, key::WOUNDS, 1);
        self.world.set(victim, key::DEAD, true);
        if victim == Id::PLAYER {
            tell!(self, PlayerDied);
            self.world.progress.ending.get_or_insert(Ending::Lost);
            return;
        }
        tell!(self, Died, victim);
        while let Some(&item) = self.world.items(victim).first() {
            self.set_down(item, victim);
        }
        if let Some(body) = self.world.get(victim, key::BODY) {
            // Monsters that are `like` each other share one record for a body.
            let body =
                if self.world.has(body, Field::LOCATION) { self.world.create(body) } else { body };
            self.set_down(body, victim);
        }
        self.world.relocate(victim, None);
    }
}

pub fn condition_words(world: &World, who: Id) -> Msg {
    use Msg::*;
    [Unhurt, Scratched, Hurt, Wounded, BadlyWounded, NearDeath][world.condition(who)]
}
