//! Converts Eamon adventures to Varn adventures.
//!
//! The readers `cs` and `remastered` both produce an [`adventure::Adventure`]. `repair` resolves
//! contradictions between its records, and `write` turns it into files.

mod adventure;
mod articles;
mod cs;
mod fields;
mod ids;
mod remastered;
mod repair;
mod text;
mod write;

use std::io;

use crate::limits;
use crate::model::{Coded, Ruleset};
use crate::source::{Files, printable};

/// A converted adventure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// Each file's path inside the new folder, and its text.
    pub files: Vec<(String, String)>,
    /// What came over, and what the author has left to do. It is also the file `IMPORT.md`.
    pub report: String,
}

/// Converts an Eamon adventure.
///
/// `source` holds the `.DAT` files of an Eamon CS adventure, or one Eamon Remastered JSON file.
/// Without a `combat` model, the result is `classic` unless the source has positions.
///
/// # Errors
///
/// [`io::ErrorKind::InvalidData`] if the source is damaged or of another kind, and
/// [`io::ErrorKind::InvalidInput`] if there is no such combat model.
pub fn import(source: &dyn Files, combat: Option<&str>) -> io::Result<Imported> {
    let combat = combat.map(ruleset).transpose()?;
    let paths = source.list()?;
    let mut adventure = match &paths[..] {
        _ if paths.iter().any(|path| cs::is_table(path)) => cs::read(source, &paths)?,
        [path] => remastered::read(&read(source, path)?)?,
        _ => return Err(invalid("it has no ROOMS.DAT, so it is not an Eamon CS adventure")),
    };
    if adventure.rooms.is_empty() {
        return Err(invalid("it has no rooms"));
    }
    repair::repair(&mut adventure);
    let suited = if adventure.has_positions() { Ruleset::Enhanced } else { Ruleset::Classic };
    Ok(write::write(&adventure, combat.unwrap_or(suited)))
}

fn read(source: &dyn Files, path: &str) -> io::Result<Vec<u8>> {
    let bytes = source.read(path)?;
    limits::FILE
        .check(bytes.len())
        .map_err(|why| invalid(format!("{path} is too large: {why}")))?;
    Ok(bytes)
}

fn ruleset(name: &str) -> io::Result<Ruleset> {
    let named = Ruleset::ALL.iter().find(|model| model.code().name.eq_ignore_ascii_case(name));
    named.copied().ok_or_else(|| {
        let known = Ruleset::CODES.iter().map(|code| code.name).collect::<Vec<_>>().join(" or ");
        let message = format!("`{}` is not a combat model; choose {known}", printable(name));
        io::Error::new(io::ErrorKind::InvalidInput, message)
    })
}

fn invalid(reason: impl AsRef<str>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, printable(reason.as_ref()))
}
