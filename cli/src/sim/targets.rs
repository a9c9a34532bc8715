//! The rooms' `win_rate` targets, which `varn test` checks.

use varn_engine::sim::{Adventure, Encounter, Fault, Simulator, Summary};

use super::{runner, table};
use crate::output::Screen;

/// More fights are fought only while the answer is in doubt. The last are those of a plain `varn sim`.
const RUNS: [u64; 3] = [500, 2500, 10_000];
/// How many half-widths of the 95% interval must lie between the win rate and either bound to stop early.
const CLEARANCE: f64 = 2.0;
pub const ON_TARGET: &str = "on target";

pub struct Checked {
    pub has_passed: bool,
    pub headline: String,
    /// Whole lines: why it failed, or what to know about a pass.
    pub details: String,
}

pub fn check(adventure: &Adventure) -> impl Iterator<Item = Checked> {
    let mut simulator = Simulator::default();
    let fights = adventure.encounters().into_iter();
    fights.filter_map(move |fight| Some(check_one(&mut simulator, &fight, fight.target()?)))
}

pub fn standing(win_rate: f64, (least, most): (f64, f64)) -> &'static str {
    match win_rate {
        rate if rate < least => "too hard",
        rate if rate > most => "too easy",
        _ => ON_TARGET,
    }
}

fn check_one(simulator: &mut Simulator, encounter: &Encounter, target: (f64, f64)) -> Checked {
    let (room, wanted) = (encounter.room(), table::target(target));
    let failed = |headline, details| Checked { has_passed: false, headline, details };
    let summary = match measure(simulator, encounter, target) {
        Ok(summary) => summary,
        Err(Fault { diagnostic, seed, .. }) => {
            let advice = seed
                .map(|seed| format!("  {}\n", runner::failed_in(seed, &format!("--room {room}"))));
            let details = advice.unwrap_or_default() + &Screen::stdout().diagnostics(&[diagnostic]);
            return failed(format!("win_rate of {room}"), details);
        }
    };
    if summary.unopposed == summary.runs {
        let help = "  Put an enemy there, bring one in a `sim_start` handler, or remove the room's win_rate.\n";
        return failed(format!("win_rate of {room}: the player meets no enemy"), help.into());
    }
    let (rate, fights) = (table::percent(summary.win_rate()), table::fights(summary.runs));
    let headline = format!("win_rate of {room}: {rate} in {fights}, target {wanted}");
    match standing(summary.win_rate(), target) {
        ON_TARGET => {
            let lines = table::answers(&summary).chain(table::memory(&summary));
            let details = lines.map(|line| format!("  {line}\n")).collect();
            Checked { has_passed: true, headline, details }
        }
        standing => {
            let advice = format!(
                "The fight is {standing}. `varn sim --room {room}` shows why, and --solve finds a value that mends it."
            );
            let lines = table::cautions(&summary).into_iter().chain([advice]);
            failed(headline, lines.map(|line| format!("  {line}\n")).collect())
        }
    }
}

fn measure(
    simulator: &mut Simulator,
    encounter: &Encounter,
    (least, most): (f64, f64),
) -> Result<Summary, Fault> {
    let mut summary = Summary::default();
    for runs in RUNS {
        let options = runner::options(runs, "default");
        summary =
            runner::with_bar(&options, runs, |options| simulator.simulate(encounter, options))?;
        let ((low, high), rate) = (summary.interval(summary.wins), summary.win_rate());
        let doubtful = rate - CLEARANCE * (rate - low)..rate + CLEARANCE * (high - rate);
        // No win rate can be below 0 or above 1.
        if ![least, most].iter().any(|bound| doubtful.contains(bound) && bound.fract() != 0.0) {
            break;
        }
    }
    Ok(summary)
}
