-- Ammunition as things: bundles that load weapons, and spent rounds that can be picked up. It is part of `varn.ammo`,
-- whose `use_items` asks for it. A round is in a weapon or in a bundle, never in both.

local spelling = require "varn.private.spelling"
local support = require "varn.support"

local bundles = {}

local MOST_ROUNDS = 1000000

fields "item" {
  ammo = { type = "text", help = "Makes it a bundle of rounds, for weapons with this `ammo_type`." },
  rounds = { type = "integer", min = 0, max = MOST_ROUNDS, default = 1, help = "How many rounds the bundle has." },
  reusable = { type = "boolean", help = "Whether the bundle stays when it is empty, as a quiver does." },
  salvage_odds = { type = "percent", help = "The chance that a spent round is left lying, as a copy of this bundle." },
}

local tell, replace = support.wording("ammo", {
  loads = "{Who} {who:load/loads} {weapon} with {rounds} from {source}.",
  unloads = "You take {rounds} from {weapon}.",
  gathers = "You now have {rounds} to spare.",
  holds = "It holds {rounds}.",
  unneeded = "Nothing that you carry needs {source}.",
  unloaded = "There is nothing to take from {weapon}.",
  nowhere = "You have nowhere else to keep what is in {weapon}.",
})
bundles.message = replace

---@param thing any
---@param ammo_type string
---@return boolean
local function is_bundle(thing, ammo_type)
  return thing.kind == "item" and thing.ammo ~= nil and thing.ammo:lower() == ammo_type:lower()
end

---@param thing any
---@return boolean
local function needs_rounds(thing)
  return thing.kind == "weapon" and thing.max_ammo_count > 0
end

