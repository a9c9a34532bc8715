//! Recovers from TOML syntax errors, with one diagnostic for each broken statement.
//!
//! The `toml` crate's own recovery reports one error several times and loses the records after it.
//! So a broken file is split into one section for each record, and broken statements are blanked
//! out.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use toml::de::{DeTable, Error};

use super::node::Declared;
use super::toml_errors::{explain, has_heading, repair};
use crate::diagnostic::{Diagnostic, Fix};
use crate::source::Source;

/// The most errors to report in one record. Later ones are usually caused by the first.
const MAX_ERRORS: usize = 20;

/// Part of a file. Broken statements are replaced by spaces, so that offsets stay valid.
pub struct Section {
    pub offset: usize,
    pub text: String,
    pub is_partial: bool,
}

/// Splits a broken file into sections that parse, and reports each broken statement.
pub fn sections(
    source: &Arc<Source>,
    first_error: &Error,
    declared: &mut Declared,
    found: &mut Vec<Diagnostic>,
) -> Vec<Section> {
    let already_found = found.len();
    let (mut sections, repeats_a_record) = split(&source.text);
    for section in &mut sections {
        for error_count in 0.. {
            let Err(error) = DeTable::parse(&section.text) else { break };
            if error_count == MAX_ERRORS {
                declared.incomplete = true;
                break;
            }
            let statement = broken_statement(&section.text, &error);
            let text = &section.text[statement.clone()];
            let range = error_range(&section.text, &statement, &error);
            let span = source.span(section.offset + range.start..section.offset + range.end);
            let line_start = section.offset + statement.start;
            let fix = repair(text).map(|line| {
                let written =
                    source.span(line_start..line_start + text.lines().next().map_or(0, str::len));
                // The repair assumes the type of Varn's field of that name. A key under `data` may
                // have any type, so there it is only a suggestion.
                let is_in_data = last_heading(&section.text[..statement.start]).contains(&"data");
                if is_in_data { Fix::offered(written, line) } else { Fix::certain(written, line) }
            });
            found.push(explain(text, &error).fixed_by(fix).at(&span));
            section.is_partial = true;
            // Without its heading, the fields that follow belong to nothing.
            let discarded = if has_heading(text) {
                let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
                declared.maybe_declared.extend(words.map(String::from));
                statement.start..section.text.len()
            } else {
                statement
            };
            let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = section.text[discarded.clone()].bytes().map(blank).collect();
            section.text.replace_range(discarded, &blanks);
        }
    }
    // A repeated heading is left to the check for duplicate ids, which shows both places.
    if found.len() == already_found && !repeats_a_record {
        let span = source.span(first_error.span().unwrap_or(0..0));
        found.push(explain("", first_error).at(&span));
    }
    sections
}

/// Splits at each record's heading. Also returns whether any heading appears twice.
fn split(text: &str) -> (Vec<Section>, bool) {
    let mut starts = vec![0];
    let mut seen = BTreeSet::new();
    let mut repeats = false;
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
        |(&offset, end)| Section { offset, text: text[offset..end].into(), is_partial: false };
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

fn last_heading(text: &str) -> Vec<&str> {
    text.lines().rev().find_map(heading).unwrap_or_default()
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

/// The parser's error range if it lies in the statement, or else the whole statement. The parser
/// reports an unclosed quote or bracket only further down the file.
fn error_range(text: &str, statement: &Range<usize>, error: &Error) -> Range<usize> {
    let written = text[statement.clone()].trim_end();
    let inside = |span: &Range<usize>| {
        let end = statement.start + written.len();
        span.start >= statement.start
            && (span.start < end || span.start == end && !written.contains('\n'))
    };
    error.span().filter(inside).unwrap_or(statement.start..statement.start + written.len())
}
