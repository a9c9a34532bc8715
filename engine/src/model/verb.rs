//! How an action is described. The descriptions themselves are in `verbs.rs`.

use super::Verb;
use crate::format::Format;

/// Which field of an action holds one of a verb's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Item,
    Target,
    Amount,
    Word,
}

/// All that there is to know of a verb that tells stories, short of any effect on the world.
pub struct StoryVerb {
    pub needs: Needs,
    /// What the player may type. `;` separates patterns, and the first that fits wins.
    pub patterns: &'static str,
    /// What is said when the world has nothing else to do.
    pub replies: &'static [(Object, &'static str)],
}

/// What a verb needs of the thing that it is aimed at. A thing that it is done with is taken in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// It works in the dark, and from any distance.
    Nothing,
    /// It works from any distance, in the light.
    Sight,
    /// The thing must be in reach. In the dark, it must be carried.
    Touch,
}

/// What a verb is done to, which picks its stock reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Object {
    Alone,
    Thing,
    Person,
    Myself,
    /// An item and a target.
    Both,
}

impl Verb {
    pub fn since(self) -> Format {
        if self.story().is_some() { Format::Two } else { Format::One }
    }

    pub fn in_format(format: Format) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |verb| verb.since() <= format)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|verb| verb.name() == name)
    }

    /// The stock reply for this sort of object, if it has one.
    pub fn reply(self, object: Object) -> Option<&'static str> {
        self.story()?.replies.iter().find(|reply| reply.0 == object).map(|reply| reply.1)
    }

    /// The verb that a player's word stands for, among those whose name is another word.
    pub fn typed_as(word: &str) -> Option<Self> {
        let starts_with_it = |pattern: &str| {
            pattern
                .split_whitespace()
                .next()
                .is_some_and(|first| first.split('|').any(|own| own == word))
        };
        match word {
            "take" | "grab" | "pick_up" => Some(Self::Get),
            "look" | "look_at" | "x" => Some(Self::Examine),
            "kill" | "hit" | "fight" => Some(Self::Attack),
            "shut" => Some(Self::Close),
            "wield" => Some(Self::Ready),
            "turn_on" => Some(Self::SwitchOn),
            "turn_off" => Some(Self::SwitchOff),
            _ => Self::ALL.iter().copied().find(|verb| {
                verb.story().is_some_and(|story| story.patterns.split(';').any(starts_with_it))
            }),
        }
    }
}
