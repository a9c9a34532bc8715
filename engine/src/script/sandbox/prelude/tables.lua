-- The `table` library. Its loops in C are paid for beforehand, or written in Lua, whose instructions are counted.

---@type varn.Engine, varn.Checks
local engine, check = ...

local error, getmetatable, select, type = error, getmetatable, select, type
local concat, insert, move, pack, remove = table.concat, table.insert, table.move, table.pack, table.remove
local min, tointeger, ult = math.min, math.tointeger, math.ult

---@type table<string, any>
local tables = table

---Charges the budget for a loop in C, unless the loop is cheaper than the call to charge it.
---@param instructions number
local function charge(instructions)
  if instructions > 16 then engine.spend(instructions) end
end

---Only a table with no metatable is passed to C, where `__len` could give a length that was not charged for.
---@param t table
---@return boolean
local function is_plain(t) return getmetatable(t) == nil end

---@param t any
---@param name string
---@return integer
local function length_of(t, name)
  check.type(t, 1, name, "table")
  return tointeger(#t) or error("`" .. name .. "` was given a table whose length is not a whole number", 0)
end

function tables.pack(...) return engine.number(pack(...)) end

function tables.move(from, first, last, ...)
  first, last = check.integer(first, 2, "table.move"), check.integer(last, 3, "table.move")
  charge(last + 0.0 - first)
  return move(from, first, last, ...)
end

function tables.insert(t, ...)
  if select("#", ...) ~= 2 then return insert(t, ...) end
  local place, value = ...
  local beyond = length_of(t, "table.insert") + 1
  place = check.integer(place, 2, "table.insert")
  if not ult(place - 1, beyond) then error("table.insert was given a position out of bounds", 0) end
  if is_plain(t) then
    charge((beyond - place) / 8)
    return insert(t, place, value)
  end
  if place < beyond then
    for to = beyond, place + 1, -1 do t[to] = t[to - 1] end
  end
  t[place] = value
end

function tables.remove(t, place)
  if place == nil then return remove(t) end
  local length = length_of(t, "table.remove")
  place = check.integer(place, 2, "table.remove")
  if place ~= length and ult(length, place - 1) then error("table.remove was given a position out of bounds", 0) end
  if is_plain(t) then
    charge((length - place) / 8)
    return remove(t, place)
  end
  local removed = t[place]
  while place < length do
    t[place] = t[place + 1]
    place = place + 1
  end
  t[place] = nil
  return removed
end

function tables.concat(t, between, first, last)
  local length = length_of(t, "table.concat")
  between = check.string(between, 2, "table.concat", "")
  first, last = check.integer(first, 3, "table.concat", 1), check.integer(last, 4, "table.concat", length)
  charge(last + 0.0 - first)
  if is_plain(t) then return concat(t, between, first, last) end
  local copy = {}
  for place = first, last do
    local value = t[place]
    copy[place] = value
    if type(value) ~= "string" and type(value) ~= "number" then break end
  end
  return concat(copy, between, first, last)
end

---@param a any
---@param b any
---@return boolean
local function less(a, b) return a < b end

-- A stable merge sort. The stock one picks its pivots by the clock, so ties would vary.
function tables.sort(t, before)
  local length = length_of(t, "table.sort")
  if length < 2 then return end
  if before == nil then before = less end
  check.type(before, 2, "table.sort", "function")
  local from, to, width = {}, {}, 1
  for place = 1, length do from[place] = t[place] end
  while width < length do
    for start = 1, length, 2 * width do
      local left, right = start, start + width
      for place = start, min(start + 2 * width - 1, length) do
        local has_right = right < start + 2 * width and right <= length
        if left >= start + width or has_right and before(from[right], from[left]) then
          to[place], right = from[right], right + 1
        else
          to[place], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for place = 1, length do t[place] = from[place] end
end
