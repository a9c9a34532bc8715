//! A record while it is being loaded: its checked fields, and where each was written.

use std::ops::{Deref, DerefMut};

use super::convert::Converter;
use super::library_names::with_library_help;
use super::node::{Declaration, Entry, Shape};
use super::origin::{FieldEntry, Origin};
use crate::diagnostic::suggest::{self, Guess};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::field::{Fallback, Type};
use crate::model::{Field, FieldKey, FieldSet, FieldType, Id, Kind, NIL, Schema, Value, kinds};
use crate::source::MANIFEST;

#[derive(Clone)]
pub struct Draft<'a> {
    pub id: Id,
    pub schema: &'a Schema,
    pub origin: Origin<'a>,
    pub values: Vec<Value>,
    pub written: FieldSet,
    pub copy_of: Option<Id>,
}

impl<'a> Deref for Draft<'a> {
    type Target = Origin<'a>;

    fn deref(&self) -> &Origin<'a> {
        &self.origin
    }
}

impl DerefMut for Draft<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.origin
    }
}

impl<'a> Draft<'a> {
    pub fn read(
        id: Id,
        declaration: &'a Declaration,
        schema: &'a Schema,
        converter: &mut Converter<'_>,
    ) -> Self {
        let origin = Origin {
            declaration,
            field_entries: Vec::with_capacity(declaration.entries.len()),
            invalid_fields: FieldSet::default(),
            is_partial: declaration.is_partial,
        };
        let values = schema.blank(declaration.kind);
        let mut draft =
            Self { id, schema, origin, values, written: FieldSet::default(), copy_of: None };
        let mut unknown = Vec::new();
        for entry in &declaration.entries {
            let field =
                schema.find(draft.kind(), entry.name()).filter(|field| field.is_in_tables());
            let group = || schema.in_group(declaration.kind, entry.name());
            match field {
                Some(field) => draft.read_field(field, entry, converter),
                None if group().next().is_some() => draft.read_group(group(), entry, converter),
                None if converter.may_declare_field(entry.name()) => draft.is_partial = true,
                None => unknown.push(entry),
            }
        }
        match unknown.first().and_then(|_| draft.wrong_heading()) {
            Some(problem) => converter.found.push(problem),
            None => {
                for entry in unknown {
                    let key = (declaration.kind, entry.name().to_owned());
                    let guess = converter
                        .field_guesses
                        .entry(key)
                        .or_insert_with(|| guess_field(schema, declaration.kind, entry.name()))
                        .clone();
                    let offer =
                        converter.offer_declaration(declaration.kind, entry).unwrap_or_default();
                    converter
                        .found
                        .push(draft.unknown_field(entry, guess, &offer).at(&entry.key_span));
                }
            }
        }
        draft
    }

    pub fn kind(&self) -> Kind {
        self.declaration.kind
    }

