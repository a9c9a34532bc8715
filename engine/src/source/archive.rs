//! Zip archives, which packs and workbooks are.

use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// The bytes with which an archive starts.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";

/// Compressed data contains an end-of-archive signature by chance about once in two gigabytes.
const MAX_END_RECORDS: usize = 16;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Returns `None` if the bytes are not a whole archive.
pub fn open(bytes: &[u8]) -> Option<Archive<'_>> {
    // The zip reader tries every end-of-archive signature, so a file full of them is very slow to
    // open.
    let end_records =
        bytes.windows(4).filter(|window| matches!(window, [b'P', b'K', 5, 6] | [b'P', b'K', 6, 7]));
    if !bytes.starts_with(SIGNATURE) || end_records.count() > MAX_END_RECORDS {
        return None;
    }
    ZipArchive::new(Cursor::new(bytes)).ok()
}

/// Writes a zip archive with no dates, so that the same files give the same bytes.
pub fn write<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        // A pack's hidden first entry is found by looking at the start of the file.
        let is_stored = path.starts_with('.');
        let method =
            if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        zip.start_file(path, options.compression_method(method))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
