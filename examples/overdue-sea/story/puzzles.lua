-- The seal, the pot, the bronze door, the winch and the buried letter.

local instead = require "story.instead"
local solve = require "story.solve"

on("before_go", "causeway", function(e)
  if e.direction == "north" and world.alderman.room == e.room then
    if e.actor == player then say "The causeway is one cart wide, and so is the Alderman." end
    return false
  end
end)

solve("bell", "ring use attack strike push pull kick knock shake swing play break throw", function()
  if world.alderman.room == world.bar then
    say "The Alderman looks at you. He has been lied to once today."
    return false
  end
  say("The note rolls out over the sand. For a while, nothing. Then, far to the north, a sound like a wet sofa "
    .. "falling downstairs, which goes on getting nearer. A bull seal arrives, and sits up for his dinner.")
  world.alderman.location = world.bar
  game.award(5, "calling the Alderman to dinner")
  return true
end)

command("ring {item} with {held}", function(thing)
  if thing ~= world.bell then return "pass" end
  return instead("ring", { target = thing })
end)

solve("pot", "open unlock untie cut break pry attack use", function()
  return instead("free", { item = world.pot })
end)

---@param words string
local function tell_door(words)
  local door = world.bronze_door
  if door.open then return end
  if words:lower():find "%f[%a]time%f[%A]" then
    door.locked, door.open = false, true
    say("The ear goes slightly pink, and the door swings in.", "good")
    game.award(5, "naming the other thing")
  elseif words:lower():find "tide" then
    say "The door creaks. That is the one she has dealt with."
  else
    say "The ear has heard better."
  end
end

on("after_say", "mill_step", function(e) tell_door(e.text) end)

---@param words string
local function answer(words)
  if player.room ~= world.mill_step or world.bronze_door.open then return "pass" end
  return instead("say", { text = words })
end

command({ "answer|reply|name|shout|yell {text}", "tell door|ear {text}" }, answer)
command("time", function() return answer "time" end)
command("tide", function() return answer "tide" end)

on("before_put", "winch", function(e)
  if e.container == world.winch and e.item ~= world.crank then
    say "The socket is square, and particular."
    return false
  end
end)

---@return boolean
local function turn_winch()
  local crank, portcullis = world.crank, world.portcullis
  if player.room ~= world.gear_pit then
    say "It needs something with a square socket."
    return false
  elseif portcullis.open then
    say "It is wound as far as it goes."
    return false
  elseif crank.room ~= player.room then
    say "Not with your fingers. It needs its crank."
    return false
  end
  crank.location, crank.fixed = world.winch, true
  portcullis.locked, portcullis.open = false, true
  say("You lean on the crank. The chain comes in link by link, and overhead a ton of iron changes its mind.", "good")
  game.award(5, "raising the portcullis")
  return true
end

solve("winch", "turn use push pull fix tie switch_on", turn_winch)
solve("crank", "turn use push pull", turn_winch)

command("fit|slot {held} in|to|on {item}", function(thing, place)
  return instead("put", { item = thing, container = place, placement = "in" })
end)

on("before_close", "portcullis", function()
  say "It is not that kind of door."
  return false
end)

---@return boolean
local function dig()
  if world.spade.location ~= player then
    say(world.spade.seen and "Not in these cuffs. You need the spade in your hand."
      or "Not in these cuffs. The bait diggers must keep a spade somewhere near the slipway.")
    return false
  elseif player.room ~= world.perch or state.dug then
    say "You find no grounds for digging here."
    return false
  end
  state.dug = true
  world.bottle.location = world.perch
  say("Two feet down, the spade clinks. You turn up a green bottle.", "good")
  return true
end

on("before_dig", function() return dig() and "done" end)
solve("spade", "use", dig)

solve("bottle", "break attack", function()
  say "It has come this far in one piece. You could simply OPEN it."
  return false
end)

command("uncork|unseal {item}", function(thing)
  return instead("open", { item = thing })
end)

on("before_put", "hole", function(e)
  if e.item ~= world.bung then return nil end
  say "It is a perfect fit, so the hole was no accident. You take it out again, as evidence."
  return "done"
end)

on("after_read", "letter", function() state.read_letter = true end)

for _, event in ipairs { "after_examine", "after_search" } do
  on(event, "rubbish", function()
    if not world.ring.hidden then return end
    world.ring.hidden = false
    say "The gold ring would be worth picking up."
  end)
end
