//! An adventure as one file: a zip archive whose first entry gives the format's version.

use std::collections::BTreeSet;
use std::io::{self, Read};

use crate::compile::{Report, check};
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::source::{
    Files, MemoryFiles, Span, archive, has_extension, is_half_saved, is_hidden, printable,
};

const FORMAT: u32 = 1;
/// The entry that holds the version. It is a hidden name, so no adventure's file can clash with it.
const VERSION_ENTRY: &str = ".varn-pack";
const DAMAGED: &str = "it is damaged, or is not a Varn pack";

const MAX_PATH_LENGTH: usize = 240;

/// Checks an adventure and gives it as one file, the same bytes for the same files.
///
/// Tests, saves, other packs and hidden files are left out.
pub fn pack(files: &dyn Files) -> Result<Vec<u8>, Report> {
    let all = files.list().map_err(crate::compile::unreadable)?;
    let (paths, left_out): (Vec<_>, Vec<_>) = all.into_iter().partition(|path| is_packed(path));
    let contents = read_all(files, paths)?;
    // Only the packed files are checked, so that a script which requires one under tests/ fails
    // here. Transcripts keep their names, which routes may refer to.
    let transcripts = left_out.into_iter().filter(|path| has_extension(path, "transcript"));
    let checked = contents.iter().cloned().chain(transcripts.map(|path| (path, Vec::new())));
    let report = check(&MemoryFiles::from_iter(checked));
    if report.errors() > 0 {
        return Err(report);
    }
    write_archive(&contents)
}

/// Packs all of these files, whatever is in them.
pub(crate) fn pack_unchecked(files: &dyn Files) -> Result<Vec<u8>, Report> {
    write_archive(&read_all(files, files.list().map_err(crate::compile::unreadable)?)?)
}

fn refusal(path: &str, problem: Problem, why: String, help: &str) -> Report {
    let message = format!("{path} cannot be packed: {why}");
    Report::of(Diagnostic::new(problem, message, help).at(&Span::in_file(path)))
}

fn read_all(files: &dyn Files, mut paths: Vec<String>) -> Result<Vec<(String, Vec<u8>)>, Report> {
    paths.sort();
    let mut contents = Vec::new();
    let mut checker = EntryChecker::default();
    for path in paths {
        let bytes = files.read(&path).map_err(|error| {
            refusal(&path, Problem::Unreadable, error.to_string(), "check its permissions")
        })?;
        checker
            .add_name(&path)
            .map_err(|why| refusal(&path, Problem::Unreadable, why, "rename it"))?;
        checker.add_size(bytes.len()).map_err(|why| {
            refusal(&path, Problem::Limit, why, "move what players do not need out of the folder")
        })?;
        contents.push((path, bytes));
    }
    Ok(contents)
}

/// The files in a pack. Every path that it gives stays inside its folder, on every system.
pub fn unpack(bytes: &[u8]) -> io::Result<MemoryFiles> {
    read_archive(bytes).map_err(|why| io::Error::new(io::ErrorKind::InvalidData, printable(&why)))
}

fn is_packed(path: &str) -> bool {
    let is_left_out = ["tests/", "saves/"].iter().any(|folder| path.starts_with(folder))
        || ["varn", "save", "transcript"].iter().any(|extension| has_extension(path, extension));
    // Windows puts these in folders, and does not show them.
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let is_from_windows = ["thumbs.db", "desktop.ini"].contains(&name.as_str());
    !is_left_out
        && !is_from_windows
        && !is_hidden(path)
        && !is_half_saved(path)
        && !path.ends_with('~')
}

fn write_archive(contents: &[(String, Vec<u8>)]) -> Result<Vec<u8>, Report> {
    let version = format!("{FORMAT}\n");
    let files = contents.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
    archive::write([(VERSION_ENTRY, version.as_bytes())].into_iter().chain(files))
        .map_err(|error| error.to_string())
        .and_then(|bytes| limits::PACK.check(bytes.len()).map(|()| bytes))
        .map_err(|why| refusal("the adventure", Problem::Limit, why, "make it smaller"))
}

fn read_archive(bytes: &[u8]) -> Result<MemoryFiles, String> {
    limits::PACK.check(bytes.len())?;
    let mut zip = archive::open(bytes).ok_or(DAMAGED)?;
    let mut version = String::new();
    zip.by_name(VERSION_ENTRY)
        .ok()
        .and_then(|entry| entry.take(20).read_to_string(&mut version).ok())
        .ok_or(DAMAGED)?;
    match version.trim().parse().map_err(|_| DAMAGED)? {
        1..=FORMAT => {}
        0 => return Err(DAMAGED.into()),
        newer => {
            return Err(format!(
                "it is from a newer Varn (pack format {newer}, and this one reads {FORMAT})"
            ));
        }
    }
    let files = MemoryFiles::default();
    let mut checker = EntryChecker::default();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|_| DAMAGED)?;
        let path = String::from_utf8(entry.name_raw().into()).map_err(|_| DAMAGED)?;
        if path == VERSION_ENTRY || entry.is_dir() {
            continue;
        }
        let in_entry = |why| format!("it holds {path:?}, and {why}");
        checker.add_name(&path).map_err(in_entry)?;
        // An entry's declared size cannot be trusted, so the read itself is limited.
        let mut contents = Vec::new();
        entry.take(limits::FILE.most as u64 + 1).read_to_end(&mut contents).map_err(|_| DAMAGED)?;
        checker.add_size(contents.len()).map_err(in_entry)?;
        files.write(&path, contents);
    }
    Ok(files)
}

/// Checks the names and sizes of a pack's files. Packing and unpacking use the same checks.
#[derive(Default)]
struct EntryChecker {
    names: BTreeSet<String>,
    bytes: usize,
}

impl EntryChecker {
    fn add_name(&mut self, path: &str) -> Result<(), String> {
        if path.len() > MAX_PATH_LENGTH || is_hidden(path) || !path.split('/').all(is_portable_name)
        {
            return Err("that is not a name which every system keeps inside a folder".into());
        }
        let path = path.to_lowercase();
        if !self.names.insert(path.clone()) {
            return Err("another file has that name in other capitals, which some systems cannot tell apart".into());
        }
        let as_folder = format!("{path}/");
        let holds_others = self
            .names
            .range(as_folder.clone()..)
            .next()
            .is_some_and(|next| next.starts_with(&as_folder));
        if holds_others || path.match_indices('/').any(|(end, _)| self.names.contains(&path[..end]))
        {
            return Err("one name is both a file's and a folder's".into());
        }
        limits::FILES.check(self.names.len())
    }

    fn add_size(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        limits::FILE.check(bytes).and(limits::TEXT.check(self.bytes))
    }
}

/// Whether one part of a path means a plain file or folder on Windows, macOS and Linux alike.
pub(crate) fn is_portable_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_port = ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric))
        && stem.chars().count() == 4;
    let is_device =
        is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str());
    !name.is_empty()
        && !is_device
        && !name.ends_with(['.', ' '])
        && !name.contains(|c: char| c.is_control() || "\\/:*?\"<>|".contains(c))
}
