-- The argument checks that the prelude shares. They accept and convert what stock Lua's do.

local error, tointeger, tostring, type = error, math.tointeger, tostring, type

---@class varn.Checks
local check = {}

---@param value any
---@param position integer
---@param name string
---@param wanted string
function check.fail(value, position, name, wanted)
  local found = (value == nil or type(value) == "number") and tostring(value) or "a " .. type(value)
  error("argument " .. position .. " of `" .. name .. "` must be " .. wanted .. ", but it is " .. found, 0)
end

---@param value any
---@param position integer
---@param name string
---@param wanted string A name that `type` gives.
function check.type(value, position, name, wanted)
  if type(value) ~= wanted then check.fail(value, position, name, "a " .. wanted) end
end

---Fails if there are too few arguments. As in stock Lua, an explicit nil counts as one.
---@param count integer
---@param least integer
---@param name string
function check.count(count, least, name)
  if count < least then error("`" .. name .. "` is missing argument " .. count + 1, 0) end
end

---@param value any
---@param position integer
---@param name string
---@param default integer? What nil stands for. Without it, nil is an error.
---@return integer
function check.integer(value, position, name, default)
  if value == nil and default then return default end
  local integer = tointeger(value)
  if not integer then check.fail(value, position, name, "a whole number") end
  return integer --[[@as integer]]
end

---@param value any
---@param position integer
---@param name string
---@param default string? What nil stands for. Without it, nil is an error.
---@return string
function check.string(value, position, name, default)
  if type(value) == "string" then return value end
  if value == nil and default then return default end
  if type(value) ~= "number" then check.fail(value, position, name, "a string") end
  return tostring(value)
end

return check
