-- Experience and levels for the player. Requiring this file declares their fields and the kind `level`.

local support = require "varn.support"
support.need_format_2 "varn.levels"

local statistics = require "varn.private.statistics"

local levels = {}

local MOST_EXPERIENCE = 1000000000
local STOCK_LEVELS = 20
local STOCK_GAINS = { "hardiness +2", "attack_bonus +2" }

---@param help string
---@param default? integer
local function points(help, default)
  return { type = "integer", min = 0, max = MOST_EXPERIENCE, default = default, help = help }
end

fields "player" {
  experience = points("The experience gained so far.", 0),
  level = { type = "integer", min = 1, default = 1, help = "The level whose gains the player already has." },
}
fields "monster" { experience = points "What killing it, or one of its group, is worth. Without this, its hardiness." }
fields "room" { experience = points "What first seeing it is worth." }
fields "item" { experience = points "What first taking it is worth." }
fields "level" {
  experience = { type = "integer", min = 1, required = true, help = "The total experience that reaches it." },
  gains = { type = "text", list = true, help = 'What it adds for good, such as "hardiness +4".' },
}

local tell, replace = support.wording("levels", {
  earns = "You gain {amount} experience.",
  rises = "You are now level {level}.",
  gains = "Your {statistic} is now {value}.",
})
levels.message = replace

-- The handle, without the editor's fixed list of its fields.
local hero = player --[[@as any]]

---Each level from the second, in order: the adventure's own, or else the stock ones.
---@return { experience: integer, gains: string[], description?: string }[]
local function ladder()
  local steps = {}
  for place, row in ipairs(game.all "level") do steps[place] = row end
  table.sort(steps, function(a, b) return a.experience < b.experience end)
  for level = 2, #steps == 0 and STOCK_LEVELS or 0 do
    steps[level - 1] = { experience = 25 * level * (level - 1), gains = STOCK_GAINS }
  end
  return steps
end

---The total experience that reaches a level, by default the player's next. Past the last it is nil.
---@param level? integer
---@return integer?
function levels.needed(level)
  level = level or hero.level + 1
  support.expect("levels.needed", "level", level, "a whole number from 1")
  if level == 1 then return 0 end
  local step = ladder()[level - 1]
  return step and step.experience
end

---Adds as much of `amount` as the field can hold. Only an assignment can tell its bounds.
---@param holder any
---@param key string
---@param amount integer
local function add_within_bounds(holder, key, amount)
  while amount ~= 0 do
    local value = (holder[key] or 0) + amount
    if pcall(function() holder[key] = value end) then return end
    amount = amount + (amount > 0 and -1 or 1)
  end
end

---@param gain string
local function take_gain(gain)
  local name, amount = statistics.parse(gain)
  if not name or not amount then support.fail('a level\'s `gains` has %q; write it like "hardiness +4"', gain) end
  ---@cast name string
  ---@cast amount integer
  local holder, key = statistics.locate(player, name)
  local before = holder[key]
  add_within_bounds(holder, key, amount)
  if holder[key] == before then return end
  local words = name:gsub("^skills%.(.*)", "%1 skill"):gsub("^spells%.(.*)", "%1 spell"):gsub("_", " ")
  tell("gains", { statistic = words, value = holder[key] })
end

local function rise_as_earned()
  support.remember("levels", "counted", hero.experience)
  local steps = ladder()
  while player.health > 0 and steps[hero.level] and steps[hero.level].experience <= hero.experience do
    local step = steps[hero.level]
    hero.level = hero.level + 1
    tell("rises", { level = hero.level })
    if step.description and step.description ~= "" then say(step.description) end
    for _, gain in ipairs(step.gains) do take_gain(gain) end
    game.fire("level_up", hero.level)
  end
end

---Gives the player experience, and any levels that it reaches.
---@param amount integer
function levels.award(amount)
  support.expect("levels.award", "amount", amount, "a whole number from 0")
  if amount == 0 or player.health <= 0 then return end
  hero.experience = math.min(MOST_EXPERIENCE, hero.experience + math.min(amount, MOST_EXPERIENCE))
  tell("earns", { amount = amount })
  rise_as_earned()
end

-- An event with no handler would print a note.
on("level_up", function() end)

for _, event in ipairs { "death", "member_death" } do
  on(event, function(e)
    local victim = e.victim --[[@as any]]
    if victim == player or victim.friendliness ~= "enemy" then return end
    if e.room == player.room or e.attacker == player then levels.award(victim.experience or victim.hardiness) end
  end)
end

on("sight", function(e)
  local place = e.target --[[@as any]]
  if place.kind == "room" and place.experience then levels.award(place.experience) end
end)

on("after_get", function(e)
  local thing = e.item --[[@as any]]
  local worth = thing.experience
  if e.actor ~= player or not worth then return end
  thing.experience = 0
  levels.award(worth)
end)

-- The files, a script or the simulator may have set `experience` directly.
for _, event in ipairs { "start", "sim_start", "turn" } do
  on(event, function()
    if hero.experience ~= (support.recall("levels", "counted") or 0) then rise_as_earned() end
  end)
end

on("status", function()
  local needed = levels.needed()
  local line = ("You are level %d, with %d experience."):format(hero.level, hero.experience)
  return needed and ("%s The next level is at %d."):format(line, needed) or line
end)

lint("bad-level", "level", function(row, warn)
  for _, gain in ipairs(row.gains) do
    local message, help = statistics.check(gain, { player })
    if message then warn(row, message, "gains", help) end
  end
end)

lint("bad-level", function(warn)
  local steps = ladder() --[[@as any[] ]]
  for place = 2, #steps do
    local row, previous = steps[place], steps[place - 1]
    if row.experience == previous.experience then
      warn(row, ("`%s` needs the same experience as `%s`"):format(row.id, previous.id), "experience",
        "give the total for each level, and not the step from the one before")
    end
  end
end)

return levels
