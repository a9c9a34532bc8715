//! Builds the schema from the `[fields.KIND]` tables and the `fields` calls of an adventure.

use std::collections::BTreeMap;

use super::convert::Converter;
use super::drafts::Drafts;
use super::node::{Declared, Entry, Node, Shape};
use crate::diagnostic::suggest::{self, Guess, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Format;
use crate::limits;
use crate::model::field::{Access, Fallback, Type};
use crate::model::{CustomField, Directory, Field, Kind, Kinds, Schema, Value, kinds};
use crate::source::Span;

/// The keys of one field's declaration, each with its meaning for the manual and editors.
pub const KEYS: [(&str, &str); 9] = [
    ("type", "What it holds. With `one_of`, leave it out."),
    ("one_of", "The words or numbers that it may hold."),
    ("kind", "For an `id`: the kind of record that it names, or a list of kinds."),
    ("min", "The least that a number may be."),
    ("max", "The most that a number may be."),
    ("list", "With `true`, it holds any number of values."),
    ("default", "Its value in a record that gives none."),
    ("required", "With `true`, every record must give it, or inherit it."),
    ("help", "What it means. Editors show it, and so does the message for a missing value."),
];

pub const TYPES: [&str; 7] = ["integer", "number", "percent", "boolean", "text", "dice", "id"];

/// The heading under which fields are declared.
pub const FIELDS: &str = "fields";

/// Headings that TOML files use for something other than records.
const OTHER_HEADINGS: [&str; 4] = [FIELDS, "messages", "rules", "weapontype"];

/// The bound of a number that declares none. Whole numbers must fit 32 bits.
const LARGEST: f64 = 1e9;

/// Reads every declaration in `declared` into its schema. Fields and kinds keep the numbers that they
/// have in `previous`.
pub fn build_schema(
    declared: &mut Declared,
    format: Format,
    previous: &Schema,
    found: &mut Vec<Diagnostic>,
) {
    let tables = std::mem::take(&mut declared.field_tables);
    let mut builder =
        Builder { schema: Schema::default(), previous, spans: BTreeMap::new(), declared, found };
    // Kinds come first, since a field may name one that is declared later.
    let owners: Vec<_> = tables.iter().map(|table| builder.kind(table)).collect();
    for (table, kind) in tables.iter().zip(owners) {
        let Some(kind) = kind else {
            builder.declared.has_broken_declaration = true;
            continue;
        };
        table
            .node
            .entries()
            .unwrap_or_default()
            .iter()
            .for_each(|field| builder.field(kind, field));
    }
    builder.schema.format = format;
    declared.schema = builder.schema.into();
    declared.field_tables = tables;
}

struct Builder<'a> {
    schema: Schema,
    previous: &'a Schema,
    /// Where each field was declared.
    spans: BTreeMap<Field, Option<Span>>,
    declared: &'a mut Declared,
    found: &'a mut Vec<Diagnostic>,
}

fn mistake(message: impl AsRef<str>, help: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new(Problem::BadDeclaration, message, help)
}

