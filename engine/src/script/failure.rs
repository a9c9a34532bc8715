//! Turns a Lua error into a diagnostic at the author's own line.

use mlua::Error;

use super::loading::MAIN;
use super::{Script, budget, globals, typography};
use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::limits;
use crate::source::{Source, Span};

/// The chunk name of the sandbox's own Lua. No diagnostic points into it.
pub const PRELUDE: &str = "[varn]";

/// Makes a Lua error that carries a diagnostic.
pub fn lua_error(problem: Problem, message: impl AsRef<str>, help: impl AsRef<str>) -> Error {
    Error::external(Diagnostic::new(problem, message, help))
}

/// Explains an error, and places it at the innermost line of the author's scripts.
pub(super) fn diagnose(script: &Script, error: &Error) -> Diagnostic {
    let traceback = innermost_traceback(error).unwrap_or_default();
    let frames = traceback
        .lines()
        .filter_map(split_location)
        .filter_map(|(path, line, _)| line_span(script, path, line));
    let cause = root_cause(error);
    if let Some(known) =
        script.host.budget.exceeded().or_else(|| cause.downcast_ref::<Diagnostic>().cloned())
    {
        // The last name that the message quotes is the one at fault.
        let named = known.message().rsplit('`').nth(1).unwrap_or_default();
        let place = prefer_author_span(script, frames).map(|line| line.narrowed_to_name(named));
        return known.at(&place);
    }
    let text = match cause {
        Error::MemoryError(_) => {
            return budget::limit_diagnostic(limits::MEMORY, budget::ENDLESS_GROWTH_HELP)
                .at(&prefer_author_span(script, frames));
        }
        Error::SyntaxError { message, .. } => return diagnose_syntax(script, message),
        Error::RuntimeError(text) => {
            text.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    };
    let (stated, message) = match split_location(&text) {
        Some((path, line, rest)) if path == PRELUDE || line_span(script, path, line).is_some() => {
            (line_span(script, path, line), rest)
        }
        // `error {}` would show the table's address.
        _ if text.starts_with("function: ") && ends_in_address(&text) => {
            (None, "a function was raised as an error")
        }
        _ if ends_in_address(&text) => (None, "a table was raised as an error"),
        _ => (None, text.as_str()),
    };
    let place = prefer_author_span(script, stated.into_iter().chain(frames));
    if message.contains("stack overflow") {
        let help = "look for a function that calls itself without end";
        return Diagnostic::new(
            Problem::Limit,
            "this script ran past the limit on nested calls",
            help,
        )
        .at(&place);
    }
    let name = ["global", "field", "local", "upvalue", "method"]
        .iter()
        .find_map(|prefix| quoted_after(message, prefix));
    let place = place.map(|line| line.narrowed_to(name.unwrap_or_default()));
    Diagnostic::new(Problem::LuaError, message, runtime_help(script, message, name)).at(&place)
}

/// Returns the help for a runtime error. `name` is the variable or field that Lua's message quotes.
fn runtime_help(script: &Script, message: &str, name: Option<&str>) -> String {
    let Some(name) = name.filter(|_| message.contains("nil value")) else {
        return match message {
            _ if message.contains("nil") => "one of the values on this line is nil: check it first, or give it a default with `or`",
            _ => "correct this line, or the values that reach it",
        }
        .into();
    };
    let is_global = quoted_after(message, "global").is_some();
    if is_global
        && ["io", "os", "debug", "package", "load", "dofile", "loadfile", "collectgarbage"]
            .contains(&name)
    {
        return format!(
            "scripts have no `{name}`, so that an adventure is safe to run and plays the same everywhere"
        );
    }
    if let Some(since) = super::api::format_that_added(name)
        .filter(|&since| is_global && since > script.world().model.format)
    {
        return format!(
            "`{name}` is new in format {}: {}",
            since.number(),
            crate::format::how_to_move(since)
        );
    }
    let known = if is_global { globals::names(script) } else { super::api::member_names() };
    let unset = format!("`{name}` has no value here: set it first, or give it a default with `or`");
    suggest::or_else(name, known.iter().map(String::as_str).filter(|known| *known != name), unset)
}

fn diagnose_syntax(script: &Script, text: &str) -> Diagnostic {
    let (path, line, message) = split_location(text).unwrap_or(("", 1, text));
    let stated = line_span(script, path, line);
    if let Some(found) = stated.and_then(|line| typography::diagnose(&line, message)) {
        return found;
    }
    let near = quoted_after(message, "near").unwrap_or_default();
    let opened =
        message.split_once(" at line ").and_then(|(_, rest)| rest.split(')').next()?.parse().ok());
    let last_line = script
        .host
        .chunks
        .borrow()
        .get(path)
        .map_or(line, |source| source.text.trim_end().lines().count());
    // Lua reports an unclosed block at the end of the file. The line that opens it is more useful.
    let line = opened.filter(|_| message.ends_with("<eof>")).unwrap_or(line.min(last_line));
    let help = match (near, message) {
        ("!", _) => "Lua writes `~=` for \"is not\", and `not` for \"!\"",
        ("=", _) if message.contains("'then'") => "compare with `==`",
        _ if message.contains("'end' expected") => {
            "each `function`, `if`, `for` and `while` needs its `end`"
        }
        _ if message.contains("'}' expected") => {
            "put a comma between fields, and close the table with `}`"
        }
        _ if message.contains("unfinished") => "close the quotes, or use [[ ]] for several lines",
        _ if message.contains("malformed number") => "dice go in quotes, as in \"2d6\"",
        _ => "look here and just before for a missing or extra word, bracket or comma",
    };
    Diagnostic::new(Problem::LuaSyntax, message, help)
        .at(&line_span(script, path, line).map(|line| line.narrowed_to(near)))
}

pub fn root_cause(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } | Error::WithContext { cause, .. } => root_cause(cause),
        _ => error,
    }
}

