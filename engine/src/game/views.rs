//! The game as data.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Game, Reply, Vocabulary};
use crate::diagnostic::Diagnostic;
use crate::model::Msg;
use crate::narrate::{Line, Narrator};
use crate::view::{Buttons, Event, Map, Odds, Phrase, Ranges, Receipt, Scene, Viewer};
use crate::world::Ending;

/// A reply with the state of the game after it: all that a front end draws. It is what
/// `varn play --format json` writes for each line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub ranges: &'a [Ranges],
    /// As [`Reply::odds`].
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub odds: &'a [Odds],
    /// As [`Reply::receipts`].
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub receipts: &'a [Receipt],
}

/// A [`Frame`] with what only a web page draws.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PageFrame<'a> {
    /// The reply, and where things stand.
    #[serde(flatten)]
    pub frame: Frame<'a>,
    /// The commands to offer, unless the adventure has turned buttons off.
    pub buttons: Option<Buttons>,
    /// As [`Game::vocabulary`].
    pub vocabulary: Vocabulary,
    /// The words for each `condition` and `stance` in the scene, by its key.
    pub phrases: BTreeMap<&'static str, String>,
    /// As [`Reply::quit`].
    pub quit: bool,
    /// As [`Reply::transcript`].
    pub transcript: Option<&'a str>,
}

impl Game {
    /// As [`Game::frame`], for a web page. The errors of `buttons` handlers are added to the reply.
    pub fn page_frame<'a>(&mut self, reply: &'a mut Reply) -> PageFrame<'a> {
        let buttons = self.buttons(&self.scene(), reply);
        let frame = self.frame(reply);
        let Scene { combatants, status, .. } = &frame.scene;
        let stance = status.parry.as_ref().map(|parry| parry.stance);
        let phrases = combatants.iter().map(|who| who.condition).chain([status.condition]);
        let narrator = self.narrator();
        let in_words = |phrase: Phrase| (phrase.key(), Line::plain(narrator.phrase(phrase.0)).text);
        PageFrame {
            phrases: phrases.chain(stance).map(in_words).collect(),
            frame,
            buttons,
            vocabulary: self.vocabulary(),
            quit: reply.quit,
            transcript: reply.transcript.as_deref(),
        }
    }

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
