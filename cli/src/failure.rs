//! How a command fails.

use std::io;

use varn_engine::Report;

use crate::output::{self, Screen};

/// Why a command did not succeed.
pub enum Failure {
    /// The adventure or a test has errors, which have been shown.
    Findings,
    /// The work could not be done.
    Other(String),
    /// The call itself was wrong.
    Usage(String),
    /// Whatever was reading the output has stopped, as `head` does. That is not an error.
    ClosedPipe,
}

impl Failure {
    /// Shows the errors for which an adventure does not load.
    pub fn from_report(report: &Report) -> Self {
        let errors = report.diagnostics.iter().filter(|found| output::is_error(found));
        let errors: Vec<_> = errors.cloned().collect();
        output::eprint(&(Screen::stderr().diagnostics(&errors) + &output::summary(report)));
        Self::Findings
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Other(error.to_string())
        }
    }
}
