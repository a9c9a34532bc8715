-- A plan is a list of actions. Returning nil leaves the turn to the planner.
tactic.plan("vain", function(self, enemies)
  if combat.round() == 1 then
    say "The Baron salutes a gallery that is not there."
    return { { "advance", 10 }, "defend" }
  end
  if self.health <= 5 and combat.distance(self, enemies[1]) == 1 then
    return { { "strike", enemies[1] }, { "retreat", ap = 2 }, "defend" }
  end
  return nil
end)

on("before_flee", "player", function(e)
  if e.direction ~= "east" then return nil end
  say "You would never be able to eat there again."
  return false
end)

on("fight_end", "meadow", function(e)
  if e.won then say "Honour is satisfied. The verses still limp." end
end)
