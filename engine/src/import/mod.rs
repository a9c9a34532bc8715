//! Converts Eamon adventures to Varn adventures.
//!
//! The readers `apple`, `cs` and `remastered` each produce an [`adventure::Adventure`]. `repair` resolves
//! contradictions between its records, and `write` turns it into files.

mod adventure;
mod apple;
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
pub(crate) use apple::describe as describe_disk;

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
/// `source` holds the `.DAT` files of an Eamon CS adventure, one Eamon Remastered JSON file, or one
/// image of an Apple II disk.
/// Without a `combat` model, the result is `classic` unless the source has positions.
///
/// # Errors
///
/// [`io::ErrorKind::InvalidData`] if the source is damaged or of another kind, and
/// [`io::ErrorKind::InvalidInput`] if there is no such combat model.
pub fn import(source: &dyn Files, combat: Option<&str>) -> io::Result<Imported> {
    convert(source, combat, Case::Sentence)
}

/// As [`import`], but a disk's text stays in capitals.
pub fn import_keeping_case(source: &dyn Files, combat: Option<&str>) -> io::Result<Imported> {
    convert(source, combat, Case::Kept)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Sentence,
    Kept,
}

fn convert(source: &dyn Files, combat: Option<&str>, case: Case) -> io::Result<Imported> {
    let combat = combat.map(ruleset).transpose()?;
    let paths = source.list()?;
    let mut adventure = match &paths[..] {
        _ if paths.iter().any(|path| cs::is_table(path)) => cs::read(source, &paths)?,
        [path] => match read(source, path)? {
            image if apple::is_disk(path, &image) => apple::read(&image, case)?,
            json => remastered::read(&json)?,
        },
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
