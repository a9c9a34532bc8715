-- Plays a branching dialogue. One goes on at a time, and `state.varn_dialogue` says where it has got to.
-- The explorer knows that name.

local support = require "varn.support"
local checks = require "varn.private.dialogue.checks"

local play = {}

---@class varn.DialogueProgress
---@field who varn.Monster
---@field node string
---@field was_here boolean The speaker was with the player when it began.
---@field was_enemy boolean
---@field is_greeting? boolean TALK began it.
---@field is_waiting? boolean Its choices have been offered.

---What a dialogue needs of `varn.talk`.
---@class varn.DialogueHost
---@field messages table<string, string>
---@field tell fun(key: string, values?: table)
---@field nodes_of fun(who: varn.Monster): table<string, varn.Node>
---@field hold fun(who: varn.Monster)
---@field offer_topics fun(who: varn.Monster)
---@field list_topics fun(who: varn.Monster)

local MOST_NODES_WITHOUT_A_CHOICE = 100

---@type varn.DialogueHost
local host

---@param who varn.Monster
---@param name string
---@return boolean
function play.visited(who, name)
  local visits = support.recall("dialogue_visits", who)
  return visits ~= nil and visits[name] ~= nil
end

---@return boolean
function play.is_going_on()
  return state.varn_dialogue ~= nil
end

---The choices that have been picked at the present node. They go by their text, since an edit may reorder them.
---@param now varn.DialogueProgress
---@return table<string, boolean>
local function picked_at(now)
  if not support.recall("dialogue_visits", now.who) then support.remember("dialogue_visits", now.who, {}) end
  local visits = support.recall("dialogue_visits", now.who)
  if not visits[now.node] then visits[now.node] = {} end
  return visits[now.node]
end

---@param now varn.DialogueProgress
---@return boolean
local function is_broken_off(now)
  local who = now.who
  return game.ending() ~= nil or now.was_here and who.room ~= player.room
    or not now.was_enemy and who.friendliness == "enemy"
end

