//! `varn explore`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use varn_engine::explore::{
    Exploration, Obstacle, Options, Playthrough, Progress, ScriptError, explore,
};
use varn_engine::sim::Memory;
use varn_engine::text::counted;
use varn_engine::{Files, WithCharacter};

use crate::failure::Failure;
use crate::host::folder::Folder;
use crate::host::target::Target;
use crate::host::{character, interrupt};
use crate::output::{self, Screen};

/// A longer list of rooms is cut short, except in JSON.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Explore as the character in this file, which is not changed
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// Fixes the dice and the explorer's choices
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// The most commands to try in the search
    #[arg(long, value_name = "N", default_value_t = Options::default().steps, value_parser = parse_steps)]
    steps: u64,
    /// Write the win and each error to tests/ as a transcript
    #[arg(long)]
    save: bool,
    /// How to show what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The walkthrough, the errors and what was missed
    #[default]
    Human,
    /// One object on one line
    Json,
}

fn parse_steps(typed: &str) -> Result<u64, &'static str> {
    typed.parse().ok().filter(|&steps| steps > 0).ok_or("use a whole number from 1, such as 50000")
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = Target::adventure(&args.path)?;
    let folder = args.save.then(|| files.folder("--save")).transpose()?;
    let character = character::read(args.character.as_deref())?;
    let found = explore_with_progress(&WithCharacter(files.clone(), character), args)?;
    let shown = output::print(&match args.format {
        Format::Human => describe(&found, args.seed),
        Format::Json => format!("{}\n", to_json(&found, args.seed)),
    });
    if let Some(memory) = &found.memory {
        let slow = "so going back meant playing again from the start, and less was explored.";
        output::eprint(&format!("warning: {}\n", memory.explain(slow)));
    }
    if !found.is_repeatable {
        output::eprint(
            "warning: some of what the explorer met did not happen again in a new game, and is left out.\n",
        );
    }
    if let Some(folder) = folder {
        save(folder, &found)?;
    }
    interrupt::exit_if_requested();
    if found.errors.is_empty() { Ok(shown?) } else { Err(Failure::Findings) }
}

