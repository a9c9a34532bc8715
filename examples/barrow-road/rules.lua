-- What every row of the bestiary must keep to. `varn check` points at the cell that does not.

local MOST_DAMAGE = { 3, 4, 5 } -- a round, for each tier

lint("hits-too-hard", "monster", function(m)
  local damage = combat.expected_damage(m, player)
  if damage > MOST_DAMAGE[m.tier] then
    local message = ("%s deals %.1f a round, and tier %d allows %d"):format(m.id, damage, m.tier, MOST_DAMAGE[m.tier])
    return message, m.weapon and "weapon" or "natural_damage", "weaken it, or raise its tier"
  end
end)

lint("met-too-soon", "monster", function(m)
  if m.room and m.tier > m.room.tier then
    local message = ("%s is tier %d, and %s is tier %d"):format(m.id, m.tier, m.room.id, m.room.tier)
    return message, "location", "move it further along the road"
  end
end)

lint("unused-loot", function(warn)
  local dropped = {}
  for _, m in ipairs(game.all("monster")) do
    for _, loot in ipairs(m.drops) do dropped[loot] = true end
  end
  for _, loot in ipairs(game.all("loot")) do
    if not dropped[loot] then warn(loot, "nothing drops the " .. loot.name) end
  end
end)
