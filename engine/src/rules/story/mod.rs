//! The story verbs: their rules of reach and light, what the world does about them, and else their stock replies.

mod effects;
mod meanings;

pub use meanings::as_attack;

use super::{Action, Attempt, Cost, Cx, Verb, action, items, movement, people, stacks};
use crate::event::{Event, Fact, ToArg};
use crate::model::{Field, Id, Msg, Needs, Object, Side, Value, key, kinds};
use crate::world::{World, sight, things};

pub(super) fn works_in_the_dark(world: &World, action: &Action) -> bool {
    let can_feel = |thing: Id| {
        thing == Id::PLAYER || world.carries(Id::PLAYER, thing) || world.get(thing, key::LIGHT)
    };
    action.verb.story().is_some_and(|story| match story.needs {
        Needs::Nothing => true,
        Needs::Sight => false,
        Needs::Touch => action.item.into_iter().chain(action.target).all(can_feel),
    })
}

pub(super) fn perform(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    if let Some(attack) = as_attack(cx.world, actor, action) {
        if let Some(weapon) =
            attack.item.filter(|&item| item != actor && cx.world.readied(actor) != Some(item))
        {
            action::act(cx, actor, &Action::on(Verb::Ready, weapon))?;
        }
        return action::act(cx, actor, &attack);
    }
    let target =
        action.target.or_else(|| implied_target(cx.world, action).filter(|_| actor == Id::PLAYER));
    let action = Action { target, ..action.clone() };
    let needs_touch = action.verb.story().is_some_and(|story| story.needs == Needs::Touch);
    let touched = target.filter(|&target| needs_touch && target != actor);
    target.map_or(Ok(()), |target| movement::check_present(cx, actor, target))?;
    for thing in touched.into_iter().chain(action.item) {
        // Those two ask about someone else's belongings.
        if !matches!(action.verb, Verb::Steal | Verb::Buy) {
            movement::check_reach(cx, actor, thing, action.verb)?;
        }
    }
    stacks::with_part(cx, &action, |cx, action| {
        if let Some(item) = action
            .item
            .filter(|&item| !cx.world.get(item, key::FIXED) && !cx.world.carries(actor, item))
        {
            items::take_in_hand(cx, actor, item)?;
        }

        action::with_events(cx, actor, action, |cx| {
            if let Some(thing) = touched {
                movement::walk_up(cx, actor, thing, action.verb)?;
                if cx.world.has(thing, Field::DISGUISES) {
                    people::unmask(cx, thing);
                    return Ok(Cost::Turn);
                }
            }
            if let Some(meant) = meanings::as_other_action(cx.world, action) {
                return action::perform(cx, actor, &meant);
            }
            effects::apply(cx, actor, action).unwrap_or_else(|| reply(cx, actor, action))
        })
    })
}

/// What the player must mean by SIT or TALK alone.
fn implied_target(world: &World, action: &Action) -> Option<Id> {
    let only_item = |flag| {
        let here = world.items(world.here()).iter().copied();
        let mut fitting = here
            .filter(|&item| world.get::<bool>(item, flag) && !things::is_concealed(world, item));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    match action.verb {
        Verb::Exit => things::seat(world).map(|seat| seat.0),
        // SIT ON THE FLOOR comes with a word.
        Verb::Enter | Verb::Sit | Verb::Lie if action.word.is_none() => only_item(key::ENTERABLE),
        Verb::Ride => only_item(key::VEHICLE),
        // Companions come last, being always there.
        Verb::Talk | Verb::Ask | Verb::Tell => {
            let rank = |&who: &Id| {
                [Side::Neutral, Side::Friend, Side::Enemy]
                    .iter()
                    .position(|&side| side == world.side(who))
            };
            sight::monsters_in_sight(world).into_iter().min_by_key(rank)
        }
        _ => None,
    }
}

/// Gives the stock reply that suits what the action was done to.
pub(super) fn reply(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let world = &*cx.world;
    let subject = action.target.or(action.item);
    let objects: &[Object] = match subject {
        None => &[Object::Alone],
        Some(subject) if subject == actor => &[Object::Myself],
        Some(subject) if world.is(subject, kinds::CREATURE) => {
            &[Object::Both, Object::Person, Object::Thing, Object::Alone]
        }
        Some(_) => &[Object::Both, Object::Thing, Object::Alone],
    };
    let has_both = action.item.is_some() && action.target.is_some();
    let fits = |&&object: &&Object| {
        action.verb.reply(object).is_some() && (object != Object::Both || has_both)
    };
    let Some(&object) = objects.iter().find(fits) else {
        if subject == Some(actor) {
            refuse!(world, NotYourself);
        }
        refuse!(world, NothingHappens);
    };
    if actor == Id::PLAYER && !cx.log.is_muted {
        let arg = |id: Option<Id>| id.map_or(Value::Nil.to_arg(world), |id| id.to_arg(world));
        let args =
            vec![arg(subject), arg(action.item), Value::from(action.word.clone()).to_arg(world)];
        cx.log.events.push(Event::Fact(Fact { msg: Msg::Reply(action.verb, object), args }));
    }
    let only_asks = matches!(action.verb, Verb::Yes | Verb::No | Verb::Find | Verb::Count);
    Ok(if only_asks { Cost::Free } else { Cost::Turn })
}
