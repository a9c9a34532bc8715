//! Monsters, weapons and items.

use super::combat::{write_monster_combat, write_weapon};
use super::syntax::quoted;
use super::{Table, Writer};
use crate::import::adventure::*;
use crate::model::{Field, Kind, Noun, plural_of};

const PLACEHOLDER_HARDINESS: i64 = 10;

impl Writer<'_> {
    pub(super) fn monster(&self, number: Number, it: &Monster) -> Table {
        let id = &self.ids.monsters[&number];
        let mut table =
            Table::new(Kind::Monster, id, format!("monster {number}"), &it.common.notes);
        write_name_and_description(&mut table, &it.common);
        self.locate(&mut table, it.place, it.position);
        table.int(Field::COUNT, it.count);
        let is_plural_already = it.plural.is_empty() && it.common.name.ends_with("men");
        let plural = if is_plural_already { &it.common.name } else { &it.plural };
        if it.count > Some(1) && *plural != plural_of(&it.common.name, None) {
            table.prose(Field::PLURAL, plural);
        }
        if it.hardiness < 1 {
            table.note(Note::script_needed(
                format!(
                    "hardiness was {}, for code to set; {PLACEHOLDER_HARDINESS} is a placeholder",
                    it.hardiness
                ),
                "on(\"start\", function() world.$id.hardiness = player.hardiness end)",
            ));
        }
        table.int(
            Field::HARDINESS,
            if it.hardiness < 1 { PLACEHOLDER_HARDINESS } else { it.hardiness },
        );
        table.int(Field::AGILITY, it.agility);
        table.int(Field::ARMOR, it.armor);
        match it.friendliness {
            Some(Friendliness::Always(side)) => table.code(Field::FRIENDLINESS, side.code()),
            Some(Friendliness::Chance(chance)) => table.int(Field::FRIENDLINESS, chance),
            None => {}
        }
        table.int(Field::COURAGE, it.courage);
        table.int(Field::ATTACKS, it.attacks);
        table.int(Field::ATTACK_BONUS, it.attack_bonus);
        table.int(Field::DEFENSE_BONUS, it.defense_bonus);
        table.int(Field::DAMAGE_BONUS, it.damage_bonus);
        for (field, is_off) in [(Field::PURSUES, it.stays_put), (Field::FIGHTS, it.never_fights)] {
            if is_off {
                table.raw(field, false);
            }
        }
        table.link(
            Field::WEAPON,
            &self.ids.artifacts,
            Some(it.weapon).filter(|&weapon| weapon > 0),
        );
        if let Some(roll) = it.natural_damage {
            table.dice(Field::NATURAL_DAMAGE, roll);
        }
        table.link(Field::BODY, &self.ids.artifacts, it.body);
        write_monster_combat(&mut table, &it.combat_fields);
        table.data(&it.common);
        table
    }

    pub(super) fn artifact(&self, number: Number, it: &Artifact) -> Table {
        let kind = if it.weapon.is_some() { Kind::Weapon } else { Kind::Item };
        let id = &self.ids.artifacts[&number];
        let mut table = Table::new(kind, id, format!("artifact {number}"), &it.common.notes);
        write_name_and_description(&mut table, &it.common);
        self.locate(&mut table, it.place, it.position);
        if let (Place::Artifact(holder), Some(way)) = (it.place, it.placement)
            && self
                .adventure
                .artifacts
                .get(&holder)
                .is_some_and(|it| it.holds.first() != Some(&way))
        {
            table.raw(Field::PLACEMENT, quoted(way.code().name));
        }
        if let Some(weapon) = &it.weapon {
            write_weapon(&mut table, weapon);
        }
        let is_fixed_anyway = self.doors_in_exits.contains(&number)
            || it.captive.or(it.disguises).is_some_and(|it| self.ids.monsters.contains_key(&it));
        table.flag(Field::FIXED, it.is_fixed && !is_fixed_anyway);
        table.int(Field::WEIGHT, it.weight.filter(|_| !it.is_fixed));
        table.int(Field::WORTH, it.value);
        table.flag(Field::MONEY, it.is_money);
        if it.is_scenery {
            table.raw(Field::LISTED, false);
        }
        if it.is_skipped_by_get_all && !it.is_fixed && !is_fixed_anyway {
            table.raw(Field::GET_ALL, false);
        }
        table.flag(Field::EMBEDDED, it.is_embedded && !it.is_hidden);
        table.flag(Field::HIDDEN, it.is_hidden);
        self.write_container_and_lock(&mut table, it);
        write_fuel_and_food(&mut table, it);
        let effects =
            it.effects.iter().filter_map(|&it| table.find("effect", &self.ids.effects, it));
        let effects: Vec<&str> = effects.collect();
        table.list(Field::EFFECTS, &effects);
        let open_effect = it.open_effect.and_then(|it| table.find("effect", &self.ids.effects, it));
        table.list(Field::OPEN_EFFECTS, open_effect.as_slice());
        if it.is_readable && effects.is_empty() {
            table.prose(Field::WRITING, &it.common.description);
        }
        if let Some(garment) = &it.garment {
            table.code(Field::WEAR, garment.wear.code());
            table.int(Field::GARMENT_ARMOR, garment.armor);
            table.int(Field::BURDEN, garment.burden);
            table.flag(Field::WORN, it.is_worn);
        }
        table.link(Field::CAPTIVE, &self.ids.monsters, it.captive);
        table.link(Field::GUARD, &self.ids.monsters, it.guard);
        table.link(Field::DISGUISES, &self.ids.monsters, it.disguises);
        table.data(&it.common);
        table
    }

    fn locate(&self, table: &mut Table, place: Place, position: Option<Position>) {
        match (self.ids.place(place), place) {
            (Some(id), _) => table.raw(Field::LOCATION, quoted(id)),
            (None, Place::Room(number)) => table.note(unknown_location_note("in room", number)),
            (None, Place::Monster(number)) => {
                table.note(unknown_location_note("with monster", number))
            }
            (None, Place::Artifact(number)) => {
                table.note(unknown_location_note("in artifact", number))
            }
            (None, _) => {}
        }
        match (position.filter(|_| self.has_positions), place) {
            (Some(Position::NamedPosition(spot)), _) => table.code(Field::POSITION, spot.code()),
            (Some(Position::At(at)), Place::Room(room)) => {
                table.int_within(Field::POSITION, at, 0, self.length(room));
            }
            // It stands there once a script brings it into a room.
            (Some(Position::At(at)), Place::Offstage) => table.int(Field::POSITION, at),
            _ => {}
        }
    }

    /// What containers, doors and bonds have: room inside, a lid and a lock.
    fn write_container_and_lock(&self, table: &mut Table, it: &Artifact) {
        let mut ways: Vec<&str> = it.holds.iter().map(|way| way.code().name).collect();
        ways.dedup();
        match ways[..] {
            [way] => table.raw(Field::CONTAINER, quoted(way)),
            _ => table.list(Field::CONTAINER, &ways),
        }
        table.int(Field::CAPACITY, it.capacity);
        table.int(Field::MAX_ITEMS, it.max_items);
        if let Some(is_open) = it.is_open {
            table.raw(Field::OPEN, is_open);
        }
        let has_key = table.link(Field::KEY, &self.ids.artifacts, it.key.filter(|&key| key > 0));
        table.int(Field::STRENGTH, it.strength);
        if it.opens_without_force && it.strength.is_some() && it.is_open == Some(false) {
            table.raw(Field::LOCKED, false);
        }
        if it.key.is_none() || has_key || it.strength.is_some() {
            return;
        }
        if it.is_open == Some(false) {
            table.note(Note::script_needed(
                "no key opens it, so only code could",
                "on(\"before_open\", \"$id\", function() world.$id.locked = false end)",
            ));
            table.raw(Field::LOCKED, true);
        } else if it.captive.is_some() {
            table.note(Note::script_needed(
                "no key freed its captive, so only code could; FREE now needs none",
                "on(\"before_free\", \"$id\", function() return false end)",
            ));
        }
    }
}

