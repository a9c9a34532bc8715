//! What a reload did to the fight that a game is in.

use std::fmt;

use super::request::Clock;
use super::wording;
use crate::sim::{Encounter, Fault, Options, Shift, Simulator, Summary};

/// The numbers of fights to try in turn. A slow fight stops at an early one, and gets a wide margin.
const STEPS: [u64; 4] = [2, 20, 200, MOST_RUNS];
const MOST_RUNS: u64 = 2000;
/// With fewer, the margin of a shift cannot be trusted, so only the new chance is given.
const FEWEST_TO_COMPARE: u64 = 200;
/// A step that would take more seconds than this is not begun.
const LONGEST_STEP: f64 = 5.0;

/// The chance to win a fight after a change to the files. It displays as one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The fights under the new files.
    pub summary: Summary,
    /// How far the chance moved, unless there were too few fights to tell or the old files failed.
    pub shift: Option<Shift>,
    /// The fights asked for in the last step.
    runs: u64,
}

impl Forecast {
    /// Compares one fight under the old files and the new. It ignores `options.runs`, and runs as many
    /// fights as a few seconds allow, up to 2,000.
    pub fn run(
        before: &Encounter,
        after: &Encounter,
        options: &Options,
        clock: Clock,
    ) -> Result<Self, Fault> {
        let mut options = options.clone();
        let mut old_simulator = Simulator::default();
        let mut new_simulator = Simulator::default();
        let mut forecast = Self { summary: Summary::default(), shift: None, runs: 0 };
        for runs in STEPS {
            let began = clock();
            options.runs = runs;
            let summary = new_simulator.simulate(after, &options)?;
            let old = (runs >= FEWEST_TO_COMPARE)
                .then(|| old_simulator.simulate(before, &options).ok())
                .flatten();
            forecast = Self { shift: old.map(|old| summary.shift_since(&old)), summary, runs };
            // The next step has ten times as many fights.
            if options.progress.is_stopped() || 10.0 * (clock() - began) > LONGEST_STEP {
                break;
            }
        }
        Ok(forecast)
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chance = match &self.shift {
            Some(shift) => wording::shift(shift),
            None => wording::interval(&self.summary, self.summary.wins),
        };
        let basis = match self.runs {
            MOST_RUNS => String::new(),
            runs => format!(", by only {}", wording::fights(runs)),
        };
        write!(formatter, "{chance} (the chance to win from here{basis})")
    }
}
