//! Which requests are let in, and who answers each.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};
use varn_engine::studio::{self, Checked, Located};
use varn_engine::{Files, Report};

use super::board::{Board, locked};
use super::edits::Edits;
use super::http::{self, Response};
use super::protocol::{Answer, FilesPart, GameRequest, Part, Request, answer};
use super::studies::Studies;
use super::tests_panel;
use crate::host::folder::Folder;
use crate::host::transcripts;
use crate::host::watch::Signal;
use crate::output::is_error;

const MOST_PROBLEMS: usize = 300;

const PAGE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Varn studio</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="studio.css">
<div id="varn"></div>
<script src="studio.js"></script>
"#;

const HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    // The address holds the secret.
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
];

/// A request for the game's thread, and where to send the answer.
pub type Asked = (GameRequest, Sender<Answer>);

pub struct Server {
    pub folder: Folder,
    pub board: Arc<Board>,
    pub studies: Mutex<Studies>,
    edits: Mutex<Edits>,
    checked: Mutex<Checked>,
    port: u16,
    secret: String,
    signals: Sender<Signal>,
    requests: Sender<Asked>,
    has_game: AtomicBool,
}

impl Server {
    pub fn new(
        folder: &Folder,
        port: u16,
        signals: Sender<Signal>,
        requests: Sender<Asked>,
    ) -> Self {
        let board = Arc::<Board>::default();
        Self {
            folder: folder.clone(),
            studies: Mutex::new(Studies::new(board.clone(), folder.clone())),
            board,
            edits: Mutex::default(),
            checked: Mutex::default(),
            port,
            secret: uuid::Uuid::new_v4().simple().to_string(),
            signals,
            requests,
            has_game: AtomicBool::new(false),
        }
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub fn open_for_play(&self) {
        self.has_game.store(true, Ordering::SeqCst);
    }

    pub fn wake(&self) {
        // Sending only fails once the studio is stopping.
        let _ = self.signals.send(Signal::Wake);
    }

    pub fn post_problems(&self, checked: Checked, is_broken: bool) {
        *locked(&self.checked) = checked.clone();
        let Checked { stamp, diagnostics: mut problems } = checked;
        let errors = problems.iter().filter(|found| is_error(found)).count();
        let warnings = problems.len() - errors;
        problems.sort_by_key(|found| !is_error(found));
        let problems = problems.into_iter().take(MOST_PROBLEMS).map(Located::new).collect();
        self.board.post(&Part::Files(FilesPart { stamp, is_broken, problems, errors, warnings }));
    }

    pub fn answer(&self, request: &mut http::Request) -> Response {
        let mut response = match self.admit(request) {
            Ok(path) => self.route(request, &path),
            Err(reason) => Response::refusal(403, reason),
        };
        response.headers.extend(HEADERS);
        response
    }

    /// Returns the path after the secret.
    fn admit(&self, request: &http::Request) -> Result<String, &'static str> {
        // Another site can point its own name at this machine, but the browser then sends that name.
        let hosts = ["127.0.0.1", "localhost"].map(|name| match self.port {
            80 => name.into(),
            port => format!("{name}:{port}"),
        });
        let host = request.header("host").filter(|host| hosts.iter().any(|own| own == host));
        let host =
            host.ok_or("The studio answers only at the address that `varn studio` printed.")?;
        if request
            .header("origin")
            .is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        {
            return Err("The studio does not answer other sites.");
        }
        let path = request.path.split('?').next().unwrap_or_default().trim_start_matches('/');
        // Digests are compared, so that the time taken tells nothing of the secret.
        let own = path
            .split_once('/')
            .filter(|(secret, _)| Sha256::digest(secret) == Sha256::digest(&self.secret));
        let (_, rest) =
            own.ok_or("Open the whole address that `varn studio` printed. It is new each time.")?;
        Ok(percent_decode_str(rest).decode_utf8_lossy().into())
    }

