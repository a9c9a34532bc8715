//! Going from room to room: walking, fleeing, parting blows and following.

use super::{Action, Attempt, Blow, Cost, Cx, Hook, Outcome, Stop, Verb, pick, with_dice};
use crate::event::fact;
use crate::model::exit::{Destination, Exit, place_within};
use crate::model::{Coded, Field, Id, Side, Spot, Tone, Value, key};
use crate::world::{Ending, World};

/// The exits that lead to a room, with no door in the way.
pub(super) fn open_exits(world: &World, room: Id) -> Vec<Exit> {
    let mut exits = world.known_exits(room);
    exits.retain(|exit| {
        matches!(exit.to, Destination::Room(_)) && exit.door.is_none_or(|door| !world.is_shut(door))
    });
    exits
}

fn through(verb: Verb, exit: &Exit) -> Action {
    let target = if let Destination::Room(room) = exit.to { Some(room) } else { None };
    Action { target, word: Some(exit.name.clone()), ..Action::new(verb) }
}

impl Cx<'_> {
    pub(super) fn go(&mut self, actor: Id, action: &Action) -> Attempt {
        if actor == Id::PLAYER
            && self.world.is_opposed(actor)
            && self.world.is_lit(self.world.here())
        {
            refuse!(self.world, EnemyBlocks);
        }
        match self.named_exit(actor, action) {
            Some(exit) => {
                self.prepare_exit(actor, &exit, action)?;
                self.take_exit(actor, &exit, Verb::Go, &action.given_up)
            }
            // A script may make something of a direction that has no exit.
            None => self.with_events(actor, action, |_| refuse!((), NoExit)),
        }
    }

    pub(super) fn flee(&mut self, actor: Id, action: &Action) -> Attempt {
        if actor == Id::PLAYER && !self.world.is_opposed(actor) {
            refuse!(self.world, NothingToFlee);
        }
        let unrolled = self.dice().clone();
        let exit = match (&action.word, self.world.room_of(actor)) {
            (None, Some(room)) => {
                with_dice(self.world, |world, dice| pick(dice, open_exits(world, room).into_iter()))
            }
            _ => self.named_exit(actor, action),
        };
        let Some(exit) = exit else {
            if action.word.is_some() {
                refuse!(self.world, NoExit);
            }
            refuse!(self.world, NowhereToFlee);
        };
        let fled = self.prepare_exit(actor, &exit, action).and_then(|()| {
            self.with_events(actor, &through(Verb::Flee, &exit), |cx| {
                cx.take_exit(actor, &exit, Verb::Flee, &action.given_up)
            })
        });
        // A fatal parting blow takes the turn, but `after_flee` is only for one who got away.
        if matches!(fled, Err(Stop::Cancelled)) && self.world.get(actor, key::DEAD) {
            return Ok(Cost::Arrival);
        }
        if fled.is_err() && actor == Id::PLAYER {
            // A failed attempt takes no turn, so it must not change later rolls.
            *self.dice() = unrolled;
        }
        fled
    }

    fn named_exit(&self, actor: Id, action: &Action) -> Option<Exit> {
        let exits = self.world.known_exits(self.world.room_of(actor)?);
        exits.into_iter().find(|exit| Some(&exit.name) == action.word.as_ref())
    }

    /// What comes before any script: noticing a door, and the questions on the way out.
    fn prepare_exit(&mut self, actor: Id, exit: &Exit, action: &Action) -> Attempt<()> {
        if actor != Id::PLAYER {
            return Ok(());
        }
        if let Some(door) = exit.door {
            self.reveal(door);
        }
        if exit.door.is_some_and(|door| self.world.is_shut(door)) {
            return Ok(());
        }
        if exit.confirm && !action.confirmed {
            let question = if exit.to == Destination::WayOut {
                fact!(self.world, ConfirmLeave)
            } else {
                fact!(self.world, ConfirmExit)
            };
            return Err(Stop::Confirm(question));
        }
        if exit.to == Destination::WayOut {
            self.check_weapons_kept(&action.given_up)?;
        }
        Ok(())
    }

    pub(super) fn take_exit(
        &mut self,
        actor: Id,
        exit: &Exit,
        verb: Verb,
        given_up: &[Id],
    ) -> Attempt {
        self.with_events(actor, &through(Verb::Go, exit), |cx| {
            if let Some(door) = exit.door.filter(|&door| cx.world.is_shut(door)) {
                refuse!(cx.world, DoorShut, door);
            }
            match (actor, exit.to) {
                (Id::PLAYER, _) => cx.move_player_through(exit, verb, given_up),
                (_, Destination::Room(room)) => {
                    cx.move_monster_through(actor, room, exit, verb);
                    Ok(Cost::Turn)
                }
                _ => refuse!(cx.world, NoExit),
            }
        })
    }

    /// A monster's move between rooms.
    fn move_monster_through(&mut self, who: Id, room: Id, exit: &Exit, verb: Verb) {
        if verb == Verb::Flee {
            tell!(self, Fled, who, exit.name.clone());
        } else {
            tell!(self, Left, who, exit.name.clone());
        }
        self.reset_parry(who);
        self.place_in_room(who, room, &exit.arrive);
        tell!(self, Arrived, who);
    }

    fn move_player_through(&mut self, exit: &Exit, verb: Verb, given_up: &[Id]) -> Attempt {
        let from = self.world.here();
        if exit.to == Destination::Nowhere {
            if exit.message.is_none() && exit.effect.is_none() {
                refuse!(self.world, NoExit);
            }
            self.tell_exit(exit);
            return Err(Stop::Cancelled);
        }
        if verb == Verb::Flee {
            self.parting_blows()?;
            if self.world.get(Id::PLAYER, key::DEAD) {
                return Err(Stop::Cancelled);
            }
            if self.is_over() || self.world.here() != from {
                return Ok(Cost::Arrival);
            }
            tell!(self, Fled, Id::PLAYER, exit.name.clone());
        }
        self.tell_exit(exit);
        let Destination::Room(room) = exit.to else {
            self.raise(Hook::Leave, |_| [from.into()])?;
            self.sell_treasure(given_up);
            self.world.progress.ending.get_or_insert(Ending::Won);
            return Ok(Cost::Arrival);
        };
        self.change_room(room, &exit.arrive, |cx| cx.follow(from, exit))?;
        Ok(Cost::Arrival)
    }

    fn tell_exit(&mut self, exit: &Exit) {
        self.show_prose(exit.message.clone(), Tone::Plain);
        if let Some(effect) = exit.effect {
            self.show_effect(effect);
        }
    }

    /// Puts the player in a room by no exit. Friends come too.
    pub fn transport(&mut self, room: Id) -> Outcome {
        let friends: Vec<Id> = self.world.allies(Id::PLAYER).collect();
        self.change_room(room, &Value::Nil, |cx| {
            friends.into_iter().for_each(|friend| cx.place_in_room(friend, room, &Value::Nil));
            Ok(())
        })
    }

    /// Brings the player and friends in by an exit of `from`, wherever they were and whatever bars it.
    pub fn arrive(&mut self, from: Id, exit: &Exit) -> Outcome {
        let Destination::Room(room) = exit.to else { return Ok(()) };
        let friends: Vec<Id> = self.world.allies(Id::PLAYER).collect();
        self.world.relocate(Id::PLAYER, Some(from));
        self.tell_exit(exit);
        self.change_room(room, &exit.arrive, |cx| {
            for friend in friends {
                cx.place_in_room(friend, room, &exit.arrive);
                tell!(cx, Followed, friend);
            }
            Ok(())
        })?;
        let went = |world: &World| through(Verb::Go, exit).event_fields(world, Id::PLAYER);
        self.raise(Hook::After(Verb::Go), went).map(drop)
    }

    fn change_room(
        &mut self,
        room: Id,
        arrive: &Value,
        bring_others: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let from = self.world.here();
        self.raise(Hook::Leave, |_| [from.into(), room.into()])?;
        self.reset_parry_in_room();
        self.place_in_room(Id::PLAYER, room, arrive);
        bring_others(self)?;
        self.take_starting_places();
        self.show_room(!self.world.get(room, key::SEEN))?;
        self.raise(Hook::Enter, |_| [room.into(), from.into()]).map(drop)
    }

    fn place_in_room(&mut self, who: Id, room: Id, arrive: &Value) {
        let length = self.world.get(room, key::LENGTH);
        let position = match Spot::of(arrive) {
            Some(Spot::Random) => self.dice().between(0, length),
            _ => place_within(arrive, length),
        };
        self.world.relocate(who, Some(room));
        self.world.pin(who, Field::POSITION, position);
        self.world.set(
            who,
            key::KEEPS_PLACE,
            !arrive.is_nil() && self.world.features(room).has_battlefield,
        );
    }

    fn follow(&mut self, from: Id, exit: &Exit) -> Outcome {
        for who in self.world.creatures(from).to_vec() {
            let is_left_behind =
                self.world.get(who, key::LOCATION) == Some(from) && who != Id::PLAYER;
            let follows = is_left_behind
                && self.world.get(who, key::SEEN)
                && match self.world.side(who) {
                    Side::Friend => true,
                    Side::Neutral => false,
                    Side::Enemy => self.world.get(who, key::PURSUES) && self.roll_courage(who),
                };
            if follows {
                let followed = self.with_events(who, &through(Verb::Go, exit), |cx| {
                    cx.place_in_room(who, cx.world.here(), &exit.arrive);
                    tell!(cx, Followed, who);
                    Ok(Cost::Turn)
                });
                super::monster::cost_if_done(followed)?;
            }
        }
        Ok(())
    }

    fn parting_blows(&mut self) -> Outcome {
        for enemy in self.world.opponents(Id::PLAYER).collect::<Vec<_>>() {
            for weapon in super::monster::members_weapons(self.world, enemy) {
                let blow = Blow::new(self.world, enemy, Id::PLAYER, weapon);
                if blow.is_legal() && self.world.together(enemy, Id::PLAYER) && !self.is_over() {
                    self.perform_blow(&blow)?;
                }
            }
        }
        Ok(())
    }
}
