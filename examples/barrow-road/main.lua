require "rules"

-- A weapon's `bane` counts against the dead.
on("damage", function(e)
  if e.weapon and e.weapon.bane > 0 and e.defender ~= player and e.defender.nature == "dead" then
    e.multipliers.bane = 1 + e.weapon.bane / 100
  end
end)

-- Loot is used on the spot.
on("death", function(e)
  if e.victim == player then return end
  for _, loot in ipairs(e.victim.drops) do
    if roll "1d100" <= loot.chance then
      say(loot.description)
      player.gold = player.gold + roll(loot.coins)
      combat.heal(player, roll(loot.heals))
    end
  end
end)

on("before_give", function(e)
  if e.item == world.ladle and e.target == world.king then
    game.win("The king turns the ladle over, and finds a little jam. Forty bowls are held out. "
      .. "\"Tell her,\" he says, \"that she still has my colander.\"")
    return "done"
  end
end)
