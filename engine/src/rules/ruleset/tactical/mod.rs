//! The tactical model: the enhanced model's blows, in order of initiative and paid for in action points.

mod actions;
mod combatants;
mod execution;
mod forecast;
mod ground;
mod monster_turn;
mod moving;
mod plan;
mod plan_cache;
mod planner;
mod scripted_plan;
mod starting_positions;

pub use execution::show_plan;
pub use forecast::expected_blow_damage;
pub use plan_cache::PlanCache;
pub use scripted_plan::planned_action;

use super::Rules;
use super::enhanced::Enhanced;
use crate::model::{Ap, Facing, Id, Side, key};
use crate::rules::{Action, Attempt, Blow, Cost, Cx, Outcome, action, describe, fight, round};
use crate::world::{Band, World, battlefield};

pub struct Tactical;

impl Rules for Tactical {
    fn take_starting_places(cx: &mut Cx<'_>) {
        if cx.world.is_opposed(Id::PLAYER) && !battlefield::is_on_battlefield(cx.world, Id::PLAYER)
        {
            starting_positions::place_combatants(cx);
        }
    }

    fn update_combatants(cx: &mut Cx<'_>, initiator: Option<Side>) {
        if battlefield::is_on_battlefield(cx.world, Id::PLAYER) || fight::is_in_progress(cx) {
            combatants::update_battlefield(cx, initiator);
        }
    }

    /// A round opens with those whose initiative beats the player's.
    fn before_player_turn(cx: &mut Cx<'_>) -> Outcome {
        round::count_round(cx);
        let order = battlefield::turn_order(cx.world);
        round::run_monster_turns(cx, order.into_iter().take_while(|&who| who != Id::PLAYER))?;
        describe::describe_new_things(cx)?;
        fight::update(cx, Side::Enemy)?;
        // Those turns may have ended the fight.
        if battlefield::is_on_battlefield(cx.world, Id::PLAYER) {
            Self::start_turn(cx.world, Id::PLAYER);
        }
        Ok(())
    }

    /// Those with less initiative close the round. A fight that has just begun has no round to close.
    fn after_player_turn(cx: &mut Cx<'_>, fight_just_began: bool) -> Outcome {
        if fight_just_began {
            return Ok(());
        }
        let order = battlefield::turn_order(cx.world);
        round::run_monster_turns(cx, order.into_iter().skip_while(|&who| who != Id::PLAYER))
    }

    fn start_turn(world: &mut World, who: Id) {
        world.set(who, key::AP, Ap::TURN);
        world.set(who, key::DEFENDING, 0);
    }

    fn can_continue_turn(cx: &Cx<'_>, who: Id) -> bool {
        execution::can_keep_acting(cx, who)
    }

    fn monster_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
        monster_turn::take_turn(cx, who)
    }

    fn leave_fight(world: &mut World, who: Id) {
        battlefield::leave(world, who);
    }

    fn act(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        actions::act_for_ap(cx, actor, action)
    }

    fn pay_for(
        cx: &mut Cx<'_>,
        actor: Id,
        price: Ap,
        body: impl FnOnce(&mut Cx<'_>) -> Attempt,
    ) -> Attempt {
        actions::pay_ap(cx, actor, price, body)
    }

    fn can_afford(world: &World, who: Id, price: Ap) -> bool {
        price <= battlefield::ap(world, who)
    }

    /// A script's move, which is free and may go as far as a whole turn's points would buy.
    fn move_in_room(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        let step = moving::prepare(cx, actor, action, Ap::TURN)?;
        moving::perform(cx, actor, action, step)
    }

    fn turn_around(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        action::with_events(cx, actor, action, |cx| {
            let facing =
                if battlefield::facing(cx.world, actor) > 0 { Facing::Left } else { Facing::Right };
            cx.world.set(actor, key::FACING, facing);
            emit!(cx, TurnedAround, actor);
            Ok(Cost::Turn)
        })
    }

    fn defend(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        action::with_events(cx, actor, action, |cx| Ok(actions::defend(cx, actor)))
    }

    fn movement_bounds(world: &World, who: Id) -> Option<(i32, i32)> {
        Some(battlefield::movement_bounds(world, who))
    }

    fn handling_distance() -> i32 {
        1
    }

    /// Every move costs action points, so none is made unasked.
    fn walk_up_to(_: &mut World, _: Id, _: Id) {}

    fn is_from_behind(world: &World, blow: &Blow) -> bool {
        battlefield::is_behind(world, blow.attacker, blow.defender)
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
