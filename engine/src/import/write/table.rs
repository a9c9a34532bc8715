//! One record as TOML. It leaves out defaults, and keeps each value within its field's range.

use super::syntax;
use crate::diagnostic::suggest::normalize_name;
use crate::dice::Dice;
use crate::format::Format;
use crate::import::adventure::{Common, Note, Number, Records, Roll};
use crate::load::PROSE_FIELDS;
use crate::model::field::Type;
use crate::model::markup;
use crate::model::{Code, Field, FieldSet, Kind, Value, defaults};

pub struct Table {
    pub id: String,
    /// The record that it was, such as "room 3".
    pub origin: String,
    pub text: String,
    pub notes: Vec<Note>,
    pub data_keys: Vec<String>,
    kind: Kind,
    /// The values that loading would give for the fields written so far, defaults included.
    values: Vec<Value>,
    written: FieldSet,
}

impl Table {
    pub fn new(kind: Kind, id: &str, origin: String, notes: &[Note]) -> Self {
        let text = match kind {
            Kind::Adventure => String::new(),
            _ => format!("[{}.{id}]  # {origin}\n", kind.name()),
        };
        let mut table = Self {
            id: id.into(),
            origin,
            text,
            notes: Vec::new(),
            data_keys: Vec::new(),
            kind,
            values: defaults::blank(kind),
            written: FieldSet::default(),
        };
        notes.iter().for_each(|note| table.note(note.clone()));
        table
    }

    pub fn note(&mut self, note: Note) {
        let pointer = if note.lua_stub.is_some() { " (see main.lua)" } else { "" };
        self.comment(&format!("Import: {}{pointer}.", note.text));
        self.notes.push(note);
    }

    pub fn comment(&mut self, text: &str) {
        self.text += &syntax::comment("#", text);
    }

    pub fn raw(&mut self, field: Field, toml: impl std::fmt::Display) {
        self.text += &format!("{} = {toml}\n", field.name());
    }

    pub fn get(&self, field: Field) -> &Value {
        &self.values[field.slot()]
    }

    fn set(&mut self, field: Field, value: Value, toml: String) {
        if *self.get(field) != value {
            self.raw(field, toml);
            self.values[field.slot()] = value;
            self.written.insert(field);
            defaults::derive(self.kind, &mut self.values, self.written);
            defaults::derive_travel(Format::LATEST, self.kind, &mut self.values, self.written);
        }
    }

    pub fn prose(&mut self, field: Field, text: &str) {
        if !text.is_empty() {
            self.raw(field, syntax::prose(&without_markup(field, text)));
        }
    }

    pub fn name(&mut self, name: &str) {
        if !name.is_empty() && name != self.id.replace('_', " ") {
            self.raw(Field::NAME, syntax::quoted(name));
        }
    }

    pub fn list(&mut self, field: Field, texts: &[impl AsRef<str>]) {
        let texts = texts.iter().map(AsRef::as_ref).filter(|text| !text.is_empty());
        let texts: Vec<String> = texts.map(|text| without_markup(field, text)).collect();
        if !texts.is_empty() {
            self.raw(field, syntax::list(&texts));
        }
    }

    /// For a field that is false unless it is written.
    pub fn flag(&mut self, field: Field, is_so: bool) {
        if is_so {
            self.raw(field, true);
        }
    }

    pub fn code(&mut self, field: Field, code: &'static Code) {
        self.set(field, Value::Code(code), syntax::quoted(code.name));
    }

    pub fn int(&mut self, field: Field, number: impl Into<Option<i64>>) {
        self.int_within(field, number, i64::MIN, i64::MAX);
    }

