-- The conditions that `varn.conditions` has from format 2. An author's own of the same name replaces one.

---@type table<string, varn.Condition>
return {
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
