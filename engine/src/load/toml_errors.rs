//! Help and automatic repairs for common TOML syntax errors.

use toml::de::{DeTable, Error};

use super::numbers::has_thousands_separator;
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::dice::Dice;
use crate::model::field::Type;
use crate::model::{Field, Kind, Schema, kinds};

/// A diagnostic for a broken statement, with help for its most likely cause.
pub fn explain(statement: &str, error: &Error) -> Diagnostic {
    let line = statement.lines().next().unwrap_or("").trim();
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    let key = key.trim();
    let value = value.split(" #").next().unwrap_or("").trim();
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
    } else if [key, value].concat().contains(['“', '”', '‘', '’']) && !value.starts_with('"')
    {
        "use straight quotes (\"), not curly ones".into()
    } else if !line.contains('=') || value.is_empty() {
        "each line is `field = value`, a [heading], or a # comment".into()
    } else if key.contains(' ') && !key.contains('"') {
        format!("a field's name has no spaces: write {}", key.replace(' ', "_"))
    } else if value.contains(',') && has_thousands_separator(value) {
        let whole = value.replace(',', "");
        format!("a number has no commas: write {key} = {whole}, or use a point for decimals")
    } else if let Ok(number) = value.parse::<i64>() {
        format!(
            "a number has no zeros in front: write {key} = {number}; if it is text, put it in quotes"
        )
    } else if let Some(flag) =
        ["no", "yes"].iter().position(|word| value.eq_ignore_ascii_case(word))
    {
        format!("write {key} = {}; if it is text, put it in quotes", flag == 1)
    } else if value.split_once(',').is_some_and(is_decimal) {
        format!("write decimals with a point: {key} = {}", value.replace(',', "."))
    } else if ["true", "false"].contains(&value.to_lowercase().as_str()) {
        format!("write it in small letters: {key} = {}", value.to_lowercase())
    } else if value.starts_with(|c: char| c.is_ascii_digit())
        && value.contains(' ')
        && !value.contains(['d', 'D'])
    {
        "a number has no spaces or units; if it is text, put it in quotes".into()
    } else if !value.starts_with(['"', '\'', '[', '{']) && has_hash_in_text(line) {
        "text goes in quotes, and outside them # starts a comment".into()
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

/// Whether a `#` looks like part of the text, as in `name = the #1 fan`. A comment usually has a
/// space after its `#`.
fn has_hash_in_text(line: &str) -> bool {
    line.split_once(" #").is_some_and(|(_, rest)| !rest.starts_with(' '))
}

/// Whether the statement is a heading, even one that lacks a bracket or is joined to the line
/// before.
pub fn has_heading(statement: &str) -> bool {
    let line = statement.lines().next().unwrap_or("").trim();
    let last = line.rsplit('[').next().unwrap_or("").strip_suffix(']');
    let is_path = |path: &str| {
        path.starts_with(char::is_alphabetic) && path.contains('.') && !path.contains([' ', ','])
    };
    line.starts_with('[') || last.is_some_and(|path| is_path(path) || !line.contains('='))
}

/// Returns the statement's first line corrected, if the field's type leaves no doubt about what was
/// meant.
pub fn repair(statement: &str) -> Option<String> {
    let line = statement.lines().next()?;
    let (before, after) = line.split_once('=')?;
    let written_key = before.trim();
    let written = after.split(" #").next()?.trim();
    let names =
        Field::BUILT_IN.iter().filter(|field| field.is_in_tables()).map(|field| field.name());
    let named = |name: &str| {
        Kind::built_in(kinds::ANY).find_map(|kind| Schema::built_in().find(kind, name))
    };
    let misspelt =
        || named(&Guess::among(written_key, names).filter(|guess| guess.is_certain)?.meant[0]);
    let field = named(written_key).or_else(misspelt)?;
    let has_comment = after.contains(" #");
    let in_curly_quotes = ["“”", "””", "‘’"].into_iter().find_map(|pair| {
        written.strip_prefix(pair.chars().next()?)?.strip_suffix(pair.chars().last()?)
    });
    let is_word = written.chars().all(|c| c.is_alphanumeric() || "_-@".contains(c));
    let quoted = |text: &str| (!text.contains(['"', '\\'])).then(|| format!("\"{text}\""));
    let value = match field.built_in_spec().ty {
        _ if written.is_empty() => return None,
        _ if DeTable::parse(&format!("a = {written}")).is_ok() => written.into(),
        // “a”, “b” is a list, and not one text.
        _ if in_curly_quotes.is_some() => {
            quoted(in_curly_quotes.filter(|text| !text.contains(['“', '”', '‘']))?)?
        }
        Type::Bool => written.to_lowercase(),
        Type::Multiplier | Type::Points if !has_thousands_separator(written) => {
            written.replacen(',', ".", 1)
        }
        Type::Dice if Dice::parse(written).is_ok() => quoted(written)?,
        Type::Code(_)
        | Type::Codes(_)
        | Type::Tactic(_)
        | Type::WeaponType
        | Type::DamageType
        | Type::Ref(_)
            if is_word =>
        {
            quoted(written)?
        }
        Type::IntOr(..) if written.chars().all(char::is_alphabetic) => quoted(written)?,
        Type::Text if !has_comment && is_prose(written) => quoted(written)?,
        _ => return None,
    };
    let plain_spaces = |text: &str| text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    let before = plain_spaces(&before.replacen(written_key, &written_key.replace(' ', "_"), 1));
    let (gap, rest) = after.split_once(written)?;
    let repaired = format!("{before}={}{value}{rest}", plain_spaces(gap));
    // Prose that runs on to the next line would be cut short.
    let whole = format!("{repaired}{}", &statement[line.len()..]);
    (repaired != line && DeTable::parse(&whole).is_ok()).then_some(repaired)
}

/// Whether an unquoted value is safe to put in quotes: it has no stray quote, and no comment or
/// keyword from another language.
fn is_prose(written: &str) -> bool {
    !written.starts_with(['"', '\'', '[', '{', '“', '‘', '„', '«', '`', '='])
        && !written.ends_with(['\'', '”', '’', ',', ';'])
        && ![" --", " //", "\t#", " = "].iter().any(|mark| written.contains(mark))
        && !["nil", "null"].contains(&written)
}
