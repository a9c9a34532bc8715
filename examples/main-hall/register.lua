-- Makes a new character, unless the player has come with one.

local LONGEST_NAME = 40

local function roll_attributes()
  repeat
    player.hardiness, player.agility, player.charisma = roll "3d7", roll "3d7", roll "3d7"
  until player.hardiness >= 15 and player.agility >= 12 and player.hardiness + player.agility + player.charisma >= 42
  local rolled = ("Hardiness %d, agility %d, charisma %d."):format(player.hardiness, player.agility, player.charisma)
  ask(rolled .. " Will that do?", "measured", { "Yes", "No, roll again" })
end

on("before_intro", function()
  if not game.has_character() then ask('The clerk dips her pen. "A new face. Name?"', "named") end
end)

on("named", function(e)
  if (utf8.len(e.answer) or #e.answer) > LONGEST_NAME then
    return ask('"The column is not that wide. Something shorter?"', "named")
  end
  player.name = e.answer
  ask('"And what shall I put you down as?"', "registered", { "Female", "Male" })
end)

on("registered", function(e)
  player.memory.sex = e.answer:lower()
  say "She has you lift a bench, catch an inkpot and ask for it back nicely."
  roll_attributes()
end)

on("measured", function(e)
  if e.choice == 2 then return roll_attributes() end
  say(('She counts out %d gold. "See the smith before you go anywhere."'):format(player.gold))
end)
