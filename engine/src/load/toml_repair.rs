//! Reads on past TOML syntax errors, with one message for each broken statement.
//!
//! The parser's own recovery reports one slip several times and loses the records after it. So a
//! broken file is cut into one section a record, and each broken statement is blanked out.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use toml::de::{DeTable, Error};

use super::node::Declared;
use crate::diagnostic::{Diagnostic, Problem};
use crate::source::Source;

/// Past this many slips in one record, the rest are noise.
const MOST_SLIPS: usize = 20;

/// Part of a file, with broken statements replaced by spaces so that places still hold.
pub struct Section {
    pub offset: usize,
    pub text: String,
    pub damaged: bool,
}

pub fn sections(
    source: &Arc<Source>,
    first_error: &Error,
    declared: &mut Declared,
    found: &mut Vec<Diagnostic>,
) -> Vec<Section> {
    let already_found = found.len();
    let (mut sections, repeats_a_record) = split(&source.text);
    for section in &mut sections {
        for _ in 0..MOST_SLIPS {
            let Err(error) = DeTable::parse(&section.text) else { break };
            let statement = broken_statement(&section.text, &error);
            let text = &section.text[statement.clone()];
            let place = place_in(&section.text, &statement, &error);
            let span = source.span(section.offset + place.start..section.offset + place.end);
            found.push(explain(text, &error).at(&span));
            section.damaged = true;
            // Without its heading, the fields that follow belong to nothing.
            let lost = if has_heading(text) {
                let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
                declared.excused.extend(words.map(String::from));
                statement.start..section.text.len()
            } else {
                statement
            };
            section.text.replace_range(lost.clone(), &" ".repeat(lost.len()));
        }
        declared.incomplete |= DeTable::parse(&section.text).is_err();
    }
    // A repeated heading is left to the check for duplicate ids, which shows both places.
    if found.len() == already_found && !repeats_a_record {
        let span = source.span(first_error.span().unwrap_or(0..0));
        found.push(explain("", first_error).at(&span));
    }
    sections
}

/// Cuts at each record's heading, and tells whether one of them appears twice.
fn split(text: &str) -> (Vec<Section>, bool) {
    let mut starts = vec![0];
    let (mut seen, mut repeats) = (BTreeSet::new(), false);
    let mut current: Vec<&str> = Vec::new();
    for (start, line) in lines(text) {
        let Some(path) = heading(line) else { continue };
        // `[room.yard.exits]` and `[player.skills]` stay with their record.
        let owner_length = if path[0] == "player" { 1 } else { 2 };
        if path.len() > owner_length && path.starts_with(&current) && !current.is_empty() {
            continue;
        }
        current = path.iter().copied().take(owner_length).collect();
        repeats |= current != ["messages"] && !seen.insert(current.clone());
        if start > 0 {
            starts.push(start);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let section =
        |(&offset, end)| Section { offset, text: text[offset..end].into(), damaged: false };
    (starts.iter().zip(ends).map(section).collect(), repeats)
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some((start, line))
    })
}

fn heading(line: &str) -> Option<Vec<&str>> {
    let inside = line.trim_start().strip_prefix('[')?.trim_start_matches('[').split(']').next()?;
    let plausible = inside.trim_start().starts_with(char::is_alphabetic) && !inside.contains(',');
    plausible.then(|| inside.split('.').map(|part| part.trim().trim_matches('"')).collect())
}

/// Also one that has lost a bracket, or run into the line before.
fn has_heading(statement: &str) -> bool {
    let line = statement.lines().next().unwrap_or("").trim();
    let last = line.rsplit('[').next().unwrap_or("").strip_suffix(']');
    let is_path = |path: &str| {
        path.starts_with(char::is_alphabetic) && path.contains('.') && !path.contains([' ', ','])
    };
    line.starts_with('[') || last.is_some_and(|path| is_path(path) || !line.contains('='))
}

fn starts_a_statement(line: &str) -> bool {
    let is_key = |key: &str| {
        !key.trim().is_empty() && key.chars().all(|c| c.is_alphanumeric() || " \t_-.\"".contains(c))
    };
    heading(line).is_some() || line.split_once('=').is_some_and(|(key, _)| is_key(key))
}

