//! One simulation of one room.

use std::fmt;

use super::error::Error;
use super::request::Request;
use super::route;
use crate::format::Switch;
use crate::sim::policy::Policy;
use crate::sim::{Encounter, Options, Simulator, Summary};

/// How many fights each other stock policy gets. That is enough to show a wide gap.
const RUNS_OF_OTHER_POLICIES: u64 = 300;
/// How much more often it must win to be worth telling of.
const MUCH_BETTER: f64 = 0.15;

/// One simulation of one room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The room's id, or the route's name.
    pub room: String,
    /// Its `win_rate`, as in [`Encounter::target`].
    pub target: Option<(f64, f64)>,
    /// What a sweep or a search had set, each as `ID.FIELD=VALUE`.
    pub settings: Vec<String>,
    /// The totals of its fights.
    pub summary: Summary,
    /// How long they took.
    pub seconds: f64,
    /// A stock policy that wins much more often, and about how often.
    pub better_policy: Option<(String, f64)>,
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
        let room = encounter.label();
        Self {
            room,
            target: encounter.target(),
            settings: Vec::new(),
            summary,
            seconds: 0.0,
            better_policy: None,
        }
    }

    pub(super) fn run(
        simulator: &mut Simulator,
        encounter: &Encounter,
        request: &Request,
    ) -> Result<Self, Error> {
        let began = (request.clock)();
        let mut summary = simulator.simulate(encounter, &request.options).map_err(|fault| {
            let arguments = request.arguments(&encounter.flags(), &encounter.adventure.overrides);
            Error::from_fault(fault, &arguments)
        })?;
        route::drop_quiet_rooms(encounter, &mut summary);
        Ok(Self { seconds: (request.clock)() - began, ..Self::new(encounter, summary) })
    }

    /// Fills in `better_policy`. A policy under which a script fails is passed over.
    pub(super) fn try_other_policies(
        &mut self,
        simulator: &mut Simulator,
        encounter: &Encounter,
        request: &Request,
    ) {
        let model = &encounter.adventure.model;
        let own = &self.summary;
        let enough = own.win_rate() + MUCH_BETTER;
        if !request.tries_other_policies
            || !model.format.has(Switch::SensiblePolicies)
            || enough > 1.0
        {
            return;
        }
        let runs = request.options.runs.min(RUNS_OF_OTHER_POLICIES);
        let others = Policy::stock_names(model).filter(|&name| name != request.options.policy);
        let tried = others.filter_map(|name| {
            let options =
                Options { runs, policy: name.into(), charts: false, ..request.options.clone() };
            let other = simulator.simulate(encounter, &options).ok()?;
            let is_clear = other.interval(other.wins).0 > own.interval(own.wins).1;
            (is_clear && other.win_rate() >= enough).then(|| (name.to_owned(), other.win_rate()))
        });
        self.better_policy =
            tried.reduce(|best, other| if other.1 > best.1 { other } else { best });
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
