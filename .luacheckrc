std = "lua54"
max_line_length = 120
exclude_files = { "target", "fuzz/target", "web/node_modules" }

-- Scripts write through these, but never replace them.
local writable = { other_fields = true, read_only = false }
read_globals = {
  "after", "ask", "combat", "command", "default_rules", "dice", "effect", "fields", "game", "hint", "item", "lint", "message", "monster",
  "move", "on", "record", "roll", "room", "say", "spell", "tactic", "weapon",
  player = writable, state = writable, world = writable,
}

-- The generated definitions declare every global, with empty bodies and a line of prose each.
files["scripts/types"] = { globals = { "player", "state", "world" }, ignore = { "11[12]", "12[12]", "212", "631" } }

-- Replacing the stock library is the prelude's whole job.
files["engine/src/script/sandbox/prelude"] = { globals = { "coroutine", "math", "string", "table" } }
files["engine/src/script/memory.lua"] = { globals = { "coroutine", "string", "table" } }
