//! The flags of `varn sim`, and the request that they make.

use std::path::{Path, PathBuf};

use varn_engine::sim::study::{Question, Request};
use varn_engine::sim::{Adventure, Route};
use varn_engine::{Files, MemoryFiles};

use super::steps;
use crate::failure::Failure;
use crate::host::disk::{has_extension, read_bounded};
use crate::host::simulation::{self, MOST_RUNS};

/// A matrix has thousands of fights to measure, so each gets fewer runs.
const MATRIX_RUNS: u64 = 200;
/// Each run of a transcript is a whole game, typed line by line.
const TRANSCRIPT_RUNS: u64 = 1000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").args(["sweep", "solve", "matrix", "weights"]))]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    pub(super) path: PathBuf,
    /// Fight as the character in this file, which is not changed
    #[arg(long, value_name = "FILE")]
    pub(super) character: Option<PathBuf>,
    /// The room whose fight to simulate [default: rank them all]
    #[arg(long, value_name = "ID")]
    room: Option<String>,
    /// How many fights [default: 10000; 1000 along a transcript; 200 with --matrix]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    runs: Option<u64>,
    /// Chooses the fights; the same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads share the work, which changes no result [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Who plays the player: default, charge, kite, hold, wall, careful, or the name of a `tactic.policy`
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// Change a field for these fights only, as in player.hardiness=30; may be repeated
    #[arg(long, value_name = "ID.FIELD=V")]
    pub(super) set: Vec<String>,
    /// Try each value: 8..16, 0.5..1:0.1, 1d4..1d12 or a,b,c; twice for a grid
    #[arg(long, value_name = "ID.FIELD=A..B", conflicts_with = "solve")]
    sweep: Vec<String>,
    /// Find the value whose win rate is nearest to the target
    #[arg(long, value_name = "ID.FIELD=A..B")]
    solve: Option<String>,
    /// The win rate to solve for, as 0.7 or 70% [default: the middle of the room's or route's win_rate]
    #[arg(long, value_name = "RATE", requires = "solve", value_parser = parse_rate)]
    target: Option<f64>,
    /// Fight in a row: rooms as a,b,c, a transcript's path, or the name of a [routes.NAME]
    #[arg(long, value_name = "ROUTE", conflicts_with_all = ["room", "matrix"])]
    route: Option<String>,
    /// Try each weapon against each monster, in --room or the start room
    #[arg(long)]
    matrix: bool,
    /// The weapons of the matrix: ids as a,b,c, or field=value [default: all]
    #[arg(long, value_name = "WHICH", requires = "matrix")]
    weapons: Option<String>,
    /// The monsters of the matrix: ids as a,b,c, or field=value [default: all enemies]
    #[arg(long, value_name = "WHICH", requires = "matrix")]
    monsters: Option<String>,
    /// Find what one more point of each of this record's numbers is worth
    #[arg(long, value_name = "ID")]
    weights: Option<String>,
    /// Say what changed since another folder, a pack or a git revision
    #[arg(long, value_name = "OTHER", conflicts_with_all = ["sweep", "solve", "matrix", "weights", "show", "watch"])]
    pub(super) against: Option<String>,
    /// Fail if a win rate moved by more than this, as 0.05 or 5%
    #[arg(long, value_name = "RATE", requires = "against", value_parser = parse_rate)]
    pub(super) max_shift: Option<f64>,
    /// Narrate the one fight that has this seed
    #[arg(long, value_name = "SEED", conflicts_with_all = ["sweep", "solve", "weights", "watch", "html", "runs", "seed"])]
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
    /// A table for a spreadsheet
    Csv,
    /// A table for a pull request
    Markdown,
}

impl Args {
    pub(super) fn request(
        &self,
        adventure: &Adventure,
        files: &dyn Files,
    ) -> Result<Request, Failure> {
        let route =
            self.route.as_ref().map(|text| find_route(adventure, files, text)).transpose()?;
        let policy =
            self.policy.as_ref().or(route.as_ref().and_then(|route| route.policy.as_ref()));
        let mut options = simulation::options(policy.map_or("default", String::as_str));
        options.runs = self.runs.unwrap_or(match &route {
            Some(route) if route.transcript().is_some() => TRANSCRIPT_RUNS,
            _ if self.matrix => MATRIX_RUNS,
            _ => options.runs,
        });
        options.seed = self.seed;
        options.charts = self.html.is_some();
        options.threads = self.threads.map_or(options.threads, usize::from);

        let mut request = Request::default();
        request.question = self.question();
        request.route = route;
        request.room = self.room.clone();
        request.options = options;
        request.path = self.path.to_string_lossy().into();
        request.clock = simulation::clock;
        Ok(request)
    }

    fn question(&self) -> Question {
        match (&self.solve, &self.weights) {
            (Some(range), _) => Question::Solve { range: range.clone(), target: self.target },
            (_, Some(id)) => Question::Weights(id.clone()),
            _ if self.matrix => {
                Question::Matrix { weapons: self.weapons.clone(), monsters: self.monsters.clone() }
            }
            _ if self.sweep.is_empty() => Question::WinRate,
            _ => Question::Sweep(self.sweep.clone()),
        }
    }
}

/// A transcript is looked for in the adventure, and then from the current folder.
fn find_route(adventure: &Adventure, files: &dyn Files, text: &str) -> Result<Route, Failure> {
    let path = Path::new(text);
    let is_outside =
        has_extension(path, &["transcript"]) && files.read(text).is_err() && path.is_file();
    let route = match is_outside {
        true => {
            Route::find(adventure, &MemoryFiles::from_iter([(text, read_bounded(path)?)]), text)
        }
        false => Route::find(adventure, files, text),
    };
    route.map_err(steps::bad_route)
}

fn parse_rate(text: &str) -> Result<f64, String> {
    let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let rate = digits.trim().parse().ok().map(|number: f64| number / whole);
    rate.filter(|rate| (0.0..=1.0).contains(rate)).ok_or_else(|| {
        "write a share from 0 to 1, such as 0.7, or a percentage, such as 70%".into()
    })
}
