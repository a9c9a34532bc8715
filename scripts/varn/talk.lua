-- Conversations. Requiring this file adds TALK TO someone and ASK someone ABOUT something.

local support = require "varn.support"
local checks = require "varn.private.dialogue.checks"
local dialogue = require "varn.private.dialogue.play"

local talk = {}

local IS_FORMAT_2 = support.has_format_2()

---@alias varn.Speech string|fun(who: varn.Monster): string?

---@class varn.Topic
---@field about string|string[] Its name, then any other words for it.
---@field reply? varn.Speech It is required unless there is a `to`.
---@field to? string A node of the dialogue, which follows the reply.
---@field again? varn.Speech The reply from the second time on.
---@field after? string The name of a topic that must be asked first.
---@field when? fun(who: varn.Monster): any It can be raised only while this holds.
---@field once? boolean It can be raised only once.
---@field secret? boolean It is never listed.

---@class varn.Conversation
---@field topics? varn.Topic[]
---@field greeting? varn.Speech
---@field unknown? varn.Speech The reply to any other subject.
---@field menu? boolean TALK offers a numbered menu.
---@field dialogue? table<string, varn.Node> TALK begins at the node `start`.

local CONVERSATION = {
  topics = "a list", greeting = "text or a function", unknown = "text or a function", menu = "true or false",
  dialogue = "a table",
}
local TOPIC = {
  about = "text or a list", reply = "text or a function", again = "text or a function", after = "text",
  when = "a function", once = "true or false", secret = "true or false", to = "text",
}
local FILLER = { the = true, a = true, an = true, my = true, your = true, his = true, her = true, their = true }

local messages = {
  nobody = "There is nobody here to talk to.",
  whom = "Say whom you mean.",
  silent = "{Who} {who:have/has} nothing to say.",
  hostile = "{Who} {who:are/is} in no mood to talk.",
  unknown = "{Who} {who:have/has} nothing to say about that.",
  topics = "You could ask about: {topics}.",
  menu = "What will you ask about?",
  goodbye = "Nothing more",
  choices = "What do you say?",
  broken_off = "The conversation is over.",
}
local tell, replace, decline = support.wording("talk", messages)
talk.message = replace

---@type table<varn.Monster, varn.Conversation>
local conversations = {}

---@param topic varn.Topic
---@return string
local function name_of(topic)
  return support.list(topic.about)[1]
end

---@param who varn.Monster
---@return varn.Conversation?
local function conversation_of(who)
  return conversations[who] or conversations[who.original]
end

---@param conversation varn.Conversation?
---@param name string
---@return varn.Topic?
local function topic_named(conversation, name)
  for _, topic in ipairs(conversation and conversation.topics or {}) do
    if name_of(topic) == name then return topic end
  end
  return nil
end

---Whether the player has asked someone about the topic of this name.
---@param id string|varn.Monster
---@param name string
---@return boolean
function talk.asked(id, name)
  local who = support.record(id)
  if not topic_named(conversation_of(who), name) then
    support.fail("talk.asked: `%s` has no topic named %q", who.id, tostring(name))
  end
  local asked = support.recall("talk", who)
  return asked ~= nil and asked[name] == true
end

