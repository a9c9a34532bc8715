//! A command that has been understood, and what it leaves pronouns standing for.

use super::{Meta, ParseError};
use crate::format::Switch;
use crate::model::{Id, Text, Value, key, kinds};
use crate::rules::{Action, Verb};
use crate::world::{World, things};

pub enum Command {
    /// One action for each thing named. Together they take one turn.
    Act(Vec<Action>),
    /// An `order`, and what its target is told to do.
    Order(Action, Vec<Action>),
    Meta(Meta, Value),
    Own(OwnCommand),
}

/// An author's command.
pub struct OwnCommand {
    pub number: usize,
    /// The first word of its pattern.
    pub name: Text,
    /// For each thing named, a value for each of its slots.
    pub calls: Vec<Vec<Value>>,
    /// For each call, how many of its first thing are meant, if that is part of a stack.
    pub quantities: Vec<Option<i32>>,
    /// What the line means if the handler passes it on.
    pub next: Option<Box<Result<Command, ParseError>>>,
}

impl Command {
    /// The things that it names, which IT and THEM then stand for.
    pub fn things(&self) -> Vec<Id> {
        let mut things: Vec<Id> = match self {
            Self::Act(actions) => {
                let items = actions.iter().filter_map(|action| action.item);
                items.chain(actions.first().and_then(|action| action.target)).collect()
            }
            Self::Order(order, _) => order.target.into_iter().collect(),
            Self::Meta(Meta::GoTo, _) => Vec::new(),
            Self::Meta(_, value) => value.id().into_iter().collect(),
            Self::Own(own) => {
                let first = |call: &Vec<Value>| call.iter().find_map(Value::id);
                let others = own.calls.iter().take(1).flatten().filter_map(Value::id).skip(1);
                own.calls.iter().filter_map(first).chain(others).collect()
            }
        };
        things.retain(|&id| id != Id::PLAYER);
        things
    }

    /// Keeps what pronouns stand for in the world, where saves and UNDO reach it.
    pub fn remember(&self, world: &mut World) {
        let things = self.things();
        if let Some(&monster) = things.iter().find(|&&id| world.is(id, kinds::MONSTER)) {
            world.set(Id::PLAYER, key::HIM, monster);
        }
        let objects = match self {
            Self::Act(actions) if actions[0].verb == Verb::Attack => {
                &things[things.len().saturating_sub(1)..]
            }
            Self::Act(actions) => &things[..actions.len().min(things.len())],
            Self::Own(own) => &things[..own.calls.len().min(things.len())],
            _ => &things[..things.len().min(1)],
        };
        let Some(&first) = objects.first() else { return };
        let list = Value::list(objects.iter().map(|&id| id.into()));
        let is_plural = objects.len() > 1
            || things::number(world, first) > 1
            || crate::event::noun_of(world, first).is_plural();
        if is_plural && world.model.format.has(Switch::FullerParser) {
            world.set(Id::PLAYER, key::THEM, list.clone());
        }
        world.set(Id::PLAYER, key::IT, list);
    }

    /// The meaning after those of an author's commands, if that is one which only a whole game can deal with.
    pub fn into_last_meaning(self) -> Option<Result<Self, ParseError>> {
        match self {
            Self::Own(own) => {
                own.next?.map_or_else(|error| Some(Err(error)), Self::into_last_meaning)
            }
            Self::Meta(..) => Some(Ok(self)),
            Self::Act(_) | Self::Order(..) => None,
        }
    }
}
