-- Monsters that walk a fixed round.

local support = require "varn.support"

local patrol = {}

---@type table<varn.Monster, boolean>
local walkers = {}

---The first step of the shortest open way between two rooms.
---@param from varn.Room
---@param to varn.Room
---@return string? direction
local function way_toward(from, to)
  local queue, first_step, at = { from }, { [from] = "" }, 1
  while queue[at] do
    local place = queue[at]
    for _, way in ipairs(support.open_ways(place)) do
      if not first_step[way.to] then
        first_step[way.to] = place == from and way.direction or first_step[place]
        if way.to == to then return first_step[to] end
        queue[#queue + 1] = way.to
      end
    end
    at = at + 1
  end
  return nil
end

---Has a monster visit the rooms in order and start over, moving one room each `every` (1) turns.
---@param id string|varn.Monster
---@param rooms string[]
---@param options? { every?: integer }
function patrol.route(id, rooms, options)
  local who = support.record(id)
  local every = support.options("patrol.route", options, { every = "a whole number from 1" }).every or 1
  if type(rooms) ~= "table" or #rooms < 2 then support.fail "patrol.route needs a list of two rooms or more" end
  if walkers[who] then support.fail("patrol.route: `%s` already has a route", who.id) end
  walkers[who] = true
  local stops = support.records(rooms)
  support.expect_kind("patrol.route", "monster", { who })
  support.expect_kind("patrol.route", "room", stops)

  on("turn", function(e)
    if e.number % every ~= 0 or support.recall("patrol_halted", who) or not support.is_at_large(who) then return end
    -- An edit may have shortened the route since this was stored.
    local goal = math.min(support.recall("patrol", who) or 1, #stops)
    if who.room == stops[goal] then
      goal = goal % #stops + 1
      support.remember("patrol", who, goal)
    end
    local direction = way_toward(who.room, stops[goal])
    if direction then game.act(who, "go", { direction = direction }) end
  end)
end

---@param caller string
---@param id string|varn.Monster
---@return varn.Monster
local function walker(caller, id)
  local who = support.record(id)
  if not walkers[who] then support.fail("%s: `%s` has no route; give it one with patrol.route", caller, who.id) end
  return who
end

---Keeps a monster where it is until `patrol.resume`.
---@param id string|varn.Monster
function patrol.halt(id)
  support.remember("patrol_halted", walker("patrol.halt", id), true)
end

---Sends a halted monster on its way again.
---@param id string|varn.Monster
function patrol.resume(id)
  support.remember("patrol_halted", walker("patrol.resume", id), nil)
end

return patrol