impl Builder<'_> {
    /// Finds or adds the kind that a table of declarations is for.
    fn kind(&mut self, table: &Entry) -> Option<Kind> {
        let name = table.name();
        let known = self.schema.kind_named(name);
        let singular = name.strip_suffix('s').and_then(|name| Schema::built_in().kind_named(name));
        let is_reserved = OTHER_HEADINGS.contains(&normalize_name(name).as_str())
            || Schema::built_in().find(Kind::Adventure, name).is_some();
        let problem = if table.node.entries().is_none() {
            mistake(
                format!("`fields.{name}` should be a table of fields"),
                "put declarations under a heading that names their kind, such as [fields.monster]",
            )
        } else if known.is_some() {
            return known;
        } else if let Some(kind) = singular {
            mistake(format!("the kind is called `{}`, and not `{name}`", kind.name()), "")
                .with_guess(Some(Guess::uncertain(name, kind.name())))
        } else if is_reserved || !is_plain_name(name) {
            let help = "choose another name, of letters, digits and `_`";
            mistake(format!("`{name}` cannot be the name of a kind"), help)
        } else if let Some(kind) = self.schema.add_kind(name, self.previous) {
            return Some(kind);
        } else {
            let message = format!("`{name}` goes past {}", limits::KINDS);
            Diagnostic::new(
                Problem::Limit,
                message,
                "join some kinds, with a field to tell them apart",
            )
        };
        self.found.push(problem.at(&table.key_span));
        None
    }

    fn field(&mut self, kind: Kind, entry: &Entry) {
        let name = entry.name();
        let owners = kind.with_subkinds();
        if let Err(problem) = self.check_name(owners, entry) {
            return self.found.push(problem.at(&entry.key_span));
        }
        let reader = FieldReader { name, node: &entry.node, schema: &self.schema };
        let (custom, default) = match reader.read(owners) {
            Ok(read) => read,
            Err(problem) => {
                self.declared.broken_fields.insert(normalize_name(name));
                return self.found.push(problem.at(&entry.node.span).at(&entry.key_span));
            }
        };
        let has_room = self.spans.len() < limits::FIELDS.most;
        let Some(field) = has_room.then(|| self.schema.add_field(custom, self.previous)).flatten()
        else {
            self.declared.broken_fields.insert(normalize_name(name));
            let message = format!("`{name}` goes past {}", limits::FIELDS);
            let problem = Diagnostic::new(Problem::Limit, message, "keep some values under `data`");
            return self.found.push(problem.at(&entry.key_span));
        };
        self.spans.insert(field, entry.key_span.clone());
        self.declared.field_defaults.extend(default.map(|node| (field, node)));
    }

    /// Refuses a name that is taken, and warns of one that hides a built-in field.
    fn check_name(&mut self, owners: Kinds, entry: &Entry) -> Result<(), Diagnostic> {
        let name = entry.name();
        if !is_plain_name(&name.replace([' ', '-'], "_")) || normalize_name(name) == "id" {
            let help = "choose another name, of letters, digits and `_`";
            return Err(mistake(format!("`{name}` cannot be the name of a field"), help));
        }
        let kinds = || self.schema.kinds_in(owners);
        if let Some(first) = kinds().find_map(|kind| self.schema.find_custom(kind, name)) {
            let message = format!("`{name}` is declared twice");
            let problem = Diagnostic::new(Problem::DuplicateField, message, "remove one of them");
            let first = self.spans.get(&first).into_iter().flatten();
            return Err(first
                .fold(problem, |problem, span| problem.also(span, "it is first declared here")));
        }
        let built_in = kinds().find_map(|kind| Some((kind, Schema::built_in().find(kind, name)?)));
        let Some((kind, field)) = built_in else { return Ok(()) };
        let spec = field.built_in_spec();
        let owner = self.schema.with_article(kind);
        if spec.access == Access::Fixed || matches!(spec.fallback, Fallback::Required) {
            return Err(mistake(
                format!("{owner} already has `{}`, and cannot do without it", spec.name),
                "remove this declaration; to narrow what the field may hold, write a `lint` rule",
            ));
        }
        if spec.access == Access::Table && !matches!(kind, Kind::Custom(_)) {
            let message = format!(
                "this hides the built-in `{}` of {owner}, so the rules will not see its values",
                spec.name
            );
            let help = "remove this declaration to use the built-in field, or choose another name";
            self.found
                .push(Diagnostic::new(Problem::ShadowedField, message, help).at(&entry.key_span));
        }
        Ok(())
    }
}

fn is_plain_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && name.chars().count() <= limits::NAME.most
}

/// Reads the declaration of one field.
struct FieldReader<'a> {
    name: &'a str,
    node: &'a Node,
    schema: &'a Schema,
}

