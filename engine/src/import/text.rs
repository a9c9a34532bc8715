//! The source's text as plain text.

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

/// Closes up the typist's two spaces. Longer runs lay out signs and verse, so they stay.
fn single_spaced(line: &str) -> String {
    let line = line.trim_end();
    if line.contains("   ") { line.into() } else { line.replace("  ", " ") }
}

fn without_html(raw: &str) -> String {
    let mut text = String::new();
    let mut rest = raw;
    while let Some(at) = rest.find(['<', '&']) {
        text += &rest[..at];
        rest = &rest[at..];
        let (plain, length) = tag(rest).or_else(|| entity(rest)).unwrap_or((rest[..1].into(), 1));
        text += &plain;
        rest = &rest[length..];
    }
    text + rest
}

/// Only real tags, since adventures also put magic words in angle brackets.
fn tag(text: &str) -> Option<(String, usize)> {
    const BLOCKS: &str = "p div pre blockquote center ul ol table hr h1 h2 h3 h4 h5 h6";
    const SPANS: &str = "a b i u em strong span font small big sub sup code tt img td th";
    let inside = up_to(text.strip_prefix('<')?, '>', 300)?;
    let mut words = inside.trim_matches('/').split_whitespace();
    let name = words.next()?.to_lowercase();
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let plain = match name.as_str() {
        _ if words.next().is_some() && !inside.contains('=') => return None,
        "br" => "\n",
        "li" | "tr" if !inside.starts_with('/') => "\n",
        "li" | "tr" => "",
        _ if is_among(BLOCKS) => "\n\n",
        _ if is_among(SPANS) => "",
        _ => return None,
    };
    Some((plain.into(), inside.len() + 2))
}

/// The text of the entity that starts here, and the entity's length.
fn entity(text: &str) -> Option<(String, usize)> {
    const LONGEST_NAME: usize = 32;
    let name = up_to(text.strip_prefix('&')?, ';', LONGEST_NAME)?;
    if name.contains(['&', '<']) {
        return None;
    }
    let written = &text[..name.len() + 2];
    let plain = match name {
        // The rest of an Eamon text has straight quotes and ordinary spaces, so these match it.
        "ldquo" | "rdquo" => "\"".into(),
        "lsquo" | "rsquo" => "'".into(),
        "nbsp" => " ".into(),
        _ => html_escape::decode_html_entities(written).into_owned(),
    };
    Some((plain, written.len()))
}

/// The text before `end`, if that comes within so many bytes.
fn up_to(text: &str, end: char, most: usize) -> Option<&str> {
    Some(text[..text.floor_char_boundary(most)].split_once(end)?.0)
}

pub fn without_markdown(raw: &str) -> String {
    let plain = |line: &str| {
        let heading = line.trim_start_matches('#').strip_prefix(' ');
        let line = heading.filter(|_| line.starts_with('#')).unwrap_or(line);
        without_spans(line.strip_prefix("> ").unwrap_or(line))
    };
    raw.lines().filter(|line| !line.starts_with("```")).map(plain).collect::<Vec<_>>().join("\n")
}

fn without_spans(line: &str) -> String {
    let mut text = String::new();
    let mut rest = line;
    while let Some(at) = rest.find(['*', '_', '`', '[', '\\']) {
        text += &rest[..at];
        rest = &rest[at..];
        let starts_word = !text.ends_with(char::is_alphanumeric);
        match span(rest).filter(|_| starts_word) {
            Some((inside, length)) => {
                text += &without_spans(inside);
                rest = &rest[length..];
            }
            None => {
                let escaped = rest.strip_prefix('\\');
                let is_mark = |after: &&str| after.starts_with(|c: char| c.is_ascii_punctuation());
                rest = escaped.filter(is_mark).unwrap_or(rest);
                text += &rest[..1];
                rest = &rest[1..];
            }
        }
    }
    text + rest
}

/// The words of the link or emphasis that starts here, and its whole length.
fn span(text: &str) -> Option<(&str, usize)> {
    const LONGEST: usize = 1000;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    if let Some(link) = text.strip_prefix('[') {
        let (words, after) = link.split_once(']')?;
        let address = after.strip_prefix('(')?.split_once(')')?.0;
        return Some((words, words.len() + address.len() + 4));
    }
    ["***", "**", "__", "*", "_", "`"].into_iter().find_map(|mark| {
        let inside = text.strip_prefix(mark)?.split_once(mark)?.0;
        let is_words = inside.trim() == inside && inside.contains(char::is_alphanumeric);
        is_words.then_some((inside, inside.len() + 2 * mark.len()))
    })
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