/// Explores behind a progress bar. Ctrl-C ends the search, and a second one the program.
fn explore_with_progress(files: &dyn Files, args: &Args) -> Result<Exploration, Failure> {
    let style = ProgressStyle::with_template("{bar:20} {wide_msg}");
    let bar =
        ProgressBar::new(args.steps).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let mut options = Options::default();
    options.seed = args.seed;
    options.steps = args.steps;
    let report = |progress: &Progress| {
        bar.set_message(progress_message(progress));
        bar.set_position(if progress.is_shortening { args.steps } else { progress.steps });
        if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let found = interrupt::deferred(|| explore(files, &options, report));
    bar.finish_and_clear();
    found.map_err(|report| Failure::from_report(&report))
}

fn progress_message(progress: &Progress) -> String {
    format!(
        "{}: {} of {}, {}, {}",
        if progress.is_shortening { "Shortening" } else { "Exploring" },
        progress.rooms_reached,
        counted(progress.rooms, "room"),
        if progress.won { "won" } else { "no win yet" },
        counted(progress.errors, "error")
    )
}

fn describe(found: &Exploration, seed: u64) -> String {
    let screen = Screen::stdout();
    let section = |heading: &str, lines: Vec<String>| {
        let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
        format!("{}\n{body}\n", screen.paint(Style::new().bold(), heading))
    };
    let replay = |what: &str, played: &Playthrough| match played.commands.len() {
        0 => format!("{what} as the game opens.\n\n"),
        count => section(
            &format!("{what} in {}, with `varn play --seed {seed}`:", counted(count, "command")),
            played.commands.clone(),
        ),
    };
    let mut text = found.win.iter().map(|win| replay("Won", win)).collect::<String>();
    if !found.rooms_not_reached.is_empty() {
        text += &section("Rooms never reached:", rooms_not_reached(found));
    }
    if !found.handlers_not_run.is_empty() {
        let handlers = found.handlers_not_run.iter();
        let lines =
            handlers.map(|handler| format!("{}:{}: {}", handler.file, handler.line, handler.name));
        text += &section("Handlers never run:", lines.collect());
    }
    for error in &found.errors {
        text += &screen.diagnostics(std::slice::from_ref(&error.diagnostic));
        text += &match &error.playthrough {
            Some(played) => replay("It happens", played),
            None => "It did not happen again in a new game.\n\n".into(),
        };
    }
    text + &summary(found, screen)
}

/// Those with an obstacle of their own come first, since the rest follow from them.
fn rooms_not_reached(found: &Exploration) -> Vec<String> {
    let mut rooms: Vec<_> = found.rooms_not_reached.iter().collect();
    rooms.sort_by_key(|room| {
        (room.obstacle == Obstacle::Beyond, room.obstacle == Obstacle::NoWayIn)
    });
    let listed = rooms.iter().take(MOST_LISTED).map(|room| format!("{}: {}", room.id, room.reason));
    let rest = rooms.len().checked_sub(MOST_LISTED).filter(|&rest| rest > 0);
    listed.chain(rest.map(|rest| format!("and {rest} more, which `--format json` lists"))).collect()
}

fn summary(found: &Exploration, screen: Screen) -> String {
    let verdict = match found.win {
        Some(_) => screen.paint(AnsiColor::Green.on_default().bold(), "won"),
        None => screen.paint(AnsiColor::Yellow.on_default().bold(), "no win found"),
    };
    let mut text = format!(
        "{} {}: {verdict}, {} of {} reached, {} of {} run, {}.\n",
        if found.was_interrupted { "Interrupted after" } else { "After" },
        counted(found.steps as usize, "step"),
        found.rooms_reached,
        counted(found.rooms_reached + found.rooms_not_reached.len(), "room"),
        found.handlers_run,
        counted(found.handlers_run + found.handlers_not_run.len(), "handler"),
        counted(found.errors.len(), "script error"),
    );
    if found.win.is_none() {
        text += "There may still be one. Try more `--steps`, or another `--seed`.\n";
    }
    text
}

fn to_json(found: &Exploration, seed: u64) -> serde_json::Value {
    let error = |ScriptError { diagnostic, playthrough, .. }: &ScriptError| {
        let mut error = json!(diagnostic);
        error["commands"] = json!(playthrough.as_ref().map(|played| &played.commands));
        error
    };
    let rooms = found.rooms_not_reached.iter();
    let rooms =
        rooms.map(|it| json!({ "id": it.id, "obstacle": it.obstacle, "reason": it.reason }));
    let handlers = found.handlers_not_run.iter();
    let handlers = handlers.map(|it| json!({ "name": it.name, "file": it.file, "line": it.line }));
    json!({
        "won": found.win.is_some(),
        "seed": seed,
        "steps": found.steps,
        "walkthrough": found.win.as_ref().map_or(&[][..], |win| &win.commands),
        "rooms": found.rooms_reached + found.rooms_not_reached.len(),
        "rooms_reached": found.rooms_reached,
        "rooms_not_reached": rooms.collect::<Vec<_>>(),
        "handlers": found.handlers_run + found.handlers_not_run.len(),
        "handlers_run": found.handlers_run,
        "handlers_not_run": handlers.collect::<Vec<_>>(),
        "errors": found.errors.iter().map(error).collect::<Vec<_>>(),
        "repeatable": found.is_repeatable,
        "memory": found.memory.as_ref().map(Memory::to_json),
        "interrupted": found.was_interrupted,
    })
}

fn save(folder: &Folder, found: &Exploration) -> Result<(), Failure> {
    let errors = found.errors.iter().filter_map(|error| error.playthrough.as_ref());
    let all = found.win.iter().map(|win| ("win", win)).chain(errors.map(|it| ("error", it)));
    let all: Vec<_> = all.collect();
    if all.is_empty() {
        output::eprint("There is no win or error to save.\n");
    }
    all.into_iter()
        .try_for_each(|(kind, played)| write_transcript(folder, kind, &played.transcript))
}

/// Takes the first free name, since an author may have edited what an earlier run wrote.
fn write_transcript(folder: &Folder, kind: &str, transcript: &str) -> Result<(), Failure> {
    for number in 1.. {
        let path = format!("tests/explore-{kind}-{number}.transcript");
        if !folder.has(&path) {
            folder
                .write(&path, transcript.as_bytes())
                .map_err(|error| Failure::Other(format!("{path} could not be written: {error}")))?;
            output::eprint(&format!("Wrote {path}.\n"));
            break;
        }
        if folder.read(&path).is_ok_and(|old| old == transcript.as_bytes()) {
            output::eprint(&format!("{path} has this {kind} already.\n"));
            break;
        }
    }
    Ok(())
}
