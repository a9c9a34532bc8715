//! Saves as files in a folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use varn_engine::{Game, Saves};

use crate::failure::Failure;
use crate::host::disk::{read_bounded, write_atomically};

const EXTENSION: &str = ".save";

pub const AUTOSAVE: &str = "autosave";

#[derive(Clone)]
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

    /// Writes a transcript beside the saves, under a name that no earlier one has.
    pub fn write_transcript(&self, title: &str, text: &str) -> io::Result<PathBuf> {
        let file = self.unused_path(title, "transcript");
        write_atomically(&file, text.as_bytes()).map(|()| file)
    }

    /// A path beside the saves that no file has, for a character whose own file is not known.
    pub fn path_for_character(&self, file_name: &str) -> PathBuf {
        self.unused_path(file_name.trim_end_matches(".toml"), "character")
    }

    fn unused_path(&self, name: &str, extension: &str) -> PathBuf {
        let stem = file_stem(name);
        let mut paths =
            (1..).map(|number| self.folder.join(format!("{stem}-{number}.{extension}")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(file_in(&self.folder, name))
    }

    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.folder].into_iter().chain(&self.former)
    }
}

/// A title as the start of a file's name that every system allows.
pub fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(32).collect();
    let is_device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    // Windows keeps those names for devices.
    if stem.is_empty() || is_device { "game".into() } else { stem }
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
