-- Loot tables. Requiring this file declares the kind `loot`, and `drops` for monsters and containers.

local support = require "varn.support"
support.need_format_2 "varn.loot"

local loot = {}

local MOST_GOLD = 1000000000
-- The record that the engine makes all loose gold from.
local COINS = "coins@player"

---@param help string
local function entries(help)
  return { type = "id", kind = { "loot", "item" }, list = true, help = help }
end

fields "loot" {
  chance = { type = "percent", default = 100, help = "The chance that this row gives anything." },
  item = { type = "id", kind = "item", help = "It gives a copy of this." },
  gold = { type = "dice", help = "How many gold coins it gives." },
  all_of = entries "It gives each of these.",
  pick = entries "It gives one of these, by their weights.",
  weight = { type = "number", min = 0, default = 1, help = "Its share, when it is among another row's `pick`." },
  count = { type = "dice", default = 1, help = "How many times it gives all that." },
  once = { type = "boolean", help = "Whether it gives only once in a game." },
}
fields "monster" { drops = entries "The loot that it, or each of its group, leaves when it dies." }
fields "item" { drops = entries "The loot that is in this container when it is found." }

local tell, replace = support.wording("loot", {
  drops = "{Who} {who:leave/leaves} {item} behind.",
  gold = "You find {gold} gold.",
})
loot.message = replace

---@class varn.Haul
---@field items any[]
---@field gold integer

---@param entry any
---@return boolean
local function is_spent(entry)
  return entry.once and support.recall("loot_given", entry) or false
end

---One of `choices`, by weight. An item that is named directly has a weight of 1.
---@param choices any[]
---@return any
local function pick(choices)
  local total, chosen, limits = 0, nil, {}
  for place, entry in ipairs(choices) do
    total = total + (entry.kind ~= "loot" and 1 or is_spent(entry) and 0 or entry.weight)
    limits[place] = total
  end
  local point = total > 0 and math.random() * total or 0
  for place, entry in ipairs(choices) do
    if not chosen and point < limits[place] then chosen = entry end
  end
  return chosen
end

---Adds what an entry gives to `haul`, as the items to copy.
---@param entry any
---@param haul varn.Haul
---@param open table<any, boolean?> the rows that are being rolled
local function gather(entry, haul, open)
  if entry.kind ~= "loot" then
    haul.items[#haul.items + 1] = entry
    return
  end
  if open[entry] then
    support.fail("the loot `%s` leads back to itself; take it out of `all_of` or `pick`", entry.id)
  end
  if is_spent(entry) or not support.chance(entry.chance) then return end
  if entry.once then support.remember("loot_given", entry, true) end
  open[entry] = true
  for _ = 1, roll(entry.count) do
    if entry.item then gather(entry.item, haul, open) end
    if entry.gold then haul.gold = haul.gold + math.max(0, roll(entry.gold)) end
    for _, part in ipairs(entry.all_of) do gather(part, haul, open) end
    local chosen = pick(entry.pick)
    if chosen then gather(chosen, haul, open) end
  end
  open[entry] = nil
end

---@param list any[]
---@param place any
---@return varn.Haul haul with the items that were made
local function make(list, place)
  local haul = { items = {}, gold = 0 }
  for _, entry in ipairs(list) do gather(entry, haul, {}) end
  for index, template in ipairs(haul.items) do haul.items[index] = game.create(template, place) end
  return haul
end

---@param gold integer
local function pay(gold)
  if gold == 0 then return end
  player.gold = math.min(MOST_GOLD, player.gold + gold)
  tell("gold", { gold = gold })
end

---Puts gold in a room or a container, as the coins that a dropped purse leaves.
---@param gold integer
---@param place any
---@return any coins
local function make_coins(gold, place)
  local coins = game.create(COINS, place) --[[@as any]]
  coins.quantity = math.min(MOST_GOLD, gold)
  return coins
end

---Rolls a row of loot. Its items are put in `place`, by default the player's room, and its gold goes to the player.
---@param id any a row's id or handle
---@param place? any a room, a container or a creature
---@return varn.Item[] items
---@return integer gold
function loot.give(id, place)
  local row = support.record(id)
  if row.kind ~= "loot" then support.fail("loot.give: `%s` is not a row of loot; name a [loot.ID]", row.id) end
  local haul = make({ row }, place and support.record(place) or player.room)
  local items = {}
  for _, thing in ipairs(haul.items) do
    if thing.money and thing.value > 0 and thing.location == player then
      haul.gold = haul.gold + thing.value * thing.quantity
      game.remove(thing)
    else
      items[#items + 1] = thing
    end
  end
  pay(haul.gold)
  return items, haul.gold
end

for _, event in ipairs { "death", "member_death" } do
  on(event, function(e)
    local victim = e.victim --[[@as any]]
    if victim == player or not e.room then return end
    local haul = make(victim.drops, e.room)
    if event == "death" then
      -- Its purse is about to fall, and one heap is less to pick up than two.
      victim.gold = math.min(MOST_GOLD, victim.gold + haul.gold)
    elseif haul.gold > 0 then
      haul.items[#haul.items + 1] = make_coins(haul.gold, e.room)
    end
    for _, thing in ipairs(haul.items) do
      thing.position = math.min(victim.position, e.room.length)
      if e.room == player.room then tell("drops", { who = victim, item = thing }) end
    end
  end)
end

---@param chest any
local function fill(chest)
  if chest.kind ~= "item" or #chest.drops == 0 or support.recall("loot_given", chest) then return end
  support.remember("loot_given", chest, true)
  local gold = make(chest.drops, chest).gold
  if gold > 0 then make_coins(gold, chest) end
end

-- It is filled on sight, since smashing it open raises no event. A script may open one that nobody has seen.
on("sight", function(e) fill(e.target) end)
on("before_open", function(e) fill(e.item) end)

---@param row any
---@param goal any
---@param seen table<any, boolean>
---@return string? field the first step of a way from `row` to `goal`
local function way_to(row, goal, seen)
  if row.kind ~= "loot" or seen[row] then return nil end
  seen[row] = true
  for _, field in ipairs { "all_of", "pick" } do
    for _, part in ipairs(row[field]) do
      if part == goal or way_to(part, goal, seen) then return field end
    end
  end
  return nil
end

lint("bad-loot", "loot", function(row)
  local field = way_to(row, row, {})
  if not field then return nil end
  return ("`%s` leads back to itself"):format(row.id), field, "take one of the rows on the way out of its list"
end)

lint("bad-loot", "item", function(chest)
  if #chest.drops == 0 or support.list(chest.container)[1] then return nil end
  return ("`%s` is not a container, so it cannot hold its loot"):format(chest.id), "drops", 'give it container = "in"'
end)

return loot
