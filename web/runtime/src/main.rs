//! The engine as a program for a browser's worker, which calls `main` once for each request.
//!
//! Standard input holds a line of JSON and then any bytes. The answer is JSON on standard output, and a
//! failure is text on standard error. That way nothing has to be exported, which would take `unsafe`.

mod protocol;
mod saves;
mod session;

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use session::Session;

thread_local!(static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) });

fn main() -> ExitCode {
    serve().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn serve() -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let request = serde_json::from_slice(parts.next().unwrap_or_default())?;
    let bytes = parts.next().unwrap_or_default();
    let answer = SESSION.with_borrow_mut(|session| session::answer(session, request, bytes))?;
    io::stdout().write_all(&answer)?;
    io::stdout().flush()
}
