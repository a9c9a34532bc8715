//! A game in progress as plain data, from which the simulator's threads each build a world.
//! It leaves out the dice, since every simulated fight has a seed of its own.

use std::sync::Arc;

use super::state::{FlatState, StateTable};
use super::{Change, PlayState, Progress, Settings, Timer, Timers, World, merge};
use crate::model::{Directory, Id, Model};

pub struct Situation {
    directory: Arc<Directory>,
    turn: u32,
    round: u32,
    stepped: bool,
    skips_round: bool,
    ever_made: u32,
    timers: Vec<Timer>,
    settings: Settings,
    state: FlatState,
    made: Vec<(Id, Id)>,
    changes: Vec<Change>,
}

impl Situation {
    pub fn of(world: &World) -> Self {
        let PlayState { progress, settings, state, made, changes, .. } = merge::play_state(world);
        Self {
            directory: world.directory.clone(),
            turn: progress.turn,
            round: progress.round,
            stepped: progress.stepped,
            skips_round: progress.skips_round,
            ever_made: progress.made,
            timers: progress.timers.list(),
            settings,
            state: state.flatten(),
            made,
            changes,
        }
    }

    pub fn world(&self, model: Arc<Model>) -> World {
        let progress = Progress {
            turn: self.turn,
            round: self.round,
            stepped: self.stepped,
            skips_round: self.skips_round,
            made: self.ever_made,
            timers: Timers::running(self.timers.clone()),
            ..Progress::new(0)
        };
        let play = PlayState {
            seed: 0,
            progress,
            settings: self.settings.clone(),
            state: self.state(),
            made: self.made.clone(),
            changes: self.changes.clone(),
        };
        World::merge(model, self.directory.clone(), play).0
    }

    /// A copy of `state` that shares nothing with any other.
    pub fn state(&self) -> StateTable {
        self.state.unflatten().unwrap_or_default()
    }
}
