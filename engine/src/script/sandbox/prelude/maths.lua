-- Replaces the functions of `math` whose last digit depends on the machine.

---@type varn.Engine, varn.Checks
local engine, check = ...

local ipairs, tonumber = ipairs, tonumber
local rounded = engine.maths

---@type table<string, any>
local maths = math

---@param value any
---@param position integer
---@param name string
---@return number
local function number(value, position, name)
  local converted = value and tonumber(value)
  if not converted then check.fail(value, position, "math." .. name, "a number") end
  return converted --[[@as number]]
end

-- Some of these exist only if Lua was built to be compatible with 5.3.
for _, name in ipairs { "acos", "asin", "cos", "cosh", "exp", "log10", "sin", "sinh", "tan", "tanh" } do
  local own = rounded[name]
  maths[name] = maths[name] and function(x) return own(number(x, 1, name)) end
end

maths.pow = maths.pow and function(x, y) return rounded.pow(number(x, 1, "pow"), number(y, 2, "pow")) end

function maths.atan(y, x)
  return rounded.atan2(number(y, 1, "atan"), x == nil and 1 or number(x, 2, "atan"))
end

maths.atan2 = maths.atan2 and maths.atan

function maths.log(x, base)
  x, base = number(x, 1, "log"), base ~= nil and number(base, 2, "log")
  if not base then return rounded.log(x) end
  if base == 2 then return rounded.log2(x) end
  if base == 10 then return rounded.log10(x) end
  return rounded.log(x) / rounded.log(base)
end
