//! The requests that need the running game, most of which are about its timeline.

use base64::prelude::{BASE64_STANDARD, Engine};
use varn_engine::Game;
use varn_engine::map::GridCache;
use varn_engine::studio::{Timeline, inspect};

use super::protocol::{Answer, GameRequest, answer};
use super::tests_panel;
use crate::host::folder::Folder;
use crate::host::{simulation, transcripts};

/// What pages must be sent after a request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    Branches,
    /// The game is at another moment, with another log.
    Game,
}

impl GameRequest {
    pub fn effect(&self) -> Effect {
        match self {
            Self::Map | Self::Inspect { .. } | Self::Steps { .. } | Self::Keep { .. } => {
                Effect::None
            }
            Self::Compare { .. } | Self::Open { .. } | Self::Remove { .. } => Effect::Branches,
            Self::GoTo { .. } | Self::GoToReplay { .. } | Self::NewGame => Effect::Game,
        }
    }

    pub fn answer(
        self,
        game: &mut Game,
        timeline: &mut Timeline,
        map: &mut GridCache,
        folder: &Folder,
        seed: Option<u64>,
    ) -> Answer {
        match self {
            Self::Map => answer(map.for_author(game)),
            Self::Inspect { search, id } => answer(inspect(game, &search, &id)),
            Self::Steps { branch } => answer(timeline.steps(branch).collect::<Vec<_>>()),
            Self::GoTo { branch, step } => answer(timeline.go_to(game, branch, step)?),
            Self::GoToReplay { branch } => answer(timeline.go_to_replay(game, branch)?),
            Self::NewGame => {
                answer(timeline.begin(game, seed.unwrap_or_else(simulation::new_seed))?)
            }
            Self::Compare { branch } => answer(timeline.compare(game, branch)?),
            Self::Keep { branch, name } => {
                let test = timeline.as_test(game, branch, &name)?;
                let recorded = transcripts::record(folder, &test.path, &test.text)?;
                answer([vec![recorded], test.cautions].concat().join(" "))
            }
            Self::Open { name, base64 } => {
                let contents = match base64 {
                    Some(text) => {
                        BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?
                    }
                    None => tests_panel::read(folder, &name)?,
                };
                answer(timeline.open(game, &name, &contents)?)
            }
            Self::Remove { branch } => answer(timeline.remove(branch)?),
        }
    }
}
