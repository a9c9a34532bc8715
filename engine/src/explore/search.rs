//! Where each expedition sets out from, in what manner, and when there have been enough.

use super::expedition::{Expedition, Strategy};
use super::explorer::Explorer;
use super::ideas::Breadth;
use super::pilot::{Finding, Spot};
use super::travel::neighbours;
use crate::model::Id;
use crate::model::exit::Destination;

/// What an expedition counts as, however little it does.
const FEWEST_STEPS: u64 = 20;

/// After this many expeditions in a row with nothing to type, there is taken to be nothing.
const MOST_SILENT: u32 = 100;

const FIRST: Strategy = Strategy {
    breadth: Breadth::Frugal,
    is_bold: false,
    saves_fuel: true,
    has_whims: false,
    runs: false,
    guesses: 12,
    fight_width: 10,
    counts_to: 6,
    patience: 20_000,
};

impl Explorer<'_> {
    pub fn search_all(&mut self) {
        let limit = self.pilot.limit;
        Expedition::run(self, self.pilot.start.clone(), FIRST);
        let mut silent = 0;
        for _ in 0..limit.div_ceil(FEWEST_STEPS) {
            if self.pilot.is_spent() || silent == MOST_SILENT || self.has_seen_enough() {
                break;
            }
            let (from, strategy) = self.departure();
            let steps = self.pilot.progress.steps;
            Expedition::run(self, from, strategy);
            silent = if self.pilot.progress.steps == steps { silent + 1 } else { 0 };
        }
    }

    /// It stops when nothing has been new for long, and sooner if nothing is known to be missing.
    fn has_seen_enough(&self) -> bool {
        let steps = self.pilot.progress.steps;
        let limit = self.pilot.limit;
        let has_won = self.pilot.finds.contains_key(&Finding::Win);
        if steps - self.last_news > limit / 2 {
            return true;
        }
        if self.clues.has_handlers() {
            let script = self.pilot.game.script();
            return steps - self.last_discovery > limit / 5
                && has_won
                && self.pilot.rooms.len() >= self.pilot.progress.rooms
                && script.listeners().iter().all(|it| it.has_run || it.code.is_none());
        }
        // With no script to fail or to open a way, the exits tell all that there is to find.
        let world = self.pilot.game.world();
        let rooms = &self.pilot.rooms;
        rooms.keys().flat_map(|&room| world.exits(room)).all(|exit| match exit.to {
            Destination::Room(room) => rooms.contains_key(&room),
            Destination::WayOut => has_won,
            Destination::Nowhere => true,
        })
    }

    fn departure(&mut self) -> (Spot, Strategy) {
        let strategy = Strategy { patience: 1500 << self.dice.index(4), ..self.any_strategy() };
        let unsearched: Vec<Id> = self.frontier.keys().copied().collect();
        if let Some(spot) = self.any_of(&unsearched).and_then(|room| self.frontier.remove(&room)) {
            return (spot, strategy);
        }
        let border = if self.one_in(3) { self.border() } else { Vec::new() };
        if let Some(room) = self.any_of(&border) {
            let strategy =
                Strategy { is_bold: true, fight_width: 2 * strategy.fight_width, ..strategy };
            return (self.camps[&room].1.clone(), strategy);
        }
        if self.branches.is_empty() || self.one_in(4) {
            return (
                self.pilot.start.clone(),
                Strategy { patience: self.pilot.limit / 8, ..strategy },
            );
        }
        // The later a moment was met, the less it has been explored.
        let count = self.branches.len();
        (self.branches[self.dice.index(count).max(self.dice.index(count))].clone(), strategy)
    }

    fn any_of(&mut self, rooms: &[Id]) -> Option<Id> {
        (!rooms.is_empty()).then(|| rooms[self.dice.index(rooms.len())])
    }

    /// The camps next to a room that has none.
    fn border(&self) -> Vec<Id> {
        let world = self.pilot.game.world();
        let rooms = self.camps.keys().copied();
        let is_wild = |room: &Id| !self.camps.contains_key(room);
        rooms.filter(|&room| neighbours(world, room).iter().any(is_wild)).collect()
    }

    fn any_strategy(&mut self) -> Strategy {
        let is_scripted = self.clues.has_handlers();
        Strategy {
            breadth: if is_scripted && self.one_in(2) { Breadth::Greedy } else { Breadth::Frugal },
            is_bold: self.one_in(3),
            saves_fuel: !self.one_in(3),
            has_whims: is_scripted && self.one_in(3),
            runs: self.one_in(3),
            guesses: 20 << self.dice.index(3),
            fight_width: 6 << self.dice.index(3),
            counts_to: [3, 6, 12, 60][self.dice.index(4)],
            ..FIRST
        }
    }
}
