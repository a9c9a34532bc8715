//! What each action costs in action points, and paying for it.

use super::{execution, moving};
use crate::model::{Ap, Id, key, kinds};
use crate::rules::monster::targets;
use crate::rules::{
    Action, Attempt, Cost, Cx, Stop, Verb, action, aim, attack, fight, out_of_line, special, stance,
};
use crate::world::{World, battlefield, light};

pub const TURNING: Ap = Ap(5);
pub const STANCE: Ap = Ap(5);
pub const HANDLING: Ap = Ap(10);
pub const READYING: Ap = Ap(15);
const CASTING: Ap = Ap(30);

/// Performs an action on the battlefield, and charges its price in action points.
pub(super) fn act_for_ap(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let done = match action.verb {
        Verb::Attack
            if action.target.is_none_or(|target| cx.world.opposes(actor, target))
                && action.item.is_none_or(|item| Some(item) == cx.world.readied(actor)) =>
        {
            execution::attack_by_plan(cx, actor, action.target)
        }
        Verb::Attack | Verb::Strike => strike_once(cx, actor, action),
        Verb::Advance | Verb::Approach | Verb::Retreat => {
            action::check_can_act(cx, actor, action)?;
            let step = moving::prepare(cx, actor, action, battlefield::ap(cx.world, actor))?;
            pay_ap(cx, actor, step.cost, |cx| moving::perform(cx, actor, action, step))
        }
        Verb::Defend | Verb::Wait => action::perform(cx, actor, &Action::new(Verb::Defend)),
        _ => pay_ap(cx, actor, price(cx, actor, action), |cx| action::perform(cx, actor, action)),
    };
    // A move or a script may have put opponents on one metre, or brought new ones.
    fight::update_combatants(cx, None);
    done
}

/// Runs `body` if the actor can afford `price`, and charges it unless the action was free.
pub(super) fn pay_ap(
    cx: &mut Cx<'_>,
    actor: Id,
    price: Ap,
    body: impl FnOnce(&mut Cx<'_>) -> Attempt,
) -> Attempt {
    if price > battlefield::ap(cx.world, actor) {
        refuse!(
            cx.world,
            NotEnoughAp,
            price.to_string(),
            battlefield::ap(cx.world, actor).to_string()
        );
    }
    match body(cx)? {
        Cost::Turn | Cost::Spent => {
            charge(cx, actor, price);
            Ok(Cost::Spent)
        }
        other => Ok(other),
    }
}

pub(super) fn charge(cx: &mut Cx<'_>, actor: Id, price: Ap) {
    if battlefield::is_on_battlefield(cx.world, actor) {
        cx.world.set(actor, key::AP, (battlefield::ap(cx.world, actor) - price).max(Ap::NONE));
    }
}

#[inline(never)]
fn price(cx: &Cx<'_>, actor: Id, action: &Action) -> Ap {
    let world = &*cx.world;
    match action.verb {
        Verb::TurnAround => TURNING,
        Verb::Parry if action.amount.map(stance) == Some(stance(world.get(actor, key::PARRY))) => {
            Ap::NONE
        }
        Verb::Parry => STANCE,
        Verb::Ready | Verb::Use => action
            .item
            .filter(|&item| world.is(item, kinds::WEAPON))
            .map_or(HANDLING, |weapon| readying_price(world, actor, weapon)),
        Verb::Cast => {
            let spell = action.word.as_ref().and_then(|key| world.model.spell(key));
            spell.and_then(|spell| world.get(spell.record, key::SPELL_AP)).unwrap_or(CASTING)
        }
        Verb::Flee => Ap::TURN,
        // In the light it is refused anyway, and that is the better reason to give.
        Verb::Go if !light::is_lit(world, world.here()) => Ap::TURN,
        Verb::Go => Ap::NONE,
        Verb::Move => special::named_by(cx, action).map_or(Ap::NONE, |special| special.ap),
        // The attack is paid for by itself.
        _ if crate::rules::story::as_attack(world, actor, action).is_some() => Ap::NONE,
        _ => HANDLING,
    }
}

/// Returns the cost of readying a weapon, including picking it up if it is not held.
pub fn readying_price(world: &World, who: Id, weapon: Id) -> Ap {
    if world.holder(weapon) == Some(who) { READYING } else { READYING + HANDLING }
}

fn strike_once(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    action::check_can_act(cx, actor, action)?;
    let world = &*cx.world;
    let weapon = world.readied(actor).filter(|_| action.item != Some(actor));
    let rank = |&other: &Id| {
        (
            aim(world, actor, other, weapon).is_err(),
            battlefield::is_behind(world, other, actor),
            world.distance(actor, other),
        )
    };
    let best = action.target.or_else(|| out_of_line(|| world.opponents(actor).min_by_key(rank)));
    let target = attack::target_or_nearest(
        cx,
        actor,
        &Action { target: best, ..Action::new(Verb::Strike) },
    )?;
    if battlefield::is_behind(world, target, actor) {
        refuse!(world, TargetBehind, target);
    }
    let action = Action { verb: Verb::Strike, target: Some(target), ..action.clone() };
    pay_ap(cx, actor, battlefield::strike_cost(world, weapon), |cx| {
        if actor == Id::PLAYER {
            return action::perform(cx, actor, &action);
        }
        aim(cx.world, actor, target, weapon)?;
        let is_unarmed = weapon != cx.world.readied(actor);
        action::with_events(cx, actor, &action, |cx| {
            let struck = match is_unarmed {
                true => targets::strike_unarmed(cx, actor, Some(target)),
                false => targets::strike_with_all_members(cx, actor, Some(target)),
            };
            struck.map(|()| Cost::Turn).map_err(Stop::Fault)
        })
    })
}

/// Spends all remaining action points on defence. Each takes 5 points off attackers' odds.
pub(super) fn defend(cx: &mut Cx<'_>, actor: Id) -> Cost {
    let ap = battlefield::ap(cx.world, actor);
    cx.world.set(actor, key::DEFENDING, ap.0 / 2);
    charge(cx, actor, ap);
    if ap.0 / 2 > 0 && (actor == Id::PLAYER || ap >= HANDLING) {
        emit!(cx, Defended, actor, ap.to_string(), ap.0 / 2);
    }
    Cost::Turn
}
