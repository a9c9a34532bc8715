//! JSON Schemas of the TOML files, for stock editor extensions.

use serde_json::{Map, Value as Json, json};

use crate::diagnostic::Problem;
use crate::load::{WALL_FIELDS, WEAPON_TYPE, declarations};
use crate::model::exit::{DIRECTIONS, EXIT_FIELDS};
use crate::model::field::{Fallback, LEVELS, Type};
use crate::model::{Code, Field, Kind, Model, Msg, Schema, kinds};
use crate::project::Project;
use crate::source::Files;

/// The name of a definition. It has a hyphen, so that it is no kind's.
const WARNING_CODE: &str = "warning-code";

/// The schema of `adventure.toml`.
pub fn manifest_schema() -> String {
    manifest(&Model::default())
}

/// The schema of the TOML files under `data/`.
pub fn data_schema() -> String {
    data(&Model::default())
}

/// [`manifest_schema`] and [`data_schema`], with the fields, kinds and rules that an adventure declares.
pub fn schemas_for(files: &dyn Files) -> [String; 2] {
    let both = |model: &Model| [manifest(model), data(model)];
    let own = Project::adventure(files).inspect(|loaded| both(loaded.subject.model));
    own.unwrap_or_else(|_| both(&Model::default()))
}

fn manifest(model: &Model) -> String {
    let mut top = fields_of(model.schema(), Kind::Adventure);
    top.push(("player".into(), reference("player")));
    document("A Varn adventure", top, model)
}

fn data(model: &Model) -> String {
    document("Records of a Varn adventure", Vec::new(), model)
}

fn document(title: &str, mut top: Vec<(String, Json)>, model: &Model) -> String {
    let own = model.schema();
    let each = |member: Json| json!({ "type": "object", "additionalProperties": member });
    let names = own.record_kinds().map(|kind| own.kind_name(kind));
    top.extend(names.map(|name| (name.into(), each(reference(name)))));
    top.push((WEAPON_TYPE.into(), each(reference(Kind::Weapon.name()))));
    let keys = declarations::KEYS.map(|(key, meaning)| {
        let ty = if key == "type" { json!({ "enum": declarations::TYPES }) } else { json!({}) };
        (key.into(), described(ty, meaning))
    });
    top.push((declarations::FIELDS.into(), each(each(table(keys.into())))));
    let texts = Msg::stock().map(|msg| {
        (msg.key(), described(of_type(Type::Texts), msg.template(crate::format::Format::LATEST)))
    });
    top.push(("messages".into(), table(texts.collect())));

    let records = own
        .kinds_in(!kinds::ADVENTURE)
        .map(|kind| (own.kind_name(kind).into(), table(fields_of(own, kind))));
    let codes = json!({ "enum": model.warnings().map(Problem::code).collect::<Vec<_>>() });
    let mut schema = table(top);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    schema["definitions"] = Json::Object(records.chain([(WARNING_CODE.into(), codes)]).collect());
    format!("{schema}\n")
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// None is required, since `like` may supply it.
fn fields_of(own: &Schema, kind: Kind) -> Vec<(String, Json)> {
    let schema = |field: Field| {
        let spec = own.spec(field);
        let ty = if field == Field::ALLOW {
            one_or_list(reference(WARNING_CODE))
        } else {
            of_type(spec.ty)
        };
        match spec.fallback {
            Fallback::Unset | Fallback::Derived("") => described(ty, spec.meaning),
            Fallback::Required => described(ty, &format!("{} Required.", spec.meaning)),
            fallback => {
                described(ty, &format!("{} Default: {}.", spec.meaning, fallback.in_words()))
            }
        }
    };
    let entry = |field: Field| match own.group(field) {
        Some((group, _)) => {
            let members = own
                .in_group(kind, group)
                .filter_map(|member| Some((own.group(member)?.1.into(), schema(member))));
            (group.to_owned(), table(members.collect()))
        }
        None => (own.name(field).to_owned(), schema(field)),
    };
    let mut entries: Vec<_> =
        own.fields_of(kind).filter(|field| field.is_in_tables()).map(entry).collect();
    let mut names = std::collections::BTreeSet::new();
    entries.retain(|(name, _)| names.insert(name.clone()));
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
        // Only declared fields have these, and `varn check` knows their values best.
        Type::Number(..) | Type::Percent(..) | Type::OneOf(_) | Type::List(_) => json!({}),
        Type::DamageType => text(),
        Type::WeaponType => any_of([listed(crate::model::WeaponType::CODES), text()]),
        Type::Keyed(_) => json!({ "type": "object" }),
        Type::Points => json!({ "type": "number", "minimum": 0.1, "maximum": 6 }),
        Type::Dice => any_of([
            whole(0, 1_000_000),
            json!({ "type": "string", "pattern": "^ *([0-9]* *[dD] *[0-9]+|[0-9]+)( *[-+−–] *[0-9]+| *[+] *[0-9]* *[dD] *[0-9]+)* *$" }),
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
        Type::Routes => {
            let fields = crate::load::ROUTE_FIELDS
                .map(|(name, ty, meaning)| (name.into(), described(of_type(ty), meaning)));
            json!({ "type": "object", "additionalProperties": table(fields.into()) })
        }
        Type::Levels => {
            json!({ "type": "object", "propertyNames": reference(WARNING_CODE), "additionalProperties": { "enum": LEVELS } })
        }
        Type::Free => json!({ "type": ["object", "array"] }),
    }
}
