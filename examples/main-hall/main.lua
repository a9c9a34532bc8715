-- The rules and prices are those of Eamon Remastered's Main Hall.

require "register"
require "board"
require "smithy"
require "services"

-- Anything left in the Hall would be gone by the next visit.
local FORBIDDEN = {
  attack = "There is no fighting in the Hall.",
  cast = "Spells are not cast in the Hall.",
  drop = "Leave nothing lying about. The smith may buy it.",
  throw = "Nothing is thrown in the Hall.",
  give = "Nobody here takes gifts. The smith may buy it.",
}

-- These would take back purchases that the character's file already has.
for _, pattern in ipairs { "save", "save {text}", "restore", "restore {text}", "restart" } do
  command(pattern, { free = true }, function() say "There is no need here. The clerk writes down each change." end)
end

on("before_any", function(e)
  if e.actor == player and FORBIDDEN[e.action] then
    say(FORBIDDEN[e.action])
    return false
  end
end)
