//! What follows the player's action: the monsters, then timers, fuel and spells.

use std::rc::Rc;

use super::{Cost, Cx, Hook, Outcome};
use crate::model::Id;

impl Cx<'_> {
    /// Plays out the rest of a command, which for a free one is only noticing what is new.
    pub fn conclude(&mut self, cost: Cost) -> Outcome {
        self.notice()?;
        if cost != Cost::Free {
            self.world.progress.turn = self.world.progress.turn.saturating_add(1);
            self.world.progress.stepped = false;
            if cost == Cost::Turn {
                self.monsters_act()?;
            }
            self.tick()?;
            self.notice()?;
        }
        if !self.world.is_opposed(Id::PLAYER) {
            self.world.progress.round = 0;
            self.calm_room();
        }
        if self.world.progress.timers.iter().any(|timer| timer.fresh) {
            Rc::make_mut(&mut self.world.progress.timers)
                .iter_mut()
                .for_each(|timer| timer.fresh = false);
        }
        Ok(())
    }

    fn monsters_act(&mut self) -> Outcome {
        let room = self.world.here();
        if self.world.is_opposed(Id::PLAYER) {
            self.world.progress.round = self.world.progress.round.saturating_add(1);
        }
        // Monsters come and go during the round, so each is found by its place in the order.
        // One that a script makes in mid-round waits for the next, or the round might never end.
        let last = self.world.creatures(room).last().map(|&who| self.world.order(who));
        let mut acted = None;
        while !self.is_over() && self.world.here() == room {
            let is_due = |&who: &Id| {
                who != Id::PLAYER
                    && Some(self.world.order(who)) > acted
                    && Some(self.world.order(who)) <= last
            };
            let Some(who) = self.world.creatures(room).iter().copied().find(is_due) else { break };
            acted = Some(self.world.order(who));
            self.monster_turn(who)?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Outcome {
        if self.is_over() {
            return Ok(());
        }
        self.run_timers()?;
        self.burn_fuel();
        self.recover_spells();
        if !self.is_over() {
            self.raise(Hook::Turn, |world| {
                [world.here().into(), (world.progress.turn as i32).into()]
            })?;
        }
        Ok(())
    }

    fn run_timers(&mut self) -> Outcome {
        if self.world.progress.timers.is_empty() {
            return Ok(());
        }
        for timer in Rc::make_mut(&mut self.world.progress.timers) {
            timer.turns_left = timer.turns_left.saturating_sub(u32::from(!timer.fresh));
            timer.fresh = false;
        }
        // One at a time, since a handler may cancel a timer that is also due.
        while let Some(due) = self
            .world
            .progress
            .timers
            .iter()
            .position(|timer| timer.turns_left == 0 && !timer.fresh)
            && !self.is_over()
        {
            let timer = Rc::make_mut(&mut self.world.progress.timers).remove(due);
            self.raise_own(timer.event, [timer.value])?;
        }
        Ok(())
    }
}
