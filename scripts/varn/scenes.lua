-- Scenes: stretches of the story that begin, go on for some turns, and end.

local support = require "varn.support"
support.need_format_2 "varn.scenes"
local spelling = require "varn.private.spelling"

local scenes = {}

---@alias varn.SceneText string|fun(): string?

---@class varn.SceneEnding
---@field name string
---@field when? fun(): any The scene ends this way once this holds.
---@field turns? integer The scene ends this way once it has lasted so long.
---@field text? varn.SceneText

---@class varn.Scene
---@field when? fun(): any It begins once this holds.
---@field after? string|string[] It begins once this scene, or any of these, has ended.
---@field after_ending? string That scene must have ended this way.
---@field scripted? boolean Only `scenes.start` begins it.
---@field recurring? boolean It can happen more than once.
---@field at_start? varn.SceneText
---@field each_turn? varn.SceneText
---@field at_end? varn.SceneText
---@field ends_when? fun(): any
---@field turns? integer It ends once it has lasted so long.
---@field endings? varn.SceneEnding[]

---What `state` holds of a scene that has begun. Beginnings and ends are numbered, since one turn may have several.
---@class varn.SceneProgress
---@field is_happening boolean
---@field turns integer
---@field turn integer The turn on which it last began or ended.
---@field change integer The number of that beginning or end.
---@field ending? string
---@field ending_change? integer

local TEXT = "text or a function"
local SCENE = {
  when = "a function", after = "text or a list", after_ending = "text", scripted = "true or false",
  recurring = "true or false", at_start = TEXT, each_turn = TEXT, at_end = TEXT, ends_when = "a function",
  turns = "a whole number from 1", endings = "a list",
}
local ENDING = { name = "text", when = "a function", turns = "a whole number from 1", text = TEXT }
local PLAIN_ENDING = "ended"

---@type table<string, varn.Scene>
local defined = {}
---@type string[]
local names = {}

---@param name string
---@return varn.SceneProgress?
local function progress_of(name)
  return support.recall("scenes", name)
end

---@param caller string
---@param name string
---@return varn.SceneProgress?
local function checked_progress(caller, name)
  support.expect(caller, "name", name, "text")
  if not defined[name] then
    support.fail("%s: no scene is called `%s`; %s", caller, name, spelling.repair(name, defined))
  end
  return progress_of(name)
end

---@param scene varn.Scene
---@return table<string, varn.SceneEnding>
local function endings_of(scene)
  local endings = { [PLAIN_ENDING] = { name = PLAIN_ENDING } }
  for _, ending in ipairs(scene.endings or {}) do endings[ending.name] = ending end
  return endings
end

---@return integer
local function next_change()
  state.varn_scene_changes = (state.varn_scene_changes or 0) + 1
  return state.varn_scene_changes
end

---@param name string
---@return boolean
local function can_begin(name)
  local progress = progress_of(name)
  return not progress or not progress.is_happening and defined[name].recurring == true
end

---@param name string
local function begin(name)
  if not progress_of(name) then support.remember("scenes", name, {}) end
  local progress = progress_of(name) --[[@as varn.SceneProgress]]
  progress.is_happening, progress.turns, progress.turn, progress.change = true, 0, game.turn(), next_change()
  support.speak(defined[name].at_start)
end

---@param name string
---@param ending varn.SceneEnding
local function finish(name, ending)
  local progress = progress_of(name) --[[@as varn.SceneProgress]]
  progress.is_happening, progress.turn, progress.change = false, game.turn(), next_change()
  progress.ending, progress.ending_change = ending.name, progress.change
  support.speak(ending.text)
  support.speak(defined[name].at_end)
end

---Whether a scene that this one comes after has ended since this one last did.
---@param scene varn.Scene
---@param progress varn.SceneProgress?
---@return boolean
local function has_its_turn(scene, progress)
  for _, name in ipairs(support.list(scene.after)) do
    local earlier = progress_of(name)
    local is_fitting = earlier and earlier.ending and earlier.ending == (scene.after_ending or earlier.ending)
    if earlier and is_fitting and earlier.ending_change >= (progress and progress.change or 0) then return true end
  end
  return false
end

---@param name string
---@return boolean
local function is_due(name)
  local scene, progress = defined[name], progress_of(name)
  -- It waits out the turn on which it ended, or a recurring scene could begin and end for ever.
  if scene.scripted or not can_begin(name) or progress and progress.turn == game.turn() then return false end
  return (not scene.after or has_its_turn(scene, progress)) and (not scene.when or scene.when() and true or false)
end

---@param name string
---@return varn.SceneEnding?
local function ending_due(name)
  local scene, progress = defined[name], progress_of(name)
  if not progress or not progress.is_happening then return nil end
  local function is_met(when, turns) return when and when() or turns and progress.turns >= turns end
  for _, ending in ipairs(scene.endings or {}) do
    if is_met(ending.when, ending.turns) then return ending end
  end
  return is_met(scene.ends_when, scene.turns) and endings_of(scene)[PLAIN_ENDING] or nil
