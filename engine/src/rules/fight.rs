//! A fight's beginning and end, under any model.

use super::{Cx, Hook, Outcome};
use crate::model::{Field, Id, Ruleset, Side, key};

impl Cx<'_> {
    #[inline]
    pub(super) fn is_in_fight(&self) -> bool {
        self.world.get(Id::PLAYER, key::FIGHTING_IN) == Some(self.world.here())
    }

    /// Begins or ends a fight according to who is in the room, and gives whether one has just begun.
    /// If so, `beginner` is the side that wins ties of initiative.
    #[inline(always)]
    pub(super) fn update_fight(&mut self, beginner: Side) -> Outcome<bool> {
        if self.is_in_fight()
            && self.world.is_opposed(Id::PLAYER)
            && !self.world.get(Id::PLAYER, key::DEAD)
        {
            self.update_combatants(None);
            return Ok(false);
        }
        self.end_or_begin_fight(beginner)
    }

    #[inline(never)]
    fn end_or_begin_fight(&mut self, beginner: Side) -> Outcome<bool> {
        let is_fighting =
            |cx: &Self| cx.world.is_opposed(Id::PLAYER) && !cx.world.get(Id::PLAYER, key::DEAD);
        if let Some(room) = self
            .world
            .get(Id::PLAYER, key::FIGHTING_IN)
            .filter(|_| !self.is_in_fight() || !is_fighting(self))
        {
            let is_won = self.is_in_fight() && !self.world.get(Id::PLAYER, key::DEAD);
            self.world.revert(Id::PLAYER, Field::FIGHTING_IN);
            self.world.progress.round = 0;
            for who in self.world.copy_of_creatures(room).into_iter().chain([Id::PLAYER]) {
                self.reset_parry(who);
                Ruleset::for_turn(self.world, who).leave_fight(self.world, who);
            }
            self.raise(Hook::FightEnd, |_| [room.into(), is_won.into()])?;
        }
        let begins = is_fighting(self) && !self.is_in_fight() && !self.is_over();
        if begins {
            self.world.set(Id::PLAYER, key::FIGHTING_IN, self.world.here());
            self.take_starting_places();
        }
        self.update_combatants(begins.then_some(beginner));
        if begins {
            self.raise(Hook::FightStart, |world| [world.here().into()])?;
            self.update_combatants(None);
        }
        Ok(begins)
    }

    /// After an edit, an undo or a change of settings. It is still the player's turn, whatever has changed.
    pub fn resume_fight(&mut self) -> Outcome {
        self.update_fight(Side::Enemy).map(drop)
    }

    /// Everyone in the player's room who is not neutral, the player first.
    pub(super) fn combatants(&self) -> Vec<Id> {
        let mut present = self.world.creatures(self.world.here()).to_vec();
        present.retain(|&who| self.world.side(who) != Side::Neutral);
        present.sort_by_key(|&who| who != Id::PLAYER);
        present
    }

    /// Also called before a room is first shown, so that its description has the distances right.
    pub fn take_starting_places(&mut self) {
        Ruleset::for_fight(self.world).take_starting_places(self);
    }

    /// A fight that the player picks with someone in the room starts where everyone stands.
    pub(super) fn keep_current_positions(&mut self) {
        if self.world.features(Id::PLAYER).has_battlefield {
            for who in self.combatants() {
                self.world.set(who, key::KEEPS_PLACE, true);
            }
        }
    }

    /// Lets the combat model catch up with who has joined or left the fight.
    #[inline(always)]
    pub(super) fn update_combatants(&mut self, beginner: Option<Side>) {
        Ruleset::for_fight(self.world).update_combatants(self, beginner);
    }
}