    pub fn name(&self) -> &'a str {
        &self.declaration.id
    }

    pub fn get<T: FieldType>(&self, key: FieldKey<T>) -> T::Read<'_> {
        T::read(self.value(key.field))
    }

    pub fn value(&self, field: Field) -> &Value {
        self.schema.slot(self.kind().bit(), field).map_or(&NIL, |slot| &self.values[slot])
    }

    /// Sets a field. Does nothing if the record's kind lacks it.
    pub fn put(&mut self, field: Field, value: Value) {
        if let Some(slot) = self.schema.slot(self.kind().bit(), field) {
            self.values[slot] = value;
        }
    }

    pub fn int(&self, field: Field) -> i32 {
        self.value(field).int().unwrap_or(0)
    }

    /// Sets a field, unless the author wrote it.
    pub fn set_default(&mut self, field: Field, value: impl Into<Value>) {
        if !self.written.contains(field) {
            self.put(field, value.into());
        }
    }

    /// Whether these fields hold what the author meant: none is invalid, or could have been lost to
    /// a syntax error. Checks skip other fields, to avoid follow-on errors.
    pub fn are_reliable(&self, fields: &[Field]) -> bool {
        let is_reliable = |&field: &Field| {
            !self.invalid_fields.contains(field)
                && (self.written.contains(field) || !self.is_partial)
        };
        fields.iter().all(is_reliable)
    }

    pub fn missing_fields(&self) -> impl Iterator<Item = Field> {
        self.schema.fields_of(self.kind()).filter(|&field| {
            matches!(self.schema.spec(field).fallback, Fallback::Required)
                && self.value(field).is_nil()
                && self.are_reliable(&[field])
        })
    }

    fn read_field(&mut self, field: Field, entry: &'a Entry, converter: &mut Converter<'_>) {
        if let Some(first) = self.field_entry(field) {
            let message = format!("`{}` is set twice", self.schema.name(field));
            let help =
                format!("`{}` and `{}` are one field: keep one", first.entry.name(), entry.name());
            converter
                .found
                .push(Diagnostic::new(Problem::DuplicateField, message, help).at(&entry.key_span));
            return;
        }
        self.origin.field_entries.push(FieldEntry { field, entry, owner: self.origin.declaration });
        self.written.insert(field);
        let ty = match (self.kind(), field) {
            (Kind::Spell, Field::LIKE) => Type::Ref(kinds::SPELL),
            _ => self.schema.spec(field).ty,
        };
        match converter.convert(self.schema.name(field), ty, &entry.node) {
            Some(value) => self.put(field, value),
            None => self.invalid_fields.insert(field),
        }
    }

    fn read_group(
        &mut self,
        fields: impl Iterator<Item = Field> + Clone,
        group: &'a Entry,
        converter: &mut Converter<'_>,
    ) {
        let schema = self.schema;
        let members = fields.filter_map(|field| Some(schema.group(field)?.1));
        let Some(entries) = group.node.entries() else {
            let message =
                format!("`{}` takes a table, but this is {}", group.name(), group.node.type_name());
            let first = members.clone().next().unwrap_or_default();
            let help = format!("write it like {} = {{ {first} = 40 }}", group.name());
            converter.fail(Diagnostic::new(Problem::WrongType, message, help), &group.node);
            return;
        };
        for entry in entries {
            match self.schema.find(self.kind(), &format!("{}.{}", group.name(), entry.name())) {
                Some(field) => self.read_field(field, entry, converter),
                None => {
                    let message = format!("`{}` has no `{}`", group.name(), entry.name());
                    let problem = Diagnostic::not_one_of(
                        Problem::UnknownField,
                        message,
                        entry.name(),
                        members.clone(),
                    );
                    converter.found.push(problem.at(&entry.key_span));
                }
            }
        }
    }

    fn unknown_field(&mut self, entry: &Entry, guess: Option<Guess>, offer: &str) -> Diagnostic {
        let schema = self.schema;
        let kind = self.kind();
        let name = entry.name();
        let of = |kind: Kind| schema.find(kind, name).filter(|field| field.is_in_tables());
        if kind == Kind::Player && of(Kind::Monster).is_some() {
            let message = format!("`{name}` does nothing for the player");
            return Diagnostic::new(
                Problem::IgnoredField,
                message,
                "only monsters use it: remove it",
            );
        }
        let owners: Vec<_> =
            schema.kinds_in(kinds::ANY).filter(|&kind| of(kind).is_some()).collect();
        let mut guess = guess.filter(|_| owners != [Kind::Adventure]);
        let may_be_own = guess.as_ref().is_some_and(|guess| !guess.is_certain);
        if let Some(guess) = &mut guess {
            let meant = guess.meant.iter().filter_map(|meant| schema.find(kind, meant));
            // A misspelt field is not also a missing one.
            meant.for_each(|field| self.invalid_fields.insert(field));
            let could_be_it = |other: &&Entry| match self.schema.find(kind, other.name()) {
                Some(field) => self.schema.name(field) == guess.meant[0],
                None => suggest::nearest(other.name(), [guess.meant[0].as_str()]).is_some(),
            };
            let siblings = &self.declaration.entries;
            guess.is_certain &= owners.is_empty()
                && siblings.len() <= schema.fields().count()
                && siblings.iter().filter(could_be_it).count() == 1;
        }
        let is_column = entry.key_span.as_ref().is_some_and(|span| span.source.is_csv());
        // A table of values is no field of any type, but `data` can hold it.
        let keep = match entry.node.shape {
            Shape::Table(_) => "keep it for scripts under `data`".into(),
            _ => format!(
                "declare it under [fields.{}] in {MANIFEST}: {offer}",
                schema.kind_name(kind)
            ),
        };
        let help = match owners.as_slice() {
            [Kind::Adventure] if !is_column => {
                "move it above the first heading of adventure.toml".into()
            }
            [] if is_column => format!("call the column `# {name}` to leave it out, or {keep}"),
            [] => format!("remove it, or {keep}"),
            _ => {
                let owners = owners.iter().map(|&kind| schema.with_article(kind)).collect();
                format!(
                    "that field belongs to {}. If it is your own, {keep}",
                    suggest::join(owners, "or")
                )
            }
        };
        let message = format!("{} has no field `{name}`", schema.with_article(kind));
        let problem = Diagnostic::new(Problem::UnknownField, message, help).with_guess(guess);
        let problem = match owners.is_empty() {
            true => with_library_help(problem, name),
            false => problem,
        };
        if may_be_own {
            problem.with_more_help(format!("If it is your own, {keep}"))
        } else {
            problem
        }
    }

    /// Reports a wrong heading if the unknown fields all belong to one other kind, as a weapon's do
    /// when they are written on an item.
    fn wrong_heading(&self) -> Option<Diagnostic> {
        let entries = self.declaration.entries.iter();
        let foreign: Vec<&Entry> =
            entries.filter(|entry| self.schema.find(self.kind(), entry.name()).is_none()).collect();
        let all_belong_to = |kind| {
            foreign.len() > 1
                && foreign.iter().all(|entry| self.schema.find(kind, entry.name()).is_some())
        };
        let (message, help, span) = match self.kind() {
            Kind::Item if all_belong_to(Kind::Weapon) => (
                format!("the item `{}` has a weapon's fields", self.name()),
                "declare it as a weapon, which has every field of an item too",
                Some(&self.declaration.span),
            ),
            Kind::Adventure if all_belong_to(Kind::Player) => (
                "these are the player's fields".into(),
                "put the heading [player] above them",
                foreign[0].key_span.as_ref(),
            ),
            _ => return None,
        };
        Some(Diagnostic::new(Problem::UnknownField, message, help).at(span))
    }
}

fn guess_field(schema: &Schema, kind: Kind, name: &str) -> Option<Guess> {
    let names = schema.fields_of(kind).filter(|field| field.is_in_tables()).map(|field| {
        if name.contains('.') { schema.name(field) } else { schema.spec(field).top_name() }
    });
    let synonym = match suggest::normalize_name(name).as_str() {
        "hp" | "health" | "hitpoints" if kind.is_in(kinds::CREATURE) => Some("hardiness"),
        word if kind == Kind::Room && crate::model::exit::direction(word).is_some() => {
            Some("exits")
        }
        "name" if kind == Kind::Adventure => Some("title"),
        "damage" if kind.is_in(kinds::CREATURE) => Some("natural_damage"),
        _ => None,
    };
    synonym.map(|meant| Guess::uncertain(name, meant)).or_else(|| Guess::among(name, names))
}
