//! The game that a page is playing.

use std::collections::BTreeMap;
use std::io;

use serde_json::to_vec;
use varn_engine::map::GridCache;
use varn_engine::{Game, MemoryFiles, Reply, Report};

use crate::protocol::{Request, Turn};
use crate::saves::PageSaves;

pub struct Session {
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
            let seed = seed.parse().map_err(io::Error::other)?;
            let files = varn_engine::unpack(bytes)?;
            let (mut game, opening) = Game::for_players(files, seed).map_err(first_error)?;
            let saves = PageSaves::default();
            game.set_saves(saves.clone());
            session.insert(Session { game, saves, map: GridCache::default() }).turn(opening)
        }
        (Request::Replay { path }, _) => replay(&path, bytes),
        (_, None) => Err(io::Error::other("no game has been started")),
        (Request::Command { line, width, saves }, Some(session)) => {
            session.saves.update(saves)?;
            session.game.set_width(width);
            let reply = session.game.command(&line);
            session.turn(reply)
        }
        (Request::Map, Some(session)) => Ok(to_vec(session.map.for_player(&session.game))?),
        (Request::Transcript, Some(session)) => Ok(to_vec(&session.game.transcript())?),
    }
}

impl Session {
    fn turn(&mut self, mut reply: Reply) -> io::Result<Vec<u8>> {
        let autosave_failure = self.game.autosave().err().map(|error| error.to_string());
        Ok(to_vec(&Turn {
            frame: self.game.page_frame(&mut reply),
            written: self.saves.take_written(),
            kept: self.game.take_kept_saves(),
            autosave_failure,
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
    let first = report.diagnostics.iter().find(|it| it.severity() == varn_engine::Severity::Error);
    io::Error::other(
        first.map(|it| format!("{it} ({}:{})", it.file(), it.line())).unwrap_or_default(),
    )
}
