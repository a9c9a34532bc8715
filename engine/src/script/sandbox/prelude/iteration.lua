-- `pairs` and `next`, in an order that is the same on every run.

---@type varn.Engine, varn.Checks
local engine, check = ...

local getmetatable, next, rawequal, rawget = getmetatable, next, rawequal, rawget
local proxies, walks = engine.proxies, engine.walks

---@type table<string, any>
local globals = _G

---A pass over the keys that a table had when it began. It saves sorting them at every step.
---@class varn.Walk
---@field keys any[]
---@field place integer The index in `keys` of the key that was returned last.

---@param t table
---@param after any
---@return varn.Walk
local function new_walk(t, after)
  local keys, place = engine.sorted_keys(t, after)
  return { keys = keys, place = place }
end

---@param walk varn.Walk
---@param t table
---@return any key, any value
local function step(walk, t)
  local keys = walk.keys
  for place = walk.place + 1, #keys do
    local key = keys[place]
    local value = rawget(t, key)
    if proxies[t] then value = t[key] end
    if value ~= nil then
      walk.place = place
      return key, value
    end
  end
  return nil
end

local function ordered_next(t, key)
  check.type(t, 1, "next", "table")
  if proxies[t] then
    local is_known, found, value = engine.next_in_proxy(t, key)
    if is_known then
      walks[t] = nil
      if found == nil then return nil end
      return found, value
    end
  elseif key == nil and next(t) == nil then
    return nil
  end
  local walk = walks[t]
  if key == nil or not walk or not rawequal(walk.keys[walk.place], key) then
    walk = new_walk(t, key)
    walks[t] = walk
  end
  return step(walk, t)
end
globals.next = ordered_next

function globals.pairs(t)
  if getmetatable(t) ~= nil and not proxies[t] then
    local own = engine.metafield(t, "__pairs")
    if own ~= nil then
      local iterator, state, first = own(t)
      return iterator, state, first
    end
  end
  check.type(t, 1, "pairs", "table")
  -- Each loop has a walk of its own, so that loops over one table do not disturb each other.
  local walk
  local function iterator(given, key)
    if not rawequal(given, t) then return ordered_next(given, key) end
    if key == nil or not walk or not rawequal(walk.keys[walk.place], key) then walk = new_walk(t, key) end
    return step(walk, t)
  end
  return iterator, t, nil
end
