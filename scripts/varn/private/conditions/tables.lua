-- Conditions in tables: the kind `condition`, and the fields that inflict, cure and prevent one. It is part of
-- `varn.conditions`, whose `use_tables` asks for it.

local checks = require "varn.private.conditions.checks"
local definitions = require "varn.private.conditions.definitions"
local support = require "varn.support"

---@param help string
local function names(help)
  return { type = "text", list = true, help = help }
end

local function declare_fields()
  fields "condition" {
    turns = { type = "integer", min = 1, help = "How long it lasts. Without this it lasts until cured." },
    harms = { type = "dice", help = "Wounds at the end of each turn." },
    damage_type = { type = "text", help = "The type of those wounds." },
    kills = { type = "boolean", default = true, help = "With false, its wounds stop at 1 health." },
    heals = { type = "dice", help = "Wounds removed at the end of each turn." },
    odds = { type = "integer", min = -100, max = 100, help = "Added to the sufferer's odds to hit." },
    defense = { type = "integer", min = -100, max = 100, help = "Taken off the odds against the sufferer." },
    bonuses = names 'Changes to statistics while it lasts, such as "agility -4".',
    loses_turn = { type = "boolean", help = "Whether the sufferer cannot act." },
    ends_when_hurt = { type = "boolean", help = "Whether a wound ends it." },
    save = { type = "percent", help = "The chance to resist it when it is given." },
    save_each_turn = { type = "percent", help = "The chance to throw it off at the end of each turn." },
    stacking = { one_of = { "longest", "extend", "ignore" }, help = "What a second dose does to the time left." },
    max_stacks = { type = "integer", min = 1, max = 100, help = "How many doses add their effects together." },
    prevents = names "Conditions that it ends, and keeps away while it lasts.",
    begins = { type = "text", help = "What is said when it begins." },
    hurts = { type = "text", help = "What is said when it wounds." },
    ends = { type = "text", help = "What is said when it ends." },
  }
  for _, kind in ipairs { "item", "monster", "player" } do
    fields(kind) {
      inflicts = names "Conditions given by a wound from this weapon or natural attack, or by a serving.",
      inflict_odds = { type = "percent", default = 100, help = "The chance of each condition in `inflicts`." },
      inflict_turns = { type = "dice", help = "How long they last, in place of their own `turns`." },
      immune_to = names "Conditions that this creature, or whoever wears this garment, never gets.",
    }
  end
  fields "item" { cures = names "Conditions that a serving ends." }
  fields "spell" { cures = names "Conditions that it ends." }
end

local function add_lints()
  checks.names_in("item", { "inflicts", "immune_to", "cures" })
  checks.names_in("monster", { "inflicts", "immune_to" })
  checks.names_in("player", { "inflicts", "immune_to" })
  checks.names_in("spell", { "cures" })
  checks.names_in("condition", { "prevents" })
  lint("bad-condition", "condition", function(condition, warn)
    if definitions.find(condition.id) ~= condition then
      warn(condition, ("conditions.define also makes `%s`, and wins"):format(condition.id), nil, "remove one of them")
    end
    checks.definition(condition, function(field, message, help) warn(condition, message, field, help) end)
  end)
  lint("bad-condition", "item", function(thing)
    if thing.edible or thing.drinkable then return nil end
    local field = #thing.cures > 0 and "cures" or thing.kind ~= "weapon" and #thing.inflicts > 0 and "inflicts"
    if not field then return nil end
    return ("`%s` does nothing, since nobody can eat or drink `%s`"):format(field, thing.id), field,
      "make it `edible` or `drinkable`"
  end)
end

---@param conditions table the module
return function(conditions)
  declare_fields()
  add_lints()

  ---@param who varn.Creature
  ---@param cause any
  ---@param source? varn.Creature
  local function inflict(who, cause, source)
    for _, name in ipairs(cause.inflicts) do
      -- An unknown name has its warning, and should not make a fight unplayable.
      if definitions.find(name) and support.chance(cause.inflict_odds) then
        local turns = cause.inflict_turns and math.max(1, roll(cause.inflict_turns))
        conditions.apply(who, name, { turns = turns, source = source, cause = cause })
      end
    end
  end

  ---@param who varn.Creature
  ---@param remedy any
  local function cure(who, remedy)
    for _, name in ipairs(remedy.cures) do
      if definitions.find(name) then conditions.cure(who, name) end
    end
  end

  on("hit", function(e)
    if e.damage > 0 then inflict(e.defender, e.weapon or e.attacker, e.attacker) end
  end)
  on("spell_effect", function(e) cure(e.target, e.spell) end)
  for _, event in ipairs { "after_eat", "after_drink" } do
    on(event, function(e)
      cure(e.actor, e.item)
      inflict(e.actor, e.item)
    end)
  end
end
