//! The files that are built for browsers.

use std::io;

use flate2::read::GzDecoder;

/// The text of one of `varn_web`'s files.
pub fn unpacked(file: &[u8]) -> io::Result<String> {
    io::read_to_string(GzDecoder::new(file))
}
