//! Writes a visiting character into what the adventure's files declare, so that every check and default follows it.

mod file;

use std::collections::BTreeMap;

pub use file::{Contents, FORMAT};

use super::convert::NONE;
use super::node::{Declaration, Declared, Entry, Node, Shape};
use super::prose;
use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::format::Switch;
use crate::model::field::{Fallback, Type};
use crate::model::{Field, Key, Kind, Schema, Value, kinds, markup};
use crate::source::{Sources, Span};

/// The ids of a character's things start with this, repeated until none of the adventure's own ids does.
const ID_PREFIX: &str = "own-";

/// These are the adventure's to decide.
const WHEREABOUTS: [Field; 3] = [Field::LOCATION, Field::POSITION, Field::FACING];
/// These are no statistics, so the adventure's stand unless the character has its own.
const OF_THE_STORY: [Field; 12] = [
    Field::NAME,
    Field::DESCRIPTION,
    Field::DATA,
    Field::MEMORY,
    Field::ALLOW,
    Field::RESPONSES,
    Field::MOVES,
    Field::FIGHT_TEXT,
    Field::ATTACK_STYLE,
    Field::DAMAGE_TAKEN,
    Field::EXTRA_DAMAGE,
    Field::NATURAL_DAMAGE_TYPE,
];
const LINKS: [Field; 4] = [Field::WEAPON, Field::LOCATION, Field::LIKE, Field::KEY];

pub fn add(sources: &Sources, declared: &mut Declared, found: &mut Vec<Diagnostic>) {
    let Some(character) = &sources.character else { return };
    if let Some(refusal) =
        declared.setting(Field::VISITORS).filter(|it| it.to_value() == false.into())
    {
        let problem = Diagnostic::new(
            Problem::FieldConflict,
            "this adventure takes no visiting characters",
            "play it without the character",
        );
        return found.push(problem.at(&refusal.span));
    }
    let Contents { mut player, mut things } = Contents::read(character, found);
    let schema = declared.schema.clone();
    let mut prefix = ID_PREFIX.to_owned();
    while declared.records.iter().any(|record| record.id.starts_with(&prefix)) {
        prefix += ID_PREFIX;
    }
    let ids: BTreeMap<String, String> =
        things.iter().map(|thing| (thing.id.clone(), format!("{prefix}{}", thing.id))).collect();
    let has_markup = declared.format().has(Switch::Markup);
    player.retain(|entry| {
        !is_unknown_ability(&schema, entry) && is_for_a_character(&schema, entry, found)
    });
    adapt(&schema, (Kind::Player, &mut player), &ids, has_markup, found);
    for thing in &mut things {
        adapt(&schema, (thing.kind, &mut thing.entries), &ids, has_markup, found);
        let defaults = [
            (Field::NAME, thing.id.replace('_', " ")),
            (Field::LOCATION, Kind::Player.name().into()),
        ];
        let required = schema
            .declared_fields(thing.kind)
            .filter_map(|field| Some((field, stand_in(&schema, field)?)));
        for (field, value) in
            defaults.map(|(field, text)| (field, text.into())).into_iter().chain(required)
        {
            if entry_of(&schema, thing, field).is_none() {
                let span = Some(thing.span.clone());
                let node = Node { span: span.clone(), ..Node::from_value(&value) };
                thing.entries.push(Entry { key: schema.name(field).into(), key_span: span, node });
            }
        }
        thing.id.insert_str(0, &prefix);
    }
    declared.character_prefix = Some(prefix);
    leave_out_starting_arms(sources, declared);
    replace_statistics(declared, player, character.0.span(0..0));
    declared.records.extend(things);
}

/// What a character's thing has for a field that the adventure requires of its own. A field of any other type is
/// left without a value.
fn stand_in(schema: &Schema, field: Field) -> Option<Value> {
    let spec = schema.spec(field);
    matches!(spec.fallback, Fallback::Required).then_some(())?;
    match spec.ty {
        Type::Bool => Some(false.into()),
        Type::Int(least, most) => Some(0.max(least).min(most).into()),
        Type::Number(least, most) | Type::Percent(least, most) => {
            Some(Value::Number(0.0_f64.max(least).min(most)))
        }
        _ => None,
    }
}

/// Whether it is a skill or a spell from some other adventure.
pub fn is_unknown_ability(schema: &Schema, entry: &Entry) -> bool {
    ["skills.", "spells."].iter().any(|group| entry.name().starts_with(group))
        && schema.find(Kind::Player, entry.name()).is_none()
}

fn is_for_a_character(schema: &Schema, entry: &Entry, found: &mut Vec<Diagnostic>) -> bool {
    let is_wrong =
        schema.find(Kind::Player, entry.name()).is_some_and(|field| WHEREABOUTS.contains(&field));
    let message = format!("a character has no `{}`", entry.name());
    let problem = Diagnostic::new(
        Problem::UnknownField,
        message,
        "remove it: each adventure says where the player starts",
    );
    found.extend(is_wrong.then(|| problem.at(&entry.key_span)));
    !is_wrong
}

