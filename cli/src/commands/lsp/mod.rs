//! `varn lsp`: the Language Server Protocol, on standard input and output.

mod answers;
mod capabilities;
mod uri;
mod workspace;

use std::error::Error;
use std::time::{Duration, Instant};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{RegisterCapability, Request as _, Shutdown};
use serde_json::Value;

use crate::failure::Failure;
use workspace::Workspace;

/// Longer than the gap between two keystrokes, and too short to feel like a wait.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// Accepted because editors pass it; there is no other way to talk to the server
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Args) -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    let was_shut_down = serve(&connection)
        .map_err(|error| Failure::Other(format!("the editor broke off: {error}")))?;
    drop(connection);
    threads.join()?;
    if was_shut_down {
        Ok(())
    } else {
        Err(Failure::Other("the editor left without a shutdown".into()))
    }
}

fn serve(connection: &Connection) -> Result<bool, Box<dyn Error>> {
    let (id, client) = connection.initialize_start()?;
    connection.initialize_finish(id, serde_json::to_value(capabilities::of_server())?)?;
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        let id = String::from("watch").into();
        let request =
            Request::new(id, RegisterCapability::METHOD.into(), capabilities::file_watching()?);
        connection.sender.send(request.into())?;
    }
    let mut workspace = Workspace::default();
    let mut check_at = None;
    while let Some(message) = next_message(connection, &mut workspace, &mut check_at)? {
        match message {
            Message::Request(request) if request.method == Shutdown::METHOD => {
                connection.sender.send(Response::new_ok(request.id, ()).into())?;
                return await_exit(connection).map(|()| true);
            }
            Message::Request(request) => {
                connection.sender.send(respond(&mut workspace, request).into())?;
            }
            Message::Notification(note) if note.method == Exit::METHOD => break,
            Message::Notification(note) => {
                if apply_notification(&mut workspace, &note.method, &note.params) {
                    check_at = Some(Instant::now() + PAUSE);
                }
            }
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

/// Publishes the findings first if the edits have paused, so that a burst of them is checked once.
fn next_message(
    connection: &Connection,
    workspace: &mut Workspace,
    check_at: &mut Option<Instant>,
) -> Result<Option<Message>, Box<dyn Error>> {
    // The channel has no buffer, so only waiting shows whether another edit is on its way.
    if let Some(deadline) = *check_at {
        match connection.receiver.recv_deadline(deadline) {
            Err(error) if error.is_timeout() => publish(connection, workspace)?,
            received => return Ok(received.ok()),
        }
    }
    *check_at = None;
    Ok(connection.receiver.recv().ok())
}

fn respond(workspace: &mut Workspace, request: Request) -> Response {
    let Request { id, method, params } = request;
    match answers::answer(workspace, &method, &params) {
        Some(result) => Response::new_ok(id, result),
        None => {
            Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("Varn has no {method}"))
        }
    }
}

fn publish(connection: &Connection, workspace: &mut Workspace) -> Result<(), Box<dyn Error>> {
    for params in answers::changed_diagnostics(workspace) {
        let note = Notification::new(PublishDiagnostics::METHOD.into(), params);
        connection.sender.send(note.into())?;
    }
    Ok(())
}

/// After `shutdown`, the protocol has a server refuse every request.
fn await_exit(connection: &Connection) -> Result<(), Box<dyn Error>> {
    for message in &connection.receiver {
        match message {
            Message::Request(Request { id, .. }) => {
                let why = "the server has been shut down".into();
                let refusal = Response::new_err(id, ErrorCode::InvalidRequest as i32, why);
                connection.sender.send(refusal.into())?;
            }
            Message::Notification(note) if note.method == Exit::METHOD => break,
            _ => {}
        }
    }
    Ok(())
}

/// Returns whether the files may have changed.
fn apply_notification(workspace: &mut Workspace, method: &str, params: &Value) -> bool {
    let uri = uri::of_document(params);
    let changed = params["contentChanges"].as_array().and_then(|changes| changes.last());
    let text = changed.unwrap_or(&params["textDocument"])["text"].as_str();
    match (method, uri, text) {
        (DidOpenTextDocument::METHOD | DidChangeTextDocument::METHOD, Some(uri), Some(text)) => {
            workspace.edit(&uri, text)
        }
        (DidCloseTextDocument::METHOD, Some(uri), _) => workspace.close(&uri),
        (DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD, ..) => workspace.mark_stale(),
        _ => return false,
    }
    true
}
