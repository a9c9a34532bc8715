//! Applies the repairs that are certain, and changes no other byte.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use super::Project;
use crate::compile::Report;
use crate::diagnostic::Fix;
use crate::source::{Edit, Files, Span, printable};

/// One fix can reveal another mistake: the fields under a broken heading are checked only once it
/// is fixed.
const MAX_PASSES: usize = 100;

/// The result of [`Project::fix`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fixed {
    /// The path and new contents of each file that changes.
    pub files: Vec<(String, Vec<u8>)>,
    /// What each of those files held when it was read. One that holds something else by now has
    /// been edited meanwhile, and storing the new contents would lose that edit.
    pub originals: BTreeMap<String, Vec<u8>>,
    /// A line for each repair, such as ``data/a.toml:3: change `damge` to `damage` ``.
    pub repairs: Vec<String>,
    /// What is left to fix by hand.
    pub report: Report,
}

/// The files with the fixes so far. Each is read only once, so spans stay valid even if the file
/// changes on disk.
struct EditedFiles<'a> {
    stored: &'a dyn Files,
    originals: RefCell<BTreeMap<String, Vec<u8>>>,
    changed: BTreeMap<String, Vec<u8>>,
}

impl Files for EditedFiles<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        self.stored.list()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut originals = self.originals.borrow_mut();
        if let Some(bytes) = self.changed.get(path).or(originals.get(path)) {
            return Ok(bytes.clone());
        }
        let bytes = self.stored.read(path)?;
        originals.insert(path.into(), bytes.clone());
        Ok(bytes)
    }
}

pub fn run(project: Project<'_>) -> Fixed {
    let mut files = EditedFiles {
        stored: project.files,
        originals: RefCell::default(),
        changed: BTreeMap::new(),
    };
    let mut report = Project { files: &files, ..project }.check();
    let mut repairs = Vec::new();
    for _ in 0..MAX_PASSES {
        let already_made = repairs.len();
        let fixes = certain_fixes(&report);
        for in_file in fixes.chunk_by(|a, b| a.span.source.path == b.span.source.path) {
            if files.apply(in_file).is_some() {
                let lines = in_file.iter().map(|fix| format!("{}: {}", fix.span, fix.title));
                repairs.extend(lines.map(|line| printable(&line)));
            }
        }
        if repairs.len() == already_made {
            break;
        }
        report = Project { files: &files, ..project }.check();
    }
    let mut originals = files.originals.into_inner();
    originals.retain(|path, _| files.changed.contains_key(path));
    Fixed { files: files.changed.into_iter().collect(), originals, repairs, report }
}

/// The certain fixes, sorted by file and offset. One that overlaps an earlier one waits for the
/// next pass.
fn certain_fixes(report: &Report) -> Vec<Fix> {
    let mut fixes: Vec<Fix> = report.diagnostics.iter().flat_map(|found| found.fixes()).collect();
    fixes.retain(|fix| fix.is_certain);
    fixes.sort_by(|a, b| a.span.sort_key().cmp(&b.span.sort_key()));
    // Where each span that is already taken ends, by its file and its start.
    let mut taken = BTreeMap::<(String, usize), usize>::new();
    fixes.retain(|fix| {
        let key = |offset: usize| (fix.span.source.path.clone(), offset);
        let overlaps = |span: &Span| {
            let before = taken.range(key(0)..key(span.range().end)).next_back();
            before.is_some_and(|(_, &end)| end > span.range().start)
        };
        let is_free = !fix.spans().any(overlaps);
        if is_free {
            taken.extend(fix.spans().map(|span| (key(span.range().start), span.range().end)));
        }
        is_free
    });
    fixes
}

impl EditedFiles<'_> {
    /// Makes the fixes to one file, unless that would change other bytes too.
    fn apply(&mut self, fixes: &[Fix]) -> Option<()> {
        let source = &fixes.first()?.span.source;
        let mut edits: Vec<Edit> = fixes
            .iter()
            .flat_map(|fix| {
                fix.spans().map(|span| Edit { range: span.range(), text: fix.text.clone() })
            })
            .collect();
        edits.sort_by_key(|edit| edit.range.start);
        let bytes = source.edited_bytes(&self.read(&source.path).ok()?, &edits)?;
        self.changed.insert(source.path.clone(), bytes);
        Some(())
    }
}
