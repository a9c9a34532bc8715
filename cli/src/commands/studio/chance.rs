//! The chance to win the fight at hand, which grows surer while the author reads.

use std::sync::Arc;

use varn_engine::Game;
use varn_engine::sim::{Encounter, Simulator};

use super::board::Board;
use super::job::{Job, in_words};
use super::protocol::{Chance, Part, Rate};

const STEPS: [u64; 4] = [50, 250, 1000, 4000];

/// There is no job, and no chance on the board, outside a fight.
pub fn start(board: &Arc<Board>, game: &Game) -> Option<Job> {
    let encounter = Encounter::at_hand(game);
    board.post(&Part::Chance(
        encounter.as_ref().map(|_| Chance { is_running: true, ..Chance::default() }),
    ));
    let encounter = encounter?;
    Some(Job::start(board, move |worker| {
        let mut simulator = Simulator::default();
        for runs in STEPS.into_iter().take_while(|_| !worker.is_stopped()) {
            let summary = simulator.simulate(&encounter, &worker.options("default", runs));
            worker.post(&Part::Chance(Some(Chance {
                rate: summary.as_ref().ok().map(Rate::of),
                is_running: summary.is_ok() && runs < STEPS[STEPS.len() - 1],
                failure: summary.as_ref().err().map(in_words),
            })));
            if summary.is_err() {
                return;
            }
        }
    }))
}
