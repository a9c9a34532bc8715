-- Seeded cases that run both in the sandbox and in stock Lua. Each gives a line that says what happened.
-- They stay clear of the differences that the manual lists.

local cases = {}

local seed = 0

---@param most integer
---@return integer
local function draw(most)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return (seed >> 33) % most + 1
end

---@return any
local function one_of(...) return (select(draw(select("#", ...)), ...)) end

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then return ("%q"):format((value:gsub(": 0x%x+", ""))) end
  if type(value) == "function" or type(value) == "thread" then return type(value) end
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  for key, inner in next, value do entries[#entries + 1] = show(key) .. "=" .. show(inner) end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

---@return string
function cases.describe(...)
  local shown = table.pack(...)
  for place = 1, shown.n do shown[place] = show(shown[place]) end
  return "(" .. table.concat(shown, ",") .. ")"
end

---The words of an error are free to differ.
---@param ok boolean
---@return string
local function outcome(ok, ...) return ok and cases.describe(...) or "error" end

-- Arguments

local function integer() return one_of(-7, -2, -1, 0, 1, 1, 2, 2, 3, 4, 5, 2.0, "1", "2", " 0x3 ", "3.0") end

local function position() return one_of(integer(), integer(), integer(), math.maxinteger, math.mininteger) end

---@param most integer
---@return string
local function joined(most, ...)
  local text = ""
  for _ = 2, draw(most + 1) do text = text .. one_of(...) end
  return text
end

local function subject() return joined(7, "a", "a", "b", "1", " ", "(", ")", "]", "^", "%", "-", "\0") end

local function pattern()
  return joined(4, "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "[]]", "[ -%%]", "[", "]", "%", ")", "*",
    "+", "-", "?", "^", "$", "(a*)", "(.)", "()", "(%w+)", "%1", "%b()", "%f[%w]", "%f", "\0")
end

local function less(a, b) return a < b end

local function replacement()
  local function swap(found) return found == "a" and 1.5 or found == "b" and {} or found == "1" and "one" end
  return one_of(joined(3, "x", "%0", "%1", "%2", "%%", "%"), "<%0>", 7, { a = "A", b = false, [1] = 2 }, swap)
end

local function template() return joined(3, "%s|", "%s|", "%5s|", "%.2s", "%d", "%q", "%%", "%5.1f", "%", "x") end

