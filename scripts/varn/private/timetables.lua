-- The time of day, and which entry of a timetable is in force.

local support = require "varn.support"

local timetables = {}

---@class varn.TimetableEntry
---@field from integer|string A turn, or a time of day such as "18:30".
---@field room string|varn.Room
---@field says? varn.Speech Shown on arrival, if the player is there.
---@field run? fun(who: varn.Monster) Called on arrival, wherever the player is.

---@class varn.Timetable
---@field entries varn.TimetableEntry[]
---@field times integer[] When each entry begins, in turns or in minutes, rising.
---@field is_by_clock boolean
---@field period? integer

local DAY = 24 * 60
local ENTRY = { from = "a turn or a time", room = "an id", says = "text or a function", run = "a function" }

local clock = { starts = 9 * 60, minutes = 1, is_set = false }

---@param caller string
---@param text string
---@return integer minutes since midnight
local function read_time(caller, text)
  local hours, minutes = text:match "^(%d%d?):([0-5]%d)$"
  if not hours or tonumber(hours) > 23 then
    support.fail('%s: %q is not a time of day; write one from "0:00" to "23:59"', caller, text)
  end
  return tonumber(hours) * 60 + tonumber(minutes) --[[@as integer]]
end

---@return integer minutes since the midnight before the game began
local function minutes_now()
  return clock.starts + game.turn() * clock.minutes
end

---@param options { starts?: string, minutes?: integer }
function timetables.set_clock(options)
  local given = support.options("patrol.clock", options, { starts = "text", minutes = "a whole number from 1" })
  if clock.is_set then support.fail "patrol.clock: the clock is already set; keep one call" end
  clock.starts = given.starts and read_time("patrol.clock", given.starts) or clock.starts
  clock.minutes, clock.is_set = given.minutes or clock.minutes, true
end

---@return string time
---@return integer day
function timetables.time()
  local now = minutes_now()
  return ("%02d:%02d"):format(now % DAY // 60, now % 60), now // DAY + 1
end

---@param entries varn.TimetableEntry[]
---@param is_by_clock boolean
---@return integer[]
local function read_times(entries, is_by_clock)
  local times = {}
  for place, entry in ipairs(entries) do
    if (type(entry.from) == "string") ~= is_by_clock then
      support.fail "patrol.timetable: turns and times of day are mixed; use one or the other for every `from`"
    end
    local time, previous = entry.from, times[place - 1] or -1
    if type(time) == "string" then
      time = read_time("patrol.timetable", entry.from --[[@as string]])
      -- A timetable may run on past midnight.
      if time < previous then time = time + DAY end
    end
    if time <= previous or is_by_clock and time - (times[1] or time) >= DAY then
      support.fail("patrol.timetable: the entry from %s is out of order; list them from first to last", entry.from)
    end
    times[place] = time
  end
  return times
end

---Checks an author's entries.
---@param entries varn.TimetableEntry[]
---@param repeats? boolean|integer
---@return varn.Timetable
function timetables.read(entries, repeats)
  support.expect("patrol.timetable", "entries", entries, "a list")
  for _, entry in ipairs(entries) do support.options("a timetable's entry", entry, ENTRY, { "from", "room" }) end
  local is_by_clock = type(entries[1].from) == "string"
  local times = read_times(entries, is_by_clock)
  local period = math.type(repeats) == "integer" and repeats or nil --[[@as integer?]]
  if is_by_clock and period then
    support.fail "patrol.timetable: times of day repeat daily; remove `repeats`, or set it to false"
  elseif not is_by_clock and (repeats == true or period and period <= times[#times] - times[1]) then
    support.fail("patrol.timetable: `repeats` should be the turns in one round, here %d or more",
      times[#times] - times[1] + 1)
  end
  if is_by_clock and repeats ~= false then period = DAY end
  return { entries = entries, times = times, is_by_clock = is_by_clock, period = period }
end

---The entry in force, and when it came into force, which tells one day's from the next.
---@param timetable varn.Timetable
---@return varn.TimetableEntry?
---@return integer? since
function timetables.current(timetable)
  local times, period = timetable.times, timetable.period
  local now, offset = timetable.is_by_clock and minutes_now() or game.turn(), 0
  if period and (timetable.is_by_clock or now >= times[1]) then
    offset = (now - times[1]) // period * period
  elseif timetable.is_by_clock and times[#times] < clock.starts then
    -- In a game that starts at 22:00, "1:00" is still to come.
    offset = DAY
  end
  for place = #times, 1, -1 do
    if times[place] + offset <= now then return timetable.entries[place], times[place] + offset end
  end
  return nil, nil
end

return timetables
