//! `[weapon_type.NAME]`: the fields that weapons of a type have unless they say otherwise.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::convert::Converter;
use super::draft::Draft;
use super::drafts::Drafts;
use super::node::{Declaration, Declared};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::model::{Field, Id, Kind, Schema, WEAPON_RANGES, WeaponType, defaults, key, kinds};

/// The heading's first word.
pub const WEAPON_TYPE: &str = "weapon_type";

/// Fields that say which weapon a record is, and so make no sense for a type.
const NOT_OF_A_TYPE: [Field; 4] = [Field::NAME, Field::LOCATION, Field::LIKE, Field::RENAMED_FROM];

/// Adds each new type to the schema, with a skill for the player.
pub fn declare(declared: &mut Declared, previous: &Schema, found: &mut Vec<Diagnostic>) {
    let mut seen = BTreeMap::new();
    for Declaration { id, span, .. } in &declared.weapon_types {
        let name = normalize_name(id);
        if let Some(first) = seen.insert(name.clone(), span) {
            let message = format!("the type `{id}` is declared twice, here and at {first}");
            found.push(Diagnostic::new(Problem::DuplicateId, message, "join the two").at(span));
        } else if name.is_empty() || id.chars().count() > limits::NAME.most {
            found.push(
                Diagnostic::new(
                    Problem::BadId,
                    format!("`{id}` cannot be a type"),
                    "use a short word",
                )
                .at(span),
            );
        } else if seen.len() > limits::WEAPON_TYPES.most {
            let message = format!("`{id}` goes past {}", limits::WEAPON_TYPES);
            return found.push(
                Diagnostic::new(Problem::Limit, message, "use `like` for the rest").at(span),
            );
        } else if WeaponType::CODES.iter().all(|code| code.name != name) {
            let schema = Arc::make_mut(&mut declared.schema);
            schema.weapon_types.push(Arc::new(id.clone()));
            let ty = Field::SWORD_SKILL.built_in_spec().ty;
            schema.add_member(
                ("skills", id),
                kinds::PLAYER,
                ty,
                "A quarter of it is added to the odds with this type.",
                previous,
            );
        }
    }
}

/// Checks the fields of each type, which is read as a weapon would be. By normalized name.
pub fn read<'a>(
    declared: &'a Declared,
    converter: &mut Converter<'_>,
) -> BTreeMap<String, Draft<'a>> {
    let mut read = |declaration: &'a Declaration| {
        let mut draft = Draft::read(Id::ADVENTURE, declaration, &declared.schema, converter);
        for given in NOT_OF_A_TYPE.into_iter().filter_map(|field| draft.field_entry(field)) {
            let message = format!("a type of weapon has no `{}`", given.entry.name());
            let help = "remove it; to start from a stock type, write type = \"bow\"";
            converter.found.push(
                Diagnostic::new(Problem::UnknownField, message, help).at(&given.entry.key_span),
            );
        }
        defaults::derive(Kind::Weapon, &mut draft.values, draft.written);
        (normalize_name(&declaration.id), draft)
    };
    declared.weapon_types.iter().map(&mut read).collect()
}

/// Gives each weapon the fields of its type that it has neither set nor inherited.
pub fn apply<'a>(types: &BTreeMap<String, Draft<'a>>, drafts: &mut Drafts<'a>) {
    for weapon in
        drafts.all.iter_mut().filter(|draft| !types.is_empty() && draft.kind() == Kind::Weapon)
    {
        let Some(of_type) = weapon
            .value(Field::WEAPON_TYPE)
            .str()
            .and_then(|name| types.get(&normalize_name(name)))
        else {
            continue;
        };
        let own = weapon.written;
        let given = of_type
            .field_entries
            .iter()
            .filter(|given| !own.contains(given.field) && !NOT_OF_A_TYPE.contains(&given.field));
        for &given in given {
            weapon.written.insert(given.field);
            weapon.put(given.field, of_type.value(given.field).clone());
            weapon.field_entries.push(given);
        }
        weapon.is_partial |= of_type.is_partial || of_type.invalid_fields.iter().next().is_some();
        // A type that starts from a stock one passes on that one's ranges, ammunition and cost to strike.
        if let Some(base) = of_type.get(key::WEAPON_TYPE) {
            let derived = WEAPON_RANGES.into_iter().chain([
                Field::AMMO_TYPE,
                Field::MAX_AMMO_COUNT,
                Field::AMMO_RECOVERY_ODDS,
            ]);
            for field in derived {
                weapon.set_default(field, of_type.value(field).clone());
                weapon.written.insert(field);
            }
            weapon.set_default(Field::STRIKE_AP, defaults::strike_cost(Some(base)));
        }
    }
}
