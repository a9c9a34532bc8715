-- What the modules share. It is not meant for adventures, and may change.

local support = {}

---Stops the script. Varn points the error at the author's line that called the library.
---@param text string
---@param ... any
function support.fail(text, ...)
  error(text:format(...), 0)
end

---Whether the adventure has format 2, which cannot be read at load. An author of format 1 may have a global called
---`fields`, but hardly this whole set.
---@return boolean
function support.has_format_2()
  return type(fields) == "function" and type(lint) == "function" and (type(record) == "function" or dice ~= nil)
end

local IS_FORMAT_2 = support.has_format_2()

---@param feature string
function support.need_format_2(feature)
  if support.has_format_2() then return end
  support.fail("%s needs format 2: put format = 2 at the top of adventure.toml", feature)
end

---@param set table<string, any>
---@return string
function support.names(set)
  local names = {}
  for name in pairs(set) do names[#names + 1] = name end
  table.sort(names)
  return #names > 0 and table.concat(names, ", ") or "none"
end

---@type table<string, fun(value: any): boolean>
local SORTS = {
  ["text"] = function(value) return type(value) == "string" end,
  ["text or a function"] = function(value) return type(value) == "string" or type(value) == "function" end,
  ["text or a list"] = function(value) return type(value) == "string" or type(value) == "table" and #value > 0 end,
  ["a list"] = function(value) return type(value) == "table" and #value > 0 end,
  ["a table"] = function(value) return type(value) == "table" end,
  ["a record"] = function(value) return type(value) == "userdata" end,
  ["an id"] = function(value) return type(value) == "string" or type(value) == "userdata" end,
  ["a turn or a time"] = function(value)
    return type(value) == "string" or math.type(value) == "integer" and value >= 0
  end,
  ["true, false or a number of turns"] = function(value)
    return type(value) == "boolean" or math.type(value) == "integer" and value >= 1
  end,
  ["a function"] = function(value) return type(value) == "function" end,
  ["true or false"] = function(value) return type(value) == "boolean" end,
  ["a whole number"] = function(value) return math.type(value) == "integer" end,
  ["a whole number from 0"] = function(value) return math.type(value) == "integer" and value >= 0 end,
  ["a whole number from 1"] = function(value) return math.type(value) == "integer" and value >= 1 end,
  ["a whole number from 0 to 100"] = function(value)
    return math.type(value) == "integer" and value >= 0 and value <= 100
  end,
  ["a chance from 0 to 100, or a function"] = function(value)
    return type(value) == "function" or type(value) == "number" and value >= 0 and value <= 100
  end,
  ["dice"] = function(value)
    local text = tostring(value):gsub("%+%d+d%d+", "", 2)
    return (text:find "^%d+$" or text:find "^%d+d%d+$" or text:find "^%d+d%d+[+-]%d+$") ~= nil
  end,
}

---@param caller string
---@param name string
---@param value any
---@param sort string
function support.expect(caller, name, value, sort)
  if SORTS[sort](value) then return end
  local shown = type(value) == "string" and ("%q"):format(value) or value == nil and "missing"
    or type(value) == "table" and "a table" or tostring(value)
  support.fail("%s: `%s` should be %s, but is %s", caller, name, sort, shown)
end

---Checks a table of options against the sort of value that each takes.
---@param caller string
---@param given any
---@param sorts table<string, string>
---@param required? string[]
---@return table
function support.options(caller, given, sorts, required)
  if given == nil then given = {} end
  support.expect(caller, "options", given, "a table")
  for name, value in pairs(given) do
    if not sorts[name] then
      support.fail("%s has no option `%s`; it has %s", caller, tostring(name), support.names(sorts))
    end
    support.expect(caller, name, value, sorts[name])
  end
  for _, name in ipairs(required or {}) do support.expect(caller, name, given[name], sorts[name]) end
  return given
end

---@param id any an id or a handle
---@return any handle
function support.record(id)
  if type(id) == "userdata" then return id end
  if type(id) ~= "string" then support.fail("an id in quotes should stand here, not %s", tostring(id)) end
  return id == "player" and player or world[id]
end

---@param ids any[]
---@return any[] handles
function support.records(ids)
  local handles = {}
  for place, id in ipairs(ids) do handles[place] = support.record(id) end
  return handles
end

---Records cannot be read while scripts load, so their kinds are checked as the game starts.
---@param caller string
---@param kind string
---@param handles any[]
function support.expect_kind(caller, kind, handles)
  on("start", function()
    for _, handle in ipairs(handles) do
      if handle.kind ~= kind then
        support.fail("your call of %s names `%s`, which is not a %s", caller, handle.id, kind)
      end
    end
  end)
end

---@param list any[]
---@param wanted any
---@return boolean
function support.contains(list, wanted)
  for _, entry in ipairs(list) do
    if entry == wanted then return true end
  end
  return false
end

---@param value any
---@return any[]
function support.list(value)
  return type(value) == "table" and value or { value }
end

---A module's part of `state`. It writes nothing, so questions may call it.
---@param module string
---@param key any
---@return any
function support.recall(module, key)
  local memory = state["varn_" .. module]
  return memory and memory[key]
end

---@param module string
---@param key any
---@param value any
function support.remember(module, key, value)
  local name = "varn_" .. module
  if not state[name] then state[name] = {} end
  state[name][key] = value
end

---Rolls a chance in a hundred, which may have a fraction. A certain result rolls nothing.
---@param odds number
---@return boolean
function support.chance(odds)
  return odds >= 100 or odds > 0 and math.random() * 100 < odds
end

---Shows an author's text, or what an author's function returns. That may hold what the player typed, so only the
---first has markup.
---@param speech string|function|nil
---@param who? varn.Monster
function support.speak(speech, who)
  if type(speech) == "function" then
    speech = speech(who)
    if speech then say(speech) end
  elseif speech and IS_FORMAT_2 then
    if speech ~= "" then say(speech, { who = who }) end
  elseif speech then
    say(speech)
  end
end

---Whether a record has its own reply to an action.
---@param thing any
---@param action string
---@return boolean
function support.has_response(thing, action)
  return IS_FORMAT_2 and thing ~= nil and thing.responses ~= nil and thing.responses[action] ~= nil
end

---Gives a function that says one of `messages` by its key, one that replaces it, and one for a command that has nothing
---to do. From format 2 the last passes the line on, unless the author has worded that message and no response is there.
---@param module string
---@param messages table<string, string>
---@return fun(key: string, values?: table) tell
---@return fun(key: string, text: string) replace
---@return fun(key: string, values?: table, has_response?: boolean): false|"pass" decline
function support.wording(module, messages)
  local is_replaced = {}
  ---@param key string
  ---@param values? table
  local function tell(key, values)
    if messages[key] ~= "" then say(messages[key], values or {}) end
  end
  ---@param key string
  ---@param text string
  local function replace(key, text)
    if not messages[key] then
      support.fail("%s has no message `%s`; it has %s", module, tostring(key), support.names(messages))
    end
    support.expect(module .. ".message", "text", text, "text")
    messages[key], is_replaced[key] = text, true
  end
  ---@param key string
  ---@param values? table
  ---@param has_response? boolean
  ---@return false|"pass"
  local function decline(key, values, has_response)
    if IS_FORMAT_2 and (has_response or not is_replaced[key]) then return "pass" end
    tell(key, values)
    return false
  end
  return tell, replace, decline
end

---Whether a monster is on stage, and is not fighting, following the player or offering choices.
---@param who varn.Monster
---@return boolean
function support.is_at_large(who)
  return who.health > 0 and who.room ~= nil and who.location == who.room and who.friendliness ~= "friend"
    and (who.room ~= player.room or #combat.enemies(who) == 0 and not support.recall("talking", who))
end

---The exits of a room that lead to another, and have no shut or hidden door.
---@param place varn.Room
---@return { direction: string, to: varn.Room }[]
function support.open_ways(place)
  local ways = {}
  for direction, exit in pairs(place.exits) do
    local door = exit.door
    if type(exit.to) == "userdata" and (not door or door.open and not door.hidden) then
      ways[#ways + 1] = { direction = direction, to = exit.to }
    end
  end
  return ways
end

return support
