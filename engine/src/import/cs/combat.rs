//! Eamon CS's combat codes and Enhanced Combat fields.
//!
//! The fields come in families. Eamon CS takes a family that is all zeros for one that an older
//! file left unset, and gives it the defaults. In any other family, a zero is meant.

use crate::import::adventure::{CombatFields, Common, Position};
use crate::import::fields::Fields;
use crate::model::{Field, NamedPosition};

/// Each field's name in Eamon CS, and the Varn field that it becomes.
type Family = &'static [(&'static str, Field)];

const MONSTER_FAMILIES: [Family; 5] = [
    &[
        ("NwMinRange", Field::NATURAL_MIN_RANGE),
        ("NwOptimalMin", Field::NATURAL_OPTIMAL_MIN),
        ("NwOptimalMax", Field::NATURAL_OPTIMAL_MAX),
        ("NwMaxRange", Field::NATURAL_MAX_RANGE),
        ("NwCloseOddsModifier", Field::NATURAL_CLOSE_ODDS),
        ("NwCloseDmgMultiplier", Field::NATURAL_CLOSE_DAMAGE),
        ("NwFarOddsModifier", Field::NATURAL_FAR_ODDS),
        ("NwFarDmgMultiplier", Field::NATURAL_FAR_DAMAGE),
    ],
    &[
        ("Parry", Field::PARRY),
        ("ParryCode", Field::PARRY_CODE),
        ("ParryOdds", Field::PARRY_ODDS),
        ("ParryTurns", Field::PARRY_TURNS),
    ],
    &[
        ("FocusCode", Field::FOCUS_CODE),
        ("FocusOdds", Field::FOCUS_ODDS),
        ("FocusTurns", Field::FOCUS_TURNS),
    ],
    &[
        ("RearmCode", Field::REARM_CODE),
        ("RearmOdds", Field::REARM_ODDS),
        ("RearmTurns", Field::REARM_TURNS),
    ],
    &[
        ("TravelCode", Field::TRAVEL_CODE),
        ("TravelOdds", Field::TRAVEL_ODDS),
        ("TravelTurns", Field::TRAVEL_TURNS),
        ("MinTravelRange", Field::MIN_TRAVEL_RANGE),
        ("MaxTravelRange", Field::MAX_TRAVEL_RANGE),
    ],
];

const WEAPON_FAMILIES: [Family; 2] = [
    &[
        ("Field11", Field::MIN_RANGE),
        ("Field12", Field::OPTIMAL_MIN),
        ("Field13", Field::OPTIMAL_MAX),
        ("Field14", Field::MAX_RANGE),
        ("Field15", Field::CLOSE_ODDS),
        ("Field16", Field::CLOSE_DAMAGE),
        ("Field17", Field::FAR_ODDS),
        ("Field18", Field::FAR_DAMAGE),
    ],
    &[
        ("Field6", Field::AMMO_TYPE),
        ("Field7", Field::AMMO_COUNT),
        ("Field8", Field::MAX_AMMO_COUNT),
        ("Field9", Field::AMMO_RECOVERY_ODDS),
        ("Field10", Field::AMMO_REFILL_CODE),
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
    if let Some((_, text)) = combat_fields.iter_mut().find(|(field, _)| *field == Field::AMMO_TYPE)
    {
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
        Some(1) => NamedPosition::Random,
        Some(2) => NamedPosition::Start,
        Some(3) => NamedPosition::Middle,
        Some(4) => NamedPosition::End,
        code => {
            if let Some(unknown) = row.non_empty("CoordCode").filter(|_| code != Some(0)) {
                common.note_change(format!(
                    "its CoordCode, {unknown}, is unknown; it is at its Coord"
                ));
            }
            return row.int("Coord").map(Position::At);
        }
    };
    Some(Position::NamedPosition(spot))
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
