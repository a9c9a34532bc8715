//! Wounds, healing and death.

use super::{Cx, Hook, Outcome, Verdict};
use crate::event::{One, Score};
use crate::model::{Field, Id, Msg, Side};
use crate::world::{Ending, World};

pub fn condition_words(world: &World, who: Id) -> Msg {
    use Msg::*;
    [Unhurt, Scratched, Hurt, Wounded, BadlyWounded, NearDeath][world.condition(who)]
}

impl Cx<'_> {
    /// Deals damage that armour has already been taken from.
    pub fn harm(&mut self, victim: Id, damage: i32, attacker: Option<Id>) -> Outcome {
        let health = self.world.health(victim);
        if damage <= 0 || health <= 0 {
            return Ok(());
        }
        let room = self.world.room_of(victim);
        if damage < health {
            self.world.add(victim, Field::Wounds, damage);
            tell!(self, Condition, One(victim), condition_words(self.world, victim));
        } else if self.world.members(victim) > 1 {
            tell!(self, Died, One(victim));
            self.thin(victim, 1);
        } else {
            self.world.add(victim, Field::Wounds, health - 1);
            let who = [victim.into(), attacker.into(), room.into()];
            if self.raise(Hook::BeforeDeath, |_| who.clone())? == Verdict::Proceed {
                if self.world.health(victim) > 0 {
                    self.die(victim);
                    self.raise(Hook::Death, |_| who)?;
                }
                return Ok(());
            }
        }
        self.raise(Hook::Wounded, |_| [victim.into(), attacker.into(), damage.into(), room.into()])
            .map(drop)
    }

    /// Counts for the simulator what a script is about to take from the health of someone in the fight.
    pub fn score_script_damage(&mut self, victim: Id, damage: i32, attacker: Option<Id>) {
        let world = &*self.world;
        let is_in_fight = world.together(victim, Id::PLAYER) && world.side(victim) != Side::Neutral;
        if damage > 0 && is_in_fight && world.health(victim) > 0 {
            self.log.score(Score::ScriptDamage { attacker, victim, damage });
        }
    }

    /// Returns the wounds removed. The dead stay dead.
    pub fn heal(&mut self, who: Id, amount: i32) -> i32 {
        let health = self.world.health(who);
        let wounds = if health == 0 { 0 } else { self.world.int(who, Field::Hardiness) - health };
        let healed = amount.clamp(0, wounds);
        if healed > 0 {
            self.world.set(who, Field::Wounds, wounds - healed);
            tell!(self, Healed, One(who), healed, condition_words(self.world, who));
        }
        healed
    }

    /// A group loses members, and the next one steps up unhurt.
    pub(super) fn thin(&mut self, group: Id, lost: i32) {
        self.world.add(group, Field::Count, -lost);
        self.world.set(group, Field::Wounds, 0);
        self.world.set(group, Field::Thinned, true);
    }

    fn die(&mut self, victim: Id) {
        self.world.add(victim, Field::Wounds, 1);
        self.world.set(victim, Field::Dead, true);
        if victim == Id::PLAYER {
            tell!(self, PlayerDied);
            self.world.progress.ending.get_or_insert(Ending::Lost);
            return;
        }
        tell!(self, Died, victim);
        while let Some(&item) = self.world.items(victim).first() {
            self.set_down(item, victim);
        }
        if let Some(body) = self.world.link(victim, Field::Body) {
            // Monsters that are `like` each other share one record for a body.
            let body =
                if self.world.has(body, Field::Location) { self.world.create(body) } else { body };
            self.set_down(body, victim);
        }
        self.world.relocate(victim, None);
    }
}
