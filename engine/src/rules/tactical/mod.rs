//! The tactical model: the same actions and the same attack, paid for in action points.

mod forecast;
mod planner;
mod plans;
mod roster;
mod stride;

pub use forecast::worth;
pub use planner::Freedom;
pub use plans::{Replan, planned_action};

use super::{Action, Attempt, Cost, Cx, Stop, Verb, aim};
use crate::model::{Ap, Facing, Field, Id, kinds};
use crate::world::World;

pub const TURNING: Ap = Ap(5);
pub const STANCE: Ap = Ap(5);
pub const HANDLING: Ap = Ap(10);
pub const READYING: Ap = Ap(15);
const CASTING: Ap = Ap(30);

/// A weapon that is not in hand must be picked up too.
fn readying_price(world: &World, who: Id, weapon: Id) -> Ap {
    if world.holder(weapon) == Some(who) { READYING } else { READYING + HANDLING }
}

impl Cx<'_> {
    /// An action on someone's own turn, which on the battlefield costs AP. A script's actions cost none.
    #[inline(always)]
    pub fn act(&mut self, actor: Id, action: &Action) -> Attempt {
        match self.world.is_on_battlefield(actor) {
            true => self.act_for_ap(actor, action),
            false => self.perform(actor, action),
        }
    }

    fn act_for_ap(&mut self, actor: Id, action: &Action) -> Attempt {
        let done = match action.verb {
            Verb::Attack
                if action.target.is_none_or(|target| self.world.opposes(actor, target))
                    && action.item.is_none_or(|item| Some(item) == self.world.readied(actor)) =>
            {
                self.attack_by_plan(actor, action.target)
            }
            Verb::Attack | Verb::Strike => self.strike_once(actor, action),
            Verb::Advance | Verb::Approach | Verb::Retreat => {
                self.check_able(actor, action)?;
                let stride = self.plan_stride(actor, action, self.world.ap(actor))?;
                self.paying(actor, stride.cost, |cx| cx.take_stride(actor, action, stride))
            }
            Verb::Defend | Verb::Wait => self.perform(actor, &Action::new(Verb::Defend)),
            _ => self.paying(actor, self.price(actor, action), |cx| cx.perform(actor, action)),
        };
        // A move or a script may have put opponents on one metre, or brought new ones.
        self.muster(None);
        done
    }

    /// Refuses what cannot be paid for, and charges for what takes time.
    pub fn paying(
        &mut self,
        actor: Id,
        price: Ap,
        deed: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt {
        if !self.world.is_on_battlefield(actor) {
            return deed(self);
        }
        if price > self.world.ap(actor) {
            refuse!(self.world, NotEnoughAp, price.to_string(), self.world.ap(actor).to_string());
        }
        match deed(self)? {
            Cost::Turn | Cost::Spent => {
                self.charge(actor, price);
                Ok(Cost::Spent)
            }
            other => Ok(other),
        }
    }

    pub(super) fn charge(&mut self, actor: Id, price: Ap) {
        if self.world.is_on_battlefield(actor) {
            self.world.set(actor, Field::Ap, (self.world.ap(actor) - price).max(Ap::NONE));
        }
    }

    fn price(&self, actor: Id, action: &Action) -> Ap {
        let world = &*self.world;
        match action.verb {
            Verb::TurnAround => TURNING,
            Verb::Parry
                if action.amount.map(super::stance)
                    == Some(super::stance(world.int(actor, Field::Parry))) =>
            {
                Ap::NONE
            }
            Verb::Parry => STANCE,
            Verb::Ready | Verb::Use => action
                .item
                .filter(|&item| world.is(item, kinds::WEAPON))
                .map_or(HANDLING, |weapon| readying_price(world, actor, weapon)),
            Verb::Cast => CASTING,
            Verb::Flee => Ap::TURN,
            // In the light it is refused anyway, and that is the better reason to give.
            Verb::Go if !world.is_lit(world.here()) => Ap::TURN,
            Verb::Go => Ap::NONE,
            Verb::Move => self.special_named(action).map_or(Ap::NONE, |special| special.ap),
            _ => HANDLING,
        }
    }

    fn strike_once(&mut self, actor: Id, action: &Action) -> Attempt {
        self.check_able(actor, action)?;
        let world = &*self.world;
        let weapon = world.readied(actor).filter(|_| action.item != Some(actor));
        let rank = |&other: &Id| {
            (
                aim(world, actor, other, weapon).is_err(),
                world.is_behind(other, actor),
                world.distance(actor, other),
            )
        };
        let best = action.target.or_else(|| world.opponents(actor).min_by_key(rank));
        let target = self.target_or_nearest(actor, &Action { target: best, ..action.clone() })?;
        if world.is_behind(target, actor) {
            refuse!(world, TargetBehind, target);
        }
        let action = Action { verb: Verb::Strike, target: Some(target), ..action.clone() };
        self.paying(actor, world.strike_cost(weapon), |cx| {
            if actor == Id::PLAYER {
                return cx.perform(actor, &action);
            }
            aim(cx.world, actor, target, weapon)?;
            cx.around(actor, &action, |cx| {
                cx.strike_together(actor, Some(target)).map(|()| Cost::Turn).map_err(Stop::Fault)
            })
        })
    }

    pub(super) fn turn_around(&mut self, actor: Id, action: &Action) -> Attempt {
        if !self.world.is_on_battlefield(actor) {
            refuse!(self.world, NotTactical);
        }
        self.around(actor, action, |cx| {
            cx.world.set(
                actor,
                Field::Facing,
                if cx.world.facing(actor) > 0 { Facing::Left } else { Facing::Right },
            );
            tell!(cx, TurnedAround, actor);
            Ok(Cost::Turn)
        })
    }

    /// Spends all that is left, for 5 points of odds an AP.
    pub(super) fn defend(&mut self, actor: Id) -> Cost {
        let ap = self.world.ap(actor);
        self.world.set(actor, Field::Defending, ap.0 / 2);
        self.charge(actor, ap);
        if ap.0 / 2 > 0 && (actor == Id::PLAYER || ap >= HANDLING) {
            tell!(self, Defended, actor, ap.to_string(), ap.0 / 2);
        }
        Cost::Turn
    }

    #[inline(always)]
    pub(super) fn refresh(&mut self, who: Id) {
        if self.world.is_on_battlefield(who) {
            self.world.set(who, Field::Ap, Ap::TURN);
            self.world.set(who, Field::Defending, 0);
        }
    }
}
