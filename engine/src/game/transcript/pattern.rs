//! Matching output against a transcript's lines, in which three dots stand for anything.

const SKIP: &str = "...";

pub fn lines_match(expected: &[String], actual: &[String]) -> bool {
    wildcard(expected, actual, |line| is_skip(line), |pattern, line| line_matches(pattern, line))
}

/// Whether a line stands for any number of lines.
pub fn is_skip(line: &str) -> bool {
    line.trim() == SKIP
}

/// A backslash in front makes a line mean only itself.
pub fn escaped(line: &str) -> String {
    if line.starts_with(['>', '?', '#', '!', '\\']) || line.contains(SKIP) {
        format!("\\{line}")
    } else {
        line.into()
    }
}

pub fn line_matches(pattern: &str, line: &str) -> bool {
    if let Some(literal) = pattern.strip_prefix('\\') {
        return literal == line;
    }
    if !pattern.contains(SKIP) {
        return pattern == line;
    }
    let parts = pattern.split(SKIP).map(|part| part.chars().map(Some));
    let mut pattern: Vec<Option<char>> = parts.flat_map(|part| part.chain([None])).collect();
    pattern.pop();
    wildcard(&pattern, &line.chars().collect::<Vec<_>>(), Option::is_none, |wanted, letter| {
        *wanted == Some(*letter)
    })
}

/// Whether `items` fit `pattern`, in which a skip stands for any number of them.
fn wildcard<P, T>(
    pattern: &[P],
    items: &[T],
    is_skip: impl Fn(&P) -> bool,
    fits: impl Fn(&P, &T) -> bool,
) -> bool {
    let mut at = 0;
    let mut item = 0;
    let mut last_skip = None;
    while item < items.len() {
        match (pattern.get(at), last_skip) {
            (Some(part), _) if is_skip(part) => {
                at += 1;
                last_skip = Some((at, item));
            }
            (Some(part), _) if fits(part, &items[item]) => {
                at += 1;
                item += 1;
            }
            (_, Some((after_skip, skipped_to))) => {
                // Backtrack: the last skip takes one more item.
                at = after_skip;
                item = skipped_to + 1;
                last_skip = Some((at, item));
            }
            _ => return false,
        }
    }
    pattern[at..].iter().all(is_skip)
}
