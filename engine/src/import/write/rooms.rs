//! Rooms and their exits.

use std::collections::BTreeSet;

use super::syntax::{WIDTH, quoted};
use super::{Table, Writer};
use crate::import::adventure::{Exit, Note, Number, Room, WAY_OUT};
use crate::import::ids::words;
use crate::model::{Field, Kind, defaults, exit};
use crate::text::capitalised;

impl Writer<'_> {
    pub(super) fn room(&self, number: Number, room: &Room) -> Table {
        let id = &self.ids.rooms[&number];
        let common = &room.common;
        let mut table = Table::new(Kind::Room, id, format!("room {number}"), &common.notes);
        table.name(&capitalised(&common.name));
        table.prose(Field::DESCRIPTION, &common.description);
        table.flag(Field::DARK, room.is_dark);
        table.prose(Field::DARK_NAME, &room.dark_name);
        table.prose(Field::DARK_DESCRIPTION, &room.dark_description);
        table.int(Field::LENGTH, room.length);
        table.data(common);

        let mut exits = Vec::new();
        let mut directions_used = BTreeSet::new();
        for exit in &room.exits {
            let own = words(&exit.direction).join("_");
            let way = exit::direction(&own).unwrap_or(&own);
            if way.is_empty() || !directions_used.insert(way.to_owned()) {
                let text = format!(
                    "an exit to room {} had no direction of its own, and is left out",
                    exit.to
                );
                table.note(Note::change(text));
            } else if let Some(value) = self.exit(&mut table, way, exit) {
                exits.push(format!("{way} = {value}"));
                if exit.is_secret {
                    table.comment(&format!("The exit {way} is secret (see main.lua)."));
                }
            }
        }
        let line = format!("{{ {} }}", exits.join(", "));
        if line.len() + "exits = ".len() > WIDTH {
            table.text.extend(exits.iter().map(|exit| format!("exits.{exit}\n")));
        } else if !exits.is_empty() {
            table.raw(Field::EXITS, line);
        }
        table
    }

    fn exit(&self, table: &mut Table, way: &str, exit: &Exit) -> Option<String> {
        let room = self.ids.rooms.get(&exit.to).filter(|_| exit.to > 0).map(String::as_str);
        let to = if exit.to == WAY_OUT { Some(exit::WAY_OUT) } else { room };
        let door = exit.door.and_then(|door| table.find("door", &self.ids.artifacts, door));
        let effect = exit.effect.and_then(|it| table.find("exit's effect", &self.ids.effects, it));
        let links = [("to", to), ("door", door), ("effect", effect)].into_iter();
        let mut parts: Vec<String> =
            links.filter_map(|(key, id)| Some(format!("{key} = {}", quoted(id?)))).collect();
        if exit.to == WAY_OUT {
            parts.push("confirm = true".into());
        } else if to.is_none() && (exit.to != 0 || effect.is_none()) {
            table.note(special_exit(way, exit));
            parts.extend(effect.is_none().then(|| "message = \"You can't go that way.\"".into()));
        }
        if let Some(wanted) = exit.arrive.filter(|_| room.is_some()) {
            let arrive = wanted.clamp(0, self.length(exit.to));
            if arrive != wanted {
                table.note(Note::change(format!("the exit {way} arrived at {wanted}, outside the next room; {arrive} is a placeholder")));
            }
            parts.push(format!("arrive = {arrive}"));
        }
        match to {
            Some(to) if parts.len() == 1 => Some(quoted(to)),
            _ => (!parts.is_empty()).then(|| format!("{{ {} }}", parts.join(", "))),
        }
    }

    /// A room's length once it is loaded.
    pub(super) fn length(&self, room: Number) -> i64 {
        let usual = || defaults::blank(Kind::Room)[Field::LENGTH.slot()].int().map(i64::from);
        let own = self.adventure.rooms.get(&room).and_then(|room| room.length);
        own.or_else(usual).unwrap_or(0).clamp(1, 10_000)
    }
}

fn special_exit(way: &str, Exit { to, special, .. }: &Exit) -> Note {
    let cause = special.clone().unwrap_or_else(|| match to {
        0 => "had no destination, unless code gave it one".into(),
        1.. => format!("led to room {to}, which is not in the source"),
        _ => format!("was handled by code (special exit {to})"),
    });
    Note::script_needed(
        format!("the exit {way} {cause}; it leads nowhere"),
        format!(
            "on(\"before_go\", \"$id\", function(e)\n  \
             if e.actor == player and e.room == world.$id and e.direction == \"{way}\" then\n    \
             say \"...\"\n    return \"done\"\n  end\nend)"
        ),
    )
}
