-- A topic that is answered if the player thinks of it, and never listed.

---@param about string[]
---@param reply string
---@return varn.Topic
return function(about, reply)
  return { about = about, reply = reply, secret = true }
end
