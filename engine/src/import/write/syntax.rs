//! Writes text and JSON as TOML values and as comments, escaped so that no input can break the
//! syntax.

use serde_json::Value as Json;
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

pub const WIDTH: usize = 100;
const MAX_INLINE_LENGTH: usize = 82;
const MAX_DATA_DEPTH: usize = 8;

pub fn quoted(text: &str) -> String {
    let builder = TomlStringBuilder::new(text);
    let plain = builder.as_basic_pretty().or_else(|| builder.as_literal());
    plain.unwrap_or_else(|| builder.as_basic()).to_toml_value()
}

/// Long text is folded with `\`, so that the player's screen still chooses where lines end.
pub fn prose(text: &str) -> String {
    if text.len() <= MAX_INLINE_LENGTH && !text.contains('\n') {
        return quoted(text);
    }
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let could_close = c == '"' && (at + 1 == text.len() || text[..at].ends_with('"'));
        escaped.extend((could_close || c == '\\').then_some('\\'));
        escaped.push(c);
    }
    let lines: Vec<_> =
        escaped.split('\n').map(|line| fold(line, WIDTH - 4).join("\\\n")).collect();
    format!("\"\"\"\n{}\"\"\"", lines.join("\n"))
}

/// Splits a line into rows of about `width`. No later row starts with a space, which TOML would
/// drop.
fn fold(line: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    for word in line.split_inclusive(' ') {
        if !row.is_empty() && word != " " && row.len() + word.len() > width {
            rows.push(std::mem::take(&mut row));
        }
        row += word;
    }
    rows.push(row);
    rows
}

pub fn list(texts: &[impl AsRef<str>]) -> String {
    let members: Vec<String> = texts.iter().map(|text| prose(text.as_ref())).collect();
    let line = format!("[{}]", members.join(", "));
    if line.len() <= MAX_INLINE_LENGTH && !line.contains('\n') {
        return line;
    }
    format!("[\n{}]", members.iter().map(|member| format!("  {member},\n")).collect::<String>())
}

pub fn comment(mark: &str, text: &str) -> String {
    let rows = fold(&one_line(text), WIDTH - 4);
    rows.iter().map(|row| format!("{mark} {}\n", row.trim_end())).collect()
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn data(value: &Json, depth: usize) -> Option<String> {
    let inner = |member| data(member, depth + 1);
    Some(match value {
        Json::Null => return None,
        Json::String(text) => quoted(text),
        _ if depth > MAX_DATA_DEPTH => quoted(&value.to_string()),
        Json::Bool(flag) => flag.to_string(),
        Json::Number(number) => match number.as_i64().map(i32::try_from) {
            Some(Ok(integer)) => integer.to_string(),
            _ => number.as_f64()?.to_toml_value(),
        },
        Json::Array(members) => {
            format!("[{}]", members.iter().filter_map(inner).collect::<Vec<_>>().join(", "))
        }
        Json::Object(members) => {
            let pairs = members.iter().filter_map(|(key, member)| {
                Some(format!("{} = {}", key.as_str().to_toml_key(), inner(member)?))
            });
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
    })
}
