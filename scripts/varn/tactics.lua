-- Ready-made tactics. Requiring this file registers them; name them in a monster's codes.

local moves = require "varn.moves"

local tactics = {}

---The entry with the lowest score, or the first of those that tie.
---@generic T
---@param list T[]
---@param score fun(entry: T): number
---@return T?
function tactics.lowest(list, score)
  local best, best_score = nil, math.huge
  for _, entry in ipairs(list) do
    local own = score(entry)
    if own < best_score then best, best_score = entry, own end
  end
  return best
end

---The enemy of `who` that stands nearest to `thing`, or to `who` itself.
---@param who varn.Creature
---@param thing? varn.Thing
---@return varn.Creature?
function tactics.nearest_enemy(who, thing)
  return tactics.lowest(combat.enemies(who), function(enemy)
    return combat.distance(thing or who, enemy) or math.huge
  end)
end

---The optimal band of what `who` fights with.
---@param who varn.Creature
---@return integer from, integer to
function tactics.optimal_band(who)
  local held = who.weapon
  if held then return held.optimal_min, held.optimal_max end
  return who.natural_optimal_min, who.natural_optimal_max
end

---@param self varn.Monster
---@param enemy varn.Creature
---@return integer direction 1 or -1, toward the side of `enemy` that `self` is on
local function side_of(self, enemy)
  if self.position ~= enemy.position then return self.position > enemy.position and 1 or -1 end
  return 2 * self.position < self.room.length and 1 or -1
end

-- A kiting archer. `maintain` only backs away from its focus, and only once that is too close.
-- This watches whoever is nearest, and moves a stride earlier.
tactic.travel("kite", function(self, focus)
  local from, to = tactics.optimal_band(self)
  local threat = tactics.nearest_enemy(self) or focus
  local gap, away = math.abs(self.position - threat.position), side_of(self, threat)
  local comfort = from > 0 and math.min(from + self.max_travel_range, to) or 0
  if gap < comfort then
    local is_cornered = self.position == (away > 0 and self.room.length or 0)
    if not is_cornered then return threat.position + away * to end
    -- It only breaks past the threat if even its shortest move would get it through.
    return gap < self.min_travel_range and threat.position - away * to or nil
  end
  if math.abs(self.position - focus.position) > to then return focus.position + side_of(self, focus) * to end
  return nil
end)

---Whom a bodyguard protects: `data.guards`, or else the player for a friend.
---@param self varn.Monster
---@return varn.Creature?
local function ward_of(self)
  local named = self.data.guards or self.friendliness == "friend" and player or nil
  local ward = type(named) == "string" and world[named] or named
  return ward and ward.health > 0 and ward.room == self.room and ward or nil
end

tactic.focus("bodyguard", function(self)
  return tactics.nearest_enemy(self, ward_of(self))
end)

-- It fights its focus, but never strays more than `data.leash` varns from its ward.
tactic.travel("bodyguard", function(self, focus)
  local _, reach = tactics.optimal_band(self)
  local is_in_reach = math.abs(self.position - focus.position) <= reach
  local wanted = is_in_reach and self.position or focus.position + side_of(self, focus) * reach
  local ward, leash = ward_of(self), self.data.leash or 3
  if not ward then return wanted end
  return math.max(ward.position - leash, math.min(ward.position + leash, wanted))
end)

-- A berserker goes for whoever has least health left, and drops its guard as it bleeds.
tactic.focus("berserker", function(_, enemies)
  return tactics.lowest(enemies, function(enemy) return enemy.health end)
end)

tactic.parry("berserker", function(self)
  return math.min(self.parry, 40 * self.health // self.hardiness)
end)

tactic.travel("berserker", function(self, focus)
  local from, to = tactics.optimal_band(self)
  local gap = math.abs(self.position - focus.position)
  return gap > to and focus.position + side_of(self, focus) * from or nil
end)

-- A pack member makes for whichever side of its focus no packmate holds.
tactic.travel("surround", function(self, focus)
  local from, to = tactics.optimal_band(self)
  local side, reach = moves.empty_side(self, focus), math.max(from, 1)
  if side then return focus.position + side * reach end
  if math.abs(self.position - focus.position) <= to then return nil end
  return focus.position + side_of(self, focus) * math.max(to, reach)
end)

-- On the battlefield nobody walks past an enemy, so it tumbles.
on("turn_start", function(e)
  local who = e.actor
  if who.kind ~= "monster" or not who.ap or who.travel_code ~= "surround" then return end
  for _, name in ipairs(who.moves) do
    if name == "tumble" then return end
  end
  table.insert(who.moves, "tumble")
end)

return tactics
