-- Keeps the share of a creature's `bonuses` that its conditions give. It is part of `varn.conditions`.

local support = require "varn.support"

local LARGEST = 10000

---Makes the conditions' share `wanted`. Only the difference is written, so an author's own entries stay.
---@param who varn.Creature
---@param wanted table<string, integer>
return function(who, wanted)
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