end

---Ends one scene that is due to end, or else begins one.
---@return boolean has_changed
local function make_one_change()
  for _, name in ipairs(names) do
    local ending = ending_due(name)
    if ending then
      finish(name, ending)
      return true
    end
  end
  for _, name in ipairs(names) do
    if is_due(name) then
      begin(name)
      return true
    end
  end
  return false
end

local function update()
  repeat until game.ending() or not make_one_change()
end

---Gives a scene's place in the story. With no `when`, `after` or `scripted`, it begins with the game.
---@param name string
---@param scene varn.Scene
function scenes.define(name, scene)
  support.expect("scenes.define", "name", name, "text")
  support.expect("scenes.define", "scene", scene, "a table")
  local caller = ("the scene `%s`"):format(name)
  support.options(caller, scene, SCENE)
  if defined[name] then support.fail("scenes.define: two scenes are called `%s`; rename one", name) end
  for _, earlier in ipairs(support.list(scene.after)) do support.expect(caller, "after", earlier, "text") end
  if scene.after_ending and not scene.after then
    support.fail("%s has `after_ending` but no `after`; name the scene that ends that way", caller)
  elseif scene.scripted and (scene.when or scene.after) then
    support.fail("%s is `scripted`, so its `when` or `after` would never count; remove one or the other", caller)
  end
  local taken = {}
  for _, ending in ipairs(scene.endings or {}) do
    support.options("an ending of " .. caller, ending, ENDING, { "name" })
    if taken[ending.name] then support.fail("%s has two endings called `%s`; rename one", caller, ending.name) end
    taken[ending.name] = true
  end
  defined[name], names[#names + 1] = scene, name
end

---Begins a scene now, whatever its `when` and `after`.
---@param name string
---@return boolean began false if it is happening, or is over and not `recurring`
function scenes.start(name)
  checked_progress("scenes.start", name)
  if not can_begin(name) then return false end
  begin(name)
  return true
end

---Ends a scene now, and begins any that come after it.
---@param name string
---@param ending? string
---@return boolean ended false if it was not happening
function scenes.finish(name, ending)
  local progress = checked_progress("scenes.finish", name)
  local endings = endings_of(defined[name])
  ending = ending or PLAIN_ENDING
  support.expect("scenes.finish", "ending", ending, "text")
  if not endings[ending] then
    support.fail("scenes.finish: `%s` has no ending `%s`; %s", name, ending, spelling.repair(ending, endings))
  end
  if not progress or not progress.is_happening then return false end
  finish(name, endings[ending])
  update()
  return true
end

---@param name string
---@return boolean
function scenes.is_happening(name)
  local progress = checked_progress("scenes.is_happening", name)
  return progress ~= nil and progress.is_happening
end

---Whether it has ever begun.
---@param name string
---@return boolean
function scenes.has_happened(name)
  return checked_progress("scenes.has_happened", name) ~= nil
end

---How many turns it has lasted, or lasted the last time.
---@param name string
---@return integer
function scenes.turns(name)
  local progress = checked_progress("scenes.turns", name)
  return progress and progress.turns or 0
end

---How it last ended: the name of one of its `endings`, or "ended". It is nil until then.
---@param name string
---@return string?
function scenes.ending(name)
  local progress = checked_progress("scenes.ending", name)
  return progress and progress.ending
end

---A scene may come after one that is defined later, so this waits until all are.
---@param report fun(message: string, repair: string)
local function check_order(report)
  for _, name in ipairs(names) do
    local scene, endings = defined[name], {}
    for _, earlier in ipairs(support.list(scene.after)) do
      if not defined[earlier] then
        local message = ("the scene `%s` comes after `%s`, but no scene is called that"):format(name, earlier)
        report(message, spelling.repair(earlier, defined))
      end
      for ending in pairs(defined[earlier] and endings_of(defined[earlier]) or {}) do endings[ending] = true end
    end
    if scene.after_ending and next(endings) and not endings[scene.after_ending] then
      local message = ("the scene `%s` waits for an ending `%s` that never comes"):format(name, scene.after_ending)
      report(message, spelling.repair(scene.after_ending, endings))
    end
  end
end

lint("bad-scene", function(warn)
  check_order(function(message, repair) warn(nil, message, nil, repair) end)
end)

on("start", function()
  check_order(function(message, repair) support.fail("%s; %s", message, repair) end)
  update()
end)

on("turn", function(e)
  for _, name in ipairs(names) do
    local progress = progress_of(name)
    if progress and progress.is_happening then progress.turns = e.number - progress.turn end
  end
  update()
  local has_run = false
  for _, name in ipairs(names) do
    local progress, each_turn = progress_of(name), defined[name].each_turn
    if each_turn and progress and progress.is_happening and progress.turns > 0 and not game.ending() then
      support.speak(each_turn)
      has_run = has_run or type(each_turn) == "function"
    end
  end
  if has_run then update() end
end)

-- Choices take no time, so what they bring about would otherwise wait for the next turn.
on("varn_dialogue_ended", update)

return scenes
