//! A character's file on disk, which is replaced only by a later version of itself.

use std::io;
use std::path::{Path, PathBuf};

use varn_engine::Character;
use varn_engine::hall::LARGEST_CHARACTER;

use crate::failure::Failure;
use crate::host::disk::{read_bounded, replace_unchanged, write_atomically};
use crate::output::display_path;

pub struct CharacterFile {
    path: PathBuf,
    /// As it was when it was opened.
    opened: Option<Character>,
    /// What it held when it was last read or written.
    known: Option<Vec<u8>>,
    /// The text that was last stored, here or beside it.
    stored: Option<String>,
}

/// Where a character has been written.
pub enum Stored {
    InPlace(PathBuf),
    /// In a new file, for this reason.
    Beside(PathBuf, String),
}

/// Reads the character that a flag names.
pub fn read(path: Option<&Path>) -> Result<Option<Character>, Failure> {
    Ok(path.map(CharacterFile::open).transpose()?.and_then(|file| file.opened))
}

impl CharacterFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let shown = display_path(path);
        let bytes = read_bounded(path).map_err(|error| {
            Failure::Usage(match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("{shown} does not exist; `varn hall` makes a character")
                }
                _ => format!("{shown} cannot be read: {error}"),
            })
        })?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self {
            opened: Some(Character::new(&name, &bytes)),
            known: Some(bytes),
            ..Self::unwritten(path)
        })
    }

    /// For a character who has no file yet.
    pub fn unwritten(path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self { path, opened: None, known: None, stored: None }
    }

    /// For the character of a restored game. A save does not say where their file is.
    pub fn restored(path: &Path, origin: Character) -> Self {
        Self { opened: Some(origin), ..Self::unwritten(path) }
    }

    pub fn character(&self) -> Option<Character> {
        self.opened.clone()
    }

    /// Stores what has become of a character who began as `origin`, unless that is already stored. If the file holds
    /// anything but that beginning, it is left alone and a new one is written.
    pub fn store(&mut self, origin: Option<&Character>, text: &str) -> io::Result<Option<Stored>> {
        if self.stored.as_deref() == Some(text) {
            return Ok(None);
        } else if text.len() > LARGEST_CHARACTER {
            return Err(io::Error::other("the adventure has given it too much to remember"));
        }
        let replaced = match origin.map(Character::text)
            == self.opened.as_ref().map(Character::text)
        {
            true => self.replace(text.as_bytes()),
            false => Err(io::Error::other("this game began with another version of the character")),
        };
        let stored = match replaced {
            Ok(()) => Stored::InPlace(self.path.clone()),
            Err(error) => {
                let reason =
                    format!("{} is left as it was, since {error}", display_path(&self.path));
                Stored::Beside(write_new(&self.path, text).map_err(|_| error)?, reason)
            }
        };
        self.stored = Some(text.into());
        Ok(Some(stored))
    }

    fn replace(&mut self, contents: &[u8]) -> io::Result<()> {
        if read_bounded(&self.path).ok() != self.known {
            return Err(io::Error::other("it has changed since this game began"));
        }
        match &self.known {
            Some(known) if known == contents => {}
            Some(known) => {
                write_atomically(&self.path.with_added_extension("bak"), known)?;
                replace_unchanged(&self.path, known, contents)?;
            }
            None => write_atomically(&self.path, contents)?,
        }
        self.known = Some(contents.into());
        Ok(())
    }
}

/// Writes `ada.toml` as `ada-2.toml`, or under the next number that no file has.
fn write_new(path: &Path, text: &str) -> io::Result<PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut paths = (2..).map(|number| {
        path.with_file_name(format!("{stem}-{number}"))
            .with_added_extension(path.extension().unwrap_or_default())
    });
    let free =
        paths.find(|path| path.symlink_metadata().is_err()).ok_or(io::ErrorKind::StorageFull)?;
    write_atomically(&free, text.as_bytes()).map(|()| free)
}

impl Stored {
    pub fn in_words(&self) -> String {
        match self {
            Self::InPlace(path) => format!("Your character is saved in {}.", display_path(path)),
            Self::Beside(path, reason) => {
                format!("Your character is saved in {}. {reason}.", display_path(path))
            }
        }
    }
}
