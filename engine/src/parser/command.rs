//! A command that has been understood, and what it leaves pronouns standing for.

use super::Meta;
use crate::model::{Id, Value, key, kinds};
use crate::rules::{Action, Verb};
use crate::world::World;

pub enum Command {
    /// One action for each thing named. Together they take one turn.
    Act(Vec<Action>),
    Meta(Meta, Value),
    /// An author's command, by its number, with a value for each of its slots.
    Own(usize, Vec<Value>),
}

impl Command {
    /// The things that it names, which IT and THEM then stand for.
    pub fn things(&self) -> Vec<Id> {
        let mut things: Vec<Id> = match self {
            Self::Act(actions) => {
                let items = actions.iter().filter_map(|action| action.item);
                items.chain(actions.first().and_then(|action| action.target)).collect()
            }
            Self::Meta(_, value) => value.id().into_iter().collect(),
            Self::Own(_, values) => values.iter().filter_map(Value::id).collect(),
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
            _ => &things[..things.len().min(1)],
        };
        if !objects.is_empty() {
            world.set(Id::PLAYER, key::IT, Value::list(objects.iter().map(|&id| id.into())));
        }
    }
}
