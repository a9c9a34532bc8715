-- What conditions there are: an adventure's own from Lua, and after `use_tables` its records and the stock ones.

local support = require "varn.support"

-- `uses_tables` and `defined` are set while the adventure loads. Play never changes them.
local definitions = { uses_tables = false }

---@class varn.Condition
---@field turns? integer How long it lasts. Without this it lasts until cured.
---@field harms? string|integer Dice of wounds each turn.
---@field heals? string|integer Dice of wounds removed each turn.
---@field kills? boolean With false, its wounds stop at 1 health.
---@field odds? integer Added to the sufferer's odds to hit.
---@field defense? integer Taken off the odds against the sufferer.
---@field damage_type? string The type of its wounds.
---@field bonuses? table<string, integer> Added to the sufferer's statistics.
---@field loses_turn? boolean Whether the sufferer cannot act.
---@field ends_when_hurt? boolean
---@field save? number|varn.Save The chance to resist it when it is given.
---@field save_each_turn? number|varn.Save The chance to throw it off at the end of each turn.
---@field stacking? "longest"|"extend"|"ignore" What a second dose does to the time left.
---@field max_stacks? integer How many doses add their effects together.
---@field prevents? string|string[] Conditions that it ends, and keeps away.
---@field begins? string
---@field hurts? string
---@field ends? string

local CONDITION = {
  turns = "a whole number from 1", harms = "dice", heals = "dice", kills = "true or false",
  odds = "a whole number", defense = "a whole number", begins = "text", hurts = "text", ends = "text",
}

local FROM_FORMAT_2 = {
  damage_type = "text", bonuses = "a table", loses_turn = "true or false", ends_when_hurt = "true or false",
  save = "a chance from 0 to 100, or a function", save_each_turn = "a chance from 0 to 100, or a function",
  stacking = "text", max_stacks = "a whole number from 1", prevents = "text or a list",
}
for option, sort in pairs(support.has_format_2() and FROM_FORMAT_2 or {}) do CONDITION[option] = sort end

---@type table<string, varn.Condition>
local STOCK = {
  asleep = { turns = 5, loses_turn = true, ends_when_hurt = true, bonuses = { defense_bonus = -20 } },
  bleeding = { turns = 3, harms = 1, max_stacks = 3 },
  blessed = { turns = 10, bonuses = { attack_bonus = 10, defense_bonus = 10 } },
  blinded = { turns = 3, bonuses = { attack_bonus = -30, defense_bonus = -10 } },
  paralysed = { turns = 5, loses_turn = true, save_each_turn = 30, bonuses = { defense_bonus = -20 } },
  poisoned = { turns = 5, harms = 1, bonuses = { attack_bonus = -10 } },
  regenerating = { turns = 5, heals = 2 },
  slowed = { turns = 5, bonuses = { agility = -5 } },
  stunned = { turns = 1, loses_turn = true },
  weakened = { turns = 5, bonuses = { damage_bonus = -2 } },
}

---@type table<string, varn.Condition>
local defined = {}

---A condition from Lua, else from a table, else from stock. A record has the same fields as a definition.
---@param name string
---@return any
function definitions.find(name)
  if defined[name] or not definitions.uses_tables then return defined[name] end
  local row = type(name) == "string" and game.find(name)
  return row and row.kind == "condition" and row or STOCK[name]
end

---@return table<string, true>
function definitions.names()
  local names = {}
  for name in pairs(defined) do names[name] = true end
  if not definitions.uses_tables then return names end
  for name in pairs(STOCK) do names[name] = true end
  for _, row in ipairs(game.all "condition") do names[row.id] = true end
  return names
end

---The repair for a name that is unknown only because `use_tables` has not been called.
---@param name string
---@return string?
function definitions.stock_repair(name)
  return STOCK[name] and support.has_format_2() and "call conditions.use_tables() to have the stock conditions" or nil
end

---As `find`, but an unknown name is an error.
---@param caller string
---@param name string
---@return varn.Condition
function definitions.get(caller, name)
  local condition = definitions.find(name)
  if not condition then
    local known = definitions.uses_tables and "there are " or "conditions.define has made "
    support.fail("%s: no condition is called %q; %s", caller, tostring(name),
      definitions.stock_repair(name) or known .. support.names(definitions.names()))
  end
  return condition
end

---Checks a name that is given at load. Tables cannot be read yet, so one of theirs waits for the start.
---@param caller string
---@param name string
function definitions.expect(caller, name)
  if defined[name] then return end
  if not definitions.uses_tables then definitions.get(caller, name) end
  on("start", function() definitions.get(caller, name) end)
end

---What the player reads. A record may have a `name` apart from its id.
---@param name string
---@return string
function definitions.label(name)
  return definitions.find(name).name or name
end

---@param condition any
---@return varn.Condition
local function checked(condition)
  for option in pairs(type(condition) == "table" and condition or {}) do
    if FROM_FORMAT_2[option] then support.need_format_2(("conditions.define: `%s`"):format(option)) end
  end
  local given = support.options("conditions.define", condition, CONDITION)
  if not support.contains({ "longest", "extend", "ignore" }, given.stacking or "longest") then
    support.fail('conditions.define: `stacking` should be "longest", "extend" or "ignore", but is %q', given.stacking)
  end
  for statistic, amount in pairs(given.bonuses or {}) do
    if type(statistic) ~= "string" or math.type(amount) ~= "integer" then
      support.fail('conditions.define: write `bonuses` like { agility = -4, ["skills.axe"] = 10 }')
    end
  end
  return given
end

---@param name string
---@param condition varn.Condition
---@return varn.Condition
function definitions.add(name, condition)
  support.expect("conditions.define", "name", name, "text")
  if defined[name] then support.fail("conditions.define: %q is already defined", name) end
  defined[name] = checked(condition)
  return defined[name]
end

return definitions
