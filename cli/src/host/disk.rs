//! Reading that cannot hang, and writing that cannot lose what was there.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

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
    wait_while(is_in_use, || fs::File::open(path))?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes beside the file and then renames, so that a kill or a full disk never harms what was there.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    rename_over(write_temporary(path, contents)?, path, || Ok(()))
}

/// Rewrites an author's file, unless it no longer holds the `original` that `contents` was made from.
pub fn replace_unchanged(path: &Path, original: &[u8], contents: &[u8]) -> io::Result<()> {
    // A rename would replace a symlink, and not the file that it leads to.
    let path = fs::canonicalize(path)?;
    // Compared after the slow part, to leave an editor the least time to save in between.
    rename_over(write_temporary(&path, contents)?, &path, || {
        if read_bounded(&path)? == original {
            return Ok(());
        }
        Err(io::Error::other("it changed while Varn was working; run the command again"))
    })
}

/// Puts the temporary file in place of `path`, if `check` allows that just before.
fn rename_over(
    mut temporary: TempPath,
    path: &Path,
    check: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    // Windows says only "access is denied" if the file to be replaced is open.
    let may_be_open = |error: &io::Error| {
        is_in_use(error) || cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied
    };
    // On Windows, `fs::rename` can replace a file that is only being read, and `persist` cannot.
    let renamed = wait_while(may_be_open, || check().and_then(|()| fs::rename(&temporary, path)));
    temporary.disable_cleanup(renamed.is_ok());
    renamed.map_err(|error| match may_be_open(&error) {
        true => io::Error::new(
            error.kind(),
            format!("another program may have it open; close it there. {error}"),
        ),
        false => error,
    })
}

/// Whether Windows refused because another program has the file open.
fn is_in_use(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Tries for about half a second, since editors, virus scanners and indexers hold a file for a moment.
fn wait_while<T>(
    is_busy: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in [5, 15, 40, 140, 300].map(Duration::from_millis) {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(pause),
            done => return done,
        }
    }
    attempt()
}

/// Writes a temporary file beside `path`, with the owner and permissions of the file that it will replace.
fn write_temporary(path: &Path, contents: &[u8]) -> io::Result<TempPath> {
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
    flush_to_disk(temporary.as_file())?;
    Ok(temporary.into_temp_path())
}

fn flush_to_disk(file: &fs::File) -> io::Result<()> {
    let flushed = file.sync_all();
    // macOS asks for a full flush, which shared and FUSE drives refuse, each in its own way.
    #[cfg(target_os = "macos")]
    {
        use nix::libc::{EINVAL, ENOTSUP, ENOTTY};
        let code = flushed.as_ref().err().and_then(io::Error::raw_os_error);
        if matches!(code, Some(EINVAL | ENOTSUP | ENOTTY)) {
            return Ok(());
        }
    }
    flushed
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

    #[test]
    fn only_a_busy_file_is_tried_again_and_not_for_ever() {
        use io::ErrorKind::{NotFound, ResourceBusy};
        let outcome = |kind: io::ErrorKind, failures| {
            let mut tries = 0;
            let attempt = || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(kind.into()) }
            };
            (wait_while(|error| error.kind() == ResourceBusy, attempt).is_ok(), tries)
        };
        assert_eq!(outcome(ResourceBusy, 2), (true, 3));
        assert_eq!(outcome(ResourceBusy, 99), (false, 6));
        assert_eq!(outcome(NotFound, 2), (false, 1));
    }

    #[test]
    fn a_file_that_is_being_read_is_replaced() -> io::Result<()> {
        let scratch = tempfile::tempdir()?;
        let path = scratch.path().join("a.save");
        fs::write(&path, "old")?;
        let _reader = fs::File::open(&path)?;
        write_atomically(&path, b"new")?;
        assert_eq!(fs::read_to_string(&path)?, "new");
        assert_eq!(fs::read_dir(scratch.path())?.count(), 1);
        Ok(())
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_a_spreadsheet_holds_is_kept_and_the_error_says_why() -> io::Result<()> {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        let scratch = tempfile::tempdir()?;
        let path = scratch.path().join("a.csv");
        fs::write(&path, "old")?;
        let _holder = fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(&path)?;
        let refused = replace_unchanged(&path, b"old", b"new");
        assert!(refused.is_err_and(|error| error.to_string().contains("close it there")));
        assert_eq!(fs::read_to_string(&path)?, "old");
        assert_eq!(fs::read_dir(scratch.path())?.count(), 1);
        Ok(())
    }
}
