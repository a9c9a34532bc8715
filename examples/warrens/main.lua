require "varn.moves"
require "varn.tactics"

on("before_go", "ladder", function(e)
  if e.actor == player and e.direction == "up" and world.tally.location ~= player then
    say "The miller will want proof."
    return false
  end
end)
