//! `IMPORT.md`: what came over, and what did not.

use std::collections::BTreeSet;

use super::syntax::one_line;
use super::{Table, Writer};
use crate::import::adventure::{Adventure, Note, Original, Sort};
use crate::import::ids::Ids;
use crate::model::Ruleset;
use crate::source::printable;
use crate::text::counted;

pub fn entry(table: &Table, note: &Note) -> String {
    match table.origin.as_str() {
        "" => format!("The adventure: {}.", one_line(&note.text)),
        origin => format!("`{}` ({origin}): {}.", table.id, one_line(&note.text)),
    }
}

impl Writer<'_> {
    pub(super) fn report(&self, tables: &[&Table], combat: Ruleset) -> String {
        let mut report = self.summary(combat);
        let entries = |is_listed: fn(&Note) -> bool| {
            let lines = tables.iter().flat_map(|table| {
                let notes = table.notes.iter().filter(move |note| is_listed(note));
                notes.map(|note| format!("- {}\n", entry(table, note)))
            });
            lines.collect::<String>()
        };
        report += "\n## Left to write in main.lua\n\n";
        report += match &self.adventure.original {
            None => {
                "- Puzzles, special events and any start other than room 1 were in the original's program.\n"
            }
            Some(original) if original.has_game => {
                "- Puzzles and special events were in the disk's BASIC, which is listed in basic/ and is not run.\n"
            }
            Some(_) => {
                "- Puzzles and special events were in the game's BASIC, which is not on this disk: it may be on another side.\n"
            }
        };
        report += &entries(|note| note.lua_stub.is_some());
        report.extend(self.adventure.original.iter().map(|original| self.mentions(original)));
        if !self.adventure.skipped.is_empty() {
            report += "\n## Skipped\n\n";
            report.extend(
                self.adventure.skipped.iter().map(|sentence| format!("- {}\n", one_line(sentence))),
            );
        }
        let changes = entries(|note| note.lua_stub.is_none());
        if !changes.is_empty() {
            report += &format!("\n## Placeholders and changes\n\n{changes}");
        }
        let keys: BTreeSet<_> = tables.iter().flat_map(|table| &table.data_keys).collect();
        if !keys.is_empty() {
            let keys: Vec<_> = keys.iter().map(|key| format!("`{}`", one_line(key))).collect();
            report += "\n## Kept for scripts\n\n";
            report += &format!(
                "Varn has no field for these, so they are in each record's `data`: {}.\n",
                keys.join(", ")
            );
        }
        printable(&report)
    }

    /// The lines of BASIC that deal with each record, and the effects for which none was found.
    fn mentions(&self, original: &Original) -> String {
        let Ids { rooms, artifacts, effects, monsters, .. } = &self.ids;
        let read: BTreeSet<_> =
            self.adventure.artifacts.values().flat_map(|it| &it.effects).collect();
        let mut list = String::new();
        for (sort, noun, ids) in [
            (Sort::Room, "room", rooms),
            (Sort::Artifact, "artifact", artifacts),
            (Sort::Effect, "effect", effects),
            (Sort::Monster, "monster", monsters),
        ] {
            for (number, id) in ids {
                let is_unused = sort == Sort::Effect && original.has_game && !read.contains(number);
                let lines = original
                    .mentions
                    .get(&(sort, *number))
                    .map(String::as_str)
                    .or(is_unused.then_some("no line was found that shows it"));
                list.extend(lines.map(|lines| format!("- `{id}` ({noun} {number}): {lines}.\n")));
            }
        }
        if list.is_empty() {
            list
        } else {
            format!("\n## Where the BASIC mentions each record\n\n{list}")
        }
    }

    fn summary(&self, combat: Ruleset) -> String {
        let Adventure {
            system,
            author,
            rooms,
            artifacts,
            monsters,
            effects,
            hints,
            joined_doors,
            ..
        } = self.adventure;
        let by = if author.is_empty() { String::new() } else { format!(", by {author}") };
        let mut summary = format!(
            "# {}{by}\n\nImported from {system}, with {} combat: {}, {}, {}, {} and {}.\n",
            self.title(),
            combat.code().name,
            counted(rooms.len(), "room"),
            counted(artifacts.len() + joined_doors, "item"),
            counted(monsters.len(), "monster"),
            counted(effects.len(), "effect"),
            counted(hints.len(), "hint"),
        );
        if *joined_doors > 0 {
            let doors = counted(*joined_doors, "door");
            summary += &format!("The two like faces of {doors} became one item each.\n");
        }
        summary += &format!(
            "2 items were added for the stock player, `{}` and `{}`, so `varn check` counts {}.\n",
            self.ids.stock_sword,
            self.ids.stock_armor,
            counted(artifacts.len() + 2, "item"),
        );
        summary
    }
}
