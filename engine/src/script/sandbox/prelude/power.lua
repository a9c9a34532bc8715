-- Lua's own `^` calls the C library, whose last digit depends on the machine. So `a ^ b` is compiled as
-- `a ^ power ^ b`, with the table that this returns. That binds to the right, and nothing runs between its two steps.

---@type fun(base: number, exponent: number): number
local pow = ...

local error, setmetatable, tonumber, type = error, setmetatable, tonumber, type

---@param value any
---@return number
local function operand(value)
  return value and tonumber(value) or error("attempt to perform arithmetic on a " .. type(value) .. " value", 0)
end

local exponent = 0

local second_step = setmetatable({}, { __pow = function(base) return pow(operand(base), exponent) end })

return setmetatable({}, {
  __pow = function(_, value)
    exponent = operand(value)
    return second_step
  end,
})