---The bundles of one type that someone carries, those in open containers included.
---@param holder any
---@param ammo_type string
---@param found? any[]
---@return any[]
local function bundles_of(holder, ammo_type, found)
  found = found or {}
  for _, thing in ipairs(holder.contents) do
    if is_bundle(thing, ammo_type) then found[#found + 1] = thing end
    if thing.kind == "item" and thing.open ~= false then bundles_of(thing, ammo_type, found) end
  end
  return found
end

---@param holder varn.Creature
---@param ammo_type string
---@return varn.Weapon[]
local function weapons_of(holder, ammo_type)
  local found = {}
  for _, thing in ipairs(holder.contents --[[@as any[] ]]) do
    if needs_rounds(thing) and thing.ammo_type:lower() == ammo_type:lower() then found[#found + 1] = thing end
  end
  return found
end

---@param who varn.Creature
---@param ammo_type string
---@return integer
function bundles.count(who, ammo_type)
  local total = 0
  for _, bundle in ipairs(bundles_of(who, ammo_type)) do total = total + bundle.rounds end
  for _, weapon in ipairs(weapons_of(who, ammo_type)) do total = total + weapon.ammo_count end
  return total
end

---Moves as many rounds as fit, from a bundle or another weapon.
---@param who varn.Creature
---@param weapon varn.Weapon
---@param source any
---@param most? integer
local function load_from(who, weapon, source, most)
  local field = source.kind == "weapon" and "ammo_count" or "rounds"
  local moved = math.min(most or source[field], weapon.max_ammo_count - weapon.ammo_count)
  if moved <= 0 then return end
  weapon.ammo_count = weapon.ammo_count + moved
  source[field] = source[field] - moved
  if who == player then tell("loads", { who = who, weapon = weapon, rounds = moved, source = source }) end
  if field == "rounds" and source.rounds == 0 and not source.reusable then game.remove(source) end
end

---Loads an empty weapon from its holder's bundles, or else from their other weapons.
---@param who varn.Creature
---@param weapon any
---@param share? number how much of another weapon's load it may take
local function reload(who, weapon, share)
  if not weapon or not needs_rounds(weapon) or weapon.ammo_count > 0 then return end
  for _, bundle in ipairs(bundles_of(who, weapon.ammo_type)) do load_from(who, weapon, bundle) end
  for _, other in ipairs(weapons_of(who, weapon.ammo_type)) do
    if weapon.ammo_count == 0 then load_from(who, weapon, other, math.floor(other.ammo_count * (share or 1))) end
  end
end

---The declared bundle that loose rounds of a type are copies of. One with `salvage_odds` comes first.
---@param ammo_type string
---@return any
local function template_for(ammo_type)
  local plain = nil
  for _, thing in ipairs(game.all "item") do
    if is_bundle(thing, ammo_type) and not thing.reusable then
      if thing.salvage_odds then return thing end
      plain = plain or thing
    end
  end
  return plain
end

---@param thing any
---@return boolean
local function is_made(thing)
  return thing.original ~= thing
end

---Leaves a spent round in the room. There is one heap of each type, so that the player can name it.
---@param ammo_type string
---@param place varn.Room
---@param position integer
local function leave_round(ammo_type, place, position)
  local template = template_for(ammo_type)
  if not template or not support.chance(template.salvage_odds or 0) then return end
  for _, thing in ipairs(place.contents --[[@as any[] ]]) do
    if thing.original == template then
      thing.rounds = math.min(MOST_ROUNDS, thing.rounds + 1)
      return
    end
  end
  local heap = game.create(template, place) --[[@as any]]
  heap.rounds, heap.position = 1, math.min(position, place.length)
end

-- The count before the blow shows whether `ammo_recovery_odds` saved the round.
on("blow", function(e)
  if e.weapon and needs_rounds(e.weapon) then
    support.remember("ammo", e.weapon, { rounds = e.weapon.ammo_count, position = e.defender.position })
  end
end)

-- Reloading here, before `empty`, keeps that event for when nothing is left at all.
for _, event in ipairs { "hit", "miss" } do
  on(event, function(e)
    local weapon = e.weapon
    local before = weapon and support.recall("ammo", weapon)
    if not weapon or not before then return end
    support.remember("ammo", weapon, nil)
    if weapon.ammo_count >= before.rounds then return end
    if e.room then leave_round(weapon.ammo_type, e.room, before.position) end
    if weapon.location == e.attacker then reload(e.attacker, weapon) end
  end)
end

-- A shot at a thing raises neither `hit` nor `miss`.
on("empty", function(e)
  if e.item.location == e.actor then reload(e.actor, e.item) end
end)

on("before_ready", function(e) reload(e.actor, e.item) end)

on("start", function() reload(player, player.weapon) end)

on("turn_start", function(e)
  reload(e.actor, e.actor.weapon)
  if e.actor == player then return end
  -- A monster only considers loaded weapons, so each of its spares keeps a share.
  for _, thing in ipairs(e.actor.contents) do reload(e.actor, thing, 0.5) end
end)

on("after_get", function(e)
  local taken = e.item --[[@as any]]
  if taken.kind ~= "item" or not taken.ammo or taken.reusable or not is_made(taken) then return end
  for _, bundle in ipairs(bundles_of(e.actor, taken.ammo)) do
    if bundle ~= taken and (bundle.reusable or bundle.original == taken.original) then
      bundle.rounds = math.min(MOST_ROUNDS, bundle.rounds + taken.rounds)
      game.remove(taken)
      if e.actor == player then tell("gathers", { rounds = bundle.rounds }) end
      return
    end
  end
end)

on("before_use", function(e)
  local bundle = e.item --[[@as any]]
  if bundle.kind ~= "item" or not bundle.ammo then return nil end
  local weapons = weapons_of(e.actor, bundle.ammo)
  local preferred = e.target or e.actor.weapon
  if support.contains(weapons, preferred) then table.insert(weapons, 1, preferred) end
  for _, weapon in ipairs(weapons) do
    if bundle.rounds > 0 and weapon.ammo_count < weapon.max_ammo_count and (e.target or weapon) == weapon then
      load_from(e.actor, weapon, bundle)
      return "done"
    end
  end
  if e.actor == player then
    tell(bundle.rounds > 0 and "unneeded" or "unloaded", { source = bundle, weapon = bundle })
  end
  return false
end)

on("after_examine", function(e)
  local thing = e.target --[[@as any]]
  if e.actor == player and thing.kind == "item" and thing.ammo then tell("holds", { rounds = thing.rounds }) end
end)

command("unload {held}", { help = "Take the ammunition out of a weapon." }, function(weapon)
  if not needs_rounds(weapon) or weapon.ammo_count == 0 then
    tell("unloaded", { weapon = weapon })
    return false
  end
  local bundle = bundles_of(player, weapon.ammo_type)[1]
  if not bundle then
    local template = template_for(weapon.ammo_type)
    if not template then
      tell("nowhere", { weapon = weapon })
      return false
    end
    bundle = game.create(template, player) --[[@as any]]
    bundle.rounds = 0
  end
  tell("unloads", { weapon = weapon, rounds = weapon.ammo_count })
  if player.weapon == weapon then player.weapon = nil end
  bundle.rounds = math.min(MOST_ROUNDS, bundle.rounds + weapon.ammo_count)
  weapon.ammo_count = 0
  return true
end)

lint("bad-ammo", function(warn)
  local types, spellings = {}, {}
  for _, weapon in ipairs(game.all "weapon") do
    if needs_rounds(weapon) then types[weapon.ammo_type:lower()], spellings[weapon.ammo_type] = true, true end
  end
  for _, thing in ipairs(game.all "item") do
    if not thing.ammo then
      if thing.rounds ~= 1 or thing.salvage_odds then
        warn(thing, ("`%s` has no `ammo`, so it is not a bundle of rounds"):format(thing.id),
          thing.salvage_odds and "salvage_odds" or "rounds", 'say what it holds, as in ammo = "arrow"')
      end
    elseif thing.kind == "weapon" then
      warn(thing, "`ammo` makes an item a bundle, and does nothing on a weapon", "ammo", "write `ammo_type`")
    elseif not types[thing.ammo:lower()] then
      warn(thing, ("no weapon shoots `%s`"):format(thing.ammo), "ammo", next(types)
        and spelling.repair(thing.ammo, spellings) or "give a weapon this `ammo_type`, and a `max_ammo_count`")
    elseif thing.reusable and thing.salvage_odds then
      warn(thing, "spent rounds cannot become a `reusable` bundle", "salvage_odds",
        "move `salvage_odds` to an item that stands for loose rounds")
    end
  end
end)

return bundles
