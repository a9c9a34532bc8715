-- Two ways to get the sea back: by the writ, or by the letter.

local solve = require "story.solve"

local warden = world.warden

local EPILOGUES = {
  writ = "The tide at Sallow Hythe has been punctual ever since. They say the Warden walks out behind every ebb "
    .. "with a rake, as far as she can get, and back. The Court considers the matter closed.",
  letter = "The sea comes in gently, like someone late for chapel. You carry the reply to Upper Combe yourself; it is "
    .. "four words long, and the only thing you ever served that made a man sit down in a flower bed. Every autumn "
    .. "since, the Court has received a jar of honey, and has not known where to file it.",
}

-- The journal and the score have their say first, so that the epilogue has the last word.
on("quest", "recovery", function(e)
  if e.status == "done" then game.win(EPILOGUES[state.ending]) end
end)

---@return boolean
local function is_ready_to_listen()
  if not state.beaten then say '"I am BUSY," says the Warden.' end
  return state.beaten == true
end

---@param who? varn.Creature
---@return boolean
local function serve(who)
  if warden.room ~= player.room or who and who ~= warden then
    say "The writ names Hester Quill, and nobody else will do."
    return false
  elseif not is_ready_to_listen() then
    return false
  end
  if not state.served then
    state.served = true
    world.writ.location = warden
    say "You touch her on the shoulder with the writ, and say the words. She reads it through, and moves aside."
  end
  say '"TURN it yourself," she says. "I won\'t be the one who covers him up."'
  return true
end

command({ "serve", "serve {thing}", "serve {thing} on|to {monster}" }, { help = "Do what you came for." },
  function(thing, who)
    if not thing or thing == world.writ or thing.kind == "monster" then
      return serve(who or thing ~= world.writ and thing or nil)
    end
    say "That is not a legal instrument."
    return false
  end)

command("arrest|detain|apprehend {monster}", function()
  say "Your powers run to goods and chattels. People you may only talk to, or hit."
  return false
end)

solve("writ", "use touch", serve)

solve("wheel", "turn use push pull open", function()
  if not state.served then
    say "Not until the writ is served. Otherwise it is just burglary."
    return false
  end
  state.ending = "writ"
  say("The wheel turns like a thought. The sea leans, and kneels, and goes in under your feet with a noise you will "
    .. "hear in every quiet room from now on. It takes the stakes row by row. She watches until the last one is gone.")
  if world.pell.room == player.room then say "Pell rows you home, and does not talk, and charges you the full fare." end
  world.recovery.status = "done"
  return true
end)

local function deliver_letter()
  state.ending = "letter"
  say("She reads it twice. She looks at the date, and at the step where the tide used to leave the post, and at "
    .. "the sea, which she stopped that same night with the letter in it.")
  say('"Bees," she says. Then: "He thinks I\'m angry." Then she is up, and spinning the wheel with one hand, and '
    .. "going through your pockets with the other for a pencil.")
  if world.pell.room == player.room then say "Pell rides the first wave home in the kitchen table, steering." end
  world.recovery.status, world.inquiry.status = "done", "done"
  game.award(20, "delivering the post")
end

---@param thing varn.Thing
---@return boolean
local function present(thing)
  if thing == world.writ then return serve() end
  if thing ~= world.letter and thing ~= world.letter.location then
    say "She does not look at it."
    return false
  end
  if not is_ready_to_listen() then return false end
  deliver_letter()
  return true
end

for _, event in ipairs { "before_give", "before_show" } do
  on(event, warden, function(e)
    if e.actor == player and e.item and e.target == warden then return present(e.item) and "done" end
  end)
end

command({ "deliver {held}", "deliver|read {held} to {monster}" }, function(thing, who)
  if warden.room == player.room and (who or warden) == warden then return present(thing) end
  say "The addressee is Hester Quill, at the mill."
  return false
end)
