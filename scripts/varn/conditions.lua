-- Lasting conditions, such as poison. Requiring this file adds the command CONDITIONS.

local definitions = require "varn.private.conditions.definitions"
local memory = require "varn.private.conditions.memory"
local support = require "varn.support"
local update_bonuses = require "varn.private.conditions.bonuses"

local definition, find, label = definitions.get, definitions.find, definitions.label
local suffered_by, stacks_of = memory.suffered_by, memory.stacks_of
local details_of, set_detail = memory.details_of, memory.set_detail

local conditions = {}

-- Format 1 lacks the events and the globals that effects, tables and lints need.
local HAS_FORMAT_2 = support.has_format_2()

---@class varn.SavingThrow
---@field condition string
---@field odds? number The condition's own chance, if it has a number.
---@field again boolean Whether this is the throw at the end of a turn.
---@field source? varn.Creature Who gave it.
---@field cause? any The weapon, spell or food that gave it.

---@alias varn.Save fun(who: varn.Creature, throw: varn.SavingThrow): boolean

---@class varn.Dose
---@field turns? integer In place of the condition's own.
---@field source? varn.Creature Who gives it.
---@field cause? any The weapon, spell or food that gives it.
---@field save? boolean With false, there is no saving throw against this dose.

local DOSE = { turns = "a whole number from 1", source = "a record", cause = "a record", save = "true or false" }

local tell, replace = support.wording("conditions", {
  begins = "{Who} {who:are/is} {condition}.",
  hurts = "{Who} {who:lose/loses} {amount} health, being {condition}.",
  ends = "{Who} {who:are/is} no longer {condition}.",
  lasting = "{Who} {who:are/is} {condition}.",
  passing = "{Who} {who:are/is} {condition} for {turns} more {turns:turns/turn}.",
  suffers = "{Who} {who:take/takes} {type} damage, being {condition}.",
  helpless = "{Who} {who:are/is} {condition}, and can do nothing.",
  resists = "{Who} {who:avoid/avoids} being {condition}.",
  immune = "{Who} cannot be {condition}.",
  deepens = "{Who} {who:are/is} now {condition} {stacks} times over.",
  none = "Nothing ails you.",
})
conditions.message = replace

-- Chosen while the adventure loads. Play never changes it.
---@type varn.Save?
local own_save = nil

---@param who varn.Creature
---@param name string
---@param key string
---@param amount? integer
local function report(who, name, key, amount)
  if who.room ~= player.room then return end
  local condition = find(name)
  local own = (key == "begins" or key == "hurts" or key == "ends") and condition[key]
  local values = { who = who, condition = label(name), amount = amount, stacks = stacks_of(who, name) }
  values.type = condition.damage_type
  if not own then
    -- Resistance is yet to count, so the amount of typed damage is not known.
    tell(key == "hurts" and values.type and "suffers" or key, values)
  elseif own ~= "" then
    say(own, values)
  end
end

---@param e any an `odds` event
---@param name string
---@param condition varn.Condition
local function change_odds(e, name, condition)
  local points = stacks_of(e.attacker, name) * (condition.odds or 0)
    - stacks_of(e.defender, name) * (condition.defense or 0)
  if points ~= 0 then e.modifiers[label(name)] = points end
end

---Stops typed damage at 1 health, which cannot be done beforehand since `damage_taken` may multiply it.
---@param e any a `harm` event
local function spare(e)
  if state.varn_condition_spared == e.victim then e.amount = math.min(e.amount, e.victim.health - 1) end
end

---@param who varn.Creature
local function lose_turn(who)
  local is_told = false
  for name in pairs(suffered_by(who)) do
    if (find(name) or {}).loses_turn then
      set_detail(who, name, "is_new", nil)
      if not is_told then report(who, name, "helpless") end
      is_told = true
    end
  end
end

---@param e any a `wounded` event
local function end_when_hurt(e)
  if not state.varn_conditions then return end
  for name in pairs(suffered_by(e.victim)) do
    if (find(name) or {}).ends_when_hurt then conditions.cure(e.victim, name) end
  end
end

-- These run at every blow or action, so each is added only once something may need it.
local unused_handlers = {
  spare = function() on("harm", spare) end,
  turns = function() require "varn.private.conditions.turns" (conditions.can_act, lose_turn) end,
  wounds = function() on("wounded", end_when_hurt) end,
}

---@param name "spare"|"turns"|"wounds"
local function use_handlers(name)
  if unused_handlers[name] then unused_handlers[name]() end
  unused_handlers[name] = nil
end

---Declares a condition. Its name should fit "You are ...", as "poisoned" does.
---@param name string
---@param condition varn.Condition
function conditions.define(name, condition)
  local given = definitions.add(name, condition)
  if given.odds or given.defense then on("odds", function(e) change_odds(e, name, given) end) end
  if given.damage_type and given.kills == false then use_handlers "spare" end
  if given.loses_turn then use_handlers "turns" end
  if given.ends_when_hurt then use_handlers "wounds" end
  if given.damage_type or given.bonuses or given.prevents then
    require("varn.private.conditions.checks").defined(name, given)
  end
end

