//! `varn sim`, and the simulations that `varn play` and `varn test` ask for.

mod findings;
mod html;
pub mod in_play;
pub mod json;
mod range;
mod runner;
mod search;
pub mod table;
pub mod targets;
mod text;
mod watching;

use std::path::PathBuf;

use varn_engine::sim::{Adventure, Encounter, Options, Verdict};
use varn_engine::{Files, Report};

use crate::Failure;
use crate::interrupt;
use crate::output::printable;
use crate::output::{self, Screen, counted};
use crate::target::Target;
use findings::Findings;

const MOST_RUNS: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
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
    set: Vec<String>,
    /// Try each value: 8..16, 0.5..1:0.1, 1d4..1d12 or a,b,c; twice for a grid
    #[arg(long, value_name = "ID.FIELD=A..B", conflicts_with = "solve")]
    sweep: Vec<String>,
    /// Find the value whose win rate is nearest to the target
    #[arg(long, value_name = "ID.FIELD=A..B")]
    solve: Option<String>,
    /// The win rate to solve for, as 0.7 or 70% [default: the middle of the room's win_rate]
    #[arg(long, value_name = "RATE", requires = "solve", value_parser = range::parse_rate)]
    target: Option<f64>,
    /// Narrate the one fight that has this seed
    #[arg(long, value_name = "SEED", conflicts_with_all = ["sweep", "solve", "watch", "html", "runs", "seed"])]
    show: Option<u64>,
    /// Fight the same seeds again whenever a file is saved, and say what changed
    #[arg(long)]
    watch: bool,
    /// Also write a page of charts, which needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Tables and bars
    #[default]
    Human,
    /// One object on one line
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = Target::adventure(&args.path)?;
    if let Some(seed) = args.show {
        return show(args, &args.load(&files)?, seed);
    }
    if let Some(path) = &args.html {
        // Better now than after a long run.
        html::PAGE.check(path)?;
    }
    if args.watch {
        return watching::watch(args, files.folder("--watch")?);
    }
    let findings = Findings::gather(args, &args.load(&files)?)?;
    args.print(&findings)?;
    args.write_page(&findings)?;
    interrupt::leave_if_it_came();
    Ok(())
}

fn show(args: &Args, adventure: &Adventure, seed: u64) -> Result<(), Failure> {
    let told = args.only_encounter(adventure, "--show")?.narrate(&args.policy, seed);
    let told = told.map_err(|fault| runner::refusal(&fault, ""))?;
    let rounds = counted(told.rounds as usize, "round");
    let ending = match &told.verdict {
        Ok(Verdict::Win) if told.rounds == 0 => "there was no enemy to fight".into(),
        Ok(Verdict::Win) => format!("a win in {rounds}"),
        Ok(Verdict::Loss) => format!("a loss in {rounds}"),
        Ok(_) => format!("a stalemate after {rounds}"),
        Err(_) => "a script failed".into(),
    };
    output::print(&match args.format {
        Format::Human => {
            format!("{}\nSeed {seed}: {ending}.\n", Screen::stdout().lines(&told.lines))
        }
        Format::Json => format!("{}\n", json::narration(seed, &told)),
    })?;
    told.verdict.map(drop).map_err(|fault| {
        output::complain(&Screen::stderr().diagnostics(&[fault]));
        Failure::Findings
    })
}

impl Args {
    fn load(&self, files: &dyn Files) -> Result<Adventure, Failure> {
        let overrides: Vec<&str> = self.set.iter().map(String::as_str).collect();
        Adventure::load(files, &overrides).map_err(|report| {
            let is_sound_alone = !overrides.is_empty() && Adventure::load(files, &[]).is_ok();
            if is_sound_alone { misfit(&report, "--set") } else { crate::check::refusal(&report) }
        })
    }

    fn options(&self) -> Options {
        let mut options = runner::options(self.runs, &self.policy);
        (options.seed, options.charts) = (self.seed, self.html.is_some());
        options.threads = self.threads.map_or(options.threads, usize::from);
        options
    }

    /// The room that was named, or else the adventure's only encounter.
    fn only_encounter(&self, adventure: &Adventure, flag: &str) -> Result<Encounter, Failure> {
        if let Some(room) = &self.room {
            return encounter_in(adventure, room);
        }
        let mut all = adventure.encounters();
        if all.len() == 1 {
            return Ok(all.remove(0));
        }
        Err(Failure::Usage(format!(
            "{flag} needs --room; `varn sim` alone lists the rooms with fights"
        )))
    }

    fn print(&self, findings: &Findings) -> std::io::Result<()> {
        output::print(&match self.format {
            Format::Human => text::report(findings, self),
            Format::Json => format!("{}\n", json::report(findings, self)),
        })
    }

    fn write_page(&self, findings: &Findings) -> Result<(), Failure> {
        self.html
            .as_ref()
            .map_or(Ok(()), |path| html::PAGE.write_and_tell(path, &html::page(findings, self)))
    }
}

fn encounter_in(adventure: &Adventure, room: &str) -> Result<Encounter, Failure> {
    adventure
        .encounter(room)
        .map_err(|unknown| Failure::Usage(format!("{unknown}: {}", unknown.help())))
}

/// Shows why values from the command line do not fit an adventure that is sound without them.
fn misfit(report: &Report, what: &str) -> Failure {
    output::complain(&Screen::stderr().diagnostics(&report.diagnostics));
    Failure::Usage(format!("the adventure does not load with this {}", printable(what)))
}
