//! `varn hall`.
//!
//! The Hall is an adventure like any other. This lists the folder, starts the games and writes the character, so
//! that its scripts need no way out of the sandbox.

mod library;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use varn_engine::hall::{self, Recipient, Request};
use varn_engine::{Character, Files, Game, Reply, Saves, WithCharacter};

use crate::failure::Failure;
use crate::host::character::{CharacterFile, Stored};
use crate::host::consoles::Medium;
use crate::host::saves::{AUTOSAVE, SaveFolder};
use crate::host::session::{Session, Stop};
use crate::host::target::Target;
use crate::host::watch::Signal;
use crate::host::{interrupt, simulation};
use crate::output::display_path;
use library::Library;

const STOCK_HALL: &str = "main-hall";
/// For each fight. That is enough to tell a risk from a certain death, and quick for the largest adventure.
const RUNS: u64 = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds the adventures: folders, packs and disk images
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The character's file, which is made if it does not exist [default: character.toml in DIR]
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// A hall of your own, as a folder or a pack
    #[arg(long, value_name = "PATH")]
    hall: Option<PathBuf>,
    /// The same seed and commands give the same games [default: a new one for each]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For screen readers: no status line, paging, colour, wrapping or pictures [env: VARN_PLAIN=1]
    #[arg(long)]
    plain: bool,
}

struct Hall {
    files: Target,
    library: Library,
    /// The character's file.
    path: PathBuf,
    /// It goes up by one for each game.
    seed: u64,
}

/// A game in the Hall.
struct Visit {
    file: CharacterFile,
    /// The character as they were last written, or as they arrived. A file is not written again for nothing, since
    /// that would lose its comments and outdate the saves of unfinished adventures.
    written: Option<String>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let medium = Medium::choose(false, args.plain);
    let mut hall = Hall {
        files: match &args.hall {
            Some(path) => Target::adventure(path)?,
            None => Target::Pack(varn_examples::files_of(STOCK_HALL).collect()),
        },
        library: Library::list(&args.dir)?,
        path: args.character.clone().unwrap_or_else(|| args.dir.join("character.toml")),
        seed: args.seed.unwrap_or_else(simulation::new_seed),
    };
    let (game, opening, visit) = hall.start()?;
    let (sender, signals) = mpsc::channel();
    let mut session =
        Session::new(game, hall.files.clone(), hall.saves_of(""), medium.open(&sender), sender);
    hall.library.remarks.iter().try_for_each(|remark| session.console.remark(remark))?;
    let played = hall.play(&mut session, &signals, opening, visit);
    let finished = session.finish();
    interrupt::exit_if_terminating();
    played.and(Ok(finished?))
}

impl Hall {
    fn play(
        &mut self,
        session: &mut Session,
        signals: &Receiver<Signal>,
        mut opening: Reply,
        mut visit: Visit,
    ) -> Result<(), Failure> {
        loop {
            session.console.show(&session.game, &opening)?;
            let Some(id) = self.stay(session, signals, &mut visit)? else { return Ok(()) };
            if self.go_on_adventure(session, signals, &id)? == Stop::End {
                return Ok(());
            }
            let game;
            (game, opening, visit) = self.start()?;
            session.switch_to(game, self.files.clone(), self.saves_of(""))?;
        }
    }

    fn next_seed(&mut self) -> u64 {
        let next = self.seed.wrapping_add(1);
        std::mem::replace(&mut self.seed, next)
    }

    /// Each character has their own saves of each adventure, beside their file.
    fn saves_of(&self, id: &str) -> SaveFolder {
        SaveFolder::at(self.path.with_extension("saves").join(id))
    }

    fn is_unfinished(&self, id: &str, character: Option<&Character>) -> bool {
        character.is_some_and(|it| {
            self.saves_of(id).read(AUTOSAVE).is_ok_and(|save| hall::is_save_of(&save, it))
        })
    }

    fn start(&mut self) -> Result<(Game, Reply, Visit), Failure> {
        let file = match self.path.symlink_metadata() {
            Ok(_) => CharacterFile::open(&self.path)?,
            Err(_) => CharacterFile::unwritten(&self.path),
        };
        let character = file.character();
        let mut offers = std::mem::take(&mut self.library.offers);
        offers.iter_mut().for_each(|offer| {
            offer.is_unfinished = self.is_unfinished(&offer.id, character.as_ref())
        });
        self.library.offers = offers;
        let seed = self.next_seed();
        let started = hall::start(
            WithCharacter(self.files.clone(), character.clone()),
            &self.library.offers,
            seed,
        );
        let (game, opening) = started.map_err(|report| Failure::from_report(&report))?;
        let written = character.and_then(|_| hall::character(&game));
        Ok((game, opening, Visit { file, written }))
    }

