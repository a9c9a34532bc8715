//! Why a study has no findings.

use std::fmt;

use super::wording::{printable, script_failure};
use crate::compile::Report;
use crate::diagnostic::Diagnostic;
use crate::sim::Fault;

/// Why a study has no findings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong. It names the parts of a request by their flags in `varn sim`.
    pub message: String,
    /// The mistakes behind it, if it has any with a place in a file or an override.
    pub diagnostics: Vec<Diagnostic>,
    /// The seed of the fight in which a script failed. With none, the request cannot be met.
    pub seed: Option<u64>,
}

impl Error {
    pub(super) fn bad_request(message: impl Into<String>) -> Self {
        Self { message: message.into(), diagnostics: Vec::new(), seed: None }
    }

    /// The adventure does not load with the values that a sweep or a search has set.
    pub(super) fn bad_settings(settings: &[String], report: Report) -> Self {
        let values = printable(&settings.join(", "));
        let message = format!("the adventure does not load with this value: {values}");
        Self { message, diagnostics: report.diagnostics, seed: None }
    }

    /// `arguments` are those with which `varn sim` runs the same fights.
    pub(super) fn from_fault(fault: Fault, arguments: &str) -> Self {
        match fault.seed {
            Some(seed) => Self {
                message: script_failure(seed, arguments),
                diagnostics: vec![fault.diagnostic],
                seed: Some(seed),
            },
            None => fault.diagnostic.into(),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::bad_request(diagnostic.in_words())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
