//! Removes Markdown's headings, quotes, links and emphasis, and keeps their words.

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