    /// Plays in the Hall until the player leaves, and gives the id of the adventure if it is for one.
    fn stay(
        &self,
        session: &mut Session,
        signals: &Receiver<Signal>,
        visit: &mut Visit,
    ) -> Result<Option<String>, Failure> {
        let mut is_warned = false;
        loop {
            let stop = session.play(None, signals, |_| true)?;
            let is_stored = self.store(session, visit)?;
            if stop != Stop::Pause || session.game.ending().is_some() {
                if is_stored
                    || is_warned
                    || stop == Stop::End
                    || hall::character(&session.game).is_none()
                {
                    return Ok(None);
                }
                is_warned = true;
                session.console.remark(
                    "Leaving now would lose what has changed. Mend that, and QUIT again.",
                )?;
            }
            // An assessment's handler may ask for another, but not without end.
            for _ in 0..=hall::MOST_ADVENTURES {
                let Some(request) = hall::take_request(&mut session.game) else { break };
                match request {
                    Request::Depart(id) if is_stored => return Ok(Some(id)),
                    Request::Depart(_) => session
                        .console
                        .remark("Nobody sets out until their character has been written.")?,
                    Request::Assess(id, recipient) => {
                        let reply = self.assess(&mut session.game, &id, recipient);
                        session.console.show(&session.game, &reply)?;
                    }
                }
                if interrupt::is_terminating() {
                    return Ok(None);
                }
            }
        }
    }

    fn assess(&self, game: &mut Game, id: &str, recipient: Recipient) -> Reply {
        let character = hall::character(game)
            .map(|text| Character::new(&display_path(&self.path), text.as_bytes()));
        let files = self.library.open(id).map(|files| WithCharacter(files, character));
        let files = files.as_ref().map(|files| files as &dyn Files).map_err(String::as_str);
        let mut options = simulation::options("default");
        options.runs = RUNS;
        hall::assess(game, (id, recipient), files, &options)
    }

    /// Writes the character if they have changed. Returns whether their file now holds them.
    fn store(&self, session: &mut Session, visit: &mut Visit) -> Result<bool, Failure> {
        let Some(text) = hall::character(&session.game) else { return Ok(false) };
        if visit.written.as_ref() == Some(&text) {
            return Ok(true);
        }
        match visit.file.store(visit.file.character().as_ref(), &text) {
            Ok(Some(stored @ Stored::Beside(..))) => Err(Failure::Other(format!(
                "there are now two versions of this character. {} Start the Hall again, with --character and the file that you want.",
                stored.in_words()
            ))),
            Ok(stored) => {
                if let (None, Some(stored)) = (visit.written.replace(text), stored) {
                    session.console.remark(&stored.in_words())?;
                }
                Ok(true)
            }
            Err(error) => {
                session.console.remark(&format!(
                    "{} could not be written: {error}. It is tried again after each command.",
                    display_path(&self.path)
                ))?;
                Ok(false)
            }
        }
    }

    fn go_on_adventure(
        &mut self,
        session: &mut Session,
        signals: &Receiver<Signal>,
        id: &str,
    ) -> Result<Stop, Failure> {
        let file = CharacterFile::open(&self.path)?;
        let seed = self.next_seed();
        let started = self.library.open(id).and_then(|files| {
            let started = Game::for_players(WithCharacter(files.clone(), file.character()), seed);
            Ok((files, started.map_err(|report| hall::first_error(&report))?))
        });
        let (files, (mut game, mut opening)) = match started {
            Ok(started) => started,
            Err(why) => {
                return Ok(session
                    .console
                    .remark(&format!("That adventure cannot be played: {why}."))
                    .map(|()| Stop::Quit)?);
            }
        };
        let saves = self.saves_of(id);
        game.set_saves(saves.clone());
        if self.is_unfinished(id, file.character().as_ref()) {
            let restored = game.command(&format!("restore {AUTOSAVE}"));
            if restored.changed { opening = restored } else { opening.append(restored) }
        }
        session.switch_to(game, files, saves.clone())?;
        session.character_file = Some(file);
        session
            .console
            .remark("QUIT goes back to the Hall. The adventure waits where you leave it.")?;
        session.console.show(&session.game, &opening)?;
        let mut stop = session.play(None, signals, |game| game.ending().is_some())?;
        if stop == Stop::Pause {
            session.console.remark("QUIT goes back to the Hall.")?;
            stop = session.play(None, signals, |_| false)?;
        }
        let is_home = CharacterFile::open(&self.path)?
            .character()
            .is_some_and(|it| Some(it.text()) == session.game.surviving_character().as_deref());
        session.save()?;
        if is_home {
            // If it stayed, the adventure would seem unfinished to a character whom it has not changed.
            let _ = saves.remove(AUTOSAVE);
        }
        Ok(stop)
    }
}
