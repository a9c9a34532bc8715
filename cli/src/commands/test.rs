//! `varn test`.

use std::path::PathBuf;

use anstyle::AnsiColor;
use similar::{Algorithm, ChangeTag};
use varn_engine::sim::study::TargetCheck;
use varn_engine::sim::{Adventure, Encounter, Route, Simulator};
use varn_engine::text::counted;
use varn_engine::{Difference, Files};

use crate::failure::Failure;
use crate::host::folder::Folder;
use crate::host::{progress, simulation, transcripts};
use crate::output::{self, Screen};

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Accept the new output wherever it differs
    #[arg(long)]
    bless: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let adventure =
        Adventure::load(&folder, &[]).map_err(|report| Failure::from_report(&report))?;
    let paths = transcripts::list(&folder)?;
    if paths.is_empty() {
        output::eprint(
            "There are no transcripts in tests/. `/record NAME` in `varn play` writes one.\n",
        );
    }
    let replays = paths.iter().map(|path| replay(&folder, path, args));
    let mut simulator = Simulator::default();
    let encounters = adventure.encounters();
    let balances = encounters
        .iter()
        .filter_map(|encounter| check_target(&mut simulator, encounter, "default"));
    let routes = Route::with_targets(&adventure);
    let routes = routes.iter().filter_map(|name| check_route(&adventure, &folder, name));
    let mut passed = 0;
    let mut failed = 0;
    for (has_passed, text) in replays.chain(balances).chain(routes) {
        *(if has_passed { &mut passed } else { &mut failed }) += 1;
        output::print(&text)?;
    }
    output::print(&format!("{passed} passed, {failed} failed\n"))?;
    if failed > 0 { Err(Failure::Findings) } else { Ok(()) }
}

fn verdict(colour: AnsiColor, word: &str, subject: impl std::fmt::Display) -> String {
    format!("{} {subject}\n", Screen::stdout().paint(colour.on_default().bold(), word))
}

fn check_route(adventure: &Adventure, folder: &Folder, name: &str) -> Option<(bool, String)> {
    let route = Route::find(adventure, folder, name);
    match route.and_then(|route| Ok((route.encounter(adventure)?, route.policy))) {
        Ok((encounter, policy)) => check_target(
            &mut Simulator::default(),
            &encounter,
            policy.as_deref().unwrap_or("default"),
        ),
        Err(problem) => {
            let headline = verdict(AnsiColor::Red, "FAILED", format!("win_rate of route {name}"));
            Some((false, headline + &Screen::stdout().diagnostics(&[problem])))
        }
    }
}

/// Whether the room or route meets its `win_rate`, and what to say of it.
fn check_target(
    simulator: &mut Simulator,
    encounter: &Encounter,
    policy: &str,
) -> Option<(bool, String)> {
    let check = TargetCheck::run(encounter, |runs| {
        let mut options = simulation::options(policy);
        options.runs = runs;
        progress::with_bar(&options.progress, runs, || simulator.simulate(encounter, &options))
    })?;
    let mut text = match check.has_passed {
        true => verdict(AnsiColor::Green, "ok", &check.headline),
        false => verdict(AnsiColor::Red, "FAILED", &check.headline),
    };
    text.extend(check.notes.iter().map(|note| format!("  {note}\n")));
    Some((check.has_passed, text + &Screen::stdout().diagnostics(check.diagnostic.as_slice())))
}

/// Whether it passes, and what to say of it.
fn replay(folder: &Folder, path: &str, args: &Args) -> (bool, String) {
    let screen = Screen::stdout();
    let verdict = |colour, word| verdict(colour, word, path.escape_debug());
    // Read before the replay, so that an edit made during it is noticed.
    let original = folder.read(path);
    let replayed = match varn_engine::replay_transcript(folder, path) {
        Ok(replayed) => replayed,
        Err(report) => {
            return (
                false,
                verdict(AnsiColor::Red, "FAILED") + &screen.diagnostics(&report.diagnostics),
            );
        }
    };
    let failures = &replayed.failures;
    let differences = &replayed.differences;
    if failures.is_empty() && differences.is_empty() {
        return (true, verdict(AnsiColor::Green, "ok"));
    }
    if failures.is_empty() && args.bless {
        return match original
            .and_then(|original| transcripts::bless(folder, path, &original, &replayed))
        {
            Ok(()) => (true, verdict(AnsiColor::Yellow, "blessed")),
            Err(error) => {
                let why = output::printable(&error.to_string());
                (
                    false,
                    format!("{}  It was not blessed: {why}\n", verdict(AnsiColor::Red, "FAILED")),
                )
            }
        };
    }
    let mut text = verdict(AnsiColor::Red, "FAILED");
    if let [first, later @ ..] = differences.as_slice() {
        text += &diff(screen, path, first);
        if !later.is_empty() {
            text += &format!(
                "  The output of {} differs too.\n",
                counted(later.len(), "later command")
            );
        }
        text += if failures.is_empty() {
            "  If the new output is right, `varn test --bless` accepts it.\n"
        } else {
            "  Nothing is blessed while these fail:\n"
        };
    }
    (false, text + &screen.diagnostics(failures))
}

fn diff(screen: Screen, path: &str, difference: &Difference) -> String {
    let what =
        difference.command.as_ref().map_or("the opening".into(), |command| format!("> {command}"));
    let mut text = format!("  {}:{}: {what}\n", path.escape_debug(), difference.line);
    for (tag, lines) in
        similar::utils::diff_slices(Algorithm::Patience, &difference.expected, &difference.actual)
    {
        let (mark, style) = match tag {
            ChangeTag::Equal => (' ', anstyle::Style::new()),
            ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
            ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
        };
        text.extend(
            lines
                .iter()
                .map(|line| format!("  {}\n", screen.paint(style, &format!("{mark} {line}")))),
        );
    }
    text
}
