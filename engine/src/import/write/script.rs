//! `main.lua`: a commented place for each thing that the original did in code.

use std::collections::{BTreeMap, BTreeSet};

use super::report::entry;
use super::syntax::comment;
use super::{Table, Writer};
use crate::model::exit;

const OPENING: &str = "\
-- Eamon keeps an adventure's puzzles in its program, which an import does not convert. Write them here.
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

const LOOKING_AROUND: &str = r#"
on("start", function()
  state.secret_exits = {}
  for room, ways in pairs(secret_exits) do
    state.secret_exits[room] = {}
    for _, way in ipairs(ways) do
      state.secret_exits[room][way] = world[room].exits[way].to
      world[room].exits[way] = nil
    end
  end
end)

-- Gives whether anything was found.
local function look_around()
  local room, has_found = player.room, false
  if not room.is_lit then return false end
  for way, to in pairs(state.secret_exits[room.id] or {}) do
    room.exits[way], has_found = to, true
    say("You find a secret passage that leads " .. way .. "!")
  end
  state.secret_exits[room.id] = nil
  for _, id in ipairs(hidden_things[room.id] or {}) do
    if world[id].hidden and world[id].room == room then
      world[id].hidden, world[id].embedded, has_found = false, false, true
      say("You find {a thing}!", { thing = world[id] })
    end
  end
  return has_found
end

command("look", { free = true }, function()
  look_around()
  return "pass"
end)

command("search", function()
  if not look_around() then return "pass" end
end)
"#;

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
        lua += &self.secrets();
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

    /// The code for what a bare LOOK finds, if there is any such thing.
    fn secrets(&self) -> String {
        let (mut exits, mut things) =
            <(BTreeMap<&str, Vec<&str>>, BTreeMap<&str, Vec<&str>>)>::default();
        for (number, room) in &self.adventure.rooms {
            for way in room
                .exits
                .iter()
                .filter(|it| it.is_secret)
                .filter_map(|it| exit::direction(&it.direction))
            {
                exits.entry(&self.ids.rooms[number]).or_default().push(way);
            }
        }
        for (number, it) in
            self.adventure.artifacts.iter().filter(|(_, it)| it.is_found_by_looking && it.is_hidden)
        {
            things
                .entry(self.ids.place(it.place).unwrap_or_default())
                .or_default()
                .push(&self.ids.artifacts[number]);
        }
        if exits.is_empty() && things.is_empty() {
            return String::new();
        }
        let rows = |lists: BTreeMap<&str, Vec<&str>>| -> String {
            lists
                .iter()
                .map(|(room, list)| format!("  {room} = {{ \"{}\" }},\n", list.join("\", \"")))
                .collect()
        };
        format!(
            "\n-- A bare LOOK or SEARCH finds these, by room.\nlocal secret_exits = {{\n{}}}\nlocal hidden_things = {{\n{}}}\n{LOOKING_AROUND}",
            rows(exits),
            rows(things)
        )
    }
}
