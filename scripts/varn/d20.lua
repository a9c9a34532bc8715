-- Rules of the d20 sort: armour class, natural 1 and 20, advantage, saving throws and recharge.
-- Varn rolls a d100 to hit, so each face of the d20 stands for five of its numbers.

local support = require "varn.support"
support.need_format_2 "varn.d20"

local d20 = {}

local stat = combat.stat

local tell, replace = support.wording("d20", {
  saved = "{Who} {who:make/makes} the saving throw: {total} against {dc}.",
  failed = "{Who} {who:fail/fails} the saving throw: {total} against {dc}.",
  no_stance = "There are no stances in this game.",
})
d20.message = replace

-- Fields

---@alias varn.Ability "str"|"dex"|"con"|"int"|"wis"|"cha"

local ABILITIES = { "str", "dex", "con", "int", "wis", "cha" }

---@param help string
---@param default? integer
---@return table
local function number(help, default)
  return { type = "integer", min = -100, max = 100, default = default or 0, help = help }
end

---A number and not a boolean, so that garments and conditions can give it through `bonuses`.
---@param help string
---@return table
local function switch(help)
  return { type = "integer", min = 0, max = 100, default = 0, help = "From 1, " .. help }
end

for _, kind in ipairs { "player", "monster" } do
  local declared = {
    armor_class = number("What an attack roll must reach to hit it.", 10),
    to_hit = number "Added to its attack rolls.",
    spell_dc = number("What a saving throw must reach against its spells that have no `save_dc`.", 10),
    advantage = switch "it attacks with the better of two rolls.",
    disadvantage = switch "it attacks with the worse of two rolls.",
    advantage_against = switch "attacks on it have advantage.",
    disadvantage_against = switch "attacks on it have disadvantage.",
    save_advantage = switch "it saves with the better of two rolls.",
    save_disadvantage = switch "it saves with the worse of two rolls.",
  }
  for _, ability in ipairs(ABILITIES) do
    declared[ability .. "_save"] = number(("Added to its `%s` saving throws."):format(ability))
  end
  fields(kind)(declared)
end

fields "weapon" { to_hit = number "Added to attack rolls with it, on top of its wielder's own." }

fields "item" {
  save = { one_of = ABILITIES, help = "The saving throw against the conditions that it gives." },
  save_dc = { type = "integer", min = 1, max = 100, help = "What that throw must reach." },
}

fields "spell" {
  save = { one_of = ABILITIES, help = "The saving throw with which each target can resist it." },
  save_dc = { type = "integer", min = 1, max = 100, help = "What that throw must reach, in place of `spell_dc`." },
  half_on_save = { type = "boolean", help = "Whether a target that saves still takes half the damage." },
  recharge_on = { type = "integer", min = 1, max = 6, help = "The least d6, rolled each turn, that readies it again." },
}

-- Attack rolls

---The chance in a hundred that a roll shows one of so many faces.
---@param faces integer
---@param has_advantage boolean
---@param has_disadvantage boolean
---@return integer
local function chance_of(faces, has_advantage, has_disadvantage)
  if has_advantage == has_disadvantage then return 5 * faces end
  -- A square is a multiple of 4 or one more, so this division loses a quarter of a point at most.
  if has_advantage then return 100 - (20 - faces) * (20 - faces) // 4 end
  return faces * faces // 4
end

---@param e any the event of a blow
---@param points integer modifiers in Varn's own measure, of which 5 make 1 on the roll
---@return integer hit the chance in a hundred
---@return integer critical
local function attack_odds(e, points)
  local attacker, defender, weapon = e.attacker, e.defender, e.weapon
  -- The stock conditions and levels work through these.
  points = points + stat(attacker, "attack_bonus") - stat(defender, "defense_bonus")
  local bonus = stat(attacker, "to_hit") + (weapon and weapon.to_hit or 0) + (points + 2) // 5
  local faces = 21 + bonus - stat(defender, "armor_class")
  -- A natural 20 always hits, and a natural 1 never does.
  faces = faces < 1 and 1 or faces > 19 and 19 or faces
  local has_advantage = stat(attacker, "advantage") > 0 or stat(defender, "advantage_against") > 0
  local has_disadvantage = e.range ~= "optimal" or stat(attacker, "disadvantage") > 0
    or stat(defender, "disadvantage_against") > 0
  return chance_of(faces, has_advantage, has_disadvantage), chance_of(1, has_advantage, has_disadvantage)
end

on("base_odds", function(e)
  local hit, critical = attack_odds(e, 0)
  e.critical_odds = critical
  return hit
end)

-- Points for flanking, walls and the like become a bonus to the roll, so that a natural 1 or 20 still decides.
on("odds", function(e)
  local modifiers, points = e.modifiers, 0
  -- Bad range has already been counted, as disadvantage.
  modifiers.range = nil
  for _, each in pairs(modifiers) do points = points + each end
  if points == 0 then return end
  local correction = attack_odds(e, math.floor(points + 0.5)) - attack_odds(e, 0) - points
  if correction ~= 0 then modifiers.d20 = correction end
end)

on("damage", function(e) e.multipliers.range = nil end)

-- The dice are rolled twice, and the number added to them counts once.
on("critical", function(e)
  local total = tonumber((e.dice:gsub("%+?%d+d%d+", ""))) or 0
  for each in e.dice:gmatch "%d+d%d+" do total = total + roll(each) + roll(each) end
  return total
end)

