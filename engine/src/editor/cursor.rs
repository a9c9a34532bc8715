//! Finds which kind of word is expected at the cursor in a TOML, CSV or Lua file.

use std::ops::Range;
use std::sync::Arc;

use super::toml_path::{self, Part};
use crate::format::Format;
use crate::lint::lua::inferred::Inferred;
use crate::lint::lua::{Scripts, Slot};
use crate::load::csv_cell_at;
use crate::load::declarations::FIELDS;
use crate::model::{Directory, Kind, Schema};
use crate::source::{MANIFEST, Source, Token, TokenKind, has_extension};

pub struct Cursor {
    pub expected: Expected,
    /// The word that the cursor touches, which may be empty.
    pub word: Range<usize>,
    pub needs_quotes: bool,
}

pub enum Expected {
    /// The first word of a heading.
    Heading,
    /// A key of the table at this path. A path starts with a record's kind and id.
    Key(Vec<String>),
    /// The value at this path.
    Value(Vec<String>),
    Lua(Slot),
}

pub fn at(
    source: &Arc<Source>,
    offset: usize,
    directory: &Directory,
    format: Format,
) -> Option<Cursor> {
    let schema = &directory.schema;
    if source.is_csv() {
        let (kind, heading, word) = csv_cell_at(source, offset, schema, format)?;
        let record = vec![schema.kind_name(kind).to_owned(), String::new()];
        let expected = heading.map_or(Expected::Key(record.clone()), |heading| {
            Expected::Value([record, vec![heading]].concat())
        });
        Some(Cursor { expected, word, needs_quotes: false })
    } else if has_extension(&source.path, "lua") {
        in_lua(source, offset, directory)
    } else {
        in_toml(source, offset, schema)
    }
}

fn word_at(text: &str, offset: usize, word_punctuation: &str) -> Range<usize> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || word_punctuation.contains(letter);
    text[..offset].trim_end_matches(is_in_word).len()
        ..text.len() - text[offset..].trim_start_matches(is_in_word).len()
}

fn in_toml(source: &Source, offset: usize, schema: &Schema) -> Option<Cursor> {
    let toml_path::TomlPath { mut keys, part, is_quoted } =
        toml_path::at_end_of(&source.text[..offset])?;
    let word = word_at(&source.text, offset, "_-@");
    let is_declared = |first: &String| {
        schema.record_kinds().any(|kind| schema.kind_name(kind).eq_ignore_ascii_case(first))
    };
    match keys.first() {
        None if part == Part::Heading => {
            return Some(Cursor { expected: Expected::Heading, word, needs_quotes: false });
        }
        Some(first) if first == "player" || first == "messages" => keys.insert(1, String::new()),
        Some(first) if is_declared(first) || first == FIELDS => {}
        _ if source.path == MANIFEST => {
            keys = [vec![Kind::Adventure.name().into(), String::new()], keys].concat()
        }
        _ => return None,
    }
    let expected = if part == Part::Value { Expected::Value(keys) } else { Expected::Key(keys) };
    Some(Cursor { expected, word, needs_quotes: part == Part::Value && !is_quoted })
}

fn in_lua(source: &Arc<Source>, offset: usize, directory: &Directory) -> Option<Cursor> {
    // Inserts a letter at the cursor, and a closing quote if needed, so that there is a token to
    // look at even before anything is typed.
    let (before, after) = source.text.split_at(offset);
    let line = [before.rsplit('\n').next()?, after.lines().next().unwrap_or_default()];
    let unclosed = ['"', '\'']
        .into_iter()
        .find(|&quote| line[0].matches(quote).count() % 2 == 1 && !line[1].contains(quote));
    let contains_cursor = |token: &Token| token.range.contains(&offset);
    let completed = [None, unclosed].into_iter().find_map(|quote| {
        let text = format!("{before}x{}{after}", quote.map(String::from).unwrap_or_default());
        let completed = Source::new(&source.path, &text);
        let is_complete =
            |token: &Token| contains_cursor(token) && (token.is_string() || unclosed != Some('"'));
        completed.lua_tokens().code.iter().any(is_complete).then_some(completed)
    })?;
    let tokens = &completed.lua_tokens().code;
    let index = tokens.iter().position(contains_cursor)?;
    let is_quoted = tokens[index].is_string();
    let word = word_at(&source.text, offset, if is_quoted { "_-@" } else { "_" });
    let scripts = Scripts::of_files([&completed].into_iter(), directory);
    let expected = match (scripts.slot_at(offset), in_declaration(&tokens[..index])) {
        (Some(slot @ Slot::Member(Inferred::World | Inferred::Record(_))), _)
        | (Some(slot), None) => Expected::Lua(slot),
        (_, expected) => expected?,
    };
    Some(Cursor {
        needs_quotes: matches!(expected, Expected::Value(_)) && !is_quoted,
        expected,
        word,
    })
}

/// What is expected inside a declaration such as `weapon "id" { … }`, found by scanning backwards
/// through the enclosing braces.
fn in_declaration(before: &[Token]) -> Option<Expected> {
    let key_before = |at: usize| match &before[..at] {
        [.., key, equals] if equals.is("=") && key.kind == TokenKind::Name => {
            Some(key.text.clone())
        }
        [.., key, bracket, equals] if equals.is("=") && bracket.is("]") => Some(key.text.clone()),
        _ => None,
    };
    let is_value = before.last()?.is("=") || !before.last()?.is("{") && !before.last()?.is(",");
    let mut keys: Vec<String> = key_before(before.len()).into_iter().collect();
    let mut depth = 0_usize;
    for (at, token) in before.iter().enumerate().rev().filter(|(_, token)| !token.is_string()) {
        match token.text.as_str() {
            "}" | ")" => depth += 1,
            "{" | "(" if depth > 0 => depth -= 1,
            "(" | "function" if depth == 0 => return None,
            "{" => {
                let mut call =
                    before[..at].iter().rev().filter(|token| !token.is("(") && !token.is(")"));
                let id = call.next()?;
                let name = call.next()?;
                if id.is_string() && Kind::DECLARED.iter().any(|kind| name.is(kind.name())) {
                    keys.extend([id.text.clone(), name.text.clone()]);
                    keys.reverse();
                    // A string in a list is a value, although no `=` stands before it.
                    let is_listed = !is_value
                        && keys.len() == 3
                        && !["exits", "walls", "data"].contains(&keys[2].as_str());
                    return Some(if is_value || is_listed {
                        Expected::Value(keys)
                    } else {
                        Expected::Key(keys)
                    });
                }
                keys.extend(key_before(at));
            }
            _ => {}
        }
    }
    None
}
