//! Running one of the adventure's tests, and accepting its new output.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use varn_engine::studio::Located;
use varn_engine::{Files, Replayed};

use super::protocol::{TestDifference, TestResult};
use crate::host::folder::Folder;
use crate::host::transcripts;
use crate::output::is_error;

const MOST_SHOWN: usize = 200;

/// The contents of a test. No other file is given out.
pub fn read(folder: &Folder, path: &str) -> Result<Vec<u8>, String> {
    let is_test = transcripts::list(folder).is_ok_and(|paths| paths.iter().any(|own| own == path));
    let contents =
        is_test.then(|| folder.read(path)).ok_or_else(|| format!("There is no test {path}."))?;
    contents.map_err(|error| format!("{path} cannot be read: {error}."))
}

pub fn run(folder: &Folder, path: &str) -> Result<TestResult, String> {
    read(folder, path)?;
    let (differences, failures, stamp) = match varn_engine::replay_transcript(folder, path) {
        Ok(replayed) => {
            let stamp = stamp(&replayed);
            (replayed.differences, replayed.failures, stamp)
        }
        Err(report) => (Vec::new(), report.diagnostics, String::new()),
    };
    let differences = differences.into_iter().take(MOST_SHOWN).map(|it| TestDifference {
        line: it.line,
        command: it.command,
        expected: it.expected,
        actual: it.actual,
    });
    let failures = failures.into_iter().filter(is_error).take(MOST_SHOWN).map(Located::new);
    Ok(TestResult {
        path: path.into(),
        differences: differences.collect(),
        failures: failures.collect(),
        stamp,
    })
}

/// Only the output that the author has seen is accepted.
pub fn accept(folder: &Folder, path: &str, seen: &str) -> Result<(), String> {
    let original = read(folder, path)?;
    let replayed = varn_engine::replay_transcript(folder, path).ok();
    let replayed = replayed.filter(|it| it.failures.is_empty() && stamp(it) == seen);
    let replayed = replayed.ok_or("The result has changed since. Run the tests again.")?;
    transcripts::bless(folder, path, &original, &replayed)
        .map_err(|error| format!("{path} was not written: {error}."))
}

fn stamp(replayed: &Replayed) -> String {
    BASE64_STANDARD.encode(Sha256::digest(&replayed.blessed))
}
