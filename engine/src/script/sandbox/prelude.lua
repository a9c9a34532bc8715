-- Runs before any author's script, and replaces the stock functions that could hang or vary.
-- Loops are written in Lua where they can be, because Lua's instructions are counted and C's are not.

---@class varn.Engine
---@field metatables table<table, boolean>
---@field search fun(subject: string, pattern: string, from: integer, mode: string, not_ending_at?: integer): any, any
---@field sorted_keys fun(t: table): any[]
---@field spend fun(instructions: number)
---@field caught fun(problem: any): any
---@field is_proxy fun(t: table): boolean
---@field random fun(least?: integer, most?: integer): number
local engine = ...

local error, getmetatable, rawequal, rawget, select, type = error, getmetatable, rawequal, rawget, select, type
local stock_next, stock_pcall, stock_tostring = next, pcall, tostring
local concat, pack, unpack, sub, max = table.concat, table.pack, table.unpack, string.sub, math.max
local search, spend = engine.search, engine.spend

---@type table<string, any>
local globals, strings, tables, coroutines, maths = _G, string, table, coroutine, math

for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "warn" } do
  globals[name] = nil
end
strings.dump = nil
maths.random = engine.random
maths.randomseed = function() error("the game's seed sets the dice: use `varn play --seed`", 0) end

---@param value any
---@param wanted string
---@param name string
local function expect(value, wanted, name)
  if type(value) ~= wanted then error(name .. " needs a " .. wanted .. ", but got " .. type(value), 0) end
end

---@param value any
---@param name string
---@return any
local function metafield(value, name)
  local meta = getmetatable(value)
  return type(meta) == "table" and rawget(meta, name) or nil
end

-- Errors: a limit passes through everything that catches them.

---@param ok boolean
---@return boolean, any ...
local function screened(ok, ...)
  if ok then return true, ... end
  return false, engine.caught((...))
end

local function safe_pcall(...) return screened(stock_pcall(...)) end
globals.pcall = safe_pcall

---@param handler function
---@param ok boolean
local function handled(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, safe_pcall(handler, ...)))
end

-- The handler runs after the stack has unwound. Lua would run it with the instruction count off.
function globals.xpcall(body, handler, ...) return handled(handler, safe_pcall(body, ...)) end

---@param ok boolean
local function raised(ok, ...)
  if ok then return ... end
  error((...), 0)
end

local create, resume, close = coroutine.create, coroutine.resume, coroutine.close

-- Without the inner pcall, a coroutine that a limit stops would run its __close handlers uncounted.
function coroutines.create(body)
  expect(body, "function", "a coroutine")
  spend(1000)
  return create(function(...) return raised(stock_pcall(body, ...)) end)
end

function coroutines.resume(...) return screened(resume(...)) end

function coroutines.close(...) return screened(close(...)) end

function coroutines.wrap(body)
  local thread = coroutines.create(body)
  return function(...) return raised(resume(thread, ...)) end
end

-- Tables: a fixed order, no finalisers, and no way round a proxy.

local stock_setmetatable, stock_rawset = setmetatable, rawset
local metatables = stock_setmetatable(engine.metatables, { __mode = "k" })
metatables[getmetatable ""] = true