impl FieldReader<'_> {
    /// Returns the field and its default, which can only be checked once every id is known.
    fn read(&self, owners: Kinds) -> Result<(CustomField, Option<Node>), Diagnostic> {
        let name = self.name;
        let Some(entries) = self.node.entries() else {
            let ty = self.node.as_str().filter(|word| TYPES.contains(word)).unwrap_or("integer");
            let help = format!("write it like {name} = {{ type = \"{ty}\" }}");
            return Err(mistake(format!("the declaration of `{name}` should be a table"), help));
        };
        let keys = KEYS.map(|(key, _)| key);
        let is_known = |entry: &&Entry| keys.iter().any(|key| is_key(entry, key));
        if let Some(entry) = entries.iter().find(|entry| !is_known(entry)) {
            let message = format!("a declaration has no `{}`", entry.name());
            let problem =
                Diagnostic::not_one_of(Problem::BadDeclaration, message, entry.name(), keys);
            return Err(problem.at(&entry.key_span));
        }
        let choices = self.choices()?;
        let ty = self.value_type(!choices.is_empty())?;
        let is_list = self.flag("list")?;
        let is_required = self.flag("required")?;
        let default = self.get("default").cloned();
        if let Some(default) = default.as_ref().filter(|_| is_required) {
            let message = format!("`{name}` is required, so its default would never be used");
            return Err(mistake(message, "remove `required` or `default`").at(&default.span));
        }
        if ty.is_flag() && is_list {
            return Err(mistake("a `boolean` cannot be a list", "remove `list`"));
        }
        let mut help = match self.get("help") {
            Some(node) => node.as_str().ok_or_else(|| self.takes("help", "text"))?.to_owned(),
            None => String::new(),
        };
        if let Some(default) = &default {
            help +=
                &format!(" The default is `{}`.", default.to_value().show(&Directory::default()));
        }
        let fallback = match default {
            _ if is_required => Fallback::Required,
            Some(_) => Fallback::Derived(""),
            None if ty.is_flag() => Fallback::No,
            None => Fallback::Unset,
        };
        let help = help.trim().into();
        let custom = CustomField {
            name: name.into(),
            kinds: owners,
            ty,
            is_list,
            choices,
            fallback,
            help,
            group: None,
        };
        Ok((custom, default))
    }

    fn get(&self, key: &str) -> Option<&Node> {
        Some(&self.node.entries()?.iter().find(|entry| is_key(entry, key))?.node)
    }

    fn takes(&self, key: &str, what: &str) -> Diagnostic {
        let problem = mistake(format!("`{key}` takes {what}"), format!("give it {what}"));
        problem.at(self.get(key).and_then(|node| node.span.as_ref()))
    }

    fn flag(&self, key: &str) -> Result<bool, Diagnostic> {
        let flag = self.get(key).map_or(Some(false), |node| node.to_value().flag());
        flag.ok_or_else(|| self.takes(key, "`true` or `false`, without quotes"))
    }

    fn choices(&self) -> Result<Vec<Value>, Diagnostic> {
        let Some(node) = self.get("one_of") else { return Ok(Vec::new()) };
        let choices: Vec<Value> = node.to_value().members().cloned().collect();
        let is_choice = |value: &Value| value.str().is_some() || value.as_f64().is_some();
        if !matches!(node.shape, Shape::List(_))
            || choices.is_empty()
            || !choices.iter().all(is_choice)
        {
            return Err(self.takes("one_of", "a list of words, such as [\"fire\", \"cold\"]"));
        }
        if choices.len() > limits::CHOICES.most {
            let message = format!("`{}` goes past {}", self.name, limits::CHOICES);
            return Err(Diagnostic::new(
                Problem::Limit,
                message,
                "make them a kind of record, and use `id`",
            ));
        }
        Ok(choices)
    }

    fn value_type(&self, has_choices: bool) -> Result<Type, Diagnostic> {
        let word = match self.get("type") {
            Some(node) => node.as_str().ok_or_else(|| self.takes("type", "a word in quotes"))?,
            None if has_choices => "text",
            None => {
                let help = format!("add `one_of`, or a `type`: {}", suggest::either(TYPES));
                return Err(mistake(format!("`{}` has no type", self.name), help));
            }
        };
        let ty = match normalize_name(word).as_str() {
            "integer" => self
                .bounds(-LARGEST, LARGEST)
                .map(|(least, most)| Type::Int(least.ceil() as i32, most.floor() as i32))?,
            "number" => {
                self.bounds(-LARGEST, LARGEST).map(|(least, most)| Type::Number(least, most))?
            }
            "percent" => self.bounds(0.0, 100.0).map(|(least, most)| Type::Percent(least, most))?,
            "boolean" => Type::Bool,
            "text" => Type::Text,
            "dice" => Type::Dice,
            "id" => Type::Ref(self.kinds()?),
            _ => {
                return Err(
                    unknown_type(word).at(self.get("type").and_then(|node| node.span.as_ref()))
                );
            }
        };
        let is_number = matches!(ty, Type::Int(..)) || ty.takes_fractions();
        let applies = [
            ("min", is_number && !has_choices),
            ("max", is_number && !has_choices),
            ("kind", matches!(ty, Type::Ref(_))),
            ("one_of", is_number || matches!(ty, Type::Text)),
        ];
        match applies
            .iter()
            .find_map(|&(key, applies)| Some((key, self.get(key).filter(|_| !applies)?)))
        {
            Some((key, node)) => {
                let what = if has_choices && key != "one_of" { "one_of" } else { word };
                let message = format!("`{key}` does not go with `{what}`");
                Err(mistake(message, "remove it, or write a `lint` rule in its place")
                    .at(&node.span))
            }
            None => Ok(ty),
        }
    }

    fn bounds(&self, least: f64, most: f64) -> Result<(f64, f64), Diagnostic> {
        let bound = |key, default| {
            let number = self.get(key).map_or(Some(default), |node| node.to_value().as_f64());
            let number = number.filter(|number| number.abs() <= LARGEST);
            number.ok_or_else(|| self.takes(key, "a number, up to a thousand million"))
        };
        let least = bound("min", least)?;
        let most = bound("max", most)?;
        if least > most {
            let message =
                format!("`{}` has a `min` of {least}, above its `max` of {most}", self.name);
            return Err(mistake(message, "lower `min` or raise `max`"));
        }
        Ok((least, most))
    }

    fn kinds(&self) -> Result<Kinds, Diagnostic> {
        let Some(node) = self.get("kind") else { return Ok(kinds::ANY) };
        let kind = |member: &Node| {
            let word = member.as_str().ok_or_else(|| self.takes("kind", "the name of a kind"))?;
            let kind = self.schema.kind_named(word);
            kind.ok_or_else(|| unknown_kind(self.schema, word).at(&member.span))
        };
        let named = node.members().iter().map(kind).collect::<Result<Vec<_>, _>>()?;

        let all = named.into_iter().map(Kind::with_subkinds).reduce(|a, b| a | b);
        all.ok_or_else(|| self.takes("kind", "the name of a kind"))
    }
}

