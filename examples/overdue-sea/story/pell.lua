-- The companion. She can be knocked out of a fight, but not killed.

local aside = require "story.aside"
local talk = require "varn.talk"

local pell = world.pell

local REMARKS = {
  [world.deck] = '"I told them they were too far left," says Pell. "Try the cabin before the hold."',
  [world.flats] = '"Before we call on Hester," says Pell, "I\'d sell what you\'ve found and buy cordial. Four, say."',
  [world.skiff] = 'Pell walks once round the skiff. "That\'s not wrecked," she says. "That\'s put away."',
  [world.stakes] = 'Pell reads a tag, and then another, and takes off her cap. "Oh, Hester," she says.',
  [world.perch] = '"I sent a boy a proposal from here once," says Pell. "Hester returned it with the spelling done."',
  [world.gut] = '"Nine thousand times I\'ve rowed over this," says Pell. "I thought it would be nicer."',
  [world.kitchen] = "Pell wipes her feet.",
  [world.stair] = '"If she lifts that bar over her head," says Pell, "don\'t be under it. I was at school with her."',
}

command("ask|tell {item} about {text}", function(thing)
  if thing ~= world.pot then return "pass" end
  say '"Ask me when I\'ve my knees back," she says. "You might FREE me."'
end)

on("after_free", "pot", function()
  say('Pell unfolds by stages and collects her oar. "They wanted to know where the wrecks are, and I said '
    .. 'look in a mirror. Going to the mill? I\'ll come. I want my river back."')
end)

on("enter", function(e)
  local remark = REMARKS[e.room]
  if remark and pell.room == e.room and not e.room.data.remarked then
    e.room.data.remarked = true
    say(remark)
  end
end)

on("before_death", pell, function(e)
  if e.victim ~= pell then return nil end
  pell.friendliness = "neutral"
  say('Pell sits down all at once. "Carry on," she says. "I\'m just going to look at this bit of floor."', "bad")
  return false
end)

on("turn", function()
  if not pell.room or #combat.enemies(player) > 0 then return end
  if pell.friendliness == "neutral" and pell.room == player.room then
    pell.friendliness = "friend"
    say "Pell climbs back up her oar."
  end
  -- Assigned rather than healed, which would be announced every turn.
  pell.health = math.min(pell.hardiness, pell.health + 3)
end)

talk.with(pell, {
  greeting = '"Mm," says Pell, who is used to passengers.',
  unknown = '"Couldn\'t tell you. I only go back and forth."',
  topics = {
    {
      about = { "the Warden", "Hester Quill", "mill", "sea" },
      reply = '"She won\'t hear a word until she\'s tired. Never would. You\'ll have to wear her out first."',
    },
    {
      about = { "Will", "son", "skiff", "letter" },
      reply = function()
        if world.letter.seen then return '"Bees," says Pell. "Well. You\'d best put that in her hand yourself."' end
        return '"Sick on my ferry while it was tied up. I can\'t see him going out at night for pleasure."'
      end,
    },
    {
      about = { "the wreckers", "Gaffer Skeat", "crank", "hold", "ship" },
      reply = '"They put the good stuff in the hold, under the ballast. Then something moved in on top of it."',
    },
    { about = { "the seal", "Alderman" }, reply = '"He only moves for meals. There\'s a bell on the bar."' },
    aside({ "herself", "Pell", "ferry", "river", "fare" },
      '"Twopence over, twopence back. People complain they end up where they started."'),
    aside({ "oar" }, '"It\'s come in useful."'),
    aside({ "pot", "lobster" }, '"Easy to get into. That\'s the principle."'),
    aside({ "door", "ear", "inscription", "riddle", "time" },
      '"It\'ll be a saying. She\'s a great one for sayings. So is Tubb\'s wall."'),
    aside({ "portcullis", "winch", "gear pit" },
      '"There\'s a winch downstairs. She threw the crank out, and you know who picks things up."'),
    aside({ "conger", "eel", "crabs", "Gut", "fight", "fighting", "advice" },
      '"Go in well, and take cordial. I\'ll hit whatever you\'re not."'),
    aside({ "Sweetwell", "spring", "cordial", "healing", "tea" },
      '"The Sweetwell\'s free, west of the kelp. Cordial\'s for when you can\'t get away."'),
    aside({ "Perch", "bottle", "mound", "slate", "spade" },
      '"What went in at the Perch that night never left it. I\'d dig."'),
    aside({ "stakes", "tags", "diving suit", "rake" }, '"She always did show her working."'),
    aside({ "bees", "book", "Upper Combe" }, '"Furthest place from the sea there is. I looked it up once."'),
    aside({ "Tubb", "Mrs Oddy", "town", "inn" }, '"They\'re all right. They\'ve just nothing to look at."'),
    aside({ "writ", "Court", "bailiff", "me", "myself" }, '"You\'re not the worst I\'ve carried."'),
    aside({ "cutlass", "cabin", "captain", "key", "hatch" },
      '"The captain had a sword he never used. Skeat had the key to the hatch."'),
  },
})

on("before_show", pell, function(e)
  if e.actor ~= player or e.target ~= pell then return nil end
  if e.item == world.letter or e.item == world.bottle then
    say '"That\'s for Hester," says Pell. "You\'d best put it in her hand yourself."'
  elseif e.item == world.slate or e.item == world.bung then
    say '"Pulled his own bung," says Pell. "I\'d have a dig at the Perch."'
  else
    say '"Mm," says Pell. "People leave those on the ferry."'
  end
  return "done"
end)
