-- Monsters that stray from room to room, and ones that turn up by chance.

local support = require "varn.support"

local wander = {}

local PERCENTAGE = "a whole number from 0 to 100"

local tell, replace = support.wording("wander", { appears = "{A who} {who:appear/appears}." })
wander.message = replace

---Has a monster take a random open exit, `odds` (50) turns in a hundred, keeping to `rooms` if given.
---@param id string|varn.Monster
---@param options? { odds?: integer, rooms?: string[] }
function wander.roam(id, options)
  local who = support.record(id)
  local given = support.options("wander.roam", options, { odds = PERCENTAGE, rooms = "a list" })
  local rooms = support.records(given.rooms or {})
  support.expect_kind("wander.roam", "monster", { who })
  support.expect_kind("wander.roam", "room", rooms)

  on("turn", function()
    if not support.is_at_large(who) or roll "1d100" > (given.odds or 50) then return end
    -- One that has fled out of its rooms may go anywhere, or it could be stuck for good.
    local is_bound, directions = support.contains(rooms, who.room), {}
    for _, way in ipairs(support.open_ways(who.room)) do
      if not is_bound or support.contains(rooms, way.to) then directions[#directions + 1] = way.direction end
    end
    if #directions > 0 then game.act(who, "go", { direction = directions[math.random(#directions)] }) end
  end)
end

---@class varn.Encounters
---@field monsters string[] Templates, of which one is picked. Name one twice to double its chance.
---@field rooms? string[] Where it can happen. The default is anywhere.
---@field odds? integer The chance on each quiet turn (10).
---@field rest? integer The turns of peace after each encounter (10).
---@field limit? integer The most encounters in a game.
---@field when? fun(): any It happens only while this holds.
---@field text? string Said in place of the `appears` message.

local ENCOUNTERS = {
  monsters = "a list", rooms = "a list", odds = PERCENTAGE, rest = "a whole number from 0",
  limit = "a whole number from 1", when = "a function", text = "text",
}

---@type table<string, boolean>
local declared = {}

---Brings a new monster into the player's room now and then. The name keeps its count in saves.
---@param name string
---@param options varn.Encounters
function wander.encounters(name, options)
  support.expect("wander.encounters", "name", name, "text")
  local given = support.options("wander.encounters", options, ENCOUNTERS, { "monsters" })
  if declared[name] then support.fail("wander.encounters: the name %q is taken", name) end
  declared[name] = true
  local templates, rooms = support.records(given.monsters), support.records(given.rooms or {})
  support.expect_kind("wander.encounters", "monster", templates)
  support.expect_kind("wander.encounters", "room", rooms)

  on("turn", function(e)
    if given.rooms and not support.contains(rooms, player.room) then return end
    local past = support.recall("wander", name)
    local is_resting = past and e.number <= past.turn + (given.rest or 10)
    if #combat.enemies(player) > 0 then
      -- The peace is counted from the end of the fight.
      if past then past.turn = e.number end
      return
    end
    if is_resting or past and past.count >= (given.limit or math.huge) then return end
    if given.when and not given.when() or roll "1d100" > (given.odds or 10) then return end
    support.remember("wander", name, { turn = e.number, count = past and past.count + 1 or 1 })
    local who = game.create(templates[math.random(#templates)], player.room)
    if given.text then say(given.text, { who = who }) else tell("appears", { who = who }) end
  end)
end

return wander
