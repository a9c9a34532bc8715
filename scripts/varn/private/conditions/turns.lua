-- Takes turns away from those who cannot act. It is part of `varn.conditions`.

---@param can_act fun(who: varn.Creature): boolean
---@param lose_turn fun(who: varn.Creature)
return function(can_act, lose_turn)
  on("turn_start", function(e)
    if not state.varn_conditions or e.actor == player or can_act(e.actor) then return nil end
    lose_turn(e.actor)
    return false
  end)

  -- The player's turn goes on whatever they try. A monster is stopped here too, since it may act outside its turn:
  -- in a parting blow, or by following.
  on("before_any", function(e)
    if not state.varn_conditions or can_act(e.actor) then return nil end
    if e.actor ~= player then return false end
    lose_turn(player)
    if player.ap then player.ap = 0 end
    return "done"
  end)
end
