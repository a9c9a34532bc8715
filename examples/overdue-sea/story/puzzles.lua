-- The seal, the bronze door, the winch and the buried letter.

on("before_go", "causeway", function(e)
  if e.direction == "north" and world.alderman.room == e.room then
    if e.actor == player then say "The causeway is one cart wide, and so is the Alderman." end
    return false
  end
end)

---@return boolean
local function ring_bell()
  if world.alderman.room == world.bar then
    say "The Alderman looks at you. He has been lied to once today."
    return false
  end
  say("The note rolls out over the sand. For a while, nothing. Then, far to the north, a sound like a wet sofa "
    .. "falling downstairs, which goes on getting nearer. A bull seal arrives, and sits up for his dinner.")
  world.alderman.description = "He is prepared to wait. He would like you to know that he is prepared to wait."
  world.alderman.location = world.bar
  return true
end

command("ring|toll|strike {item}", { help = "Sound a bell." }, function(thing)
  if thing == world.bell then return ring_bell() end
  say "It does not ring."
  return false
end)

on("before_use", "bell", function() return ring_bell() and "done" end)

on("after_say", "mill_step", function(e)
  local door, words = world.bronze_door, e.text:lower()
  if door.open then return end
  if words:find "%f[%a]time%f[%A]" then
    door.locked, door.open = false, true
    say("The ear goes slightly pink, and the door swings in.", "good")
  elseif words:find "tide" then
    say "The door creaks. That is the one she has dealt with."
  else
    say "The ear has heard better."
  end
end)

on("before_put", "winch", function(e)
  if e.container == world.winch and e.item ~= world.crank then
    say "The socket is square, and particular."
    return false
  end
end)

---@return boolean
local function turn_winch()
  local crank, portcullis = world.crank, world.portcullis
  if portcullis.open then
    say "It is wound as far as it goes."
    return false
  elseif crank.location ~= world.winch and crank.location ~= player then
    say "Not with your fingers. It needs its crank."
    return false
  end
  crank.location, crank.fixed = world.winch, true
  portcullis.locked, portcullis.open = false, true
  say("You lean on the crank. The chain comes in link by link, and overhead a ton of iron changes its mind.", "good")
  return true
end

on("before_close", "portcullis", function()
  say "It is not that kind of door."
  return false
end)

on("before_use", "gear_pit", function(e)
  if e.item == world.crank or e.item == world.winch then return turn_winch() and "done" end
end)

command("turn|wind {item}", { help = "Work a winch or a wheel." }, function(thing)
  if thing == world.wheel then return (game.act(player, "use", { item = thing })) end
  if player.room == world.gear_pit and (thing == world.winch or thing == world.crank) then return turn_winch() end
  say "It is much the same from the other side."
  return false
end)

---@return boolean
local function dig()
  if world.spade.location ~= player then
    say "Not in these cuffs. The bait diggers must keep a spade somewhere near the slipway."
    return false
  elseif player.room ~= world.perch or state.dug then
    say "You find no grounds for digging here."
    return false
  end
  state.dug = true
  world.bottle.location = world.perch
  say("Two feet down, the spade clinks. You lift out a green bottle.", "good")
  return true
end

command({ "dig", "dig {text}" }, { help = "It takes a spade." }, dig)
on("before_use", "spade", function() return dig() and "done" end)

on("after_examine", "rubbish", function()
  if not world.ring.hidden then return end
  world.ring.hidden = false
  say "The gold ring would be worth picking up."
end)
