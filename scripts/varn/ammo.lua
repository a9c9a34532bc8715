-- Ways to refill a weapon during play.

local support = require "varn.support"

local ammo = {}

---Adds rounds, up to what the weapon holds.
---@param weapon varn.Weapon
---@param rounds integer
---@return integer added
function ammo.load(weapon, rounds)
  local added = math.max(0, math.min(rounds, weapon.max_ammo_count - weapon.ammo_count))
  weapon.ammo_count = weapon.ammo_count + added
  return added
end

---@param holder varn.Creature
---@param test fun(thing: any): boolean
---@return any
local function carried(holder, test)
  for _, thing in ipairs(holder.contents) do
    if test(thing) then return thing end
  end
  return nil
end

---Makes an item a store of spare rounds, counted in its `data.rounds`. It refills its holder's
---weapon when that runs empty, and on USE. It fits weapons of its `data.ammo_type`, by default "arrow".
---@param id string
function ammo.quiver(id)
  local declared = world[id]

  ---@param quiver varn.Item
  ---@param weapon any
  ---@return boolean
  local function fits(quiver, weapon)
    return weapon.kind == "weapon" and weapon.ammo_type == (quiver.data.ammo_type or "arrow")
      and weapon.ammo_count < weapon.max_ammo_count and (quiver.data.rounds or 0) > 0
  end

  ---@param holder varn.Creature
  ---@param quiver varn.Item
  ---@param weapon varn.Weapon
  local function refill(holder, quiver, weapon)
    local added = ammo.load(weapon, quiver.data.rounds)
    quiver.data.rounds = quiver.data.rounds - added
    say("{Who} {who:refill/refills} {weapon} with {added} from {quiver}.",
      { who = holder, weapon = weapon, added = added, quiver = quiver })
  end

  on("empty", function(e)
    local weapon = e.item --[[@as varn.Weapon]]
    local quiver = carried(e.actor, function(thing) return thing.original == declared and fits(thing, weapon) end)
    if quiver and weapon.ammo_count == 0 then refill(e.actor, quiver, weapon) end
  end)

  on("before_use", declared, function(e)
    local quiver = e.item --[[@as varn.Item]]
    if quiver.original ~= declared then return nil end
    local weapon = carried(e.actor, function(thing) return fits(quiver, thing) end)
    if not weapon then
      say("Nothing needs what {quiver} has left.", { quiver = quiver })
      return false
    end
    refill(e.actor, quiver, weapon)
    return "done"
  end)

  on("after_examine", declared, function(e)
    say("It holds {rounds} more.", { rounds = e.target.data.rounds or 0 })
  end)
end

---Has a weapon regain `rounds` (1) every `turns` (5) turns, wherever it is.
---@param id string
---@param options? { turns?: integer, rounds?: integer|string, text?: string }
function ammo.recharge(id, options)
  local weapon, given = world[id], options or {}
  on("turn", function(e)
    if e.number % (given.turns or 5) ~= 0 or weapon.ammo_count == weapon.max_ammo_count then return end
    if ammo.load(weapon, roll(given.rounds or 1)) > 0 and weapon.location == player then
      say(given.text or "{Weapon} {weapon:grow/grows} warm with new power.", { weapon = weapon })
    end
  end)
end

-- Set while the adventure loads. Play never changes it.
local bundles = nil

---Declares the fields that make an item a bundle of rounds, and adds UNLOAD. It must be asked for, since an
---adventure may have fields of its own with those names.
function ammo.use_items()
  support.need_format_2 "ammo.use_items"
  bundles = require "varn.private.bundles"
end

---@param caller string
---@return table
local function need_bundles(caller)
  if not bundles then support.fail("%s needs ammo.use_items(): call that first, at the top of the script", caller) end
  return bundles --[[@as table]]
end

---All the rounds of one type that someone carries, in bundles and in weapons.
---@param id string|varn.Creature
---@param ammo_type string
---@return integer
function ammo.count(id, ammo_type)
  support.expect("ammo.count", "ammo_type", ammo_type, "text")
  return need_bundles("ammo.count").count(support.record(id), ammo_type)
end

---Rewords a message about bundles.
---@param key string
---@param text string
function ammo.message(key, text)
  need_bundles("ammo.message").message(key, text)
end

return ammo
