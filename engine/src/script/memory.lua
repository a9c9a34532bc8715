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
local function report_if_old(value)
  local kind = type(value)
  if (kind == "table" or kind == "thread") and not proxies[value] and (serials[value] or 0) <= last_check[1] then
    report()
  end
end

---Calls `report_if_old` on the target of an assignment, and on each table that `__newindex` may pass it on to.
---@generic T
---@param target T
---@return T
local function check_write(target)
  if scratch[target] or proxies[target] or type(target) ~= "table" then return target end
  local reached = target
  for _ = 1, LONGEST_CHAIN do
    report_if_old(reached)
    reached = getmetatable(reached) ~= nil and metafield(reached, "__newindex")
    if type(reached) ~= "table" then break end
  end
  return target
end

---@param library table<string, any>
---@param names string[] Functions that change their first argument.
---@param check fun(changed: any)
local function watch_argument(library, names, check)
  for _, name in ipairs(names) do
    local stock = library[name]
    library[name] = function(...)
      check((...))
      return stock(...)
    end
  end
end

watch_argument(tables, { "insert", "remove", "sort" }, check_write)
watch_argument(globals, { "rawset" }, report_if_old)
watch_argument(coroutines, { "resume", "close" }, report_if_old)

local move, stock_setmetatable = table.move, setmetatable

function globals.setmetatable(...)
  report_if_old((...))
  -- An assignment that is under way may now land in the `__newindex` table.
  return check_write(stock_setmetatable(...))
end

function tables.move(...)
  check_write(select(5, ...) or (...))
  return move(...)
end

---Wraps a stateful iterator, so that calling it after a later check is reported.
---@param step function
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

-- Only iterators made at load are watched. They hold just a table's keys, and loops are too common to
-- slow down in play.
function globals.pairs(...)
  if last_check[1] == 0 then return watched(stock_pairs(...)) end
  return stock_pairs(...)
end

return check_write
