-- What a bailiff will not do. Between them, these rules keep the adventure winnable.

on("before_attack", function(e)
  local target = e.target
  if e.actor == player and target and target.kind == "monster" and target.friendliness ~= "enemy" then
    say("You have no paperwork for hitting {target}.", { target = target })
    return false
  end
end)

local DELIVERIES = { [world.writ] = true, [world.letter] = true, [world.bottle] = true }

-- Only a friend gives things back.
on("before_give", function(e)
  if e.actor ~= player or e.target == world.warden and DELIVERIES[e.item] then return nil end
  if e.target == world.alderman then
    say "He looks past it for the fish. He only dines when he has been rung for."
  elseif e.target ~= world.pell then
    say "An officer of the Court does not make presents. It starts rumours."
  elseif e.item == world.writ or e.item == world.lantern then
    say '"You hang on to that," says Pell. "I need both hands for the oar."'
  else
    return nil
  end
  return false
end)

for _, event in ipairs { "before_drop", "before_put", "before_throw" } do
  on(event, "lantern", function(e)
    if e.room.dark and e.item == world.lantern then
      say "Not down here. You might never find it again."
      return false
    end
  end)
  on(event, "writ", function(e)
    if e.item ~= world.writ then return nil end
    say "In nineteen years you have never put down a writ."
    return false
  end)
end

-- Whatever Pell is told, she loses nothing that the player needs.
on("before_give", "pell", function(e)
  if e.actor == world.pell and e.target ~= player then
    say '"I carry," says Pell. "I don\'t deliver. Do it yourself."'
    return false
  end
end)

on("before_get", "lantern", function(e)
  if e.actor == world.pell then
    say '"That\'s for whoever has to go out," says Pell. "I\'m only keeping you company."'
    return false
  end
end)

-- Costs are recovered on the spot, so that nobody has to grub for coins in mid-fight.
on("death", function(e)
  local victim = e.victim
  if victim ~= player and victim.gold > 0 then
    say("You recover {gold} gold toward costs.", { gold = victim.gold }, "good")
    player.gold, victim.gold = player.gold + victim.gold, 0
  end
end)
