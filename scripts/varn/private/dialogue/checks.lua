-- What a dialogue may hold, and the mistakes in one that can be found at load.

local support = require "varn.support"
local spelling = require "varn.private.spelling"

local checks = {}

---@alias varn.Destination string|fun(who: varn.Monster): string?

---@class varn.Choice
---@field text string What the player picks.
---@field reply? varn.Speech
---@field again? varn.Speech The reply from the second time on.
---@field run? fun(who: varn.Monster) Called after the reply.
---@field to? varn.Destination A node, "end" or "topics". Without it, the same node's choices are offered again.
---@field after? string A node that must have been visited.
---@field when? fun(who: varn.Monster): any It is offered only while this holds.
---@field once? boolean It can be picked only once.

---@class varn.Node
---@field says? varn.Speech
---@field again? varn.Speech What is said from the second visit on.
---@field run? fun(who: varn.Monster) Called after the speech.
---@field choices? varn.Choice[]
---@field to? varn.Destination Where to go on to when there is no choice to offer. The default is "end".
---@field can_leave? boolean With false, the player must pick one of its choices.
---@field scripted? boolean A script leads here, so it is not reported as unreachable.

local SPEECH = "text or a function"
local NODE = {
  says = SPEECH, again = SPEECH, run = "a function", choices = "a list", to = "text or a function",
  can_leave = "true or false", scripted = "true or false",
}
local CHOICE = {
  text = "text", reply = SPEECH, again = SPEECH, run = "a function", to = "text or a function", after = "text",
  when = "a function", once = "true or false",
}
local WAYS_OUT = { ["end"] = true, topics = true }

---@param caller string
---@param nodes table<string, varn.Node>
---@param name any
function checks.node_name(caller, nodes, name)
  if nodes[name] then return end
  support.fail("%s: no node is called `%s`; %s", caller, tostring(name), spelling.repair(tostring(name), nodes))
end

---@param caller string
---@param nodes table<string, varn.Node>
---@param to any
function checks.destination(caller, nodes, to)
  if nodes[to] or WAYS_OUT[to] then return end
  local known = {}
  for name in pairs(nodes) do known[name] = true end
  for name in pairs(WAYS_OUT) do known[name] = true end
  checks.node_name(caller, known, to)
end

---@param nodes table<string, varn.Node>
---@param name string
local function check_node(nodes, name)
  local node, caller = nodes[name], ("the node `%s`"):format(name)
  support.expect("talk.with", "dialogue." .. name, node, "a table")
  support.options(caller, node, NODE)
  if type(node.to) == "string" then checks.destination(caller, nodes, node.to) end
  local by_text = {}
  for _, choice in ipairs(node.choices or {}) do
    if type(choice) ~= "table" or choice[1] then
      support.fail('%s: write each choice as { text = "Why?", to = "reason" }', caller)
    end
    support.options("a choice of " .. caller, choice, CHOICE, { "text" })
    local own = ("the choice %q of %s"):format(choice.text, caller)
    if type(choice.to) == "string" then checks.destination(own, nodes, choice.to) end
    if choice.after then checks.node_name(own, nodes, choice.after) end
    local twin = by_text[choice.text]
    if twin and not twin.when and not twin.after then
      support.fail("%s is there twice; reword one, or give the first a `when`", own)
    end
    by_text[choice.text] = choice
  end
end

---@param nodes table<string, varn.Node>
---@param first string
local function check_for_circle(nodes, first)
  local name, passed = first --[[@as any]], {}
  while nodes[name] and not nodes[name].choices and not passed[name] do
    passed[name], name = true, nodes[name].to
  end
  if passed[name] then
    support.fail("the node `%s` leads back to itself with no choice on the way; change its `to`", name)
  end
end

---@param nodes table<string, varn.Node>
---@param name any
---@param reached table<string, boolean>
local function reach(nodes, name, reached)
  if not nodes[name] or reached[name] then return end
  reached[name] = true
  reach(nodes, nodes[name].to, reached)
  for _, choice in ipairs(nodes[name].choices or {}) do reach(nodes, choice.to, reached) end
end

---@param who varn.Monster
---@param nodes table<string, varn.Node>
---@param topics varn.Topic[]
local function warn_of_unreachable(who, nodes, topics)
  local reached, unreached = {}, {}
  reach(nodes, "start", reached)
  for _, topic in ipairs(topics) do reach(nodes, topic.to, reached) end
  for name, node in pairs(nodes) do
    if node.scripted then reach(nodes, name, reached) end
  end
  for name in pairs(nodes) do
    if not reached[name] then unreached[#unreached + 1] = name end
  end
  if #unreached == 0 then return end
  local repair = next(reached) and "name it in a `to`" or "call the first node `start`"
  lint("unreachable-node", function(warn)
    for _, name in ipairs(unreached) do
      warn(nil, ("nothing leads to the node `%s` in the dialogue of `%s`"):format(name, who.id), nil,
        repair .. ", or give it scripted = true if a function or talk.start leads there")
    end
  end)
end

---@param who varn.Monster
---@param nodes table<string, varn.Node>
---@param topics varn.Topic[]
function checks.dialogue(who, nodes, topics)
  for name in pairs(nodes) do
    if type(name) ~= "string" then
      support.fail 'talk.with: each node needs a name, as in dialogue = { start = { says = "Hello." } }'
    elseif WAYS_OUT[name] then
      support.fail("talk.with: to = %q leaves a dialogue, so no node can have that name; rename it", name)
    end
    check_node(nodes, name)
  end
  for name in pairs(nodes) do check_for_circle(nodes, name) end
  for _, topic in ipairs(topics) do
    if topic.to then checks.node_name(("the topic %q"):format(support.list(topic.about)[1]), nodes, topic.to) end
  end
  warn_of_unreachable(who, nodes, topics)
end

return checks
