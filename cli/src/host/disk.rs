//! Reading that cannot hang, and writing that cannot lose what was there.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::output;

/// Reads a file, but no more than is needed to exceed the engine's largest limit, so that a huge one is refused
/// quickly.
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    const MOST_BYTES: u64 = 65 << 20;
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes beside the file and then renames, so that a kill or a full disk never harms what was there.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    Ok(write_temporary(path, contents)?.persist(path).map(drop)?)
}

/// Rewrites an author's file, unless it no longer holds the `original` that `contents` was made from.
pub fn replace_unchanged(path: &Path, original: &[u8], contents: &[u8]) -> io::Result<()> {
    // A rename would replace a symlink, and not the file that it leads to.
    let path = fs::canonicalize(path)?;
    let temporary = write_temporary(&path, contents)?;
    // Compared after the slow part, to leave an editor the least time to save in between.
    if read_bounded(&path)? != original {
        return Err(io::Error::other("it changed while Varn was working; run the command again"));
    }
    Ok(temporary.persist(path).map(drop)?)
}

/// Writes a temporary file beside `path`, with the owner and permissions of the file that it will replace.
fn write_temporary(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any other file, so that it gets the usual permissions.
    let mut temporary = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(folder, |temporary| fs::File::create_new(temporary))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, so each is tried by itself and may fail.
            let _ = fchown(temporary.as_file(), None, Some(old.gid()));
            let _ = fchown(temporary.as_file(), Some(old.uid()), None);
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(contents)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

/// Makes a folder of files, all or none. It refuses a folder that already holds something.
pub fn create(path: &Path, files: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
    let shown = output::display_path(path);
    let existed = path.symlink_metadata().is_ok();
    if existed && !fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Failure::Usage(format!(
            "{shown} already exists and is not an empty folder; choose another name"
        )));
    }
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(name, contents)| {
        let file = path.join(name);
        made.extend(Path::new(name).components().next().map(|top| path.join(top)));
        fs::create_dir_all(file.parent().unwrap_or(path)).and_then(|()| fs::write(file, contents))
    });
    written.map_err(|error| {
        // Errors in cleaning up are ignored, since the failure to write is the one to report.
        for top in made {
            let _ = fs::remove_dir_all(&top).or_else(|_| fs::remove_file(&top));
        }
        if !existed {
            let _ = fs::remove_dir(path);
        }
        Failure::Other(format!("{shown} could not be written: {error}"))
    })
}

/// A sort of file that `-o` or `--html` writes. It replaces only an empty file, or one of its own sort.
pub struct Output {
    /// As in "exists and is not a pack".
    pub name: &'static str,
    /// Whether Varn wrote these contents, in this or any earlier version.
    pub is_own: fn(&[u8]) -> bool,
}

impl Output {
    /// Refuses a path at which writing could cost an author's file.
    pub fn check(&self, path: &Path) -> Result<(), Failure> {
        const ADVENTURE_EXTENSIONS: [&str; 7] =
            ["toml", "csv", "xlsx", "ods", "lua", "transcript", "save"];
        let target = link_target(path);
        let is_replaceable = |bytes: Vec<u8>| bytes.is_empty() || (self.is_own)(&bytes);
        let reason = if path.is_dir() {
            "is a folder".into()
        } else if path.is_file() && !read_bounded(path).is_ok_and(is_replaceable) {
            format!("exists and is not {}", self.name)
        } else if has_extension(path, &ADVENTURE_EXTENSIONS)
            || has_extension(&target, &ADVENTURE_EXTENSIONS)
        {
            "has the name of one of an adventure's files".into()
        } else {
            return Ok(());
        };
        Err(Failure::Usage(format!("{} {reason}; choose another name", output::display_path(path))))
    }

    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<(), Failure> {
        self.check(path)?;
        let written = match fs::metadata(path) {
            // A device, a pipe or redirected output is written through, where a rename would replace it.
            Ok(metadata) if !metadata.is_file() || metadata.len() == 0 && path.is_symlink() => {
                fs::write(path, contents)
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => write_atomically(&std::path::absolute(link_target(path))?, contents),
        };
        written.map_err(|error| {
            Failure::Other(format!("{} could not be written: {error}", output::display_path(path)))
        })
    }

    /// Writes it, and says so.
    pub fn write_and_announce(&self, path: &Path, contents: &str) -> Result<(), Failure> {
        self.write(path, contents.as_bytes())?;
        output::eprint(&format!("Wrote {}.\n", output::display_path(path)));
        Ok(())
    }
}

/// Where a symlink leads, whether or not anything is there yet.
fn link_target(path: &Path) -> PathBuf {
    // Links can lead round in a circle.
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(MOST_LINKS).last().unwrap_or_default()
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|own| any_of.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() -> io::Result<()> {
        let scratch = tempfile::tempdir()?;
        let path = scratch.path().join("a.toml");
        fs::write(&path, "damge = 1\n# new")?;
        let refused = replace_unchanged(&path, b"damge = 1\n", b"damage = 1\n");
        assert!(refused.is_err_and(|error| error.to_string().contains("it changed")));
        assert_eq!(fs::read_to_string(&path)?, "damge = 1\n# new");
        assert_eq!(fs::read_dir(scratch.path())?.count(), 1);
        Ok(())
    }
}
