-- Takes turns away from those who cannot act. It is part of `varn.conditions`.

local ACTIONS = {
  "go", "flee", "attack", "approach", "retreat", "parry", "cast", "wait", "advance", "strike", "turn_around", "defend",
  "move", "examine", "get", "drop", "put", "ready", "wear", "remove", "open", "close", "light", "extinguish", "eat",
  "drink", "read", "use", "free", "give", "request", "say", "smile",
}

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
  local function stop(e)
    if not state.varn_conditions or can_act(e.actor) then return nil end
    if e.actor ~= player then return false end
    lose_turn(player)
    if player.ap then player.ap = 0 end
    return "done"
  end
  for _, action in ipairs(ACTIONS) do on("before_" .. action, stop) end
end
