//! `varn sim`.

mod against;
mod args;
mod steps;
mod watching;

use varn_engine::sim::Verdict;
use varn_engine::text::counted;

use crate::failure::Failure;
use crate::host::interrupt;
use crate::host::target::Target;
use crate::output::{self, Screen};
pub use args::Args;
use args::Format;

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = Target::adventure(&args.path)?;
    if let Some(seed) = args.show {
        return show(args, &files, seed);
    }
    if let Some(path) = &args.html {
        // The path is checked first, so that a long run is not wasted.
        steps::PAGE.check(path)?;
    }
    if args.watch {
        return watching::watch(args, files.folder("--watch")?);
    }
    if let Some(other) = &args.against {
        return against::compare(args, &files, other);
    }
    let (findings, request) = steps::study(args, &files)?;
    steps::print(args, &findings, &request)?;
    steps::write_page(args, &findings)?;
    interrupt::exit_if_requested();
    Ok(())
}

fn show(args: &Args, files: &Target, seed: u64) -> Result<(), Failure> {
    if matches!(args.format, Format::Csv | Format::Markdown) {
        return Err(Failure::Usage("--show makes no table; use --format human or json".into()));
    }
    let adventure = steps::load(args, files)?;
    let narration =
        args.request(&adventure, files)?.narrate(&adventure, seed).map_err(steps::failure)?;
    let rounds = counted(narration.rounds as usize, "round");
    let ending = match &narration.verdict {
        Ok(Verdict::Win) if narration.rounds == 0 => "there was no enemy to fight".into(),
        Ok(Verdict::Win) => format!("a win in {rounds}"),
        Ok(Verdict::Loss) => format!("a loss in {rounds}"),
        Ok(_) if narration.strayed_at.is_some() => {
            format!("it left the transcript at line {}", narration.strayed_at.unwrap_or(0))
        }
        Ok(_) => format!("a stalemate after {rounds}"),
        Err(_) => "a script failed".into(),
    };
    output::print(&match args.format {
        Format::Json => format!("{}\n", narration.to_json(seed)),
        _ => format!("{}\nSeed {seed}: {ending}.\n", Screen::stdout().lines(&narration.lines)),
    })?;
    narration.verdict.map(drop).map_err(|fault| {
        output::eprint(&Screen::stderr().diagnostics(&[fault]));
        Failure::Findings
    })
}
