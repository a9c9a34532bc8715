//! `--sweep` and `--solve`. Every value is fought on the same seeds.

use std::collections::BTreeMap;

use varn_engine::sim::{Adventure, Options};

use super::findings::{Body, Trial};
use super::range::{Grain, Range};
use super::{Args, encounter_in, misfit, runner};
use crate::Failure;

/// A search first looks at this many values, evenly spread, since a win rate need not only rise or fall.
const FIRST_LOOKS: usize = 9;

pub struct Sweep {
    /// One field or two, each with its values.
    pub axes: Vec<(String, Vec<String>)>,
    /// The second field moves faster.
    pub trials: Vec<Trial>,
}

pub struct Solution {
    pub field: String,
    pub target: f64,
    /// In the order of their values.
    pub trials: Vec<Trial>,
}

impl Solution {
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

struct Bench<'a> {
    args: &'a Args,
    adventure: &'a Adventure,
    room: &'a str,
}

impl Bench<'_> {
    fn load(&self, settings: &[String]) -> Result<Adventure, Failure> {
        let texts: Vec<&str> = settings.iter().map(String::as_str).collect();
        let what = format!("value: {}", texts.join(", "));
        self.adventure.with(&texts).map_err(|report| misfit(&report, &what))
    }

    /// Gives nothing if the work is stopped before the first fight.
    fn try_out(&self, settings: Vec<String>, options: &Options) -> Result<Option<Trial>, Failure> {
        if options.progress.is_stopped() {
            return Ok(None);
        }
        let encounter = encounter_in(&self.load(&settings)?, self.room)?;
        let trial = Trial::run(self.args, &encounter, settings, options)?;
        Ok((trial.summary.runs > 0).then_some(trial))
    }
}

pub fn sweep(args: &Args, adventure: &Adventure) -> Result<(Body, bool), Failure> {
    let ranges = args.sweep.iter().map(|text| Range::parse(text, Grain::Sweep, adventure));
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
            return Err(Failure::Usage(
                "--sweep takes one field, or two different ones for a grid".into(),
            ));
        }
    };
    let encounter = args.only_encounter(adventure, "--sweep")?;
    let bench = Bench { args, adventure, room: encounter.room() };
    // A far end that does not load should not cost the whole sweep first.
    cells.last().map(|last| bench.load(last)).transpose()?;
    let axis = |range: &Range| {
        (range.field.clone(), (0..range.len()).map(|place| range.value(place)).collect())
    };
    runner::with_bar(&args.options(), args.runs * cells.len() as u64, |options| {
        let trials = cells.into_iter().map_while(|cell| bench.try_out(cell, options).transpose());
        let trials = trials.collect::<Result<_, _>>()?;
        let sweep = Sweep { axes: ranges.iter().map(axis).collect(), trials };
        Ok((Body::Sweep(sweep), options.progress.is_stopped()))
    })
}

pub fn solve(args: &Args, adventure: &Adventure, range: &str) -> Result<(Body, bool), Failure> {
    let range = Range::parse(range, Grain::Solve, adventure)?;
    let encounter = args.only_encounter(adventure, "--solve")?;
    let middle = encounter.target().map(|(least, most)| (least + most) / 2.0);
    let target = args.target.or(middle).ok_or_else(|| {
        Failure::Usage(
            "--solve needs a win rate to aim at: add --target 0.7, or give the room a win_rate"
                .into(),
        )
    })?;
    let (bench, last) = (Bench { args, adventure, room: encounter.room() }, range.len() - 1);
    bench.load(&[range.setting(last)])?;
    let looks = if range.is_ordered() { FIRST_LOOKS.min(range.len()) } else { range.len() };
    let expected = looks as u64 + u64::from(range.len().div_ceil(looks).ilog2()) + 1;
    runner::with_bar(&args.options(), args.runs * expected, |options| {
        let mut first = (0..looks).map(|look| look * last / (looks - 1).max(1));
        let mut tried = BTreeMap::new();
        while let Some(place) = first.next().or_else(|| next_to_try(&tried, target))
            && let Some(trial) = bench.try_out(vec![range.setting(place)], options)?
        {
            tried.insert(place, trial);
        }
        let solution =
            Solution { field: range.field.clone(), target, trials: tried.into_values().collect() };
        Ok((Body::Solution(solution), options.progress.is_stopped()))
    })
}

/// The middle of a gap that the target falls in. With no such gap, of one beside the nearest value so far.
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
