//! Reads an Eamon CS adventure: six tables, of which any but the rooms may be missing.

mod artifact;
mod combat;
mod macros;
mod xml;

use std::io;

use serde_json::Value as Json;

use self::macros::Macros;
use super::adventure::*;
use super::fields::{Fields, as_integer};
use super::{invalid, text};
use crate::model::Side;
use crate::source::Files;

const TABLES: [(&str, &str); 6] = [
    ("MODULE.DAT", "Module"),
    ("ROOMS.DAT", "Room"),
    ("ARTIFACTS.DAT", "Artifact"),
    ("MONSTERS.DAT", "Monster"),
    ("EFFECTS.DAT", "Effect"),
    ("HINTS.DAT", "Hint"),
];
const DIRECTIONS: [&str; 12] = ["n", "s", "e", "w", "u", "d", "ne", "nw", "se", "sw", "in", "out"];

pub fn is_table(path: &str) -> bool {
    TABLES.iter().any(|(file, _)| path.eq_ignore_ascii_case(file))
}

pub fn read(source: &dyn Files, paths: &[String]) -> io::Result<Adventure> {
    let [module, rooms, artifacts, monsters, effects, hints] = TABLES.map(|(file, record)| {
        match paths.iter().find(|path| path.eq_ignore_ascii_case(file)) {
            Some(path) => xml::records(file, &super::read(source, path)?, record),
            None if record == "Room" => {
                Err(invalid("it has no ROOMS.DAT; name a whole adventure's folder"))
            }
            None => Ok(Vec::new()),
        }
    });
    let effects = effects?;
    let texts = rows(&effects).filter_map(|row| Some((row.int("Uid")?, row.raw("Desc")))).collect();
    let mut reader = Reader { macros: Macros::new(&texts), doors: Records::new() };

    let mut adventure = reader.module(Fields(module?.first().unwrap_or(&Json::Null)));
    for row in rows(&artifacts?) {
        add_record(&mut adventure.artifacts, row.int("Uid"), reader.artifact(row));
    }
    for row in rows(&rooms?) {
        add_record(&mut adventure.rooms, row.int("Uid"), reader.room(row));
    }
    for row in rows(&monsters?) {
        add_record(&mut adventure.monsters, row.int("Uid"), reader.monster(row));
    }
    for row in rows(&hints?) {
        add_record(&mut adventure.hints, row.int("Uid"), reader.hint(row));
    }
    for row in rows(&effects) {
        add_record(&mut adventure.effects, row.int("Uid"), reader.effect(row));
    }
    for (number, effect) in &mut adventure.effects {
        effect.is_copied = reader.macros.copied.contains(number);
    }
    note_doors_without_exits(&mut adventure, reader.doors);
    Ok(adventure)
}

fn rows(table: &[Json]) -> impl Iterator<Item = Fields<'_>> {
    table.iter().map(Fields)
}

/// In Varn the destination belongs to the exit, so that of a door in no exit is kept only as a
/// note.
fn note_doors_without_exits(adventure: &mut Adventure, mut doors: Records<Number>) {
    for door in adventure.rooms.values().flat_map(|room| &room.exits).filter_map(|exit| exit.door) {
        doors.remove(&door);
    }
    for (number, beyond) in doors {
        if let Some(door) = adventure.artifacts.get_mut(&number) {
            door.common.note_script_needed(
                format!("this door led to room {beyond}, but only code put it in an exit"),
                "on(\"after_open\", \"$id\", function(e) end)",
            );
        }
    }
}

struct Reader<'a> {
    macros: Macros<'a>,
    /// The room beyond each door.
    doors: Records<Number>,
}

