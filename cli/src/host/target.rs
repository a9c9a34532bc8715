//! What a command is pointed at: an adventure's folder, a pack, or one table by itself.

use std::io;
use std::path::Path;

use varn_engine::{Files, MemoryFiles, Project};

use crate::failure::Failure;
use crate::host::disk::{has_extension, read_bounded};
use crate::host::folder::{Folder, MANIFEST};
use crate::host::pack;

pub const WORKBOOKS: [&str; 2] = ["xlsx", "ods"];

#[derive(Clone)]
pub enum Target {
    Folder(Folder),
    Pack(MemoryFiles),
    /// Its path as it was typed.
    Table(String),
}

impl Target {
    /// A folder or a pack.
    pub fn adventure(path: &Path) -> Result<Self, Failure> {
        if pack::is_pack_file(path) {
            pack::open(path).map(Self::Pack)
        } else {
            Folder::open(path).map(Self::Folder)
        }
    }

    pub fn adventure_or_table(path: &Path) -> Result<Self, Failure> {
        match is_table(path) {
            true if path.is_file() => Ok(Self::Table(path.to_string_lossy().into())),
            true => Err(Failure::Usage(format!("{} does not exist", path.display()))),
            false => Self::adventure(path),
        }
    }

    pub fn is_pack(&self) -> bool {
        matches!(self, Self::Pack(_))
    }

    /// For work that watches the files or changes them.
    pub fn folder(&self, flag: &str) -> Result<&Folder, Failure> {
        match self {
            Self::Folder(folder) => Ok(folder),
            _ => Err(Failure::Usage(format!(
                "{flag} needs an adventure's folder; `varn unpack` makes one of a pack"
            ))),
        }
    }

    pub fn project(&self) -> Project<'_> {
        if let Self::Table(path) = self {
            Project::table(self, path)
        } else {
            Project::adventure(self)
        }
    }
}

impl Files for Target {
    fn list(&self) -> io::Result<Vec<String>> {
        match self {
            Self::Folder(folder) => folder.list(),
            Self::Pack(files) => files.list(),
            Self::Table(path) => Ok(vec![path.clone()]),
        }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(folder) => folder.read(path),
            Self::Pack(files) => files.read(path),
            // The adventure around a table states its encoding.
            Self::Table(table) if path == MANIFEST => {
                let table = std::path::absolute(table)?;
                let mut manifests = table.ancestors().map(|folder| folder.join(MANIFEST));
                read_bounded(&manifests.find(|file| file.is_file()).ok_or(io::ErrorKind::NotFound)?)
            }
            Self::Table(_) => read_bounded(Path::new(path)),
        }
    }
}

pub fn is_table(path: &Path) -> bool {
    let has_ending = has_extension(path, &["toml", "csv"]) || has_extension(path, &WORKBOOKS);
    has_ending && !path.ends_with(MANIFEST) && !path.is_dir()
}
