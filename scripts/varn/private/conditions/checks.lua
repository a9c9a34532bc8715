-- The lint rules for conditions. It is part of `varn.conditions`.

local definitions = require "varn.private.conditions.definitions"
local spelling = require "varn.private.spelling"
local statistics = require "varn.private.statistics"
local support = require "varn.support"

local checks = {}

---@param name string
---@return string
local function repair(name)
  local names = definitions.names()
  return definitions.stock_repair(name) or next(names) and spelling.repair(name, names)
    or "make it with conditions.define, or call conditions.use_tables() and write a [condition.ID]"
end

---Warns of each name in these fields that is no condition.
---@param kind string
---@param names string[]
function checks.names_in(kind, names)
  lint("unknown-condition", kind, function(thing, warn)
    for _, field in ipairs(names) do
      for _, name in ipairs(support.list(thing[field])) do
        if not definitions.find(name) then
          warn(thing, ("no condition is called `%s`"):format(name), field, repair(name))
        end
      end
    end
  end)
end

---@param name? string
---@return string? message
---@return string? help
local function check_damage_type(name)
  if not name then return nil end
  local types = {}
  for _, known in ipairs(support.list(world.adventure.damage_types)) do
    if known:lower() == name:lower() then return nil end
    types[known] = true
  end
  local help = next(types) and spelling.repair(name, types)
    or ('put damage_types = ["%s"] at the top of adventure.toml'):format(name)
  return ("`%s` is not a type of damage"):format(name), help
end

---Calls `warn` for each mistake in a condition that only the whole adventure can show.
---@param condition any a definition or a record
---@param warn fun(field: string, message: string, help?: string)
function checks.definition(condition, warn)
  local function report(field, message, help)
    if message then warn(field, message, help) end
  end
  report("damage_type", check_damage_type(condition.damage_type))
  if condition.damage_type and not condition.harms then
    warn("damage_type", "it has a type of damage, but does none", 'give it `harms`, such as "1d4"')
  end
  if not next(condition.bonuses or {}) then return end
  local creatures = { player, game.all("monster")[1] }
  for key, entry in pairs(condition.bonuses) do
    if type(key) == "string" then
      report("bonuses", statistics.check_name(key, creatures))
    else
      report("bonuses", statistics.check(entry, creatures))
    end
  end
end

---Checks a condition that Lua defines. It has no cell, so the warning names it.
---@param name string
---@param condition varn.Condition
function checks.defined(name, condition)
  lint("bad-condition", function(warn)
    local function report(_, message, help)
      warn(nil, ("in the condition `%s`, %s"):format(name, message), nil, help)
    end
    checks.definition(condition, report)
    for _, other in ipairs(support.list(condition.prevents)) do
      if not definitions.find(other) then
        report("prevents", ("no condition is called `%s`"):format(other), repair(other))
      end
    end
  end)
end

return checks
