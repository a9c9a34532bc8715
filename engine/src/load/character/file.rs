//! Reads a character's file into a player's fields and the records of what they carry.

use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::load::node::{Declaration, Entry, Shape};
use crate::load::{tables, toml_file};
use crate::model::{Kind, Value};
use crate::source::Character;

pub const FORMAT: i32 = 1;

const HELP: &str = "a character's file has `format`, [player], and a [weapon.ID] or [item.ID] for each thing carried";

#[derive(Default)]
pub struct Contents {
    /// Each skill and spell has an entry of its own, such as `skills.axe`.
    pub player: Vec<Entry>,
    pub things: Vec<Declaration>,
}

impl Contents {
    /// It is empty if the file has errors of its own.
    pub fn read(character: &Character, found: &mut Vec<Diagnostic>) -> Self {
        let earlier = found.len();
        let contents = read(character, found).unwrap_or_else(|problem| {
            found.push(problem);
            Self::default()
        });
        if found.len() == earlier { contents } else { Self::default() }
    }

    /// For a character that has already been loaded.
    pub fn of(character: Option<&Character>) -> Self {
        character.map(|it| Self::read(it, &mut Vec::new())).unwrap_or_default()
    }

    pub fn name(&self) -> Option<&str> {
        self.player.iter().find(|entry| normalize_name(entry.name()) == "name")?.node.as_str()
    }
}

fn read(character: &Character, found: &mut Vec<Diagnostic>) -> Result<Contents, Diagnostic> {
    let source = &character.0;
    let start = source.span(0..0);
    tables::check_readable(source).map_or(Ok(()), Err)?;
    limits::CHARACTER.check(source.text.len()).map_err(|why| {
        Diagnostic::new(
            Problem::Limit,
            format!("this character is too large: {why}"),
            "remove some of its `memory`",
        )
        .at(&start)
    })?;
    let earlier = found.len();
    let entries = toml_file::top_level(source, found);
    let mut contents = Contents::default();
    if found.len() > earlier {
        return Ok(contents);
    }
    let named =
        |name: &'static str| entries.iter().find(move |entry| normalize_name(entry.name()) == name);
    named("format").map_or(Ok(()), check_format)?;
    let player = named("player").ok_or_else(|| {
        Diagnostic::new(
            Problem::MissingField,
            "this is no character, since it has no [player]",
            HELP,
        )
        .at(&start)
    })?;
    contents.player = flattened(table(player)?);
    for entry in &entries {
        let kind = match normalize_name(entry.name()).as_str() {
            "format" | "player" => continue,
            "weapon" => Kind::Weapon,
            "item" => Kind::Item,
            _ => {
                let message = format!("a character's file has no `{}`", entry.name());
                return Err(
                    Diagnostic::new(Problem::UnknownKind, message, HELP).at(&entry.key_span)
                );
            }
        };
        for thing in table(entry)? {
            contents.things.push(Declaration {
                kind,
                id: thing.name().into(),
                span: thing.key_span.clone().unwrap_or_else(|| start.clone()),
                entries: table(thing)?.to_vec(),
                empty_cells: Vec::new(),
                is_partial: false,
            });
        }
    }
    contents.things.sort_by_key(|thing| thing.span.range().start);
    Ok(contents)
}

fn check_format(entry: &Entry) -> Result<(), Diagnostic> {
    let problem = match entry.node.to_value() {
        Value::Int(number) if number == i64::from(FORMAT) => return Ok(()),
        Value::Int(number @ 1..) => Diagnostic::new(
            Problem::NewerFormat,
            format!("this character is in format {number}, and this Varn reads up to {FORMAT}"),
            "install a newer Varn, unless this is an adventure's file and not a character's",
        ),
        _ => {
            Diagnostic::new(Problem::WrongType, "`format` takes a whole number", "write format = 1")
        }
    };
    Err(problem.at(&entry.node.span))
}

fn table(entry: &Entry) -> Result<&[Entry], Diagnostic> {
    entry.node.entries().ok_or_else(|| {
        let message =
            format!("`{}` should be a table, but it is {}", entry.name(), entry.node.type_name());
        Diagnostic::new(Problem::WrongType, message, HELP).at(&entry.key_span)
    })
}

/// Gives each member of `skills` and `spells` an entry of its own.
pub fn flattened(entries: &[Entry]) -> Vec<Entry> {
    let mut flat = Vec::new();
    for entry in entries {
        match (normalize_name(entry.name()).as_str(), &entry.node.shape) {
            (group @ ("skills" | "spells"), Shape::Table(members)) => {
                flat.extend(members.iter().map(|member| Entry {
                    key: format!("{group}.{}", member.name()).as_str().into(),
                    ..member.clone()
                }))
            }
            _ => flat.push(entry.clone()),
        }
    }
    flat
}
