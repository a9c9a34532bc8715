-- Ready-made special moves. Requiring this file declares them; name them in a weapon's or a creature's `moves`.

local moves = {}

local SHOVE_VARNS = 3

---@param who varn.Creature
---@param other varn.Creature
---@return integer side 1 or -1, or 0 at distance 0
local function side_from(who, other)
  return math.max(-1, math.min(1, other.position - who.position))
end

---Whether `who` could stand at a position: inside the room and, on the battlefield, clear of its enemies.
---@param who varn.Creature
---@param position integer
---@return boolean
local function is_free(who, position)
  if position < 0 or position > who.room.length then return false end
  for _, enemy in ipairs(who.ap and combat.enemies(who) or {}) do
    if enemy.position == position then return false end
  end
  return true
end

---The side of `target` that `self` should cross to: one with floor and no ally, while an ally holds its own side.
---@param self varn.Creature
---@param target varn.Creature
---@return integer? side 1 or -1
function moves.empty_side(self, target)
  local held = {}
  for _, ally in ipairs(combat.allies(self)) do
    held[side_from(target, ally)] = true
  end
  local own = side_from(target, self)
  for side = -1, 1, 2 do
    local is_covered = held[-side] or held[0]
    if side ~= own and not held[side] and is_covered and is_free(self, target.position + side) then return side end
  end
  return nil
end

---@param self varn.Creature
---@return varn.Creature[]
local function within_swing(self)
  local held, found = self.weapon, {}
  local from = held and held.optimal_min or self.natural_optimal_min
  local to = held and held.optimal_max or self.natural_optimal_max
  for _, enemy in ipairs(combat.enemies(self)) do
    local distance = math.abs(enemy.position - self.position)
    if distance >= from and distance <= to then found[#found + 1] = enemy end
  end
  return found
end

move "round_attack" {
  help = "Strike every enemy in reach, on both sides. It needs open floor.",
  needs_space = true,
  ap = 4,
  refuse = function(self) return #within_swing(self) == 0 and "Nobody is within the swing." or nil end,
  wants = function(self) return #within_swing(self) > 1 end,
  run = function(self)
    say("{Who} {who:swing/swings} in a full circle.", { who = self })
    for _, enemy in ipairs(within_swing(self)) do
      if enemy.health > 0 and self.health > 0 then combat.attack(self, enemy) end
    end
  end,
}

---@param self varn.Creature
---@param target varn.Creature
---@return integer direction from `self` through `target`; at distance 0, toward the nearer wall
local function onward(self, target)
  local side = side_from(self, target)
  return side ~= 0 and side or 2 * target.position < target.room.length and -1 or 1
end

---@param self varn.Creature
---@param target varn.Creature
---@return string?
local function unless_adjacent(self, target)
  return math.abs(self.position - target.position) > 1 and "That needs an enemy within 1 varn." or nil
end

move "tumble" {
  help = "Roll past an enemy beside you, and come up facing it.",
  ap = 3,
  refuse = function(self, target)
    local has_room = is_free(self, target.position + onward(self, target))
    return unless_adjacent(self, target) or not has_room and "There is no room on the other side." or nil
  end,
  wants = function(self, target) return moves.empty_side(self, target) == onward(self, target) end,
  run = function(self, target)
    local direction = onward(self, target)
    self.position = target.position + direction
    if self.ap then self.facing = direction > 0 and "left" or "right" end
    say("{Who} {who:tumble/tumbles} past {target}.", { who = self, target = target })
  end,
}

---Where a shove would leave `target`.
---@param self varn.Creature
---@param target varn.Creature
---@return integer
local function shoved_to(self, target)
  local position, direction = target.position, onward(self, target)
  for _ = 1, SHOVE_VARNS do
    if not is_free(target, position + direction) then break end
    position = position + direction
  end
  return position
end

move "shove" {
  help = "Push an enemy beside you back, toward the wall behind it.",
  ap = 2,
  refuse = function(self, target)
    local is_stuck = shoved_to(self, target) == target.position
    return unless_adjacent(self, target) or is_stuck and "There is nowhere to push them." or nil
  end,
  -- A monster shoves when that would put its target's back to the end wall.
  wants = function(self, target)
    local position = shoved_to(self, target)
    return position == 0 or position == target.room.length
  end,
  run = function(self, target)
    local position = shoved_to(self, target)
    local varns = math.abs(position - target.position)
    target.position = position
    say("{Who} {who:shove/shoves} {target} back {varns} {varns:varns/varn}.",
      { who = self, target = target, varns = varns })
  end,
}

return moves
