//! Going from room to room: walking, fleeing, attacks on a fleeing player, and followers.

use super::{
    Action, Attempt, Blow, Cost, Cx, Hook, Outcome, Stop, Verb, action, attack, describe, fight,
    pick, score, seats, trade, with_dice,
};
use crate::event::fact;
use crate::format::Switch;
use crate::model::exit::{Destination, Exit, resolve_position};
use crate::model::{Coded, Field, Id, NamedPosition, Placement, Side, Tone, Value, key};
use crate::rules::monster::{courage, parry};
use crate::world::{Ending, World, exits, light, text, things};

pub(super) fn go(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    if actor == Id::PLAYER && cx.world.is_opposed(actor) && light::is_lit(cx.world, cx.world.here())
    {
        refuse!(cx.world, EnemyBlocks);
    }
    match named_exit(cx, actor, action) {
        Some(exit) => {
            prepare_exit(cx, actor, &exit, action)?;
            take_exit(cx, actor, &exit, Verb::Go, &action.given_up)
        }
        None if actor == Id::PLAYER && means_seat(cx.world, action) => {
            let verb = if things::seat(cx.world).is_some() { Verb::Exit } else { Verb::Enter };
            action::perform(cx, actor, &Action::new(verb))
        }
        // `before_go` is still raised, so that a script can handle a direction that has no exit.
        None => action::with_events(cx, actor, action, |_| refuse!((), NoExit)),
    }
}

/// Whether OUT, DOWN or IN, which is no exit here, is about something that the player can get into.
fn means_seat(world: &World, action: &Action) -> bool {
    let has_one = || world.items(world.here()).iter().any(|&item| world.get(item, key::ENTERABLE));
    world.model.format >= Verb::Enter.since()
        && match (action.word.as_ref().map(|word| word.as_str()), things::seat(world)) {
            (Some("out"), Some(_)) | (Some("down"), Some((_, Placement::On))) => true,
            (Some("in"), None) => has_one(),
            _ => false,
        }
}

pub(super) fn flee(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    if actor == Id::PLAYER && !cx.world.is_opposed(actor) {
        refuse!(cx.world, NothingToFlee);
    }
    let dice_before = cx.dice().clone();
    let exit = match (&action.word, cx.world.room_of(actor)) {
        (None, Some(room)) => {
            with_dice(cx.world, |world, dice| pick(dice, open_exits(world, room).into_iter()))
        }
        _ => named_exit(cx, actor, action),
    };
    let Some(exit) = exit else {
        if action.word.is_some() {
            refuse!(cx.world, NoExit);
        }
        refuse!(cx.world, NowhereToFlee);
    };
    let fled = prepare_exit(cx, actor, &exit, action).and_then(|()| {
        action::with_events(cx, actor, &exit_action(Verb::Flee, &exit), |cx| {
            take_exit(cx, actor, &exit, Verb::Flee, &action.given_up)
        })
    });
    // Being killed while fleeing takes the turn, but does not raise `after_flee`.
    if matches!(fled, Err(Stop::Cancelled)) && cx.world.get(actor, key::DEAD) {
        return Ok(Cost::Arrival);
    }
    if fled.is_err() && actor == Id::PLAYER {
        // A failed attempt takes no turn, so it must not change later rolls.
        *cx.dice() = dice_before;
    }
    fled
}

/// Returns the exits that lead to a room and have no shut door.
pub(super) fn open_exits(world: &World, room: Id) -> Vec<Exit> {
    let mut exits = exits::known(world, room);
    exits.retain(|exit| {
        matches!(exit.to, Destination::Room(_))
            && exit.door.is_none_or(|door| !things::is_shut(world, door))
    });
    exits
}

fn exit_action(verb: Verb, exit: &Exit) -> Action {
    let target = if let Destination::Room(room) = exit.to { Some(room) } else { None };
    Action { target, word: Some(exit.name.clone()), ..Action::new(verb) }
}

fn named_exit(cx: &Cx<'_>, actor: Id, action: &Action) -> Option<Exit> {
    let exits = exits::known(cx.world, cx.world.room_of(actor)?);
    exits.into_iter().find(|exit| Some(&exit.name) == action.word.as_ref())
}

