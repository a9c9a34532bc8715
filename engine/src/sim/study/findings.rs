//! What a study found, before it is shown in any format.

use super::matrix::Matrix;
use super::request::{Request, route_flag};
use super::trial::Trial;
use super::weights::Weights;

/// What a study found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The adventure's title.
    pub title: String,
    /// The answer to the request's question.
    pub body: Body,
    /// Whether the work was stopped early.
    pub is_partial: bool,
    /// How long it took.
    pub seconds: f64,
    pub(super) request: Request,
    /// Those that the adventure was loaded with.
    pub(super) overrides: Vec<String>,
}

/// The answer to one sort of question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Body {
    /// One room's fight.
    Room(Box<Trial>),
    /// Every fight, the hardest first.
    Ranking(Vec<Trial>),
    /// One fight at each value of a field or two.
    Sweep(Sweep),
    /// A search for the value that gives a win rate.
    Solution(Solution),
    /// Fights in a row. The summary's `legs` tell of each.
    Route(Box<Trial>),
    /// Each weapon against each monster.
    Matrix(Matrix),
    /// What one more point of each number is worth.
    Weights(Box<Weights>),
}

/// One fight at each value of a field or two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// One field or two, each as `ID.FIELD` with its values.
    pub axes: Vec<(String, Vec<String>)>,
    /// One for each value. In a grid they go row by row, with the second field across.
    pub trials: Vec<Trial>,
}

/// A search for the value that gives a win rate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// As `ID.FIELD`.
    pub field: String,
    /// The win rate that was sought.
    pub target: f64,
    /// One for each value that was tried, in the order of the range.
    pub trials: Vec<Trial>,
}

impl Findings {
    /// Every simulation that was run. A matrix keeps none, and weights keep only the unchanged fight.
    pub fn trials(&self) -> &[Trial] {
        match &self.body {
            Body::Room(trial) | Body::Route(trial) => std::slice::from_ref(trial),
            Body::Weights(weights) => std::slice::from_ref(&weights.trial),
            Body::Matrix(_) => &[],
            Body::Ranking(trials)
            | Body::Sweep(Sweep { trials, .. })
            | Body::Solution(Solution { trials, .. }) => trials,
        }
    }

    /// The `varn sim` command that narrates the fight of a trial that has this seed.
    pub fn show_command(&self, trial: &Trial, seed: u64) -> String {
        format!("varn sim {} --show {seed}", self.arguments(trial))
    }

    pub(super) fn arguments(&self, trial: &Trial) -> String {
        let overrides = [self.overrides.as_slice(), trial.settings.as_slice()].concat();
        let flags = match &self.request.route {
            Some(route) => route_flag(&route.name),
            None => format!("--room {}", trial.room),
        };
        self.request.arguments(&flags, &overrides)
    }
}

impl Solution {
    /// The trial whose win rate is nearest to the target.
    pub fn nearest(&self) -> Option<&Trial> {
        let miss = |trial: &Trial| (trial.summary.win_rate() - self.target).abs();
        self.trials.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// Whether every value that was tried falls clearly on one side of the target.
    pub fn is_out_of_reach(&self) -> bool {
        let intervals =
            || self.trials.iter().map(|trial| trial.summary.interval(trial.summary.wins));
        intervals().all(|(low, _)| low > self.target)
            || intervals().all(|(_, high)| high < self.target)
    }
}
