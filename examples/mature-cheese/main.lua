-- A whole adventure in Lua: the records first, then what they do.

---Declares something that a room mentions, so that it can be examined.
---@param id string
---@param place string
---@param description string
---@param synonyms? string[]
local function scenery(id, place, description, synonyms)
  item(id) { location = place, description = description, synonyms = synonyms, listed = false, fixed = true }
end

room "pantry" {
  name = "Butler's pantry",
  description = "The dining room is north, and has gone quiet. Steps lead down. The cellar book hangs on a nail.",
  exits = { north = "@exit", down = "wine_cellar" },
}
item "book" {
  name = "cellar book",
  description = "Three generations of butlers, in worsening hands.",
  text = "Old Blue. Year 9: turned it. Year 30: it turned itself. Year 52: rind now proof against knives. "
    .. "POUR port on it first. Mind your shins.",
  location = "pantry",
  listed = false,
}
item "candle" { description = "Good for an hour.", location = "pantry", light = true }
weapon "knife" {
  name = "cheese knife",
  description = "The kind with a little fork on the end.",
  type = "sword",
  damage = "2d4",
  magic = true,
}

room "wine_cellar" {
  name = "Wine cellar",
  description = "Racks line the way east, to a door that has been barred from this side. The steps go up.",
  dark = true,
  exits = { up = "pantry", east = { to = "vault", door = "door" } },
}
scenery("racks", "wine_cellar", "The bottles nearest the door have all gone off, some of them loudly.", { "rack" })
item "door" { description = "It is dented outward, at about knee height.", synonyms = "bar", listed = false }
item "port" {
  name = "bottle of port",
  description = "Tawny, and mellowing in its effects.",
  location = "wine_cellar",
}

room "vault" {
  name = "Cheese vault",
  description = "A long brick tunnel with a groove worn down the middle. The door is west.",
  dark = true,
  length = 16,
  exits = { west = { to = "wine_cellar", door = "door" } },
}
scenery("groove", "vault", "Sixty years of pacing.", { "tunnel", "bricks" })
monster "cheese" {
  name = "Old Blue",
  article = "the",
  synonyms = "cheese",
  description = "Four feet across, and up on its edge. The veins stand out.",
  location = "vault",
  position = "end",
  hardiness = 22,
  agility = 10,
  armor = 6,
  courage = 200,
  pursues = false,
  natural_damage = "1d4",
  travel_code = "roll",
  min_travel_range = 6,
  max_travel_range = 8,
  body = "wedge",
}
item "wedge" { name = "wedge of Old Blue", description = "It has stopped moving, mostly." }

hint "rind" { question = "Why will the knife not cut?", answers = { "READ the cellar book.", "POUR PORT ON CHEESE." } }

message("absorbed", "{Attacker} {attacker:bounce/bounces} off {defender}.")

-- It rolls at you, and every fourth round backs off for another run.
tactic.travel("roll", function(self, focus)
  if combat.round() % 4 == 0 and not state.mellow then return self.room.length end
  return focus.position
end)

on("damage", "cheese", function(e)
  if e.attacker == world.cheese and not state.mellow then e.multipliers.momentum = 1.5 end
end)

command({ "pour {held} on|over {thing}", "pour {held}" }, { help = "Serve a drink." }, function(liquid, target)
  local cheese = world.cheese
  if liquid ~= world.port or (target or cheese) ~= cheese or cheese.room ~= player.room then
    say "The butler would stop it out of your wages."
    return false
  elseif combat.distance(player, cheese) > 2 then
    say "It is too far off. APPROACH it, or WAIT: it is coming."
    return false
  end
  say("The port sinks in. The rind sags, and the Old Blue begins to roll like someone going home.", "good")
  game.remove "port"
  state.mellow, cheese.armor = true, 0
  return true
end)

on("before_go", "pantry", function(e)
  if e.direction ~= "north" then return nil end
  if world.wedge.location ~= player then
    say "One does not go in to a bishop empty-handed."
    return false
  end
  game.win 'The Bishop takes a crumb, and shuts his eyes. "Another year or two," he says.'
  return "done"
end)