---@param who varn.Monster
---@return varn.Topic[]
local function open_topics(who)
  local open, conversation = {}, conversation_of(who)
  for _, topic in ipairs(conversation and conversation.topics or {}) do
    local is_spent = topic.once and talk.asked(who, name_of(topic))
    local is_early = topic.after and not talk.asked(who, topic.after)
    if not is_spent and not is_early and (not topic.when or topic.when(who)) then open[#open + 1] = topic end
  end
  return open
end

---@param who varn.Monster
---@return string[]
local function listed_names(who)
  local names = {}
  for _, topic in ipairs(open_topics(who)) do
    if not topic.secret then names[#names + 1] = name_of(topic) end
  end
  return names
end

---@param text string
---@return string[]
local function words_of(text)
  local words = {}
  for word in text:lower():gmatch "[^%s%p]+" do
    if not FILLER[word] then words[#words + 1] = word end
  end
  return words
end

---The topic that shares most words with what was typed. A whole name beats a part of one.
---@param who varn.Monster
---@param text string
---@return varn.Topic?
local function topic_meant(who, text)
  local typed, best, best_score = words_of(text), nil, 0
  for _, topic in ipairs(open_topics(who)) do
    for _, phrase in ipairs(support.list(topic.about)) do
      local words, shared = words_of(phrase), 0
      for _, word in ipairs(words) do
        if support.contains(typed, word) then shared = shared + 1 end
      end
      local score = shared == #words and 2 * shared + 1 or shared == #typed and 2 * shared or 0
      if shared > 0 and score > best_score then best, best_score = topic, score end
    end
  end
  return best
end

---@param who varn.Monster
---@param topic varn.Topic
local function answer(who, topic)
  local name = name_of(topic)
  local is_repeat = talk.asked(who, name)
  if not support.recall("talk", who) then support.remember("talk", who, {}) end
  support.recall("talk", who)[name] = true
  support.speak(is_repeat and topic.again or topic.reply, who)
  if topic.to then dialogue.start(who, topic.to) end
end

---@param who varn.Monster
---@return boolean
local function is_listening(who)
  return who.room == player.room and who.friendliness ~= "enemy"
end

---Keeps a speaker from walking off at the end of the turn in which it offers choices.
---@param who varn.Monster
local function hold(who)
  support.remember("talking", who, true)
  game.cancel("varn_talk_hold_ends", who)
  after(1, "varn_talk_hold_ends", who)
end

---@param who varn.Monster
local function offer_menu(who)
  local choices = listed_names(who)
  if #choices == 0 or not is_listening(who) or dialogue.is_going_on() then return end
  choices[#choices + 1] = messages.goodbye
  if IS_FORMAT_2 then hold(who) end
  ask(messages.menu, "varn_talk_choice", choices, who)
end

---@param who varn.Monster
local function list_topics(who)
  local names = listed_names(who)
  if #names > 0 and is_listening(who) then tell("topics", { who = who, topics = table.concat(names, ", ") }) end
end

---@param who varn.Monster
---@return table<string, varn.Node>
local function nodes_of(who)
  local conversation = conversation_of(who)
  return conversation and conversation.dialogue or {}
end

---@param who varn.Monster
local function offer_topics(who)
  local conversation = conversation_of(who)
  if conversation and conversation.menu then offer_menu(who) else list_topics(who) end
end

if IS_FORMAT_2 then
  dialogue.set_up {
    messages = messages, tell = tell, nodes_of = nodes_of, hold = hold, offer_topics = offer_topics,
    list_topics = list_topics,
  }
  on("varn_talk_hold_ends", function(e) support.remember("talking", e.value, nil) end)
end

-- The choice is found by name, since an edit may reorder the topics while the menu waits.
on("varn_talk_choice", function(e)
  for _, topic in ipairs(e.value and open_topics(e.value) or {}) do
    if name_of(topic) == e.answer then
      answer(e.value, topic)
      if not topic.to then offer_menu(e.value) end
      return
    end
  end
end)

---Who is meant when the player names nobody. Companions come last, being always there.
---@param text? string
---@return varn.Monster? who
---@return false|"pass"|nil result what the command returns if that is nobody
local function only_listener(text)
  local best, best_rank, is_tied = nil, -1, false
  for _, thing in ipairs(player.room.contents) do
    local who = thing --[[@as varn.Monster]]
    if thing.kind == "monster" and conversation_of(who) and is_listening(who) then
      local rank = (text and topic_meant(who, text) and 2 or 0) + (who.friendliness == "friend" and 0 or 1)
      if rank >= best_rank then best, best_rank, is_tied = who, rank, rank == best_rank end
    end
  end
  if not best then return nil, decline "nobody" end
  if not is_tied then return best, nil end
  tell "whom"
  return nil, false
end

---Whether someone has a reply of its own to TALK or, with a subject, to ASK or TELL.
---@param who varn.Monster
---@param text? string
---@return boolean
local function has_response(who, text)
  if not text then return support.has_response(who, "talk") end
  return support.has_response(who, "ask") or support.has_response(who, "tell")
end

---@param who varn.Monster?
---@param text? string
---@return varn.Monster? who someone who has a conversation and will listen
---@return false|"pass"|nil result what the command returns if that is nobody
local function listener(who, text)
  if not who then return only_listener(text) end
  if who.kind ~= "monster" or not conversation_of(who) then
    return nil, decline("silent", { who = who }, has_response(who, text))
  end
  if is_listening(who) then return who, nil end
  if has_response(who, text) then return nil, "pass" end
  tell("hostile", { who = who })
  return nil, false
end

---@param named varn.Monster?
---@return boolean|"pass"|nil
local function greet(named)
  local who, result = listener(named)
  if not who then return result end
  local conversation = conversation_of(who) --[[@as varn.Conversation]]
  support.speak(conversation.greeting, who)
  if dialogue.is_going_on() then return true end
  if nodes_of(who).start then
    dialogue.start(who, "start", true)
    return true
  end
  local names = listed_names(who)
  if #names == 0 then
    if not conversation.greeting then return decline("silent", { who = who }, has_response(who)) or true end
  elseif conversation.menu then
    offer_menu(who)
  else
    tell("topics", { who = who, topics = table.concat(names, ", ") })
  end
  return true
end

---@param named varn.Monster?
---@param text string
---@return boolean|"pass"|nil
local function inquire(named, text)
  local who, result = listener(named, text)
  if not who then return result end
  local conversation = conversation_of(who) --[[@as varn.Conversation]]
  local topic = topic_meant(who, text)
  if not topic then
    if not conversation.unknown then return decline("unknown", { who = who }, has_response(who, text)) end
    support.speak(conversation.unknown, who)
    return false
  end
  local before, opened = listed_names(who), {}
  answer(who, topic)
  for _, name in ipairs(is_listening(who) and listed_names(who) or {}) do
    if not support.contains(before, name) then opened[#opened + 1] = name end
  end
  if #opened > 0 then tell("topics", { who = who, topics = table.concat(opened, ", ") }) end
  return true
end

command({ "talk|speak to|with {monster}", "talk|greet {monster}", "talk" }, { help = "Begin a conversation." }, greet)
-- As a command of its own, ASK ABOUT would also catch an ASK someone ABOUT that has been passed on.
command({ "ask|tell {monster} about {text}", "talk|speak to|with {monster} about {text}", "ask|talk about {text}" },
  { help = "Raise a topic." }, function(first, text)
    if text then return inquire(first, text) end
    return inquire(nil, first)
  end)

if IS_FORMAT_2 then
  on("buttons", function(e)
    local who, buttons = e.target, {}
    if who.kind ~= "monster" or not conversation_of(who) or not is_listening(who) then return nil end
    for _, name in ipairs(listed_names(who)) do
      buttons[#buttons + 1] = { label = "Ask about " .. name, command = ("ask %s about %s"):format(who.name, name) }
    end
    return buttons
  end)
end

---Gives a monster, and any copies of it, something to say.
---@param id string|varn.Monster
---@param conversation varn.Conversation
function talk.with(id, conversation)
  local who = support.record(id)
  support.expect("talk.with", "conversation", conversation, "a table")
  support.options("talk.with", conversation, CONVERSATION)
  support.expect_kind("talk.with", "monster", { who })
  if conversations[who] then support.fail("talk.with: `%s` already has a conversation", who.id) end
  for _, topic in ipairs(conversation.topics or {}) do
    support.options("a topic", topic, TOPIC, { "about" })
    if not topic.to then support.expect("a topic", "reply", topic.reply, TOPIC.reply) end
    if topic.to and not conversation.dialogue then
      support.fail("talk.with: a topic leads to the node `%s`, but there is no `dialogue`; add one", topic.to)
    end
    for _, phrase in ipairs(support.list(topic.about)) do support.expect("a topic", "about", phrase, "text") end
  end
  for _, topic in ipairs(conversation.topics or {}) do
    if topic_named(conversation, name_of(topic)) ~= topic then
      support.fail("talk.with: two topics are named %q", name_of(topic))
    elseif topic.after and not topic_named(conversation, topic.after) then
      support.fail("talk.with: %q comes after %q, but no topic has that name", name_of(topic), topic.after)
    end
  end
  if conversation.dialogue then
    support.need_format_2 "a `dialogue`"
    checks.dialogue(who, conversation.dialogue, conversation.topics or {})
  end
  conversations[who] = conversation
end

---@param caller string
---@param id string|varn.Monster
---@param name string
---@return varn.Monster
local function speaker_with_node(caller, id, name)
  local who = support.record(id)
  if not next(nodes_of(who)) then
    support.fail("%s: `%s` has no dialogue; give it one with talk.with", caller, who.id)
  end
  checks.node_name(caller, nodes_of(who), name)
  return who
end

---Begins someone's dialogue at a node, by default `start`. The speaker may be an enemy, or elsewhere.
---@param id string|varn.Monster
---@param name? string
function talk.start(id, name)
  name = name or "start"
  dialogue.start(speaker_with_node("talk.start", id, name), name)
end

---Whether someone's dialogue has been to the node of this name.
---@param id string|varn.Monster
---@param name string
---@return boolean
function talk.visited(id, name)
  return dialogue.visited(speaker_with_node("talk.visited", id, name), name)
end

return talk
