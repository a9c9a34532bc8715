//! Applies the repairs that are certain, and changes no other byte.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use super::Project;
use crate::compile::Report;
use crate::source::{Encoding, Files};

/// One repair can uncover another, as a mended heading does the fields under it.
const MOST_PASSES: usize = 100;

/// What [`Project::fix`] came to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fixed {
    /// The path and new contents of each file that changes.
    pub files: Vec<(String, Vec<u8>)>,
    /// A line for each repair, such as ``data/a.toml:3: change `damge` to `damage` ``.
    pub repairs: Vec<String>,
    /// What is left to mend by hand.
    pub report: Report,
}

struct Edited<'a> {
    stored: &'a dyn Files,
    changed: BTreeMap<String, Vec<u8>>,
}

impl Files for Edited<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        self.stored.list()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.changed.get(path).map_or_else(|| self.stored.read(path), |bytes| Ok(bytes.clone()))
    }
}

pub fn run(project: Project<'_>) -> Fixed {
    let mut files = Edited { stored: project.files, changed: BTreeMap::new() };
    let (mut report, mut repairs) = (project.check(), Vec::new());
    for _ in 0..MOST_PASSES {
        let mut edits = BTreeMap::<String, Vec<(Range<usize>, String)>>::new();
        for fix in
            report.diagnostics.iter().flat_map(|found| found.fixes()).filter(|fix| fix.is_certain)
        {
            repairs.push(crate::source::printable(&format!("{}: {}", fix.span, fix.title)));
            for span in fix.spans() {
                edits
                    .entry(span.source.path.clone())
                    .or_default()
                    .push((span.range(), fix.text.clone()));
            }
        }
        if edits.is_empty() {
            break;
        }
        for (path, edits) in edits {
            let Ok(bytes) = files.read(&path) else { continue };
            files.changed.insert(path.clone(), spliced(&path, &bytes, edits));
        }
        report = Project { files: &files, ..project }.check();
    }
    Fixed { files: files.changed.into_iter().collect(), repairs, report }
}

/// The edits are placed in the text as loading sees it, so the file's own encoding, mark and line
/// endings are kept around them.
fn spliced(path: &str, bytes: &[u8], mut edits: Vec<(Range<usize>, String)>) -> Vec<u8> {
    let encoding = Encoding::of(path, bytes);
    let raw = encoding.decode(bytes).0;
    let body = raw.trim_start_matches('\u{FEFF}');
    let dropped: Vec<usize> =
        body.match_indices("\r\n").enumerate().map(|(before, (at, _))| at - before).collect();
    let place =
        |at: usize| raw.len() - body.len() + at + dropped.partition_point(|&lost| lost < at);
    edits.sort_by_key(|(range, _)| range.start);
    let (mut text, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        // One that overlaps the last is found again by the next pass.
        if let Some(kept) = raw.get(done..place(range.start)) {
            text += kept;
            text += &replacement;
            done = place(range.end);
        }
    }
    encoding.encode(&(text + raw.get(done..).unwrap_or_default()))
}