/// The whole lines of the first statement that does not parse.
fn broken_statement(text: &str, error: &Error) -> Range<usize> {
    let at = error.span().map_or(0, |span| span.start);
    let lines: Vec<_> = lines(text).collect();
    let error_line = lines.partition_point(|&(start, _)| start <= at).saturating_sub(1);
    let may_start = |&line: &usize| line == error_line || starts_a_statement(lines[line].1);
    let parses_before = |&line: &usize| DeTable::parse(&text[..lines[line].0]).is_ok();
    let first = (0..=error_line).rev().filter(may_start).take(100).find(parses_before).unwrap_or(0);
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_next = |&&(_, line): &&(usize, &str)| {
        starts_a_statement(line) && indent(line) <= indent(lines[first].1)
    };
    let end = lines[first + 1..].iter().find(is_next).map_or(text.len(), |&(start, _)| start);
    lines[first].0..end
}

/// The parser's own place if it lies in the statement. What is never closed is only noticed later.
fn place_in(text: &str, statement: &Range<usize>, error: &Error) -> Range<usize> {
    let written = text[statement.clone()].trim_end();
    let inside = |span: &Range<usize>| {
        let end = statement.start + written.len();
        span.start >= statement.start
            && (span.start < end || span.start == end && !written.contains('\n'))
    };
    error.span().filter(inside).unwrap_or(statement.start..statement.start + written.len())
}

fn explain(statement: &str, error: &Error) -> Diagnostic {
    let line = statement.lines().next().unwrap_or("").trim();
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    let (key, value) = (key.trim(), value.split(" #").next().unwrap_or("").trim());
    if error.message().contains("duplicate key")
        && !line.starts_with('[')
        && !value.starts_with('{')
    {
        let message = format!("`{key}` is set twice");
        return Diagnostic::new(Problem::DuplicateField, message, "delete one of the two lines");
    }
    let is_decimal =
        |(whole, part): (&str, &str)| whole.parse::<i64>().and(part.parse::<i64>()).is_ok();
    let is_invisible =
        |c: char| c.is_whitespace() && !c.is_ascii() || matches!(c, '\u{200B}' | '\u{FEFF}');
    let help = if statement
        .split('"')
        .next()
        .is_some_and(|unquoted| unquoted.contains(is_invisible))
    {
        "this line has an invisible character, such as a no-break space: type it again".into()
    } else if has_heading(line) || statement.is_empty() {
        "a heading looks like [weapon.short_bow], stands on its own line, and appears once".into()
    } else if line.contains(['“', '”', '‘', '’']) && !value.starts_with('"') {
        "use straight quotes (\"), not curly ones".into()
    } else if !line.contains('=') || value.is_empty() {
        "each line is `field = value`, a [heading], or a # comment".into()
    } else if key.contains(' ') && !key.contains('"') {
        format!("a field's name has no spaces: write {}", key.replace(' ', "_"))
    } else if value.split_once(',').is_some_and(is_decimal) {
        format!("write decimals with a point: {key} = {}", value.replace(',', "."))
    } else if ["true", "false"].contains(&value.to_lowercase().as_str()) {
        format!("write it in small letters: {key} = {}", value.to_lowercase())
    } else if value.starts_with(|c: char| c.is_ascii_digit())
        && value.contains(' ')
        && !value.contains(['d', 'D'])
    {
        "a number has no spaces or units; if it is text, put it in quotes".into()
    } else if !value.starts_with(['"', '\'', '[', '{']) {
        format!("text and dice go in quotes: {key} = \"{value}\"")
    } else if value.starts_with(['[', '{']) {
        "close each bracket and quote, put text in quotes, and separate entries with commas".into()
    } else {
        "close the quotes; write \\\" for a quote inside, or use \"\"\" around several lines".into()
    };
    Diagnostic::new(
        Problem::TomlSyntax,
        format!("this is not valid TOML: {}", error.message()),
        help,
    )
}
