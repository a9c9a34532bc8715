//! The game as data.

use serde::Serialize;

use super::{Game, Reply};
use crate::diagnostic::Diagnostic;
use crate::model::Msg;
use crate::narrate::{Line, Narrator};
use crate::view::{Event, Map, Odds, Ranges, Receipt, Scene, Viewer};
use crate::world::Ending;

/// A reply with the state of the game after it: all that a front end draws. It is what
/// `varn play --format json` writes for each line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// As [`Reply::lines`].
    pub lines: &'a [Line],
    /// As [`Game::prompt`].
    pub prompt: String,
    /// As [`Game::turn`].
    pub turn: u32,
    /// As [`Game::ending`].
    pub ending: Option<Ending>,
    /// As [`Reply::events`].
    pub events: &'a [Event],
    /// As [`Game::scene`].
    pub scene: Scene,
    /// As [`Reply::diagnostics`].
    pub diagnostics: &'a [Diagnostic],
    /// As [`Reply::ranges`].
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub ranges: &'a [Ranges],
    /// As [`Reply::odds`].
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub odds: &'a [Odds],
    /// As [`Reply::receipts`].
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub receipts: &'a [Receipt],
}

impl Game {
    /// Puts a reply together with the game as it is now.
    pub fn frame<'a>(&self, reply: &'a Reply) -> Frame<'a> {
        Frame {
            lines: &reply.lines,
            prompt: self.prompt(),
            turn: self.turn(),
            ending: self.ending(),
            events: &reply.events,
            scene: self.scene(),
            diagnostics: &reply.diagnostics,
            ranges: &reply.ranges,
            odds: &reply.odds,
            receipts: &reply.receipts,
        }
    }

    /// Where things stand, as far as the player knows.
    pub fn scene(&self) -> Scene {
        Scene::of(&self.world, Viewer::Player, Narrator::new(&self.world).phrase(Msg::Darkness))
    }

    /// The same with what the player cannot know: what is hidden or in the dark, and monsters' health.
    pub fn authors_scene(&self) -> Scene {
        Scene::of(&self.world, Viewer::Author, String::new())
    }

    /// The rooms that the player has seen.
    pub fn map(&self) -> Map {
        Map::of(&self.world, Viewer::Player)
    }

    /// Every room.
    pub fn authors_map(&self) -> Map {
        Map::of(&self.world, Viewer::Author)
    }
}
