-- Scripts are optional. This one has a puzzle and a penalty.

-- Returning false from a before_ event cancels the action.
on("before_go", "mouth", function(e)
  if e.actor == player and e.direction == "south" and world.bell.location ~= player then
    say "You cannot face the village without its bell."
    return false
  end
end)

-- A named modifier shows up as a step in /odds.
on("odds", "gallery", function(e)
  if e.distance > 12 then e.modifiers.glare = -10 end
end)

-- `state` is saved with the game, and lasts through reloads.
command("ring {held}", function(thing)
  if thing ~= world.bell then
    say "That makes no sound."
    return false
  end
  state.rings = (state.rings or 0) + 1
  say(state.rings == 1 and "The hill rings like a kettle." or "Your ears have had enough.")
end)
