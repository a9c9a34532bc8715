//! Converts the text of an Eamon adventure to plain text.

mod html;
mod markdown;

use html::without_html;
pub use markdown::without_markdown;

const ZERO_WIDTH_NO_BREAK_SPACE: char = '\u{FEFF}';

/// Paragraphs with `\n` line endings, and no HTML or control characters.
pub fn prose(raw: &str) -> String {
    let unmarked = without_html(&raw.replace("\r\n", "\n").replace('\r', "\n"));
    let mut text = unmarked.replace('\t', " ");
    text.retain(|c| c == '\n' || !c.is_control() && c != ZERO_WIDTH_NO_BREAK_SPACE);
    let mut lines: Vec<String> = text.lines().map(single_spaced).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines.join("\n").trim().into()
}

pub fn line(raw: &str) -> String {
    prose(raw).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A record's name. Eamon tells namesakes apart by trailing `#` signs.
pub fn name(raw: &str) -> String {
    line(raw).trim_end_matches(['#', ' ']).into()
}

/// Replaces double spaces with single ones. A line with a longer run is a sign or verse, and is
/// kept.
fn single_spaced(line: &str) -> String {
    let line = line.trim_end();
    if line.contains("   ") { line.into() } else { line.replace("  ", " ") }
}

#[cfg(test)]
mod tests {
    use super::prose;

    #[test]
    fn entities_are_decoded_once_and_other_ampersands_stay() {
        assert_eq!(prose("&ldquo;Caf&eacute;&rdquo;&nbsp;&#65;&#x42;&hellip;"), "\"Café\" AB…");
        assert_eq!(prose("&lt;b&gt; &amp;lt;"), "<b> &lt;");
        assert_eq!(prose("D&D; salt &<b>&amp;</b> &nothing;"), "D&D; salt && &nothing;");
    }
}
