//! The tactical model: the enhanced model's blows, in order of initiative and paid for in action points.

mod actions;
mod execution;
mod forecast;
mod monster;
mod places;
mod plan;
mod plan_cache;
mod planner;
mod roster;
mod stride;

pub use execution::planned_action;
pub use forecast::worth;
pub use plan_cache::PlanCache;

use super::Rules;
use super::enhanced::Enhanced;
use crate::model::{Ap, Facing, Id, Side, key};
use crate::rules::{Action, Attempt, Blow, Cost, Cx, Outcome};
use crate::world::{Band, World};

pub struct Tactical;

impl Rules for Tactical {
    fn take_starting_places(cx: &mut Cx<'_>) {
        if cx.world.is_opposed(Id::PLAYER) && !cx.world.is_on_battlefield(Id::PLAYER) {
            cx.place_combatants();
        }
    }

    fn update_combatants(cx: &mut Cx<'_>, beginner: Option<Side>) {
        if cx.world.is_on_battlefield(Id::PLAYER) || cx.is_in_fight() {
            cx.update_battlefield(beginner);
        }
    }

    /// A round opens with those whose initiative beats the player's.
    fn before_player_turn(cx: &mut Cx<'_>) -> Outcome {
        cx.count_round();
        let order = cx.world.turn_order();
        cx.run_monster_turns(order.into_iter().take_while(|&who| who != Id::PLAYER))?;
        cx.describe_new_things()?;
        cx.update_fight(Side::Enemy)?;
        // Those turns may have ended the fight.
        if cx.world.is_on_battlefield(Id::PLAYER) {
            Self::start_turn(cx.world, Id::PLAYER);
        }
        Ok(())
    }

    /// Those with less initiative close the round. A fight that has just begun has no round to close.
    fn after_player_turn(cx: &mut Cx<'_>, fight_just_began: bool) -> Outcome {
        if fight_just_began {
            return Ok(());
        }
        let order = cx.world.turn_order();
        cx.run_monster_turns(order.into_iter().skip_while(|&who| who != Id::PLAYER))
    }

    fn start_turn(world: &mut World, who: Id) {
        world.set(who, key::AP, Ap::TURN);
        world.set(who, key::DEFENDING, 0);
    }

    fn can_continue_turn(cx: &Cx<'_>, who: Id) -> bool {
        cx.can_keep_acting(who)
    }

    fn monster_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
        cx.battlefield_turn(who)
    }

    fn leave_fight(world: &mut World, who: Id) {
        world.leave_battlefield(who);
    }

    fn act(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        cx.act_for_ap(actor, action)
    }

    fn pay_for<'a>(
        cx: &mut Cx<'a>,
        actor: Id,
        price: Ap,
        deed: impl FnOnce(&mut Cx<'a>) -> Attempt,
    ) -> Attempt {
        cx.pay_ap(actor, price, deed)
    }

    fn can_afford(world: &World, who: Id, price: Ap) -> bool {
        price <= world.ap(who)
    }

    /// A script's move, which is free and may go as far as a whole turn's points would buy.
    fn move_in_room(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        let stride = cx.plan_stride(actor, action, Ap::TURN)?;
        cx.take_stride(actor, action, stride)
    }

    fn turn_around(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        cx.with_events(actor, action, |cx| {
            let facing = if cx.world.facing(actor) > 0 { Facing::Left } else { Facing::Right };
            cx.world.set(actor, key::FACING, facing);
            tell!(cx, TurnedAround, actor);
            Ok(Cost::Turn)
        })
    }

    fn defend(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        cx.with_events(actor, action, |cx| Ok(cx.defend(actor)))
    }

    fn movement_bounds(world: &World, who: Id) -> Option<(i32, i32)> {
        Some(world.lane(who))
    }

    fn handling_distance() -> i32 {
        1
    }

    /// Every move costs action points, so none is made unasked.
    fn walk_up_to(_: &mut World, _: Id, _: Id) {}

    fn is_from_behind(world: &World, blow: &Blow) -> bool {
        world.is_behind(blow.attacker, blow.defender)
    }

    fn choose_target(
        cx: &mut Cx<'_>,
        who: Id,
        weapon: Option<Id>,
        previous: Option<Id>,
    ) -> Option<Id> {
        Enhanced::choose_target(cx, who, weapon, previous)
    }

    #[inline]
    fn measure(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> (i32, Band) {
        Enhanced::measure(world, attacker, defender, weapon)
    }

    #[inline]
    fn scale_odds(world: &World, blow: &Blow, odds: i32, step: &mut impl FnMut(&str, i32)) -> i32 {
        Enhanced::scale_odds(world, blow, odds, step)
    }

    #[inline]
    fn odds_modifiers(world: &World, blow: &Blow, apply: impl FnMut(&'static str, i32)) {
        Enhanced::odds_modifiers(world, blow, apply);
    }

    #[inline]
    fn range_multiplier(world: &World, blow: &Blow) -> Option<f64> {
        Enhanced::range_multiplier(world, blow)
    }
}
