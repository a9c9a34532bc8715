-- A hint is listed once the player has met its puzzle, so that the list gives nothing away.

local HINT_FOR = {
  causeway = "seal_hint",
  mill_step = "door_hint",
  kitchen = "crank_hint",
  stair = "warden_hint",
  stakes = "will_hint",
  skiff = "will_hint",
}

for place, id in pairs(HINT_FOR) do
  on("enter", place, function(e)
    if e.room.id == place then world[id].active = true end
  end)
end
