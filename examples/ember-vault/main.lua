local d20 = require "varn.d20"

-- A script can call for a saving throw of its own.
on("after_go", function(e)
  if e.actor ~= player or e.to ~= world.hearth or state.flue_spent then return end
  state.flue_spent = true
  say "Behind you, the flue coughs out a sheet of flame."
  if not d20.save(player, "dex", 12) then combat.damage(player, roll "2d4", nil, "fire") end
end)

on("before_go", "stair", function(e)
  if e.actor == player and e.direction == "up" and world.coal.location ~= player then
    say "Not without the coal. It will freeze tonight."
    return false
  end
end)

on("ending", function(e)
  if e.won then say "By midnight there is smoke from every chimney in Harrowmere." end
end)

-- The simulator starts each fight afresh, so give it what a player would have fetched from the cistern.
on("sim_start", function(e)
  if e.room ~= world.kiln and e.room ~= world.hearth then return end
  world.mallet.location = player
  world.cloak.location = player
  world.cloak.worn = true
end)
