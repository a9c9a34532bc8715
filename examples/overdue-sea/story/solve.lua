-- Lets many verbs mean one thing, so that nobody has to guess the word.

---Runs `attempt` in place of each of these actions, when the player does it to or with the thing.
---@param id string
---@param actions string Their names, with spaces between.
---@param attempt fun(): boolean Whether it took a turn.
return function(id, actions, attempt)
  for action in actions:gmatch "%S+" do
    on("before_" .. action, id, function(e)
      if e.actor == player then return attempt() and "done" end
    end)
  end
end
