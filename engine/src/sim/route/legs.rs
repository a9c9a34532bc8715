//! Counting how far the games along a route got.

use std::collections::BTreeMap;

use super::journey::{End, Visit};
use crate::model::{Id, Model};

/// What happened in one room of a route, over all games.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// The room's id.
    pub room: String,
    /// The games that got here.
    pub arrivals: u64,
    /// Those that had a fight here.
    pub fights: u64,
    /// Those that were lost here.
    pub losses: u64,
    /// Those that ended here in a stalemate.
    pub stalemates: u64,
    /// Those that left the transcript here, by the line whose command led elsewhere: how many, and the first seed.
    pub strays: BTreeMap<usize, (u64, u64)>,
    /// The games, of all that were begun, that had not failed by the end of this room.
    pub survivors: u64,
    /// The seed of the first game that was lost here.
    pub first_loss: Option<u64>,
    /// The number of the room in its list, or the transcript's line that led here.
    pub(in crate::sim) place: usize,
    pub(in crate::sim) rounds: u64,
    /// Added up over the games that got through.
    pub(in crate::sim) health: u64,
}

#[derive(Default)]
pub struct Legs(BTreeMap<(usize, Id), Leg>);

impl Leg {
    /// How many games left the transcript here.
    pub fn strayed(&self) -> u64 {
        self.strays.values().map(|(count, _)| count).sum()
    }

    /// The player's mean health on leaving, in the games that got through.
    pub fn mean_health(&self) -> Option<f64> {
        let through = self.arrivals - self.failures();
        (through > 0).then(|| self.health as f64 / through as f64)
    }

    pub(in crate::sim) fn failures(&self) -> u64 {
        self.losses + self.stalemates + self.strayed()
    }

    fn add_strays(&mut self, line: usize, count: u64, seed: u64) {
        let own = self.strays.entry(line).or_insert((0, seed));
        *own = (own.0 + count, own.1.min(seed));
    }

    fn note_loss(&mut self, seed: Option<u64>) {
        self.first_loss = self.first_loss.into_iter().chain(seed).min();
    }
}

impl Legs {
    pub fn count(&mut self, seed: u64, visits: &[Visit]) {
        for visit in visits {
            let leg = self.0.entry((visit.place, visit.room)).or_default();
            leg.arrivals += 1;
            leg.fights += u64::from(visit.rounds > 0);
            leg.rounds += u64::from(visit.rounds);
            match visit.end {
                None => leg.health += visit.health.max(0) as u64,
                Some(End::Lost) => {
                    leg.losses += 1;
                    leg.note_loss(Some(seed));
                }
                Some(End::Stalemate) => leg.stalemates += 1,
                Some(End::Strayed(line)) => leg.add_strays(line, 1, seed),
                Some(End::Stopped) => {}
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (key, more) in other.0 {
            let leg = self.0.entry(key).or_default();
            leg.arrivals += more.arrivals;
            leg.fights += more.fights;
            leg.losses += more.losses;
            leg.stalemates += more.stalemates;
            leg.rounds += more.rounds;
            leg.health += more.health;
            leg.note_loss(more.first_loss);
            for (line, (count, seed)) in more.strays {
                leg.add_strays(line, count, seed);
            }
        }
    }

    /// The legs in the order of the route.
    pub fn finished(self, model: &Model, runs: u64) -> Vec<Leg> {
        let mut survivors = runs;
        let finish = |((place, room), leg): ((usize, Id), Leg)| {
            survivors = survivors.saturating_sub(leg.failures());
            Leg { room: model.directory.name(room).into(), place, survivors, ..leg }
        };
        self.0.into_iter().map(finish).collect()
    }
}
