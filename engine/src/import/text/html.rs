//! Removes HTML tags and decodes entities.

pub fn without_html(raw: &str) -> String {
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

/// The text for the tag that starts here, and the tag's length. Only known tags count, since
/// adventures also put magic words in angle brackets.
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
