//! The one value tree that TOML, CSV, Lua and saves all become before they are checked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::diagnostic::Problem;
use crate::diagnostic::suggest::normalize_name;
use crate::format::Format;
use crate::model::{Field, Key, Kind, Schema, SpecialMove, Tactics, Value, is_list};
use crate::source::{Source, Span};

/// A value as it was written, with its location.
#[derive(Clone, Debug)]
pub struct Node {
    pub shape: Shape,
    /// `None` for a value from a running script or a save.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Plain(Value),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// A value that no field can hold, described as "a date" or "a function".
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
    /// For a row of a table: the cells that it leaves empty, so that a finding can point at one.
    pub empty_cells: Vec<(Field, Span)>,
    /// Whether part of it was lost to an error. If so, its missing fields are not reported.
    pub is_partial: bool,
}

impl Declaration {
    pub fn empty_cell(&self, field: Field) -> Option<&Span> {
        self.empty_cells.iter().find(|(own, _)| *own == field).map(|(_, span)| span)
    }
}

/// Everything that the files declare.
#[derive(Default)]
pub struct Declared {
    pub schema: Arc<Schema>,
    /// Each `[fields.KIND]`, under its kind's name.
    pub field_tables: Vec<Entry>,
    /// The defaults of custom fields, as they were written.
    pub field_defaults: Vec<(Field, Node)>,
    /// The normalized names of fields whose declaration has an error. Their values are not reported too.
    pub broken_fields: BTreeSet<String>,
    /// Whether a table of declarations could not be read, so that any field may have been in it.
    pub has_broken_declaration: bool,
    pub records: Vec<Declaration>,
    /// The records that Lua declared with `record`, each with the name of a kind that is not yet known.
    pub records_of_named_kinds: Vec<(String, Declaration)>,
    /// Each `[weapon_type.NAME]`, as if it were a weapon.
    pub weapon_types: Vec<Declaration>,
    /// What scripts gave to `default_rules`.
    pub default_rules: Vec<Entry>,
    pub messages: Vec<Entry>,
    pub tactics: Tactics,
    /// The codes of the rules that scripts registered with `lint`.
    pub rule_codes: Vec<Problem>,
    pub moves: BTreeMap<String, SpecialMove>,
    /// The scripts that ran, each with whether it is of the standard library.
    pub scripts: Vec<(Arc<Source>, bool)>,
    /// Whether a script failed while loading, or was never run.
    pub has_broken_script: bool,
    /// Names that a broken file may have declared. References to them are not reported as well.
    pub maybe_declared: BTreeSet<String>,
    /// Whether a whole file could not be read, so that any name may have been declared in it.
    pub incomplete: bool,
    /// What the ids of a visiting character's things start with.
    pub character_prefix: Option<String>,
}

impl Declared {
    /// Looks up an entry at the top of `adventure.toml`, before the model is built.
    pub fn setting(&self, field: Field) -> Option<&Node> {
        let adventure = self.records.iter().filter(|record| record.kind == Kind::Adventure);
        let mut entries = adventure.flat_map(|record| &record.entries);
        let entry = entries
            .find(|entry| Schema::built_in().find(Kind::Adventure, entry.name()) == Some(field));
        entry.map(|entry| &entry.node)
    }

    /// Whether an unknown field may be one whose declaration is broken, or is in a script that failed.
    pub fn may_declare_field(&self, name: &str) -> bool {
        let name = normalize_name(name);
        let may_be_in_script = self.has_broken_script
            && self.scripts.iter().any(|(script, _)| script.text.contains("fields"));
        self.has_broken_declaration || may_be_in_script || self.broken_fields.contains(&name)
    }

    pub fn format(&self) -> Format {
        let number = self.setting(Field::FORMAT).and_then(|node| node.to_value().int());
        number.map(Format::numbered).unwrap_or_default()
    }

    /// Whether a broken or unread file may declare this name.
    pub fn may_declare(&self, name: &str) -> bool {
        self.incomplete
            || self.maybe_declared.contains(name)
            || self.maybe_declared.contains(&normalize_name(name))
    }
}

impl Node {
    /// A list's members. Anything else counts as a list of one.
    pub fn members(&self) -> &[Self] {
        if let Shape::List(members) = &self.shape { members } else { std::slice::from_ref(self) }
    }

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

    /// Converts it to a value, dropping the spans. Anything that no field can hold becomes nil.
    pub fn to_value(&self) -> Value {
        match &self.shape {
            Shape::Plain(value) => value.clone(),
            Shape::List(members) => Value::list(members.iter().map(Self::to_value)),
            Shape::Table(entries) => Value::Table(Arc::new(
                entries.iter().map(|entry| (entry.key.clone(), entry.node.to_value())).collect(),
            )),
            Shape::Foreign(_) => Value::Nil,
        }
    }

    /// Sets the span of this node and, for a list, of each member.
    pub fn with_span(self, span: &Span) -> Self {
        let shape = match self.shape {
            Shape::List(members) => {
                Shape::List(members.into_iter().map(|member| member.with_span(span)).collect())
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

    pub fn as_str(&self) -> Option<&str> {
        if let Shape::Plain(value) = &self.shape { value.str() } else { None }
    }

    /// Names its type, such as "a number", for an error message.
    pub fn type_name(&self) -> &'static str {
        match &self.shape {
            Shape::Plain(Value::Nil) => "nil",
            Shape::Plain(Value::Bool(_)) => "true or false",
            Shape::Plain(Value::Int(_)) => "a number",
            Shape::Plain(Value::Number(_)) => "a fraction",
            Shape::Plain(Value::Ref(_)) => "a record",
            Shape::Plain(Value::Table(_)) | Shape::Table(_) => "a table",
            Shape::Plain(_) => "text",
            Shape::List(_) => "a list",
            Shape::Foreign(type_name) => type_name,
        }
    }
}

impl Entry {
    pub fn name(&self) -> &str {
        if let Key::Text(name) = &self.key { name } else { "(unnamed)" }
    }
}
