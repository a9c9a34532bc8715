//! The completions for each kind of position, with their descriptions.

use super::Analysis;
use super::cursor::Expected;
use crate::diagnostic::suggest::normalize_name;
use crate::format::Format;
use crate::lint::lua::Slot;
use crate::lint::lua::inferred::{Inferred, api_functions, handle_field, handle_fields};
use crate::load::declarations::{self, FIELDS};
use crate::load::{WALL_FIELDS, describe};
use crate::model::exit::{DIRECTIONS, EXIT_FIELDS, WAY_OUT, exit_field};
use crate::model::field::{Keyed, LEVELS, Type};
use crate::model::{Code, Field, Id, Kind, Kinds, Model, Msg, Schema, System, Value, kinds};
use crate::rules::Hook;
use crate::script::api;
use crate::script::api::event_fields;

pub struct Word {
    pub label: String,
    pub sort: &'static str,
    pub meaning: String,
    /// Whether it goes in quotes as a value.
    pub is_text: bool,
}

impl Word {
    fn new(sort: &'static str, label: &str, meaning: impl Into<String>) -> Self {
        Self { label: label.into(), sort, meaning: meaning.into(), is_text: true }
    }

    fn of_field(schema: &Schema, field: Field, label: &str) -> Self {
        let spec = schema.spec(field);
        let default = match spec.fallback.in_words().as_str() {
            "" => String::new(),
            "required" => " Required.".into(),
            words => format!(" Default: {words}."),
        };
        Self::new(
            "field",
            label,
            format!(
                "**{}**: {}.{default}\n\n{}",
                spec.name,
                describe(spec.ty, schema),
                spec.meaning
            ),
        )
    }

    fn of_function(function: &api::Function) -> Self {
        let label = function.name.rsplit('.').next().unwrap_or_default();
        Self::new("function", label, format!("`{}`\n\n{}", function.usage(), function.meaning))
    }

    pub fn matches_typed(&self, typed: &str) -> bool {
        let own = normalize_name(&self.label);
        let typed = normalize_name(typed);
        own == typed
            || typed
                .strip_prefix("nw")
                .is_some_and(|rest| own.strip_prefix("natural") == Some(rest))
    }
}

impl Analysis {
    pub(super) fn words_for(&self, expected: &Expected) -> Vec<Word> {
        let schema = self.model.schema();
        let mut words = match expected {
            Expected::Heading => {
                let names = schema
                    .record_kinds()
                    .map(|kind| schema.kind_name(kind))
                    .chain(["player", "messages", "lints", FIELDS]);
                names.map(|name| Word::new("field", name, "")).collect()
            }
            Expected::Key(path) => keys_under(&self.model, path),
            Expected::Value(path) => self.values_at(path).unwrap_or_default(),
            Expected::Lua(slot) => self.in_lua(slot),
        };
        words.dedup_by(|a, b| a.label == b.label);
        words
    }

    fn values_at(&self, path: &[String]) -> Option<Vec<Word>> {
        let schema = self.model.schema();
        let [kind, _, field, inner @ ..] = path else { return None };
        if kind == FIELDS {
            return Some(match inner.first()?.as_str() {
                "type" => declarations::TYPES.map(|name| Word::new("code", name, "")).into(),
                "kind" => kind_names(schema),
                "list" | "required" => self.values_of(Type::Bool),
                _ => return None,
            });
        }
        let field = schema.find(schema.kind_named(kind)?, field)?;
        Some(match (schema.spec(field).ty, inner) {
            (Type::Exits, [_]) => self.destinations(),
            (Type::Exits, [_, part]) if normalize_name(part) == "to" => self.destinations(),
            (Type::Exits, [_, part]) => self.values_of(exit_field(part)?.1),
            (Type::Walls, [part]) => {
                self.values_of(WALL_FIELDS.iter().find(|field| field.0 == normalize_name(part))?.1)
            }
            (Type::Levels, [_]) => LEVELS.map(|level| Word::new("code", level, "")).into(),
            _ if field == Field::ALLOW => warnings(&self.model),
            _ if field == Field::LIKE => self.ids(schema.kind_named(kind)?.bit()),
            (ty, _) => self.values_of(ty),
        })
    }