---Declares the kind `condition`, the stock conditions, and the fields `inflicts`, `cures` and `immune_to`. It must be
---asked for, since an adventure may have its own with those names.
function conditions.use_tables()
  support.need_format_2 "conditions.use_tables"
  if definitions.uses_tables then return end
  definitions.uses_tables = true
  require "varn.private.conditions.tables" (conditions)
  for _, name in ipairs { "spare", "turns", "wounds" } do use_handlers(name) end
  on("odds", function(e)
    if not state.varn_conditions then return end
    for _, who in ipairs { e.attacker, e.defender } do
      for name in pairs(suffered_by(who)) do
        local row = find(name)
        if row and row.kind then change_odds(e, name, row) end
      end
    end
  end)
end

---Replaces the roll of saving throws, but for those that a condition has its own function for. It is asked about
---every dose, so that a weapon or a spell can allow a throw against a condition that has none.
---@param save varn.Save gives true if the creature resists
function conditions.save_with(save)
  support.need_format_2 "conditions.save_with"
  support.expect("conditions.save_with", "save", save, "a function")
  own_save = save
end

---@param id string|varn.Creature
---@param name string
---@return boolean
function conditions.has(id, name)
  definition("conditions.has", name)
  return suffered_by(support.record(id))[name] ~= nil
end

---How many doses of a condition someone has: 0 for none.
---@param id string|varn.Creature
---@param name string
---@return integer
function conditions.stacks(id, name)
  definition("conditions.stacks", name)
  return stacks_of(support.record(id), name)
end

---Whether someone is free of every condition that loses turns.
---@param id string|varn.Creature
---@return boolean
function conditions.can_act(id)
  for name in pairs(suffered_by(support.record(id))) do
    if (find(name) or {}).loses_turn then return false end
  end
  return true
end

---Whether someone cannot get a condition: by nature, by a garment or by another condition.
---@param id string|varn.Creature
---@param name string
---@return boolean
function conditions.is_immune(id, name)
  local who = support.record(id) --[[@as any]]
  definition("conditions.is_immune", name)
  if support.contains(support.list(who.data.immune), name) then return true end
  for other in pairs(suffered_by(who)) do
    if support.contains(support.list((find(other) or {}).prevents), name) then return true end
  end
  if not definitions.uses_tables then return false end
  for _, thing in ipairs(who.contents) do
    if thing.kind ~= "monster" and thing.worn and support.contains(thing.immune_to, name) then return true end
  end
  return support.contains(who.immune_to, name)
end

---@param who varn.Creature
---@param save? number|varn.Save
---@param throw varn.SavingThrow
---@return boolean
local function saves(who, save, throw)
  if type(save) == "function" then return save(who, throw) end
  if throw.again and not save then return false end
  throw.odds = save
  if own_save then return own_save(who, throw) end
  return support.chance(save or 0)
end

---@param who varn.Creature
---@param name string
---@param condition varn.Condition
---@param dose varn.Dose
local function add_dose(who, name, condition, dose)
  if not support.recall("conditions", who) then support.remember("conditions", who, {}) end
  local own, span, stacks = suffered_by(who), dose.turns or condition.turns, stacks_of(who, name)
  local left = own[name] or 0
  if left == true or not span then
    own[name] = true
  else
    own[name] = condition.stacking == "extend" and left + span or math.max(span, left --[[@as integer]])
  end
  -- A dose that sets the time afresh is owed its whole time.
  if (condition.loses_turn or condition.save_each_turn) and (stacks == 0 or own[name] == span) then
    set_detail(who, name, "is_new", true)
  end
  set_detail(who, name, "source", dose.source)
  set_detail(who, name, "cause", dose.cause)
  if stacks == 0 then
    report(who, name, "begins")
  elseif stacks < (condition.max_stacks or 1) then
    set_detail(who, name, "stacks", stacks + 1)
    report(who, name, "deepens")
  end
end

---Gives someone a condition, unless they are immune or make its saving throw.
---@param id string|varn.Creature
---@param name string
---@param turns? integer|varn.Dose in place of the condition's own
function conditions.apply(id, name, turns)
  local who, condition = support.record(id), definition("conditions.apply", name)
  if who ~= player and who.kind ~= "monster" then
    support.fail("conditions.apply: `%s` is neither a monster nor the player", who.id)
  end
  local dose = support.options("conditions.apply", type(turns) == "table" and turns or { turns = turns }, DOSE)
  if who.health <= 0 or condition.stacking == "ignore" and suffered_by(who)[name] then return end
  if conditions.is_immune(who, name) then
    -- A spell that did nothing needs explaining. A poisoned blade's every blow does not.
    if dose.cause and dose.cause.kind == "spell" then report(who, name, "immune") end
    return
  end
  local throw = { condition = name, again = false, source = dose.source, cause = dose.cause }
  if dose.save ~= false and saves(who, condition.save, throw) then
    if not suffered_by(who)[name] then report(who, name, "resists") end
    return
  end
  add_dose(who, name, condition, dose)
  for _, other in ipairs(support.list(condition.prevents)) do
    if other ~= name and find(other) then conditions.cure(who, other) end
  end
  update_bonuses(who)