function globals.setmetatable(t, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("__gc and __mode are not available, since a game must not depend on when memory is freed", 0)
  end
  if type(meta) == "table" then metatables[meta] = true end
  return stock_setmetatable(t, meta)
end

function globals.rawset(t, key, value)
  expect(t, "table", "rawset")
  if not engine.is_proxy(t) then return stock_rawset(t, key, value) end
  t[key] = value
  return t
end

---@param t table
---@return fun(): any, any
local function walk(t)
  local keys, place, is_proxy = engine.sorted_keys(t), 0, engine.is_proxy(t)
  return function()
    while place < #keys do
      place = place + 1
      local key = keys[place]
      local value = rawget(t, key)
      if is_proxy then value = t[key] end
      if value ~= nil then return key, value end
    end
    return nil
  end
end

function globals.pairs(t)
  local own = metafield(t, "__pairs")
  if own then return own(t) end
  expect(t, "table", "pairs")
  return walk(t), t, nil
end

-- The walks that `next` has under way, so that a loop over it does not sort for every step.
local walks = stock_setmetatable({}, { __mode = "k" })

function globals.next(t, key)
  expect(t, "table", "next")
  if key == nil and not engine.is_proxy(t) and stock_next(t) == nil then return nil end
  local under_way = walks[t]
  if key == nil or not under_way or not rawequal(under_way.last, key) then
    local keys = engine.sorted_keys(t)
    under_way = { step = walk(t) }
    for place = 1, key == nil and 0 or #keys + 1 do
      if place > #keys then error("next was given a key that is not in the table", 0) end
      if rawequal(under_way.step(), key) then break end
    end
    walks[t] = under_way
  end
  local found, value = under_way.step()
  under_way.last = found
  if found == nil then return nil end
  return found, value
end

local insert, remove, move = table.insert, table.remove, table.move

-- These loop in C, over a length that a metamethod can invent and then change.
---@param t any
---@return boolean
local function is_plain(t) return getmetatable(t) == nil end

function tables.move(from, first, last, ...)
  spend(last + 0.0 - first)
  return move(from, first, last, ...)
end

function tables.insert(t, ...)
  expect(t, "table", "table.insert")
  if select("#", ...) ~= 2 or is_plain(t) then
    if select("#", ...) == 2 then spend(#t / 8) end
    return insert(t, ...)
  end
  local place, value = ...
  local length = #t
  if place < 1 or place > length + 1 then error("table.insert was given a position out of bounds", 0) end
  tables.move(t, place, length, place + 1)
  t[place] = value
end

function tables.remove(t, place)
  expect(t, "table", "table.remove")
  if place == nil then return remove(t) end
  local length = #t
  if is_plain(t) then
    spend(length / 8)
    return remove(t, place)
  end
  if place ~= length and (place < 1 or place > length + 1) then
    error("table.remove was given a position out of bounds", 0)
  end
  local removed = t[place]
  tables.move(t, place + 1, length, place)
  t[max(place, length)] = nil
  return removed
end

function tables.concat(t, between, first, last)
  expect(t, "table", "table.concat")
  first, last = first or 1, last or #t
  spend(last + 0.0 - first)
  return concat(t, between, first, last)
end

---@param a any
---@param b any
---@return boolean
local function less(a, b) return a < b end

-- A stable merge sort. The stock one picks its pivots by the clock, so ties would vary.
function tables.sort(t, before)
  expect(t, "table", "table.sort")
  before = before or less
  local length, from, to, width = #t, {}, {}, 1
  for place = 1, length do from[place] = t[place] end
  while width < length do
    for start = 1, length, 2 * width do
      local left, right = start, start + width
      for place = start, math.min(start + 2 * width - 1, length) do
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

-- Text: no addresses, and no unbounded work.

local has_address = { table = true, ["function"] = true, thread = true, userdata = true }

---@param value any
---@return string
local function safe_tostring(value)
  local text = stock_tostring(value)
  if has_address[type(value)] and search(text, ": 0?x?%x%x%x%x%x%x+$", 1, "free") then return type(value) end
  return text
end
globals.tostring = safe_tostring

local format, rep = string.format, string.rep

function strings.format(template, ...)
  local values = pack(...)
  for place = 1, values.n do
    if has_address[type(values[place])] then values[place] = safe_tostring(values[place]) end
  end
  for letter in strings.gmatch(template, "%%[-+ #%d.]*(.)") do
    if letter == "p" then error("%p is not available, since addresses differ from run to run", 0) end
  end
  return format(template, unpack(values, 1, values.n))
end

function strings.rep(text, count, between)
  spend(count * (1 + (#stock_tostring(text) + #stock_tostring(between or "")) / 64))
  return rep(text, count, between)
end

---@param subject string
---@param from integer?
---@return integer
local function start_of(subject, from)
  from = from or 1
  return from > 0 and from or from == 0 and 1 or max(#subject + from + 1, 1)
end

---@param subject any
---@param pattern any
---@return string subject, string pattern, string mode
local function prepared(subject, pattern)
  if type(subject) == "number" then subject = stock_tostring(subject) end
  if type(pattern) == "number" then pattern = stock_tostring(pattern) end
  expect(subject, "string", "a string search")
  expect(pattern, "string", "a string search")
  if sub(pattern, 1, 1) == "^" then return subject, sub(pattern, 2), "anchored" end
  return subject, pattern, "free"
end

---@param subject string
---@param first integer?
---@param last integer?
local function captures(subject, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(subject, first, last) end
  return ...
end

---@param first integer?
local function found_or_nil(first, ...)
  if first then return first, ... end
  return nil
end

---@param wanted any
function strings.find(text, wanted, from, plain)
  local subject, pattern, mode = prepared(text, wanted)
  return found_or_nil(search(subject, plain and wanted or pattern, start_of(subject, from), plain and "plain" or mode))
end

function strings.match(text, wanted, from)
  local subject, pattern, mode = prepared(text, wanted)
  return captures(subject, search(subject, pattern, start_of(subject, from), mode))
end

---@param pattern any
function strings.gmatch(text, pattern, from)
  local subject = prepared(text, pattern)
  local at, ended = start_of(subject, from), nil
  local function advanced(first, last, ...)
    at, ended = first and last + 1 or #subject + 2, last
    return captures(subject, first, last, ...)
  end
  return function() return advanced(search(subject, pattern, at, "free", ended)) end
end

---@param template string
---@param whole string
---@return string
local function expanded(template, whole, ...)
  local parts, at = {}, 1
  while true do
    local mark = search(template, "%", at, "plain")
    parts[#parts + 1] = sub(template, at, mark and mark - 1)
    if not mark then return concat(parts) end
    local letter = sub(template, mark + 1, mark + 1)
    local number = tonumber(letter)
    local part = letter == "%" and "%" or number == 0 and whole or number and (select(number, ...))
    if not part then error("%" .. letter .. " means nothing in this replacement", 0) end
    parts[#parts + 1], at = part, mark + 2
  end
end

---@param with string|number|table|function
---@param whole string
---@return string|number
local function replacement(with, whole, ...)
  local value
  if type(with) == "function" then
    value = with(...)
  elseif type(with) == "table" then
    value = with[(...)]
  else
    return expanded(stock_tostring(with), whole, ...)
  end
  if value and type(value) ~= "number" then expect(value, "string", "a replacement") end
  return value or whole
end

---@param with any
function strings.gsub(text, wanted, with, most)
  local subject, pattern, mode = prepared(text, wanted)
  if with == nil or type(with) == "boolean" then expect(with, "string", "a replacement") end
  local parts, at, ended, count = {}, 1, nil, 0
  while count < (most or math.huge) and not (mode == "anchored" and count > 0) do
    local found = pack(search(subject, pattern, at, mode, ended))
    local first, last = found[1], found[2]
    if not first then break end
    parts[#parts + 1] = sub(subject, at, first - 1)
    parts[#parts + 1] = replacement(with, sub(subject, first, last), captures(subject, unpack(found, 1, found.n)))
    at, ended, count = last + 1, last, count + 1
  end
  parts[#parts + 1] = sub(subject, at)
  return concat(parts), count
end
