//! Defaults, including those that depend on other fields.

use std::sync::LazyLock;

use super::field::{BARE_HANDS, CLAWS};
use super::{
    Ap, Coded, Field, FieldSet, Kind, NamedPosition, Schema, TravelCode, Value, WeaponType, Wear,
};
use crate::format::{Format, Switch};

/// The default values of a kind's built-in fields.
pub fn blank(kind: Kind) -> Vec<Value> {
    static BLANKS: LazyLock<[Vec<Value>; Kind::LAYOUTS]> = LazyLock::new(|| {
        let mut blanks: [Vec<Value>; Kind::LAYOUTS] = Default::default();
        for kind in Kind::built_in(super::kinds::ANY).chain([Kind::Custom(0)]) {
            blanks[kind.layout()] = build_blank(kind);
        }
        blanks
    });
    BLANKS[kind.layout()].clone()
}

fn build_blank(kind: Kind) -> Vec<Value> {
    let mut values = vec![Value::Nil; Field::built_in_slots(kind)];
    for field in Schema::built_in().fields_of(kind) {
        values[field.slot()] = match (kind, field) {
            (Kind::Player, Field::HARDINESS) => 18.into(),
            (Kind::Player, Field::AGILITY) => 16.into(),
            (Kind::Player, Field::NATURAL_DAMAGE) => BARE_HANDS.into(),
            (Kind::Player, Field::POSITION) => 0.into(),
            (_, Field::NATURAL_DAMAGE) => CLAWS.into(),
            (_, Field::POSITION) => NamedPosition::Middle.into(),
            (_, Field::LENGTH) => 10.into(),
            (_, Field::TITLE) => "Untitled".into(),
            _ => field.built_in_spec().fallback.value(),
        };
    }
    values
}

/// Whether other fields' defaults depend on this one, so that [`derive`] must run after it is
/// written.
pub const fn affects_defaults(field: Field) -> bool {
    matches!(field, Field::WEAPON_TYPE | Field::MAX_AMMO_COUNT | Field::WEAR)
}

/// Whether [`derive`] may give this field its value.
pub fn is_derived(field: Field) -> bool {
    super::WEAPON_RANGES.contains(&field)
        || matches!(
            field,
            Field::AMMO_TYPE
                | Field::MAX_AMMO_COUNT
                | Field::AMMO_RECOVERY_ODDS
                | Field::AMMO_COUNT
                | Field::GARMENT_ARMOR
                | Field::BURDEN
        )
}

/// Fills in the defaults that follow other fields, leaving alone those in `given`.
pub fn derive(kind: Kind, values: &mut [Value], given: FieldSet) {
    let fill = |values: &mut [Value], field: Field, value: Value| {
        if !given.contains(field) {
            values[field.slot()] = value;
        }
    };
    if kind == Kind::Weapon {
        let (ranges, ammo, most, recovery) =
            match WeaponType::of(&values[Field::WEAPON_TYPE.slot()]) {
                Some(WeaponType::Bow) => ([3, 10, 40, 60], "arrow", 20, 60),
                Some(WeaponType::Spear) => ([1, 1, 3, 3], "none", 0, 0),
                _ => ([0, 0, 1, 1], "none", 0, 0),
            };
        for (field, range) in super::WEAPON_RANGES.into_iter().zip(ranges) {
            fill(values, field, range.into());
        }
        fill(values, Field::AMMO_TYPE, ammo.into());
        fill(values, Field::MAX_AMMO_COUNT, most.into());
        fill(values, Field::AMMO_RECOVERY_ODDS, recovery.into());
        fill(values, Field::AMMO_COUNT, values[Field::MAX_AMMO_COUNT.slot()].clone());
    }
    if matches!(kind, Kind::Weapon | Kind::Item) {
        let (armor, burden) = match Wear::of(&values[Field::WEAR.slot()]) {
            None | Some(Wear::Clothing) => (0, 0),
            Some(Wear::Shield) => (1, 5),
            Some(Wear::Leather) => (1, 10),
            Some(Wear::Chain) => (2, 20),
            Some(Wear::Plate) => (5, 60),
            Some(Wear::Magic) => (6, 60),
        };
        fill(values, Field::GARMENT_ARMOR, armor.into());
        fill(values, Field::BURDEN, burden.into());
    }
}

/// Fills in the ends of a monster's travel range that are not in `given`. A default end yields to
/// a given one, so that a change of `travel_code` never puts the two out of order.
pub fn derive_travel(format: Format, kind: Kind, values: &mut [Value], given: FieldSet) {
    /// The player's default agility of 16 covers 8 varns a turn.
    const CLOSE_RANGE: [i32; 2] = [8, 10];
    if kind != Kind::Monster || !format.has(Switch::CloseKeepsPace) {
        return;
    }
    let [least, most] = match TravelCode::of(&values[Field::TRAVEL_CODE.slot()]) {
        Some(TravelCode::Close) => CLOSE_RANGE,
        _ => {
            super::TRAVEL_RANGES.map(|end| end.built_in_spec().fallback.value().int().unwrap_or(0))
        }
    };
    let [given_least, given_most] =
        super::TRAVEL_RANGES.map(|end| values[end.slot()].int().filter(|_| given.contains(end)));
    if given_least.is_none() {
        values[Field::MIN_TRAVEL_RANGE.slot()] = least.min(given_most.unwrap_or(least)).into();
    }
    if given_most.is_none() {
        values[Field::MAX_TRAVEL_RANGE.slot()] = most.max(given_least.unwrap_or(most)).into();
    }
}

/// A side's default starting position on a tactical battlefield.
pub fn battlefield_position(is_enemy: bool, length: i32) -> i32 {
    length * if is_enemy { 2 } else { 1 } / 3
}

/// The default cost of a strike under `tactical`.
pub fn strike_cost(weapon_type: Option<WeaponType>) -> Ap {
    match weapon_type {
        Some(WeaponType::Axe | WeaponType::Club) => Ap(25),
        Some(WeaponType::Bow) => Ap(30),
        _ => Ap(20),
    }
}
