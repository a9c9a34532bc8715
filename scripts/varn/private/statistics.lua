-- Reads and checks changes to statistics, which a cell holds as "agility -4".

local spelling = require "varn.private.spelling"
local support = require "varn.support"

local statistics = {}

local BUILT_IN = {
  "agility", "armor", "attack_bonus", "attacks", "charisma", "courage", "damage_bonus", "defense_bonus", "expertise",
  "finesse", "hardiness", "intellect", "perception", "power",
}

-- Whole numbers of a creature that the rules read without bonuses.
local WITHOUT_BONUSES = { "count", "gold", "health", "mass", "parry", "position" }

---Splits "agility -4" into the name and the amount. Gives nothing for text of another shape.
---@param text string
---@return string? name
---@return integer? amount
function statistics.parse(text)
  local name, amount = text:match "^%s*([%a_][%w_.-]-)%s*[%s=:]%s*([+-]?%d%d?%d?%d?)%s*$"
  if not name then return nil end
  return name:lower(), math.tointeger(tonumber(amount))
end

---The table that holds a statistic, and its key there: `skills.axe` is `axe` in `who.skills`.
---@param who any
---@param name string
---@return any holder
---@return string key
function statistics.locate(who, name)
  local group, member = name:match "^([^.]+)%.(.+)$"
  if group then return who[group], member end
  return who, name
end

---@param name string
---@param who varn.Creature
---@return boolean
local function has(who, name)
  return not support.contains(WITHOUT_BONUSES, name) and pcall(combat.stat, who, name)
end

---For a lint: the message and the repair, if none of `creatures` has such a statistic.
---@param name string
---@param creatures varn.Creature[]
---@return string? message
---@return string? help
function statistics.check_name(name, creatures)
  local known = {}
  for _, who in ipairs(creatures) do
    if has(who, name) then return nil end
  end
  for _, built_in in ipairs(BUILT_IN) do
    known[built_in] = (#creatures > 1 or has(creatures[1], built_in)) or nil
  end
  if known[name] then return nil end
  for _, group in ipairs(name:find ".%." and { "skills", "spells" } or {}) do
    for member in pairs(player[group]) do known[group .. "." .. member] = true end
  end
  return ("`%s` is not a statistic that can be changed"):format(name), spelling.repair(name, known)
end

---The same, for an entry such as "agility -4".
---@param text string
---@param creatures varn.Creature[]
---@return string? message
---@return string? help
function statistics.check(text, creatures)
  local name = statistics.parse(text)
  if name then return statistics.check_name(name, creatures) end
  return ("`%s` should be a statistic and a whole number"):format(text), 'write it like "agility +2" or "armor -1"'
end

return statistics
