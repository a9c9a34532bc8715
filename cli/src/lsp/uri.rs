//! Between paths and `file:` URIs.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn to_path(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    // A drive's letter follows a slash, and a share's server does not.
    Some(match path.strip_prefix('/') {
        Some(on_a_drive) if cfg!(windows) => on_a_drive.into(),
        None if cfg!(windows) => format!("//{path}").into(),
        _ => path.strip_prefix("localhost").unwrap_or(&path).into(),
    })
}

pub fn from_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path
        .strip_prefix("//")
        .map_or_else(|| format!("/{}", path.trim_start_matches('/')), String::from);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}