/// Returns the traceback that was taken nearest to where the error arose.
fn innermost_traceback(error: &Error) -> Option<&str> {
    match error {
        Error::CallbackError { cause, traceback } => innermost_traceback(cause).or(Some(traceback)),
        Error::RuntimeError(text) => {
            text.split_once("\nstack traceback:").map(|(_, traceback)| traceback)
        }
        _ => None,
    }
}

/// Splits "main.lua:12: words" into the path, the line and the rest.
fn split_location(text: &str) -> Option<(&str, usize, &str)> {
    text.match_indices(':').find_map(|(at, _)| {
        let (line, rest) = text[at + 1..].split_once(':')?;
        Some((text[..at].trim_start(), line.parse().ok()?, rest.trim_start()))
    })
}

/// Returns whether text ends as stock `tostring` shows an object, such as "table: 0x55d0c8a2".
fn ends_in_address(text: &str) -> bool {
    text.rsplit_once(": ").is_some_and(|(_, last)| {
        let digits = last.strip_prefix("0x").or((last.len() == 16).then_some(last));
        digits.is_some_and(|digits| digits.len() >= 5 && u64::from_str_radix(digits, 16).is_ok())
    })
}

/// Returns the quoted name after `prefix`, as in "(global 'sya')" or "near 'end'".
fn quoted_after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (_, rest) = text.rsplit_once(&format!("{prefix} '"))?;
    rest.rsplit_once('\'').map(|(name, _)| name)
}

/// Returns the running line of the author's script, or else of the standard library.
pub(super) fn caller(script: &Script) -> Option<Span> {
    let frame = |level| {
        script.lua.inspect_stack(level, |frame| {
            let path = frame.source().source?.strip_prefix('@')?.to_owned();
            line_span(script, &path, frame.current_line()?)
        })
    };
    prefer_author_span(script, (0..40).map_while(frame).flatten())
}

/// Returns [`caller`], or else the start of `main.lua`.
pub(super) fn caller_or_main(script: &Script) -> Span {
    caller(script).unwrap_or_else(|| Source::new(MAIN, "").span(0..0))
}

/// Returns the first span that is in one of the author's files, or else the first of all.
fn prefer_author_span(script: &Script, places: impl Iterator<Item = Span>) -> Option<Span> {
    let mut fallback = None;
    for place in places {
        if script.host.sources.get(&place.source.path).is_some() {
            return Some(place);
        }
        fallback = fallback.or(Some(place));
    }
    fallback
}

/// Returns the span of a line that Lua names. Lua shortens a long path to "..." and its end.
fn line_span(script: &Script, path: &str, line: usize) -> Option<Span> {
    let chunks = script.host.chunks.borrow();
    let by_end = || {
        chunks
            .values()
            .find(|source| path.strip_prefix("...").is_some_and(|end| source.path.ends_with(end)))
    };
    Some(chunks.get(path).or_else(by_end)?.line_span(line))
}
