//! Between paths and `file:` URIs.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Takes each spelling of RFC 8089: `file:///path`, `file:/path` and `file://localhost/path`.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8().ok()?;
    if !host.is_empty() && !host.eq_ignore_ascii_case("localhost") {
        // Only Windows has a path for a file on another machine.
        let host = percent_decode_str(host).decode_utf8().ok()?;
        return cfg!(windows).then(|| format!("//{host}{path}").into());
    }
    // A drive's letter follows a slash.
    let is_on_a_drive = cfg!(windows) && path.get(2..3) == Some(":");
    let path = if is_on_a_drive { path.strip_prefix('/')? } else { &path };
    Some(PathBuf::from(path)).filter(|path| path.is_absolute())
}

pub fn from_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path
        .strip_prefix("//")
        .map_or_else(|| format!("/{}", path.trim_start_matches('/')), String::from);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}
