//! Between paths and `file:` URIs.
//!
//! The `url` crate could do this, but it builds Unicode tables for host names. It also respells a URI,
//! and an editor must get back the spelling that it sent.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use serde_json::Value;

/// A drive keeps its colon, as in `file:///C:/cave`, since not every editor knows one that is escaped.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
/// What the path of a URI may not hold, though some editors send it.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The document that a message is about.
pub fn of_document(params: &Value) -> Option<Uri> {
    let sent = params["textDocument"]["uri"].as_str()?;
    let parse = |text: &str| utf8_percent_encode(text, FORBIDDEN).to_string().parse().ok();
    // The second try is for a `%` that starts no escape.
    parse(sent).or_else(|| parse(&sent.replace('%', "%25")))
}

/// Takes each spelling of RFC 8089: `file:///path`, `file:/path` and `file://localhost/path`.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let host = uri.authority().map_or("", |authority| authority.as_str());
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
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

pub fn from_path(path: &Path) -> Option<Uri> {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path
        .strip_prefix("//")
        .map_or_else(|| format!("/{}", path.trim_start_matches('/')), String::from);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_keeps_its_colon_and_the_path_comes_back() {
        let path = Path::new(if cfg!(windows) { r"C:\my cave\a.lua" } else { "/C:/my cave/a.lua" });
        let uri = from_path(path);
        assert_eq!(uri.as_ref().map(|uri| uri.as_str()), Some("file:///C:/my%20cave/a.lua"));
        assert_eq!(uri.as_ref().and_then(to_path).as_deref(), Some(path));
    }
}
