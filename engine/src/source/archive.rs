//! Opening a zip archive, as packs and workbooks are.

use std::io::Cursor;

use zip::ZipArchive;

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
