//! Resolves a phrase to a room that the player has seen, for GO TO.

use super::scope::Fit;
use super::words::{Token, significant, words_of};
use super::{ParseError, Parser};
use crate::event::fact;
use crate::model::{Id, key, kinds};
use crate::world::things;

impl Parser<'_> {
    pub(super) fn place(&self, phrase: &[Token]) -> Result<Id, ParseError> {
        let world = self.world;
        let words = significant(phrase);
        let seen = world
            .model
            .order
            .iter()
            .filter(|&&room| world.is(room, kinds::ROOM) && world.get(room, key::SEEN));
        let rank = |&room: &Id| {
            let name = words_of(world.text(room, key::NAME));
            let has_all = words.iter().all(|typed| name.iter().any(|word| word == typed));
            has_all.then_some((name != words, room == world.here(), room))
        };
        // An exit's own name, or part of a name that a thing here has too, is more likely to mean that.
        let names_a_thing = || {
            self.scope
                .best_fit(&words, |id| !things::is_scenery(world, id))
                .is_some_and(|(fit, _)| fit <= Fit::Words)
        };
        match seen.filter_map(rank).min() {
            Some((is_partial, _, room))
                if self.exit_named(&words).is_none() && !(is_partial && names_a_thing()) =>
            {
                Ok(room)
            }
            _ => Err(fact!(world, NoWayKnown, words.join(" ")).into()),
        }
    }
}