fn unknown_location_note(place: &str, number: Number) -> Note {
    let text = format!("it was {place} {number}, which is not in the source; it is offstage");
    Note::script_needed(text, BRING_ONSTAGE)
}

fn write_name_and_description(table: &mut Table, common: &Common) {
    table.name(&common.name);
    let guess = Noun::new(&common.name, None);
    let is_in_name = guess.name != common.name;
    if let Some(article) =
        common.article.as_ref().filter(|&own| !is_in_name && own != guess.article)
    {
        table.raw(Field::ARTICLE, quoted(article));
    }
    let synonyms = common.synonyms.iter().filter(|word| !word.eq_ignore_ascii_case(&common.name));
    table.list(Field::SYNONYMS, &synonyms.collect::<Vec<_>>());
    table.prose(Field::DESCRIPTION, &common.description);
}

fn write_fuel_and_food(table: &mut Table, it: &Artifact) {
    table.flag(Field::LIGHT, it.fuel.is_some());
    if let Some(Supply::Of(turns)) = it.fuel {
        table.int(Field::FUEL, turns);
    }
    let Some(food) = &it.food else { return };
    table.flag(if food.is_drink { Field::DRINKABLE } else { Field::EDIBLE }, true);
    match food.servings {
        Supply::Endless => table.raw(Field::SERVINGS, quoted("endless")),
        Supply::Of(count) => table.int(Field::SERVINGS, count),
    }
    let (count, sides) = food.heals;
    let field = if count < 0 || sides < 0 { Field::HARMS } else { Field::HEALS };
    match (count.abs(), sides.abs()) {
        (0, _) | (_, 0) => {}
        (amount @ ..=1_000_000, 1) => table.raw(field, amount),
        roll => table.dice(field, roll),
    }
}
