//! Reading that cannot hang, and writing that cannot lose what was there.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::{Failure, output};

/// Stops once it is past every limit, so that a huge file is refused quickly.
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    const ENOUGH: u64 = 65 << 20;
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(ENOUGH).read_to_end(&mut bytes)?;
    Ok(bytes)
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
    if let Ok(old) = fs::metadata(path) {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Makes a folder of files, all or none. It refuses a folder that already holds something.
pub fn create(path: &Path, files: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
    let shown = output::shown(path);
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

/// Writes a picture or a page where a flag says, unless a slip in that would cost an author's file.
pub fn write_result(path: &Path, contents: &str) -> Result<(), Failure> {
    let shown = output::shown(path);

    if path.is_dir() || has_extension(path, &["toml", "csv", "lua", "transcript", "save", "varn"]) {
        let sort = if path.is_dir() {
            "is a folder"
        } else {
            "has the name of one of an adventure's files"
        };
        return Err(Failure::Usage(format!("{shown} {sort}; choose another name")));
    }
    // A device, a pipe or a symlink is written through, where a rename would replace it.
    let written = match path.symlink_metadata().is_ok_and(|about| !about.is_file()) {
        true => fs::write(path, contents),
        false => write_atomically(&std::path::absolute(path)?, contents.as_bytes()),
    };
    written.map_err(|error| Failure::Other(format!("{shown} could not be written: {error}")))?;
    output::complain(&format!("Wrote {shown}.\n"));
    Ok(())
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|own| any_of.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}
