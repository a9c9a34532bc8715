//! Sweeping a range of values, and searching one for a win rate. Every value is fought on the same seeds.

use std::collections::BTreeMap;

use super::error::Error;
use super::findings::{Solution, Sweep};
use super::range::{Purpose, Range};
use super::request::Request;
use super::trial::Trial;
use crate::sim::{Adventure, Simulator};

/// A search starts with this many values, evenly spread, since a win rate need not only rise or fall.
const FIRST_SAMPLES: usize = 9;

pub struct SweepPlan {
    room: String,
    ranges: Vec<Range>,
    /// The settings of each trial.
    cells: Vec<Vec<String>>,
}

impl SweepPlan {
    pub fn new(adventure: &Adventure, request: &Request, ranges: &[String]) -> Result<Self, Error> {
        let ranges = ranges.iter().map(|text| Range::parse(text, Purpose::Sweep, adventure));
        let ranges = ranges.collect::<Result<Vec<_>, _>>()?;
        let settings_of =
            |range: &Range| (0..range.len()).map(|place| range.setting(place)).collect::<Vec<_>>();
        let cells: Vec<Vec<String>> = match ranges.as_slice() {
            [only] => settings_of(only).into_iter().map(|setting| vec![setting]).collect(),
            [rows, columns] if !rows.has_field_of(columns) => {
                let across = |row: String| {
                    settings_of(columns).into_iter().map(move |column| vec![row.clone(), column])
                };
                settings_of(rows).into_iter().flat_map(across).collect()
            }
            _ => {
                return Err(Error::bad_request(
                    "--sweep takes one field, or two different ones for a grid",
                ));
            }
        };
        let room = request.encounter(adventure, "--sweep")?.room().into();
        // The last value is loaded now, so that a mistake in it shows before the long run.
        if let Some(last) = cells.last() {
            load(adventure, last)?;
        }
        Ok(Self { room, ranges, cells })
    }

    pub fn expected_trials(&self) -> usize {
        self.cells.len()
    }

    pub fn run(self, adventure: &Adventure, request: &Request) -> Result<Sweep, Error> {
        let trial = |cell| run_with(adventure, request, &self.room, cell).transpose();
        let trials = self.cells.into_iter().map_while(trial).collect::<Result<_, _>>()?;
        let axis = |range: &Range| {
            (range.field.clone(), (0..range.len()).map(|place| range.value(place)).collect())
        };
        Ok(Sweep { axes: self.ranges.iter().map(axis).collect(), trials })
    }
}

pub struct SolvePlan {
    room: String,
    range: Range,
    target: f64,
}

impl SolvePlan {
    pub fn new(
        adventure: &Adventure,
        request: &Request,
        range: &str,
        target: Option<f64>,
    ) -> Result<Self, Error> {
        let range = Range::parse(range, Purpose::Solve, adventure)?;
        let encounter = request.encounter(adventure, "--solve")?;
        let middle = encounter.target().map(|(least, most)| (least + most) / 2.0);
        let target = target.or(middle).ok_or_else(|| {
            Error::bad_request(
                "--solve needs a win rate to aim at: add --target 0.7, or give the room or route a win_rate",
            )
        })?;
        // The last value is loaded now, so that a mistake in it shows before the long run.
        load(adventure, &[range.setting(range.len() - 1)])?;
        Ok(Self { room: encounter.room().into(), range, target })
    }

    /// The first samples, and a bisection of the gap between two of them.
    pub fn expected_trials(&self) -> usize {
        let samples = self.first_samples();
        samples + self.range.len().div_ceil(samples).ilog2() as usize + 1
    }

    pub fn run(self, adventure: &Adventure, request: &Request) -> Result<Solution, Error> {
        let samples = self.first_samples();
        let Self { room, range, target } = self;
        let last = range.len() - 1;
        let mut first = (0..samples).map(|sample| sample * last / (samples - 1).max(1));
        let mut tried = BTreeMap::new();
        while let Some(place) = first.next().or_else(|| next_to_try(&tried, target))
            && let Some(trial) = run_with(adventure, request, &room, vec![range.setting(place)])?
        {
            tried.insert(place, trial);
        }
        Ok(Solution { field: range.field, target, trials: tried.into_values().collect() })
    }

    fn first_samples(&self) -> usize {
        if self.range.is_ordered() { FIRST_SAMPLES.min(self.range.len()) } else { self.range.len() }
    }
}

fn load(adventure: &Adventure, settings: &[String]) -> Result<Adventure, Error> {
    let texts: Vec<&str> = settings.iter().map(String::as_str).collect();
    adventure.with(&texts).map_err(|report| Error::bad_settings(settings, report))
}

/// Runs one trial with these settings, along the request's route or else in `room`. Returns `None`
/// if the work is stopped before the first fight.
pub fn run_with(
    adventure: &Adventure,
    request: &Request,
    room: &str,
    settings: Vec<String>,
) -> Result<Option<Trial>, Error> {
    if request.options.progress.is_stopped() {
        return Ok(None);
    }
    let changed = load(adventure, &settings)?;
    let encounter = match &request.route {
        Some(route) => route.encounter(&changed)?,
        None => changed.encounter(room)?,
    };
    let trial = Trial::run(&mut Simulator::default(), &encounter, request)?;
    Ok((trial.summary.runs > 0).then_some(Trial { settings, ..trial }))
}

/// Returns the middle of a gap whose win rates straddle the target or, with none, of a gap beside
/// the nearest value so far.
fn next_to_try(tried: &BTreeMap<usize, Trial>, target: f64) -> Option<usize> {
    let misses: Vec<(usize, f64)> =
        tried.iter().map(|(&place, trial)| (place, trial.summary.win_rate() - target)).collect();
    let gaps = || misses.iter().zip(&misses[1..]);
    let nearest = misses.iter().min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let is_crossed = gaps().any(|(a, b)| a.1 * b.1 <= 0.0);
    let is_promising = |(a, b): &(&(usize, f64), &(usize, f64))| {
        if is_crossed { a.1 * b.1 < 0.0 } else { a.0 == nearest.0 || b.0 == nearest.0 }
    };
    gaps().filter(is_promising).find(|(a, b)| b.0 - a.0 > 1).map(|(a, b)| a.0.midpoint(b.0))
}
