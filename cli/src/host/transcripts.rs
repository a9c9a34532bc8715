//! An adventure's tests on disk.

use std::io;

use varn_engine::{Files, Replayed};

use crate::host::folder::Folder;

pub fn list(folder: &Folder) -> io::Result<Vec<String>> {
    let mut paths = folder.list()?;
    paths.retain(|path| {
        path.starts_with("tests/") && path.ends_with(".transcript") && !path.contains("/.")
    });
    Ok(paths)
}

/// Stores the new output, unless the file no longer holds the `original` that was replayed.
pub fn bless(folder: &Folder, path: &str, original: &[u8], replayed: &Replayed) -> io::Result<()> {
    let not_unicode = || io::Error::other("it is not UTF-8 text; save it again with that encoding");
    let contents = replayed.blessed_bytes.as_ref().ok_or_else(not_unicode)?;
    folder.replace_unchanged(path, original, contents)
}

/// Returns what to tell the author. An earlier transcript may hold assertions that were written by hand, so it is
/// never replaced.
pub fn record(folder: &Folder, path: &str, text: &str) -> Result<String, String> {
    if folder.has(path) {
        return Err(format!("{path} already exists. Choose another name, or delete it first."));
    }
    match folder.write(path, text.as_bytes()) {
        Ok(()) => Ok(format!("Recorded {path}. `varn test` replays it.")),
        Err(error) => Err(format!("{path} could not be written: {error}.")),
    }
}
