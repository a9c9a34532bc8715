-- The boss, in three phases: harpoons, then breakers, then the sluice bar with no guard at all.

local aside = require "story.aside"
local talk = require "varn.talk"

local warden = world.warden

local SWEEP_REACH = 3
local SWEEP_EVERY = 4

on("sight", warden, function()
  say('"I know what it says," the Warden calls. "You can have it back when I\'ve finished."', "emphasis")
end)

local function call_breakers()
  state.phase = 2
  say("The Warden reaches behind her and slaps the sea on its flank. Two pieces of it step down onto the gantry.",
    "emphasis")
  world.breaker.location = world.sluice
  world.breaker.position = warden.position
  warden.travel_code = "maintain"
end

local function drop_guard()
  state.phase = 3
  say('She kicks the harpoon gun over the edge. "Four thousand squares," she says. "He\'ll be in the next one."',
    "emphasis")
  game.remove "harpoon_gun"
  warden.parry, warden.travel_code = 20, "close"
  after(1, "wind_up")
end

on("wounded", warden, function(e)
  if e.victim ~= warden or state.beaten then return end
  if not state.phase and warden.health <= warden.hardiness * 3 // 4 then call_breakers() end
  if state.phase == 2 and warden.health <= warden.hardiness // 2 then drop_guard() end
end)

-- The sweep is announced a turn ahead, and she stands still for it, so it can always be dodged.
on("wind_up", function()
  if warden.room ~= player.room then return after(SWEEP_EVERY, "wind_up") end
  say("The Warden plants her feet and swings the bar up over her head. It would be wise to RETREAT.", "bad")
  warden.fights, warden.travel_code = false, "none"
  after(1, "sweep")
end)

on("sweep", function()
  warden.fights, warden.travel_code = true, "close"
  after(SWEEP_EVERY, "wind_up")
  local distance = combat.distance(warden, player)
  if not distance then return end
  if distance > SWEEP_REACH then
    say("The bar comes down where you were, and the gantry rings from end to end.", "good")
  else
    say("The bar comes down like a verdict.", "bad")
    combat.damage(player, roll "2d4+5", warden)
  end
end)

on("before_death", warden, function(e)
  if e.victim ~= warden then return nil end
  state.beaten = true
  game.cancel "wind_up"
  game.cancel "sweep"
  warden.friendliness = "neutral"
  say("The bar slides out of her hands. She sits down against the wheel, and seems surprised at how good it feels.",
    "emphasis")
  game.remove "sluice_bar"
  if world.breaker.room then
    game.remove "breaker"
    say "What is left of the breakers runs away between the planks."
  end
  say '"Go on, then," she says. "SERVE your paper. Unless you\'ve brought me anything else."'
  game.award(20, "getting the Warden's attention")
  return false
end)

talk.with(warden, {
  greeting = '"Say what you came to say."',
  unknown = "She is looking past you, at the sand.",
  topics = {
    {
      about = { "Will", "son", "skiff" },
      reply = '"He\'d have sent word. If he was anywhere, he\'d have put a bottle in at the Perch, and it would be on '
        .. 'my step. I look every morning." It has not occurred to her what used to bring the bottles.',
    },
    { about = { "the sea", "tide", "writ" }, reply = '"I only wanted it to keep still while I looked."' },
    { about = { "the wheel", "gates", "sluice", "mill" }, reply = '"It turns. Bring me a reason, or serve me one."' },
    aside({ "bees", "letter", "bottle", "slate", "book", "Upper Combe" }, '"Don\'t tell me things. Show me."'),
    aside({ "herself", "Warden", "Hester Quill" }, '"Thirty years, and never a minute late. Much good it did."'),
    aside({ "stakes", "squares", "rake", "diving suit", "tags" }, '"You have to be methodical. Otherwise you think."'),
    aside({ "crank", "portcullis", "door", "riddle" }, '"I didn\'t want callers."'),
    aside({ "Pell", "ferrywoman" }, '"She copied my sums, and she still got them wrong."'),
    aside({ "town", "Tubb", "Mrs Oddy", "boats" }, '"They cut his name in that wall. They didn\'t even wait."'),
    aside({ "chapel", "wreath", "names" }, '"Clover. Who sends clover?"'),
    aside({ "Perch", "post", "step" }, '"Every day since he could write. Mostly drawings of insects."'),
  },
})
