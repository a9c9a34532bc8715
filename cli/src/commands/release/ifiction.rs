//! The record by which catalogues know a game, as the Treaty of Babel defines it.

use html_escape::encode_text;

use super::contents::Contents;

pub fn record(contents: &Contents) -> String {
    let about = &contents.about;
    let anonymous = "Anonymous".to_owned();
    let lines = [
        ("title", Some(&about.title)),
        ("author", about.author.as_ref().or(Some(&anonymous))),
        ("headline", about.headline.as_ref()),
    ];
    let lines =
        lines.into_iter().filter_map(|(name, text)| Some(element(name, &on_one_line(text?))));
    let description = about.blurb.iter().map(|blurb| {
        let paragraphs = blurb.split("\n\n").map(on_one_line).filter(|text| !text.is_empty());
        element("description", &paragraphs.collect::<Vec<_>>().join("<br/>"))
    });
    let bibliographic: String = lines.chain(description).collect();
    let cover = contents.cover().and_then(|cover| {
        let size = imagesize::blob_size(&cover.bytes).ok()?;
        let parts = [
            ("format", super::archive::extension_of(cover).into()),
            ("height", size.height.to_string()),
            ("width", size.width.to_string()),
        ];
        Some(format!(
            "    <cover>\n{}    </cover>\n",
            parts.map(|(name, text)| element(name, &text)).concat()
        ))
    });
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<ifindex version="1.0" xmlns="http://babel.ifarchive.org/protocol/iFiction/">
  <story>
    <identification>
      <ifid>{}</ifid>
      <format>html</format>
    </identification>
    <bibliographic>
{bibliographic}    </bibliographic>
{}  </story>
</ifindex>
"#,
        about.ifid,
        cover.unwrap_or_default()
    )
}

fn element(name: &str, xml: &str) -> String {
    format!("      <{name}>{xml}</{name}>\n")
}

/// Escaped, and without the characters that XML forbids.
fn on_one_line(text: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    encode_text(&words.join(" ")).into()
}