    fn route(&self, request: &mut http::Request, path: &str) -> Response {
        let built = |media_type, gzipped: &[u8]| {
            let mut response = Response::new(200, media_type, gzipped);
            response.headers.push(("Content-Encoding", "gzip"));
            response
        };
        match (request.method.as_str(), path) {
            ("GET", "") => Response::new(200, "text/html; charset=utf-8", PAGE),
            ("GET", "studio.js") => {
                built("text/javascript; charset=utf-8", varn_web::STUDIO_SCRIPT)
            }
            ("GET", "studio.css") => built("text/css; charset=utf-8", varn_web::STUDIO_STYLE),
            ("POST", "ask") => {
                let asked = request.body().and_then(|body| Ok(serde_json::from_slice(&body)?));
                match asked.map_err(|error| error.to_string()).and_then(|asked| self.ask(asked)) {
                    Ok(json) => Response::new(200, "application/json", json.to_string()),
                    Err(reason) => Response::refusal(400, reason),
                }
            }
            _ => self
                .picture(path)
                .unwrap_or_else(|| Response::refusal(404, "There is no such page.")),
        }
    }

    fn picture(&self, path: &str) -> Option<Response> {
        let path = path.strip_prefix("pictures/")?;
        let media_type = varn_engine::picture_type(path)?;
        self.folder.list().ok()?.iter().find(|own| *own == path)?;
        let mut response = Response::new(200, media_type, self.folder.read(path).ok()?);
        // An SVG file that is opened by itself is a page, and must not be one of the studio's.
        response.headers.push(("Content-Security-Policy", "sandbox"));
        Some(response)
    }

    fn ask(&self, request: Request) -> Answer {
        let folder = &self.folder;
        let studies = || locked(&self.studies);
        match request {
            Request::Update { version, log, entries } => self.board.next(version, log, entries),
            Request::Command { line } => {
                self.require_game()?;
                answer(self.signals.send(Signal::Line(line)).map_err(|_| STOPPING)?)
            }
            Request::Game(request) => {
                let (respond, response) = mpsc::channel();
                self.require_game()?;
                self.requests.send((request, respond)).map_err(|_| STOPPING)?;
                self.wake();
                response.recv().map_err(|_| STOPPING)?
            }
            Request::Sheet { kind, is_whole } => {
                let checked = locked(&self.checked).clone();
                answer(studio::sheet(folder, &kind, is_whole, &checked).map_err(first_problem)?)
            }
            Request::Edit { edit } => self.edit(|edits| edits.make(folder, &edit)),
            Request::UndoEdit => self.edit(|edits| edits.undo(folder)),
            Request::WatchBalance => {
                studies().watch_balance();
                answer(())
            }
            Request::StopBalance => {
                studies().stop_balance();
                answer(())
            }
            Request::Variables { fighters } => {
                let adventure = studies().adventure()?;
                answer(studio::variables(&adventure, &fighters))
            }
            Request::Curve { curve } => answer(studies().draw_curve(curve)?),
            Request::Matrix { weapons, monsters } => {
                answer(studies().fill_matrix(weapons, monsters)?)
            }
            Request::StopStudy => {
                studies().stop_study();
                answer(())
            }
            Request::ListTests => {
                answer(transcripts::list(folder).map_err(|error| error.to_string())?)
            }
            Request::RunTest { path } => answer(tests_panel::run(folder, &path)?),
            Request::Accept { path, stamp } => answer(tests_panel::accept(folder, &path, &stamp)?),
        }
    }

    fn require_game(&self) -> Result<(), &'static str> {
        let has_game = self.has_game.load(Ordering::SeqCst);
        has_game.then_some(()).ok_or("The game starts once the adventure's errors are mended.")
    }

    fn edit(&self, change: impl FnOnce(&mut Edits) -> Result<(), String>) -> Answer {
        let mut edits = locked(&self.edits);
        let changed = change(&mut edits);
        self.board.post(&Part::LastEdit(edits.last()));
        changed?;
        // Where there are no file events, this saves waiting for the next look.
        let _ = self.signals.send(Signal::FilesTouched);
        answer(studio::stamp(&self.folder).map_err(first_problem)?)
    }
}

const STOPPING: &str = "The studio is stopping.";

fn first_problem(report: Report) -> String {
    report.diagnostics.first().map(|found| found.in_words()).unwrap_or_default()
}
