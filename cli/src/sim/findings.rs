//! What one call of `varn sim` finds, before it is shown in any format.

use std::time::Instant;

use varn_engine::sim::{Adventure, Encounter, Options, Simulator, Summary};

use super::search::{self, Solution, Sweep};
use super::{Args, encounter_in, printable, runner};
use crate::Failure;

pub struct Findings {
    pub title: String,
    pub body: Body,
    /// Whether Ctrl-C cut the work short.
    pub is_partial: bool,
    pub seconds: f64,
}

pub enum Body {
    Room(Box<Trial>),
    /// The hardest first.
    Ranking(Vec<Trial>),
    Sweep(Sweep),
    Solution(Solution),
}

/// One simulation of one room.
pub struct Trial {
    pub room: String,
    pub target: Option<(f64, f64)>,
    /// What a sweep or a search had set, as `ID.FIELD=VALUE`.
    pub settings: Vec<String>,
    pub summary: Summary,
    pub seconds: f64,
}

impl Findings {
    pub fn gather(args: &Args, adventure: &Adventure) -> Result<Self, Failure> {
        let began = Instant::now();
        let (body, is_partial) = match (&args.solve, &args.room) {
            (Some(range), _) => search::solve(args, adventure, range)?,
            _ if !args.sweep.is_empty() => search::sweep(args, adventure)?,
            (_, Some(room)) => {
                let encounter = encounter_in(adventure, room)?;
                let trial = runner::with_bar(&args.options(), args.runs, |options| {
                    Trial::run(args, &encounter, Vec::new(), options)
                })?;
                let is_partial = trial.summary.runs < args.runs;
                (Body::Room(Box::new(trial)), is_partial)
            }
            _ => rank(args, &adventure.encounters())?,
        };
        let seconds = began.elapsed().as_secs_f64();
        let findings = Self { title: printable(adventure.title()), body, is_partial, seconds };
        findings.check_opposed(args)?;
        Ok(findings)
    }

    pub fn trials(&self) -> &[Trial] {
        match &self.body {
            Body::Room(trial) => std::slice::from_ref(trial),
            Body::Ranking(trials)
            | Body::Sweep(Sweep { trials, .. })
            | Body::Solution(Solution { trials, .. }) => trials,
        }
    }

    /// Winning every time against nobody is no result. A few runs may only have been lucky.
    fn check_opposed(&self, args: &Args) -> Result<(), Failure> {
        let is_empty = |trial: &Trial| {
            trial.summary.unopposed == trial.summary.runs
                && trial.summary.runs >= args.runs.min(100)
        };
        match (&args.room, self.trials()) {
            (Some(room), trials @ [_, ..]) if trials.iter().all(is_empty) => {
                Err(Failure::Usage(format!(
                    "the player meets no enemy in `{room}`; bring one with --set MONSTER.location={room}, or run `varn sim` alone to list the fights"
                )))
            }
            _ => Ok(()),
        }
    }
}

fn rank(args: &Args, encounters: &[Encounter]) -> Result<(Body, bool), Failure> {
    runner::with_bar(&args.options(), args.runs * encounters.len() as u64, |options| {
        let unstopped = encounters.iter().take_while(|_| !options.progress.is_stopped());
        let mut simulator = Simulator::default();
        let trials = unstopped
            .map(|encounter| Trial::run_on(&mut simulator, args, encounter, Vec::new(), options));
        let mut trials = trials.collect::<Result<Vec<_>, _>>()?;
        trials.retain(|trial| trial.summary.runs > 0);
        trials.sort_by(|a, b| a.summary.win_rate().total_cmp(&b.summary.win_rate()));
        Ok((Body::Ranking(trials), options.progress.is_stopped()))
    })
}

impl Trial {
    pub fn run(
        args: &Args,
        encounter: &Encounter,
        settings: Vec<String>,
        options: &Options,
    ) -> Result<Self, Failure> {
        Self::run_on(&mut Simulator::default(), args, encounter, settings, options)
    }

    fn run_on(
        simulator: &mut Simulator,
        args: &Args,
        encounter: &Encounter,
        settings: Vec<String>,
        options: &Options,
    ) -> Result<Self, Failure> {
        let began = Instant::now();
        let room = encounter.room().to_owned();
        let summary = simulator.simulate(encounter, options);
        let summary =
            summary.map_err(|fault| runner::refusal(&fault, &flags(args, &room, &settings)))?;
        let seconds = began.elapsed().as_secs_f64();
        Ok(Self { room, target: encounter.target(), settings, summary, seconds })
    }

    /// The value that the sweep or search gave to its first or second field.
    pub fn value(&self, axis: usize) -> &str {
        self.settings[axis].split_once('=').map_or("", |(_, value)| value)
    }

    /// "on target", "too hard" or "too easy".
    pub fn standing(&self) -> Option<&'static str> {
        self.target.map(|target| super::targets::standing(self.summary.win_rate(), target))
    }
}

/// The flags that lead to the same fights again.
pub fn flags(args: &Args, room: &str, settings: &[String]) -> String {
    let quoted = |word: &str| {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "._-+=/".contains(c));
        if is_plain { word.into() } else { format!("'{}'", printable(word).replace('\'', r"'\''")) }
    };
    let path = args.path.to_string_lossy();
    let mut words: Vec<String> = (path != ".").then(|| quoted(&path)).into_iter().collect();
    words.push(format!("--room {room}"));
    words.extend((args.policy != "default").then(|| format!("--policy {}", quoted(&args.policy))));
    words.extend(
        args.set.iter().chain(settings).map(|setting| format!("--set {}", quoted(setting))),
    );
    words.join(" ")
}
