//! `main.lua`: a commented place for each thing that the original did in code.

use std::collections::BTreeSet;

use super::report::entry;
use super::syntax::comment;
use super::{Table, Writer};

const OPENING: &str = "\
-- Eamon keeps an adventure's puzzles in its program, which an import cannot read. Write them here.
-- Each commented outline below marks a place where the data shows that code had a part.
";

const LINK_FACES: &str = "
-- A door whose two faces differ is two items, which open and close together.
local function link_faces(one, other)
  for _, event in ipairs { \"after_open\", \"after_close\", \"after_attack\" } do
    for face, back in pairs { [one] = other, [other] = one } do
      on(event, face, function()
        if world[face].open then
          world[back].locked = false
          world[back].hidden = false
        end
        world[back].open = world[face].open
      end)
    end
  end
end

";

impl Writer<'_> {
    pub(super) fn script(&self, tables: &[&Table]) -> String {
        let mut lua = String::from(OPENING);
        let faces = self.adventure.artifacts.iter().filter_map(|(&one, door)| {
            door.other_face.map(|other| [one.min(other), one.max(other)])
        });
        let faces: BTreeSet<_> = faces.collect();
        if !faces.is_empty() {
            lua += LINK_FACES;
        }
        for [one, other] in faces.iter().map(|pair| pair.map(|face| &self.ids.artifacts[&face])) {
            lua += &format!("link_faces(\"{one}\", \"{other}\")\n");
        }
        for table in tables {
            for note in &table.notes {
                let Some(lua_stub) = &note.lua_stub else { continue };
                lua += "\n";
                lua += &comment("--", &entry(table, note));
                lua.extend(
                    lua_stub.replace("$id", &table.id).lines().map(|line| format!("-- {line}\n")),
                );
            }
        }
        lua
    }
}
