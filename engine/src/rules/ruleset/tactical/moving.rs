//! Moving on the battlefield.

use crate::model::{Ap, Id, key};
use crate::rules::{Action, Attempt, Cost, Cx, Verb, action, attack, movement};
use crate::world::{Gait, battlefield};

/// A move that has been checked and priced.
#[derive(Clone, Copy)]
pub struct Move {
    pub to: i32,
    pub gait: Gait,
    pub cost: Ap,
}

/// Works out where a move ends and what it costs, with at most `budget` to spend.
pub(super) fn prepare(cx: &Cx<'_>, actor: Id, action: &Action, budget: Ap) -> Attempt<Move> {
    let world = &*cx.world;
    let from = world.position(actor);
    let facing = battlefield::facing(world, actor);
    let (left, right) = battlefield::movement_bounds(world, actor);
    let target = if action.verb == Verb::Approach {
        Some(attack::target_or_nearest(cx, actor, action)?)
    } else {
        action.target
    };
    target.map_or(Ok(()), |target| movement::check_present(cx, actor, target))?;
    let offset = target.map(|target| world.position(target) - from);
    let ahead = offset.map(i32::signum).filter(|&side| side != 0).unwrap_or(facing);
    let direction = if action.verb == Verb::Retreat { -ahead } else { ahead };
    let gait = if direction == facing { Gait::Advance } else { Gait::Retreat };

    let mut room = if direction > 0 { right - from } else { from - left };
    if let Some(offset) = offset.filter(|_| action.verb != Verb::Retreat) {
        room = room.min(offset.abs());
    }
    if let Some(offered) = action.ap.filter(|&offered| offered > budget) {
        refuse!(world, NotEnoughAp, offered.to_string(), budget.to_string());
    }
    let pace = battlefield::pace(world, actor);
    let affordable = pace.range(action.ap.unwrap_or(budget), gait);
    let metres = action.amount.unwrap_or(affordable.max(1)).min(room);
    match metres {
        _ if room <= 0 => refuse!(world, WayBlocked),
        ..=0 => refuse!(world, NoDistance),
        _ if metres > affordable => {
            refuse!(
                world,
                MoveTooDear,
                metres,
                pace.cost(metres, gait).to_string(),
                action.ap.unwrap_or(budget).to_string(),
                affordable
            )
        }
        _ => Ok(Move { to: from + direction * metres, gait, cost: pace.cost(metres, gait) }),
    }
}

/// Makes a prepared move, without charging for it.
pub(super) fn perform(cx: &mut Cx<'_>, actor: Id, action: &Action, step: Move) -> Attempt {
    let metres = (step.to - cx.world.position(actor)).abs();
    action::with_events(cx, actor, &Action { amount: Some(metres), ..action.clone() }, |cx| {
        // A handler may have put someone in the way.
        let (left, right) = battlefield::movement_bounds(cx.world, actor);
        cx.world.set(actor, key::POSITION, step.to.min(right).max(left));
        match step.gait {
            Gait::Advance => emit!(cx, Advanced, actor, metres, step.cost.to_string()),
            Gait::Retreat => emit!(cx, FellBack, actor, metres, step.cost.to_string()),
        }
        Ok(Cost::Turn)
    })
}
