//! Making text from a file safe to print on a terminal.

/// Replaces control characters, which a terminal would obey, with others of the same length in
/// bytes, so that spans stay valid.
pub fn printable(text: &str) -> String {
    if is_plain(text) {
        return text.into();
    }
    let replace = |c: char| match c {
        '\n' | '\t' => c,
        '\0'..='\u{1F}' | '\u{7F}' => '?',
        '\u{80}'..='\u{9F}' => '¿',
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// A fast check that text has no control character except newlines. It can be false for harmless
/// text too.
pub fn is_plain(text: &str) -> bool {
    // Every control character starts with one of these bytes.
    let is_suspect = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0x7F) | (byte == 0xC2);
    !text.bytes().fold(false, |found, byte| found | is_suspect(byte))
}
