//! What story verbs do to a thing that suits them.

use crate::model::{Coded, Field, Id, Placement, Side, key, kinds};
use crate::rules::{
    Action, Attempt, Cost, Cx, Verb, action, containers, describe, items, orders, seats,
};
use crate::world::{sight, things};

/// Returns `None` if the world has nothing to do, so that the stock reply is wanted.
pub(super) fn apply(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Option<Attempt> {
    let world = &*cx.world;
    let is_player = actor == Id::PLAYER;
    let done = match (action.verb, action.target, action.item) {
        (Verb::Stand | Verb::Exit, target, _)
            if is_player
                && things::seat(world).is_some_and(|seat| {
                    target == (action.verb == Verb::Exit).then_some(seat.0)
                }) =>
        {
            seats::get_out(cx, action.verb)
        }
        (
            Verb::Enter | Verb::Sit | Verb::Lie | Verb::Stand | Verb::Ride | Verb::Climb,
            Some(seat),
            _,
        ) if is_player
            && world.get(seat, key::ENTERABLE)
            && (action.verb != Verb::Ride || world.get(seat, key::VEHICLE)) =>
        {
            seats::get_in(cx, seat, action)
        }
        (Verb::SwitchOn | Verb::SwitchOff, Some(thing), _)
            if world.has(thing, Field::SWITCHED_ON) =>
        {
            switch(cx, actor, thing, action.verb == Verb::SwitchOn)
        }
        (Verb::Lock, Some(thing), tool)
            if world.has(thing, Field::KEY) && world.has(thing, Field::OPEN) =>
        {
            containers::lock(cx, actor, thing, tool)
        }
        (Verb::Unlock, Some(thing), tool)
            if world.has(thing, Field::KEY) || world.get(thing, key::LOCKED) =>
        {
            containers::unlock(cx, actor, thing, tool)
        }
        (Verb::Search, Some(thing), _) if is_player => search(cx, thing, Placement::ALL)?,
        (Verb::Push | Verb::Pull | Verb::Lift, Some(thing), _) if is_player => {
            search(cx, thing, &[Placement::Under, Placement::Behind])?
        }
        (Verb::Throw, target, Some(item)) => throw(cx, actor, item, target),
        (Verb::Empty, into, Some(item)) if world.has(item, Field::CONTAINER) => {
            empty(cx, actor, item, into)?
        }
        (Verb::Order, Some(who), _) if orders::obeys(world, who) => {
            emit!(cx, OrderUnclear, who);
            return Some(Ok(Cost::Free));
        }
        (Verb::Talk | Verb::Ask | Verb::Tell | Verb::Show, Some(who), _)
            if world.is(who, kinds::MONSTER) && world.side(who) == Side::Enemy =>
        {
            emit!(cx, NotTalking, who);
            Ok(())
        }
        _ => return None,
    };
    Some(done.map(|()| Cost::Turn))
}

fn switch(cx: &mut Cx<'_>, actor: Id, thing: Id, on: bool) -> Attempt<()> {
    match (cx.world.get(thing, key::SWITCHED_ON) == Some(true), on) {
        (true, true) => refuse!(cx.world, AlreadyOn, thing),
        (false, false) => refuse!(cx.world, AlreadyOff, thing),
        (_, true) => emit!(cx, SwitchedOn, actor, thing),
        (_, false) => emit!(cx, SwitchedOff, actor, thing),
    }
    cx.world.set(thing, key::SWITCHED_ON, on);
    Ok(())
}

/// Finds what is in these places about a thing, hidden or not. Returns `None` if there is nothing.
fn search(cx: &mut Cx<'_>, thing: Id, places: &[Placement]) -> Option<Attempt<()>> {
    if !cx.world.has(thing, Field::CONTAINER) {
        return None;
    }
    cx.world.set(thing, key::SEARCHED, true);
    let world = &*cx.world;
    let mut found = world.items(thing).to_vec();
    found.retain(|&item| {
        places.contains(&things::placement(world, item)) && things::is_exposed(world, item)
    });
    if found.is_empty() {
        let is_shut = things::is_shut(world, thing) && places.contains(&Placement::In);
        return is_shut.then(|| refuse!(world, OpenItFirst, thing));
    }
    found.iter().for_each(|&item| describe::reveal(cx, item));
    found.iter().find(|&&item| sight::is_listed_in_container(cx.world, item))?;
    Some(places.iter().try_for_each(|&place| Ok(describe::show_contents(cx, thing, place)?)))
}

/// It raises the events of `drop` too, so that what cannot be dropped cannot be thrown.
fn throw(cx: &mut Cx<'_>, actor: Id, item: Id, target: Option<Id>) -> Attempt<()> {
    let target = target
        .filter(|&target| target != actor && !cx.world.carries(actor, target) && target != item);
    let thrown = action::with_events(cx, actor, &Action::on(Verb::Drop, item), |cx| {
        items::stop_using(cx, actor, item)?;
        match target {
            Some(target) => emit!(cx, ThrewAt, actor, item, target),
            None => emit!(cx, Threw, actor, item),
        }
        items::set_down(cx, item, target.unwrap_or(actor));
        Ok(Cost::Turn)
    });
    thrown.map(drop)
}

/// Returns `None` if there is nothing in it.
fn empty(cx: &mut Cx<'_>, actor: Id, container: Id, into: Option<Id>) -> Option<Attempt<()>> {
    let world = &*cx.world;
    if things::is_shut(world, container) {
        return Some(Err(crate::rules::Stop::Refused(crate::event::fact!(
            world,
            OpenItFirst,
            container
        ))));
    }
    let mut contents = world.items(container).to_vec();
    contents.retain(|&item| {
        matches!(things::placement(world, item), Placement::In | Placement::On)
            && !world.get(item, key::FIXED)
    });
    contents.first()?;
    let placement = into.and_then(|into| world.get(into, key::CONTAINER).members().next()?.str());
    let word = placement.map(|word| String::from(word).into());
    emit!(cx, Emptied, actor, container);
    // Each goes by the usual actions, whose rules and handlers may stop it.
    Some(contents.into_iter().try_for_each(|item| {
        describe::reveal(cx, item);
        let moved = match into {
            Some(_) => action::perform(
                cx,
                actor,
                &Action { target: into, word: word.clone(), ..Action::on(Verb::Put, item) },
            ),
            None if cx.world.carries(actor, item) => {
                action::perform(cx, actor, &Action::on(Verb::Drop, item))
            }
            None => items::take_in_hand(cx, actor, item)
                .and_then(|()| action::perform(cx, actor, &Action::on(Verb::Drop, item))),
        };
        Ok(cx.report_refusal(moved).map(drop)?)
    }))
}
