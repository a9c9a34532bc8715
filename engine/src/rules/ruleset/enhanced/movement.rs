//! Moves that are asked for, and the step back that a monster takes before it attacks.

use crate::model::Id;
use crate::rules::movement::{away_from, toward};
use crate::rules::{Action, Attempt, Blow, Cx, Outcome, Verb};

impl Cx<'_> {
    /// APPROACH and RETREAT, by at most the travel range.
    pub(super) fn advance(&mut self, actor: Id, action: &Action) -> Attempt {
        if action.ap.is_some() {
            refuse!(self.world, NotTactical);
        }
        let target = self.target_or_nearest(actor, action)?;
        self.check_present(actor, target)?;
        if self.world.carries(actor, target) {
            refuse!(self.world, AlreadyHeld, target);
        }
        let travel =
            if actor == Id::PLAYER { self.world.player_travel() } else { self.roll_travel(actor) };
        let world = &*self.world;
        let varns = action.amount.unwrap_or(travel).clamp(0, travel);
        let to = if action.verb == Verb::Retreat {
            away_from(world, actor, target, varns)
        } else {
            let beyond_band = world.distance(actor, target)
                - world.reach(actor, world.readied(actor)).optimal_max;
            let stops_short =
                action.amount.is_none() && beyond_band > 0 && world.opposes(actor, target);
            toward(world, actor, target, if stops_short { varns.min(beyond_band) } else { varns })
        };
        match (to == world.position(actor), action.verb) {
            (true, _) if varns == 0 => refuse!(world, NoDistance),
            (true, Verb::Retreat) => refuse!(world, BackToTheWall, actor),
            (true, _) => refuse!(world, AlreadyThere, target),
            (false, _) => self.travel_to(actor, to, target, travel),
        }
    }

    /// The step is only taken with a weapon, such as a spear, that needs one varn of space.
    #[inline(always)]
    pub(super) fn step_back_and_attack(&mut self, who: Id) -> Outcome {
        if self.world.reach(who, self.world.readied(who)).min == 1 {
            self.make_room_to_strike(who);
        }
        self.strike_with_all_members(who, None)
    }

    /// The unasked step back, from its focus or from the only ones it could fight.
    #[inline(never)]
    fn make_room_to_strike(&mut self, who: Id) {
        let world = &*self.world;
        let weapon = self.world.readied(who);
        let crowds = |&other: &Id| self.can_step_back(who, other, weapon);
        let has_target =
            || world.opponents(who).any(|other| Blow::new(world, who, other, weapon).is_legal());
        let crowder = self
            .focus(who)
            .filter(crowds)
            .or_else(|| world.opponents(who).find(crowds).filter(|_| !has_target()));
        if let Some(crowder) = crowder {
            self.step_back(who, crowder);
        }
    }
}
