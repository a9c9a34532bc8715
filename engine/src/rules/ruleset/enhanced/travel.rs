//! Where a monster moves, in relation to its focus.

use crate::model::{Field, Id, System, TravelCode, key};
use crate::rules::monster::cost_if_done;
use crate::rules::movement::{away_from, toward};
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

impl Cx<'_> {
    #[inline(always)]
    pub(super) fn reconsider_position(&mut self, who: Id) -> Outcome<Travel> {
        let code = |world: &World| world.value(who, Field::TRAVEL_CODE);
        let Some(focus) = self.focus(who) else { return Ok(Travel::Stayed) };
        let intent = self
            .world
            .get(who, key::TRAVEL_CODE)
            .map(|code| intended_move(code, self.world, who, focus));
        if matches!(intent, Some(None)) {
            tell!(self, TraceStays, who, code(self.world), self.world.distance(who, focus));
            return Ok(Travel::Stayed);
        }
        match self.roll_if_due(who, System::Travel) {
            Some(true) => self.travel(who, focus, intent.flatten()),
            Some(false) => Ok(Travel::FailedRoll),
            None => Ok(Travel::Stayed),
        }
    }

    /// With no intent, a script says where to.
    #[inline(never)]
    fn travel(&mut self, who: Id, focus: Id, intent: Option<Intent>) -> Outcome<Travel> {
        let code = self.world.value(who, Field::TRAVEL_CODE);
        let travel = self.roll_travel(who);
        let to = match intent {
            Some(Intent::Approach(varns)) => toward(self.world, who, focus, varns.min(travel)),
            Some(Intent::Retreat) => retreat(self.world, who, focus, travel),
            None => {
                let wanted = self.ask_tactic(who, System::Travel, &code, focus.into())?.int();
                let from = self.world.position(who);
                wanted
                    .unwrap_or(from)
                    .clamp(from - travel, from + travel)
                    .clamp(0, self.world.length_around(who))
            }
        };
        let from = self.world.position(who);
        tell!(self, TraceTravel, who, code, travel, from, to);
        if to == from || !self.world.together(who, focus) {
            return Ok(Travel::Stayed);
        }
        Ok(match cost_if_done(self.travel_to(who, to, focus, travel))? {
            None => Travel::Stayed,
            Some(Cost::Free) => Travel::ShortStep,
            Some(_) => Travel::TookTurn,
        })
    }
}

#[inline]
fn intended_move(code: TravelCode, world: &World, who: Id, focus: Id) -> Option<Intent> {
    let distance = world.distance(who, focus);
    match code {
        TravelCode::None => None,
        TravelCode::Close => (distance > 0).then_some(Intent::Approach(distance)),
        TravelCode::Open => Some(Intent::Retreat),
        TravelCode::Maintain => match world.reach(who, world.readied(who)).gap(distance) {
            0 => None,
            ..0 => Some(Intent::Retreat),
            gap => Some(Intent::Approach(gap)),
        },
    }
}

/// With its back to the wall, it wraps around if its travel carries it past its focus.
fn retreat(world: &World, who: Id, focus: Id, travel: i32) -> i32 {
    let from = world.position(who);
    let to = away_from(world, who, focus, travel);
    if to != from || travel <= world.distance(who, focus) {
        return to;
    }
    let there = world.position(focus);
    let beyond = (from + (there - from).signum() * travel).clamp(0, world.length_around(who));
    // A focus with its own back to the far wall leaves no other side to reach.
    if beyond == there { from } else { beyond }
}
