-- Numbers tables, functions and coroutines as they are made, which gives them an order as keys.

local rawget, select, type = rawget, select, type

---Entry 1 is the last number given. The engine adds to it too.
---@type table<any, integer>
local serials = setmetatable({ 0 }, { __mode = "k" })

---@generic T
---@param object T
---@return T
local function number(object)
  local serial = serials[1] + 1
  serials[1], serials[object] = serial, serial
  return object
end

---Numbers what `function a.b.c() end` has just made, without running a metamethod.
---@param value any
---@param ... string
local function number_field(value, ...)
  for place = 1, select("#", ...) do
    if type(value) ~= "table" then return end
    value = rawget(value, (select(place, ...)))
  end
  if type(value) == "function" and not serials[value] then number(value) end
end

return serials, number, number_field
