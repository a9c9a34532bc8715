//! `varn lsp`: the Language Server Protocol, on standard input and output.

mod answers;
mod uri;
mod workspace;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::Failure;
use workspace::Workspace;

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

fn serve(connection: &Connection) -> Result<bool, Box<dyn std::error::Error>> {
    let (id, client) = connection.initialize_start()?;
    let server = json!({ "name": "varn", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": server }))?;
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        connection.sender.send(watch_request().into())?;
    }
    let mut workspace = Workspace::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(Request { id, method, params }) => {
                let response = match answers::answer(&mut workspace, &method, &params) {
                    Some(result) => Response::new_ok(id, result),
                    None => Response::new_err(
                        id,
                        ErrorCode::MethodNotFound as i32,
                        format!("Varn has no {method}"),
                    ),
                };
                connection.sender.send(response.into())?;
            }
            Message::Notification(note) if note.method == "exit" => break,
            Message::Notification(note) => take_note(&mut workspace, &note.method, &note.params),
            Message::Response(_) => {}
        }
        // While keystrokes are queued, only the last of them is worth checking.
        if connection.receiver.is_empty() {
            for params in answers::changed_diagnostics(&mut workspace) {
                connection.sender.send(
                    Notification::new("textDocument/publishDiagnostics".into(), params).into(),
                )?;
            }
        }
    }
    Ok(false)
}

fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
        "completionProvider": { "triggerCharacters": [".", "\"", "'", "["] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    })
}

/// A spreadsheet's export arrives without the editor's doing.
fn watch_request() -> Request {
    let options = json!({ "watchers": [{ "globPattern": "**/*.{toml,csv,lua}" }] });
    let registration = json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
    Request::new(
        String::from("watch").into(),
        "client/registerCapability".into(),
        json!({ "registrations": [registration] }),
    )
}

fn take_note(workspace: &mut Workspace, method: &str, params: &Value) {
    let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
    let changed = params["contentChanges"].as_array().and_then(|changes| changes.last());
    let text = changed.unwrap_or(&params["textDocument"])["text"].as_str();
    match (method, text) {
        ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
            workspace.edit(uri, text)
        }
        ("textDocument/didClose", _) => workspace.close(uri),
        ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => workspace.touch(),
        _ => {}
    }
}
