//! An adventure's folder on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use varn_engine::Files;

use crate::failure::Failure;
use crate::host::disk::{read_bounded, replace_unchanged, write_atomically};
use crate::output;

pub const MANIFEST: &str = "adventure.toml";
pub const SAVES: &str = "saves";
const MOST_ENTRIES: usize = 100_000;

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
        let shown = output::display_path(path);
        let quoted = output::as_argument(&shown);
        Err(Failure::Usage(match root.ancestors().find(|outer| outer.join(MANIFEST).is_file()) {
            _ if !root.exists() && path.extension().is_some() => format!("{shown} does not exist"),
            _ if !root.exists() => {
                format!("{shown} does not exist; `varn new {quoted}` starts an adventure there")
            }
            _ if crate::host::pack::is_pack_file(path) => {
                format!("{shown} is a pack; `varn unpack {quoted}` makes a folder of it")
            }
            Some(outer) => {
                format!("{shown} is inside an adventure; name its folder, {}", outer.display())
            }
            None => format!(
                "{shown} has no {MANIFEST}; name an adventure's folder, or start one with `varn new`"
            ),
        }))
    }

    /// Every file outside hidden folders, with what the system says of it. A link that leads outside is an error.
    pub fn walk(&self) -> io::Result<Vec<(String, fs::Metadata)>> {
        let mut files = Vec::new();
        let mut visited = BTreeSet::new();
        let mut seen = 0;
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
                let path = format!("{prefix}{name}");
                let is_hidden = name.starts_with('.');
                let is_link = entry.file_type().is_ok_and(|sort| sort.is_symlink());
                if is_link && !is_hidden {
                    self.resolve_inside(&path)?;
                }
                // A link to nothing is listed, so that reading it tells of the missing script.
                match fs::metadata(entry.path()).or_else(|_| entry.metadata()) {
                    _ if is_hidden => {}
                    Ok(metadata) if metadata.is_dir() => pending.push(path + "/"),
                    Ok(metadata) if metadata.is_file() || metadata.is_symlink() => {
                        files.push((path, metadata))
                    }
                    _ => {}
                }
                seen += 1;
            }
            if seen > MOST_ENTRIES {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    format!("it holds more than {MOST_ENTRIES} files and folders"),
                ));
            }
            pending.sort_by(|a, b| b.cmp(a));
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(files)
    }

    /// Replaces a file, or makes it, without leaving the adventure.
    pub fn write(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        write_atomically(&self.resolve_inside(path)?, contents)
    }

    /// Rewrites a file, unless it no longer holds `original`.
    pub fn replace_unchanged(
        &self,
        path: &str,
        original: &[u8],
        contents: &[u8],
    ) -> io::Result<()> {
        replace_unchanged(&self.resolve_inside(path)?, original, contents)
    }

    /// Whether the file, or a folder on the way to it, is a symlink.
    pub fn is_linked(&self, path: &str) -> bool {
        let inside = Path::new(path).ancestors().filter(|part| !part.as_os_str().is_empty());
        inside.map(|part| self.root.join(part)).any(|part| part.is_symlink())
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).symlink_metadata().is_ok()
    }

    /// Where a path really leads, as far as it exists, provided that this is inside the adventure.
    fn resolve_inside(&self, path: &str) -> io::Result<PathBuf> {
        let file = self.root.join(path);
        let existing = file.ancestors().find_map(|outer| {
            Some((fs::canonicalize(outer).ok()?, file.strip_prefix(outer).ok()?))
        });
        let root = fs::canonicalize(&self.root)?;
        let inside = existing.filter(|(real, _)| real.starts_with(&root));
        let outside = || {
            io::Error::new(
                io::ErrorKind::InvalidData,
                format!("{path} is a link that leads outside its folder"),
            )
        };
        inside
            .map(|(real, rest)| real.components().chain(rest.components()).collect())
            .ok_or_else(outside)
    }
}

impl Files for Folder {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.walk()?.into_iter().map(|(path, _)| path).collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        read_bounded(&self.resolve_inside(path)?)
    }
}
