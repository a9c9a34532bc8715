//! `varn play`.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use varn_engine::text::counted;
use varn_engine::{Game, Reply, Saves, WithCharacter};

use crate::failure::Failure;
use crate::host::character::CharacterFile;
use crate::host::consoles::Medium;
use crate::host::folder::SAVES;
use crate::host::saves::{AUTOSAVE, SaveFolder};
use crate::host::session::Session;
use crate::host::target::Target;
use crate::host::watch::{self, Signal, Watch};
use crate::host::{interrupt, simulation};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Play as the character in this file, which is written again if they leave alive
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// The same seed and commands give the same game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Reload whenever a file is saved [default at a terminal]
    #[arg(long, overrides_with = "no_watch")]
    watch: bool,
    /// Reload only on /reload
    #[arg(long, overrides_with = "watch")]
    no_watch: bool,
    /// Watch by looking at the files often, for drives that send no events
    #[arg(long, conflicts_with = "no_watch")]
    poll: bool,
    /// Where saves are kept [default: saves/ in the adventure; for a pack, your data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// How to write the game: as text, or as one JSON object for each line of input
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// For screen readers: no status line, paging, colour, wrapping or pictures [env: VARN_PLAIN=1]
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = Target::adventure(&args.path)?;
    let character_file = args.character.as_deref().map(CharacterFile::open).transpose()?;
    let visited =
        WithCharacter(files.clone(), character_file.as_ref().and_then(CharacterFile::character));
    let medium = Medium::choose(args.format == Format::Json, args.plain);
    let is_terminal = medium == Medium::Terminal;
    let (sender, signals) = mpsc::channel();
    // Watching starts before loading, so that no save falls between the two.
    let watches_by_default = is_terminal && !args.no_watch && !files.is_pack();
    let mut watch = match args.watch || watches_by_default {
        _ if args.poll => Some(Watch::polling(files.folder("--poll")?)),
        true => Some(Watch::new(files.folder("--watch")?, sender.clone())),
        false => None,
    };
    let seed = args.seed.unwrap_or_else(simulation::new_seed);
    // A character's file is not watched, so waiting for it to be mended would not end.
    let (mut game, opening) =
        match watch.as_mut().filter(|_| is_terminal && args.character.is_none()) {
            Some(watch) => start_when_valid(&visited, seed, watch, &signals),
            None => start(&visited, seed)?,
        };
    let saves = match (&args.saves, &files) {
        (Some(folder), _) => SaveFolder::at(folder.clone()),
        (None, Target::Folder(folder)) => SaveFolder::at(folder.root.join(SAVES)),
        _ => SaveFolder::for_player(&game)?,
    };
    let has_autosave = saves.list().is_ok_and(|names| names.iter().any(|name| name == AUTOSAVE));
    game.set_saves(saves.clone());

    let mut console = medium.open(&sender);
    if files.is_pack() && is_terminal {
        console.remark("HELP lists the commands.")?;
    } else if !files.is_pack() && (is_terminal || args.seed.is_none()) {
        let watching =
            if watch.is_some() { " Saving a file changes the game at once." } else { "" };
        let warnings = match is_terminal.then(|| varn_engine::check(&files).diagnostics.len()) {
            Some(count) if count > opening.diagnostics.len() => {
                format!(" `varn check` has {}.", counted(count, "warning"))
            }
            _ => String::new(),
        };
        console.remark(&format!(
            "Seed {seed}.{watching} /help is for authors, HELP for players.{warnings}"
        ))?;
    }
    console.show(&game, &opening)?;
    if has_autosave {
        console.remark(
            "RESTORE AUTOSAVE goes on from where you last stopped. If you play this new game instead, that one is kept.",
        )?;
    }
    let mut session = Session::new(game, files, saves, console, sender);
    session.character_file = character_file;
    let played = session.run(watch, &signals);
    interrupt::exit_if_terminating();
    Ok(played?)
}

fn start(files: &WithCharacter<Target>, seed: u64) -> Result<(Game, Reply), Failure> {
    let start = if files.0.is_pack() { Game::for_players } else { Game::new };
    start(files.clone(), seed).map_err(|report| Failure::from_report(&report))
}

/// Shows the errors again after each save, until there are none.
fn start_when_valid(
    files: &WithCharacter<Target>,
    seed: u64,
    watch: &mut Watch,
    signals: &Receiver<Signal>,
) -> (Game, Reply) {
    loop {
        let tried = watch::contents(files);
        if let Ok(started) = start(files, seed) {
            return started;
        }
        output::eprint("The game starts once this is mended and saved. Ctrl-C stops.\n\n");
        interrupt::allow_suspension();
        while watch::contents(files) == tried {
            watch.next(signals);
        }
        interrupt::block_suspension();
    }
}
