-- Who has which condition, as `state` holds it. It is part of `varn.conditions`.

local support = require "varn.support"

local memory = {}

---By name, the turns that are left, or `true` for no end.
---@param who varn.Creature
---@return table<string, integer|boolean>
function memory.suffered_by(who)
  return support.recall("conditions", who) or {}
end

---The rest of what is known of one condition: `stacks`, `source`, `cause`, and `is_new` until it has had a turn to
---bite. It is kept apart from the turns, so that older saves still open.
---@param who varn.Creature
---@param name string
---@return table
function memory.details_of(who, name)
  local all = support.recall("condition_details", who)
  return all and all[name] or {}
end

---@param who varn.Creature
---@param name string
---@param key string
---@param value any
function memory.set_detail(who, name, key, value)
  if memory.details_of(who, name)[key] == value then return end
  if not support.recall("condition_details", who) then support.remember("condition_details", who, {}) end
  local all = support.recall("condition_details", who)
  if not all[name] then all[name] = {} end
  all[name][key] = value
end

---@param who varn.Creature
---@param name string
---@return integer
function memory.stacks_of(who, name)
  return memory.suffered_by(who)[name] and (memory.details_of(who, name).stacks or 1) or 0
end

return memory
