state.scuffs = 0

-- The cloak soaks up the light of the bar for as long as the player has it.
on("after_any", function() world.bar.dark = world.cloak.location == player end)

on("before_any", function(e)
  if e.item == world.cloak and (e.action == "drop" or e.action == "put") and e.room ~= world.cloakroom then
    say "It is too good a cloak to leave lying about here."
    return false
  elseif not e.room.is_lit and e.direction ~= "north" then
    state.scuffs = state.scuffs + 1
    say "Something shifts under your feet. Better not to blunder about in the dark."
    return "done"
  elseif e.action == "read" and e.item == world.message or e.action == "examine" and e.target == world.message then
    if state.scuffs < 2 then
      game.award(1, "reading the message")
      game.win "The letters are neat and clear. They say that you have won."
    else
      game.lose "Your feet have been all over it. What is left says only that you have lost."
    end
    return "done"
  end
end)

on("after_put", "hook", function(e)
  if e.item == world.cloak then game.award(1, "hanging up the cloak") end
end)
