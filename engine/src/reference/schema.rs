//! JSON Schemas of the TOML files, for stock editor extensions.

use serde_json::{Map, Value as Json, json};

use crate::diagnostic::Problem;
use crate::load::WALL_FIELDS;
use crate::model::exit::{DIRECTIONS, EXIT_FIELDS};
use crate::model::field::{Fallback, LEVELS, Type};
use crate::model::{Code, Field, Kind, Msg, Schema, kinds};

/// The schema of `adventure.toml`.
pub fn manifest_schema() -> String {
    let mut top = fields_of(Kind::Adventure);
    top.push(("player".into(), reference("player")));
    document("A Varn adventure", top)
}

/// The schema of the TOML files under `data/`.
pub fn data_schema() -> String {
    document("Records of a Varn adventure", Vec::new())
}

fn document(title: &str, mut top: Vec<(String, Json)>) -> String {
    let by_id =
        |kind: Kind| json!({ "type": "object", "additionalProperties": reference(kind.name()) });
    top.extend(Kind::DECLARED.map(|kind| (kind.name().into(), by_id(kind))));
    let texts =
        Msg::stock().map(|msg| (msg.key(), described(of_type(Type::Texts), msg.template())));
    top.push(("messages".into(), table(texts.collect())));

    let records = Kind::built_in(kinds::ANY & !kinds::ADVENTURE)
        .map(|kind| (kind.name().into(), table(fields_of(kind))));
    let mut schema = table(top);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    schema["definitions"] = Json::Object(records.collect());
    format!("{schema}\n")
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// None is required, since `like` may supply it.
fn fields_of(kind: Kind) -> Vec<(String, Json)> {
    let schema = |field: Field| {
        let spec = field.built_in_spec();
        let ty =
            if field == Field::ALLOW { one_or_list(warning_codes()) } else { of_type(spec.ty) };
        match spec.fallback {
            Fallback::Unset => described(ty, spec.meaning),
            Fallback::Required => described(ty, &format!("{} Required.", spec.meaning)),
            fallback => {
                described(ty, &format!("{} Default: {}.", spec.meaning, fallback.in_words()))
            }
        }
    };
    let entry = |field: Field| match field.group() {
        Some((group, _)) => {
            let members = Schema::built_in()
                .in_group(kind, group)
                .filter_map(|member| Some((member.group()?.1.into(), schema(member))));
            (group.to_owned(), table(members.collect()))
        }
        None => (field.name().to_owned(), schema(field)),
    };
    let mut entries: Vec<_> = Schema::built_in()
        .fields_of(kind)
        .filter(|field| field.is_in_tables())
        .map(entry)
        .collect();
    entries.dedup_by(|a, b| a.0 == b.0);
    entries
}

/// Varn reads `MinRange` as `min_range`, so the schema accepts every such spelling, and no other key.
fn table(entries: Vec<(String, Json)>) -> Json {
    let names = entries.iter().flat_map(|(name, _)| {
        [Some(name.clone()), name.strip_prefix("natural_").map(|rest| format!("nw{rest}"))]
    });
    let spellings = Map::from_iter([(any_spelling(names.flatten()), json!({}))]);
    json!({
        "type": "object",
        "properties": Map::from_iter(entries),
        "patternProperties": spellings,
        "additionalProperties": false,
    })
}

fn any_spelling(names: impl Iterator<Item = impl AsRef<str>>) -> String {
    let letter = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    let word = |word: &str| word.chars().map(letter).collect::<String>();
    let name = |name: &str| {
        name.split(['_', '-'])
            .map(word)
            .collect::<Vec<_>>()
            .join("[ _-]?")
            .replace("[nN][wW]", "[nN][wW][ _-]?")
    };
    format!("^({})$", names.map(|each| name(each.as_ref())).collect::<Vec<_>>().join("|"))
}

fn described(mut schema: Json, meaning: &str) -> Json {
    schema["description"] = json!(meaning);
    schema
}

fn any_of(schemas: impl IntoIterator<Item = Json>) -> Json {
    json!({ "anyOf": schemas.into_iter().collect::<Vec<_>>() })
}

fn one_or_list(member: Json) -> Json {
    any_of([member.clone(), json!({ "type": "array", "items": member })])
}

fn listed(codes: &[Code]) -> Json {
    json!({ "enum": codes.iter().map(|code| code.name).collect::<Vec<_>>() })
}

fn warning_codes() -> Json {
    json!({ "enum": Problem::warnings().map(|problem| problem.code()).collect::<Vec<_>>() })
}

fn of_type(ty: Type) -> Json {
    let text = || json!({ "type": "string" });
    let percentage = || json!({ "type": "string", "pattern": "^ *[-+]?[0-9.]+ *% *$" });
    let spelt = |codes: &[Code]| json!({ "type": "string", "pattern": any_spelling(codes.iter().map(|code| code.name)) });
    let whole =
        |least: i32, most: i32| json!({ "type": "integer", "minimum": least, "maximum": most });
    match ty {
        Type::Bool => json!({ "type": "boolean" }),
        Type::Int(least, 100) => any_of([whole(least, 100), percentage()]),
        Type::Int(least, most) => whole(least, most),
        Type::IntOr(least, most, codes) => {
            any_of([of_type(Type::Int(least, most)), listed(codes), spelt(codes)])
        }
        Type::Multiplier => {
            any_of([json!({ "type": "number", "minimum": 0, "maximum": 10 }), percentage()])
        }
        // Only declared fields have these.
        Type::Number(..) | Type::Percent(..) | Type::OneOf(_) | Type::List(_) => json!({}),
        Type::Points => json!({ "type": "number", "minimum": 0.1, "maximum": 6 }),
        Type::Dice => any_of([
            whole(0, 1_000_000),
            json!({ "type": "string", "pattern": "^ *([0-9]* *[dD] *[0-9]+( *[-+−–] *[0-9]+)?|[0-9]+) *$" }),
        ]),
        Type::Text | Type::Ref(_) => text(),
        Type::Texts | Type::Refs(_) | Type::Moves => one_or_list(text()),
        Type::Code(codes) => any_of([listed(codes), spelt(codes)]),
        Type::Codes(codes) => one_or_list(of_type(Type::Code(codes))),
        Type::Tactic(system) if system.codes().is_empty() => text(),
        Type::Tactic(system) => any_of([listed(system.codes()), text()]),
        Type::Interval => {
            let share =
                any_of([json!({ "type": "number", "minimum": 0, "maximum": 1 }), percentage()]);
            json!({ "type": "array", "items": share, "minItems": 2, "maxItems": 2 })
        }
        Type::Walls => {
            json!({ "type": "array", "items": table(WALL_FIELDS.map(|(name, ty)| (name.into(), of_type(ty))).into()) })
        }
        Type::Exits => {
            let fields = EXIT_FIELDS
                .map(|(name, ty, meaning)| (name.into(), described(of_type(ty), meaning)));
            let directions = Map::from_iter(DIRECTIONS.map(|(name, _)| (name.into(), json!({}))));
            let exits = json!({ "additionalProperties": any_of([text(), table(fields.into())]) });
            json!({ "type": "object", "properties": directions, "allOf": [exits] })
        }
        Type::Levels => {
            json!({ "type": "object", "propertyNames": warning_codes(), "additionalProperties": { "enum": LEVELS } })
        }
        Type::Free => json!({ "type": ["object", "array"] }),
    }
}
