//! The encoding of CSV files that are not Unicode.

use encoding_rs::{Encoding, ISO_2022_JP, WINDOWS_1252_INIT};
use toml::de::DeTable;

use super::{Files, MANIFEST, Source};

/// The encoding in which spreadsheets on Windows save CSV in western Europe and the Americas.
pub static ASSUMED: &Encoding = &WINDOWS_1252_INIT;

/// The `encoding` of `adventure.toml`, which is needed before the files can be loaded.
pub fn stated_in_manifest(files: &dyn Files) -> Option<&'static Encoding> {
    let manifest = Source::read(files, MANIFEST);
    // A mistake elsewhere in the file must not change how the tables are read.
    let (table, _) = DeTable::parse_recoverable(&manifest.text);
    let is_encoding = |key: &str| key.replace([' ', '_', '-'], "").eq_ignore_ascii_case("encoding");
    let (_, name) = table.get_ref().iter().find(|(key, _)| is_encoding(key.get_ref()))?;
    encoding_named(name.get_ref().as_str()?)
}

/// Finds an encoding by its label in the WHATWG Encoding Standard.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    // A file in ISO-2022-JP is valid UTF-8 too, so stating it would have no effect.
    Encoding::for_label_no_replacement(name.as_bytes()).filter(|&found| found != ISO_2022_JP)
}
