//! Where a monster moves, in relation to its focus.

use crate::model::{Field, Id, System, TravelCode};
use crate::rules::monster::happened;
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

#[derive(Clone, Copy)]
enum Urge {
    /// By at most this many varns.
    Approach(i32),
    Retreat,
}

impl Cx<'_> {
    #[inline(always)]
    pub(super) fn reconsider_position(&mut self, who: Id) -> Outcome<Travel> {
        let code = |world: &World| world.get(who, Field::TravelCode).clone();
        let Some(focus) = self.focus(who) else { return Ok(Travel::Stayed) };
        let urge = self
            .world
            .code(who, Field::TravelCode)
            .map(|code| urge_by(code, self.world, who, focus));
        if matches!(urge, Some(None)) {
            tell!(self, TraceStays, who, code(self.world), self.world.distance(who, focus));
            return Ok(Travel::Stayed);
        }
        match self.roll_if_due(who, System::Travel) {
            Some(true) => self.travel(who, focus, urge.flatten()),
            Some(false) => Ok(Travel::FailedRoll),
            None => Ok(Travel::Stayed),
        }
    }

    /// With no urge, a script says where to.
    fn travel(&mut self, who: Id, focus: Id, urge: Option<Urge>) -> Outcome<Travel> {
        let code = self.world.get(who, Field::TravelCode).clone();
        let travel = self.roll_travel(who);
        let to = match urge {
            Some(Urge::Approach(varns)) => toward(self.world, who, focus, varns.min(travel)),
            Some(Urge::Retreat) => retreat(self.world, who, focus, travel),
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
        Ok(match happened(self.travel_to(who, to, focus, travel))? {
            None => Travel::Stayed,
            Some(Cost::Free) => Travel::ShortStep,
            Some(_) => Travel::TookTurn,
        })
    }
}

#[inline(always)]
fn urge_by(code: TravelCode, world: &World, who: Id, focus: Id) -> Option<Urge> {
    let distance = world.distance(who, focus);
    match code {
        TravelCode::None => None,
        TravelCode::Close => (distance > 0).then_some(Urge::Approach(distance)),
        TravelCode::Open => Some(Urge::Retreat),
        TravelCode::Maintain => match world.reach(who, world.readied(who)).gap(distance) {
            0 => None,
            ..0 => Some(Urge::Retreat),
            gap => Some(Urge::Approach(gap)),
        },
    }
}

/// With its back to the wall, it wraps around if its travel carries it past its focus.
fn retreat(world: &World, who: Id, focus: Id, travel: i32) -> i32 {
    let (from, to) = (world.position(who), away_from(world, who, focus, travel));
    if to != from || travel <= world.distance(who, focus) {
        return to;
    }
    let there = world.position(focus);
    let beyond = (from + (there - from).signum() * travel).clamp(0, world.length_around(who));
    // A focus with its own back to the far wall leaves no other side to reach.
    if beyond == there { from } else { beyond }
}
