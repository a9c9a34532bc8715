//! An Eamon CS artifact: a location code, and up to four categories of numbered fields.

use super::{Reader, combat, rows};
use crate::import::adventure::*;
use crate::import::fields::Fields;
use crate::model::{Coded, Placement};

const TYPES: [&str; 17] = [
    "Gold",
    "Treasure",
    "Weapon",
    "MagicWeapon",
    "InContainer",
    "OnContainer",
    "UnderContainer",
    "BehindContainer",
    "LightSource",
    "Drinkable",
    "Readable",
    "DoorGate",
    "Edible",
    "BoundMonster",
    "Wearable",
    "DisguisedMonster",
    "DeadBody",
];
const SMASHED: Number = -2;
const BOW: i64 = 2;

impl Reader<'_> {
    pub(super) fn artifact(&mut self, row: Fields<'_>) -> Artifact {
        let mut it = Artifact {
            common: self.common(row),
            value: row.int("Value"),
            is_scenery: row.flag("IsListed") == Some(false),
            ..Artifact::default()
        };
        if row.is("IsPlural")
            && let Some(plural) = self.plural(row, &mut it.common)
        {
            it.common.name = plural;
        }
        it.common.keep_in_data("char_owned", row.is("IsCharOwned").then_some(true));
        it.position = combat::position(row, &mut it.common);
        it.set_weight(row.int("Weight"));
        locate(&mut it, row.int("Location").unwrap_or(0));
        for category in rows(row.list("Categories")) {
            read_category(&mut it, category);
            if category.numbered("Type", &TYPES) == Some(11) {
                self.doors.extend(row.int("Uid").zip(category.int("Field1")));
            }
        }
        if it.is_hidden && it.is_embedded && it.common.synonyms.is_empty() {
            it.common
                .note_change("any synonyms were in code, so only its name finds this hidden door");
        }
        it
    }
}

fn locate(it: &mut Artifact, code: i64) {
    it.is_worn = code == -999 || code < -1000;
    it.is_embedded = (5001..=6000).contains(&code);
    it.place = match code {
        0 => Place::Offstage,
        -1 | -999 => Place::Player,
        ..-1000 => Place::Monster(-code - 1000),
        -1000..0 => Place::Monster(-code - 1),
        1..=1000 => Place::Room(code),
        1001..=5000 => {
            it.placement = Some(Placement::ALL[(code as usize - 1001) / 1000]);
            Place::Artifact((code - 1) % 1000 + 1)
        }
        5001..=6000 => Place::Room(code - 5000),
        _ => {
            let text = format!("only code knew what its location, {code}, meant; it is offstage");
            it.common.note_script_needed(text, BRING_ONSTAGE);
            Place::Offstage
        }
    };
}

fn read_category(it: &mut Artifact, category: Fields<'_>) {
    let field = |number: usize| category.int(&format!("Field{number}")).unwrap_or(0);
    let link = |number| Some(field(number)).filter(|&link| link > 0);
    let mut keep_from = |first: usize| {
        for number in (first..=20).filter(|&number| field(number) != 0) {
            it.common.keep_in_data(&format!("field{number}"), Some(field(number)));
        }
    };
    match category.numbered("Type", &TYPES) {
        Some(sort @ (0 | 1)) => {
            keep_from(1);
            it.is_money |= sort == 0;
        }
        Some(sort @ (2 | 3)) => {
            keep_from(19);
            it.weapon = Some(Weapon {
                sort: field(2),
                damage: (field(3), field(4)),
                complexity: Some(field(1)),
                hands: link(5).or((field(2) == BOW).then_some(2)),
                is_magic: sort == 3,
                combat_fields: combat::weapon_fields(category, &mut it.common),
                ..Weapon::default()
            });
        }
        Some(sort @ 4..=7) => {
            keep_from(5);
            it.holds.push(Placement::ALL[sort as usize - 4]);
            // Varn has one limit for all of a container's sides.
            it.capacity = Some(it.capacity.unwrap_or(0) + field(3));
            it.max_items = Some(it.max_items.unwrap_or(0) + field(4));
            if sort == 4 {
                lock(it, field(1), field(2), 1);
            }
        }
        Some(8) => it.fuel = Some(Supply::fuel(field(1))),
        Some(sort @ (9 | 12)) => {
            let servings = Supply::servings(field(2));
            it.food = Some(Food { is_drink: sort == 9, servings, heals: (field(1), 1) });
            it.is_open = it.is_open.or((field(3) == 0).then_some(false));
        }
        Some(10) => {
            it.is_readable = true;
            it.add_effects(link(1), link(2));
            it.is_open = it.is_open.or((field(3) == 0).then_some(false));
        }
        Some(11) => {
            it.is_door = true;
            it.is_hidden = field(4) == 1;
            lock(it, field(2), field(3), 0);
        }
        Some(13) => {
            it.captive = link(1);
            it.guard = link(3);
            it.key = Some(field(2)).filter(|&key| key != 0);
        }
        Some(14) => {
            keep_from(3);
            it.common.keep_in_data("clothing_type", link(2));
            it.garment = Some(Garment::of_class(field(1)));
        }
        Some(15) => {
            it.disguises = link(1);
            it.add_effects(link(2), link(3));
        }
        Some(16) => it.is_fixed |= field(1) != 1,
        Some(..0) => {}
        _ if ["", "none"].contains(&category.word("Type").as_str()) => {}
        _ => {
            keep_from(1);
            it.common.note_script_needed(
                format!(
                    "it was of type {}, whose behaviour was all in code",
                    category.line("Type")
                ),
                "on(\"before_use\", \"$id\", function(e) end)",
            );
        }
    }
}

/// Doors and containers use opposite numbers for open.
fn lock(it: &mut Artifact, key: Number, state: i64, open_state: i64) {
    it.is_open = Some(state == open_state || key == SMASHED);
    it.key = Some(key).filter(|&key| key != 0 && key != SMASHED);
    it.strength = (state > 1000).then_some(state - 1000);
}
