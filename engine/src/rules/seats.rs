//! Things that the player sits on, lies in, enters and rides. The player stays in the room, and `inside` names the thing.

use super::containers::placement_word;
use super::{Action, Attempt, Cost, Cx, Verb, action};
use crate::model::{Coded, Field, Id, Placement, key};
use crate::world::things;

/// Whichever verb it is, the events of `enter` are raised too, so that one handler covers them all.
pub(super) fn get_in(cx: &mut Cx<'_>, seat: Id, typed: &Action) -> Attempt<()> {
    let world = &*cx.world;
    let stated = world.get(seat, key::CONTAINER).members().filter_map(Placement::of);
    let stated = stated
        .filter(|way| matches!(way, Placement::In | Placement::On))
        .min_by_key(|&way| way as usize);
    let is_roomy =
        typed.verb == Verb::Enter || typed.verb != Verb::Ride && world.get(seat, key::VEHICLE);
    let placement = stated.unwrap_or(if is_roomy { Placement::In } else { Placement::On });
    let word = placement_word(placement);
    match things::seat(world) {
        Some((present, placement))
            if present == seat && !matches!(typed.verb, Verb::Sit | Verb::Lie) =>
        {
            refuse!(world, AlreadyInside, placement_word(placement), seat)
        }
        _ if world.get(seat, key::LOCATION) != Some(world.here()) => {
            refuse!(world, PutDownFirst, seat)
        }
        _ if placement == Placement::In && things::is_shut(world, seat) => {
            refuse!(world, OpenItFirst, seat)
        }
        Some((present, _)) if present != seat => {
            action::perform(cx, Id::PLAYER, &Action::at(Verb::Exit, present))?;
        }
        _ => {}
    }
    with_events_of(cx, Verb::Enter, typed.verb, seat, |cx| {
        cx.world.set(Id::PLAYER, key::INSIDE, seat);
        cx.world.set(Id::PLAYER, key::INSIDE_PLACEMENT, placement);
        match typed.verb {
            Verb::Sit => emit!(cx, SatDown, word, seat),
            Verb::Lie => emit!(cx, LayDown, word, seat),
            _ => emit!(cx, GotIn, word, seat),
        }
        Ok(Cost::Turn)
    })
}

pub(super) fn get_out(cx: &mut Cx<'_>, typed: Verb) -> Attempt<()> {
    let Some((seat, placement)) = things::seat(cx.world) else { return Ok(()) };
    with_events_of(cx, Verb::Exit, typed, seat, |cx| {
        if placement == Placement::In && things::is_shut(cx.world, seat) {
            refuse!(cx.world, OpenItFirst, seat);
        }
        cx.world.set(Id::PLAYER, key::INSIDE, None::<Id>);
        emit!(cx, GotOut, placement_word(placement), seat);
        Ok(Cost::Turn)
    })
}

fn with_events_of(
    cx: &mut Cx<'_>,
    verb: Verb,
    typed: Verb,
    seat: Id,
    body: impl FnOnce(&mut Cx<'_>) -> Attempt,
) -> Attempt<()> {
    let are_raised = typed == verb;
    if are_raised {
        body(cx)
    } else {
        action::with_events(cx, Id::PLAYER, &Action::at(verb, seat), body)
    }
    .map(drop)
}

/// Gets the player off anything but a vehicle.
pub(super) fn get_out_to_walk(cx: &mut Cx<'_>, actor: Id) -> Attempt<()> {
    match things::seat(cx.world) {
        Some((seat, _)) if actor == Id::PLAYER && !cx.world.get(seat, key::VEHICLE) => {
            get_out(cx, Verb::Go)
        }
        _ => Ok(()),
    }
}

/// Puts a vehicle where the player who rode it now is.
pub(super) fn bring_vehicle(cx: &mut Cx<'_>, vehicle: Option<Id>) {
    if let Some(vehicle) = vehicle {
        cx.world.relocate(vehicle, Some(cx.world.here()));
        cx.world.force_set(vehicle, Field::POSITION, cx.world.position(Id::PLAYER));
    }
}

/// Refuses to move what the player is in or on.
pub(super) fn check_not_occupied(cx: &Cx<'_>, item: Id) -> Attempt<()> {
    match things::seat(cx.world) {
        Some((seat, placement)) if seat == item => {
            refuse!(cx.world, GetOutFirst, placement_word(placement), seat)
        }
        _ => Ok(()),
    }
}
