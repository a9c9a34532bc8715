//! Paths in the commands that Varn suggests.
//!
//! Crates for quoting write for one shell, but on Windows a command may be pasted into cmd or PowerShell.

/// A path as it would be typed after `varn play`.
pub fn as_argument(path: &str) -> String {
    // Otherwise it would be taken for a flag.
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    if cfg!(windows) { for_windows(&path) } else { for_unix(&path) }
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || "._-+/:".contains(letter)
}

fn for_unix(path: &str) -> String {
    if path.chars().all(is_plain) {
        path.into()
    } else if path.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", path.replace('\'', r"'\''"))
    } else {
        format!("\"{path}\"")
    }
}

fn for_windows(path: &str) -> String {
    if path.chars().all(|letter| is_plain(letter) || letter == '\\') {
        path.into()
    } else if path.contains(['$', '`']) {
        // PowerShell expands these in double quotes. No quoting of them suits cmd as well.
        format!("'{}'", path.replace('\'', "''"))
    } else {
        // A backslash at the end would escape the quote.
        format!("\"{}\"", path.trim_end_matches('\\'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_gets_quotes_that_its_shells_read() {
        for (path, unix, windows) in [
            ("games/épée-2", "games/épée-2", "games/épée-2"),
            ("o'neil", r#""o'neil""#, r#""o'neil""#),
            (r"C:\games\cave", r"'C:\games\cave'", r"C:\games\cave"),
            (r".\old mill\", r"'.\old mill\'", r#"".\old mill""#),
            ("it's $5", r"'it'\''s $5'", "'it''s $5'"),
        ] {
            assert_eq!([for_unix(path), for_windows(path)], [unix, windows]);
        }
    }
}
