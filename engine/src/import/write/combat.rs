//! The combat fields of weapons and monsters.

use super::Table;
use crate::import::adventure::{CombatFields, Weapon};
use crate::model::{Coded, Field, NATURAL_RANGES, Refill, WEAPON_RANGES, WeaponType};

const TRAVEL_RANGE: [Field; 2] = [Field::MIN_TRAVEL_RANGE, Field::MAX_TRAVEL_RANGE];

pub fn write_weapon(table: &mut Table, weapon: &Weapon) {
    let sort = usize::try_from(weapon.sort - 1).ok().and_then(|at| WeaponType::ALL.get(at));
    if sort.is_none() {
        table.placeholder(Field::WEAPON_TYPE, weapon.sort, "club");
    }
    table.code(Field::WEAPON_TYPE, sort.unwrap_or(&WeaponType::Club).code());
    table.dice(Field::DAMAGE, weapon.damage);
    table.int(Field::COMPLEXITY, weapon.complexity);
    table.int(Field::WEAPON_ATTACK_BONUS, weapon.attack_bonus);
    table.int(Field::HANDS, weapon.hands);
    table.flag(Field::MAGIC, weapon.is_magic);
    let (count, others): (CombatFields, CombatFields) =
        weapon.combat_fields.iter().cloned().partition(|&(field, _)| field == Field::AMMO_COUNT);
    write_in_order(table, &others, &WEAPON_RANGES);
    // Under any other code, a new game replaces the count.
    if Refill::of(table.get(Field::AMMO_REFILL_CODE)) == Some(Refill::None) {
        let most = table.get(Field::MAX_AMMO_COUNT).int().unwrap_or(0);
        table.int_within(Field::AMMO_COUNT, stated(&count, Field::AMMO_COUNT), 0, most.into());
    }
}

pub fn write_monster_combat(table: &mut Table, combat_fields: &CombatFields) {
    let (travel_range, others): (CombatFields, CombatFields) =
        combat_fields.iter().cloned().partition(|(field, _)| TRAVEL_RANGE.contains(field));
    // The default travel range follows `travel_code`, so that is written first.
    write_in_order(table, &others, &NATURAL_RANGES);
    // One end alone is never out of order, since the other yields to it.
    let ordered: &[Field] = if travel_range.len() > 1 { &TRAVEL_RANGE } else { &[] };
    write_in_order(table, &travel_range, ordered);
}

fn stated(combat_fields: &CombatFields, wanted: Field) -> Option<i64> {
    combat_fields.iter().find(|&&(field, _)| field == wanted)?.1.parse().ok()
}

/// Writes `combat_fields`, raising any field of `ordered` that is less than the one before it.
fn write_in_order(table: &mut Table, combat_fields: &CombatFields, ordered: &[Field]) {
    let mut least = 0;
    for &field in ordered {
        let held = |table: &Table| table.get(field).int().map(i64::from);
        let number = stated(combat_fields, field);
        if let Some((_, text)) =
            combat_fields.iter().find(|(own, _)| *own == field && number.is_none())
        {
            table.placeholder(field, text, "the default");
        }
        table.int_within(field, number.or(held(table)), least, i64::MAX);
        least = held(table).unwrap_or(least);
    }
    for (field, text) in combat_fields.iter().filter(|(field, _)| !ordered.contains(field)) {
        table.parsed(*field, text);
    }
}
