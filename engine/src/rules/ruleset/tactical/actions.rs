//! What each action costs in action points, and paying for it.

use crate::model::{Ap, Id, key, kinds};
use crate::rules::{Action, Attempt, Cost, Cx, Stop, Verb, aim, out_of_line, stance};
use crate::world::World;

pub const TURNING: Ap = Ap(5);
pub const STANCE: Ap = Ap(5);
pub const HANDLING: Ap = Ap(10);
pub const READYING: Ap = Ap(15);
const CASTING: Ap = Ap(30);

/// A weapon that is not in hand must be picked up too.
pub fn readying_price(world: &World, who: Id, weapon: Id) -> Ap {
    if world.holder(weapon) == Some(who) { READYING } else { READYING + HANDLING }
}

impl Cx<'_> {
    pub(super) fn act_for_ap(&mut self, actor: Id, action: &Action) -> Attempt {
        let done = match action.verb {
            Verb::Attack
                if action.target.is_none_or(|target| self.world.opposes(actor, target))
                    && action.item.is_none_or(|item| Some(item) == self.world.readied(actor)) =>
            {
                self.attack_by_plan(actor, action.target)
            }
            Verb::Attack | Verb::Strike => self.strike_once(actor, action),
            Verb::Advance | Verb::Approach | Verb::Retreat => {
                self.check_can_act(actor, action)?;
                let stride = self.plan_stride(actor, action, self.world.ap(actor))?;
                self.pay_ap(actor, stride.cost, |cx| cx.take_stride(actor, action, stride))
            }
            Verb::Defend | Verb::Wait => self.perform(actor, &Action::new(Verb::Defend)),
            _ => self.pay_ap(actor, self.price(actor, action), |cx| cx.perform(actor, action)),
        };
        // A move or a script may have put opponents on one metre, or brought new ones.
        self.update_combatants(None);
        done
    }

    /// Refuses what cannot be paid for, and charges for what takes time.
    pub(super) fn pay_ap(
        &mut self,
        actor: Id,
        price: Ap,
        deed: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt {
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
            self.world.set(actor, key::AP, (self.world.ap(actor) - price).max(Ap::NONE));
        }
    }

    #[inline(never)]
    fn price(&self, actor: Id, action: &Action) -> Ap {
        let world = &*self.world;
        match action.verb {
            Verb::TurnAround => TURNING,
            Verb::Parry
                if action.amount.map(stance) == Some(stance(world.get(actor, key::PARRY))) =>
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
        self.check_can_act(actor, action)?;
        let world = &*self.world;
        let weapon = world.readied(actor).filter(|_| action.item != Some(actor));
        let rank = |&other: &Id| {
            (
                aim(world, actor, other, weapon).is_err(),
                world.is_behind(other, actor),
                world.distance(actor, other),
            )
        };
        let best =
            action.target.or_else(|| out_of_line(|| world.opponents(actor).min_by_key(rank)));
        let target =
            self.target_or_nearest(actor, &Action { target: best, ..Action::new(Verb::Strike) })?;
        if world.is_behind(target, actor) {
            refuse!(world, TargetBehind, target);
        }
        let action = Action { verb: Verb::Strike, target: Some(target), ..action.clone() };
        self.pay_ap(actor, world.strike_cost(weapon), |cx| {
            if actor == Id::PLAYER {
                return cx.perform(actor, &action);
            }
            aim(cx.world, actor, target, weapon)?;
            cx.with_events(actor, &action, |cx| {
                cx.strike_with_all_members(actor, Some(target))
                    .map(|()| Cost::Turn)
                    .map_err(Stop::Fault)
            })
        })
    }

    /// Spends all that is left, for 5 points of odds an AP.
    pub(super) fn defend(&mut self, actor: Id) -> Cost {
        let ap = self.world.ap(actor);
        self.world.set(actor, key::DEFENDING, ap.0 / 2);
        self.charge(actor, ap);
        if ap.0 / 2 > 0 && (actor == Id::PLAYER || ap >= HANDLING) {
            tell!(self, Defended, actor, ap.to_string(), ap.0 / 2);
        }
        Cost::Turn
    }
}
