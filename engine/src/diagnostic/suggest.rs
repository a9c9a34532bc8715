//! Finding the name that was probably meant.

/// Field names and codes ignore case, spaces, hyphens and underscores.
pub fn squash(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '_' | '-')).flat_map(char::to_lowercase).collect()
}

/// The closest candidate, if it is close enough to be a slip.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = squash(typed);
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        let candidate = squash(candidate);
        let (short, long) = (typed.len().min(candidate.len()), typed.len().max(candidate.len()));
        let slips = (long - short <= 4 * allowed).then(|| strsim::osa_distance(&typed, &candidate));
        let ends = |whole: &str, part: &str| whole.starts_with(part) || whole.ends_with(part);
        let is_part = short >= 4 && (ends(&candidate, &typed) || ends(&typed, &candidate));
        slips.filter(|&slips| slips <= allowed).or(is_part.then_some(allowed + long - short))
    };
    let scored = known.into_iter().filter_map(|name| Some((distance(name)?, name)));
    scored.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// "did you mean `x`?" when something is near, and `otherwise` when nothing is.
pub fn or_else<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: impl Into<String>,
) -> String {
    nearest(typed, known).map_or_else(|| otherwise.into(), did_you_mean)
}

/// The nearest of a short list, or else the whole list.
pub fn or_list<'a>(typed: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    or_else(typed, known.clone(), format!("use {}", either(known)))
}

pub fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// "`a`, `b` or `c`".
pub fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    join(names.into_iter().map(|name| format!("`{name}`")).collect(), "or")
}

/// "a, b and c", with any last word.
pub fn join(mut parts: Vec<String>, last_word: &str) -> String {
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} {last_word} {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
