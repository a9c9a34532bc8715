-- The Lua side of memory.rs. It runs before any author's script.

---@class varn.Watcher
---@field serials table<any, integer> Each table's and coroutine's number, which is greater for a newer one.
---@field proxies table<any, any> Has an entry for each table whose contents live in the engine.
---@field scratch table<any, boolean> The tables that the engine empties before each use.
---@field last_check integer[] Its one entry is the last serial number given before the last check, or 0 at load.
---@field metafield fun(value: any, name: string): any
---@field report fun()
local watcher = ...

local serials, proxies, scratch, last_check = watcher.serials, watcher.proxies, watcher.scratch, watcher.last_check
local metafield, report = watcher.metafield, watcher.report
local getmetatable, select, type = getmetatable, select, type

---Lua itself gives up on a longer chain of `__newindex` tables.
local LONGEST_CHAIN = 2000

---@type table<string, any>
local globals, strings, tables, coroutines = _G, string, table, coroutine

---Reports a change to a table or a coroutine, if it is older than the last check.
---@param value any
local function note_object(value)
  local sort = type(value)
  if (sort == "table" or sort == "thread") and not proxies[value] and (serials[value] or 0) <= last_check[1] then
    report()
  end
end

---As `note_object`, for an assignment, which `__newindex` may pass on to other tables.
---@generic T
---@param target T
---@return T
local function note_table(target)
  if scratch[target] or proxies[target] or type(target) ~= "table" then return target end
  local reached = target
  for _ = 1, LONGEST_CHAIN do
    note_object(reached)
    reached = getmetatable(reached) ~= nil and metafield(reached, "__newindex")
    if type(reached) ~= "table" then break end
  end
  return target
end

---@param library table<string, any>
---@param names string[] Functions that change their first argument.
---@param note fun(changed: any)
local function watch_argument(library, names, note)
  for _, name in ipairs(names) do
    local stock = library[name]
    library[name] = function(...)
      note((...))
      return stock(...)
    end
  end
end

watch_argument(tables, { "insert", "remove", "sort" }, note_table)
watch_argument(globals, { "rawset" }, note_object)
watch_argument(coroutines, { "resume", "close" }, note_object)

local move, stock_setmetatable = table.move, setmetatable

function globals.setmetatable(...)
  note_object((...))
  -- An assignment that is under way may now land in the `__newindex` table.
  return note_table(stock_setmetatable(...))
end

function tables.move(...)
  note_table(select(5, ...) or (...))
  return move(...)
end

---@param step function It remembers how far it has got.
---@return function, any ...
local function watched(step, ...)
  local made_after = last_check[1]
  local function watched_step(...)
    if made_after ~= last_check[1] then report() end
    return step(...)
  end
  serials[watched_step] = serials[step]
  return watched_step, ...
end

local gmatch, wrap, stock_pairs = string.gmatch, coroutine.wrap, pairs

function strings.gmatch(...) return watched(gmatch(...)) end

function coroutines.wrap(...) return watched(wrap(...)) end

-- Its function only remembers a table's keys, and loops are too common to slow down in play.
function globals.pairs(...)
  if last_check[1] == 0 then return watched(stock_pairs(...)) end
  return stock_pairs(...)
end

return note_table
