//! What `check` and `table` are pointed at: an adventure, or one table by itself.

use std::path::{Path, PathBuf};

use varn_engine::Project;

use crate::Failure;
use crate::folder::{Folder, MANIFEST};

pub struct Target {
    pub folder: Folder,
    /// A lone table's path as it was typed, from the current folder.
    pub table: Option<String>,
}

impl Target {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if !is_table(path) {
            return Ok(Self { folder: Folder::open(path)?, table: None });
        }
        if !path.is_file() {
            return Err(Failure::Usage(format!("{} does not exist", path.display())));
        }
        Ok(Self {
            folder: Folder { root: PathBuf::new() },
            table: Some(path.to_string_lossy().into()),
        })
    }

    pub fn project(&self) -> Project<'_> {
        match &self.table {
            Some(path) => Project::table(&self.folder, path),
            None => Project::adventure(&self.folder),
        }
    }
}

pub fn is_table(path: &Path) -> bool {
    let is = |wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    (is("toml") || is("csv")) && !path.ends_with(MANIFEST) && !path.is_dir()
}
