//! Checking a request, and then running it.

use super::error::Error;
use super::findings::{Body, Findings};
use super::matrix::MatrixPlan;
use super::request::{Question, Request};
use super::search::{SolvePlan, SweepPlan};
use super::trial::Trial;
use super::weights::WeightsPlan;
use super::wording::printable;
use crate::sim::{Adventure, Encounter, Simulator};

/// A room is said to have no enemy only after this many fights, since fewer may have missed a rare one.
const RUNS_TO_PROVE_EMPTY: u64 = 100;

/// A request that has been checked against an adventure, and is ready to run.
pub struct Study<'a> {
    adventure: &'a Adventure,
    request: Request,
    plan: Plan,
}

enum Plan {
    Room(Encounter),
    Ranking(Vec<Encounter>),
    Sweep(SweepPlan),
    Solve(SolvePlan),
    Route(Encounter),
    Matrix(MatrixPlan),
    Weights(WeightsPlan),
}

impl<'a> Study<'a> {
    /// Checks the request's room and ranges, and fights nothing yet.
    pub fn new(adventure: &'a Adventure, request: Request) -> Result<Self, Error> {
        let plan = match &request.question {
            Question::WinRate => match (&request.route, &request.room) {
                (Some(route), _) => Plan::Route(route.encounter(adventure)?),
                (None, Some(room)) => Plan::Room(adventure.encounter(room)?),
                (None, None) => Plan::Ranking(adventure.encounters()),
            },
            Question::Sweep(ranges) => Plan::Sweep(SweepPlan::new(adventure, &request, ranges)?),
            Question::Solve { range, target } => {
                Plan::Solve(SolvePlan::new(adventure, &request, range, *target)?)
            }
            Question::Matrix { weapons, monsters } => Plan::Matrix(MatrixPlan::new(
                adventure,
                &request,
                weapons.as_deref(),
                monsters.as_deref(),
            )?),
            Question::Weights(id) => Plan::Weights(WeightsPlan::new(adventure, &request, id)?),
        };
        Ok(Self { adventure, request, plan })
    }

    /// About how many fights it will take, for a progress bar.
    pub fn expected_fights(&self) -> u64 {
        let trials = match &self.plan {
            Plan::Room(_) | Plan::Route(_) => 1,
            Plan::Matrix(plan) => plan.expected_trials(),
            Plan::Weights(plan) => plan.expected_trials(),
            Plan::Ranking(encounters) => encounters.len(),
            Plan::Sweep(plan) => plan.expected_trials(),
            Plan::Solve(plan) => plan.expected_trials(),
        };
        self.request.options.runs.saturating_mul(trials as u64)
    }

    /// Runs the fights. If the request's [`Progress`](crate::sim::Progress) is stopped, it gives what is known so far.
    pub fn run(self) -> Result<Findings, Error> {
        let Self { adventure, request, plan } = self;
        let began = (request.clock)();
        let body = match plan {
            Plan::Room(encounter) => {
                Body::Room(Box::new(judge(&mut Simulator::default(), &encounter, &request)?))
            }
            Plan::Route(encounter) => {
                Body::Route(Box::new(judge(&mut Simulator::default(), &encounter, &request)?))
            }
            Plan::Matrix(plan) => Body::Matrix(plan.run(&request)?),
            Plan::Weights(plan) => Body::Weights(Box::new(plan.run(adventure, &request)?)),
            Plan::Ranking(encounters) => Body::Ranking(rank(&encounters, &request)?),
            Plan::Sweep(plan) => Body::Sweep(plan.run(adventure, &request)?),
            Plan::Solve(plan) => Body::Solution(plan.run(adventure, &request)?),
        };
        let is_partial = match &body {
            Body::Room(trial) | Body::Route(trial) => trial.summary.runs < request.options.runs,
            _ => request.options.progress.is_stopped(),
        };
        let findings = Findings {
            title: printable(adventure.title()),
            body,
            is_partial,
            seconds: (request.clock)() - began,
            request,
            overrides: adventure.overrides.clone(),
        };
        require_enemy(&findings)?;
        Ok(findings)
    }
}

/// Runs a trial, and sees whether another policy would do much better.
fn judge(
    simulator: &mut Simulator,
    encounter: &Encounter,
    request: &Request,
) -> Result<Trial, Error> {
    let mut trial = Trial::run(simulator, encounter, request)?;
    trial.try_other_policies(simulator, encounter, request);
    Ok(trial)
}

fn rank(encounters: &[Encounter], request: &Request) -> Result<Vec<Trial>, Error> {
    let mut simulator = Simulator::default();
    let mut trials = encounters
        .iter()
        .take_while(|_| !request.options.progress.is_stopped())
        .map(|encounter| judge(&mut simulator, encounter, request))
        .collect::<Result<Vec<_>, _>>()?;
    trials.retain(|trial| trial.summary.runs > 0);
    trials.sort_by(|a, b| a.summary.win_rate().total_cmp(&b.summary.win_rate()));
    Ok(trials)
}

/// A named room in which the player never meets an enemy is an error, since 100% wins would mislead.
fn require_enemy(findings: &Findings) -> Result<(), Error> {
    let enough = findings.request.options.runs.min(RUNS_TO_PROVE_EMPTY);
    let is_empty = |trial: &Trial| {
        trial.summary.unopposed == trial.summary.runs && trial.summary.runs >= enough
    };
    match (&findings.request.room, findings.trials()) {
        (Some(room), trials @ [_, ..]) if trials.iter().all(is_empty) => {
            Err(Error::bad_request(format!(
                "the player meets no enemy in `{room}`; bring one with --set MONSTER.location={room}, or run `varn sim` alone to list the fights"
            )))
        }
        _ => Ok(()),
    }
}
