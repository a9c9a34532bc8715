//! An adventure's folder on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use varn_engine::Files;

use crate::Failure;

pub const MANIFEST: &str = "adventure.toml";
pub const SAVES: &str = "saves";

#[derive(Clone)]
pub struct Folder {
    /// Absolute, but with its symlinks kept, so that one may be pointed elsewhere during play.
    pub root: PathBuf,
}

impl Folder {
    /// Takes an adventure's folder, or its `adventure.toml`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let mut root = std::path::absolute(path)?;
        if root.ends_with(MANIFEST) {
            root.pop();
        }
        if root.join(MANIFEST).is_file() {
            return Ok(Self { root });
        }
        let shown = path.display();
        Err(Failure::Usage(match root.ancestors().find(|outer| outer.join(MANIFEST).is_file()) {
            _ if !root.exists() => {
                format!("{shown} does not exist; `varn new {shown}` starts an adventure there")
            }
            Some(outer) => {
                format!("{shown} is inside an adventure; name its folder, {}", outer.display())
            }
            None => format!(
                "{shown} has no {MANIFEST}; name an adventure's folder, or start one with `varn new`"
            ),
        }))
    }

    /// Every file outside hidden folders, with what the system says of it.
    pub fn walk(&self) -> io::Result<Vec<(String, fs::Metadata)>> {
        let (mut files, mut visited) = (Vec::new(), BTreeSet::new());
        let mut pending = vec![String::new()];
        while let Some(prefix) = pending.pop() {
            let folder = self.root.join(&prefix);
            let entries = match fs::read_dir(&folder) {
                // A folder may vanish while it is being listed, as in a checkout.
                Err(error) if error.kind() == io::ErrorKind::NotFound && !prefix.is_empty() => {
                    continue;
                }
                entries => entries.map_err(|error| {
                    io::Error::new(error.kind(), format!("{}: {error}", folder.display()))
                })?,
            };
            // Symlinks can lead round in a circle.
            if !visited.insert(fs::canonicalize(&folder).unwrap_or(folder)) {
                continue;
            }
            for entry in entries.flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                match fs::metadata(entry.path()) {
                    Ok(about) if about.is_file() => files.push((format!("{prefix}{name}"), about)),
                    Ok(about) if about.is_dir() && !name.starts_with('.') => {
                        pending.push(format!("{prefix}{name}/"))
                    }
                    _ => {}
                }
            }
            pending.sort_by(|a, b| b.cmp(a));
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(files)
    }
}

impl Files for Folder {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.walk()?.into_iter().map(|(path, _)| path).collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(self.root.join(path))
    }
}

/// Writes beside the file and then renames, so that a kill or a full disk never harms what was there.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any other file, so that it gets the usual permissions.
    let mut draft = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Makes a folder of files, all or none. It refuses a folder that already holds something.
pub fn create<'a>(
    path: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<(), Failure> {
    let shown = path.display();
    let existed = path.symlink_metadata().is_ok();
    if existed && !fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Failure::Usage(format!(
            "{shown} already exists and is not an empty folder; choose another name"
        )));
    }
    let mut made = Vec::new();
    let written = files.into_iter().try_for_each(|(name, contents)| {
        let file = path.join(name);
        made.extend(Path::new(name).components().next().map(|top| path.join(top)));
        fs::create_dir_all(file.parent().unwrap_or(path)).and_then(|()| fs::write(file, contents))
    });
    written.map_err(|error| {
        // What cannot be cleared away is no worse than the failure being reported.
        for top in made {
            let _ = fs::remove_dir_all(&top).or_else(|_| fs::remove_file(&top));
        }
        if !existed {
            let _ = fs::remove_dir(path);
        }
        Failure::Other(format!("{shown} could not be written: {error}"))
    })
}
