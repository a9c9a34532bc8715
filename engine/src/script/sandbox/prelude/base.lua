-- Removes the unsafe globals, seeds `math.random` from the game, and makes proxies look like plain tables.

---What the engine gives to each file of the prelude.
---@class varn.Engine
---@field metatables table<table, boolean> Every metatable that a script can reach.
---@field proxies table<any, any> Has an entry for each table whose contents live in the engine.
---@field walks table<table, varn.Walk> The iterations that `next` has under way. Each command starts with none.
---@field caught fun(problem: any): any
---@field take_over_collection fun()
---@field maths table<string, fun(x: number, y?: number): number>
---@field metafield fun(value: any, name: string): any
---@field next_in_proxy fun(t: table, key: any): boolean, any, any
---@field number fun(object: any): any
---@field random fun(least?: integer, most?: integer): number
---@field raw_entry fun(t: table, key: any): any
---@field search fun(subject: string, pattern: string, from: integer, mode: string, not_ending_at?: integer): any, any
---@field sorted_keys fun(t: table, after: any): any[], integer
---@field spend fun(instructions: number)

---@type varn.Engine, varn.Checks
local engine, check = ...

local error, select, type, maxinteger, mininteger = error, select, type, math.maxinteger, math.mininteger
local getmetatable, setmetatable, rawget, rawlen, rawset = getmetatable, setmetatable, rawget, rawlen, rawset
local metatables, proxies = engine.metatables, engine.proxies

---@type table<string, any>
local globals, strings, maths = _G, string, math

for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "warn" } do
  globals[name] = nil
end
strings.dump = nil

function maths.randomseed() error("the game's seed sets the dice: use `varn play --seed`", 0) end

function maths.random(...)
  local count, first, second = select("#", ...), ...
  if count == 0 then return engine.random() end
  if count > 2 then error("`math.random` takes at most two arguments", 0) end
  first = check.integer(first, 1, "math.random")
  if count == 2 then return engine.random(first, check.integer(second, 2, "math.random")) end
  if first == 0 then return engine.random(mininteger, maxinteger) end
  return engine.random(1, first)
end

metatables[getmetatable ""] = true

function globals.getmetatable(...)
  if proxies[(...)] then return nil end
  return getmetatable(...)
end

local has_set_metatable = false

function globals.setmetatable(...)
  local t, meta = ...
  if proxies[t] then
    check.count(select("#", ...), 2, "setmetatable")
    if meta == nil then return t end
    error("`state`, `world`, `_G` and the tables in `state` and in records cannot have a metatable", 0)
  end
  if type(meta) == "table" then
    if rawget(meta, "__gc") ~= nil then
      error("__gc is not available, since a game must not depend on when memory is freed", 0)
    end
    if not has_set_metatable then engine.take_over_collection() end
    has_set_metatable, metatables[meta] = true, true
  end
  return setmetatable(...)
end

function globals.rawget(...)
  local t, key = ...
  if not proxies[t] or select("#", ...) < 2 then return rawget(...) end
  return engine.raw_entry(t, key)
end

function globals.rawset(...)
  local t, key, value = ...
  if not proxies[t] or select("#", ...) < 3 then return rawset(...) end
  t[key] = value
  return t
end

function globals.rawlen(value)
  if proxies[value] then return #value end
  return rawlen(value)
end
