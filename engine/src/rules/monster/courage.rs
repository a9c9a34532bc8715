//! A monster's courage roll, and fleeing when it fails.

use super::took_turn;
use crate::model::{Id, key};
use crate::rules::journey::open_exits;
use crate::rules::{Action, Cost, Cx, Outcome, Verb};

impl Cx<'_> {
    #[inline(always)]
    pub(in crate::rules) fn roll_courage(&mut self, who: Id) -> bool {
        let wounds = self.world.get(who, key::WOUNDS);
        let courage = self.world.get(who, key::COURAGE);
        let is_shaken = wounds > 0 || self.world.get(who, key::THINNED);
        let is_near_death = wounds + 4 >= self.world.get(who, key::HARDINESS);
        let strain = 5 * (i32::from(is_shaken) + i32::from(is_near_death));
        let roll = self.dice().percent();
        let holds = roll + strain <= courage;
        if holds {
            tell!(self, TraceHolds, who, roll, strain, courage);
        } else {
            tell!(self, TraceBreaks, who, roll, strain, courage);
        }
        holds
    }

    /// Whether it has left the room. Those of a group who stay fight on.
    #[inline]
    pub(super) fn flees(&mut self, who: Id) -> Outcome<bool> {
        if self.roll_courage(who) { Ok(false) } else { self.run_away(who) }
    }

    #[cold]
    fn run_away(&mut self, who: Id) -> Outcome<bool> {
        if open_exits(self.world, self.world.here()).is_empty() {
            tell!(self, TraceCornered, who);
            return Ok(false);
        }
        let members = self.world.members(who);
        let runners = 1 + self.dice().index(members as usize) as i32;
        if runners == members {
            return took_turn(self.perform(who, &Action::new(Verb::Flee)));
        }
        took_turn(self.with_events(who, &Action::new(Verb::Flee), |cx| {
            tell!(cx, SomeFled, who, runners);
            cx.remove_members(who, runners.min(cx.world.members(who) - 1));
            Ok(Cost::Free)
        }))
    }
}