/// Points links at the character's own things, and keeps its text from being read as markup. An entry is left out
/// if the adventure has declared a field of its own under that name.
fn adapt(
    schema: &Schema,
    (kind, entries): (Kind, &mut Vec<Entry>),
    ids: &BTreeMap<String, String>,
    has_markup: bool,
    found: &mut Vec<Diagnostic>,
) {
    entries.retain(|entry| {
        Schema::built_in()
            .find(kind, entry.name())
            .is_none_or(|field| !schema.is_shadowed(kind, field))
    });
    entries.retain_mut(|entry| {
        if schema.find(kind, entry.name()) == Some(Field::MEMORY) {
            restore_number_keys(&mut entry.node);
        }
        let (Some(field), Some(text)) = (schema.find(kind, entry.name()), entry.node.as_str())
        else {
            return true;
        };
        let adapted = if has_markup && prose::FIELDS.iter().any(|prose| prose.0 == field) {
            markup::escaped(text)
        } else if !LINKS.contains(&field) || [Kind::Player.name(), NONE].contains(&text) {
            return true;
        } else if let Some(id) = ids.get(text) {
            id.clone()
        } else {
            let help = suggest::or_else(
                text,
                ids.keys().map(String::as_str),
                "give it a record in this file",
            );
            found.push(
                Diagnostic::new(Problem::UnknownId, format!("the character has no `{text}`"), help)
                    .at(&entry.node.span),
            );
            return false;
        };
        entry.node.shape = Shape::Plain(adapted.into());
        true
    });
}

/// TOML has only text for keys, so a script's `t[3]` was written as `"3"`.
fn restore_number_keys(node: &mut Node) {
    match &mut node.shape {
        Shape::List(members) => members.iter_mut().for_each(restore_number_keys),
        Shape::Table(entries) => {
            for entry in entries {
                let number =
                    entry.name().parse::<i64>().ok().filter(|it| it.to_string() == entry.name());
                entry.key = number.map_or_else(|| entry.key.clone(), Key::Int);
                restore_number_keys(&mut entry.node);
            }
        }
        Shape::Plain(_) | Shape::Foreign(_) => {}
    }
}

fn entry_of<'a>(schema: &Schema, record: &'a Declaration, field: Field) -> Option<&'a Entry> {
    record.entries.iter().find(|entry| schema.find(record.kind, entry.name()) == Some(field))
}

fn text_of<'a>(schema: &Schema, record: &'a Declaration, field: Field) -> Option<&'a str> {
    entry_of(schema, record, field)?.node.as_str()
}

/// Takes offstage the weapons and armour that the adventure gives its own player. Those that a script names may
/// matter to the story, so they are still carried, but neither readied nor worn.
fn leave_out_starting_arms(sources: &Sources, declared: &mut Declared) {
    let schema = declared.schema.clone();
    let by_id: BTreeMap<&str, &Declaration> =
        declared.records.iter().map(|it| (it.id.as_str(), it)).collect();
    let readied =
        by_id.get(Kind::Player.name()).and_then(|player| text_of(&schema, player, Field::WEAPON));
    let is_armor = |record: &Declaration| {
        // A circle of `like` is reported later.
        let mut models = std::iter::successors(Some(record), |it| {
            by_id.get(text_of(&schema, it, Field::LIKE)?).copied()
        })
        .take(by_id.len());
        models.any(|it| {
            entry_of(&schema, it, Field::GARMENT_ARMOR).is_some()
                || text_of(&schema, it, Field::WEAR)
                    .is_some_and(|wear| !wear.eq_ignore_ascii_case("clothing"))
        })
    };
    let is_starting_arm = |record: &Declaration| {
        let &Declaration { kind, ref id, .. } = record;
        let is_carried = text_of(&schema, record, Field::LOCATION) == Some(Kind::Player.name())
            || readied == Some(id);
        kind.is_in(kinds::ITEM) && is_carried && (kind == Kind::Weapon || is_armor(record))
    };
    let arms: Vec<bool> = declared.records.iter().map(is_starting_arm).collect();
    for (record, _) in declared.records.iter_mut().zip(arms).filter(|(_, is_arm)| *is_arm) {
        let kind = record.kind;
        record.entries.retain(|entry| {
            !matches!(schema.find(kind, entry.name()), Some(Field::LOCATION | Field::WORN))
        });
        if sources.has_script_naming(&record.id) {
            let node = Node {
                shape: Shape::Plain(Kind::Player.name().into()),
                span: Some(record.span.clone()),
            };
            record.entries.push(Entry {
                key: Field::LOCATION.name().into(),
                key_span: node.span.clone(),
                node,
            });
        }
    }
}

fn replace_statistics(declared: &mut Declared, mut own: Vec<Entry>, span: Span) {
    let schema = declared.schema.clone();
    let place =
        declared.records.iter().position(|record| record.kind == Kind::Player).unwrap_or_else(
            || {
                let (entries, empty_cells) = Default::default();
                declared.records.insert(
                    0,
                    Declaration {
                        kind: Kind::Player,
                        id: Kind::Player.name().into(),
                        span,
                        entries,
                        empty_cells,
                        is_partial: false,
                    },
                );
                0
            },
        );
    let record = &mut declared.records[place];
    let field_of = |entry: &Entry| schema.find(Kind::Player, entry.name());
    let mut kept = Vec::new();
    for entry in file::flattened(&record.entries) {
        let field = field_of(&entry);
        let is_statistic = |field: Field| {
            field.is_built_in() && !WHEREABOUTS.contains(&field) && !OF_THE_STORY.contains(&field)
        };
        match own.iter_mut().find(|it| field.is_some() && field_of(it) == field) {
            Some(Entry { node: Node { shape: Shape::Table(memory), .. }, .. })
                if field == Some(Field::MEMORY) =>
            {
                let mut defaults = entry.node.entries().unwrap_or_default().to_vec();
                defaults.retain(|default| memory.iter().all(|known| known.key != default.key));
                memory.extend(defaults);
            }
            None if !field.is_some_and(is_statistic) => kept.push(entry),
            _ => {}
        }
    }
    record.entries = [kept, own].concat();
}