---@param now varn.DialogueProgress
---@param node varn.Node
---@return varn.Choice[]
local function open_choices(now, node)
  local open, is_offered, picked = {}, {}, picked_at(now)
  for _, choice in ipairs(node.choices or {}) do
    local is_spent = choice.once and picked[choice.text]
    local is_early = choice.after and not play.visited(now.who, choice.after)
    if not is_spent and not is_early and not is_offered[choice.text] and (not choice.when or choice.when(now.who)) then
      open[#open + 1], is_offered[choice.text] = choice, true
    end
  end
  return open
end

---@param now varn.DialogueProgress
---@param node varn.Node
---@param choices varn.Choice[]
local function offer(now, node, choices)
  local texts, goodbye = {}, host.messages.goodbye
  for place, choice in ipairs(choices) do texts[place] = choice.text end
  if node.can_leave ~= false and not support.contains(texts, goodbye) then texts[#texts + 1] = goodbye end
  now.is_waiting = true
  host.hold(now.who)
  ask(host.messages.choices, "varn_dialogue_choice", texts)
end

---Ends the dialogue, and begins the next if one has been waiting.
---@param now varn.DialogueProgress?
---@param way_out? string
local function finish(now, way_out)
  local queue = state.varn_dialogue_queue
  state.varn_dialogue = nil
  if now and now.who and not game.ending() then
    if way_out == "topics" then host.offer_topics(now.who) elseif now.is_greeting then host.list_topics(now.who) end
  end
  while queue and #queue > 0 and not play.is_going_on() and not game.ending() do
    local waiting = table.remove(queue, 1)
    -- An edit may have deleted the speaker or the node.
    if waiting.who and host.nodes_of(waiting.who)[waiting.node] then play.start(waiting.who, waiting.node) end
  end
  game.fire "varn_dialogue_ended"
end

---Does what a node or a choice says and runs.
---@param now varn.DialogueProgress
---@param speech varn.Speech?
---@param run? fun(who: varn.Monster)
---@return boolean goes_on false if the author's function has started another dialogue in its place
local function perform(now, speech, run)
  support.speak(speech, now.who)
  if run then run(now.who) end
  return state.varn_dialogue == now
end

---@param now varn.DialogueProgress
---@param to varn.Destination?
---@return string?
local function destination(now, to)
  if type(to) ~= "function" then return to end
  local name = to(now.who) or nil
  if name then checks.destination(("a `to` of the node `%s`"):format(now.node), host.nodes_of(now.who), name) end
  return name
end

---Goes from node to node until there is a choice to offer, or an end.
---@param now varn.DialogueProgress
---@param to string? With nil, it stays at the present node.
local function go_on(now, to)
  local nodes = host.nodes_of(now.who)
  for _ = 1, MOST_NODES_WITHOUT_A_CHOICE do
    if state.varn_dialogue ~= now then return end
    if game.ending() or to and not nodes[to] then return finish(now, to) end
    local node = nodes[to or now.node]
    if to then
      local is_repeat = play.visited(now.who, to)
      now.node = to
      picked_at(now)
      if not perform(now, is_repeat and node.again or node.says, node.run) then return end
    end
    local choices = open_choices(now, node)
    if #choices > 0 then
      if is_broken_off(now) then return finish(now) end
      return offer(now, node, choices)
    end
    to = destination(now, node.to) or "end"
  end
  support.fail("the dialogue of `%s` goes round and round through `%s` with no choice to offer; "
    .. 'give one of those nodes to = "end"', now.who.id, now.node)
end

---@param who varn.Monster
---@param name string
---@param is_greeting? boolean
function play.start(who, name, is_greeting)
  -- A question cannot be withdrawn, so a dialogue that has asked one is played out first.
  if state.varn_dialogue and state.varn_dialogue.is_waiting then
    if not state.varn_dialogue_queue then state.varn_dialogue_queue = {} end
    return table.insert(state.varn_dialogue_queue, { who = who, node = name })
  end
  state.varn_dialogue = {
    who = who, node = name, is_greeting = is_greeting,
    was_here = who.room == player.room, was_enemy = who.friendliness == "enemy",
  }
  go_on(state.varn_dialogue, name)
end

---@param now varn.DialogueProgress
---@param choices varn.Choice[]
---@param e any the event of the answer
---@return varn.Choice?
local function choice_meant(now, choices, e)
  -- The simulator always answers 1, which could go round for ever, so there it means the first that is new.
  local wants_new = state.varn_dialogue_is_simulated and e.choice == 1
  for _, choice in ipairs(choices) do
    if wants_new and not picked_at(now)[choice.text] or not wants_new and choice.text == e.answer then return choice end
  end
  return nil
end

---@param e any
local function take_answer(e)
  local now = state.varn_dialogue
  if not now or not now.who then return finish(now) end
  now.is_waiting = nil
  local node = host.nodes_of(now.who)[now.node]
  if not node or is_broken_off(now) then
    host.tell("broken_off", { who = now.who })
    return finish(now)
  end
  local choice = choice_meant(now, open_choices(now, node), e)
  if not choice then
    if e.answer == host.messages.goodbye or state.varn_dialogue_is_simulated then return finish(now) end
    -- It has been edited or ruled out since it was offered.
    return go_on(now, nil)
  end
  local picked = picked_at(now)
  local is_repeat = picked[choice.text]
  picked[choice.text] = true
  if perform(now, is_repeat and choice.again or choice.reply, choice.run) then
    go_on(now, destination(now, choice.to))
  end
end

---Called once, at load.
---@param given varn.DialogueHost
function play.set_up(given)
  host = given
  on("varn_dialogue_choice", take_answer)
  -- Only `varn.scenes` listens, and raising an event that nothing listens for prints a note.
  on("varn_dialogue_ended", function() end)
  on("sim_start", function() state.varn_dialogue_is_simulated = true end)
end

return play
