-- Tells a wounded player where healing is to be had.

on("wounded", player, function(e)
  if e.victim ~= player or state.advised or player.health > player.hardiness // 2 then return end
  if #combat.enemies(player) == 0 then return end
  state.advised = true
  say("This is the point at which a prudent officer would DRINK a CORDIAL, or FLEE and come back with one.", "emphasis")
end)

on("fight_end", function(e)
  if not e.won or e.room == world.sluice or player.health > player.hardiness * 2 // 3 then return end
  say("{first: You are in no state for another of those.|You are not fit for the next one.} "
    .. "{if kitchen.seen: There is tea in the Warden's kitchen, and the Sweetwell|The Sweetwell} "
    .. "{if kitchen.seen: is|would put you right. It is} west of the kelp.", {})
end)