fn is_key(entry: &Entry, key: &str) -> bool {
    normalize_name(entry.name()) == normalize_name(key)
}

fn unknown_type(word: &str) -> Diagnostic {
    let usual = match normalize_name(word).as_str() {
        "int" | "whole" => Some("integer"),
        "float" | "decimal" | "fraction" => Some("number"),
        "bool" | "flag" => Some("boolean"),
        "string" | "str" | "word" => Some("text"),
        "ref" | "reference" => Some("id"),
        _ => None,
    };
    Diagnostic::not_one_of(Problem::BadDeclaration, format!("`{word}` is not a type"), word, TYPES)
        .with_guess(usual.map(|meant| Guess::uncertain(word, meant)))
}

/// The error for a word that names no kind of record.
pub fn unknown_kind(schema: &Schema, word: &str) -> Diagnostic {
    let names = schema.kinds_in(kinds::ANY).map(|kind| schema.kind_name(kind));
    let help = format!("declare it, with a heading [fields.{word}]");
    Diagnostic::new(Problem::UnknownKind, format!("`{word}` is not a kind of record"), help)
        .with_guess(Guess::among(word, names))
}

/// Checks each declared default, and gives it to the records that leave its field out.
pub fn apply_defaults(declared: &Declared, converter: &mut Converter<'_>, drafts: &mut Drafts<'_>) {
    for (field, node) in &declared.field_defaults {
        let spec = declared.schema.spec(*field);
        let value = converter.convert(spec.name, spec.ty, node);
        for draft in drafts.all.iter_mut().filter(|draft| !draft.written.contains(*field)) {
            draft.put(*field, value.clone().unwrap_or_default());
        }
    }
}

/// Reports a new kind that has no records and whose name is nearly that of another kind, since its
/// fields were probably meant for that one.
pub fn check_misspelt_kinds(declared: &Declared, found: &mut Vec<Diagnostic>) {
    let schema = &declared.schema;
    let used =
        declared.records.iter().fold(!kinds::CUSTOM, |used, record| used | record.kind.bit());
    for table in &declared.field_tables {
        let name = table.name();
        let others = schema.kinds_in(used).map(|kind| schema.kind_name(kind));
        if schema.kind_named(name).is_some_and(|kind| !kind.is_in(used))
            && let Some(guess) = Guess::among(name, others).filter(|guess| guess.is_certain)
        {
            let message = format!("this declares a new kind, `{name}`, which has no records");
            let problem =
                mistake(message, "").with_guess(Some(Guess { is_certain: false, ..guess }));
            let problem = problem.with_more_help("If it is meant, give it a record".into());
            found.push(problem.at(&table.key_span));
        }
    }
}
