//! Which key of a TOML file is being typed, from the text before the cursor, however unfinished.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Heading,
    Key,
    Value,
}

pub struct TomlPath {
    /// The heading's keys, then those of the statement. A key that is still being typed is left out.
    pub keys: Vec<String>,
    pub part: Part,
    pub is_quoted: bool,
}

/// The path at the end of `text`. `None` inside a comment or a multi-line string.
pub fn at_end_of(text: &str) -> Option<TomlPath> {
    let mut keys = Vec::new();
    let mut key = String::new();
    let mut part = Part::Key;
    // `heading` is how many of `keys` come from the heading. `open` has each unclosed bracket, with
    // the length of `keys` when it was opened.
    let mut heading = 0;
    let mut open = Vec::<(char, usize)>::new();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        match (letter, part) {
            ('#', _) => length = rest.find('\n')?,
            ('"' | '\'', _) if rest.starts_with("\"\"\"") || rest.starts_with("'''") => {
                length = rest[3..].find(&rest[..3])? + 6
            }
            ('"' | '\'', _) => {
                let Some(end) = string_end(&rest[1..], letter) else {
                    return Some(TomlPath { keys, part, is_quoted: true });
                };
                key += &rest[1..=end];
                length = end + 1 + usize::from(rest[end + 1..].starts_with(letter));
            }
            // A heading ends whatever was left open above it.
            ('\n', _) if open.is_empty() || starts_heading(&rest[1..]) => {
                part = Part::Key;
                key = String::new();
                open = Vec::new();
                keys.truncate(heading);
            }
            ('[', Part::Key) if open.is_empty() => {
                part = Part::Heading;
                keys.clear();
                heading = 0;
            }
            ('.', Part::Heading | Part::Key) => keys.push(std::mem::take(&mut key)),
            (']', Part::Heading) | ('=', Part::Key) => {
                keys.push(std::mem::take(&mut key));
                heading = if part == Part::Heading { keys.len() } else { heading };
                part = Part::Value;
            }
            ('[' | '{', Part::Value) | (',', _) => {
                open.extend((letter != ',').then_some((letter, keys.len())));
                if let Some(&(bracket, depth)) = open.last() {
                    keys.truncate(depth);
                    part = if bracket == '{' { Part::Key } else { Part::Value };
                    key = String::new();
                }
            }
            (']' | '}', _) => {
                keys.truncate(open.pop().map_or(keys.len(), |(_, depth)| depth));
                part = Part::Value;
            }
            _ if letter.is_whitespace() || letter == '[' => {}
            _ => key.push(letter),
        }
        rest = &rest[length..];
    }
    Some(TomlPath { keys, part, is_quoted: false })
}

/// Where a string's contents end: at its quote, or at the end of its line.
fn string_end(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|letter| {
        let ends = letter == '\n' || letter == quote && !is_escaped;
        is_escaped = letter == '\\' && quote == '"' && !is_escaped;
        ends
    })
}

fn starts_heading(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
