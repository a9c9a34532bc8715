//! The classic model: the player acts, then each monster, and everyone can reach everyone.

use super::Rules;
use crate::format::Switch;
use crate::model::{Id, Verb};
use crate::rules::monster::{rearm, targets};
use crate::rules::{Action, Attempt, Blow, Cx, Outcome, fight, pick, round, with_dice};
use crate::world::{Band, World};

pub struct Classic;

impl Rules for Classic {
    /// Every monster in the room acts, in definition order.
    #[inline]
    fn after_player_turn(cx: &mut Cx<'_>, _: bool) -> Outcome {
        if fight::is_in_progress(cx) {
            round::count_round(cx);
        }
        round::run_monster_turns(cx, cx.world.copy_of_creatures(cx.world.here()).iter().copied())
    }

    /// It picks up a weapon if it has lost its own, and otherwise attacks.
    #[inline]
    fn monster_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
        if rearm::recover_weapon(cx, who)? {
            Ok(())
        } else {
            targets::strike_with_all_members(cx, who, None)
        }
    }

    fn move_in_room(cx: &mut Cx<'_>, _: Id, action: &Action) -> Attempt {
        match action.target.filter(|_| {
            action.verb == Verb::Approach && cx.world.model.format.has(Switch::FullerParser)
        }) {
            Some(target) => refuse!(cx.world, AlreadyThere, target),
            None => refuse!((), NotEnhanced),
        }
    }

    fn walk_up_to(_: &mut World, _: Id, _: Id) {}

    /// Any opponent, and then the same one for the rest of the member's blows.
    #[inline]
    fn choose_target(cx: &mut Cx<'_>, who: Id, _: Option<Id>, previous: Option<Id>) -> Option<Id> {
        if let Some(target) = previous {
            return cx.world.together(who, target).then_some(target);
        }
        let target = with_dice(cx.world, |world, dice| pick(dice, world.opponents(who)));
        if target.is_none() {
            emit!(cx, TraceIdles, who);
        }
        target
    }

    fn measure(_: &World, _: Id, _: Id, _: Option<Id>) -> (i32, Band) {
        (0, Band::Optimal)
    }

    fn scale_odds(_: &World, _: &Blow, odds: i32, _: &mut impl FnMut(&str, i32)) -> i32 {
        odds
    }

    fn odds_modifiers(_: &World, _: &Blow, _: impl FnMut(&'static str, i32)) {}

    fn range_multiplier(_: &World, _: &Blow) -> Option<f64> {
        None
    }
}