/// Reveals the exit's door and asks the player any questions, before any handler runs.
fn prepare_exit(cx: &mut Cx<'_>, actor: Id, exit: &Exit, action: &Action) -> Attempt<()> {
    if actor != Id::PLAYER {
        return Ok(());
    }
    if let Some(door) = exit.door {
        describe::reveal(cx, door);
    }
    if exit.door.is_some_and(|door| things::is_shut(cx.world, door)) {
        return Ok(());
    }
    if exit.confirm && !action.confirmed {
        let question = if exit.to == Destination::WayOut {
            fact!(cx.world, ConfirmLeave)
        } else {
            fact!(cx.world, ConfirmExit)
        };
        return Err(Stop::Confirm(question));
    }
    if exit.to == Destination::WayOut {
        trade::check_weapons_kept(cx, &action.given_up)?;
    }
    Ok(())
}

fn take_exit(cx: &mut Cx<'_>, actor: Id, exit: &Exit, verb: Verb, given_up: &[Id]) -> Attempt {
    action::with_events(cx, actor, &exit_action(Verb::Go, exit), |cx| {
        if let Some(door) = exit.door.filter(|&door| things::is_shut(cx.world, door)) {
            refuse!(cx.world, DoorShut, door);
        }
        match (actor, exit.to) {
            (Id::PLAYER, _) => move_player_through(cx, exit, verb, given_up),
            (_, Destination::Room(room)) => {
                move_monster_through(cx, actor, room, exit, verb);
                Ok(Cost::Turn)
            }
            _ => refuse!(cx.world, NoExit),
        }
    })
}

/// Moves a monster to another room, and reports its leaving and arrival.
fn move_monster_through(cx: &mut Cx<'_>, who: Id, room: Id, exit: &Exit, verb: Verb) {
    if verb == Verb::Flee {
        emit!(cx, Fled, who, exit.name.clone());
    } else {
        emit!(cx, Left, who, exit.name.clone());
    }
    parry::reset(cx, who);
    place_in_room(cx, who, room, &exit.arrive);
    emit!(cx, Arrived, who);
}

fn move_player_through(cx: &mut Cx<'_>, exit: &Exit, verb: Verb, given_up: &[Id]) -> Attempt {
    let from = cx.world.here();
    if exit.to == Destination::Nowhere {
        if exit.message.is_none() && exit.effect.is_none() {
            refuse!(cx.world, NoExit);
        }
        show_exit_text(cx, exit);
        return Err(Stop::Cancelled);
    }
    seats::get_out_to_walk(cx, Id::PLAYER)?;
    if verb == Verb::Flee {
        make_opportunity_attacks(cx)?;
        if cx.world.get(Id::PLAYER, key::DEAD) {
            return Err(Stop::Cancelled);
        }
        if cx.is_over() || cx.world.here() != from {
            return Ok(Cost::Arrival);
        }
        emit!(cx, Fled, Id::PLAYER, exit.name.clone());
    }
    show_exit_text(cx, exit);
    let Destination::Room(room) = exit.to else {
        cx.raise(Hook::Leave, |_| [from.into()])?;
        trade::sell_treasure(cx, given_up)?;
        cx.world.progress.ending.get_or_insert(Ending::Won);
        return Ok(Cost::Arrival);
    };
    let vehicle =
        things::seat(cx.world).map(|seat| seat.0).filter(|&seat| cx.world.get(seat, key::VEHICLE));
    change_room(cx, room, &exit.arrive, |cx| {
        seats::bring_vehicle(cx, vehicle);
        move_followers(cx, from, exit)
    })?;
    Ok(Cost::Arrival)
}

fn show_exit_text(cx: &mut Cx<'_>, exit: &Exit) {
    if let Some(message) = &exit.message {
        let room = cx.world.here();
        let in_files = cx.world.file_value(room, Field::EXITS).at(exit.name.as_str()).at("message");
        describe::show_prose(
            cx,
            text::in_field(cx.world, room, &message.clone().into(), in_files),
            Tone::Plain,
        );
    }
    if let Some(effect) = exit.effect {
        describe::show_effect(cx, effect);
    }
}

/// Moves the player and friends to a room without using an exit.
pub fn teleport(cx: &mut Cx<'_>, room: Id) -> Outcome {
    cx.log.has_teleported = cx.world.model.format.has(Switch::ScriptedArrivalIsSafe);
    let friends: Vec<Id> = cx.world.allies(Id::PLAYER).collect();
    change_room(cx, room, &Value::Nil, |cx| {
        friends.into_iter().for_each(|friend| place_in_room(cx, friend, room, &Value::Nil));
        Ok(())
    })
}

