//! Where each expedition sets out from, in what manner, and when there have been enough.

use super::expedition::{Expedition, Manner};
use super::explorer::Explorer;
use super::ideas::Appetite;
use super::pilot::{Find, Spot};

const FIRST: Manner = Manner {
    appetite: Appetite::Frugal,
    is_bold: false,
    saves_fuel: true,
    has_whims: false,
    runs: false,
    guesses: 40,
    fight_width: 10,
    counts_to: 6,
    patience: 20_000,
};

impl Explorer<'_> {
    pub fn search_all(&mut self) {
        Expedition::run(self, self.pilot.start.clone(), FIRST);
        while !self.pilot.is_spent() && !self.has_seen_enough() {
            let steps = self.pilot.progress.steps;
            let (from, patience) = self.departure();
            let manner = Manner { patience, ..self.any_manner() };
            Expedition::run(self, from, manner);
            // One that can type nothing must still bring the end nearer.
            self.pilot.progress.steps =
                self.pilot.progress.steps.max(steps + self.pilot.limit / 1000 + 1);
        }
        self.pilot.progress.steps = self.pilot.progress.steps.min(self.pilot.limit);
    }

    /// It stops when nothing has been new for long, and sooner if nothing is known to be missing.
    fn has_seen_enough(&self) -> bool {
        let pilot = &self.pilot;
        let idle = pilot.progress.steps - self.last_news;
        let is_complete = || {
            pilot.finds.contains_key(&Find::Win)
                && pilot.rooms.len() >= pilot.progress.rooms
                && pilot.game.script().listeners().iter().all(|it| it.has_run || it.code.is_none())
        };
        idle > pilot.limit / 2 || idle > pilot.limit / 10 && is_complete()
    }

    fn departure(&mut self) -> (Spot, u64) {
        let patience = 1500 << self.dice.index(4);
        let rooms: Vec<_> = self.frontier.keys().copied().collect();
        if !rooms.is_empty()
            && let Some(spot) = self.frontier.remove(&rooms[self.dice.index(rooms.len())])
        {
            return (spot, patience);
        }
        if self.branches.is_empty() || self.one_in(5) {
            return (self.pilot.start.clone(), self.pilot.limit / 8);
        }
        // The later a moment was met, the less it has been explored.
        let count = self.branches.len();
        (self.branches[self.dice.index(count).max(self.dice.index(count))].clone(), patience)
    }

    fn any_manner(&mut self) -> Manner {
        let is_scripted = self.clues.has_handlers();
        Manner {
            appetite: if is_scripted && self.one_in(2) {
                Appetite::Greedy
            } else {
                Appetite::Frugal
            },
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
