-- What a bailiff will not do. Between them, these rules keep the adventure winnable.

on("before_attack", function(e)
  local target = e.target
  if e.actor == player and target and target.kind == "monster" and target.friendliness ~= "enemy" then
    say("You have no paperwork for hitting {target}.", { target = target })
    return false
  end
end)

-- Only a friend gives things back.
on("before_give", function(e)
  local is_delivery = e.target == world.warden and (e.item == world.writ or e.item == world.letter
    or e.item == world.bottle)
  if e.actor == player and e.target ~= world.pell and not is_delivery then
    say "An officer of the Court does not make presents. It starts rumours."
    return false
  end
end)

for _, event in ipairs { "before_drop", "before_put" } do
  on(event, "lantern", function(e)
    if e.room.dark then
      say "Not down here. You might never find it again."
      return false
    end
  end)
  on(event, "writ", function()
    say "In nineteen years you have never put down a writ."
    return false
  end)
end

-- A purse cannot be picked up, so it changes hands by itself.
on("death", function(e)
  local victim = e.victim
  if victim ~= player and victim.gold > 0 then
    say("You recover {gold} gold toward costs.", { gold = victim.gold }, "good")
    player.gold, victim.gold = player.gold + victim.gold, 0
  end
end)

command("swim|dive", function()
  say "You are early."
  return false
end)
