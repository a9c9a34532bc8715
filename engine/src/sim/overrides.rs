//! `ID.FIELD=VALUE`, written into what the files declare, so that defaults and checks follow it.

use crate::diagnostic::suggest::{self, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::load::{Declaration, Declared, Entry, Node, Shape};
use crate::model::{Field, Kind, Value, split_id};
use crate::source::{Source, Span};

/// The file in which a mistake in an override is said to be.
const SOURCE_NAME: &str = "--set";

pub fn apply(text: &str, declared: &mut Declared) -> Result<(), Diagnostic> {
    let source = Source::new(SOURCE_NAME, text);
    let text = &source.text;
    let parts = text.split_once('=').and_then(|(path, value)| Some((split_id(path)?, value)));
    let Some(((id, path), typed)) = parts.filter(|(_, value)| !value.trim().is_empty()) else {
        let help =
            "write it like archer.hardiness=14, player.weapon=bow or adventure.combat=classic";
        let problem = Diagnostic::new(Problem::WrongType, "this is not ID.FIELD=VALUE", help);
        return Err(problem.at(&source.span(0..text.len())));
    };
    let value_at = text.len() - typed.len();
    let id_span = source.span(0..id.len());
    let key_span = source.span(id.len() + 1..value_at - 1);
    let value_span = source.span(value_at..text.len());
    let node = match typed.trim().parse::<toml::Value>() {
        Ok(value) => node_of(&value, &value_span),
        Err(_) => Node { shape: Shape::Plain(typed.trim().into()), span: Some(value_span) },
    };
    let schema = declared.schema.clone();
    let record = record_named(id.trim(), &id_span, declared)?;
    let kind = record.kind;
    let keys: Vec<&str> = path.trim().split('.').collect();
    let is_same = |a: &str, b: &str| {
        normalize_name(a) == normalize_name(b)
            || schema.find(kind, a).is_some_and(|a| Some(a) == schema.find(kind, b))
    };
    let readied = node.as_str().filter(|_| schema.find(kind, path) == Some(Field::WEAPON));
    let readied = readied.map(String::from);
    record.entries.retain(|entry| keys.len() == 1 || !is_same(entry.name(), path));
    put(&mut record.entries, &keys, &key_span, node, &is_same);
    // A readied weapon must be carried, so the location that the files give it is dropped.
    for weapon in declared.records.iter_mut().filter(|own| Some(&own.id) == readied.as_ref()) {
        weapon.entries.retain(|entry| normalize_name(entry.name()) != "location");
    }
    Ok(())
}

fn record_named<'a>(
    id: &str,
    span: &Span,
    declared: &'a mut Declared,
) -> Result<&'a mut Declaration, Diagnostic> {
    let records = &mut declared.records;
    if id == Kind::Player.name() && records.iter().all(|record| record.kind != Kind::Player) {
        records.insert(
            0,
            Declaration {
                kind: Kind::Player,
                id: id.into(),
                span: span.clone(),
                entries: Vec::new(),
                empty_cells: Vec::new(),
                is_partial: false,
            },
        );
    }
    let Some(place) = records.iter().position(|record| record.kind.full_id(&record.id) == id)
    else {
        let ids = records.iter().map(|record| record.id.as_str()).chain([Kind::Player.name()]);
        let help = suggest::or_else(id, ids, "use a record's id, `player` or `adventure`");
        let problem = Diagnostic::new(Problem::UnknownId, format!("there is no `{id}`"), help);
        return Err(problem.at(span));
    };
    Ok(&mut records[place])
}

/// Replaces or adds the entry that `keys` lead to.
fn put(
    entries: &mut Vec<Entry>,
    keys: &[&str],
    span: &Span,
    node: Node,
    is_same: &dyn Fn(&str, &str) -> bool,
) {
    let Some((&key, inner_keys)) = keys.split_first() else { return };
    let place = entries.iter().position(|entry| is_same(entry.name(), key));
    let old = place.map(|place| entries.remove(place).node);
    let node = if inner_keys.is_empty() {
        node
    } else {
        let mut inner = match old {
            Some(Node { shape: Shape::Table(inner), .. }) => inner,
            // An exit that is only a room's name.
            Some(to) if to.as_str().is_some() => {
                vec![Entry { key: "to".into(), key_span: to.span.clone(), node: to }]
            }
            _ => Vec::new(),
        };
        put(&mut inner, inner_keys, span, node, &|a, b| a == b);
        Node { shape: Shape::Table(inner), span: Some(span.clone()) }
    };
    let entry = Entry { key: key.into(), key_span: Some(span.clone()), node };
    entries.insert(place.unwrap_or(entries.len()), entry);
}

fn node_of(value: &toml::Value, span: &Span) -> Node {
    let entry = |(key, value): (&String, &toml::Value)| Entry {
        key: key.as_str().into(),
        key_span: Some(span.clone()),
        node: node_of(value, span),
    };
    let shape = match value {
        toml::Value::String(text) => Shape::Plain(text.as_str().into()),
        toml::Value::Integer(number) => Shape::Plain(Value::Int(*number)),
        toml::Value::Float(number) => Shape::Plain(Value::Number(*number)),
        toml::Value::Boolean(flag) => Shape::Plain(Value::Bool(*flag)),
        toml::Value::Datetime(_) => Shape::Foreign("a date"),
        toml::Value::Array(members) => {
            Shape::List(members.iter().map(|member| node_of(member, span)).collect())
        }
        toml::Value::Table(table) => Shape::Table(table.iter().map(entry).collect()),
    };
    Node { shape, span: Some(span.clone()) }
}
