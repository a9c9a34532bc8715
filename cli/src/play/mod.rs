//! `varn play`.

mod piped;
mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use varn_engine::sim::Encounter;
use varn_engine::{Game, Recording, Reply};

use crate::Failure;
use crate::folder::SAVES;
use crate::output::{Screen, counted};
use crate::saves::SaveFolder;
use crate::sim::in_play::Forecast;
use crate::target::Target;
use crate::watch::{Signal, Watch};

/// Nobody types faster than this, and a pipe should not wait for the disk at every turn.
const BETWEEN_AUTOSAVES: Duration = Duration::from_millis(500);
const NOTE: anstyle::Style = anstyle::AnsiColor::Cyan.on_default();

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, or a pack
    #[arg(default_value = ".")]
    path: PathBuf,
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
}

/// Where commands come from and replies go. Each sends what it reads as [`Signal`]s.
trait Console {
    /// Called when the game is ready for another line.
    fn prompt(&mut self, game: &Game);

    /// Called when a reload may have made the waiting prompt untrue.
    fn amend_prompt(&mut self, _: &Game) {}

    /// Called with each line before it is played.
    fn accept(&mut self, line: &str) -> io::Result<()>;

    fn show(&mut self, reply: &Reply) -> io::Result<()>;

    /// Text that is already laid out.
    fn write(&mut self, text: String) -> io::Result<()>;

    /// A word from the program itself, as against the game.
    fn remark(&mut self, text: &str) -> io::Result<()>;
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = Target::adventure(&args.path)?;
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (sender, signals) = mpsc::channel();
    // Watching starts before loading, so that no save falls between the two.
    let watches_unasked = is_terminal && !args.no_watch && !files.is_pack();
    let watch = match args.watch || watches_unasked {
        _ if args.poll => Some(Watch::polling(files.folder("--poll")?)),
        true => Some(Watch::new(files.folder("--watch")?, sender.clone())),
        false => None,
    };
    let (mut game, opening, seed) = start(&files, args)?;
    game.set_saves(match (&args.saves, &files) {
        (Some(folder), _) => SaveFolder::at(folder.clone()),
        (None, Target::Folder(folder)) => SaveFolder::at(folder.root.join(SAVES)),
        _ => SaveFolder::of_player(&game)?,
    });
    let mut console: Box<dyn Console> = if is_terminal {
        Box::new(terminal::Terminal::start(sender)?)
    } else if watch.is_some() {
        Box::new(piped::Piped::reading_aside(sender))
    } else {
        Box::new(piped::Piped::reading_in_turn(sender))
    };
    if files.is_pack() && is_terminal {
        console.remark(
            "HELP lists the commands. RESTORE AUTOSAVE goes on from where you last stopped.",
        )?;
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
    console.show(&opening)?;
    let (forecast, autosaved) = (Forecast::default(), Some((0, Instant::now())));
    let mut session =
        Session { game, files, console, screen: Screen::stdout(), forecast, autosaved };
    let played = session.play(watch, &signals);
    session.autosave(Duration::ZERO)?;
    // The program is ending, and taking a large world apart would only delay that.
    std::mem::forget(session.game);
    Ok(played?)
}

fn start(files: &Target, args: &Args) -> Result<(Game, Reply, u64), Failure> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let start = if files.is_pack() { Game::for_players } else { Game::new };
    let (game, opening) =
        start(files.clone(), seed).map_err(|report| crate::check::refusal(&report))?;
    Ok((game, opening, seed))
}

struct Session {
    game: Game,
    files: Target,
    console: Box<dyn Console>,
    screen: Screen,
    forecast: Forecast,
    /// The turn and time of the last autosave. After one fails, no more are tried.
    autosaved: Option<(u32, Instant)>,
}

impl Session {
    fn play(&mut self, mut watch: Option<Watch>, signals: &Receiver<Signal>) -> io::Result<()> {
        self.console.prompt(&self.game);
        loop {
            let (signal, should_reload) = match &mut watch {
                Some(watch) => watch.next(signals),
                None => (signals.recv().unwrap_or(Signal::EndOfInput), false),
            };
            if should_reload {
                self.reload()?;
            }
            let text = match signal {
                Signal::FilesTouched => continue,
                Signal::EndOfInput => return Ok(()),
                Signal::Line(text) => text,
            };
            // A paste may hold several lines.
            for line in text.trim_end().split(['\n', '\r']) {
                if self.play_line(line)?.quit {
                    return Ok(());
                }
            }
            self.console.prompt(&self.game);
        }
    }

    fn reload(&mut self) -> io::Result<()> {
        let fight = Encounter::at_hand(&self.game);
        let Some(receipt) = self.game.reload() else { return Ok(()) };
        self.console.amend_prompt(&self.game);
        self.console.show(&receipt)?;
        self.show_shift(fight.filter(|_| receipt.reloaded))
    }

    /// Comes after the receipt, which should not wait for it.
    fn show_shift(&mut self, before: Option<Encounter>) -> io::Result<()> {
        match before.and_then(|before| self.forecast.shift(&before, &self.game)) {
            Some(shift) => self.console.write(self.screen.paint(NOTE, &shift) + "\n"),
            None => Ok(()),
        }
    }

    fn play_line(&mut self, line: &str) -> io::Result<Reply> {
        self.console.accept(line)?;
        self.game.set_width(self.screen.width().unwrap_or(80));
        let asks_to_reload = line.trim().eq_ignore_ascii_case("/reload");
        let fight = asks_to_reload.then(|| Encounter::at_hand(&self.game)).flatten();
        let reply = self.game.command(line);
        self.console.show(&reply)?;
        self.show_shift(fight.filter(|_| reply.reloaded))?;
        if let Some(words) = &reply.simulation {
            self.console.write(self.forecast.simulate(&self.game, words))?;
        }
        if let Some(recording) = &reply.recording {
            self.store(recording)?;
        }
        self.autosave(BETWEEN_AUTOSAVES)?;
        Ok(reply)
    }

    /// An earlier transcript may hold assertions that were written by hand, so it is never replaced.
    fn store(&mut self, recording: &Recording) -> io::Result<()> {
        let (Target::Folder(folder), name) = (&self.files, &recording.path) else { return Ok(()) };
        let remark =
            match (!folder.has(name)).then(|| folder.write(name, recording.text.as_bytes())) {
                Some(Ok(())) => format!("Recorded {name}. `varn test` replays it."),
                Some(Err(error)) => format!("{name} could not be written: {error}."),
                None => format!("{name} already exists. Choose another name, or delete it first."),
            };
        self.console.remark(&remark)
    }

    fn autosave(&mut self, no_sooner_than: Duration) -> io::Result<()> {
        if !self
            .autosaved
            .is_some_and(|(turn, at)| turn != self.game.turn() && at.elapsed() >= no_sooner_than)
        {
            return Ok(());
        }
        let saved = self.game.autosave();
        self.autosaved = saved.is_ok().then(|| (self.game.turn(), Instant::now()));
        saved.or_else(|error| {
            // A save that is past its limit fits no folder.
            let advice = if error.kind() == io::ErrorKind::Other {
                ""
            } else {
                " --saves chooses another folder."
            };
            self.console.remark(&format!("Autosave is off, since it failed: {error}.{advice}"))
        })
    }
}