-- Saving throws

---Rolls a saving throw, and tells the player if they are there to see it. A natural 1 or 20 is nothing special.
---@param id string|varn.Creature
---@param ability varn.Ability
---@param dc integer what the roll and its bonus must reach
---@return boolean saved
---@return integer total
function d20.save(id, ability, dc)
  local who = support.record(id)
  if who ~= player and who.kind ~= "monster" then
    support.fail("d20.save: `%s` is neither a monster nor the player", who.id)
  end
  if not support.contains(ABILITIES, ability) then
    support.fail("d20.save: there is no saving throw %q; use %s", tostring(ability), table.concat(ABILITIES, ", "))
  end
  support.expect("d20.save", "dc", dc, "a whole number")
  local face = roll "1d20"
  local has_advantage, has_disadvantage = stat(who, "save_advantage") > 0, stat(who, "save_disadvantage") > 0
  if has_advantage ~= has_disadvantage then face = (has_advantage and math.max or math.min)(face, roll "1d20") end
  local total = face + stat(who, ability .. "_save")
  if who.room == player.room then tell(total >= dc and "saved" or "failed", { who = who, total = total, dc = dc }) end
  return total >= dc, total
end

---A saving throw against a condition, for `conditions.save_with`. It is the `save` of the spell, weapon or food that
---gives it. Failing that it is `con`, against the DC at which a bonus of 0 has the condition's own chance.
---@param who varn.Creature
---@param throw varn.SavingThrow
---@return boolean saved
function d20.condition_save(who, throw)
  local cause = throw.cause
  local kind = cause and cause.kind
  if (kind == "spell" or kind == "weapon" or kind == "item") and cause.save then
    -- A spell's first throw has been made already, and failed.
    if kind == "spell" and not throw.again then return false end
    return (d20.save(who, cause.save, cause.save_dc or throw.source and stat(throw.source, "spell_dc") or 10))
  end
  return throw.odds ~= nil and d20.save(who, "con", 21 - math.floor(throw.odds / 5 + 0.5))
end

on("spell_hit", function(e)
  local spell = e.spell --[[@as any]]
  if spell.save and d20.save(e.target, spell.save, spell.save_dc or stat(e.caster, "spell_dc")) then
    return spell.half_on_save and e.multiplier / 2
  end
end)

-- Recharge

-- Varn does the waiting, so that monsters and STATUS know of it. Set at each casting, this follows edits.
on("before_cast", function(e)
  local spell = game.spell(e.spell) --[[@as any]]
  if spell.recharge_on then spell.recharge_odds = math.floor((7 - spell.recharge_on) * 100 / 6 + 0.5) end
end)

-- What is left of Eamon's rules

default_rules { min_odds = 0, max_odds = 100, fumble_odds = 0, round_down = true }

-- A stance would multiply the chance to hit. At the parry of 50 that everyone starts with, it does nothing.
on("before_parry", function(e)
  if e.actor == player then tell "no_stance" end
  return false
end)

-- Skills and expertise no longer count, so news of them would mislead.
for _, key in ipairs { "skill_rose", "expertise_rose", "status_skills" } do message(key, "") end

on("status", function(e)
  local who, saves = e.actor, {}
  for place, ability in ipairs(ABILITIES) do
    saves[place] = ("%s %+d"):format(ability, stat(who, ability .. "_save"))
  end
  local weapon = who.weapon --[[@as any]]
  return ("Armour class %d, %+d to hit. Saves: %s."):format(stat(who, "armor_class"),
    stat(who, "to_hit") + (weapon and weapon.to_hit or 0), table.concat(saves, ", "))
end)

-- Checks

---@return varn.Creature[]
local function creatures()
  local all = { player }
  for _, who in ipairs(game.all "monster") do all[#all + 1] = who end
  return all
end

lint("d20-wrong-field", function(warn)
  ---@param record any
  ---@param field string
  ---@param effect string
  ---@param instead string
  local function check(record, field, effect, instead)
    if (record[field] or 0) == 0 then return end
    warn(record, ("`%s` %s under varn.d20"):format(field, effect), field, ("use `%s`"):format(instead))
  end
  for _, who in ipairs(creatures()) do
    check(who, "attack_bonus", "counts only a fifth", "to_hit")
    check(who, "defense_bonus", "counts only a fifth", "armor_class")
  end
  for _, each in ipairs(game.all "weapon") do
    check(each, "attack_bonus", "does nothing", "to_hit")
    check(each, "complexity", "does nothing", "to_hit")
  end
end)

for _, kind in ipairs { "spell", "item" } do
  lint("d20-wrong-field", kind, function(each)
    local field = each.save_dc and "save_dc" or kind == "spell" and each.half_on_save and "half_on_save"
    if not field or each.save then return nil end
    return ("`%s` does nothing without `save`"):format(field), field, 'name the throw, as in save = "dex"'
  end)
end

lint("d20-stance", function(warn)
  for _, who in ipairs(creatures()) do
    if who.parry ~= 50 then
      warn(who, "a parry other than 50 scales the d20's chance to hit", "parry", "remove it, and use `armor_class`")
    end
  end
end)

return d20
