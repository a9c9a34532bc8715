-- Has the player do another action, and says why if the rules refuse it.

---@param action string
---@param fields table
---@return boolean
return function(action, fields)
  local is_done, reason = game.act(player, action, fields)
  if not is_done and reason then say(reason) end
  return is_done
end