    fn destinations(&self) -> Vec<Word> {
        let way_out = Word::new("code", WAY_OUT, "Ends the adventure, won.");
        self.ids(kinds::ROOM).into_iter().chain([way_out]).collect()
    }

    fn values_of(&self, ty: Type) -> Vec<Word> {
        let codes = |codes: &'static [Code]| {
            codes.iter().map(|code| Word::new("code", code.name, code.meaning))
        };
        let registered = |system: System| {
            let names = self.model.tactics.iter().filter(move |((own, _), _)| *own == system);
            codes(system.codes())
                .chain(names.map(|(_, name)| Word::new("code", name, "A script registers it.")))
        };
        match ty {
            Type::Bool => ["true", "false"]
                .map(|word| Word { is_text: false, ..Word::new("code", word, "") })
                .into(),
            Type::Code(set) | Type::Codes(set) | Type::IntOr(_, _, set) => codes(set).collect(),
            Type::OneOf(field) => {
                let word = |choice: &Value| Word {
                    is_text: choice.str().is_some(),
                    ..Word::new("code", &choice.show(&self.directory), "")
                };
                self.model.schema().choices(field).iter().map(word).collect()
            }
            Type::DamageType => self
                .model
                .schema()
                .damage_types
                .iter()
                .map(|name| Word::new("code", name, ""))
                .collect(),
            Type::WeaponType => {
                let own =
                    self.model.schema().weapon_types.iter().map(|name| Word::new("code", name, ""));
                codes(crate::model::WeaponType::CODES).chain(own).collect()
            }
            Type::List(field) => self.values_of(self.model.schema().member_type(field)),
            Type::Tactic(system) => registered(system).collect(),
            Type::Moves => registered(System::Move).collect(),
            Type::Ref(of) | Type::Refs(of) => self.ids(of),
            _ => Vec::new(),
        }
    }

    fn ids(&self, of: Kinds) -> Vec<Word> {
        let is_wanted = |&id: &Id| {
            self.directory
                .kind(id)
                .is_some_and(|kind| kind.is_in(of) && (kind != Kind::Spell || of == kinds::SPELL))
                && self.model.record(id).is_none_or(|record| record.is_declared())
        };
        self.directory
            .ids()
            .filter(is_wanted)
            .map(|id| {
                Word::new(
                    "id",
                    self.directory.name(id).trim_start_matches(crate::model::SPELL_PREFIX),
                    self.describe_record(id),
                )
            })
            .collect()
    }

    /// A summary of a record in Markdown, with inherited values included.
    pub(super) fn describe_record(&self, id: Id) -> String {
        const SHOWN: [Field; 17] = [
            Field::NAME,
            Field::LOCATION,
            Field::LENGTH,
            Field::WEAPON_TYPE,
            Field::DAMAGE,
            Field::MIN_RANGE,
            Field::OPTIMAL_MIN,
            Field::OPTIMAL_MAX,
            Field::MAX_RANGE,
            Field::MAX_AMMO_COUNT,
            Field::HARDINESS,
            Field::AGILITY,
            Field::ARMOR,
            Field::WEAPON,
            Field::FRIENDLINESS,
            Field::DESCRIPTION,
            Field::TEXT,
        ];
        let schema = self.model.schema();
        let kind = self.directory.kind(id).map_or("record", |kind| schema.kind_name(kind));
        let values = SHOWN
            .into_iter()
            .chain(schema.fields().filter(|field| !field.is_built_in()))
            .map(|field| (field, self.model.value(id, field)))
            .filter(|(_, value)| !value.is_nil());
        let lines: Vec<String> = values
            .map(|(field, value)| {
                format!(
                    "{} = {}",
                    schema.name(field),
                    value.show(&self.directory).replace('\n', " ")
                )
            })
            .collect();
        // Indenting makes a Markdown code block, so the author's text is not read as markup.
        format!("{kind} `{}`\n\n    {}", self.directory.name(id), lines.join("\n    "))
    }

    fn in_lua(&self, slot: &Slot) -> Vec<Word> {
        let schema = self.model.schema();
        let plain = |sort, names: Vec<&str>| {
            names.into_iter().map(|name| Word::new(sort, name, "")).collect()
        };
        match *slot {
            Slot::Global => {
                let functions = api_functions()
                    .filter(|function| {
                        !function.name.contains('.') && function.since <= self.model.format
                    })
                    .map(Word::of_function);
                let tables: Vec<Word> =
                    plain("id", vec!["world", "player", "state", "game", "combat", "tactic"]);
                let dice = (self.model.format >= Format::Two).then(|| Word::new("id", "dice", ""));
                functions.chain(tables).chain(dice).collect()
            }
            Slot::Member(Inferred::World) => self.ids(kinds::ANY),
            Slot::Member(Inferred::Event(hook)) => plain("field", event_fields(hook)),
            Slot::Member(Inferred::Group(group)) => api_functions()
                .filter(|function| function.name.split('.').next() == Some(group))
                .map(Word::of_function)
                .collect(),
            Slot::Member(record) => {
                let of = record.kinds(&self.directory).unwrap_or(0);
                let word = |(name, meaning)| {
                    handle_field(schema, of, name).map_or_else(
                        || Word::new("field", name, meaning),
                        |field| Word::of_field(schema, field, name),
                    )
                };
                handle_fields(schema, of).map(word).collect()
            }
            Slot::Event => {
                let word = |hook: Hook| {
                    Word::new(
                        "code",
                        &hook.name(),
                        format!("{}\n\n`e` has: {}", hook.meaning(), event_fields(hook).join(", ")),
                    )
                };
                Hook::in_format(self.model.format).map(word).collect()
            }
            Slot::Value(ty) => self.values_of(ty),
        }
    }
}