impl Reader<'_> {
    fn common(&mut self, row: Fields<'_>) -> Common {
        let mut common = Common { name: text::name(row.raw("Name")), ..Common::default() };
        common.description = self.macros.expand(row.raw("Desc"), &mut common.notes);
        common.synonyms =
            row.list("Synonyms").iter().filter_map(Json::as_str).map(text::line).collect();
        common.article = match row.numbered("ArticleType", &["None", "A", "An", "Some", "The"]) {
            Some(at @ 0..=4) => Some(["", "a", "an", "some", "the"][at as usize].into()),
            _ => None,
        };
        common.keep_in_data("state_description", row.non_empty("StateDesc"));
        let attributes = row.int("ExtendedAttributes").filter(|_| row.is("UseExtendedAttributes"));
        common.keep_in_data("extended_attributes", attributes);
        common
    }

    fn plural(&mut self, row: Fields<'_>, common: &mut Common) -> Option<String> {
        let name = &common.name;
        Some(match row.numbered("PluralType", &["None", "S", "Es", "YIes"])? {
            0 => name.clone(),
            1 => format!("{name}s"),
            2 => format!("{name}es"),
            3 => format!("{}ies", name.strip_suffix('y').unwrap_or(name)),
            code @ 1001..2000 => {
                text::line(&self.macros.expand(&format!("**{:03}", code - 1000), &mut common.notes))
            }
            _ => return None,
        })
        .filter(|plural| !plural.is_empty())
    }

    fn module(&mut self, row: Fields<'_>) -> Adventure {
        let mut common = self.common(row);
        common.keep_in_data("volume", row.non_empty("VolLabel"));
        common.keep_in_data("serial_number", row.non_empty("SerialNum"));
        let story = row.link("IntroStory").map(|effect| format!("*{effect:03}"));
        let intro = story.map(|call| self.macros.expand(&call, &mut common.notes));
        // The introduction raises no `describe` event, so the usual stub would not work for it.
        common.replace_lua_stubs("on(\"start\", function() say \"...\" end)");
        Adventure {
            system: "Eamon CS",
            common,
            author: row.line("Author"),
            intro: intro.into_iter().filter(|intro| !intro.is_empty()).collect(),
            ..Adventure::default()
        }
    }

    fn room(&mut self, row: Fields<'_>) -> Room {
        let mut common = self.common(row);
        let is_outdoors = row.numbered("Type", &["Indoors", "Outdoors"]) == Some(1);
        common.keep_in_data("outdoors", is_outdoors.then_some(true));
        common.keep_in_data("zone", row.int("Zone").filter(|&zone| zone != 1));
        let exits = (1..).zip(DIRECTIONS).filter_map(|(at, direction)| {
            let code = as_integer(row.list("Dirs").get(at)?).filter(|&code| code != 0)?;
            let door = (code > 1000).then_some(code - 1000);
            Some(Exit {
                direction: direction.into(),
                to: door.map_or(code, |door| self.doors.get(&door).copied().unwrap_or(0)),
                door,
                effect: None,
                arrive: row.list("DirCoords").get(at).and_then(as_integer).filter(|&at| at != 0),
                ..Exit::default()
            })
        });
        Room {
            exits: exits.collect(),
            common,
            is_dark: row.numbered("LightLvl", &["Dark", "Light"]) == Some(0),
            length: row.nonzero("MaxCoord"),
            ..Room::default()
        }
    }

    fn monster(&mut self, row: Fields<'_>) -> Monster {
        let mut common = self.common(row);
        common
            .keep_in_data("gender", Some(row.word("Gender")).filter(|word| word.ends_with("male")));
        common.keep_in_data("field1", row.nonzero("Field1"));
        common.keep_in_data("field2", row.nonzero("Field2"));
        common.keep_in_data("listed", row.flag("IsListed").filter(|is_listed| !is_listed));
        let combat_code = combat::combat_code(row, &mut common);
        let position = combat::position(row, &mut common);
        // Eamon CS reads 0 as 1 in these counts, which its older files left unset.
        let count = |key| row.int(key).map(|count| if count == 0 { 1 } else { count });
        common.keep_combat_code_in_data(combat_code);
        let friendliness = row.numbered("Friendliness", &["None", "Enemy", "Neutral", "Friend"]);
        Monster {
            plural: self.plural(row, &mut common).unwrap_or_default(),
            common,
            place: row.nonzero("Location").map_or(Place::Offstage, Place::Room),
            position,
            hardiness: row.int("Hardiness").unwrap_or(0),
            agility: row.int("Agility").unwrap_or(0),
            count: row.int("GroupCount"),
            attacks: count("AttackCount"),
            armor: row.int("Armor"),
            courage: row.int("Courage"),
            friendliness: friendliness.map(|code| match code {
                1 => Friendliness::Always(Side::Enemy),
                2 => Friendliness::Always(Side::Neutral),
                3 => Friendliness::Always(Side::Friend),
                _ => Friendliness::Chance(code - 100),
            }),
            never_fights: combat_code == Some(-2),
            weapon: row.int("Weapon").unwrap_or(0),
            natural_damage: count("NwDice").zip(count("NwSides")),
            body: row.link("DeadBody"),
            combat_fields: combat::monster_fields(row),
            ..Monster::default()
        }
    }

    fn effect(&mut self, row: Fields<'_>) -> Effect {
        let (own, chain) = self.macros.split_chain(row.raw("Desc"));
        let mut common = Common::default();
        common.description = self.macros.expand(own, &mut common.notes);
        common.replace_lua_stubs("on(\"start\", function() say(world.$id.text .. \"...\") end)");
        let (next, is_inline) = chain.unzip();
        Effect { common, next, is_inline: is_inline == Some(true), ..Effect::default() }
    }

    fn hint(&mut self, row: Fields<'_>) -> Hint {
        let mut common = Common::default();
        common.name = text::line(&self.macros.expand(row.raw("Question"), &mut common.notes));
        let count = row.int("NumAnswers").map_or(usize::MAX, |count| count.max(0) as usize);
        let answers = row.list("Answers").iter().take(count).filter_map(Json::as_str);
        let answers = answers.map(|answer| self.macros.expand(answer, &mut common.notes)).collect();
        common.replace_lua_stubs("on(\"start\", function() world.$id.answers = { \"...\" } end)");
        Hint { common, answers, is_inactive: row.flag("Active") == Some(false) }
    }
}