end

---Ends a condition, with all its doses.
---@param id string|varn.Creature
---@param name string
---@return boolean had whether there was anything to cure
function conditions.cure(id, name)
  local who = support.record(id)
  definition("conditions.cure", name)
  if not suffered_by(who)[name] then return false end
  suffered_by(who)[name] = nil
  local details = support.recall("condition_details", who)
  if details then details[name] = nil end
  report(who, name, "ends")
  update_bonuses(who)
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
  definitions.expect("conditions.caused_by", name)
  support.expect("conditions.caused_by", "odds", odds or 100, "a whole number from 0 to 100")
  ---@param who varn.Creature
  ---@param attacker? varn.Creature
  local function expose(who, attacker)
    if roll "1d100" > (odds or 100) then return end
    -- Under format 1, a condition's wounds have no attacker.
    conditions.apply(who, name, HAS_FORMAT_2 and { source = attacker, cause = source } or nil)
  end
  on("hit", source, function(e)
    if e.damage > 0 and (e.attacker.original == source or e.weapon and e.weapon.original == source) then
      expose(e.defender, e.attacker)
    end
  end)
  on_swallowing(source, expose)
end

---Has a food or drink end a condition.
---@param id string|varn.Item
---@param name string
function conditions.cured_by(id, name)
  definitions.expect("conditions.cured_by", name)
  on_swallowing(support.record(id), function(who) conditions.cure(who, name) end)
end

---@param amounts? string|integer
---@param times integer
---@return integer
local function roll_each(amounts, times)
  local total = 0
  for _ = 1, amounts and times or 0 do total = total + roll(amounts --[[@as string]]) end
  return total
end

---@param who varn.Creature
---@param name string
---@param condition varn.Condition
local function wound(who, name, condition)
  local amount, damage_type = roll_each(condition.harms, stacks_of(who, name)), condition.damage_type
  if condition.kills == false and not damage_type then amount = math.min(amount, who.health - 1) end
  if amount <= 0 or condition.kills == false and who.health == 1 then return end
  if damage_type and who.damage_taken and who.damage_taken[damage_type] == 0 then return end
  report(who, name, "hurts", amount)
  local spares = condition.kills == false and damage_type
  if spares then state.varn_condition_spared = who end
  combat.damage(who, amount, details_of(who, name).source, damage_type)
  if spares then state.varn_condition_spared = nil end
end

---@param who varn.Creature
---@param name string
local function suffer(who, name)
  local condition, stacks = find(name), stacks_of(who, name)
  wound(who, name, condition)
  if condition.heals then combat.heal(who, roll_each(condition.heals, stacks)) end
  -- Read afresh: the wound may have killed, or run a handler that cured.
  local left, details = suffered_by(who)[name], details_of(who, name)
  if not left then return end
  local is_new = details.is_new
  set_detail(who, name, "is_new", nil)
  -- Otherwise a stun from someone who acts later in the round would cost no turn at all.
  if is_new and condition.loses_turn then return end
  local throw = { condition = name, again = true, source = details.source, cause = details.cause }
  if left == 1 or not is_new and saves(who, condition.save_each_turn, throw) then
    conditions.cure(who, name)
  elseif type(left) == "number" and suffered_by(who)[name] then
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
    if find(name) and who.room and who.health > 0 and suffered_by(who)[name] then suffer(who, name) end
    -- An edit may have changed the condition, or removed it.
    update_bonuses(who)
  end
end)

on("death", function(e)
  if not support.recall("conditions", e.victim) then return end
  support.remember("conditions", e.victim, nil)
  if support.recall("condition_details", e.victim) then support.remember("condition_details", e.victim, nil) end
  update_bonuses(e.victim)
end)

---@param who varn.Creature
---@param name string
---@return string
local function label_with_stacks(who, name)
  local stacks = stacks_of(who, name)
  return stacks > 1 and ("%s (x%d)"):format(label(name), stacks) or label(name)
end

---@param who varn.Creature
---@return boolean any
local function list(who)
  local any = false
  for name, left in pairs(suffered_by(who)) do
    if find(name) then
      local values = { who = who, condition = label_with_stacks(who, name), turns = left }
      tell(left == true and "lasting" or "passing", values)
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

if not HAS_FORMAT_2 then return conditions end

require("varn.private.conditions.checks").names_in("spell", { "condition" })

on("spell_effect", function(e)
  local name = (e.spell --[[@as any]]).condition
  -- A multiplier under 1 means that the target has saved.
  if not name or not find(name) or e.multiplier < 1 or e.duration and e.duration < 1 then return end
  conditions.apply(e.target, name, { turns = e.duration, source = e.caster, cause = e.spell })
end)

on("status", function(e)
  local parts = {}
  for name, left in pairs(suffered_by(e.actor)) do
    if find(name) then
      local time = left == true and "" or (" for %d more turn%s"):format(left, left == 1 and "" or "s")
      parts[#parts + 1] = label_with_stacks(e.actor, name) .. time
    end
  end
  return #parts > 0 and ("You are %s."):format(table.concat(parts, ", and ")) or nil
end)

return conditions
