//! The flags of `varn sim`, and the request that they make.

use std::path::PathBuf;

use varn_engine::sim::Options;
use varn_engine::sim::study::{Question, Request};

use crate::host::simulation::{self, MOST_RUNS};

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    pub(super) path: PathBuf,
    /// The room whose fight to simulate [default: rank them all]
    #[arg(long, value_name = "ID")]
    room: Option<String>,
    /// How many fights
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    runs: u64,
    /// Chooses the fights; the same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads share the work, which changes no result [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Who plays the player: default, charge, kite, hold, wall, or the name of a `tactic.policy`
    #[arg(long, value_name = "NAME", default_value = "default")]
    policy: String,
    /// Change a field for these fights only, as in player.hardiness=30; may be repeated
    #[arg(long, value_name = "ID.FIELD=V")]
    pub(super) set: Vec<String>,
    /// Try each value: 8..16, 0.5..1:0.1, 1d4..1d12 or a,b,c; twice for a grid
    #[arg(long, value_name = "ID.FIELD=A..B", conflicts_with = "solve")]
    sweep: Vec<String>,
    /// Find the value whose win rate is nearest to the target
    #[arg(long, value_name = "ID.FIELD=A..B")]
    solve: Option<String>,
    /// The win rate to solve for, as 0.7 or 70% [default: the middle of the room's win_rate]
    #[arg(long, value_name = "RATE", requires = "solve", value_parser = parse_rate)]
    target: Option<f64>,
    /// Narrate the one fight that has this seed
    #[arg(long, value_name = "SEED", conflicts_with_all = ["sweep", "solve", "watch", "html", "runs", "seed"])]
    pub(super) show: Option<u64>,
    /// Fight the same seeds again whenever a file is saved, and say what changed
    #[arg(long)]
    pub(super) watch: bool,
    /// Also write a page of charts, which needs no other file
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Tables and bars
    #[default]
    Human,
    /// One object on one line
    Json,
}

impl Args {
    pub(super) fn request(&self) -> Request {
        let mut request = Request::default();
        request.question = match &self.solve {
            Some(range) => Question::Solve { range: range.clone(), target: self.target },
            None if self.sweep.is_empty() => Question::WinRate,
            None => Question::Sweep(self.sweep.clone()),
        };
        request.room = self.room.clone();
        request.options = self.options();
        request.path = self.path.to_string_lossy().into();
        request.clock = simulation::clock;
        request
    }

    pub(super) fn options(&self) -> Options {
        let mut options = simulation::options(&self.policy);
        options.runs = self.runs;
        options.seed = self.seed;
        options.charts = self.html.is_some();
        options.threads = self.threads.map_or(options.threads, usize::from);
        options
    }
}

fn parse_rate(text: &str) -> Result<f64, String> {
    let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let rate = digits.trim().parse().ok().map(|number: f64| number / whole);
    rate.filter(|rate| (0.0..=1.0).contains(rate)).ok_or_else(|| {
        "write a share from 0 to 1, such as 0.7, or a percentage, such as 70%".into()
    })
}