fn kind_names(schema: &Schema) -> Vec<Word> {
    schema.kinds_in(kinds::ANY).map(|kind| Word::new("code", schema.kind_name(kind), "")).collect()
}

fn keys_under(model: &Model, path: &[String]) -> Vec<Word> {
    let schema = model.schema();
    if path.first().is_some_and(|first| first == FIELDS) {
        return match path.len() {
            1 => kind_names(schema),
            3 => declarations::KEYS.map(|(key, meaning)| Word::new("field", key, meaning)).into(),
            _ => Vec::new(),
        };
    }
    let [first, _, inner @ ..] = path else { return Vec::new() };
    let Some(kind) = schema.kind_named(first) else {
        return Msg::stock()
            .map(|msg| {
                Word::new(
                    "field",
                    &msg.key(),
                    format!("`{}`", msg.template(crate::format::Format::LATEST)),
                )
            })
            .collect();
    };
    let [field, inner @ ..] = inner else {
        return schema
            .fields_of(kind)
            .filter(|field| field.is_in_tables())
            .map(|field| Word::of_field(schema, field, schema.spec(field).top_name()))
            .collect();
    };
    match (schema.find(kind, field).map(|field| schema.spec(field).ty), inner) {
        (Some(Type::Exits), []) => DIRECTIONS
            .map(|(name, _)| {
                Word::new("field", name, "A room's id, `@exit`, or a table with `to`.")
            })
            .into(),
        (Some(Type::Exits), [_]) => EXIT_FIELDS
            .map(|(name, ty, meaning)| {
                Word::new(
                    "field",
                    name,
                    format!("**{name}**: {}.\n\n{meaning}", describe(ty, schema)),
                )
            })
            .into(),
        (Some(Type::Walls), []) => {
            WALL_FIELDS.map(|(name, ty)| Word::new("field", name, describe(ty, schema))).into()
        }
        (Some(Type::Keyed(Keyed::Resistances | Keyed::DamageDice)), []) => {
            schema.damage_types.iter().map(|name| Word::new("field", name, "")).collect()
        }
        (Some(Type::Levels), []) => warnings(model),
        _ => schema
            .in_group(kind, field)
            .filter_map(|field| Some(Word::of_field(schema, field, schema.group(field)?.1)))
            .collect(),
    }
}

fn warnings(model: &Model) -> Vec<Word> {
    model.warnings().map(|problem| Word::new("code", problem.code(), problem.meaning())).collect()
}
