-- Loot tables. Requiring this file declares the kind `loot`, and `drops` for monsters and containers.

local support = require "varn.support"
support.need_format_2 "varn.loot"

local loot = {}

local MOST_GOLD = 1000000000

---@param help string
local function entries(help)
  return { type = "id", kind = { "loot", "item" }, list = true, help = help }
end

fields "loot" {
  chance = { type = "percent", default = 100, help = "The chance that this row gives anything." },
  item = { type = "id", kind = "item", help = "It gives a copy of this." },
  gold = { type = "dice", help = "Coins for the player's purse." },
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

---Keeps gold in a room or a container, for `collect_gold`.
---@param gold integer
---@param place any
local function leave_gold(gold, place)
  if gold > 0 then support.remember("loot_gold", place, (support.recall("loot_gold", place) or 0) + gold) end
end

---Pays what was left in the player's room, or in an open container there.
local function collect_gold()
  for place, gold in pairs(state.varn_loot_gold or {}) do
    if place == player.room or place.kind ~= "room" and place.room == player.room and place.open ~= false then
      support.remember("loot_gold", place, nil)
      pay(gold)
    end
  end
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
  pay(haul.gold)
  return haul.items, haul.gold
end

for _, event in ipairs { "death", "member_death" } do
  on(event, function(e)
    local victim = e.victim --[[@as any]]
    if victim == player or not e.room then return end
    local haul = make(victim.drops, e.room)
    for _, thing in ipairs(haul.items) do
      thing.position = math.min(victim.position, e.room.length)
      if e.room == player.room then tell("drops", { who = victim, item = thing }) end
    end
    if event == "death" and victim.gold > 0 then
      haul.gold, victim.gold = haul.gold + victim.gold, 0
    end
    leave_gold(haul.gold, e.room)
    collect_gold()
  end)
end

---@param chest any
local function fill(chest)
  if chest.kind ~= "item" or #chest.drops == 0 or support.recall("loot_given", chest) then return end
  support.remember("loot_given", chest, true)
  leave_gold(make(chest.drops, chest).gold, chest)
end

-- It is filled on sight, since smashing it open raises no event. A script may open one that nobody has seen.
on("sight", function(e) fill(e.target) end)
on("before_open", function(e) fill(e.item) end)

for _, event in ipairs { "after_open", "enter", "turn" } do on(event, collect_gold) end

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
