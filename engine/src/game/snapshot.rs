//! Moments of a game to go back to, and what else a program that plays needs to know.

use std::rc::Rc;
use std::sync::Arc;

use super::compile::{self, Report, compile};
use super::history::History;
use super::input::{Pending, Question};
use super::{Game, Reply, transcript};
use crate::model::{Directory, Id, Model};
use crate::script::Script;
use crate::source::Files;
use crate::world::World;
use crate::world::snapshot::Moment;

/// The records as the files have them, with those that scripts declare.
pub fn load_model(files: &dyn Files) -> Result<Arc<Model>, Report> {
    Ok(compile(compile::read(files)?, Directory::default())?.model)
}

/// All that a game's future depends on, except for Lua's own variables.
pub struct Snapshot {
    pub moment: Moment,
    pending: Option<Pending>,
}

/// What the engine is waiting to be told before it carries out a command.
pub enum Query<'a> {
    YesOrNo,
    OneOf(&'a [Id]),
    MoreWords,
}

impl Snapshot {
    pub fn query(&self) -> Option<Query<'_>> {
        match &self.pending.as_ref()?.question {
            Question::Confirm(_) => Some(Query::YesOrNo),
            Question::GiveUp(_, options) | Question::Which { options, .. } => {
                Some(Query::OneOf(options))
            }
            Question::What(_) => Some(Query::MoreWords),
            Question::Offer(_) => None,
        }
    }
}

/// A game that can go back to any of its snapshots, and that notes which handlers run.
pub struct Rewindable {
    game: Game,
    present: Rc<Snapshot>,
}

impl Rewindable {
    pub fn new(files: &dyn Files, seed: u64) -> Result<(Self, Reply), Report> {
        let sources = compile::read(files)?;
        let (mut game, _) = Game::from_sources(Box::new(sources.clone()), sources.clone(), seed)?;
        // That opening ran its handlers unwatched, so it is played again.
        let compiled = compile(sources, Directory::default())?;
        compiled.script.watch_handlers();
        (game.script, game.world) = (compiled.script, World::new(compiled.model, seed));
        let mut opening = Reply::default();
        game.begin(&mut opening);
        let present = Rc::new(Snapshot { moment: game.world.first_moment(), pending: None });
        Ok((Self { game, present }, opening))
    }

    pub fn present(&self) -> &Rc<Snapshot> {
        &self.present
    }

    pub fn world(&self) -> &World {
        &self.game.world
    }

    pub fn script(&self) -> &Script {
        &self.game.script
    }

    pub fn command(&mut self, line: &str) -> Reply {
        self.game.history = History::default();
        self.game.script.renew_budget();
        let reply = self.game.command(line);
        let moment = self.game.world.moment_after(&self.present.moment);
        self.present = Rc::new(Snapshot { moment, pending: self.game.pending.clone() });
        reply
    }

    pub fn rewind(&mut self, snapshot: &Rc<Snapshot>) {
        if !Rc::ptr_eq(&self.present, snapshot) {
            self.game.world.return_to(&self.present.moment, &snapshot.moment);
            self.game.pending = snapshot.pending.clone();
            self.present = snapshot.clone();
        }
    }

    /// An ordinary game of the same files and seed, with a Lua state of its own.
    pub fn new_game(&self) -> Result<(Game, Reply), Report> {
        self.game.fresh()
    }

    pub fn transcript(&self, commands: &[String]) -> Result<String, Report> {
        transcript::record(self.game.sources.clone(), self.game.world.seed, commands)
    }
}

impl Game {
    pub(crate) fn played_world(&self) -> &World {
        &self.world
    }
}
