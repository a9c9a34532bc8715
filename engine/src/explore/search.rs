//! The outer loop: where each episode starts, with what strategy, and when to stop.

use super::candidates::Breadth;
use super::driver::{Finding, Node};
use super::episode::{Episode, Strategy};
use super::explorer::Explorer;
use super::travel::neighbours;
use crate::model::Id;
use crate::model::exit::Destination;
use crate::script::coverage;
use crate::world::exits;

/// Bounds the number of episodes, as if each took at least this many steps.
const FEWEST_STEPS: u64 = 20;

/// The search stops after this many episodes in a row that found nothing to type.
const MOST_EMPTY_EPISODES: u32 = 100;

const FIRST_STRATEGY: Strategy = Strategy {
    breadth: Breadth::Needed,
    takes_risks: false,
    saves_fuel: true,
    tries_random_commands: false,
    flees: false,
    guesses: 12,
    fight_width: 10,
    most_values: 6,
    patience: 20_000,
};

impl Explorer<'_> {
    pub fn search_all(&mut self) {
        let limit = self.driver.limit;
        Episode::run(self, self.driver.start.clone(), FIRST_STRATEGY);
        let mut empty_episodes = 0;
        for _ in 0..limit.div_ceil(FEWEST_STEPS) {
            if self.driver.is_out_of_steps()
                || empty_episodes == MOST_EMPTY_EPISODES
                || self.has_seen_enough()
            {
                break;
            }
            let (from, strategy) = self.choose_start();
            let steps = self.driver.progress.steps;
            Episode::run(self, from, strategy);
            empty_episodes =
                if self.driver.progress.steps == steps { empty_episodes + 1 } else { 0 };
        }
    }

    /// It stops when nothing has been new for long, and sooner if nothing is known to be missing.
    fn has_seen_enough(&self) -> bool {
        let steps = self.driver.progress.steps;
        let limit = self.driver.limit;
        let has_won = self.driver.findings.contains_key(&Finding::Win);
        if steps - self.last_novelty > limit / 2 {
            return true;
        }
        if self.script_index.has_handlers() {
            let script = self.driver.game.script();
            return steps - self.last_discovery > limit / 5
                && has_won
                && self.driver.rooms.len() >= self.driver.progress.rooms
                && coverage::registered_handlers(script)
                    .iter()
                    .all(|it| it.has_run || it.code.is_none());
        }
        // With no script to fail or to open a way, the exits tell all that there is to find.
        let world = self.driver.game.world();
        let rooms = &self.driver.rooms;
        rooms.keys().flat_map(|&room| exits::all(world, room)).all(|exit| match exit.to {
            Destination::Room(room) => rooms.contains_key(&room),
            Destination::WayOut => has_won,
            Destination::Nowhere => true,
        })
    }

    fn choose_start(&mut self) -> (Node, Strategy) {
        let strategy = Strategy { patience: 1500 << self.dice.index(4), ..self.random_strategy() };
        let unsearched: Vec<Id> = self.frontier.keys().copied().collect();
        if let Some(node) =
            self.random_room(&unsearched).and_then(|room| self.frontier.remove(&room))
        {
            return (node, strategy);
        }
        let border = if self.one_in(3) { self.border() } else { Vec::new() };
        if let Some(room) = self.random_room(&border) {
            let strategy =
                Strategy { takes_risks: true, fight_width: 2 * strategy.fight_width, ..strategy };
            return (self.checkpoints[&room].1.clone(), strategy);
        }
        if self.branches.is_empty() || self.one_in(4) {
            return (
                self.driver.start.clone(),
                Strategy { patience: self.driver.limit / 8, ..strategy },
            );
        }
        // The higher of two draws favours recent nodes, which have been explored the least.
        let count = self.branches.len();
        (self.branches[self.dice.index(count).max(self.dice.index(count))].clone(), strategy)
    }

    fn random_room(&mut self, rooms: &[Id]) -> Option<Id> {
        (!rooms.is_empty()).then(|| rooms[self.dice.index(rooms.len())])
    }

    /// The rooms that have a checkpoint and are next to a room that has none.
    fn border(&self) -> Vec<Id> {
        let world = self.driver.game.world();
        let rooms = self.checkpoints.keys().copied();
        let lacks_checkpoint = |room: &Id| !self.checkpoints.contains_key(room);
        rooms.filter(|&room| neighbours(world, room).iter().any(lacks_checkpoint)).collect()
    }

    fn random_strategy(&mut self) -> Strategy {
        let is_scripted = self.script_index.has_handlers();
        Strategy {
            breadth: if is_scripted && self.one_in(2) {
                Breadth::AllItems
            } else {
                Breadth::Needed
            },
            takes_risks: self.one_in(3),
            saves_fuel: !self.one_in(3),
            tries_random_commands: is_scripted && self.one_in(3),
            flees: self.one_in(3),
            guesses: 20 << self.dice.index(3),
            fight_width: 6 << self.dice.index(3),
            most_values: [3, 6, 12, 60][self.dice.index(4)],
            ..FIRST_STRATEGY
        }
    }
}
