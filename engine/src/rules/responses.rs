//! A record's `responses`, which stand in for stock replies. They change words, and never what happens.

use super::{Action, Attempt, Cx, Slot, Stop, Verb};
use crate::event::{Arg, Event, Fact};
use crate::model::{Field, Id, Msg, Text, Tone, key};
use crate::world::{World, text, things};

/// Swaps the stock reply to an action of the player's, among the events from `first` on, for a response.
#[inline(never)]
pub(super) fn apply(cx: &mut Cx<'_>, action: &Action, first: usize, done: Attempt) -> Attempt {
    match &done {
        Err(Stop::Refused(reason)) if is_unfit(reason.msg) => {
            match to_refusal(cx.world, action, reason) {
                Some(response) => {
                    cx.log.events.push(Event::Prose(response, Tone::Plain));
                    Err(Stop::Cancelled)
                }
                None => done,
            }
        }
        Ok(_) if !matches!(action.verb, Verb::Go | Verb::Flee) => {
            let first = first.min(cx.log.events.len());
            let has_left =
                cx.log.events[first..].iter().any(|event| matches!(event, Event::Room(_)));
            if has_left && matches!(action.verb, Verb::Climb | Verb::Enter | Verb::Exit) {
                return done;
            }
            let stock = stock_reply(action.verb, &cx.log.events[first..]);
            let is_fighting = stock.is_none() && matches!(action.verb, Verb::Attack | Verb::Strike);
            if let Some(response) =
                (!is_fighting).then(|| find(cx.world, action, |_| true)).flatten()
            {
                let replaced = stock.map_or(first..first, |place| first + place..first + place + 1);
                cx.log.events.splice(replaced, [Event::Prose(response, Tone::Plain)]);
            }
            done
        }
        _ => done,
    }
}

/// The response that stands in for a refusal or a question. If that is about one thing, no other's will do.
pub fn to_refusal(world: &World, action: &Action, reason: &Fact) -> Option<Text> {
    let named: Vec<Id> = reason.args.iter().filter_map(Arg::id).collect();
    find(world, action, |thing| named.is_empty() || named.contains(&thing))
}

/// Whether the thing in this role gives the response. A tool does not answer for what is done with it.
pub fn answers_as(verb: Verb, role: Slot) -> bool {
    let mut things = verb
        .slots()
        .iter()
        .filter(|slot| matches!(slot.1, Slot::Item | Slot::Target) && slot.0 != "to");
    let first = things.clone().next().map(|slot| slot.1);
    (role == Slot::Target || first == Some(Slot::Item)) && things.any(|slot| slot.1 == role)
}

fn find(world: &World, action: &Action, may_answer: impl Fn(Id) -> bool) -> Option<Text> {
    let objects = [(Slot::Item, action.item), (Slot::Target, action.target)].into_iter();
    let objects =
        objects.filter_map(|(role, thing)| thing.filter(|_| answers_as(action.verb, role)));
    let is_of_the_room = action.verb != Verb::Examine
        && objects.clone().all(|thing| things::is_scenery(world, thing));
    let places = is_of_the_room.then_some(world.here()).into_iter().chain([Id::ADVENTURE]);
    objects.filter(|&thing| may_answer(thing)).chain(places).find_map(|id| {
        let name = action.verb.name();
        let in_files = world.file_value(id, Field::RESPONSES).at(name);
        text::in_field(world, id, world.get(id, key::RESPONSES).at(name), in_files)
    })
}

/// Whether a refusal says that the thing is not that sort of thing. Others, such as "already open" or "locked", hold
/// only for now, and a response that was written for success would mislead in their place.
fn is_unfit(reason: Msg) -> bool {
    use Msg::*;
    matches!(
        reason,
        Immovable
            | OnlyScenery
            | TooHeavyToLift
            | NotAWeapon
            | NotWearable
            | NotOpenable
            | WillNotOpen
            | NotAContainer
            | NotALight
            | NotEdible
            | NotDrinkable
            | NothingToRead
            | NoUse
            | NothingHappens
            | NotAnItem
            | NotBound
            | NotSmashable
            | NoExit
            | GiftRefused
            | RequestRefused
            | NobodyToGiveTo
            | NotYourself
    )
}

/// Which event tells that the action was done. What it needed first, such as taking the thing, comes earlier.
fn stock_reply(verb: Verb, events: &[Event]) -> Option<usize> {
    use Msg::*;
    if matches!(verb, Verb::Examine | Verb::Read) {
        return events.iter().position(|event| {
            matches!(event, Event::Prose(..) | Event::Fact(Fact { msg: NothingSpecial, .. }))
        });
    }
    let tells_it = |msg: Msg| match msg {
        Took => matches!(verb, Verb::Get | Verb::Remove | Verb::Steal),
        Readied => matches!(verb, Verb::Ready | Verb::Use),
        Dropped | Stowed => verb != Verb::Empty,
        Reply(..) | PutOn | TookOff | Opened | Closed | Unlocked | Locked | Lit | WentOut | Ate
        | AteAll | Drank | DrankAll | Gave | GaveGold | Said | Smiled | Freed | Waited
        | Battered | Smashed | GotIn | SatDown | LayDown | GotOut | SwitchedOn | SwitchedOff
        | Threw | ThrewAt | Emptied | NotTalking | OrderUnclear => true,
        _ => false,
    };
    events.iter().rposition(|event| matches!(event, Event::Fact(fact) if tells_it(fact.msg)))
}