local function list()
  local made = {}
  for place = 1, draw(6) - 1 do made[place] = draw(9) end
  if draw(4) > 1 then return made end
  local length = one_of(#made, #made, #made + 0.0, tostring(#made), 1.5)
  return setmetatable({}, { __index = made, __newindex = made, __len = function() return length end })
end

local function object()
  local name = one_of("gold: 1000000", "5", 5, true)
  local meta = one_of({ __name = one_of("Point", 1) }, { __tostring = function() return name end }, { __mode = "k" })
  meta.__metatable = one_of(nil, nil, false, "locked")
  return setmetatable({}, meta)
end

local function anything() return one_of(nil, true, false, 1.5, 2, "a", "", {}, less, object()) end

local function metatable() return one_of(nil, {}, { __metatable = 1 }) end

local function callable() return one_of(less, select, error, function(...) return ... end) end

local function comparison() return one_of(nil, less, function(a, b) return a > b end) end

local function coroutine_of() return coroutine.create(one_of(select, coroutine.yield, type)) end

-- Calls whose own results could not be compared

local function every_match(...)
  local step, found = string.gmatch(...), {}
  repeat found[#found + 1] = cases.describe(step()) until found[#found] == "()"
  return found
end

local function every_pair(...)
  local copy = {}
  for key, value in pairs(...) do copy[key] = value end
  return copy
end

local function sorted(t, ...)
  table.sort(t, ...)
  return table.unpack(t)
end

local function random_type(...) return math.type(math.random(...)) end

local function first_of_pcall(...) return (pcall(...)) end

local function first_of_xpcall(...) return (xpcall(...)) end

local function first_of_resume(...) return (coroutine.resume(...)) end

local function call_wrapped(body, ...) return coroutine.wrap(body)(...) end

---Each has a name, a function, and a maker for each argument.
---@type any[][]
local CALLS = {
  { "find", string.find, subject, pattern, position, anything },
  { "find", string.find, subject, pattern },
  { "match", string.match, subject, pattern, position },
  { "gmatch", every_match, subject, pattern, position },
  { "gsub", string.gsub, subject, pattern, replacement, position },
  { "gsub", string.gsub, subject, pattern, replacement },
  { "format", string.format, template, anything, anything, integer },
  { "rep", string.rep, subject, integer, subject },
  { "insert", table.insert, list, position, anything },
  { "remove", table.remove, list, position },
  { "move", table.move, list, integer, integer, integer, list },
  { "concat", table.concat, list, subject, integer, integer },
  { "sort", sorted, list, comparison },
  { "pack", table.pack, anything, anything },
  { "pairs", every_pair, list },
  { "next", function(t) return next(t) end, list },
  { "tostring", tostring, object },
  { "getmetatable", getmetatable, object },
  { "setmetatable", setmetatable, object, metatable },
  { "rawget", rawget, list, integer },
  { "rawset", rawset, list, integer, anything },
  { "rawlen", rawlen, list },
  { "random", random_type, integer, integer },
  { "pcall", first_of_pcall, callable, integer, anything },
  { "xpcall", first_of_xpcall, callable, callable, integer, anything },
  { "create", coroutine.create, callable },
  { "resume", first_of_resume, coroutine_of, anything },
  { "close", coroutine.close, coroutine_of },
  { "wrap", call_wrapped, callable, integer, anything },
}

---Calls with arguments that are mostly right, and sometimes wrong, missing or too many.
---@param first_seed integer
---@param count integer
---@return string
function cases.calls(first_seed, count)
  seed = first_seed
  local lines = {}
  for line = 1, count do
    local call, given = CALLS[draw(#CALLS)], {}
    local wanted = #call - 2
    local length = one_of(wanted, wanted, wanted, wanted + 1, draw(wanted + 1) - 1)
    for place = 1, length do given[place] = (draw(8) > 1 and call[place + 2] or anything)() end
    local before = cases.describe(table.unpack(given, 1, length))
    local result = outcome(pcall(call[2], table.unpack(given, 1, length)))
    local meta = getmetatable(given[1])
    local after = show(type(given[1]) == "table" and type(meta) == "table" and meta.__index or given[1])
    lines[line] = call[1] .. before .. "->" .. result .. after
  end
  return table.concat(lines, "\n")
end

-- Operations

local function name() return one_of("a", "b", "c", true, false, 0, -3) end

local function member() return { rank = seed, tags = { draw(9) } } end

local function by_rank(a, b) return a.rank < b.rank end

---@param t any A table that holds the lists `left`, `right` and `numbers`, and the table `named`.
---@param held any[] Tables that were taken from it earlier, and may since have moved or been replaced.
---@return any ...
local function operate(t, held)
  local members = t[one_of("left", "right")]
  local here, there, slot = draw(math.max(#members, 1)), draw(math.max(#members, 1)), draw(4)
  local kept = held[slot] or {}
  return one_of(
    function() t.named[name()] = one_of(nil, false, 1.5, "x", member()) end,
    function() return rawset(t.named, name(), draw(9)) == t.named, rawget(t.named, name()) end,
    function() t.named = one_of(t.named, { a = member() }) end,
    function() for key in next, t.named do t.named[key] = nil next(t.named) end end,
    function() return every_pair(t.named), next(t.numbers), rawlen(t.numbers), getmetatable(members) end,
    function() table.insert(t.numbers, integer(), draw(9)) end,
    function() t.numbers[#t.numbers + 1.0] = draw(9) end,
    function() return table.remove(t.numbers, one_of(nil, integer())) end,
    function() return table.concat(t.numbers, "-", one_of(nil, integer())), table.unpack(t.numbers) end,
    function() table.move(t.numbers, 1, #t.numbers, math.min(#t.numbers + 1, 2)) table.sort(t.numbers) end,
    function() table.insert(members, member()) end,
    function() table.insert(members, here, member()) end,
    function() held[slot] = table.remove(members, here) end,
    function() table.insert(t.right, table.remove(members, here)) end,
    function() members[here], members[there] = members[there], members[here] end,
    function() table.sort(members, by_rank) end,
    function() held[slot] = members[here] end,
    function() held[slot] = members[here].tags end,
    function() held[slot] = one_of(t.named, type(t.named.a) == "table" and t.named.a or nil) end,
    function() kept.mark = draw(9) end,
    function() members[here].tags[1] = draw(9) end,
    function()
      for place, own in ipairs(members) do
        if rawequal(own, kept) or ({ [own.tags] = true })[kept] then return place end
      end
    end
  )()
end

---@param first_seed integer
---@param count integer
---@param t table
---@return string
function cases.operations(first_seed, count, t)
  seed = first_seed
  t.left, t.right, t.numbers, t.named = { member(), member() }, {}, { 1, 2 }, {}
  local lines, held = {}, {}
  for line = 1, count do
    lines[line] = outcome(pcall(operate, t, held)) .. (line % 10 == 0 and show(t) .. show(held) or "")
  end
  return table.concat(lines, "\n")
end

return cases
