//! What follows the player's action: the monsters, then timers, fuel and spells.

use super::{Cost, Cx, Hook, Outcome};
use crate::event::Score;
use crate::model::{Id, Ruleset, Side, key};
use crate::world::Ending;

impl Cx<'_> {
    /// All that follows a command that cost this much, or was refused. `was_over` is as of before it.
    #[inline]
    pub fn finish_command(&mut self, cost: Option<Cost>, was_over: bool) -> Outcome {
        self.advance_turn(cost.unwrap_or(Cost::Free))?;
        debug_assert!(self.world.is_derived_data_current());
        if let Some(ending) = self.world.progress.ending.filter(|_| !was_over) {
            self.raise(Hook::Ending, |_| [(ending == Ending::Won).into()])?;
        }
        Ok(())
    }

    /// Gives a script the answer to its question, with the number of the choice if it offered some.
    pub fn answer_question(&mut self, answer: &str, choice: Option<i32>) -> Outcome {
        let asked = self.world.get(Id::PLAYER, key::ASKED).clone();
        self.world.set(Id::PLAYER, key::ASKED, asked.at("then").clone());
        let fields = [asked.at("value").clone(), answer.into(), choice.into()];
        self.raise_own(asked.at("event").text().cloned().unwrap_or_default(), fields)
    }

    /// Describes what is new and, if the command used up the turn, lets the monsters act and time pass.
    fn advance_turn(&mut self, cost: Cost) -> Outcome {
        self.describe_new_things()?;
        let passes = match cost {
            Cost::Free => false,
            Cost::Spent => {
                !Ruleset::for_turn(self.world, Id::PLAYER).can_continue_turn(self, Id::PLAYER)
            }
            Cost::Turn | Cost::Arrival => true,
        };
        if self.hears(Hook::TurnEnd) && passes && self.is_in_fight() && !self.is_over() {
            self.raise(Hook::TurnEnd, |world| [Id::PLAYER.into(), world.here().into()])?;
        }
        let mut began = self.update_fight(Side::Friend)?;
        if passes {
            self.world.progress.turn = self.world.progress.turn.saturating_add(1);
            self.world.progress.stepped = false;
            if cost != Cost::Arrival {
                Ruleset::for_turn(self.world, Id::PLAYER).after_player_turn(self, began)?;
            }
            self.end_turn()?;
            self.describe_new_things()?;
            began |= self.update_fight(Side::Enemy)?;
        }
        if (passes || began) && self.is_in_fight() {
            self.begin_player_turn()?;
        }
        if !self.world.is_opposed(Id::PLAYER) {
            self.reset_parry_in_room();
        }
        self.world.progress.timers.end_command();
        Ok(())
    }

    pub(super) fn count_round(&mut self) {
        self.world.progress.round = self.world.progress.round.saturating_add(1);
    }

    fn begin_player_turn(&mut self) -> Outcome {
        Ruleset::for_turn(self.world, Id::PLAYER).before_player_turn(self)?;
        if self.hears(Hook::TurnStart) && self.is_in_fight() && !self.is_over() {
            self.raise(Hook::TurnStart, |world| [Id::PLAYER.into(), world.here().into()])?;
        }
        Ok(())
    }

    /// The order is fixed beforehand: if monsters that arrive in mid-round acted too, it might never end.
    pub(super) fn run_monster_turns(&mut self, order: impl IntoIterator<Item = Id>) -> Outcome {
        let room = self.world.here();
        for who in order.into_iter().filter(|&who| who != Id::PLAYER) {
            let can_act = |cx: &Self| {
                !cx.is_over() && cx.world.here() == room && cx.world.together(who, Id::PLAYER)
            };
            let mut may_act = can_act(self);
            let is_fighting = may_act && self.world.is_opposed(who);
            if is_fighting {
                Ruleset::for_turn(self.world, who).start_turn(self.world, who);
                if self.hears(Hook::TurnStart) {
                    self.raise(Hook::TurnStart, |_| [who.into(), room.into()])?;
                    may_act = can_act(self);
                }
            }
            if may_act {
                let deeds = self.log.deeds;
                self.monster_turn(who)?;
                if is_fighting {
                    self.log.score(Score::Turn { who, was_idle: self.log.deeds == deeds });
                }
            }
            if self.hears(Hook::TurnEnd) && is_fighting && can_act(self) {
                self.raise(Hook::TurnEnd, |_| [who.into(), room.into()])?;
            }
            self.update_combatants(None);
        }
        Ok(())
    }

    fn end_turn(&mut self) -> Outcome {
        if self.is_over() {
            return Ok(());
        }
        if !self.world.progress.timers.is_empty() {
            self.run_timers()?;
        }
        self.burn_fuel();
        self.recover_spells();
        if !self.is_over() {
            self.raise(Hook::Turn, |world| {
                [world.here().into(), (world.progress.turn as i32).into()]
            })?;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_timers(&mut self) -> Outcome {
        self.world.progress.timers.count_turn();
        // One at a time, since a handler may cancel a timer that is also due.
        while !self.is_over()
            && let Some((event, value)) = self.world.progress.timers.take_due()
        {
            self.raise_own(event, [value])?;
        }
        Ok(())
    }
}
