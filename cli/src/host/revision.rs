//! An adventure's files as they were at a git revision. Only git's store is read, never the work tree.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use varn_engine::{MemoryFiles, is_source};

use crate::host::folder::MANIFEST;

/// The engine's limits on an adventure, applied before anything is read.
const MOST_FILES: usize = 10_000;
const MOST_BYTES: usize = 64 << 20;

struct Entry {
    path: String,
    hash: String,
    size: usize,
}

/// Reads what `folder` held at `revision`. The error is a sentence for the user.
pub fn read(folder: &Path, revision: &str) -> Result<MemoryFiles, String> {
    let unknown =
        "there is no such folder, pack or git revision; try HEAD, HEAD~1 or a branch's name";
    if revision.is_empty() || revision.starts_with('-') {
        return Err(unknown.into());
    }
    output(folder, &["rev-parse", "--git-dir"]).map_err(|why| {
        format!("there is no such folder or pack, and git cannot look for a revision here: {why}")
    })?;
    let hash = output(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", revision]);
    let hash = hash
        .ok()
        .filter(|hash| hash.trim().chars().all(|c| c.is_ascii_hexdigit()))
        .ok_or(unknown)?;
    // Run in the folder, this lists only what is under it.
    let entries = entries(&output(folder, &["ls-tree", "-r", "-z", "-l", hash.trim()])?)?;
    if entries.iter().all(|entry| entry.path != MANIFEST) {
        return Err(format!("this folder had no {MANIFEST} then; name a later revision"));
    }
    if entries.len() > MOST_FILES
        || entries.iter().map(|entry| entry.size).sum::<usize>() > MOST_BYTES
    {
        return Err("the adventure was then past the limit of 10,000 files or 64 MB".into());
    }
    contents(folder, &entries).map_err(|error| format!("git cannot read its files: {error}"))
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
    // A git hook sets these relative to the top of the work tree, which may not be the adventure's folder.
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    git
}

fn output(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let run = git(folder).args(arguments).output();
    let run = run.map_err(|error| format!("`git` cannot be run ({error}); install it"))?;
    if run.status.success() {
        return Ok(String::from_utf8_lossy(&run.stdout).into());
    }
    let complaint = String::from_utf8_lossy(&run.stderr);
    Err(complaint.lines().next().unwrap_or_default().trim_start_matches("fatal: ").into())
}

/// The source files in a listing, whose lines are `MODE TYPE HASH SIZE\tPATH`.
fn entries(listing: &str) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for (details, path) in listing.split('\0').filter_map(|line| line.split_once('\t')) {
        let [mode, _, hash, size] = details.split_whitespace().collect::<Vec<_>>()[..] else {
            continue;
        };
        let may_be_folder = !path.contains('.');
        if !mode.starts_with("100") && (is_source(path) || may_be_folder) {
            return Err(format!(
                "{path} was then a link or a submodule; check that revision out somewhere, and name its folder"
            ));
        }
        if is_source(path) {
            entries.push(Entry {
                path: path.into(),
                hash: hash.into(),
                size: size.parse().unwrap_or(0),
            });
        }
    }
    Ok(entries)
}

fn contents(folder: &Path, entries: &[Entry]) -> io::Result<MemoryFiles> {
    let mut command = git(folder);
    command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let files =
        pipes.ok_or(io::ErrorKind::BrokenPipe.into()).and_then(|(mut requests, replies)| {
            let mut replies = BufReader::new(replies);
            let files = MemoryFiles::default();
            // One at a time, so that neither pipe can fill up.
            for Entry { path, hash, size } in entries {
                writeln!(requests, "{hash}")?;
                let mut heading = String::new();
                replies.read_line(&mut heading)?;
                if heading.trim_end() != format!("{hash} blob {size}") {
                    return Err(io::Error::other(format!(
                        "{path} is missing; fetch that revision"
                    )));
                }
                // A line break follows the contents.
                let mut bytes = vec![0; size + 1];
                replies.read_exact(&mut bytes)?;
                bytes.pop();
                files.write(path, bytes);
            }
            Ok(files)
        });
    child.wait()?;
    files
}
