//! Writes an adventure's files.

mod combat;
mod monsters_and_items;
mod report;
mod rooms;
mod script;
mod syntax;
mod table;

use std::collections::BTreeSet;

use self::syntax::quoted;
use self::table::Table;
use super::Imported;
use super::adventure::*;
use super::ids::Ids;
use crate::format::Format;
use crate::model::{Field, Kind, Ruleset, Wear};
use crate::source::MANIFEST;

pub fn write(adventure: &Adventure, combat: Ruleset) -> Imported {
    let exits = adventure.rooms.values().flat_map(|room| &room.exits);
    let writer = Writer {
        adventure,
        ids: Ids::of(adventure),
        doors_in_exits: exits.filter_map(|exit| exit.door).collect(),
        has_positions: adventure.has_positions(),
    };
    let (weapons, items): (Vec<_>, Vec<_>) =
        adventure.artifacts.iter().partition(|(_, artifact)| artifact.weapon.is_some());
    let artifact = |(&number, it)| writer.artifact(number, it);
    let tables: [(&str, Vec<Table>); 7] = [
        (MANIFEST, vec![writer.manifest(combat)]),
        ("data/rooms.toml", adventure.rooms.iter().map(|(&n, it)| writer.room(n, it)).collect()),
        (
            "data/monsters.toml",
            adventure.monsters.iter().map(|(&n, it)| writer.monster(n, it)).collect(),
        ),
        (
            "data/weapons.toml",
            weapons.into_iter().map(artifact).chain([writer.stock_sword()]).collect(),
        ),
        (
            "data/items.toml",
            items.into_iter().map(artifact).chain([writer.stock_armor()]).collect(),
        ),
        (
            "data/effects.toml",
            adventure.effects.iter().map(|(&n, it)| writer.effect(n, it)).collect(),
        ),
        ("data/hints.toml", adventure.hints.iter().map(|(&n, it)| writer.hint(n, it)).collect()),
    ];
    let mut files = Vec::new();
    for (path, tables) in tables.iter().filter(|(_, tables)| !tables.is_empty()) {
        let texts: Vec<&str> = tables.iter().map(|table| table.text.as_str()).collect();
        files.push((path.to_string(), texts.join("\n")));
    }
    let all: Vec<&Table> = tables.iter().flat_map(|(_, tables)| tables).collect();
    let report = writer.report(&all, combat);
    files.push(("main.lua".into(), writer.script(&all)));
    files.push(("IMPORT.md".into(), report.clone()));
    files.extend(adventure.original.iter().flat_map(|original| original.listings.clone()));
    Imported { files, report }
}

struct Writer<'a> {
    adventure: &'a Adventure,
    ids: Ids,
    /// The artifacts that some exit names as its door.
    doors_in_exits: BTreeSet<Number>,
    has_positions: bool,
}

const STOCK: &str = "not in the source: the stock player's";

impl Writer<'_> {
    fn title(&self) -> &str {
        Some(self.adventure.common.name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or("Untitled")
    }

    fn manifest(&self, combat: Ruleset) -> Table {
        let Adventure { common, author, intro, rooms, start, original, .. } = self.adventure;
        let mut table = Table::new(Kind::Adventure, "adventure", String::new(), &common.notes);
        table.raw(Field::FORMAT, Format::LATEST.number());
        table.raw(Field::TITLE, quoted(self.title()));
        table.prose(Field::AUTHOR, author);
        if !rooms.contains_key(&1) {
            table.note(Note::change("there is no room 1, so play starts in the first room"));
        }
        if let Some(start) =
            self.ids.rooms.get(&start.unwrap_or(1)).or(self.ids.rooms.values().next())
        {
            table.raw(Field::START, quoted(start));
        }
        table.text += &format!("combat = {}\n", quoted(combat.code().name));
        table.prose(Field::DESCRIPTION, &common.description);
        match &intro[..] {
            [page] => table.prose(Field::INTRO, page),
            pages => table.list(Field::INTRO, pages),
        }
        table.data(common);
        if !rooms.values().flat_map(|room| &room.exits).any(|exit| exit.to == WAY_OUT) {
            let cause = match original.as_ref().map(|original| &original.endings) {
                None => "only code ended it".into(),
                Some(None) => "only its BASIC could end it".into(),
                Some(Some(lines)) => {
                    format!("only its BASIC could end it (see {lines}, some of which are deaths)")
                }
            };
            table.note(Note::script_needed(
                format!("no exit leaves the adventure, so {cause}; it cannot be won yet"),
                "on(\"enter\", function(e)\n  if e.room.id == \"...\" then game.win \"...\" end\nend)",
            ));
        }
        table.text +=
            "\n# Eamon's characters come from the Main Hall, so this one is a stand-in.\n";
        table.text += "[player]\nhardiness = 22\nagility = 18\ncharisma = 15\nintellect = 15\n";
        table.raw(Field::WEAPON, quoted(&self.ids.stock_sword));
        table
    }

    fn stock_sword(&self) -> Table {
        let mut table = Table::new(Kind::Weapon, &self.ids.stock_sword, STOCK.into(), &[]);
        table.name("trusty sword");
        table.raw(Field::WEAPON_TYPE, quoted("sword"));
        table.dice(Field::DAMAGE, (1, 8));
        table
    }

    fn stock_armor(&self) -> Table {
        let mut table = Table::new(Kind::Item, &self.ids.stock_armor, STOCK.into(), &[]);
        table.name("leather armor");
        table.raw(Field::LOCATION, quoted("player"));
        table.code(Field::WEAR, Wear::Leather.code());
        let is_worn_suit = |it: &Artifact| {
            let wear = it.garment.as_ref().map(|garment| garment.wear);
            it.is_worn
                && it.place == Place::Player
                && !matches!(wear, Some(Wear::Clothing | Wear::Shield))
        };
        table.flag(Field::WORN, !self.adventure.artifacts.values().any(is_worn_suit));
        table
    }

    fn effect(&self, number: Number, it: &Effect) -> Table {
        let id = &self.ids.effects[&number];
        let mut table = Table::new(Kind::Effect, id, format!("effect {number}"), &it.common.notes);
        if it.is_copied {
            table.comment("Also written out in the texts that called for it; edit those.");
        }
        table.prose(Field::TEXT, &it.common.description);
        if let Some(tone) = it.tone {
            table.code(Field::STYLE, tone.code());
        }
        let goes_on = table.link(Field::NEXT, &self.ids.effects, it.next);
        table.flag(Field::INLINE, goes_on && it.is_inline);
        table.data(&it.common);
        table
    }

    fn hint(&self, number: Number, it: &Hint) -> Table {
        let id = &self.ids.hints[&number];
        let mut table = Table::new(Kind::Hint, id, format!("hint {number}"), &it.common.notes);
        table.prose(Field::QUESTION, &it.common.name);
        table.list(Field::ANSWERS, &it.answers);
        if it.is_inactive {
            table.note(Note::script_needed(
                "this hint was unlisted until code made it active",
                "on(\"start\", function() world.$id.active = true end)",
            ));
            table.raw(Field::ACTIVE, false);
        }
        table.data(&it.common);
        table
    }
}
