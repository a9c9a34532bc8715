-- `tostring` and parts of `string`, changed to show no addresses, do no unbounded work, and be the same everywhere.

---@type varn.Engine, varn.Checks
local engine, check = ...

local error, getmetatable, ipairs, select, tostring, type = error, getmetatable, ipairs, select, tostring, type
local gsub = string.gsub
local format, gmatch, rep, pack, unpack = string.format, string.gmatch, string.rep, table.pack, table.unpack

---@type table<string, any>
local globals, strings = _G, string

-- Handles and events, the only userdata, have their own `__tostring`.
local has_address = { table = true, ["function"] = true, thread = true }

---@param value any
---@return string
local function without_address(value)
  if not has_address[type(value)] then return tostring(value) end
  if getmetatable(value) == nil then return type(value) end
  if engine.metafield(value, "__tostring") ~= nil then return tostring(value) end
  local name = engine.metafield(value, "__name")
  return type(name) == "string" and name or type(value)
end

function globals.tostring(...)
  check.count(select("#", ...), 1, "tostring")
  return without_address((...))
end

function strings.format(template, ...)
  template = check.string(template, 1, "string.format")
  local values, place = pack(...), 0
  -- This pattern never backtracks, so the stock matcher is safe with it.
  for letter in gmatch(template, "%%[-+ #%d.]*(.?)") do
    if letter == "p" then error("%p is not available, since addresses differ from run to run", 0) end
    if letter ~= "%" then place = place + 1 end
    if letter == "s" and has_address[type(values[place])] then values[place] = without_address(values[place]) end
  end
  return format(template, unpack(values, 1, values.n))
end

function strings.rep(text, count, between)
  text, count = check.string(text, 1, "string.rep"), check.integer(count, 2, "string.rep")
  between = check.string(between, 3, "string.rep", "")
  engine.spend(count * (1 + (#text + #between) / 64))
  return rep(text, count, between)
end

-- The options whose size is the machine's own, each as a 64-bit Linux has it.
local FIXED_SIZES = { l = "i8", L = "I8", T = "I8", s = "s8", ["!"] = "!8" }

for _, name in ipairs { "pack", "packsize", "unpack" } do
  local stock = strings[name]
  strings[name] = function(layout, ...)
    return stock(gsub(check.string(layout, 1, "string." .. name), "[lLTs!]%d*", FIXED_SIZES), ...)
  end
end
