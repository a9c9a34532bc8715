//! Saves as files in a folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use varn_engine::{Game, Saves};

use crate::failure::Failure;
use crate::host::disk::{read_bounded, write_atomically};

const EXTENSION: &str = ".save";

pub struct SaveFolder {
    folder: PathBuf,
    /// Where editions with other titles kept theirs. They are only read.
    former: Vec<PathBuf>,
}

impl SaveFolder {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, former: Vec::new() }
    }

    /// In the user's data folder, where the next edition of a pack finds them too.
    pub fn for_player(game: &Game) -> Result<Self, Failure> {
        let nowhere = || {
            Failure::Usage(
                "this user has no data folder; name one for saves with --saves DIR".into(),
            )
        };
        let all = dirs::data_dir().ok_or_else(nowhere)?.join("varn").join("saves");
        let mut folders = game.save_folders().into_iter().map(|name| all.join(name));
        Ok(Self { folder: folders.next().ok_or_else(nowhere)?, former: folders.collect() })
    }

    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.folder].into_iter().chain(&self.former)
    }
}

fn file_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{EXTENSION}"))
}

impl Saves for SaveFolder {
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        write_atomically(&file_in(&self.folder, name), contents)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let found = self.all().map(|folder| file_in(folder, name)).find(|file| file.exists());
        read_bounded(&found.ok_or(io::ErrorKind::NotFound)?)
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let entries = self.all().flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| {
            Some(entry.file_name().to_str()?.strip_suffix(EXTENSION)?.to_owned())
        });
        Ok(BTreeSet::from_iter(names).into_iter().collect())
    }
}
