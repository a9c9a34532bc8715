//! The game that a page is playing.

use std::collections::BTreeMap;
use std::io;

use serde_json::to_vec;
use varn_engine::map::GridCache;
use varn_engine::{Character, Game, MemoryFiles, Reply, Report, WithCharacter};

use crate::protocol::{Request, Turn};
use crate::saves::PageSaves;

pub struct Session {
    files: MemoryFiles,
    game: Game,
    saves: PageSaves,
    map: GridCache,
}

/// Returns the answer as JSON. `bytes` are those that follow the request.
pub fn answer(
    session: &mut Option<Session>,
    request: Request,
    bytes: &[u8],
) -> io::Result<Vec<u8>> {
    match (request, &mut *session) {
        (Request::Start { seed }, _) => {
            let (started, opening) =
                Session::start(varn_engine::unpack(bytes)?, None, PageSaves::default(), &seed)?;
            session.insert(started).turn(opening)
        }
        (Request::Replay { path }, _) => replay(&path, bytes),
        (_, None) => Err(io::Error::other("no game has been started")),
        (Request::Command { line, width, saves }, Some(session)) => {
            session.saves.update(saves)?;
            session.game.set_width(width);
            let reply = session.game.command(&line);
            session.turn(reply)
        }
        (Request::Visit { seed, name, bytes }, Some(session)) => {
            let character = Some(Character::new(&name, &bytes));
            match Session::start(session.files.clone(), character, session.saves.clone(), &seed) {
                Ok((started, opening)) => {
                    *session = started;
                    session.turn(opening)
                }
                Err(error) => Ok(to_vec(&error.to_string())?),
            }
        }
        (Request::Map, Some(session)) => Ok(to_vec(session.map.for_player(&session.game))?),
        (Request::Transcript, Some(session)) => Ok(to_vec(&session.game.transcript())?),
    }
}

impl Session {
    fn start(
        files: MemoryFiles,
        character: Option<Character>,
        saves: PageSaves,
        seed: &str,
    ) -> io::Result<(Self, Reply)> {
        let seed = seed.parse().map_err(io::Error::other)?;
        let (mut game, opening) = Game::for_players(WithCharacter(files.clone(), character), seed)
            .map_err(first_error)?;
        game.set_saves(saves.clone());
        Ok((Self { files, game, saves, map: GridCache::default() }, opening))
    }

    fn turn(&mut self, mut reply: Reply) -> io::Result<Vec<u8>> {
        let autosave_failure = self.game.autosave().err().map(|error| error.to_string());
        Ok(to_vec(&Turn {
            frame: self.game.page_frame(&mut reply),
            written: self.saves.take_written(),
            kept: self.game.take_kept_saves(),
            autosave_failure,
            visitor: self.game.character().map(|character| character.file_name().into()),
            survivor: self.game.surviving_character(),
        })?)
    }
}

/// The browser tests compare this build with the native one in this way.
fn replay(path: &str, files: &[u8]) -> io::Result<Vec<u8>> {
    let files: BTreeMap<String, Vec<u8>> = serde_json::from_slice(files)?;
    let replayed = varn_engine::replay_transcript(&MemoryFiles::from_iter(files), path)
        .map_err(first_error)?;
    let differences =
        replayed.differences.iter().map(|it| format!("{}: {}", it.line, it.actual.join("\n")));
    let failures = replayed.failures.iter().map(ToString::to_string);
    Ok(to_vec(&differences.chain(failures).collect::<Vec<_>>())?)
}

fn first_error(report: Report) -> io::Error {
    let first = report.first_error();
    io::Error::other(
        first
            .map(|it| format!("{it} ({}:{}): {}", it.file(), it.line(), it.help()))
            .unwrap_or_default(),
    )
}
