//! Descriptions and examples of the types of field.

use crate::diagnostic::suggest;
use crate::model::field::{Keyed, Type};
use crate::model::{Code, Directory, Schema, WeaponType};

/// Describes what a type accepts, for messages and for the manual.
pub fn describe(ty: Type, schema: &Schema) -> String {
    let words = |codes: &[Code]| suggest::either(codes.iter().map(|code| code.name));
    match ty {
        Type::Bool => "`true` or `false`".into(),
        Type::Int(least, most) => format!("a whole number from {least} to {most}"),
        Type::Number(least, most) => format!("a number from {least} to {most}"),
        Type::Percent(least, most) => format!("a percentage from {least} to {most}"),
        Type::OneOf(field) => {
            let words: Vec<String> = schema
                .choices(field)
                .iter()
                .map(|choice| choice.show(&Directory::default()))
                .collect();
            suggest::either(words.iter().map(String::as_str))
        }
        Type::List(field) => {
            format!("{}, or a list of those", describe(schema.member_type(field), schema))
        }
        Type::IntOr(least, most, codes) => format!("{least} to {most}, or {}", words(codes)),
        Type::Multiplier => "a number from 0 to 10".into(),
        Type::Dice => "dice".into(),
        Type::Text => "text".into(),
        Type::Texts => "text, or a list of texts".into(),
        Type::Code(codes) => words(codes),
        Type::Codes(codes) => format!("{}, or a list of those", words(codes)),
        Type::Tactic(system) => format!("a {} code or tactic", system.name()),
        Type::Ref(kinds) => format!("the id of {}", schema.describe_kinds(kinds)),
        Type::Refs(kinds) => format!("a list of ids, each of {}", schema.describe_kinds(kinds)),
        Type::Points => "action points, such as 2.5".into(),
        Type::Moves => "a list of moves' names".into(),
        Type::Walls => "a list of walls".into(),
        Type::Interval => "two numbers from 0 to 1, the lower first".into(),
        Type::Routes => "a table of routes".into(),
        Type::Exits => "a table of exits".into(),
        Type::Levels => "a table of warnings' codes, each `allow`, `warn` or `deny`".into(),
        Type::Free => "a table".into(),
        Type::DamageType => "a type of damage".into(),
        Type::WeaponType => format!("{}, or a type of your own", words(WeaponType::CODES)),
        Type::Keyed(Keyed::Resistances) => "a table of multipliers, by type of damage".into(),
        Type::Keyed(Keyed::DamageDice) => "a table of dice, by type of damage".into(),
        Type::Keyed(Keyed::Responses) => "a table of texts, by action".into(),
        Type::Keyed(Keyed::Scenery | Keyed::FightText) => "a table of texts".into(),
        Type::Keyed(_) => "a table of whole numbers, by name".into(),
    }
}

/// A sample value of the type, as written in TOML.
pub fn example(ty: Type, schema: &Schema) -> String {
    match ty {
        Type::Bool => "true".into(),
        Type::Int(least, most) | Type::IntOr(least, most, _) => 10.clamp(least, most).to_string(),
        Type::Number(least, most) | Type::Percent(least, most) => {
            2.5_f64.clamp(least, most).to_string()
        }
        Type::OneOf(field) => {
            let first = schema.choices(field).iter().take(1);
            first.map(|choice| format!("\"{}\"", choice.show(&Directory::default()))).collect()
        }
        Type::List(field) => format!("[{}]", example(schema.member_type(field), schema)),
        Type::Multiplier => "0.75".into(),
        Type::Dice => "\"2d6\"".into(),
        Type::Text | Type::Texts => "\"some words\"".into(),
        Type::Code(codes) | Type::Codes(codes) => format!("\"{}\"", codes[0].name),
        Type::Tactic(system) => {
            format!("\"{}\"", system.codes().get(1).map_or("its_name", |code| code.name))
        }
        Type::Points => "2.5".into(),
        Type::DamageType => "\"fire\"".into(),
        Type::WeaponType => "\"sword\"".into(),
        Type::Keyed(Keyed::Resistances) => "{ fire = 0.5 }".into(),
        Type::Keyed(Keyed::DamageDice) => "{ fire = \"1d6\" }".into(),
        Type::Keyed(Keyed::Bonuses) => "{ agility = 2 }".into(),
        Type::Keyed(Keyed::Costs) => "{ mana = 3 }".into(),
        Type::Keyed(Keyed::Slots) => "{ head = 1, ring = 2 }".into(),
        Type::Keyed(Keyed::Responses) => "{ push = \"It rocks.\" }".into(),
        Type::Keyed(Keyed::Scenery) => "{ \"mud|straw\" = \"Well trodden.\" }".into(),
        Type::Keyed(Keyed::FightText) => "{ hit = \"{Attacker} lashes {defender}.\" }".into(),
        Type::Moves => "[\"tumble\"]".into(),
        Type::Walls => "[{ from = 0, to = 9, side = \"both\" }]".into(),
        Type::Interval => "[0.6, 0.8]".into(),
        Type::Ref(_) | Type::Refs(_) => "\"its_id\"".into(),
        Type::Routes => "{ main = { rooms = [\"hall\"] } }".into(),
        Type::Exits => "{ north = \"hall\" }".into(),
        Type::Levels => "{ no-way-back = \"allow\" }".into(),
        Type::Free => "{ mood = \"sour\" }".into(),
    }
}

/// Whether a number looks like a percentage that was written as a share of 1.
pub fn is_share(number: f64) -> bool {
    number != 0.0 && number.abs() < 1.0
}

pub fn percent_help(share: f64) -> String {
    let percent = (share * 100.0).round();
    format!("for {percent}%, write {percent}")
}
