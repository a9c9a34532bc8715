//! Operations on an adventure's files that need no running game: check, fix and tabulate.

mod fix;
mod table;

pub use fix::Fixed;
pub use table::Table;
pub(crate) use table::effective_value;

use crate::compile::{self, Loaded, Report};
use crate::model::Kind;
use crate::source::Files;

/// An adventure, or one table by itself.
#[derive(Clone, Copy)]
pub struct Project<'a> {
    pub(crate) files: &'a dyn Files,
    pub(crate) table: Option<&'a str>,
}

impl<'a> Project<'a> {
    /// A whole adventure.
    pub fn adventure(files: &'a dyn Files) -> Self {
        Self { files, table: None }
    }

    /// One TOML or CSV file. Names that it does not declare are taken on trust, and the rules that
    /// need an adventure are skipped.
    pub fn table(files: &'a dyn Files, path: &'a str) -> Self {
        Self { files, table: Some(path) }
    }

    /// Finds every mistake, as `check` does.
    pub fn check(self) -> Report {
        self.inspect(|loaded| loaded.report_with_denials()).unwrap_or_else(|report| report)
    }

    /// Works out the repairs that are certain. It is for the caller to store them.
    pub fn fix(self) -> Fixed {
        fix::run(self)
    }

    /// The weapons' values as they are in force, or the errors that stand in the way.
    pub fn weapons(self) -> Result<Table, Report> {
        self.inspect(|loaded| table::of(loaded, Kind::Weapon))?
    }

    /// The monsters' values as they are in force, or the errors that stand in the way.
    pub fn monsters(self) -> Result<Table, Report> {
        self.inspect(|loaded| table::of(loaded, Kind::Monster))?
    }

    /// The same for any kind of record, by its name or its plural, such as `loot` or `items`.
    pub fn records(self, kind: &str) -> Result<Table, Report> {
        self.inspect(|loaded| table::of_kind_named(loaded, kind))?
    }

    pub(crate) fn inspect<T>(self, look: impl FnOnce(Loaded<'_>) -> T) -> Result<T, Report> {
        match self.table {
            Some(path) => Ok(compile::inspect_table(self.files, path, look)),
            None => compile::inspect(&compile::read(self.files)?, look),
        }
    }
}
