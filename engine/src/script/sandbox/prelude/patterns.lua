-- `find`, `match`, `gmatch` and `gsub`, over a matcher whose steps are counted.

---@type varn.Engine, varn.Checks
local engine, check = ...

local error, select, tonumber, type = error, select, tonumber, type
local find, sub, max = string.find, string.sub, math.max
local concat, pack, unpack = table.concat, table.pack, table.unpack
local search = engine.search

---@type table<string, any>
local strings = string

---@param name string
---@param subject any
---@param pattern any
---@param from any
---@return string subject, string pattern, integer from
local function search_arguments(name, subject, pattern, from)
  subject, pattern = check.string(subject, 1, name), check.string(pattern, 2, name)
  from = check.integer(from, 3, name, 1)
  return subject, pattern, from < 0 and max(#subject + from + 1, 1) or max(from, 1)
end

---@param pattern string
---@return string pattern, string mode
local function split_anchor(pattern)
  if sub(pattern, 1, 1) == "^" then return sub(pattern, 2), "anchored" end
  return pattern, "free"
end

---@param subject string
---@param first integer?
---@param last integer?
---@return any ...
local function captures(subject, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(subject, first, last) end
  return ...
end

---@param first integer?
---@return any ...
local function found_or_nil(first, ...)
  if first then return first, ... end
  return nil
end

function strings.find(text, wanted, start, plain)
  local subject, pattern, from = search_arguments("string.find", text, wanted, start)
  local mode = "plain"
  if not plain and find(pattern, "[%^$*+?.([%%%-]") then pattern, mode = split_anchor(pattern) end
  return found_or_nil(search(subject, pattern, from, mode))
end

function strings.match(text, wanted, start)
  local subject, anchored, from = search_arguments("string.match", text, wanted, start)
  local pattern, mode = split_anchor(anchored)
  return captures(subject, search(subject, pattern, from, mode))
end

function strings.gmatch(text, wanted, start)
  local subject, pattern, from = search_arguments("string.gmatch", text, wanted, start)
  local ended
  local function advance(first, last, ...)
    if not first then return end
    from, ended = last + 1, last
    return captures(subject, first, last, ...)
  end
  return engine.number(function() return advance(search(subject, pattern, from, "free", ended)) end)
end

---@param template string
---@param whole string
---@return string
local function expand(template, whole, ...)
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

---@param with any
---@param whole string
---@return string|number
local function replacement(with, whole, ...)
  if type(with) == "string" then return expand(with, whole, ...) end
  local value
  if type(with) == "function" then value = with(...) else value = with[(...)] end
  if value and type(value) ~= "string" and type(value) ~= "number" then
    error("a replacement in `string.gsub` must be a string, but it is a " .. type(value), 0)
  end
  return value or whole
end

function strings.gsub(text, wanted, with, most)
  local subject, anchored = search_arguments("string.gsub", text, wanted)
  local pattern, mode = split_anchor(anchored)
  if type(with) ~= "function" and type(with) ~= "table" then with = check.string(with, 3, "string.gsub") end
  most = check.integer(most, 4, "string.gsub", #subject + 1)
  local parts, at, ended, count = {}, 1, nil, 0
  while count < most and not (mode == "anchored" and count > 0) do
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
