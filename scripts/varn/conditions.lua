-- Lasting conditions, such as poison. Requiring this file adds the command CONDITIONS.

local support = require "varn.support"

local conditions = {}

---@class varn.Condition
---@field turns? integer How long it lasts. Without this it lasts until cured.
---@field harms? string|integer Dice of wounds each turn.
---@field heals? string|integer Dice of wounds removed each turn.
---@field kills? boolean With false, its wounds stop at 1 health.
---@field odds? integer Added to the sufferer's odds to hit.
---@field defense? integer Taken off the odds against the sufferer.
---@field begins? string
---@field hurts? string
---@field ends? string

local CONDITION = {
  turns = "a whole number from 1", harms = "dice", heals = "dice", kills = "true or false",
  odds = "a whole number", defense = "a whole number", begins = "text", hurts = "text", ends = "text",
}

local tell, replace = support.wording("conditions", {
  begins = "{Who} {who:are/is} {condition}.",
  hurts = "{Who} {who:lose/loses} {amount} health, being {condition}.",
  ends = "{Who} {who:are/is} no longer {condition}.",
  lasting = "{Who} {who:are/is} {condition}.",
  passing = "{Who} {who:are/is} {condition} for {turns} more {turns:turns/turn}.",
  none = "Nothing ails you.",
})
conditions.message = replace

---@type table<string, varn.Condition>
local defined = {}

---@param caller string
---@param name string
---@return varn.Condition
local function definition(caller, name)
  if not defined[name] then
    support.fail("%s: no condition is called %q; conditions.define has made %s", caller, tostring(name),
      support.names(defined))
  end
  return defined[name]
end

---By name, the turns that are left, or `true` for no end.
---@param who varn.Creature
---@return table<string, integer|boolean>
local function suffered_by(who)
  return support.recall("conditions", who) or {}
end

---@param who varn.Creature
---@param name string
---@param key string
---@param amount? integer
local function report(who, name, key, amount)
  if who.room ~= player.room then return end
  local own, values = defined[name][key], { who = who, condition = name, amount = amount }
  if not own then
    tell(key, values)
  elseif own ~= "" then
    say(own, values)
  end
end

---Declares a condition. Its name should fit "You are ...", as "poisoned" does.
---@param name string
---@param condition varn.Condition
function conditions.define(name, condition)
  support.expect("conditions.define", "name", name, "text")
  if defined[name] then support.fail("conditions.define: %q is already defined", name) end
  local given = support.options("conditions.define", condition, CONDITION)
  defined[name] = given
  if not given.odds and not given.defense then return end
  on("odds", function(e)
    local points = (suffered_by(e.attacker)[name] and given.odds or 0)
      - (suffered_by(e.defender)[name] and given.defense or 0)
    if points ~= 0 then e.modifiers[name] = points end
  end)
end

---@param id string|varn.Creature
---@param name string
---@return boolean
function conditions.has(id, name)
  definition("conditions.has", name)
  return suffered_by(support.record(id))[name] ~= nil
end

---Gives someone a condition. A second dose does not add up: the longer time stands.
---@param id string|varn.Creature
---@param name string
---@param turns? integer in place of the condition's own
function conditions.apply(id, name, turns)
  local who, condition = support.record(id), definition("conditions.apply", name)
  if who ~= player and who.kind ~= "monster" then
    support.fail("conditions.apply: `%s` is neither a monster nor the player", who.id)
  end
  if turns ~= nil then support.expect("conditions.apply", "turns", turns, "a whole number from 1") end
  if who.health <= 0 or support.contains(support.list(who.data.immune), name) then return end
  if not support.recall("conditions", who) then support.remember("conditions", who, {}) end
  local own, span = suffered_by(who), turns or condition.turns
  local left = own[name]
  own[name] = (left == true or not span) or math.max(span, left --[[@as integer]] or 0)
  if not left then report(who, name, "begins") end
end

---Ends a condition.
---@param id string|varn.Creature
---@param name string
---@return boolean had whether there was anything to cure
function conditions.cure(id, name)
  local who = support.record(id)
  definition("conditions.cure", name)
  if not suffered_by(who)[name] then return false end
  suffered_by(who)[name] = nil
  report(who, name, "ends")
  return true
end

---Calls `act` with whoever eats or drinks the item, or a copy of it.
---@param food any
---@param act fun(who: varn.Creature)
local function on_swallowing(food, act)
  for _, event in ipairs { "after_eat", "after_drink" } do
    on(event, food, function(e)
      if e.item.original == food then act(e.actor) end
    end)
  end
end

---Has a monster's or a weapon's wounds, or a food or drink, bring on a condition `odds` (100) times in a hundred.
---@param id string|varn.Thing
---@param name string
---@param odds? integer
function conditions.caused_by(id, name, odds)
  local source = support.record(id)
  definition("conditions.caused_by", name)
  support.expect("conditions.caused_by", "odds", odds or 100, "a whole number from 0 to 100")
  ---@param who varn.Creature
  local function expose(who)
    if roll "1d100" <= (odds or 100) then conditions.apply(who, name) end
  end
  on("hit", source, function(e)
    if e.damage > 0 and (e.attacker.original == source or e.weapon and e.weapon.original == source) then
      expose(e.defender)
    end
  end)
  on_swallowing(source, expose)
end

---Has a food or drink end a condition.
---@param id string|varn.Item
---@param name string
function conditions.cured_by(id, name)
  definition("conditions.cured_by", name)
  on_swallowing(support.record(id), function(who) conditions.cure(who, name) end)
end

---@param who varn.Creature
---@param name string
local function suffer(who, name)
  local condition = defined[name]
  local amount = condition.harms and roll(condition.harms) or 0
  if condition.kills == false then amount = math.min(amount, who.health - 1) end
  if amount > 0 then
    report(who, name, "hurts", amount)
    combat.damage(who, amount)
  end
  if condition.heals then combat.heal(who, roll(condition.heals)) end
  -- Read afresh: the wound may have killed, or run a handler that cured.
  local left = suffered_by(who)[name]
  if left == 1 then
    conditions.cure(who, name)
  elseif type(left) == "number" then
    suffered_by(who)[name] = left - 1
  end
end

on("turn", function()
  -- Listed first, since the handlers that wounds run may add sufferers.
  local due = {}
  for who, own in pairs(state.varn_conditions or {}) do
    for name in pairs(own) do due[#due + 1] = { who = who, name = name } end
  end
  for _, entry in ipairs(due) do
    local who, name = entry.who, entry.name
    if defined[name] and who.room and who.health > 0 and suffered_by(who)[name] then suffer(who, name) end
  end
end)

on("death", function(e)
  if support.recall("conditions", e.victim) then support.remember("conditions", e.victim, nil) end
end)

---@param who varn.Creature
---@return boolean any
local function list(who)
  local any = false
  for name, left in pairs(suffered_by(who)) do
    if defined[name] then
      tell(left == true and "lasting" or "passing", { who = who, condition = name, turns = left })
      any = true
    end
  end
  return any
end

on("after_examine", function(e)
  if e.actor == player then list(e.target) end
end)

command("conditions", { free = true, help = "See what ails you." }, function()
  if not list(player) then tell "none" end
end)

return conditions