/// Moves the player and friends through an exit of `from`, wherever they were and even if it is
/// blocked.
pub fn arrive(cx: &mut Cx<'_>, from: Id, exit: &Exit) -> Outcome {
    let Destination::Room(room) = exit.to else { return Ok(()) };
    let friends: Vec<Id> = cx.world.allies(Id::PLAYER).collect();
    cx.world.relocate(Id::PLAYER, Some(from));
    show_exit_text(cx, exit);
    change_room(cx, room, &exit.arrive, |cx| {
        for friend in friends {
            place_in_room(cx, friend, room, &exit.arrive);
            emit!(cx, Followed, friend);
        }
        Ok(())
    })?;
    let went = |world: &World| exit_action(Verb::Go, exit).event_fields(world, Id::PLAYER);
    cx.raise(Hook::After(Verb::Go), went).map(drop)
}

fn change_room(
    cx: &mut Cx<'_>,
    room: Id,
    arrive: &Value,
    bring_others: impl FnOnce(&mut Cx<'_>) -> Outcome,
) -> Outcome {
    let from = cx.world.here();
    cx.raise(Hook::Leave, |_| [from.into(), room.into()])?;
    parry::reset_all_in_room(cx);
    place_in_room(cx, Id::PLAYER, room, arrive);
    bring_others(cx)?;
    if things::seat(cx.world).is_none() {
        cx.world.revert(Id::PLAYER, Field::INSIDE);
    }
    if !cx.log.is_muted && cx.world.model.format.has(Switch::FullerParser) {
        cx.world.set(Id::PLAYER, key::CAME_FROM, from);
    }
    fight::take_starting_places(cx);
    describe::show_room(cx, !cx.world.get(room, key::SEEN) || cx.world.settings().verbose)?;
    score::award_for(cx, room);
    cx.raise(Hook::Enter, |_| [room.into(), from.into()]).map(drop)
}

fn place_in_room(cx: &mut Cx<'_>, who: Id, room: Id, arrive: &Value) {
    let length = cx.world.get(room, key::LENGTH);
    let position = match NamedPosition::of(arrive) {
        Some(NamedPosition::Random) => cx.dice().between(0, length),
        _ => resolve_position(arrive, length),
    };
    cx.world.relocate(who, Some(room));
    cx.world.force_set(who, Field::POSITION, position);
    cx.world.set(
        who,
        key::KEEPS_PLACE,
        !arrive.is_nil() && cx.world.features(room).has_battlefield,
    );
}

/// Brings along the player's friends, and the enemies that pursue.
fn move_followers(cx: &mut Cx<'_>, from: Id, exit: &Exit) -> Outcome {
    for who in cx.world.creatures(from).to_vec() {
        let is_left_behind = cx.world.get(who, key::LOCATION) == Some(from) && who != Id::PLAYER;
        let follows = is_left_behind
            && cx.world.get(who, key::SEEN)
            && match cx.world.side(who) {
                Side::Friend => !cx.world.get(who, key::STAYS),
                Side::Neutral => false,
                Side::Enemy => cx.world.get(who, key::PURSUES) && courage::holds(cx, who),
            };
        if follows {
            let followed = action::with_events(cx, who, &exit_action(Verb::Go, exit), |cx| {
                place_in_room(cx, who, cx.world.here(), &exit.arrive);
                emit!(cx, Followed, who);
                Ok(Cost::Turn)
            });
            super::monster::cost_if_done(followed)?;
        }
    }
    Ok(())
}

/// Gives each enemy in range a free blow at the fleeing player.
fn make_opportunity_attacks(cx: &mut Cx<'_>) -> Outcome {
    for enemy in cx.world.opponents(Id::PLAYER).collect::<Vec<_>>() {
        for weapon in super::monster::members_weapons(cx.world, enemy) {
            let blow = Blow::new(cx.world, enemy, Id::PLAYER, weapon);
            if blow.is_legal() && cx.world.together(enemy, Id::PLAYER) && !cx.is_over() {
                attack::perform_blow(cx, &blow)?;
            }
        }
    }
    Ok(())
}
