//! The one value tree that TOML, CSV, Lua and saves all become before they are checked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::diagnostic::suggest::normalize_name;
use crate::format::Format;
use crate::model::{Field, Key, Kind, Schema, SpecialMove, Tactics, Value, is_list};
use crate::source::{Source, Span};

#[derive(Clone, Debug)]
pub struct Node {
    pub shape: Shape,
    /// Absent for what a running script or a save supplies.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Plain(Value),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// Something that no field holds, such as "a date" or "a function".
    Foreign(&'static str),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Key,
    pub key_span: Option<Span>,
    pub node: Node,
}

/// A record as it was written, before any check.
pub struct Declaration {
    pub kind: Kind,
    pub id: String,
    pub span: Span,
    pub entries: Vec<Entry>,
    /// Part of it was lost to a syntax error, so what is missing proves nothing.
    pub damaged: bool,
}

/// Everything that the files declare.
#[derive(Default)]
pub struct Declared {
    pub schema: Arc<Schema>,
    pub records: Vec<Declaration>,
    pub messages: Vec<Entry>,
    pub tactics: Tactics,
    pub moves: BTreeMap<String, SpecialMove>,
    /// The scripts that ran, each with whether it is of the standard library.
    pub scripts: Vec<(Arc<Source>, bool)>,
    /// A script stopped short, or was never run.
    pub has_broken_script: bool,
    /// Names that a broken file may have declared. References to them are not reported as well.
    pub excused: BTreeSet<String>,
    /// A file was lost whole, so any name may have been in it.
    pub incomplete: bool,
}

impl Declared {
    /// An entry at the top of `adventure.toml`, for what must be known before the model is built.
    pub fn setting(&self, field: Field) -> Option<&Node> {
        let adventure = self.records.iter().filter(|record| record.kind == Kind::Adventure);
        let mut entries = adventure.flat_map(|record| &record.entries);
        let entry = entries
            .find(|entry| Schema::built_in().find(Kind::Adventure, entry.name()) == Some(field));
        entry.map(|entry| &entry.node)
    }

    pub fn format(&self) -> Format {
        let number = self.setting(Field::FORMAT).and_then(|node| node.plain().int());
        number.map(Format::numbered).unwrap_or_default()
    }

    /// Whether a name that is missing may be in a file that is broken, or is not being read.
    pub fn excuses(&self, name: &str) -> bool {
        self.incomplete
            || self.excused.contains(name)
            || self.excused.contains(&normalize_name(name))
    }
}

impl Node {
    pub fn from_value(value: &Value) -> Self {
        let shape = match value {
            Value::Table(table) if is_list(table) => {
                Shape::List(table.values().map(Self::from_value).collect())
            }
            Value::Table(table) => {
                let entry = |(key, value): (&Key, &Value)| Entry {
                    key: key.clone(),
                    key_span: None,
                    node: Self::from_value(value),
                };
                Shape::Table(table.iter().map(entry).collect())
            }
            plain => Shape::Plain(plain.clone()),
        };
        Self { shape, span: None }
    }

    /// Without its places, and without what no field can hold.
    pub fn plain(&self) -> Value {
        match &self.shape {
            Shape::Plain(value) => value.clone(),
            Shape::List(members) => Value::list(members.iter().map(Self::plain)),
            Shape::Table(entries) => Value::Table(Arc::new(
                entries.iter().map(|entry| (entry.key.clone(), entry.node.plain())).collect(),
            )),
            Shape::Foreign(_) => Value::Nil,
        }
    }

    /// Gives one place to it and to each of its members.
    pub fn placed(self, span: &Span) -> Self {
        let shape = match self.shape {
            Shape::List(members) => {
                Shape::List(members.into_iter().map(|member| member.placed(span)).collect())
            }
            shape => shape,
        };
        Self { shape, span: Some(span.clone()) }
    }

    /// A table's entries. Lua cannot tell an empty table from an empty list, so that counts too.
    pub fn entries(&self) -> Option<&[Entry]> {
        match &self.shape {
            Shape::Table(entries) => Some(entries),
            Shape::List(members) if members.is_empty() => Some(&[]),
            _ => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        if let Shape::Plain(value) = &self.shape { value.str() } else { None }
    }

    /// What it is, for a message about a wrong type.
    pub fn sort(&self) -> &'static str {
        match &self.shape {
            Shape::Plain(Value::Nil) => "nil",
            Shape::Plain(Value::Bool(_)) => "true or false",
            Shape::Plain(Value::Int(_)) => "a number",
            Shape::Plain(Value::Number(_)) => "a fraction",
            Shape::Plain(Value::Ref(_)) => "a record",
            Shape::Plain(Value::Table(_)) | Shape::Table(_) => "a table",
            Shape::Plain(_) => "text",
            Shape::List(_) => "a list",
            Shape::Foreign(sort) => sort,
        }
    }
}

impl Entry {
    pub fn name(&self) -> &str {
        if let Key::Text(name) = &self.key { name } else { "(unnamed)" }
    }
}