    /// As [`Self::int`], where other fields narrow the range.
    pub fn int_within(
        &mut self,
        field: Field,
        number: impl Into<Option<i64>>,
        low: i64,
        high: i64,
    ) {
        let Some(number) = number.into() else { return };
        let (Type::Int(least, most) | Type::IntOr(least, most, _)) = field.built_in_spec().ty
        else {
            return;
        };
        let allowed = number.min(high).max(low).clamp(least.into(), most.into()) as i32;
        if i64::from(allowed) != number {
            self.placeholder(field, number, allowed);
            self.values[field.slot()] = Value::Nil;
        }
        self.set(field, allowed.into(), allowed.to_string());
    }

    pub fn placeholder(
        &mut self,
        field: Field,
        was: impl std::fmt::Display,
        is: impl std::fmt::Display,
    ) {
        let name = field.name();
        self.note(Note::change(format!(
            "{name} was {was}, which Varn cannot use; {is} is a placeholder"
        )));
    }

    pub fn dice(&mut self, field: Field, (count, sides): Roll) {
        const PLACEHOLDER: &str = "1d4";
        let written = format!("{count}d{sides}");
        match Dice::parse(&written) {
            Ok(dice) => self.set(field, dice.into(), syntax::quoted(&written)),
            Err(_) => {
                self.placeholder(field, written, PLACEHOLDER);
                self.raw(field, syntax::quoted(PLACEHOLDER));
            }
        }
    }

    /// Writes a number, word or code from Eamon CS's text for it. Eamon CS gives multipliers as
    /// percentages.
    pub fn parsed(&mut self, field: Field, text: &str) {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        let codes = match (field.built_in_spec().ty, number) {
            (Type::Int(..), Some(number)) => return self.int(field, number as i64),
            (Type::Multiplier, Some(number @ 0.0..=1000.0)) => {
                let times = number / 100.0;
                return self.set(field, Value::Number(times), times.to_string());
            }
            (Type::Text, _) => return self.set(field, text.into(), syntax::quoted(text)),
            (Type::Code(codes), _) => codes,
            (Type::WeaponType, _) => crate::model::WeaponType::CODES,
            (Type::Tactic(system), _) => system.codes(),
            _ => &[],
        };
        let named = codes.iter().find(|code| normalize_name(code.name) == normalize_name(text));
        match (named.or_else(|| codes.get(text.parse::<usize>().ok()?)), field.built_in_spec().ty) {
            (Some(code), _) => self.code(field, code),
            (None, Type::Tactic(system)) => self.note(Note::script_needed(
                format!("its {} was {text}, a tactic in code; it has the default", field.name()),
                format!(
                    "tactic.{}(\"$id\", function(self) end)  -- then set {} = \"$id\"",
                    system.name(),
                    field.name()
                ),
            )),
            (None, _) => self.placeholder(field, text, "the default"),
        }
    }

    /// A record's id, or a note that there is no such record.
    pub fn find<'a>(
        &mut self,
        role: &str,
        ids: &'a Records<String>,
        number: Number,
    ) -> Option<&'a str> {
        let id = ids.get(&number).map(String::as_str);
        if id.is_none() {
            self.note(Note::change(format!(
                "its {role}, number {number}, is not in the source, and is left out"
            )));
        }
        id
    }

    pub fn link(&mut self, field: Field, ids: &Records<String>, number: Option<Number>) -> bool {
        let id = number.and_then(|number| self.find(field.name(), ids, number));
        id.map(|id| self.raw(field, syntax::quoted(id))).is_some()
    }

    pub fn data(&mut self, common: &Common) {
        if !common.data.is_empty()
            && let Some(data) = syntax::data(&common.data.clone().into(), 0)
        {
            self.raw(Field::DATA, data);
            self.data_keys.extend(common.data.keys().cloned());
        }
    }
}

/// Writes another program's text so that its stars and braces are shown as they are.
fn without_markup(field: Field, text: &str) -> String {
    match field {
        Field::INTRO => markup::escaped(text).replace("{{player}", "{player}"),
        _ if PROSE_FIELDS.iter().any(|prose| prose.0 == field) => markup::escaped(text),
        _ => text.into(),
    }
}
