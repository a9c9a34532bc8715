//! A fight's beginning and end, under any model.

use super::{Cx, Hook, Outcome};
use crate::model::defaults::battlefield_position;
use crate::model::{Field, Id, Side, Spot, Value};
use crate::world::World;

impl Cx<'_> {
    #[inline(always)]
    pub(super) fn is_in_fight(&self) -> bool {
        self.world.link(Id::PLAYER, Field::FightingIn) == Some(self.world.here())
    }

    /// Brings the fight into line with who is here. Gives whether one has just begun, by `beginner`'s doing.
    #[inline(always)]
    pub(super) fn track_fight(&mut self, beginner: Side) -> Outcome<bool> {
        if self.is_in_fight()
            && self.world.is_opposed(Id::PLAYER)
            && !self.world.flag(Id::PLAYER, Field::Dead)
        {
            self.muster(None);
            return Ok(false);
        }
        self.end_or_begin_fight(beginner)
    }

    fn end_or_begin_fight(&mut self, beginner: Side) -> Outcome<bool> {
        let is_fighting =
            |cx: &Self| cx.world.is_opposed(Id::PLAYER) && !cx.world.flag(Id::PLAYER, Field::Dead);
        if let Some(room) = self
            .world
            .link(Id::PLAYER, Field::FightingIn)
            .filter(|_| !self.is_in_fight() || !is_fighting(self))
        {
            let is_won = self.is_in_fight() && !self.world.flag(Id::PLAYER, Field::Dead);
            self.world.revert(Id::PLAYER, Field::FightingIn);
            self.world.progress.round = 0;
            for who in self.world.roll_of(room).into_iter().chain([Id::PLAYER]) {
                self.calm(who);
                self.dismiss(who);
            }
            self.raise(Hook::FightEnd, |_| [room.into(), is_won.into()])?;
        }
        let begins = is_fighting(self) && !self.is_in_fight() && !self.is_over();
        if begins {
            self.world.set(Id::PLAYER, Field::FightingIn, self.world.here());
            self.take_starting_places();
        }
        self.muster(begins.then_some(beginner));
        if begins {
            self.raise(Hook::FightStart, |world| [world.here().into()])?;
            self.muster(None);
        }
        Ok(begins)
    }

    /// After an edit, an undo or a change of settings. It is still the player's turn, whatever has changed.
    pub fn resume_fight(&mut self) -> Outcome {
        self.track_fight(Side::Enemy).map(drop)
    }

    pub(super) fn dismiss(&mut self, who: Id) {
        if self.world.is_on_battlefield(who) {
            self.world.leave_battlefield(who);
        }
    }

    pub(super) fn combatants(&self) -> Vec<Id> {
        let mut present = self.world.creatures(self.world.here()).to_vec();
        present.retain(|&who| self.world.side(who) != Side::Neutral);
        present.sort_by_key(|&who| who != Id::PLAYER);
        present
    }

    /// Also called before a room is first shown, so that its description has the distances right.
    pub fn take_starting_places(&mut self) {
        if !self.world.is_tactical(Id::PLAYER)
            || !self.world.is_opposed(Id::PLAYER)
            || self.world.is_on_battlefield(Id::PLAYER)
        {
            return;
        }
        let length = self.world.length_around(Id::PLAYER);
        for who in self.combatants() {
            let written = written_place(self.world, who);
            match written {
                _ if self.world.flag(who, Field::KeepsPlace) => {}
                Some(Value::Code(code)) if code == Spot::Random.code() => {}
                Some(_) => self.world.revert(who, Field::Position),
                None => {
                    let is_enemy = self.world.side(who) == Side::Enemy;
                    self.world.pin(who, Field::Position, battlefield_position(is_enemy, length));
                }
            }
        }
    }

    /// A fight that the player picks with someone in the room starts where everyone stands.
    pub(super) fn hold_places(&mut self) {
        if self.world.is_tactical(Id::PLAYER) {
            self.combatants()
                .into_iter()
                .for_each(|who| self.world.set(who, Field::KeepsPlace, true));
        }
    }

    /// Gives a place in the order to whoever lacks one, and takes it from whoever should have none.
    #[inline(always)]
    pub(super) fn muster(&mut self, beginner: Option<Side>) {
        if self.world.is_on_battlefield(Id::PLAYER)
            || self.world.is_tactical(Id::PLAYER) && self.is_in_fight()
        {
            self.update_battlefield(beginner);
        }
    }
}

/// The position that its record gives it, if that is for this room. The player's is for the start only.
fn written_place(world: &World, who: Id) -> Option<Value> {
    let is_home = world.filed(who, Field::Location) == world.get(who, Field::Location)
        && (who != Id::PLAYER || world.progress.turn == 0);
    world
        .model
        .record(world.template(who).unwrap_or(who))?
        .typed(Field::Position)
        .filter(|_| is_home)
        .cloned()
}
