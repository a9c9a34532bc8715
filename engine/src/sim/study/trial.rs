//! One simulation of one room.

use std::fmt;

use super::error::Error;
use super::request::Request;
use crate::sim::{Encounter, Simulator, Summary};

/// One simulation of one room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The room's id.
    pub room: String,
    /// Its `win_rate`, as in [`Encounter::target`].
    pub target: Option<(f64, f64)>,
    /// What a sweep or a search had set, each as `ID.FIELD=VALUE`.
    pub settings: Vec<String>,
    /// The totals of its fights.
    pub summary: Summary,
    /// How long they took.
    pub seconds: f64,
}

/// Where a win rate lies against a room's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// Below it.
    TooHard,
    /// Within it.
    OnTarget,
    /// Above it.
    TooEasy,
}

impl Trial {
    /// Wraps a simulation that the caller has run, to get its rows and cautions.
    pub fn new(encounter: &Encounter, summary: Summary) -> Self {
        let room = encounter.room().into();
        Self { room, target: encounter.target(), settings: Vec::new(), summary, seconds: 0.0 }
    }

    pub(super) fn run(
        simulator: &mut Simulator,
        encounter: &Encounter,
        request: &Request,
    ) -> Result<Self, Error> {
        let began = (request.clock)();
        let summary = simulator.simulate(encounter, &request.options).map_err(|fault| {
            let arguments = request.arguments(encounter.room(), &encounter.adventure.overrides);
            Error::from_fault(fault, &arguments)
        })?;
        Ok(Self { seconds: (request.clock)() - began, ..Self::new(encounter, summary) })
    }

    /// The value that a sweep or a search gave to its first (0) or second (1) field. Otherwise it is empty.
    pub fn value(&self, axis: usize) -> &str {
        let setting = self.settings.get(axis).and_then(|setting| setting.split_once('='));
        setting.map_or("", |(_, value)| value)
    }

    /// How the win rate compares with the target, if there is one.
    pub fn standing(&self) -> Option<Standing> {
        self.target.map(|target| Standing::of(self.summary.win_rate(), target))
    }
}

impl Standing {
    pub(super) fn of(win_rate: f64, target: (f64, f64)) -> Self {
        let (least, most) = target;
        match win_rate {
            rate if rate < least => Self::TooHard,
            rate if rate > most => Self::TooEasy,
            _ => Self::OnTarget,
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::TooHard => "too hard",
            Self::OnTarget => "on target",
            Self::TooEasy => "too easy",
        })
    }
}
