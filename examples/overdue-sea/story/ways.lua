-- Ladders, steps and planks lead where they look as if they do.

local instead = require "story.instead"

local WAYS = {
  loft_ladder = { kitchen = "up", loft = "down" },
  pit_steps = { kitchen = "down", gear_pit = "up" },
  plank = { deck = "south" },
  ship = { camp = "north" },
}

for id, directions in pairs(WAYS) do
  for _, event in ipairs { "before_climb", "before_enter", "before_use" } do
    on(event, id, function(e)
      if e.actor == player then return instead("go", { direction = directions[e.room.id] }) and "done" end
    end)
  end
end
