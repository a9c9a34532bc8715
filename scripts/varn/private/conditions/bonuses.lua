-- Keeps the share of a creature's `bonuses` that its conditions give. It is part of `varn.conditions`.

local definitions = require "varn.private.conditions.definitions"
local memory = require "varn.private.conditions.memory"
local statistics = require "varn.private.statistics"
local support = require "varn.support"

local LARGEST = 10000

---@param who varn.Creature
---@return table<string, integer>
local function from_conditions(who)
  local totals = {}
  for name in pairs(memory.suffered_by(who)) do
    for statistic, amount in pairs((definitions.find(name) or {}).bonuses or {}) do
      if type(amount) == "string" then statistic, amount = statistics.parse(amount) end
      if statistic then totals[statistic] = (totals[statistic] or 0) + amount * memory.stacks_of(who, name) end
    end
  end
  return totals
end

---Brings that share up to date. Only the difference is written, so an author's own entries stay.
---@param who varn.Creature
return function(who)
  local wanted = from_conditions(who)
  local given = support.recall("condition_bonuses", who)
  if not given and not next(wanted) then return end
  for name in pairs(given or {}) do wanted[name] = wanted[name] or 0 end
  local share = {}
  for name, amount in pairs(wanted) do
    local present = who.bonuses and who.bonuses[name] or 0
    local own = present - (given and given[name] or 0)
    local total = math.max(-LARGEST, math.min(LARGEST, own + amount))
    if total ~= present then
      if not who.bonuses then who.bonuses = {} end
      who.bonuses[name] = total ~= 0 and total or nil
    end
    if total ~= own then share[name] = total - own end
  end
  support.remember("condition_bonuses", who, next(share) and share or nil)
end
