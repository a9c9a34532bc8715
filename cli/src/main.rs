//! The `varn` command: arguments, the terminal, the watcher and reports.

// Each module uses only those before it. `tests/cli/architecture.rs` holds this order.
mod output;

mod failure;

mod host;

mod commands;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use failure::Failure;

fn main() -> ExitCode {
    let (status, message) = match Command::parse().run() {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Findings) => return ExitCode::FAILURE,
        Err(Failure::Other(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    output::eprint(&format!(
        "error: {}\n",
        message.replace(|c: char| c.is_control() && c != '\n', "?")
    ));
    ExitCode::from(status)
}
