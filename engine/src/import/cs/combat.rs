//! Eamon CS's combat codes and Enhanced Combat fields.
//!
//! The fields come in families. Eamon CS takes a family that is all zeros for one that an older
//! file left unset, and gives it the defaults. In any other family, a zero is meant.

use crate::import::adventure::{CombatFields, Common, Position};
use crate::import::fields::Fields;
use crate::model::{Field, Spot};

/// Each field's name in Eamon CS, and the Varn field that it becomes.
type Family = &'static [(&'static str, Field)];

const MONSTER_FAMILIES: [Family; 5] = [
    &[
        ("NwMinRange", Field::NaturalMinRange),
        ("NwOptimalMin", Field::NaturalOptimalMin),
        ("NwOptimalMax", Field::NaturalOptimalMax),
        ("NwMaxRange", Field::NaturalMaxRange),
        ("NwCloseOddsModifier", Field::NaturalCloseOdds),
        ("NwCloseDmgMultiplier", Field::NaturalCloseDamage),
        ("NwFarOddsModifier", Field::NaturalFarOdds),
        ("NwFarDmgMultiplier", Field::NaturalFarDamage),
    ],
    &[
        ("Parry", Field::Parry),
        ("ParryCode", Field::ParryCode),
        ("ParryOdds", Field::ParryOdds),
        ("ParryTurns", Field::ParryTurns),
    ],
    &[
        ("FocusCode", Field::FocusCode),
        ("FocusOdds", Field::FocusOdds),
        ("FocusTurns", Field::FocusTurns),
    ],
    &[
        ("RearmCode", Field::RearmCode),
        ("RearmOdds", Field::RearmOdds),
        ("RearmTurns", Field::RearmTurns),
    ],
    &[
        ("TravelCode", Field::TravelCode),
        ("TravelOdds", Field::TravelOdds),
        ("TravelTurns", Field::TravelTurns),
        ("MinTravelRange", Field::MinTravelRange),
        ("MaxTravelRange", Field::MaxTravelRange),
    ],
];

const WEAPON_FAMILIES: [Family; 2] = [
    &[
        ("Field11", Field::MinRange),
        ("Field12", Field::OptimalMin),
        ("Field13", Field::OptimalMax),
        ("Field14", Field::MaxRange),
        ("Field15", Field::CloseOdds),
        ("Field16", Field::CloseDamage),
        ("Field17", Field::FarOdds),
        ("Field18", Field::FarDamage),
    ],
    &[
        ("Field6", Field::AmmoType),
        ("Field7", Field::AmmoCount),
        ("Field8", Field::MaxAmmoCount),
        ("Field9", Field::AmmoRecoveryOdds),
        ("Field10", Field::AmmoRefillCode),
    ],
];

const AMMO_TYPES: [&str; 15] = [
    "none", "arrow", "bolt", "bullet", "charge", "shell", "stone", "rocket", "dart", "needle",
    "pellet", "grenade", "bolazar", "crystal", "rune",
];
const COORD_CODES: [&str; 5] = ["Specified", "Random", "Zero", "Mid", "Max"];
const COMBAT_CODES: [(&str, i64); 5] = [
    ("NeverFights", -2),
    ("NaturalWeapons", -1),
    ("Weapons", 0),
    ("Attacks", 1),
    ("NaturalAttacks", 2),
];

pub fn monster_fields(row: Fields<'_>) -> CombatFields {
    read_families(row, &MONSTER_FAMILIES)
}

pub fn weapon_fields(category: Fields<'_>, common: &mut Common) -> CombatFields {
    let mut combat_fields = read_families(category, &WEAPON_FAMILIES);
    if let Some((_, text)) = combat_fields.iter_mut().find(|(field, _)| *field == Field::AmmoType) {
        *text = ammo_type(category, common).into();
    }
    combat_fields
}

fn read_families(row: Fields<'_>, families: &[Family]) -> CombatFields {
    let is_zero = |text: &str| text.parse() == Ok(0.0) || ["None", "NeverVaries"].contains(&text);
    let read = |family: &Family| -> CombatFields {
        family.iter().filter_map(|&(key, field)| Some((field, row.non_empty(key)?))).collect()
    };
    let is_set = |family: &CombatFields| !family.iter().all(|(_, text)| is_zero(text));
    families.iter().map(read).filter(is_set).flatten().collect()
}

fn ammo_type(category: Fields<'_>, common: &mut Common) -> &'static str {
    const PLACEHOLDER: &str = "shot";
    let number = category.numbered("Field6", &AMMO_TYPES);
    let name = number.and_then(|number| AMMO_TYPES.get(usize::try_from(number).ok()?));
    // Varn refuses `none` for a weapon that holds rounds.
    let fits =
        |name: &&&str| **name != "none" || category.int("Field8").is_some_and(|most| most <= 0);
    name.filter(fits).copied().unwrap_or_else(|| {
        let was = category.line("Field6");
        common.note_change(format!(
            "its ammunition was of type {was}, which has no name; \"{PLACEHOLDER}\" is a placeholder"
        ));
        PLACEHOLDER
    })
}

pub fn position(row: Fields<'_>, common: &mut Common) -> Option<Position> {
    let spot = match row.numbered("CoordCode", &COORD_CODES) {
        Some(1) => Spot::Random,
        Some(2) => Spot::Start,
        Some(3) => Spot::Middle,
        Some(4) => Spot::End,
        code => {
            if let Some(unknown) = row.non_empty("CoordCode").filter(|_| code != Some(0)) {
                common.note_change(format!(
                    "its CoordCode, {unknown}, is unknown; it is at its Coord"
                ));
            }
            return row.int("Coord").map(Position::At);
        }
    };
    Some(Position::Spot(spot))
}

pub fn combat_code(row: Fields<'_>, common: &mut Common) -> Option<i64> {
    let word = row.non_empty("CombatCode")?;
    let named = COMBAT_CODES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
    let code = named.map(|&(_, code)| code).or(row.int("CombatCode"));
    if code.is_none() {
        common.note_change(format!("its CombatCode, {word}, is unknown, and is left out"));
    }
    code
}
