//! Orders that the player gives to a friend: GUARD, GO NORTH.

use super::{Action, Attempt, Cost, Cx, Stop, Verb, action, movement, story};
use crate::model::{Id, Side, key};
use crate::world::{World, things};

pub(super) fn obeys(world: &World, who: Id) -> bool {
    world.side(who) == Side::Friend && world.get(who, key::OBEYS)
}

/// Performs `order`, whose target is to do `actions`. It takes the player's turn, and none of the friend's.
pub fn give(cx: &mut Cx<'_>, order: &Action, actions: &[Action]) -> Attempt {
    let Some(who) = order.target.filter(|&who| obeys(cx.world, who)) else {
        return action::perform(cx, Id::PLAYER, order);
    };
    action::check_can_act(cx, Id::PLAYER, order)?;
    movement::check_present(cx, Id::PLAYER, who)?;
    action::with_events(cx, Id::PLAYER, order, |cx| {
        actions.iter().try_for_each(|action| obey(cx, who, action))?;
        Ok(Cost::Turn)
    })
}

fn obey(cx: &mut Cx<'_>, who: Id, action: &Action) -> Attempt<()> {
    use Verb::*;
    let world = &*cx.world;
    let attack =
        story::as_attack(world, who, action).or((action.verb == Attack).then(|| action.clone()));
    let is_guarded =
        action.item.is_some_and(|item| things::present_guard(world, who, item).is_some());
    match action.verb {
        Wait | Follow => {
            cx.world.set(who, key::STAYS, action.verb == Wait);
            if action.verb == Wait {
                emit!(cx, WillStay, who)
            } else {
                emit!(cx, WillFollow, who)
            }
            return Ok(());
        }
        _ if attack.as_ref().is_some_and(|attack| {
            attack.target.is_none_or(|target| world.opposes(who, target))
        }) => {}
        Go | Get | Drop | Put | Give | Ready | Wear | Remove | Open | Close | Lock | Unlock
        | Light | Extinguish | SwitchOn | SwitchOff | Eat | Drink | Approach | Retreat | Flee
            if !is_guarded => {}
        _ => refuse!(world, OrderRefused, who),
    }
    match action::perform(cx, who, action) {
        // The reason is worded for the player's own actions.
        Err(Stop::Refused(_) | Stop::Confirm(_) | Stop::GiveUp(..)) => {
            refuse!(cx.world, OrderFailed, who)
        }
        done => done.map(drop),
    }
}
