-- Monsters that walk a fixed round, or keep to a timetable.

local support = require "varn.support"
local timetables = require "varn.private.timetables"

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

---@param who varn.Monster
---@param goal varn.Room
local function step_toward(who, goal)
  local direction = way_toward(who.room, goal)
  if direction then game.act(who, "go", { direction = direction }) end
end

---@param who varn.Monster
---@return boolean
local function is_free_to_walk(who)
  return not support.recall("patrol_halted", who) and support.is_at_large(who)
end

---@param caller string
---@param who varn.Monster
---@param stops varn.Room[]
local function add_walker(caller, who, stops)
  if walkers[who] then support.fail("%s: `%s` already has a route or a timetable; keep one", caller, who.id) end
  walkers[who] = true
  support.expect_kind(caller, "monster", { who })
  support.expect_kind(caller, "room", stops)
end

---Has a monster visit the rooms in order and start over, moving one room each `every` (1) turns.
---@param id string|varn.Monster
---@param rooms string[]
---@param options? { every?: integer }
function patrol.route(id, rooms, options)
  local who = support.record(id)
  local every = support.options("patrol.route", options, { every = "a whole number from 1" }).every or 1
  if type(rooms) ~= "table" or #rooms < 2 then support.fail "patrol.route needs a list of two rooms or more" end
  local stops = support.records(rooms)
  add_walker("patrol.route", who, stops)

  on("turn", function(e)
    if e.number % every ~= 0 or not is_free_to_walk(who) then return end
    -- An edit may have shortened the route since this was stored.
    local goal = math.min(support.recall("patrol", who) or 1, #stops)
    if who.room == stops[goal] then
      goal = goal % #stops + 1
      support.remember("patrol", who, goal)
    end
    step_toward(who, stops[goal])
  end)
end

---Has a monster walk to each entry's room once its turn or its time of day has come.
---@param id string|varn.Monster
---@param entries varn.TimetableEntry[]
---@param options? { every?: integer, repeats?: boolean|integer }
function patrol.timetable(id, entries, options)
  support.need_format_2 "patrol.timetable"
  local who = support.record(id)
  local given = support.options("patrol.timetable", options, {
    every = "a whole number from 1", repeats = "true, false or a number of turns",
  })
  local timetable, stops = timetables.read(entries, given.repeats), {}
  for place, entry in ipairs(entries) do stops[place] = support.record(entry.room) end
  add_walker("patrol.timetable", who, stops)

  on("turn", function(e)
    local entry, since = timetables.current(timetable)
    if not entry or not is_free_to_walk(who) then return end
    local goal = support.record(entry.room)
    if who.room ~= goal and e.number % (given.every or 1) == 0 then step_toward(who, goal) end
    if who.room ~= goal or support.recall("patrol_arrived", who) == since then return end
    support.remember("patrol_arrived", who, since)
    if goal == player.room then support.speak(entry.says, who) end
    if entry.run then entry.run(who) end
  end)
end

---Sets the time of day at which the game `starts` ("9:00"), and the `minutes` (1) that a turn takes.
---@param options { starts?: string, minutes?: integer }
function patrol.clock(options)
  support.need_format_2 "patrol.clock"
  timetables.set_clock(options)
end

---The time of day, such as "09:05", and the day, from 1.
---@return string time
---@return integer day
function patrol.time()
  return timetables.time()
end

---@param caller string
---@param id string|varn.Monster
---@return varn.Monster
local function walker(caller, id)
  local who = support.record(id)
  if not walkers[who] then
    support.fail("%s: `%s` has no route; give it one with patrol.route or patrol.timetable", caller, who.id)
  end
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
