//! A release as one HTML file.
//!
//! The opening stands first, as plain HTML, so that it can be read while the rest arrives.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use serde_json::json;
use sha2::{Digest, Sha256};
use varn_engine::{Line, Style};

use super::contents::Contents;
use crate::host::web::unpacked;

const START: &str = r#"<!doctype html>
<html lang="en" prefix="og: https://ogp.me/ns# ifiction: http://babel.ifarchive.org/protocol/iFiction/">
<head>
<meta charset="utf-8">
<meta name="generator" content="Varn">
"#;

/// A checkout or an upload may have changed its line endings.
pub fn is_own(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2 * START.len())]);
    start.starts_with("<!doctype html>")
        && start.contains(r#"<meta name="generator" content="Varn">"#)
}

/// `cover` is the address of the cover, for previews of links.
pub fn write(contents: &Contents, cover: Option<String>) -> io::Result<String> {
    let about = &contents.about;
    let [support, script, style] =
        [varn_web::SUPPORT, varn_web::PLAYER_SCRIPT, varn_web::PLAYER_STYLE].map(unpacked);
    let (support, script, style) = (support?, script?, style? + &contents.style);
    let policy = format!(
        "default-src 'none'; script-src {} {} 'wasm-unsafe-eval'; worker-src blob:; style-src {}; \
         img-src data:; font-src data:; base-uri 'none'; form-action 'none'",
        hash(&support),
        hash(&script),
        hash(&style),
    );
    let summary = about.blurb.as_ref().or(about.headline.as_ref());
    let metadata = [
        ("property", "ifiction:ifid", Some(&about.ifid)),
        ("name", "author", about.author.as_ref()),
        ("name", "description", summary),
        ("property", "og:title", Some(&about.title)),
        ("property", "og:description", summary),
        ("property", "og:image", cover.as_ref()),
    ];
    let metadata = metadata.into_iter().filter_map(|(key, name, value)| {
        Some(format!("<meta {key}=\"{name}\" content=\"{}\">\n", attribute(value?)))
    });
    let metadata: String = metadata.collect();
    let title = encode_text(&about.title);
    let headline = about.headline.iter().map(|text| format!("<p>{}</p>", encode_text(text)));
    let headline: String = headline.collect();
    let opening: String = contents.opening.iter().map(paragraph).collect();
    let details = inert_json(&json!({
        "about": about,
        "save_folders": contents.save_folders,
        "opening": contents.opening,
    }));
    let licences = inert_json(&unpacked(varn_web::LICENCES)?.into());
    let worker = unpacked(varn_web::GLUE)? + &unpacked(varn_web::WORKER)?;
    let [pack, engine] =
        [&contents.playable[..], varn_web::ENGINE].map(|it| BASE64_STANDARD.encode(it));
    let pictures = contents.pictures.iter().map(|picture| {
        let path = attribute(&picture.path);
        format!(
            "<script type=\"text/plain\" data-picture=\"{path}\">{}</script>\n",
            picture.data_url()
        )
    });
    let pictures: String = pictures.collect();
    Ok(format!(
        r#"{START}<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>{title}</title>
<meta property="og:type" content="website">
{metadata}<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<noscript><p>This game needs JavaScript. Turn it on, and load the page again.</p></noscript>
<script>{support}</script>
<div id="varn"><header><h1 class="status">{title}</h1></header>
<main><div class="play"><div class="story"><div class="scroller"><div class="column"><div class="cover">{headline}</div><div><div class="entry">
{opening}</div></div></div></div></div></div></main></div>
<script type="application/json" id="varn-details">{details}</script>
<script type="text/plain" id="varn-worker">{worker}</script>
<script type="text/plain" id="varn-pack">{pack}</script>
<script>{script}</script>
<script type="text/plain" id="varn-engine">{engine}</script>
{pictures}<script type="application/json" id="varn-licences">{licences}</script>
</body>
</html>
"#
    ))
}

fn hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}

/// JSON in which no text can end or confuse a `script` element.
fn inert_json(value: &serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn paragraph(line: &Line) -> String {
    let text = encode_text(&line.text);
    match line.style {
        _ if text.is_empty() => String::new(),
        Style::Heading => format!("<h2>{text}</h2>\n"),
        Style::Fixed => format!("<pre>{text}</pre>\n"),
        _ => format!("<p>{text}</p>\n"),
    }
}
