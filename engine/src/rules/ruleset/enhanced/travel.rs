//! Where a monster moves, in relation to its focus.

use crate::format::Switch;
use crate::model::{Field, Id, System, TravelCode, key};
use crate::rules::monster::{self, cost_if_done, focus};
use crate::rules::movement::{self, away_from, toward};
use crate::rules::{Cost, Cx, Outcome};
use crate::world::World;

/// What came of the travel step of a monster's turn.
#[derive(Clone, Copy)]
pub(super) enum Travel {
    Stayed,
    /// It wanted to move, and failed its travel odds.
    FailedRoll,
    ShortStep,
    TookTurn,
}

/// The move that a built-in travel code calls for.
#[derive(Clone, Copy)]
enum Intent {
    /// By at most this many varns.
    Approach(i32),
    Retreat,
}

#[inline(always)]
pub(super) fn reconsider_position(cx: &mut Cx<'_>, who: Id, weapon: Option<Id>) -> Outcome<Travel> {
    let code = |world: &World| world.value(who, Field::TRAVEL_CODE);
    let Some(focus) = focus::current(cx, who) else { return Ok(Travel::Stayed) };
    let intent = cx
        .world
        .get(who, key::TRAVEL_CODE)
        .map(|code| intended_move(code, cx.world, who, focus, weapon));
    if matches!(intent, Some(None)) {
        emit!(cx, TraceStays, who, code(cx.world), cx.world.distance(who, focus));
        return Ok(Travel::Stayed);
    }
    match monster::roll_if_due(cx, who, System::Travel) {
        Some(true) => travel(cx, who, focus, intent.flatten()),
        Some(false) => Ok(Travel::FailedRoll),
        None => Ok(Travel::Stayed),
    }
}

/// Makes the move. With no `intent`, a scripted tactic chooses the position.
#[inline(never)]
fn travel(cx: &mut Cx<'_>, who: Id, focus: Id, intent: Option<Intent>) -> Outcome<Travel> {
    let code = cx.world.value(who, Field::TRAVEL_CODE);
    let travel = movement::roll_travel(cx, who);
    let to = match intent {
        Some(Intent::Approach(varns)) => toward(cx.world, who, focus, varns.min(travel)),
        Some(Intent::Retreat) => retreat(cx.world, who, focus, travel),
        None => {
            let wanted = monster::ask_tactic(cx, who, System::Travel, &code, focus.into())?.int();
            let from = cx.world.position(who);
            wanted
                .unwrap_or(from)
                .clamp(from - travel, from + travel)
                .clamp(0, cx.world.length_around(who))
        }
    };
    let from = cx.world.position(who);
    emit!(cx, TraceTravel, who, code, travel, from, to);
    if to == from || !cx.world.together(who, focus) {
        return Ok(Travel::Stayed);
    }
    Ok(match cost_if_done(movement::travel_to(cx, who, to, focus, travel))? {
        None => Travel::Stayed,
        Some(Cost::Free) => Travel::ShortStep,
        Some(_) => Travel::TookTurn,
    })
}

#[inline]
fn intended_move(
    code: TravelCode,
    world: &World,
    who: Id,
    focus: Id,
    weapon: Option<Id>,
) -> Option<Intent> {
    let distance = world.distance(who, focus);
    match code {
        TravelCode::None => None,
        TravelCode::Close => (distance > 0).then_some(Intent::Approach(distance)),
        TravelCode::Open => Some(Intent::Retreat),
        TravelCode::Maintain => match world.reach(who, weapon).gap(distance) {
            0 => None,
            ..0 => Some(Intent::Retreat),
            gap => Some(Intent::Approach(gap)),
        },
    }
}

/// Returns where a retreat ends. A monster against the wall runs past its focus, if it can go that
/// far.
fn retreat(world: &World, who: Id, focus: Id, travel: i32) -> i32 {
    let from = world.position(who);
    let to = away_from(world, who, focus, travel);
    if to != from || travel <= world.distance(who, focus) {
        return to;
    }
    let there = world.position(focus);
    let beyond = (from + (there - from).signum() * travel).clamp(0, world.length_around(who));
    // A focus with its own back to the far wall leaves no other side to reach.
    if beyond == there || has_best_shot(world, who, focus) { from } else { beyond }
}

/// Whether a monster at a wall can attack from there, and would be no farther off at the other.
fn has_best_shot(world: &World, who: Id, focus: Id) -> bool {
    let distance = world.distance(who, focus);
    world.model.format.has(Switch::CorneredFightBack)
        && world.reach(who, world.readied(who)).allows(distance)
        && world.length_around(who) - distance <= distance
}
