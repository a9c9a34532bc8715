//! Checking a room or a route against its `win_rate`.

use super::trial::Standing;
use super::{route, rows, wording};
use crate::diagnostic::Diagnostic;
use crate::sim::{Encounter, Fault, Summary};

/// More fights are fought only while the answer is in doubt. The last are those of a plain `varn sim`.
const RUNS: [u64; 3] = [500, 2500, 10_000];
/// How many half-widths of the 95% interval must lie between the win rate and either bound to stop early.
const CLEARANCE: f64 = 2.0;

/// Whether a room's fight is as hard as its `win_rate` asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TargetCheck {
    /// Whether it is.
    pub has_passed: bool,
    /// The room, its win rate and its target, in one line.
    pub headline: String,
    /// Why it failed, or what to know about a pass.
    pub notes: Vec<String>,
    /// The error that stopped the fights, if one did.
    pub diagnostic: Option<Diagnostic>,
}

impl TargetCheck {
    /// There is none for a room without a `win_rate`. `simulate` must fight the encounter as many times
    /// as it is told, and is called again with more while the answer is in doubt.
    pub fn run(
        encounter: &Encounter,
        simulate: impl FnMut(u64) -> Result<Summary, Fault>,
    ) -> Option<Self> {
        let target = encounter.target()?;
        let flags = encounter.flags();
        let subject = match encounter.itinerary {
            Some(_) => format!("route {}", encounter.label()),
            None => encounter.label(),
        };
        Some(match measure(target, simulate) {
            Ok(summary) => Self::judge(&subject, &flags, target, &summary),
            Err(Fault { diagnostic, seed }) => {
                let advice = |seed| wording::script_failure(seed, &flags);
                Self {
                    has_passed: false,
                    headline: format!("win_rate of {subject}"),
                    notes: seed.map(advice).into_iter().collect(),
                    diagnostic: Some(diagnostic),
                }
            }
        })
    }

    fn judge(subject: &str, flags: &str, target: (f64, f64), summary: &Summary) -> Self {
        if summary.unopposed == summary.runs {
            let help = "Put an enemy there, bring one in a `sim_start` handler, or remove the room's win_rate.";
            let help = if summary.legs.is_empty() {
                help
            } else {
                "Lead the route past an enemy, or remove its win_rate."
            };
            let headline = format!("win_rate of {subject}: the player meets no enemy");
            return Self {
                has_passed: false,
                headline,
                notes: vec![help.into()],
                diagnostic: None,
            };
        }
        let headline = format!(
            "win_rate of {subject}: {} in {}, target {}",
            wording::percent(summary.win_rate()),
            wording::fights(summary.runs),
            wording::target(target)
        );
        let standing = Standing::of(summary.win_rate(), target);
        let has_passed = standing == Standing::OnTarget;
        let notes = if has_passed {
            rows::answers(summary)
                .chain(route::cautions(summary))
                .chain(rows::memory(summary))
                .collect()
        } else {
            let advice = match summary.legs.is_empty() {
                true => format!(
                    "The fight is {standing}. `varn sim {flags}` shows why, and --solve finds a value that mends it."
                ),
                false => format!(
                    "The route is {standing}. `varn sim {flags}` shows where games are lost."
                ),
            };
            rows::cautions(summary).into_iter().chain([advice]).collect()
        };
        Self { has_passed, headline, notes, diagnostic: None }
    }
}

fn measure(
    target: (f64, f64),
    mut simulate: impl FnMut(u64) -> Result<Summary, Fault>,
) -> Result<Summary, Fault> {
    let (least, most) = target;
    let mut summary = Summary::default();
    for runs in RUNS {
        summary = simulate(runs)?;
        let (low, high) = summary.interval(summary.wins);
        let rate = summary.win_rate();
        let doubtful = rate - CLEARANCE * (rate - low)..rate + CLEARANCE * (high - rate);
        // A bound of 0 or 1 is never in doubt, since no win rate can lie beyond it.
        if ![least, most].iter().any(|bound| doubtful.contains(bound) && bound.fract() != 0.0) {
            break;
        }
    }
    Ok(summary)
}
